#include "ui/sketch_panels/sketch_overlays.h"

#include "ui/canvas2d/shape_picking.h"

#include <QPainter>

#include <ranges>

namespace carom {
namespace {

constexpr std::size_t trailLength = 100;
/// The length of the velocity arrow, in frames of travel.
constexpr double arrowScale = 10;

/// A light border keeps the line visible on any colors.
void strokeWithHalo(QPainter& painter, const QPainterPath& path, const QColor& color, double width) {
    painter.strokePath(path, QPen(QColor(255, 255, 255, 200), width + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintMotion(QPainter& painter, std::span<const Vec2> centers, const Camera& camera, const Theme& theme) {
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(theme.highlightColor);
    for (const Vec2 center : centers | std::views::reverse | std::views::take(trailLength))
        if (std::isfinite(center.x + center.y))
            painter.drawEllipse(camera.mapToScreen(center), 2.5 * theme.scale, 2.5 * theme.scale);
    const Vec2 velocity = centers.size() < 2 ? Vec2{} : centers.back() - centers[centers.size() - 2];
    if (!std::isfinite(length(velocity)) || length(velocity) * arrowScale * camera.scale < 3)
        return;
    const QLineF shaft(camera.mapToScreen(centers.back() + velocity * arrowScale), camera.mapToScreen(centers.back()));
    QPainterPath arrow(shaft.p2());
    arrow.lineTo(shaft.p1());
    for (const double angle : {-25.0, 25.0}) {
        arrow.moveTo(shaft.p1());
        arrow.lineTo(shaft.p1() +
                     QLineF::fromPolar(std::min(9 * theme.scale, shaft.length()), shaft.angle() + angle).p2());
    }
    strokeWithHalo(painter, arrow, theme.highlightColor, 2 * theme.scale);
}

} // namespace

void paintSketchOverlays(QPainter& painter, const SketchSession& session, const Camera& camera) {
    const Theme& theme = session.getTheme();
    const SketchFrame& frame = session.getFrame();
    const QTransform toScreen(camera.scale, 0, 0, camera.scale, camera.arenaRect.left(), camera.arenaRect.top());
    painter.setClipRect(camera.viewRect);
    if (const TraceStep* step = session.findSelectedStep(); step && step->region)
        for (const QRect& rect : *step->region) {
            const QRectF screenRect = toScreen.mapRect(QRectF(rect));
            // Whole pixels, so that neighbors neither overlap nor leave a gap.
            painter.fillRect(QRectF(screenRect.topLeft().toPoint(), screenRect.bottomRight().toPoint()),
                             replaceAlpha(theme.successColor, 0.5));
        }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const TracedShape& shape : frame.trace ? std::span(frame.trace->shapes) : std::span<const TracedShape>())
        if (shape.id == frame.options.shapeId ||
            SourceLine{shape.site.path, shape.site.line} == session.getPointedLine())
            strokeWithHalo(painter, toScreen.map(makeShapeOutline(shape)), theme.highlightColor, 2.5 * theme.scale);
    paintMotion(painter, frame.shapePath, camera, theme);
}

} // namespace carom
