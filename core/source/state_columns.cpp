#include "core/source/state_columns.h"

namespace carom {

std::vector<StateColumn> listStateColumns() {
    using enum StateColumn::Kind;
    std::vector<StateColumn> columns{{"frame", Frame}, {"time", Time}, {"body", BodyId}, {"name", Name}};
    for (const BodyQuantity& quantity : getBodyQuantities())
        columns.push_back({quantity.key, Quantity, &quantity});
    return columns;
}

std::expected<std::vector<StateColumn>, QString> parseStateColumns(const QString& text) {
    const std::vector<StateColumn> knownColumns = listStateColumns();
    QStringList knownKeys;
    for (const StateColumn& column : knownColumns)
        knownKeys << column.key;

    std::vector<StateColumn> columns;
    for (const QString& key : text.split(u',')) {
        const qsizetype index = knownKeys.indexOf(key.trimmed().toLower());
        if (index < 0)
            return std::unexpected(
                QCoreApplication::translate("StateColumns", "unknown column \"%1\"; expected one of: %2")
                    .arg(key.trimmed(), knownKeys.join(u", ")));
        columns.push_back(knownColumns[index]);
    }
    return columns;
}

} // namespace carom
