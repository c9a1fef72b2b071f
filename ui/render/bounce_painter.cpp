#include "core/lesson/display_text.h"
#include "core/sim/border.h"
#include "ui/render/history_painter.h"

#include <ranges>

namespace carom {
namespace {

constexpr std::size_t maxForecastBodyCount = 6;
constexpr std::size_t repeatedFlipLabelCount = 4;
constexpr std::size_t maxHitTileCount = 8;

/// A bounce on a horizontal or vertical side.
struct Flip {
    const Impact* impact;
    int axis; ///< That of the normal.

    const ImpactBodyState& getState() const { return impact->getBodyState(impact->getFreeBodyId()); }
};

/// Returns the recent flips against anything but a free body, latest first.
std::vector<Flip> findFlips(const World& world) {
    std::vector<Flip> flips;
    for (const Impact& impact : world.recentImpacts | std::views::reverse) {
        const Flip flip{&impact, impact.normal.x != 0 ? 0 : 1};
        if (!impact.isBetweenFreeBodies() && impact.normal.x * impact.normal.y == 0 &&
            flip.getState().velocityBefore[flip.axis] * flip.getState().velocityAfter[flip.axis] < 0)
            flips.push_back(flip);
    }
    return flips;
}

QString formatFlip(const Flip& flip, const Units& units) {
    const auto roundSpeed = [&flip](Vec2 velocity) { return std::round(velocity[flip.axis] * 100) / 100; };
    return QStringLiteral("%1: %2 → %3")
        .arg(flip.axis == 0 ? "vx" : "vy",
             units.formatNumber(roundSpeed(flip.getState().velocityBefore), dimensions::velocity),
             units.formatQuantity(roundSpeed(flip.getState().velocityAfter), dimensions::velocity));
}

QColor getAxisColor(const Theme& theme, int axis) {
    return axis == 0 ? theme.highlightColor : theme.successColor;
}

/// Marks the side at the contact, and the velocity component after the bounce.
void paintFlipMark(const OverlayContext& context, const Flip& flip) {
    WorldPainter& painter = context.painter;
    const QColor color = getAxisColor(painter.theme, flip.axis);
    const Vec2 tangent = computePerpendicular(flip.impact->normal) * painter.toWorldLength(18);
    const Vec2 point = clampComponents(flip.impact->point, {}, context.world.settings.arenaSize);
    painter.drawLine(point - tangent, point + tangent, painter.makePen(color, 12));
    Vec2 component;
    component[flip.axis] = flip.getState().velocityAfter[flip.axis];
    painter.drawArrow(flip.getState().position, component * context.world.settings.arrowScale,
                      painter.makePen(color, 2.4));
    painter.reservePoint(point, 10);
}

/// `outward` is the normal of the side, toward the body that hit it.
QString formatHitSide(const World& world, const Flip& flip, Vec2 outward) {
    const EntityRef other = flip.impact->getOtherEntity(flip.impact->getFreeBodyId());
    if (other.isBorder())
        return OverlayContext::tr("hit %1").arg(DisplayText::formatName(world, other));
    const QStringList patterns{OverlayContext::tr("left side of %1"), OverlayContext::tr("top side of %1"),
                               OverlayContext::tr("right side of %1"), OverlayContext::tr("bottom side of %1")};
    return patterns[EntityRef::fromBorder(flip.axis, outward[flip.axis] > 0).index].arg(
        other.isBody() && !world.hasEntity(other) ? OverlayContext::tr("a shape that has gone")
                                                  : DisplayText::formatName(world, other));
}

void paintFlip(const OverlayContext& context, const Flip& flip) {
    paintFlipMark(context, flip);
    const Vec2 outward = flip.impact->first.isFixed ? -flip.impact->normal : flip.impact->normal;
    QString sideText = formatHitSide(context.world, flip, outward);
    if (context.state.frame->options.topic == Topic::HitSide)
        sideText = OverlayContext::tr("%1:\nonly %2 flips").arg(sideText, flip.axis == 0 ? "vx" : "vy");
    context.painter.labelLayout.addLabel(context.painter.mapToScreen(flip.getState().position),
                                         sideText + u'\n' + formatFlip(flip, context.units),
                                         getAxisColor(context.painter.theme, flip.axis), toQPointF(outward), true);
}

/// Returns the leading `flips` that reverse one component of one body on consecutive steps.
std::vector<Flip> findRepeatedFlips(const std::vector<Flip>& flips, double dt) {
    for (const int axis : {0, 1}) {
        std::vector<Flip> run;
        for (const Flip& flip : flips)
            if (flip.axis == axis && (run.empty() || (flip.impact->bodyId == run.back().impact->bodyId &&
                                                      flip.impact->other == run.back().impact->other &&
                                                      run.back().impact->time - flip.impact->time < 1.5 * dt)))
                run.push_back(flip);
        if (run.size() >= repeatedFlipLabelCount)
            return run;
    }
    return {};
}

/// Lists the latest of `flips`, oldest first, and marks the side that holds the body.
void paintRepeatedFlips(const OverlayContext& context, const std::vector<Flip>& flips) {
    WorldPainter& painter = context.painter;
    const Settings& settings = context.world.settings;
    const Flip& latest = flips.front();
    QStringList rows{OverlayContext::tr("stuck: flips on every frame")};
    for (const Flip& flip : flips | std::views::take(repeatedFlipLabelCount) | std::views::reverse)
        rows << formatFlip(flip, context.units);
    const Vec2 position = latest.getState().position;
    Vec2 inward;
    inward[latest.axis] = position[latest.axis] > settings.arenaSize[latest.axis] / 2 ? -1 : 1;
    painter.labelLayout.addLabel(painter.mapToScreen(position), rows.join(u'\n'), painter.theme.errorColor,
                                 toQPointF(inward), true);
    if (!latest.impact->other.isBorder())
        return;
    const Segment side = makeSpanningSegment(settings.getArenaBounds(), latest.axis,
                                             latest.impact->other.isMaxSide() ? settings.arenaSize[latest.axis] : 0);
    painter.drawLine(side.from, side.to, painter.makePen(painter.theme.errorColor, 6));
    // The trail zigzags in this strip.
    Box strip = computeBounds(side);
    strip.halfExtents[latest.axis] = std::abs(position[latest.axis] - side.from[latest.axis]) +
                                     std::abs(latest.getState().velocityAfter[latest.axis]) * settings.dt;
    painter.labelLayout.reserveRect(painter.camera.mapToScreen(strip));
}

/// Outlines the tiles that were hit last, in the color of the body that hit each.
void paintHitTiles(const OverlayContext& context) {
    WorldPainter& painter = context.painter;
    const World& world = context.world;
    std::vector<int> labeledBodyIds;
    const auto isTileImpact = [&world](const Impact& impact) {
        return impact.other.isTile() && impact.other.index < std::ssize(world.tileMap.teams) &&
               world.findBody(impact.bodyId);
    };
    for (const Impact& impact : world.recentImpacts | std::views::reverse | std::views::filter(isTileImpact) |
                                    std::views::take(maxHitTileCount)) {
        const Body& body = *world.findBody(impact.bodyId);
        const Box tile = world.tileMap.computeCellBounds(impact.other.index);
        const QColor color = painter.theme.computeOutlineColor(painter.theme.getBodyColor(body));
        const bool isRemoved = !world.hasEntity(impact.other);
        painter.drawShape(Shape::makeBox(tile.halfExtents * 1.8), tile.center,
                          painter.makePen(color, 1.6, Qt::DashLine));
        if (isRemoved)
            painter.drawCross(tile.center, painter.makePen(color, 2.6),
                              0.35 * tile.halfExtents.x / painter.toWorldLength(1));
        if (std::ranges::contains(labeledBodyIds, body.id))
            continue;
        labeledBodyIds.push_back(body.id);
        painter.reservePoint(tile.center, 10);
        painter.labelLayout.addLabel(
            painter.mapToScreen(tile.center),
            (isRemoved ? OverlayContext::tr("knocked out by %1") : OverlayContext::tr("hit by %1"))
                .arg(body.team == noTeam ? DisplayText::formatName(body)
                                         : OverlayContext::tr("team %1").arg(body.team)),
            color, toQPointF(-impact.normal), true);
    }
}

void paintBorderForecast(const OverlayContext& context, const Body& body) {
    WorldPainter& painter = context.painter;
    const Settings& settings = context.world.settings;
    const int axis = computeTimeToBorder(body, settings, 0) < computeTimeToBorder(body, settings, 1) ? 0 : 1;
    const Vec2 end = body.position + body.velocity * computeTimeToBorder(body, settings, axis);
    const QColor color = painter.theme.computeOutlineColor(painter.theme.getBodyColor(body));
    const QPen dashedPen = painter.makePen(color, 1.6, Qt::DashLine);
    const QPen arrowPen = painter.makePen(color, 2.4);
    const double radius = length(body.computeBounds().halfExtents);
    Vec2 direction = normalize(body.velocity);
    painter.drawLine(body.position, end, dashedPen);
    switch (settings.getBorderMode(axis, body.velocity[axis] > 0)) {
    case BorderMode::Solid:
        direction[axis] *= -computeRestitution(settings, body, nullptr);
        painter.drawShape(body.shape, end, dashedPen);
        painter.drawArrow(end, direction * (3 * radius), arrowPen, OverlayContext::tr("bounces back"));
        break;
    case BorderMode::Wrap: {
        const Vec2 labelOffset = computePerpendicular(direction) * (direction.x < 0 ? -radius : radius);
        Vec2 entry = end;
        entry[axis] = settings.arenaSize[axis] - end[axis];
        for (const Vec2 position : {end, entry})
            painter.drawShape(body.shape, position, dashedPen);
        painter.drawArrow(end - direction * (2 * radius), direction * (2 * radius), arrowPen);
        painter.addLabel(end + labelOffset, OverlayContext::tr("leaves here…"), color, labelOffset);
        painter.drawArrow(entry, direction * (2 * radius), arrowPen);
        painter.addLabel(entry + labelOffset, OverlayContext::tr("…comes back here"), color, labelOffset);
        break;
    }
    case BorderMode::Open: {
        const Vec2 inset = Vec2{1, 1} * painter.toWorldLength(14);
        const Vec2 exit = clampComponents(
            end - body.velocity * (body.computeBounds().halfExtents[axis] / std::abs(body.velocity[axis])), inset,
            settings.arenaSize - inset);
        painter.drawCross(exit, painter.makePen(color, 3.5), 9);
        painter.reservePoint(exit, 11);
        painter.addLabel(exit, OverlayContext::tr("leaves, and is removed"), color, {1, -1});
    }
    }
}

} // namespace

void paintVelocityFlips(const OverlayContext& context) {
    if (!context.world.tileMap.teams.empty())
        return paintHitTiles(context);
    std::vector<Flip> flips = findFlips(context.world);
    if (const std::vector<Flip> repeatedFlips = findRepeatedFlips(flips, context.world.settings.dt);
        !repeatedFlips.empty() && !isContinuous(context.world.settings.rule) &&
        context.world.time - repeatedFlips.front().impact->time <= 2.5 * context.world.settings.dt)
        return paintRepeatedFlips(context, repeatedFlips);
    if (const Body* body = context.pane.primaryBody; body && !body->isFixed)
        std::erase_if(flips, [body](const Flip& flip) { return !flip.impact->hasBody(body->id); });
    // A flip would compete with the diagram of the next position.
    if (context.state.frame->options.overlays.hasOverlay(Overlay::NextPosition))
        return;
    // Where bodies are hit, they are the subject, and the border is not.
    if (context.state.frame->options.topic == Topic::HitSide)
        std::ranges::stable_partition(flips, [](const Flip& flip) { return flip.impact->other.isBody(); });
    for (const int axis : {0, 1})
        if (const auto flip = std::ranges::find(flips, axis, &Flip::axis); flip != flips.end())
            paintFlip(context, *flip);
}

void paintBorderForecasts(const OverlayContext& context) {
    const World& world = context.world;
    if (!isContinuous(world.settings.rule) || world.settings.linearDamping != 0)
        return;
    for (const Body& body : world.bodies | std::views::take(maxForecastBodyCount)) {
        if (body.isFixed || body.velocity == Vec2{} || world.computeAcceleration(body) != Vec2{})
            continue;
        const Impact* impact = world.findLatestImpact(body.id);
        if (!impact || !impact->other.isBorder()) {
            paintBorderForecast(context, body);
            continue;
        }
        WorldPainter& painter = context.painter;
        const QColor color = painter.theme.computeOutlineColor(painter.theme.getBodyColor(body));
        painter.drawShape(body.shape, impact->first.position, painter.makePen(color, 1.6, Qt::DashLine));
        painter.addLabel(impact->first.position - computePerpendicular(impact->normal) * length(body.shape.halfExtents),
                         OverlayContext::tr("bounced back here"), color, -computePerpendicular(impact->normal));
    }
}

} // namespace carom
