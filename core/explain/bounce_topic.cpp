#include "core/explain/topics.h"
#include "core/lesson/display_text.h"

#include <ranges>

namespace carom {
namespace {

/// An impact as one of its bodies meets it.
struct Bounce {
    Bounce(const Impact& sourceImpact, int bodyId)
        : impact(sourceImpact), state(impact.getBodyState(bodyId)),
          otherState(impact.bodyId == bodyId ? impact.second : impact.first),
          normal(impact.bodyId == bodyId ? impact.normal : -impact.normal) {}

    const Impact& impact;
    const ImpactBodyState& state;
    const ImpactBodyState& otherState;
    Vec2 normal; ///< Toward the body of `state`.

    bool isOffStaticEntity() const {
        return !impact.other.isBody() || (otherState.isFixed && otherState.velocityBefore == Vec2{});
    }
    int getMainAxis() const { return std::abs(normal.x) > std::abs(normal.y) ? 0 : 1; }
    bool isAlongAxis() const { return std::abs(normal[1 - getMainAxis()]) < 1e-9; }
    double computeClosingSpeed() const {
        return dot((impact.other.isBody() ? otherState.velocityBefore : Vec2{}) - state.velocityBefore, normal);
    }
    Annotation makeNormalAnnotation() const { return Annotation::makeNormal(impact.point, normal); }
};

Annotations makeVelocityAnnotations(const ImpactBodyState& state) {
    return {Annotation::makeVelocity(state.position, state.velocityBefore, ExplanationBuilder::tr("before")),
            Annotation::makeVelocity(state.position, state.velocityAfter, ExplanationBuilder::tr("after"))};
}

void declareBounceInputs(ExplanationBuilder& builder, const Bounce& bounce) {
    declareVelocity(builder, bounce.state.velocityBefore);
    builder.declareInput("normalX", "normalY", bounce.normal);
    builder.declareInput("restitution", bounce.impact.restitution);
}

void declareMasses(ExplanationBuilder& builder, const Bounce& bounce) {
    builder.declareInput({"mass", dimensions::mass}, {"mass2", dimensions::mass},
                         {bounce.state.mass, bounce.otherState.mass});
}

void setImpactSummary(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world,
                      const QString& pattern = ExplanationBuilder::tr("At %1, %2 hit %3.")) {
    builder.setSummary(
        pattern.arg(builder.getUnits().formatFrameTime(impact.time / world.settings.dt, world.settings.dt),
                    DisplayText::formatName(world, EntityRef::fromBody(bodyId)),
                    DisplayText::formatName(world, impact.getOtherEntity(bodyId))),
        true);
}

/// The impulse is an input, because a simultaneous impact has no short closed-form expression.
void writeSimultaneousImpact(ExplanationBuilder& builder, const Bounce& bounce) {
    const ImpactBodyState& state = bounce.state;
    builder.declareInput({"mass", dimensions::mass}, state.mass);
    builder.declareInput({"impulseX", dimensions::momentum}, {"impulseY", dimensions::momentum},
                         (state.velocityAfter - state.velocityBefore) * state.mass);
    builder.addComment(
        ExplanationBuilder::tr("Several contacts push at once. The impulse is the sum of their pushes."));
    builder.addAssignment(asVelocity("speedBefore"), "mag(vx, vy)", length(state.velocityBefore),
                          {makeVelocityAnnotations(state).front()});
    for (const int axis : {0, 1}) {
        builder.markNextStatement();
        builder.addUpdate(makeAxisName(axis, "v"), '+', makeAxisName(axis, "impulse") + " / mass",
                          state.velocityAfter[axis], makeVelocityAnnotations(state));
    }
    builder.addAssignment(asVelocity("speedAfter"), "mag(vx, vy)", length(state.velocityAfter),
                          {makeVelocityAnnotations(state).back()});
}

void writeAxisFlip(ExplanationBuilder& builder, const Bounce& bounce) {
    const QString name = makeAxisName(bounce.getMainAxis(), "v");
    builder.addAssignment(name, "-restitution * " + name, bounce.state.velocityAfter[bounce.getMainAxis()],
                          makeVelocityAnnotations(bounce.state));
}

/// `showsLoss` adds the speed that is left after the bounce.
void writeWallBounce(ExplanationBuilder& builder, const Bounce& bounce, bool showsLoss = false) {
    const double speed = bounce.computeClosingSpeed();
    builder.markNextStatement();
    builder.addAssignment(asVelocity("speedIntoWall"), "-(vx * normalX + vy * normalY)", speed,
                          {bounce.makeNormalAnnotation(),
                           Annotation::makeVelocity(bounce.state.position, -bounce.normal * speed,
                                                    builder.formatLabel(asVelocity("speedIntoWall"), speed))});
    if (showsLoss) {
        builder.markNextStatement();
        builder.addAssignment(asVelocity("speedOut"), "restitution * speedIntoWall", bounce.impact.restitution * speed,
                              {bounce.makeNormalAnnotation()});
    }
    const QString changeCode = showsLoss ? "(speedIntoWall + speedOut) * " : "(1 + restitution) * speedIntoWall * ";
    for (const int axis : {0, 1})
        builder.addUpdate(makeAxisName(axis, "v"), '+', changeCode + makeAxisName(axis, "normal"),
                          bounce.state.velocityAfter[axis], makeVelocityAnnotations(bounce.state));
}

void writeClosingSpeed(ExplanationBuilder& builder, const Bounce& bounce) {
    const int axis = bounce.getMainAxis();
    const QString axisPattern = bounce.normal[axis] < 0 ? "%1 - %2" : "%2 - %1";
    const QString name = makeAxisName(axis, "v");
    builder.addAssignment(asVelocity("closingSpeed"),
                          bounce.isAlongAxis() ? axisPattern.arg(name, name + '2')
                                               : "(vx2 - vx) * normalX + (vy2 - vy) * normalY",
                          bounce.computeClosingSpeed(), {bounce.makeNormalAnnotation()});
}

/// Adds `amountCode` along the normal to the velocity of the body, or against it to that of the other body.
void writeVelocityChange(ExplanationBuilder& builder, const Bounce& bounce, bool isOtherBody, int axis,
                         const QString& amountCode) {
    if (bounce.isAlongAxis() && axis != bounce.getMainAxis())
        return;
    const ImpactBodyState& state = isOtherBody ? bounce.otherState : bounce.state;
    const bool isSubtracted = isOtherBody != (bounce.isAlongAxis() && bounce.normal[axis] < 0);
    if (axis == (bounce.isAlongAxis() ? bounce.getMainAxis() : 0))
        builder.markNextStatement();
    builder.addUpdate(makeAxisName(axis, "v") + (isOtherBody ? "2" : ""), isSubtracted ? '-' : '+',
                      bounce.isAlongAxis() ? amountCode : amountCode + " * " + makeAxisName(axis, "normal"),
                      state.velocityAfter[axis], makeVelocityAnnotations(state));
}

/// Writes the bounce between a fixed body and a free one, either of which may be that of `bounce.state`.
void writeFixedBodyBounce(ExplanationBuilder& builder, const Bounce& bounce) {
    builder.addComment(ExplanationBuilder::tr("A fixed body keeps its velocity, so the masses do not matter."));
    writeClosingSpeed(builder, bounce);
    for (const int axis : {0, 1})
        writeVelocityChange(builder, bounce, bounce.state.isFixed, axis, "(1 + restitution) * closingSpeed");
}

void writeSticking(ExplanationBuilder& builder, const Bounce& bounce) {
    declareMasses(builder, bounce);
    builder.addComment(ExplanationBuilder::tr("They stick, so they share their momentum."));
    for (const int axis : {0, 1}) {
        const QString name = makeAxisName(axis, "v");
        builder.markNextStatement();
        builder.addAssignment(name, QStringLiteral("(mass * %1 + mass2 * %2) / (mass + mass2)").arg(name, name + '2'),
                              bounce.state.velocityAfter[axis], makeVelocityAnnotations(bounce.state));
    }
}

/// Under gravity, the point of an inelastic bounce is the speed that it loses, which brings a heap to rest.
void writeSettlingBounce(ExplanationBuilder& builder, const Bounce& bounce) {
    declareMasses(builder, bounce);
    writeClosingSpeed(builder, bounce);
    builder.markNextStatement();
    builder.addAssignment(asVelocity("partingSpeed"), "restitution * closingSpeed",
                          bounce.impact.restitution * bounce.computeClosingSpeed(), {bounce.makeNormalAnnotation()});
    builder.addAssignment({"impulse", dimensions::momentum}, "(closingSpeed + partingSpeed) / (1 / mass + 1 / mass2)",
                          bounce.impact.impulse, {bounce.makeNormalAnnotation()});
    for (const int axis : {0, 1})
        writeVelocityChange(builder, bounce, false, axis, "impulse / mass");
}

/// A physics lab's bounce along an axis also gets the total momentum before and after.
void writeBodyBounce(ExplanationBuilder& builder, const Bounce& bounce) {
    const auto writeMomentum = [&](const QString& name, Vec2 ImpactBodyState::* velocity) {
        if (!builder.getUnits().isSi() || !bounce.isAlongAxis())
            return;
        const QString velocityName = makeAxisName(bounce.getMainAxis(), "v");
        const Vec2 momentum =
            bounce.state.*velocity * bounce.state.mass + bounce.otherState.*velocity * bounce.otherState.mass;
        builder.addAssignment({name, dimensions::momentum},
                              QStringLiteral("mass * %1 + mass2 * %2").arg(velocityName, velocityName + '2'),
                              momentum[bounce.getMainAxis()],
                              {Annotation::makeVelocity(bounce.state.position, bounce.state.*velocity),
                               Annotation::makeVelocity(bounce.otherState.position, bounce.otherState.*velocity)});
    };
    declareMasses(builder, bounce);
    writeMomentum("momentumBefore", &ImpactBodyState::velocityBefore);
    writeClosingSpeed(builder, bounce);
    builder.addAssignment({"impulse", dimensions::momentum}, "(1 + restitution) * closingSpeed / (1/mass + 1/mass2)",
                          bounce.impact.impulse, {bounce.makeNormalAnnotation()});
    for (const int axis : {0, 1}) {
        writeVelocityChange(builder, bounce, false, axis, "impulse / mass");
        writeVelocityChange(builder, bounce, true, axis, "impulse / mass2");
    }
    writeMomentum("momentumAfter", &ImpactBodyState::velocityAfter);
}

void writeBounceHeight(ExplanationBuilder& builder, const Bounce& bounce, double gravity) {
    const ImpactBodyState& state = bounce.state;
    const double heightFraction = bounce.impact.restitution * bounce.impact.restitution;
    const double dropHeight = state.velocityBefore.y * state.velocityBefore.y / (2 * gravity);
    const double bounceHeight = heightFraction * dropHeight;
    builder.declareInput(asLength("dropHeight"), dropHeight);
    builder.markNextStatement();
    builder.addAssignment(asLength("bounceHeight"), "sq(restitution) * dropHeight", bounceHeight,
                          {Annotation::makeLength(state.position, state.position - Vec2{0, bounceHeight},
                                                  builder.formatLabel(asLength("bounceHeight"), bounceHeight))});
}

void writeTileHit(ExplanationBuilder& builder, const Impact& impact, const TileMap& tileMap) {
    if (tileMap.hitAction == TileHitAction::Keep || impact.other.index >= std::ssize(tileMap.teams))
        return;
    const Box bounds = tileMap.computeCellBounds(impact.other.index);
    const bool isRemoved = tileMap.hitAction == TileHitAction::Remove;
    builder.addDefinition(isRemoved ? "let tile = {isVisible: true};"
                                    : "let tile = {team: 'theirs'}, myTeam = 'ours';");
    builder.markNextStatement();
    builder.addCall(isRemoved ? "tile.isVisible = false" : "tile.team = myTeam",
                    {Annotation::makeOutline(Shape::makeBox(bounds.halfExtents * 2), bounds.center)});
}

} // namespace

void explainBounce(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world) {
    const Bounce bounce(impact, bodyId);
    declareBounceInputs(builder, bounce);
    setImpactSummary(builder, impact, bodyId, world);
    if (impact.isSimultaneous)
        return writeSimultaneousImpact(builder, bounce);
    const bool isSettling = impact.restitution < 1 && world.settings.gravity != Vec2{};
    // A wall can be turned, so it keeps the general form when it happens to lie along an axis.
    if (bounce.isOffStaticEntity())
        return bounce.isAlongAxis() && !impact.other.isWall()
                   ? writeAxisFlip(builder, bounce)
                   : writeWallBounce(builder, bounce, isSettling && impact.other.isWall());
    declareVelocity(builder, bounce.otherState.velocityBefore, "2");
    if (bounce.state.isFixed || bounce.otherState.isFixed)
        writeFixedBodyBounce(builder, bounce);
    else if (impact.restitution == 0 && bounce.state.velocityAfter == bounce.otherState.velocityAfter &&
             world.settings.sticksBodies)
        writeSticking(builder, bounce);
    else if (isSettling)
        writeSettlingBounce(builder, bounce);
    else
        writeBodyBounce(builder, bounce);
}

void writeSkippedBounce(ExplanationBuilder& builder) {
    builder.addCall("bounce(normalX, normalY)");
}

void explainBounceBriefly(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world) {
    if (!impact.other.isWall() || impact.isSimultaneous)
        return explainBounce(builder, impact, bodyId, world);
    const Bounce bounce(impact, bodyId);
    ExplanationBuilder functionBuilder;
    declareBounceInputs(functionBuilder, bounce);
    writeWallBounce(functionBuilder, bounce);
    QString definition = "function bounce(normalX, normalY) {\n";
    for (const CodeLine& line : functionBuilder.takeExplanation().lines)
        definition += "  " + line.formatCode() + u'\n';
    builder.addDefinition(definition + u'}');
    declareBounceInputs(builder, bounce);
    builder.addCall("bounce(normalX, normalY)",
                    {bounce.makeNormalAnnotation(), makeVelocityAnnotations(bounce.state).back()});
    setImpactSummary(builder, impact, bodyId, world);
}

bool isBlockPair(const World& world) {
    auto freeBodies = world.bodies | std::views::filter([](const Body& body) { return !body.isFixed; });
    return world.settings.collideBodies && world.tileMap.teams.empty() &&
           std::ranges::all_of(freeBodies, [](const Body& body) { return body.shape.kind == ShapeKind::Box; }) &&
           std::ranges::distance(freeBodies) == 2;
}

void writeConsequence(ExplanationBuilder& builder, const Impact& impact, const World& world) {
    const Settings& settings = world.settings;
    const Bounce bounce(impact, impact.getFreeBodyId());
    const Impact* latestImpact = world.findLatestImpact();
    if (impact.other.isTile()) {
        writeTileHit(builder, impact, world.tileMap);
    } else if (settings.gravity.y > 0 && settings.linearDamping == 0 && !impact.isSimultaneous &&
               bounce.isOffStaticEntity() && isApproximatelyEqual(bounce.normal, {0, -1})) {
        writeBounceHeight(builder, bounce, settings.gravity.y);
    } else if (isBlockPair(world) && !builder.getUnits().isSi() && latestImpact && latestImpact->time == impact.time) {
        builder.declareInput("collisionCount", static_cast<double>(world.impactCount - 1));
        builder.markNextStatement();
        builder.addUpdate("collisionCount", '+', "1", static_cast<double>(world.impactCount),
                          {Annotation::makePoint(impact.point)});
    }
}

void explainHitSide(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world) {
    const Bounce bounce(impact, bodyId);
    const int hitAxis = bounce.getMainAxis();
    Vec2 flippedVelocity = bounce.state.velocityBefore;
    flippedVelocity[hitAxis] *= -1;
    if (bounce.state.isFixed || distance(flippedVelocity, bounce.state.velocityAfter) > 1e-7) {
        if (!bounce.isAlongAxis())
            builder.addComment(ExplanationBuilder::tr("A corner or a slope: both components can change."));
        return explainBounce(builder, impact, bodyId, world);
    }
    declareVelocity(builder, bounce.state.velocityBefore);
    builder.declareInput("normalX", "normalY", bounce.normal);
    const auto writeFlip = [&](int axis) {
        const QString name = makeAxisName(axis, "v");
        builder.markNextStatement();
        builder.addAssignment(name, '-' + name, flippedVelocity[axis], makeVelocityAnnotations(bounce.state));
    };
    builder.addComment(ExplanationBuilder::tr("The normal points straight out of the side that was hit."));
    builder.markNextStatement();
    builder.addIfElse(
        {"abs(normalX) > abs(normalY)", hitAxis == 0, {bounce.makeNormalAnnotation()}}, [&] { writeFlip(0); },
        [&] { writeFlip(1); });
    setImpactSummary(builder, impact, bodyId, world,
                     hitAxis == 0 ? ExplanationBuilder::tr("At %1, %2 hit %3 from the side, so only vx flips.")
                                  : ExplanationBuilder::tr("At %1, %2 hit %3 from above or below, so only vy flips."));
}

} // namespace carom
