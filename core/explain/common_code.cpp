#include "core/explain/common_code.h"

#include "core/lesson/display_text.h"
#include "core/sim/border.h"

namespace carom {

bool isApproximatelyEqual(Vec2 a, Vec2 b) {
    return distance(a, b) <= 1e-6;
}

void declarePosition(ExplanationBuilder& builder, Vec2 position, const QString& suffix) {
    builder.declareInput(asLength('x' + suffix), asLength('y' + suffix), position);
}

void declareVelocity(ExplanationBuilder& builder, Vec2 velocity, const QString& suffix) {
    builder.declareInput(asVelocity("vx" + suffix), asVelocity("vy" + suffix), velocity);
}

QString declareArenaExtent(ExplanationBuilder& builder, const Settings& settings, int axis) {
    QString name = axis == 0 ? "width" : "height";
    builder.declareInput(asLength(name), settings.arenaSize[axis]);
    return name;
}

QString declareEdgeOffset(ExplanationBuilder& builder, const Body& body, int axis, double offset) {
    if (offset == 0)
        return {};
    const QString name = body.shape.kind == ShapeKind::Circle ? "radius" : axis == 0 ? "halfWidth" : "halfHeight";
    builder.declareInput(asLength(name), std::abs(offset));
    return (offset > 0 ? " + " : " - ") + name;
}

QString declareTimeFactor(ExplanationBuilder& builder, double duration) {
    if (duration == 1 && !builder.getUnits().isSi())
        return {};
    builder.declareInput(asTime("timeStep"), duration);
    return " * timeStep";
}

QString formatStepTime(const ExplanationBuilder& builder, const World& world) {
    return builder.getUnits().formatFrameTime(world.frame, world.settings.dt);
}

Vec2 computeEndPosition(const Replay& run, int bodyId) {
    const World& world = run.getPreviousWorld();
    return run.getEndPositions()[world.findBody(bodyId) - world.bodies.data()];
}

void writeTrajectory(ExplanationBuilder& builder, const Body& body, const World& world, const QString& durationCode,
                     double duration, Vec2 endPosition) {
    const Vec2 acceleration = world.computeAcceleration(body);
    const Vec2 freePosition = body.position + body.velocity * duration + acceleration * (duration * duration / 2);
    const Vec2 unwrappedPosition = findNearestImage(world.settings, endPosition, freePosition);
    const Annotations pathAnnotations{Annotation::makeLine(body.position, unwrappedPosition),
                                      Annotation::makeOutline(body.shape, endPosition)};
    const bool isFreeMotion = isApproximatelyEqual(freePosition, unwrappedPosition);
    if (!isFreeMotion)
        builder.addComment(ExplanationBuilder::tr("Not a free flight: it ends up here."));
    for (const int axis : {0, 1}) {
        const QString axisName = makeAxisName(axis);
        QString code = QStringLiteral("%1 + v%1 * %2").arg(axisName, durationCode);
        if (acceleration[axis] != 0) {
            builder.declareInput({makeAxisName(axis, "acceleration"), dimensions::acceleration}, acceleration[axis]);
            code += QStringLiteral(" + %1 * sq(%2) / 2").arg(makeAxisName(axis, "acceleration"), durationCode);
        }
        builder.addAssignment(axisName, isFreeMotion ? code : builder.formatLiteral(axisName, endPosition[axis]),
                              (isFreeMotion ? unwrappedPosition : endPosition)[axis], pathAnnotations);
        const double wrapCount = std::round((unwrappedPosition - endPosition)[axis] / world.settings.arenaSize[axis]);
        if (!isFreeMotion || wrapCount == 0)
            continue;
        const QString sizeName = declareArenaExtent(builder, world.settings, axis);
        const QString factor = std::abs(wrapCount) == 1 ? QString() : formatCodeNumber(std::abs(wrapCount)) + " * ";
        builder.addUpdate(axisName, wrapCount > 0 ? '-' : '+', factor + sizeName, endPosition[axis], pathAnnotations);
    }
}

} // namespace carom
