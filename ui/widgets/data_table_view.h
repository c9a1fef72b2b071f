#pragma once

#include "ui/widgets/grouped_header.h"

#include <QTableView>

namespace carom {

/// Shows a `DataTableModel` with columns that fill its width, and copies cells for a spreadsheet.
class DataTableView : public QTableView {
    Q_OBJECT

public:
    /// Takes ownership of `model`. `name` is the accessible name.
    DataTableView(DataTableModel* model, const QString& name);

    /// Copies every cell, with the headings.
    void copyTable() const;
    /// Returns the height at which `rowCount` rows show.
    int computeHeight(int rowCount) const;
    /// `isHidden` receives each column's index. A copy of the whole table keeps every column.
    void hideColumnsIf(const std::function<bool(int)>& isHidden);
    /// Selects the text that shows while there are no rows.
    void setEmptyText(const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void copySelection() const;
    /// Columns only grow until the next reset, so that changing values do not shift them.
    void updateColumnWidths();
    void resetSizes();

    DataTableModel* model_;
    GroupedHeader* header_;
    std::vector<int> minWidths_;
    QString emptyText_;
};

} // namespace carom
