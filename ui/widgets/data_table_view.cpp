#include "ui/widgets/data_table_view.h"

#include "ui/widgets/style.h"

#include <QClipboard>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <numeric>
#include <set>

namespace carom {
namespace {

constexpr int maxMeasuredRowCount = 12;
constexpr int cellPadding = 8; // The style's text margins and the grid line, at any font size.

/// Leaves typed text alone when the table updates, and commits nothing unless the user typed.
class TypedTextDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        auto* lineEdit = static_cast<QLineEdit*>(editor);
        lineEdit->setAlignment(Qt::AlignCenter);
        if (const QString text = index.data().toString(); !lineEdit->isModified() && lineEdit->text() != text)
            lineEdit->setText(text);
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (auto* lineEdit = static_cast<QLineEdit*>(editor); lineEdit->isModified()) {
            lineEdit->setModified(false);
            model->setData(index, lineEdit->text());
        }
    }
};

CsvDialect makeClipboardDialect() {
    return {CsvDialect::fromLocale().decimalMark, '\t'};
}

/// Whether the table takes `event`, instead of the window's shortcut for it.
bool isTableKey(const QKeyEvent& event) {
    constexpr std::array tableKeys{Qt::Key_Left, Qt::Key_Right,  Qt::Key_Minus,
                                   Qt::Key_Plus, Qt::Key_Delete, Qt::Key_Backspace};
    if (event.modifiers() == Qt::ShiftModifier && (event.key() == Qt::Key_Left || event.key() == Qt::Key_Right))
        return false; // These go to a collision.
    return event.matches(QKeySequence::Copy) || event.matches(QKeySequence::SelectAll) ||
           std::ranges::contains(tableKeys, event.key());
}

} // namespace

DataTableView::DataTableView(DataTableModel* model, const QString& name)
    : model_(model), header_(new GroupedHeader(*model)) {
    setAccessibleName(name);
    setHorizontalHeader(header_);
    setModel(model);
    model->setParent(this);
    setItemDelegate(new TypedTextDelegate(this));
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    setFrameShape(QFrame::NoFrame);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(model, &QAbstractItemModel::modelReset, this, &DataTableView::resetSizes);
    connect(model, &QAbstractItemModel::dataChanged, this, &DataTableView::updateColumnWidths);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &DataTableView::updateColumnWidths);
    connect(this, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (state() != EditingState && index.flags().testFlag(Qt::ItemIsEditable))
            edit(index);
    });
}

void DataTableView::copyTable() const {
    QGuiApplication::clipboard()->setText(QString::fromUtf8(model_->getTable().formatCsv(makeClipboardDialect())));
}

int DataTableView::computeHeight(int rowCount) const {
    return header_->sizeHint().height() + rowCount * verticalHeader()->defaultSectionSize() +
           (horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0);
}

void DataTableView::hideColumnsIf(const std::function<bool(int)>& isHidden) {
    for (int column = 0; column < model_->columnCount(); ++column)
        setColumnHidden(column, isHidden(column));
    updateColumnWidths();
}

void DataTableView::setEmptyText(const QString& text) {
    if (std::exchange(emptyText_, text) != text)
        viewport()->update();
}

bool DataTableView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isTableKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FontChange)
        resetSizes();
    return QTableView::event(event);
}

void DataTableView::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (isEnter && hasFocus() && currentIndex().isValid())
        Q_EMIT clicked(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void DataTableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    updateColumnWidths();
}

void DataTableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, emptyText_);
}

/// The headings are included if every cell is selected, or none.
void DataTableView::copySelection() const {
    std::set<int> rows;
    std::set<int> columns;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        rows.insert_range(std::views::iota(range.top(), range.bottom() + 1));
        columns.insert_range(std::views::iota(range.left(), range.right() + 1));
    }
    if (rows.empty() || (std::ssize(rows) == model_->rowCount() && std::ssize(columns) == model_->columnCount()))
        return copyTable();
    QGuiApplication::clipboard()->setText(QString::fromUtf8(model_->getTable().formatCsv(
        makeClipboardDialect(), std::ranges::to<std::vector>(rows), std::ranges::to<std::vector>(columns), false)));
}

void DataTableView::updateColumnWidths() {
    const DataTable& table = model_->getTable();
    const int firstRow = std::max(rowAt(0), 0);
    minWidths_.resize(table.columns.size());
    for (int column = 0; column < table.getColumnCount(); ++column) {
        int& width = minWidths_[column];
        if (isColumnHidden(column)) {
            width = 0;
            continue;
        }
        width = width > 0 ? width : header_->computeMinWidth(column);
        for (int row = firstRow; row < std::min(table.rowCount, firstRow + maxMeasuredRowCount); ++row)
            width =
                std::max(width, std::min(fontMetrics().horizontalAdvance(table.formatCell(row, column)) + cellPadding,
                                         scaleToFont(220)));
    }
    int spareWidth = std::max(0, viewport()->width() - std::reduce(minWidths_.begin(), minWidths_.end()));
    int remainingCount = table.getColumnCount() - header_->hiddenSectionCount();
    for (int column = 0; column < table.getColumnCount(); ++column) {
        if (isColumnHidden(column))
            continue;
        const int extraWidth = spareWidth / std::max(remainingCount--, 1);
        setColumnWidth(column, minWidths_[column] + extraWidth);
        spareWidth -= extraWidth;
    }
}

void DataTableView::resetSizes() {
    minWidths_.clear();
    verticalHeader()->setDefaultSectionSize(scaleToFont(23));
    updateGeometries();
    updateColumnWidths();
}

} // namespace carom
