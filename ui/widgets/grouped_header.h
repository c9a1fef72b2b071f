#pragma once

#include "ui/widgets/data_table_model.h"

#include <QHeaderView>

namespace carom {

/// The header of a `DataTableModel`: each quantity and its unit once, over the names of its columns.
class GroupedHeader : public QHeaderView {
    Q_OBJECT

public:
    /// `model` must outlive the header.
    explicit GroupedHeader(const DataTableModel& model);

    QSize sizeHint() const override;
    /// Returns the width at which the headings of `column` fit.
    int computeMinWidth(int column) const;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int column) const override;

private:
    /// Returns the first and the last column of the group of `column`.
    std::pair<int, int> findGroup(int column) const;
    QFont makeHeadingFont(bool isBold) const;

    const DataTableModel& model_;
};

} // namespace carom
