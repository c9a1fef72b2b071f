#include "ui/panels/body_table_model.h"

#include "core/frame/lab_tables.h"
#include "ui/model/selection_actions.h"

namespace carom {

void BodyTableModel::refreshTable() {
    const std::shared_ptr<const World>& world = session_.playback.getFrame()->panes.front().world;
    if (std::exchange(world_, world) != world || getTable().units != session_.getUnits())
        setTable(LabTables::createBodyTable(world_, session_.getUnits()));
}

const Body* BodyTableModel::findBody(int row) const {
    return row >= 0 && row < std::ssize(world_->bodies) ? &world_->bodies[row] : nullptr;
}

QVariant BodyTableModel::data(const QModelIndex& index, int role) const {
    const Theme& theme = session_.getTheme();
    const Body* body = findBody(index.row());
    if (role == Qt::FontRole && !body)
        return theme.makeFont(13, true);
    if (role == Qt::DecorationRole && body && index.column() == 0)
        return theme.getBodyColor(*body);
    if (role == Qt::TextAlignmentRole && index.column() == 0)
        return QVariant(Qt::AlignLeft | Qt::AlignVCenter);
    if (role == Qt::BackgroundRole && flags(index).testFlag(Qt::ItemIsEditable))
        return mixColors(theme.panelColor, theme.accentColor, 0.1);
    return DataTableModel::data(index, role);
}

Qt::ItemFlags BodyTableModel::flags(const QModelIndex& index) const {
    return DataTableModel::flags(index).setFlag(Qt::ItemIsEditable, isAtStart() && findCellParameter(index));
}

bool BodyTableModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Parameter* parameter = findCellParameter(index);
    if (!parameter)
        return false;
    const std::expected<double, QString> number =
        parameter->parseValue(value.toString(), session_.getUnits(), parameter->getLabel());
    if (!number) {
        session_.showMessage(number.error());
        return false;
    }
    const std::array targets{EntityRef::fromBody(findBody(index.row())->id)};
    // Playback may have started while the editor was open.
    if (!isAtStart())
        session_.document.restartSimulation();
    SelectionActions::setParameter(session_, targets, *parameter, *number);
    return true;
}

const Parameter* BodyTableModel::findCellParameter(const QModelIndex& index) const {
    const Body* body = findBody(index.row());
    const char* key = body ? getTable().columns[index.column()].parameterKey : nullptr;
    if (!key || (body->isFixed && std::string_view(key) == "mass"))
        return nullptr;
    const Parameter* parameter = findParameter(EntityRef::Kind::Body, QString(key));
    return parameter->appliesToEntity(*world_, EntityRef::fromBody(body->id)) ? parameter : nullptr;
}

} // namespace carom
