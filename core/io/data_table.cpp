#include "core/io/data_table.h"

#include <ranges>

namespace carom {
namespace {

QByteArray formatField(const DataTable& table, int row, int column, CsvDialect dialect) {
    const DataTable::Cell cell = table.getCell(row, column);
    if (const auto* text = std::get_if<QString>(&cell))
        return escapeCsvField(*text);
    const double number = table.units.toDisplay(std::get<double>(cell), table.columns[column].dimension);
    return dialect.formatNumber(QByteArray::number(number, 'g', 12).toDouble());
}

} // namespace

QString DataTable::formatHeading(int column) const {
    const Column& info = columns[column];
    return units.formatHeading(info.name.isEmpty() ? info.group : Units::tr("%1: %2").arg(info.group, info.name),
                               info.dimension);
}

QString DataTable::formatCell(int row, int column) const {
    const Cell cell = getCell(row, column);
    if (const auto* text = std::get_if<QString>(&cell))
        return *text;
    const double value = std::get<double>(cell);
    return std::isnan(value) ? QString() : units.formatNumber(value, columns[column].dimension);
}

QByteArray DataTable::formatCsv(CsvDialect dialect) const {
    const auto makeIndices = [](int count) { return std::views::iota(0, count) | std::ranges::to<std::vector>(); };
    return formatCsv(dialect, makeIndices(rowCount), makeIndices(getColumnCount()), true);
}

QByteArray DataTable::formatCsv(CsvDialect dialect, std::span<const int> rowIndices, std::span<const int> columnIndices,
                                bool hasHeadings) const {
    QByteArray csv;
    const auto addRow = [&](const auto& formatColumn) {
        QByteArrayList fields;
        for (const int column : columnIndices)
            fields << formatColumn(column);
        csv += dialect.formatRow(fields);
    };
    if (hasHeadings)
        addRow([this](int column) { return escapeCsvField(formatHeading(column)); });
    for (const int row : rowIndices)
        addRow([&](int column) { return formatField(*this, row, column, dialect); });
    return csv;
}

} // namespace carom
