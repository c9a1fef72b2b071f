#include "ui/render/readout_painter.h"

#include <numeric>
#include <ranges>

namespace carom {
namespace {

// In logical px.
constexpr double padding = 8;
constexpr double columnSpacing = 20;
constexpr double tableFontSize = 15;

QFont scaleFont(QFont font, double factor) {
    font.setPixelSize(std::max(1, static_cast<int>(font.pixelSize() * std::min(1.0, factor))));
    return font;
}

} // namespace

QRectF computeReadoutBounds(const WorldPainter& painter) {
    return painter.camera.viewRect.marginsRemoved(QMarginsF(2, 1.6, 2, 1.6) * padding * painter.theme.scale);
}

QRectF paintReadoutBackground(WorldPainter& painter, QSizeF size, QPointF alignment) {
    const QRectF bounds = computeReadoutBounds(painter);
    const QSizeF freeSize = bounds.size() - size;
    const QRectF contentRect(
        bounds.topLeft() + QPointF(alignment.x() * freeSize.width(), alignment.y() * freeSize.height()), size);
    const QRectF backgroundRect = contentRect.marginsAdded(QMarginsF(1, 0.6, 1, 0.6) * padding * painter.theme.scale);
    painter.qtPainter.setPen(QPen(painter.theme.borderColor, 1));
    painter.qtPainter.setBrush(replaceAlpha(painter.theme.arenaColor, 0.86));
    painter.qtPainter.drawRoundedRect(backgroundRect, 6, 6);
    painter.labelLayout.reserveRect(backgroundRect);
    return contentRect;
}

void paintReadoutTable(WorldPainter& painter, const std::vector<ReadoutRow>& rows, QPointF alignment,
                       double minColumnWidth) {
    const Theme& theme = painter.theme;
    const QFontMetricsF metrics(theme.makeFont(tableFontSize, true));
    std::vector<double> columnWidths;
    for (const ReadoutRow& row : rows) {
        columnWidths.resize(std::max(columnWidths.size(), row.size()), minColumnWidth * theme.scale);
        for (const auto& [cell, width] : std::views::zip(row, columnWidths))
            width = std::max(width, metrics.horizontalAdvance(cell.text));
    }
    const double spacing = columnSpacing * theme.scale;
    const double totalWidth = std::reduce(columnWidths.begin(), columnWidths.end()) +
                              spacing * (static_cast<double>(columnWidths.size()) - 1);
    const double factor = std::clamp(computeReadoutBounds(painter).width() / totalWidth, 0.1, 1.0);
    const double rowHeight = 1.15 * metrics.height() * factor;
    QPointF rowOrigin =
        paintReadoutBackground(painter, {totalWidth * factor, rowHeight * static_cast<double>(rows.size())}, alignment)
            .topLeft();
    for (const ReadoutRow& row : rows) {
        QRectF cellRect(rowOrigin, QSizeF(0, rowHeight));
        for (const auto& [cell, width] : std::views::zip(row, columnWidths)) {
            painter.qtPainter.setFont(scaleFont(theme.makeFont(tableFontSize, cell.isBold), factor));
            painter.qtPainter.setPen(cell.color);
            painter.qtPainter.drawText(cellRect, Qt::AlignVCenter | Qt::TextDontClip, cell.text);
            cellRect.translate((width + spacing) * factor, 0);
        }
        rowOrigin.ry() += rowHeight;
    }
}

void paintCaption(WorldPainter& painter, const QRectF& rect, const QString& title, const QString& detail,
                  const QFont& detailFont) {
    const auto paintLine = [&](const QString& text, const QFont& font, const QRectF& lineRect, Qt::Alignment side) {
        const double maxWidth = rect.width() - padding * painter.theme.scale;
        painter.qtPainter.setFont(
            scaleFont(font, maxWidth / std::max(1.0, QFontMetricsF(font).horizontalAdvance(text))));
        QRectF textRect;
        painter.qtPainter.drawText(lineRect, static_cast<int>(side | Qt::AlignHCenter) | Qt::TextDontClip, text,
                                   &textRect);
        painter.labelLayout.reserveRect(textRect);
    };
    painter.qtPainter.setPen(painter.theme.textColor);
    paintLine(title, painter.theme.makeFont(16, true), rect.adjusted(0, 0, 0, -rect.height() / 2), Qt::AlignBottom);
    paintLine(detail, detailFont, rect.adjusted(0, rect.height() / 2 + 2 * painter.theme.scale, 0, 0), Qt::AlignTop);
}

} // namespace carom
