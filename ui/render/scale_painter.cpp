#include "ui/render/scale_painter.h"

#include "ui/render/instrument_layout.h"
#include "ui/render/scene_painter.h"

namespace carom {

void paintLengthScale(WorldPainter& painter, Vec2 from, Vec2 to, const Units& units, const QColor& color) {
    const double displayStep = computeNiceStep(units.toDisplay(painter.toWorldLength(44), dimensions::length));
    const int divisionCount = QString::number(displayStep, 'e', 0).startsWith(u'2') ? 4 : 5;
    const double tickSpacing = units.fromDisplay(displayStep, dimensions::length) / divisionCount;
    const Vec2 direction = normalize(to - from);
    const Vec2 pixelAcross = computePerpendicular(direction) * painter.toWorldLength(1);
    painter.qtPainter.setFont(painter.theme.makeFont(11));
    for (const double index : painter.listVisibleSteps({from, to}, tickSpacing)) {
        const double offset = index * tickSpacing;
        const Vec2 point = from + direction * offset;
        const bool isMajor = std::fmod(index, divisionCount) == 0;
        painter.drawLine(point, point + pixelAcross * (isMajor ? 10 : 5), painter.makePen(color, 1));
        if (isMajor && std::min(offset, distance(from, to) - offset) > painter.toWorldLength(12))
            painter.qtPainter.drawText(QRectF(painter.mapToScreen(point + pixelAcross * 19), QSizeF(0, 0)),
                                       Qt::AlignCenter | Qt::TextDontClip,
                                       units.formatNumber(offset, dimensions::length));
    }
}

void paintReading(WorldPainter& painter, Vec2 point, const QString& text, const QColor& fillColor) {
    QPainter& qtPainter = painter.qtPainter;
    qtPainter.setFont(painter.theme.makeFont(14, true));
    QRectF rect({}, QFontMetricsF(qtPainter.font()).size(0, text) + QSizeF(16, 5) * painter.theme.scale);
    rect.moveCenter(painter.mapToScreen(point));
    const QRectF& bounds = painter.camera.viewRect;
    rect.moveLeft(std::max(bounds.left(), std::min(rect.left(), bounds.right() - rect.width())));
    rect.moveTop(std::max(bounds.top(), std::min(rect.top(), bounds.bottom() - rect.height())));
    qtPainter.setPen(Qt::NoPen);
    qtPainter.setBrush(fillColor);
    qtPainter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    qtPainter.setPen(Theme::computeContrastColor(fillColor));
    qtPainter.drawText(rect, Qt::AlignCenter, text);
    painter.labelLayout.reserveRect(rect);
}

void paintTrack(WorldPainter& painter, const World& world, const Units& units) {
    if (!world.settings.hasTrack)
        return;
    const Vec2 arenaSize = world.settings.arenaSize;
    double maxHalfHeight = 0;
    for (const Body& body : world.bodies)
        if (!body.isFixed)
            maxHalfHeight = std::max(maxHalfHeight, body.computeBounds().halfExtents.y);
    const Vec2 from{0, arenaSize.y / 2 + maxHalfHeight};
    const Vec2 to{arenaSize.x, from.y};
    const QColor color = painter.theme.secondaryTextColor;
    const QRectF scaleRect =
        painter.camera.mapToScreen(Box::fromMinMax(from, to + Vec2{0, painter.toWorldLength(rulerWidth)}));
    painter.qtPainter.fillRect(scaleRect, mixColors(painter.theme.arenaColor, color, 0.09));
    painter.drawLine(from, to, painter.makePen(color, 1.5));
    paintLengthScale(painter, from, to, units, color);
    painter.qtPainter.drawText(scaleRect.adjusted(0, 8 * painter.theme.scale, -6 * painter.theme.scale, 0),
                               Qt::AlignRight | Qt::AlignVCenter, units.formatSymbol(dimensions::length));
    painter.labelLayout.reserveRect(scaleRect);
}

} // namespace carom
