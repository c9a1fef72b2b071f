#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"
#include "ui/render/readout_painter.h"

#include <ranges>
#include <utility>

/// Overlays that keep showing the latest collision.
namespace carom::overlay {
namespace {

constexpr double relativeTolerance = 1e-6;

/// Returns the collision of `context.pane`, or null if it has not happened yet.
const BodyCollision* findPastCollision(const OverlayContext& context) {
    const std::optional<BodyCollision>& collision = context.pane.collision;
    return collision && collision->time <= context.world.time + 1e-6 ? &*collision : nullptr;
}

/// Also returns a collision that is still to come, unless that would give away a prediction's answer.
const BodyCollision* findVisibleCollision(const OverlayContext& context) {
    return context.pane.collision && !context.state.hidesExplanation ? &*context.pane.collision
                                                                     : findPastCollision(context);
}

/// Paints a translucent copy of the body `bodyId` at `position`, unless that body has been removed.
void paintGhost(const OverlayContext& context, int bodyId, Vec2 position) {
    const Body* body = context.world.findBody(bodyId);
    if (!body)
        return;
    const QColor color = context.painter.theme.getBodyColor(*body);
    context.painter.drawShape(body->shape, position, context.painter.makePen(replaceAlpha(color, 1), 1.6, Qt::DashLine),
                              replaceAlpha(color, 0.16));
    context.painter.labelLayout.reserveRect(context.painter.camera.mapToScreen(computeBounds(body->shape, position)));
}

/// Draws `velocity` from `tail`, as the hypotenuse of its components along `normal` and along the wall. The tangential
/// leg is the one nearer to the wall.
void paintVelocityTriangle(const OverlayContext& context, Vec2 tail, Vec2 velocity, Vec2 normal, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const double arrowScale = context.world.settings.arrowScale;
    const bool isOutgoing = dot(velocity, normal) > 0;
    const auto paintLeg = [&](Vec2 from, Vec2 component, const QPen& legPen, const QString& format, Vec2 labelDirection,
                              double labelDistance) {
        painter.drawArrow(from, component * arrowScale, legPen);
        painter.addLabel(from + component * (arrowScale / 2) + labelDirection * labelDistance,
                         format.arg(context.units.formatQuantity(length(component), dimensions::velocity)),
                         legPen.color(), labelDirection);
    };
    const Vec2 normalComponent = normal * dot(velocity, normal);
    const Vec2 tangentComponent = velocity - normalComponent;
    painter.drawArrow(tail, velocity * arrowScale, painter.makePen(painter.theme.textColor, 2.2));
    paintLeg(isOutgoing ? tail + tangentComponent * arrowScale : tail, normalComponent,
             painter.makePen(painter.theme.errorColor, 3),
             isOutgoing ? OverlayContext::tr("out: %1") : OverlayContext::tr("in: %1"),
             normalize(tangentComponent) * (isOutgoing ? 1 : -1), 0);
    // This label is beyond the wall, which is one radius from the leg.
    paintLeg(isOutgoing ? tail : tail + normalComponent * arrowScale, tangentComponent, pen,
             OverlayContext::tr("along: %1"), -normal,
             context.pane.primaryBody->computeBounds().halfExtents.y + painter.toWorldLength(12));
}

/// Paints the participants of `collision` in a row, `offsetY` below their real positions, as they are `arrowScale`
/// frames before or after it.
void paintSnapshot(const OverlayContext& context, const BodyCollision& collision, bool isAfter, double offsetY,
                   const QPen& pen) {
    WorldPainter& painter = context.painter;
    Vec2 restingPositionSum;
    int restingCount = 0;
    for (const auto& [bodyId, state] : collision.participants) {
        const Body* body = context.world.findBody(bodyId);
        if (!body)
            continue;
        const Vec2 velocity = isAfter ? state.velocityAfter : state.velocityBefore;
        const Vec2 arrow = velocity * context.world.settings.arrowScale;
        const Vec2 position = state.position + Vec2{0, offsetY} + (isAfter ? arrow : -arrow);
        const Vec2 bottom = position + Vec2{0, body->computeBounds().halfExtents.y};
        paintGhost(context, bodyId, position);
        painter.drawArrow(position, arrow, pen);
        if (length(velocity) > relativeTolerance) {
            painter.addLabel(bottom, context.units.formatQuantity(length(velocity), dimensions::velocity), pen.color(),
                             {0, 1});
        } else {
            restingPositionSum += bottom;
            ++restingCount;
        }
    }
    if (restingCount > 0)
        painter.addLabel(restingPositionSum / restingCount, OverlayContext::tr("%1 at rest").arg(restingCount),
                         painter.theme.secondaryTextColor, {0, 1});
}

/// Marks where a participant of `collision` has since bounced off the border, which changed its velocity again.
void paintLaterBorderBounces(const OverlayContext& context, const BodyCollision& collision) {
    for (const auto& [bodyId, state] : collision.participants) {
        const Body* body = context.world.findBody(bodyId);
        const Impact* impact = context.world.findLatestImpact(bodyId);
        if (!body || !impact || !impact->other.isBorder() || impact->time <= collision.time)
            continue;
        paintGhost(context, bodyId, impact->first.position);
        const Vec2 halfHeight{0, body->computeBounds().halfExtents.y};
        const QColor color = context.painter.theme.highlightColor;
        const Vec2 halfSide = computePerpendicular(impact->normal) * halfHeight.y;
        context.painter.drawLine(impact->point - halfSide, impact->point + halfSide, context.painter.makePen(color, 9));
        context.painter.addLabel(impact->first.position - halfHeight,
                                 OverlayContext::tr("then it bounced off the border"), color);
    }
}

} // namespace

void paintVelocityComponents(const OverlayContext& context, const QPen& pen) {
    const Body* body = context.pane.primaryBody;
    const std::optional<Impact>& impact = context.pane.wallImpact;
    if (!impact && !context.pane.contactNormal)
        return;
    const Vec2 normal = !impact ? *context.pane.contactNormal : impact->normal * (impact->bodyId == body->id ? 1 : -1);
    const ImpactBodyState state =
        impact ? impact->getBodyState(body->id) : ImpactBodyState{body->position, body->velocity};
    paintVelocityTriangle(context, state.position - state.velocityBefore * context.world.settings.arrowScale,
                          state.velocityBefore, normal, pen);
    if (!impact)
        return;
    WorldPainter& painter = context.painter;
    paintGhost(context, body->id, state.position);
    paintVelocityTriangle(context, state.position, state.velocityAfter, normal, pen);
    const Vec2 normalTip = state.position + normal * painter.toWorldLength(150);
    painter.drawLine(impact->point, normalTip, painter.makePen(painter.theme.secondaryTextColor, 1.2, Qt::DashLine));
    painter.addLabel(normalTip, OverlayContext::tr("normal"), painter.theme.secondaryTextColor, normal);
    // The formula holds only against an obstacle at rest.
    if (dot(state.velocityBefore, normal) < 0 && !impact->isSimultaneous &&
        std::abs(dot(state.velocityAfter + state.velocityBefore * impact->restitution, normal)) < relativeTolerance)
        paintReadoutTable(
            painter,
            {{{OverlayContext::tr("out = in × restitution %1").arg(formatLocalizedNumber(impact->restitution)),
               painter.theme.errorColor, true}}},
            {1, 1});
}

/// An arrow has the length of the velocity that its impulse would give to all the participants together.
void paintImpulses(const OverlayContext& context, const QPen& pen) {
    const BodyCollision* collision = findVisibleCollision(context);
    if (!collision)
        return;
    const QString format =
        findPastCollision(context) ? OverlayContext::tr("impulse %1") : OverlayContext::tr("coming impulse\n%1");
    WorldPainter& painter = context.painter;
    double totalMass = 0;
    for (const auto& [bodyId, state] : collision->participants) {
        totalMass += state.mass;
        paintGhost(context, bodyId, state.position);
    }
    for (const auto& [bodyId, state] : collision->participants) {
        const Vec2 impulse = (state.velocityAfter - state.velocityBefore) * state.mass;
        const Vec2 arrow = impulse * (context.world.settings.arrowScale / totalMass);
        const Vec2 margin = Vec2{1, 1} * painter.toWorldLength(5);
        const Box arrowBounds{state.position + arrow / 2, Vec2{std::abs(arrow.x), std::abs(arrow.y)} / 2 + margin};
        painter.drawArrow(state.position, arrow, pen);
        painter.labelLayout.reserveRect(painter.camera.mapToScreen(arrowBounds));
        painter.labelLayout.addLabel(painter.mapToScreen(state.position + arrow),
                                     format.arg(context.units.formatQuantity(length(impulse), dimensions::momentum)),
                                     pen.color(), {0, arrow.x < 0 ? 1.0 : -1.0}, true);
    }
}

void paintCollisionTotals(const OverlayContext& context, const QPen& pen) {
    const bool isPast = findPastCollision(context) != nullptr;
    if (!findVisibleCollision(context))
        return;
    const BodyCollision& collision = *context.pane.collision;
    const Theme& theme = context.painter.theme;
    const auto makeRow = [&](const QString& name, const BodyCollision::Totals& totals) -> ReadoutRow {
        return {{name, theme.secondaryTextColor},
                {context.world.settings.hasTrack ? context.units.formatQuantity(totals.momentum.x, dimensions::momentum)
                                                 : context.units.formatQuantity(totals.momentum, dimensions::momentum),
                 pen.color(), true},
                {context.units.formatQuantity(totals.kineticEnergy, dimensions::energy), pen.color(), true}};
    };
    const ReadoutCell keptCell{OverlayContext::tr("= kept"), theme.successColor, true};
    const ReadoutCell changedCell{OverlayContext::tr("≠ changed"), theme.errorColor, true};
    const double lostFraction = 1 - collision.after.kineticEnergy / std::max(collision.before.kineticEnergy, 1e-300);
    const ReadoutCell lostCell{
        OverlayContext::tr("%1% lost at restitution %2")
            .arg(formatLocalizedNumber(100 * lostFraction), formatLocalizedNumber(collision.restitution)),
        theme.errorColor, true};
    double momentumScale = 0;
    for (const auto& [bodyId, state] : collision.participants)
        momentumScale += state.mass * length(state.velocityBefore);
    const bool isMomentumKept =
        distance(collision.before.momentum, collision.after.momentum) <= relativeTolerance * momentumScale;
    const ReadoutCell& energyCell = lostFraction > 0 ? lostCell : changedCell;
    paintReadoutTable(
        context.painter,
        {{{isPast ? OverlayContext::tr("Last hit") : OverlayContext::tr("Next hit"), theme.secondaryTextColor},
          {OverlayContext::tr("Total momentum"), theme.secondaryTextColor},
          {OverlayContext::tr("Kinetic energy"), theme.secondaryTextColor}},
         makeRow(OverlayContext::tr("before"), collision.before),
         makeRow(OverlayContext::tr("after"), collision.after),
         {{},
          isMomentumKept ? keptCell : changedCell,
          std::abs(lostFraction) <= relativeTolerance ? keptCell : energyCell}},
        // The stopwatch is at the bottom right.
        {context.state.frame->options.overlays.hasOverlay(Overlay::Stopwatch) ? 0 : 0.5, 1});
}

/// The bodies keep their third of the arena's height, and the two snapshots take the other thirds, in order of time.
void paintSnapshots(const OverlayContext& context, const QPen& pen) {
    const bool isPast = findPastCollision(context) != nullptr;
    if (!findVisibleCollision(context))
        return;
    const BodyCollision& collision = *context.pane.collision;
    WorldPainter& painter = context.painter;
    const Vec2 arenaSize = context.world.settings.arenaSize;
    const double rowPitch = arenaSize.y / 3;
    const double centerY = collision.participants.front().state.position.y;
    const int liveRowIndex = static_cast<int>(std::clamp(centerY / rowPitch, 0.0, 2.0));
    bool isAfter = false;
    for (const int rowIndex : {0, 1, 2}) {
        const double top = rowIndex * rowPitch;
        if (rowIndex > 0)
            painter.drawLine({0, top}, {arenaSize.x, top}, painter.makePen(painter.theme.borderColor, 1));
        const QString title = rowIndex == liveRowIndex ? OverlayContext::tr("Now")
                              : isAfter                ? OverlayContext::tr("Just after the hit")
                                                       : OverlayContext::tr("Just before the hit");
        painter.addLabel({0, top + 0.12 * rowPitch}, title, painter.theme.textColor, {1, 0});
        if (rowIndex != liveRowIndex)
            paintSnapshot(context, collision, std::exchange(isAfter, true), top + 0.48 * rowPitch - centerY, pen);
    }
    if (isPast)
        paintLaterBorderBounces(context, collision);
}

} // namespace carom::overlay
