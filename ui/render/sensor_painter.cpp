#include "core/lesson/display_text.h"
#include "core/sim/border.h"
#include "ui/render/scene_painter.h"

namespace carom {
namespace {

double computeFillFraction(const Body& sensor) {
    const int capacity = sensor.getProperties().barCapacity;
    return capacity > 0 ? static_cast<double>(sensor.hitCount) / capacity : 0;
}

/// Fills the lowest `fillFraction` of the height of `sensor`.
void paintBar(const WorldPainter& painter, const Body& sensor, Vec2 position, double fillFraction) {
    QRectF barRect = painter.camera.mapToScreen(computeBounds(sensor.shape, position));
    barRect.setTop(barRect.bottom() - fillFraction * barRect.height());
    const QColor barColor = replaceAlpha(painter.theme.getBodyColor(sensor), 0.55);
    if (sensor.shape.kind == ShapeKind::Box && sensor.shape.angle == 0)
        return painter.qtPainter.fillRect(barRect, barColor);
    QPainterPath barPath;
    barPath.addRect(barRect);
    painter.qtPainter.fillPath(barPath.intersected(painter.makeScreenPath(sensor.shape, position)), barColor);
}

/// Writes the count in the middle of the visible part of `bounds`, or at its bottom for a bar.
void paintCount(WorldPainter& painter, const Body& sensor, const Box& bounds) {
    const QRectF visibleRect = painter.camera.mapToScreen(bounds) & painter.camera.viewRect;
    if (visibleRect.isEmpty())
        return;
    const QString text = QString::number(sensor.hitCount);
    const double maxFontSize =
        std::min(1.05 * visibleRect.width() / static_cast<double>(text.size()), visibleRect.height());
    painter.qtPainter.setFont(painter.theme.makeFont(std::clamp(maxFontSize / painter.theme.scale, 10.0, 18.0), true));
    painter.qtPainter.setPen(painter.theme.textColor);
    const Qt::Alignment alignment =
        sensor.getProperties().barCapacity > 0 ? Qt::AlignHCenter | Qt::AlignBottom : Qt::AlignCenter;
    QRectF textRect;
    painter.qtPainter.drawText(visibleRect, static_cast<int>(alignment) | Qt::TextDontClip, text, &textRect);
    painter.labelLayout.reserveRect(textRect);
}

} // namespace

void paintSensors(WorldPainter& painter, const Settings& settings, const std::vector<const Body*>& sensors) {
    // Once a bar overflows, all shrink by one factor, so that they stay comparable.
    double maxFillFraction = 1;
    for (const Body* sensor : sensors)
        maxFillFraction = std::max(maxFillFraction, computeFillFraction(*sensor));

    for (const Body* sensor : sensors) {
        const QColor color = painter.theme.getBodyColor(*sensor);
        const Vec2 position = sensor->position + Vec2{1, 1} * settings.drawingOffset;
        const Box bounds = computeBounds(sensor->shape, position);
        const bool hasBar = sensor->getProperties().barCapacity > 0;
        const bool removesBodies = sensor->getSensorMode() == SensorMode::Remove;
        for (const Vec2 offset : computeImageOffsets(settings, bounds)) {
            painter.drawShape(sensor->shape, position + offset,
                              painter.makePen(color, hasBar ? 1 : 1.6, removesBodies ? Qt::DashLine : Qt::DotLine),
                              replaceAlpha(color, removesBodies && !hasBar ? 0.24 : 0.08));
            if (hasBar)
                paintBar(painter, *sensor, position + offset, computeFillFraction(*sensor) / maxFillFraction);
        }
        paintCount(painter, *sensor, bounds);
        if (!sensor->getProperties().name.empty())
            painter.addLabel({bounds.center.x, bounds.getMin().y}, DisplayText::formatName(*sensor), color);
    }
}

} // namespace carom
