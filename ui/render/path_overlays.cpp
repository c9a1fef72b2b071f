#include "core/lesson/display_text.h"
#include "core/sim/border.h"
#include "ui/render/history_painter.h"
#include "ui/render/readout_painter.h"

#include <ranges>

/// Overlays for where a body has been and where it goes next.
namespace carom::overlay {
namespace {

constexpr std::size_t maxPathPointCount = 200;
constexpr double maxSweepWidth = 2000; ///< In logical px.

void paintStepPath(const OverlayContext& context, const AnnotatedBody& annotated, Vec2 offset, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Body& body = *annotated.body;
    QPolygonF polyline;
    for (const Vec2 point : annotated.stepPath | std::views::take(maxPathPointCount))
        polyline << painter.mapToScreen(point + offset);
    // Only the exact rule tests the area swept between frames.
    if (isContinuous(context.world.settings.rule) && body.shape.kind == ShapeKind::Circle) {
        const double sweepWidth = 2 * body.shape.getRadius() * painter.camera.scale;
        painter.qtPainter.setPen(
            {replaceAlpha(pen.color(), 0.16), sweepWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin});
        if (sweepWidth <= maxSweepWidth)
            painter.qtPainter.drawPolyline(polyline);
    }
    painter.qtPainter.setPen(painter.makePen(pen.color(), 1.2));
    painter.qtPainter.drawPolyline(polyline);
    for (const Vec2 endpoint : {annotated.stepPath.front(), annotated.stepPath.back()})
        painter.drawShape(body.shape, endpoint + offset, pen);
}

/// Where trails show the motion, skips a step so short that its outlines would overlap.
void paintLastSteps(const OverlayContext& context, const QPen& pen) {
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies) {
        const std::vector<Vec2>& path = annotated.stepPath;
        if (path.empty() || (annotated.body->isFixed && path.front() == path.back()) ||
            (!context.world.trails.empty() &&
             distance(path.front(), path.back()) < 2 * annotated.body->computeBounds().halfExtents.x))
            continue;
        paintStepPath(context, annotated, {}, pen);
        // A path that leaves by a seam is drawn again where it arrives.
        if (const Vec2 offset = wrapPosition(context.world.settings, path.back()) - path.back(); offset != Vec2{})
            paintStepPath(context, annotated, offset, pen);
    }
}

void paintShot(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    for (const Annotation& annotation : context.pane.explanation.annotations) {
        const QPen annotationPen = annotation.kind == Annotation::Kind::Outline
                                       ? painter.makePen(replaceAlpha(pen.color(), 0.45), 1.2)
                                       : painter.makePen(painter.theme.textColor, 1.6);
        if (annotation.kind != Annotation::Kind::Point) {
            painter.drawAnnotation(annotation, context.world.settings.arrowScale, annotationPen);
            continue;
        }
        const QPen targetPen = painter.makePen(painter.theme.highlightColor, 2.4);
        for (const Vec2 arm : {Vec2{1, 0}, Vec2{0, 1}})
            painter.drawLine(annotation.position - arm * painter.toWorldLength(34),
                             annotation.position + arm * painter.toWorldLength(34), targetPen);
        painter.reservePoint(annotation.position, 24);
        painter.addLabel(annotation.position, annotation.label, targetPen.color(), {0, 1});
    }
}

} // namespace

/// Paints each body's last step, and the past event that the chapter's topic is about.
void paintStepPaths(const OverlayContext& context, const QPen& pen) {
    const Topic topic = context.state.frame->options.topic;
    if (topic == Topic::Friction && !context.pane.explanation.annotations.empty())
        return paintShot(context, pen);
    if (topic == Topic::Border)
        paintBorderForecasts(context);
    else if (context.world.walls.empty() || !paintWallEncounter(context))
        paintVelocityFlips(context);
    paintLastSteps(context, QPen(replaceAlpha(pen.color(), 0.6), pen.widthF(), pen.style()));
}

/// Draws the position as a vector from the origin and the move as a vector from the body, with their sum as a table.
void paintNextPosition(const OverlayContext& context, const QPen& pen) {
    const Body* body = context.pane.primaryBody;
    if (!body)
        return;
    WorldPainter& painter = context.painter;
    const Theme& theme = painter.theme;
    const Settings& settings = context.world.settings;
    // The sum holds only for a straight move, so the move ends at the border.
    const double borderTime =
        isContinuous(settings.rule) && settings.hasSolidBorder()
            ? std::min(computeTimeToBorder(*body, settings, 0), computeTimeToBorder(*body, settings, 1))
            : infinity;
    const double frameCount = std::min(settings.arrowScale, std::round(10 * borderTime) / 10);
    const bool isVelocityConstant = settings.linearDamping == 0 && context.world.computeAcceleration(*body) == Vec2{};
    const Vec2 start = body->position;
    const Vec2 move = body->velocity * frameCount;
    const Vec2 next = start + move;
    const Vec2 halfHeight{0, body->computeBounds().halfExtents.y + painter.toWorldLength(5)};
    const double nextSide = move.y < 0 ? -1 : 1;

    painter.drawShape(body->shape, next, painter.makePen(theme.textColor, 2, pen.style()));
    painter.labelLayout.reserveRect(painter.camera.mapToScreen(computeBounds(body->shape, next)));
    painter.drawArrow({}, start, painter.makePen(replaceAlpha(theme.accentColor, 0.6), 1.6));
    painter.drawArrow(start, move, painter.makePen(theme.errorColor, 3.4));
    painter.addLabel(start - halfHeight * nextSide, OverlayContext::tr("position"), theme.accentColor, {0, -nextSide});
    painter.addLabel(next + halfHeight * nextSide,
                     isVelocityConstant ? OverlayContext::tr("next position") : OverlayContext::tr("at this velocity"),
                     theme.textColor, {0, nextSide});
    painter.labelLayout.addLabel(painter.mapToScreen(start + move / 2), OverlayContext::tr("direction × speed"),
                                 theme.errorColor, toQPointF(computePerpendicular(move)), true);
    painter.addLabel({}, context.units.formatQuantity(Vec2{}, dimensions::length), pen.color(), {0.2, 1});

    const auto roundVector = [](Vec2 vector) { return Vec2{std::round(vector.x), std::round(vector.y)}; };
    const auto makeValueCell = [&context](const QString& prefix, Vec2 vector, const QColor& color) {
        return ReadoutCell{prefix + context.units.formatQuantity(vector, dimensions::length), color, true};
    };
    paintReadoutTable(
        painter,
        {{{OverlayContext::tr("position"), theme.accentColor},
          {OverlayContext::tr("+ direction × speed, for %1 frames").arg(formatLocalizedNumber(frameCount)),
           theme.errorColor},
          {isVelocityConstant ? OverlayContext::tr("= next position") : OverlayContext::tr("= at this velocity"),
           theme.textColor}},
         {makeValueCell({}, roundVector(start), theme.accentColor),
          makeValueCell("+ ", roundVector(next) - roundVector(start), theme.errorColor),
          makeValueCell("= ", roundVector(next), theme.textColor)}},
        {0.5, start.y > 0.6 * settings.arenaSize.y ? 0.1 : 1}, 158);
}

} // namespace carom::overlay
