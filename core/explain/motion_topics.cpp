#include "core/explain/topics.h"
#include "core/lesson/display_text.h"
#include "core/sim/border.h"
#include "core/timeline/step_history.h"

#include <ranges>

namespace carom {
namespace {

/// Adds `stopX` and `stopY` for `body`, whose position and velocity must be declared, and returns that position.
Vec2 writeStopPosition(ExplanationBuilder& builder, const Body& body, double linearDamping) {
    const Vec2 stopPosition = body.position + body.velocity / linearDamping;
    const QString timeFactor = declareTimeFactor(builder, 1);
    builder.declareInput("friction", linearDamping);
    for (const int axis : {0, 1})
        builder.addAssignment(
            asLength(makeAxisName(axis, "stop")),
            QStringLiteral("%1 + v%1%2 / friction").arg(makeAxisName(axis), timeFactor), stopPosition[axis],
            {Annotation::makeLine(body.position, stopPosition), Annotation::makePoint(stopPosition, "stopX, stopY")});
    return stopPosition;
}

/// Returns the latest shot of body `bodyId` at or before `frame`, or null.
const TimedInput* findLatestShot(const InputLog& inputs, int bodyId, int frame) {
    constexpr int maxSearchedInputCount = 4096;
    const std::span earlierInputs(inputs.begin(), std::ranges::upper_bound(inputs, frame, {}, &TimedInput::frame));
    for (const TimedInput& timedInput : earlierInputs | std::views::reverse | std::views::take(maxSearchedInputCount))
        if (const auto* shot = std::get_if<input::ShootBody>(&timedInput.input); shot && shot->bodyId == bodyId)
            return &timedInput;
    return nullptr;
}

} // namespace

void explainMove(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world) {
    declarePosition(builder, bodyBefore.position);
    if (!builder.getUnits().isSi() && world.settings.dt == 1 &&
        isApproximatelyEqual(bodyBefore.position + bodyBefore.velocity, bodyAfter.position)) {
        builder.declareInput("directionX", "directionY", normalize(bodyBefore.velocity, {}));
        builder.declareInput(asVelocity("speed"), length(bodyBefore.velocity));
        for (const int axis : {0, 1})
            builder.addUpdate(makeAxisName(axis), '+', makeAxisName(axis, "direction") + " * speed",
                              bodyAfter.position[axis],
                              {Annotation::makePoint(bodyAfter.position, "x, y"),
                               Annotation::makeVelocity(bodyAfter.position, bodyBefore.velocity)});
    } else {
        declareVelocity(builder, bodyBefore.velocity);
        builder.declareInput(asTime("timeStep"), world.settings.dt);
        writeTrajectory(builder, bodyBefore, world, "timeStep", world.settings.dt, bodyAfter.position);
    }
    const Vec2 endPosition = findNearestImage(world.settings, bodyAfter.position,
                                              bodyBefore.position + bodyBefore.velocity * world.settings.dt);
    builder.setSummary(
        ExplanationBuilder::tr("%1 moved %2 in this frame.")
            .arg(DisplayText::formatName(bodyAfter),
                 builder.getUnits().formatQuantity(distance(bodyBefore.position, endPosition), dimensions::length)));
}

void explainFriction(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world) {
    const double linearDamping = world.settings.linearDamping;
    if (linearDamping == 0 || bodyAfter.isFixed ||
        !isApproximatelyEqual(bodyBefore.velocity * (1 - linearDamping), bodyAfter.velocity))
        return explainMove(builder, bodyBefore, bodyAfter, world);
    declarePosition(builder, bodyAfter.position);
    declareVelocity(builder, bodyBefore.velocity);
    builder.declareInput("friction", linearDamping);
    for (const int axis : {0, 1}) {
        builder.markNextStatement();
        builder.addUpdate(makeAxisName(axis, "v"), '*', "1 - friction", bodyAfter.velocity[axis],
                          {Annotation::makeVelocity(bodyAfter.position, bodyAfter.velocity)});
    }
    const Vec2 stopPosition = writeStopPosition(builder, bodyAfter, linearDamping);
    builder.setSummary((bodyAfter.velocity == Vec2{}
                            ? ExplanationBuilder::tr("%1 is at rest at %2.")
                            : ExplanationBuilder::tr("With nothing in its way, %1 will stop at %2."))
                           .arg(DisplayText::formatName(bodyAfter),
                                builder.getUnits().formatQuantity(stopPosition, dimensions::length)));
}

bool explainShot(ExplanationBuilder& builder, const Body& body, const Replay& run) {
    constexpr std::pair cacheKey{-1, 0};
    StepHistory* history = run.getHistory();
    const TimedInput* shot = history ? findLatestShot(history->getInputs(), body.id, run.getWorld().frame) : nullptr;
    if (!shot || body.isFixed)
        return false;
    std::shared_ptr<const Replay> nextStep;
    if (shot->frame < run.getWorld().frame && body.velocity == Vec2{})
        nextStep =
            history->findLatestStep({cacheKey, shot->frame + 1, shot->frame + 1, [](const Replay&) { return true; }});
    const World& world = nextStep ? nextStep->getPreviousWorld() : run.getWorld();
    const Body* shotBody = world.findBody(body.id);
    if (world.frame != shot->frame || !shotBody || world.settings.linearDamping == 0)
        return false;

    const Vec2 target = std::get<input::ShootBody>(shot->input).targetPosition;
    declarePosition(builder, shotBody->position);
    declareVelocity(builder, shotBody->velocity - (target - shotBody->position) * world.settings.shotFraction);
    builder.declareInput(asLength("mouseX"), asLength("mouseY"), target);
    builder.declareInput({"shotStrength", Dimension{}.multiplyByTime(-1)}, world.settings.shotFraction);
    for (const int axis : {0, 1}) {
        builder.markNextStatement();
        builder.addUpdate(
            makeAxisName(axis, "v"), '+',
            QStringLiteral("(%1 - %2) * shotStrength").arg(makeAxisName(axis, "mouse"), makeAxisName(axis)),
            shotBody->velocity[axis],
            {Annotation::makeLine(shotBody->position, target), Annotation::makePoint(target, "mouseX, mouseY")});
    }
    writeStopPosition(builder, *shotBody, world.settings.linearDamping);
    builder.setSummary(ExplanationBuilder::tr("At %1, a click at %2 shot %3.")
                           .arg(formatStepTime(builder, world),
                                builder.getUnits().formatQuantity(target, dimensions::length),
                                DisplayText::formatName(body)));
    return true;
}

void explainMomentum(ExplanationBuilder& builder, const Body& body) {
    const Annotations annotations{Annotation::makeVelocity(body.position, body.velocity)};
    const Vec2 momentum = body.velocity * body.mass;
    const double energy = dot(momentum, body.velocity) / 2;
    builder.declareInput({"mass", dimensions::mass}, body.mass);
    declareVelocity(builder, body.velocity);
    builder.markNextStatement();
    builder.addAssignment({"momentumX", dimensions::momentum}, "mass * vx", momentum.x, annotations);
    builder.addAssignment({"momentumY", dimensions::momentum}, "mass * vy", momentum.y, annotations);
    builder.addAssignment({"energy", dimensions::energy}, "mass * (sq(vx) + sq(vy)) / 2", energy, annotations);
    builder.setSummary(ExplanationBuilder::tr("%1 has %2 of momentum, and %3 of kinetic energy.")
                           .arg(DisplayText::formatName(body),
                                builder.getUnits().formatQuantity(length(momentum), dimensions::momentum),
                                builder.getUnits().formatQuantity(energy, dimensions::energy)));
}

void explainForce(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world) {
    if (bodyAfter.isFixed)
        return builder.setSummary(ExplanationBuilder::tr("%1 is fixed, so no force changes its velocity.")
                                      .arg(DisplayText::formatName(bodyAfter)));
    const Vec2 acceleration = world.computeAcceleration(bodyAfter) - world.settings.gravity;
    const bool accumulatesAcceleration = world.settings.keepAcceleration || bodyBefore.acceleration != Vec2{};
    const Annotations annotations{
        Annotation::makeOutline(bodyAfter.shape, bodyAfter.position),
        Annotation::makeVelocity(bodyAfter.position, acceleration * world.settings.arrowScale, "acceleration")};
    builder.declareInput({"forceX", dimensions::force}, {"forceY", dimensions::force}, world.buttonForce);
    builder.declareInput({"mass", dimensions::mass}, bodyAfter.mass);
    declareVelocity(builder, bodyBefore.velocity);
    for (const int axis : {0, 1}) {
        const Variable variable{makeAxisName(axis, "acceleration"), dimensions::acceleration};
        const QString code = makeAxisName(axis, "force") + " / mass";
        builder.markNextStatement();
        if (accumulatesAcceleration) {
            builder.declareInput(variable, bodyBefore.acceleration[axis]);
            builder.addUpdate(variable.name, '+', code, acceleration[axis], annotations);
        } else {
            builder.addAssignment(variable, code, acceleration[axis], annotations);
        }
    }
    const QString timeFactor = declareTimeFactor(builder, world.settings.dt);
    const Vec2 velocity = bodyBefore.velocity + acceleration * world.settings.dt;
    for (const int axis : {0, 1})
        builder.addUpdate(makeAxisName(axis, "v"), '+', makeAxisName(axis, "acceleration") + timeFactor, velocity[axis],
                          {Annotation::makeVelocity(bodyAfter.position, velocity)});
    QString summary = ExplanationBuilder::tr("At %1, one force acts on all. The lighter %2 is, the more it speeds up.");
    if (world.buttonForce == Vec2{} && acceleration == Vec2{} &&
        (world.settings.gravity != Vec2{} || world.settings.linearDamping != 0))
        summary = ExplanationBuilder::tr("At %1, only gravity or friction changes the velocity of %2.");
    else if (world.buttonForce == Vec2{})
        summary = acceleration == Vec2{}
                      ? ExplanationBuilder::tr("At %1, no force acts on %2, so its velocity stays as it is.")
                      : ExplanationBuilder::tr("At %1, no force acts, yet %2 still has its old acceleration.");
    builder.setSummary(summary.arg(formatStepTime(builder, world), DisplayText::formatName(bodyAfter)));
}

} // namespace carom
