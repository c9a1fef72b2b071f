#pragma once

#include "core/io/csv.h"
#include "core/lesson/units.h"

#include <functional>
#include <span>
#include <variant>

namespace carom {

/// A read-only table whose cells are computed on demand, for the window, the clipboard, CSV and the worksheet.
struct DataTable {
    /// Text, or a value in the engine's units. NaN is an empty cell.
    using Cell = std::variant<double, QString>;

    struct Column {
        QString group; ///< The quantity. Adjacent columns with the same one share a heading.
        QString name;  ///< Distinguishes the columns of a group. May be empty.
        Dimension dimension;
        bool isResult = false;              ///< A worksheet leaves its cells for the student.
        bool isDetail = false;              ///< A presentation omits it.
        const char* parameterKey = nullptr; ///< The body parameter that editing a cell sets, if any.
    };

    Units units;
    std::vector<Column> columns;
    int rowCount = 0;
    std::function<Cell(int row, int column)> getCell;

    int getColumnCount() const { return static_cast<int>(columns.size()); }
    /// Returns the group, the name and the unit on one line.
    QString formatHeading(int column) const;
    /// Returns the rounded, localized text of a cell.
    QString formatCell(int row, int column) const;

    /// Returns the headings and all cells in display units, to 12 significant digits.
    QByteArray formatCsv(CsvDialect dialect) const;
    /// The same for the given rows and columns only.
    QByteArray formatCsv(CsvDialect dialect, std::span<const int> rowIndices, std::span<const int> columnIndices,
                         bool hasHeadings) const;
};

} // namespace carom
