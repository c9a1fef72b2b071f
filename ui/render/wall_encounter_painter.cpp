#include "core/geometry/box_union.h"
#include "core/geometry/overlap.h"
#include "core/geometry/shape_queries.h"
#include "core/sim/border.h"
#include "ui/render/history_painter.h"

#include <ranges>

namespace carom {
namespace {

constexpr std::size_t maxWallCount = 40;
constexpr int maxSearchedStepCount = 240;
constexpr int contextFrameCount = 2; ///< The frames shown before and after the step.

/// The positions of one body at recent frames.
struct History {
    const World& world;
    const Body& body;
    std::span<const Vec2> points; ///< The last is at `world.frame`.

    int getFirstFrame() const { return world.frame + 1 - static_cast<int>(points.size()); }
    bool hasFrame(int frame) const { return frame >= getFirstFrame() && frame <= world.frame; }
    Vec2 getPosition(int frame) const { return points[frame - getFirstFrame()]; }
};

/// A step that reaches a wall.
struct Encounter {
    int endFrame = 0;
    const Wall* wall = nullptr;
    double fraction = 0;            ///< Of the step, at first contact.
    const Impact* impact = nullptr; ///< Null if the rule missed the wall.
};

/// Whether the center is heading into `wall` itself, so that the rule that tests its path will notice it.
bool isCenterAimedAt(const Wall& wall, const Trajectory& step) {
    constexpr double maxStepCount = 1000;
    return computeTimeOfImpact(Shape::makeCircle(0.01), step, wall, maxStepCount) <= maxStepCount;
}

/// Whether the wall of `impact` has been removed or, as far as the contact point shows, moved since.
bool isStale(const Impact& impact, const World& world) {
    return !world.hasEntity(impact.other) ||
           (isContinuous(world.settings.rule) &&
            distance(computeNearestPoint(world.walls[impact.other.index], impact.point), impact.point) > 0.5);
}

std::optional<Encounter> findEncounter(const History& history, int endFrame) {
    const World& world = history.world;
    if (!history.hasFrame(endFrame - 1) || !history.hasFrame(endFrame))
        return {};
    const double dt = world.settings.dt;
    const double startTime = (std::floor(world.time / dt + 1e-7) - (world.frame - endFrame + 1)) * dt;
    for (const Impact& impact : world.recentImpacts) {
        const double fraction = (impact.time - startTime) / dt;
        if (impact.bodyId == history.body.id && impact.other.isWall() && !isStale(impact, world) && fraction > 1e-9 &&
            fraction <= 1 + 1e-9)
            return Encounter{endFrame, &world.walls[impact.other.index], fraction, &impact};
    }
    if (isContinuous(world.settings.rule))
        return {};
    const Vec2 start = history.getPosition(endFrame - 1);
    const Trajectory step{start, history.getPosition(endFrame) - start};
    const Vec2 end = history.getPosition(endFrame);
    // A jump across a wrapping side, or by a drag, is not a step.
    if (findNearestImage(world.settings, end, start) != end ||
        distance(start, end) > 2 * length(history.body.velocity) * dt + 1)
        return {};
    const Box sweptBounds =
        computeUnion(computeBounds(history.body.shape, start), computeBounds(history.body.shape, end));
    for (const Wall& wall : world.walls | std::views::take(maxWallCount)) {
        const Box wallBounds = computeBounds(wall);
        const Vec2 offset = wallBounds.center - sweptBounds.center;
        if (offset != clampComponents(offset, -(wallBounds.halfExtents + sweptBounds.halfExtents),
                                      wallBounds.halfExtents + sweptBounds.halfExtents) ||
            computeOverlap(history.body.shape, start, wall).isOverlapping ||
            (world.settings.rule == CollisionRule::CenterPath && isCenterAimedAt(wall, step)))
            continue;
        if (const double fraction = computeTimeOfImpact(history.body.shape, step, wall, 1); fraction <= 1)
            return Encounter{endFrame, &wall, fraction};
    }
    return {};
}

std::optional<Encounter> selectEncounter(const History& history, const std::optional<Divergence>& divergence) {
    if (divergence)
        if (const std::optional<Encounter> encounter = findEncounter(history, divergence->frame))
            return encounter;
    for (int age = 0; age < maxSearchedStepCount; ++age)
        if (const std::optional<Encounter> encounter = findEncounter(history, history.world.frame - age))
            return encounter;
    return {};
}

void paintGhost(WorldPainter& painter, const Body& body, Vec2 position, double opacity) {
    const QColor color = painter.theme.getBodyColor(body);
    painter.drawShape(body.shape, position,
                      painter.makePen(replaceAlpha(painter.theme.computeOutlineColor(color), opacity), 1.6),
                      replaceAlpha(color, 0.3 * opacity));
}

/// Draws the path of the center in the frames before and after the step that ends at `endFrame`.
void paintApproach(WorldPainter& painter, const History& history, int endFrame) {
    for (int frame = endFrame - contextFrameCount; frame <= endFrame + contextFrameCount; ++frame)
        if (frame != endFrame && history.hasFrame(frame - 1) && history.hasFrame(frame))
            painter.drawArrow(history.getPosition(frame - 1),
                              history.getPosition(frame) - history.getPosition(frame - 1),
                              painter.makePen(painter.theme.secondaryTextColor, 1.4));
}

/// Paints the step as an arrow to the contact, the normal there, and an arrow for the rest of the move.
void paintBounce(const OverlayContext& context, const History& history, const Encounter& encounter) {
    WorldPainter& painter = context.painter;
    const Theme& theme = painter.theme;
    const Impact& impact = *encounter.impact;
    const Vec2 start = history.getPosition(encounter.endFrame - 1);
    const Vec2 contactPosition = impact.first.position;
    const Vec2 rest = history.getPosition(encounter.endFrame) - contactPosition;
    const bool isHeadOn = std::abs(cross(normalize(impact.first.velocityBefore), impact.normal)) < 0.1;
    const QPen pen = painter.makePen(theme.textColor, 2.2);
    painter.drawShape(history.body.shape, contactPosition, painter.makePen(theme.successColor, 2.6));
    // A head-on bounce retraces its path, so its arrows go on either side of the body.
    const Vec2 offset = isHeadOn
                            ? computePerpendicular(impact.normal) *
                                  (computeSupportDistance(history.body.shape, computePerpendicular(impact.normal)) +
                                   painter.toWorldLength(9))
                            : Vec2{};
    const bool isSwept = isContinuous(context.world.settings.rule);
    const bool showsCapsule = isSwept && context.state.frame->options.overlays.hasOverlay(Overlay::Capsule);
    if (!isHeadOn && !showsCapsule)
        paintApproach(painter, history, encounter.endFrame);
    painter.drawArrow(start - offset, contactPosition - start, pen);
    painter.drawArrow(contactPosition + offset, rest, pen, OverlayContext::tr("rest of the move"));
    if (!isHeadOn)
        painter.drawArrow(contactPosition, impact.normal * painter.toWorldLength(80),
                          painter.makePen(theme.highlightColor, 2), OverlayContext::tr("normal"));
    painter.drawDot(impact.point, theme.successColor, 5);
    painter.reservePoint(impact.point, 6);
    const QString time = context.units.formatFrameTime(
        std::round(100 * (encounter.endFrame - 1 + encounter.fraction)) / 100, context.world.settings.dt);
    if (showsCapsule) {
        painter.drawDot(contactPosition, theme.successColor, 5);
        painter.labelLayout.reserveRect(painter.camera.mapToScreen(computeBounds(history.body.shape, contactPosition)));
        painter.labelLayout.addLabel(painter.mapToScreen(contactPosition),
                                     OverlayContext::tr("centre hits capsule:\ntrue, at %1").arg(time),
                                     theme.successColor, toQPointF(-computePerpendicular(impact.normal)), true);
        return;
    }
    painter.labelLayout.addLabel(
        painter.mapToScreen(impact.point),
        (isSwept ? OverlayContext::tr("swept path\ntouches: true\nat %1") : OverlayContext::tr("hit: true\nat %1"))
            .arg(time),
        theme.successColor, toQPointF(-impact.normal), true);
}

/// Paints the step as an arrow past the wall, with the test that failed to notice it.
void paintMiss(const OverlayContext& context, const History& history, const Encounter& encounter) {
    WorldPainter& painter = context.painter;
    const Theme& theme = painter.theme;
    const Shape& shape = history.body.shape;
    const Vec2 start = history.getPosition(encounter.endFrame - 1);
    const Vec2 step = history.getPosition(encounter.endFrame) - start;
    const Vec2 direction = normalize(step);
    const Vec2 wallPoint = computeNearestPoint(*encounter.wall, start + step * encounter.fraction);
    if (context.world.settings.rule == CollisionRule::CenterPath) {
        const Vec2 nearestPosition = start + direction * dot(wallPoint - start, direction);
        const Vec2 away = normalize(nearestPosition - wallPoint);
        const double reach = length(step) * contextFrameCount;
        painter.drawShape(shape, nearestPosition, painter.makePen(theme.errorColor, 2.6));
        painter.drawArrow(nearestPosition - direction * reach, direction * (2 * reach),
                          painter.makePen(theme.textColor, 2.2));
        painter.labelLayout.addLabel(painter.mapToScreen(nearestPosition),
                                     OverlayContext::tr("centre’s path\ncrosses the wall: false"), theme.errorColor,
                                     toQPointF(away), true);
        const Vec2 rimPoint = nearestPosition - away * computeSupportDistance(shape, -away);
        painter.drawLine(wallPoint, rimPoint, painter.makePen(theme.errorColor, 7));
        painter.labelLayout.reserveRect(painter.camera.mapToScreen(computeBounds(shape, nearestPosition)));
        painter.labelLayout.addLabel(painter.mapToScreen(rimPoint),
                                     OverlayContext::tr("but the rim cuts\n%1 into it")
                                         .arg(context.units.formatRoundedLength(distance(wallPoint, rimPoint))),
                                     theme.errorColor, toQPointF(direction - away), true);
        return;
    }
    const Vec2 side = computePerpendicular(direction) * (direction.x < 0 ? 1 : -1);
    const Vec2 offset = side * computeSupportDistance(shape, side);
    const Vec2 arrowStart = start + offset + side * painter.toWorldLength(10);
    painter.drawArrow(arrowStart, step, painter.makePen(theme.textColor, 2.2));
    painter.addLabel(arrowStart + step / 2 + side * painter.toWorldLength(6),
                     OverlayContext::tr("moves %1 in one frame,\nand is %2 wide")
                         .arg(context.units.formatRoundedLength(length(step)),
                              context.units.formatRoundedLength(computeSupportDistance(shape, direction) +
                                                                computeSupportDistance(shape, -direction))),
                     theme.textColor, side);
    for (const int frame : {encounter.endFrame - 1, encounter.endFrame}) {
        const Vec2 position = history.getPosition(frame);
        const bool isOverlapping = computeOverlap(shape, position, *encounter.wall).isOverlapping;
        painter.labelLayout.addLabel(
            painter.mapToScreen(position - offset),
            OverlayContext::tr("%1\noverlaps: %2")
                .arg(context.units.formatFrameTime(frame, context.world.settings.dt), isOverlapping ? "true" : "false"),
            theme.errorColor, toQPointF(direction * (frame == encounter.endFrame ? 0.6 : -0.6) - side), true);
    }
}

} // namespace

bool paintWallEncounter(const OverlayContext& context) {
    const Body* body = context.pane.primaryBody;
    const Trail* trail = body ? context.world.findTrail(body->id) : nullptr;
    // Easing and uncopied positions make a trail differ from the body's path.
    if (!trail || context.world.settings.maxEasingFraction > 0 || !context.world.settings.copyPositions)
        return false;
    const History history{context.world, *body, trail->points};
    const std::optional<Encounter> encounter = selectEncounter(history, context.state.frame->summary->divergence);
    if (!encounter)
        return false;

    WorldPainter& painter = context.painter;
    const int endFrame = encounter->endFrame;
    const bool areGhostsApart =
        length(body->velocity) * context.world.settings.dt >= 2 * body->computeBounds().halfExtents.x;
    for (int frame = endFrame - 1 - contextFrameCount; frame <= endFrame + contextFrameCount; ++frame) {
        if (!history.hasFrame(frame))
            continue;
        const bool isInStep = frame == endFrame - 1 || frame == endFrame;
        const bool isTested = isInStep && context.world.settings.rule == CollisionRule::OverlapOnly;
        if (isTested || areGhostsApart)
            paintGhost(painter, *body, history.getPosition(frame), isTested ? 1 : 0.3);
        if (isTested)
            painter.labelLayout.reserveRect(
                painter.camera.mapToScreen(computeBounds(body->shape, history.getPosition(frame))));
    }
    if (encounter->impact)
        paintBounce(context, history, *encounter);
    else
        paintMiss(context, history, *encounter);
    return true;
}

} // namespace carom
