#include "ui/widgets/grouped_header.h"

#include "ui/widgets/style.h"

#include <QPainter>

namespace carom {

GroupedHeader::GroupedHeader(const DataTableModel& model) : QHeaderView(Qt::Horizontal), model_(model) {
    setSectionResizeMode(QHeaderView::Fixed);
    setMinimumSectionSize(1);
}

QSize GroupedHeader::sizeHint() const {
    const bool hasNames = !std::ranges::all_of(model_.getTable().columns, &QString::isEmpty, &DataTable::Column::name);
    return {0, (hasNames ? 3 : 2) * QFontMetrics(makeHeadingFont(true)).height() + scaleToFont(5)};
}

int GroupedHeader::computeMinWidth(int column) const {
    const DataTable& table = model_.getTable();
    const DataTable::Column& info = table.columns[column];
    const auto [first, last] = findGroup(column);
    const QFontMetrics metrics(makeHeadingFont(true));
    const int groupWidth = std::max(metrics.horizontalAdvance(info.group),
                                    metrics.horizontalAdvance(table.units.formatSymbol(info.dimension)));
    return std::max((groupWidth + scaleToFont(9)) / (last - first + 1),
                    metrics.horizontalAdvance(info.name) + scaleToFont(8));
}

void GroupedHeader::paintSection(QPainter* painter, const QRect& rect, int column) const {
    const DataTable& table = model_.getTable();
    if (column >= table.getColumnCount())
        return;
    const DataTable::Column& info = table.columns[column];
    const auto [first, last] = findGroup(column);
    painter->setClipRect(rect);
    painter->fillRect(rect, palette().alternateBase());
    if (column == last)
        painter->fillRect(QRect(rect.right(), rect.top(), 1, rect.height()), palette().mid());

    painter->setFont(makeHeadingFont(true));
    const int lineHeight = painter->fontMetrics().height();
    const int left = sectionViewportPosition(first);
    const QRect groupRect(left, rect.top() + scaleToFont(3), sectionViewportPosition(last) + sectionSize(last) - left,
                          lineHeight);
    painter->setPen(palette().color(QPalette::Text));
    painter->drawText(groupRect, Qt::AlignCenter, info.group);
    painter->setFont(makeHeadingFont(false));
    painter->drawText(QRect(rect.left(), groupRect.top() + 2 * lineHeight, rect.width(), lineHeight), Qt::AlignCenter,
                      info.name);
    painter->setPen(palette().color(QPalette::PlaceholderText));
    painter->drawText(groupRect.translated(0, lineHeight), Qt::AlignCenter, table.units.formatSymbol(info.dimension));
}

std::pair<int, int> GroupedHeader::findGroup(int column) const {
    const std::vector<DataTable::Column>& columns = model_.getTable().columns;
    int first = column;
    int last = column;
    while (first > 0 && columns[first - 1].group == columns[column].group)
        --first;
    while (last + 1 < std::ssize(columns) && columns[last + 1].group == columns[column].group)
        ++last;
    return {first, last};
}

QFont GroupedHeader::makeHeadingFont(bool isBold) const {
    QFont headingFont = font();
    headingFont.setPixelSize(std::max(1, scaleToFont(11)));
    headingFont.setWeight(isBold ? QFont::DemiBold : QFont::Normal);
    return headingFont;
}

} // namespace carom
