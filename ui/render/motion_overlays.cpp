#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"

/// Overlays for motion and collisions.
namespace carom::overlay {
namespace {

constexpr double contactDisplayFrames = 75;
constexpr std::size_t maxLabeledVelocityCount = 4;

/// Draws `vector` from the center of `body`, with its tail inset so that the id label stays legible.
void drawBodyArrow(WorldPainter& painter, const Body& body, Vec2 vector, const QPen& pen, const QString& label) {
    const Vec2 inset = normalize(vector) *
                       std::min({painter.toWorldLength(9), body.computeBounds().halfExtents.x, length(vector) / 3});
    painter.drawArrow(body.position + inset, vector - inset, pen, label);
}

Vec2 computeImpulse(const ImpactBodyState& state) {
    return (state.velocityAfter - state.velocityBefore) * state.mass;
}

} // namespace

void paintVelocities(const OverlayContext& context, const QPen& pen) {
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies) {
        const Body& body = *annotated.body;
        const bool isLabeled = context.state.selected == EntityRef::fromBody(body.id) ||
                               (context.units.isSi() && context.world.bodies.size() <= maxLabeledVelocityCount);
        const QString label = !isLabeled ? QString()
                              : context.world.settings.hasTrack
                                  ? context.units.formatQuantity(body.velocity.x, dimensions::velocity)
                                  : context.units.formatQuantity(body.velocity, dimensions::velocity);
        drawBodyArrow(context.painter, body, body.velocity * context.world.settings.arrowScale, pen, label);
    }
}

/// Force magnitudes vary too much between scenes for a fixed scale, so `maxForce` is drawn 48 logical px long.
void paintForces(const OverlayContext& context, const QPen& pen) {
    double maxForce = context.world.settings.maxButtonForce;
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies)
        maxForce = std::max(maxForce, length(annotated.force));
    if (maxForce == 0)
        return;
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies)
        drawBodyArrow(context.painter, *annotated.body,
                      annotated.force * (context.painter.toWorldLength(48) / maxForce), pen, {});
}

void paintContact(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Impact* impact = context.world.findLatestImpact(context.state.selected.getBodyId());
    if (!impact || context.world.time - impact->time > contactDisplayFrames * context.world.settings.dt)
        return;
    const Vec2 normal = impact->normal;
    const Vec2 tangent = computePerpendicular(normal) * painter.toWorldLength(26);
    painter.drawLine(impact->point - tangent, impact->point + tangent, painter.makePen(pen.color(), 1));
    painter.drawLine(impact->point - normal * painter.toWorldLength(70),
                     impact->point + normal * painter.toWorldLength(70), painter.makePen(pen.color(), 1, Qt::DashLine));
    // The larger impulse is drawn 46 logical px long. Only a naive rule makes the two differ.
    const double maxImpulse =
        std::max({length(computeImpulse(impact->first)), length(computeImpulse(impact->second)), 1e-300});
    const auto drawImpulse = [&](const ImpactBodyState& bodyState) {
        const Vec2 impulse = computeImpulse(bodyState);
        painter.drawArrow(
            impact->point, impulse / maxImpulse * painter.toWorldLength(46), pen,
            OverlayContext::tr("impulse %1").arg(context.units.formatQuantity(length(impulse), dimensions::momentum)));
    };
    drawImpulse(impact->first);
    if (impact->other.isBody())
        drawImpulse(impact->second);
    painter.drawDot(impact->point, pen.color(), 4.5);
}

void paintCenterOfMass(const OverlayContext& context, const QPen& pen) {
    if (context.pane.statistics.mass == 0)
        return;
    WorldPainter& painter = context.painter;
    for (const Vec2 point : context.pane.centerOfMassTrail)
        painter.drawDot(point, painter.theme.secondaryTextColor, 2.6);
    const Vec2 center = context.pane.statistics.centerOfMass;
    const double crossHalfSize = painter.toWorldLength(10);
    painter.drawLine(center - Vec2{crossHalfSize, 0}, center + Vec2{crossHalfSize, 0}, pen);
    painter.drawLine(center - Vec2{0, crossHalfSize}, center + Vec2{0, crossHalfSize}, pen);
    painter.drawDot(center, pen.color(), 5);
    painter.labelLayout.reserveRect(painter.camera.mapToScreen(Box{center, {crossHalfSize, crossHalfSize}}));
    painter.labelLayout.addLabel(painter.mapToScreen(center), OverlayContext::tr("centre of mass"), pen.color(),
                                 {0, context.world.settings.hasTrack ? -1.0 : 1.0}, true);
}

} // namespace carom::overlay
