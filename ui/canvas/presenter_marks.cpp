#include "ui/canvas/presenter_marks.h"

#include <QPainterPath>

namespace carom {
namespace {

constexpr double penWidth = 3.5;
constexpr double spotlightRadius = 80;

} // namespace

void PresenterMarks::extendStroke(QPointF position, std::span<const Camera> cameras) {
    if (!strokes_.empty() && strokes_.back().paneIndex < cameras.size())
        strokes_.back().points.push_back(cameras[strokes_.back().paneIndex].mapToWorld(position));
}

void PresenterMarks::paintMarks(QPainter& painter, const QRectF& canvasRect, std::span<const Camera> cameras,
                                const Theme& theme) const {
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [paneIndex, points] : strokes_) {
        if (paneIndex >= cameras.size())
            continue;
        // The offset makes a stroke of one point a dot.
        QPainterPath path(cameras[paneIndex].mapToScreen(points.front()) + QPointF(0.1, 0));
        for (const Vec2 point : points)
            path.lineTo(cameras[paneIndex].mapToScreen(point));
        // The halo keeps the stroke visible on any color.
        for (const auto& [color, width] : {std::pair{theme.panelColor, penWidth + 2}, {theme.highlightColor, penWidth}})
            painter.strokePath(path, QPen(color, width * theme.scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    if (mode != MarkerMode::Spotlight)
        return;
    const double radius = spotlightRadius * theme.scale;
    QPainterPath circle;
    circle.addEllipse(spotlightCenter.value_or(cameras.front().viewRect.center()), radius, radius);
    QPainterPath shade = circle;
    shade.addRect(canvasRect);
    painter.fillPath(shade, QColor(0, 0, 0, 165));
    painter.strokePath(circle, QPen(Qt::white, 1.5 * theme.scale));
}

} // namespace carom
