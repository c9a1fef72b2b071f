#include "ui/render/render_state_painter.h"

#include "core/lesson/display_text.h"
#include "ui/render/hit_test_painter.h"
#include "ui/render/scene_painter.h"

namespace carom {
namespace {

/// A zoomed view may reach past the arena, where it shows `outsideColor`.
void paintArenaBackground(const WorldPainter& painter, const QColor& outsideColor) {
    const Camera& camera = painter.camera;
    if (!camera.arenaRect.contains(camera.viewRect))
        painter.qtPainter.fillRect(camera.viewRect.toAlignedRect(),
                                   mixColors(outsideColor, painter.theme.textColor, 0.12));
    painter.qtPainter.fillRect((camera.arenaRect & camera.viewRect).toAlignedRect(), painter.theme.arenaColor);
}

/// Makes labels avoid the polyline through `points`, simplified to a few chords.
void avoidPolyline(WorldPainter& painter, const std::vector<Vec2>& points) {
    constexpr std::size_t maxChordCount = 12;
    const std::size_t stride = points.size() / maxChordCount + 1;
    for (std::size_t index = 0; index + 1 < points.size(); index += stride)
        painter.labelLayout.avoidLine({painter.mapToScreen(points[index]),
                                       painter.mapToScreen(points[std::min(index + stride, points.size() - 1)])});
}

/// Tells the label layout where the bodies and the latest contact are and, if there are few, the walls and trails.
void registerLabelObstacles(WorldPainter& painter, const Pane& pane) {
    const World& world = *pane.world;
    for (const AnnotatedBody& annotated : pane.annotatedBodies)
        if (world.settings.drawShapes && !annotated.body->isSensor())
            painter.labelLayout.addBodyRect(painter.camera.mapToScreen(computeBounds(
                annotated.body->shape, annotated.body->position + Vec2{1, 1} * world.settings.drawingOffset)));
    if (const Impact* impact = world.findLatestImpact(pane.primaryBody ? pane.primaryBody->id : 0))
        painter.reservePoint(impact->point, 3);
    constexpr std::size_t maxPolylineCount = 8;
    if (world.walls.size() + world.trails.size() > maxPolylineCount)
        return;
    for (const Wall& wall : world.walls)
        avoidPolyline(painter, computePolyline(wall, 2));
    for (const Trail& trail : world.trails)
        avoidPolyline(painter, trail.points);
}

/// Paints a disc with a circular arrow, on a dotted line from the pivot.
void paintRotationHandle(WorldPainter& painter, const RotationHandle& handle) {
    const QColor color = painter.theme.accentColor;
    painter.drawLine(handle.pivot, handle.position, painter.makePen(replaceAlpha(color, 0.6), 1.2, Qt::DotLine));
    painter.drawShape(Shape::makeCircle(painter.toWorldLength(9)), handle.position, painter.makePen(color, 1), color);
    const QPen arrowPen = painter.makePen(painter.theme.arenaColor, 1.5);
    const Arc arc{handle.position, painter.toWorldLength(4.8), 30, 330};
    const std::vector<Vec2> points = computePolyline(arc, painter.toWorldLength(0.1));
    for (std::size_t index = 1; index < points.size(); ++index)
        painter.drawLine(points[index - 1], points[index], arrowPen);
    for (const Vec2 barb : {Vec2{-3.2, 0}, Vec2{0.6, -3.2}})
        painter.drawLine(points.back(), points.back() + barb * painter.toWorldLength(1), arrowPen);
}

void paintInteractionLayer(WorldPainter& painter, const RenderState& state, const World& world, const PaneState& pane) {
    const Theme& theme = painter.theme;
    if (state.hovered != state.selected)
        paintSelectionOutline(painter, world, state.hovered, painter.makePen(replaceAlpha(theme.accentColor, 0.45), 2));
    paintSelectionOutline(painter, world, state.selected, painter.makePen(theme.accentColor, 2.2));
    for (const EntityRef entity : state.otherSelected)
        paintSelectionOutline(painter, world, entity, painter.makePen(theme.accentColor, 2.2));
    for (const Annotation& annotation : pane.highlightedAnnotations)
        painter.drawAnnotation(annotation, world.settings.arrowScale, painter.makePen(theme.highlightColor, 3));
    for (const Annotation& annotation : state.predictionAnnotations)
        painter.drawAnnotation(
            annotation, world.settings.arrowScale,
            painter.makePen(
                &annotation == &state.predictionAnnotations.front() ? theme.highlightColor : theme.successColor, 3.5));
    if (pane.rotationHandle)
        paintRotationHandle(painter, *pane.rotationHandle);
    paintHandles(painter, pane.handles);
    if (pane.rubberBand)
        painter.drawShape(Shape::makeBox(pane.rubberBand->halfExtents * 2), pane.rubberBand->center,
                          painter.makePen(theme.accentColor, 1.2, Qt::DashLine), replaceAlpha(theme.accentColor, 0.08));
    if (state.frame->options.clickAction != ClickAction::HitTest && world.settings.maxEasingFraction > 0) {
        painter.drawDot(world.pointerPosition, theme.textColor, 5);
        painter.reservePoint(world.pointerPosition, 7);
        painter.addLabel(world.pointerPosition, DisplayText::tr("pointer"), theme.textColor, {1, 1});
    }
}

LabelReport paintWorld(WorldPainter painter, const RenderState& state, std::size_t paneIndex) {
    const Pane& pane = state.frame->panes[paneIndex];
    const World& world = *pane.world;
    const bool isHit = pane.hitBodyIds && !pane.hitBodyIds->empty();
    if (state.tintsBackgroundOnHit && isHit)
        painter.theme.arenaColor =
            mixColors(painter.theme.arenaColor,
                      replaceAlpha(painter.theme.getBodyColor(*world.findBody(pane.hitBodyIds->back())), 1), 0.3);
    paintArenaBackground(painter, state.theme.backgroundColor);

    const OverlayContext context{painter, state, pane, world};
    const bool hasTestPoint = state.frame->options.clickAction == ClickAction::HitTest;
    registerLabelObstacles(painter, pane);
    if (hasTestPoint)
        labelTestPoint(context);
    paintOverlays(context, OverlayLayer::Background);
    paintTrack(painter, world, context.units);
    paintTiles(painter, world.tileMap);
    paintTrails(painter, world);
    paintOverlays(context, OverlayLayer::UnderBodies);
    paintStrobe(painter, state.panes[paneIndex].strobeBodies);
    paintBorder(painter, world.settings);
    paintWalls(painter, world);
    paintBodies(painter, world, pane.hitBodyIds ? &*pane.hitBodyIds : nullptr);
    paintOverlays(context, OverlayLayer::OverBodies);
    paintInteractionLayer(painter, state, world, state.panes[paneIndex]);
    if (hasTestPoint)
        paintTestPoint(context);
    return painter.labelLayout.paintLabels(painter.qtPainter, painter.camera.viewRect, painter.theme);
}

} // namespace

LabelReport paintArena(QPainter& painter, const Camera& camera, const RenderState& state, std::size_t paneIndex) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save();
    painter.setClipRect(camera.viewRect.toAlignedRect());
    LabelReport report =
        paintWorld({painter, camera, state.theme.makeArenaTheme(state.hasDarkArena)}, state, paneIndex);
    painter.restore();
    return report;
}

void paintRenderState(QPainter& painter, const QRectF& targetRect, const RenderState& state) {
    for (std::size_t paneIndex = 0; const Camera& camera : computePaneCameras(state, targetRect))
        paintArena(painter, camera, state, paneIndex++);
    paintDecorations(painter, targetRect, state);
}

} // namespace carom
