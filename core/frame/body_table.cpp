#include "core/frame/lab_tables.h"
#include "core/lesson/body_quantities.h"
#include "core/lesson/display_text.h"

namespace carom {
namespace {

struct BodyColumn {
    const char* key;
    QString group;
    QString axisName; ///< Empty for a scalar.
};

std::vector<BodyColumn> listBodyColumns(bool isOneDimensional) {
    std::vector<BodyColumn> columns{{"mass", LabTables::tr("Mass")}};
    const auto addVector = [&](const char* xKey, const char* yKey, const QString& group) {
        columns.push_back({xKey, group, isOneDimensional ? QString() : LabTables::tr("x")});
        if (!isOneDimensional)
            columns.push_back({yKey, group, LabTables::tr("y")});
    };
    addVector("x", "y", LabTables::tr("Position"));
    addVector("vx", "vy", LabTables::tr("Velocity"));
    addVector("px", "py", LabTables::tr("Momentum"));
    columns.push_back({"energy", LabTables::tr("Kinetic energy")});
    return columns;
}

} // namespace

DataTable LabTables::createBodyTable(const std::shared_ptr<const World>& world, const Units& units) {
    DataTable table{units, {{tr("Body")}}, static_cast<int>(world->bodies.size()) + 1};
    std::vector<const BodyQuantity*> quantities;
    for (const BodyColumn& column : listBodyColumns(world->settings.hasTrack)) {
        quantities.push_back(findBodyQuantity(column.key));
        const bool isParameter = findParameter(EntityRef::Kind::Body, QString(column.key)) != nullptr;
        table.columns.push_back({column.group, column.axisName, quantities.back()->dimension, !isParameter, false,
                                 isParameter ? column.key : nullptr});
    }
    table.getCell = [world, quantities, totals = computeStatistics(*world)](int row, int column) -> DataTable::Cell {
        const bool isTotal = row == std::ssize(world->bodies);
        if (column == 0)
            return isTotal ? tr("Total") : DisplayText::formatName(world->bodies[row]);
        const BodyQuantity& quantity = *quantities[column - 1];
        if (!isTotal)
            return quantity.computeValue(BodyMotion::fromBody(world->bodies[row]));
        return quantity.getTotal ? DataTable::Cell(quantity.getTotal(totals)) : QString();
    };
    return table;
}

} // namespace carom
