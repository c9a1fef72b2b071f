#pragma once

#include "core/io/data_table.h"

#include <QAbstractTableModel>

namespace carom {

/// Presents a `DataTable`, read-only.
class DataTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const DataTable& getTable() const { return table_; }
    /// Keeps the selection and any open editor, unless the columns change.
    void setTable(DataTable table);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : table_.rowCount; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : table_.getColumnCount();
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    DataTable table_;
};

} // namespace carom
