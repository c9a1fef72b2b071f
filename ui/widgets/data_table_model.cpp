#include "ui/widgets/data_table_model.h"

namespace carom {

void DataTableModel::setTable(DataTable table) {
    if (table.units != table_.units || table.columns.size() != table_.columns.size()) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    } else if (table.rowCount > table_.rowCount) {
        beginInsertRows({}, table_.rowCount, table.rowCount - 1);
        table_ = std::move(table);
        endInsertRows();
    } else if (table.rowCount < table_.rowCount) {
        beginRemoveRows({}, table.rowCount, table_.rowCount - 1);
        table_ = std::move(table);
        endRemoveRows();
    } else {
        table_ = std::move(table);
    }
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

QVariant DataTableModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return table_.formatCell(index.row(), index.column());
    return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignCenter) : QVariant();
}

QVariant DataTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole && section < columnCount()
               ? table_.formatHeading(section)
               : QVariant();
}

} // namespace carom
