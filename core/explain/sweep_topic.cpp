#include "core/explain/topics.h"
#include "core/geometry/overlap.h"
#include "core/geometry/sweep.h"
#include "core/lesson/display_text.h"
#include "core/sim/border.h"

namespace carom {
namespace {

/// The part of one body's step from the step's start or an impact to the next impact or the step's end.
struct PathSegment {
    std::optional<World> interpolatedWorld; ///< Owns `*startWorld` if the segment starts at an impact.
    const World* startWorld = nullptr;
    double remainingTime = 0;           ///< Frames from the start of the segment to the end of the step.
    const Impact* impact = nullptr;     ///< Ends the segment; null if the end of the step does.
    const Impact* nextImpact = nullptr; ///< The body's impact after `impact` in this step, or null.
};

/// Fills `segment` for the impact that `request.phase` selects, or else for the body's first. It is an output parameter
/// because `startWorld` may point into it.
void findPathSegment(PathSegment& segment, int bodyId, const ExplanationRequest& request) {
    const Replay& run = request.run;
    const std::vector<Impact>& impacts = run.getLog().impacts;
    const int requestedImpactIndex = request.phase ? request.phase->impactIndex : -1;
    const Impact* previousImpact = nullptr;
    for (int i = 0; i < std::ssize(impacts) && !segment.nextImpact; ++i)
        if (impacts[i].hasBody(bodyId))
            (i < requestedImpactIndex ? previousImpact
             : segment.impact         ? segment.nextImpact
                                      : segment.impact) = &impacts[i];
    const double stepFraction = previousImpact ? computeStepFraction(*previousImpact, run) : 0;
    segment.startWorld = previousImpact ? &segment.interpolatedWorld.emplace(interpolateWorld(run, stepFraction))
                                        : &run.getPreviousWorld();
    segment.remainingTime = (1 - stepFraction) * run.getPreviousWorld().settings.dt;
}

/// Returns the x of a vertical `border` or the y of a horizontal one, in px.
double getBorderCoordinate(EntityRef border, const Settings& settings) {
    return border.isMaxSide() ? settings.arenaSize[border.getAxis()] : 0;
}

CapsuleSweepResult sweepAgainstBorder(const Settings& settings, const Body& body, EntityRef border) {
    return sweepCapsule(
        {body.position, body.computeBorderInset(settings.borderContact)[border.getAxis()]}, body.velocity,
        makeSpanningSegment(settings.getArenaBounds(), border.getAxis(), getBorderCoordinate(border, settings)));
}

/// Returns the entity that `body`, which had no impact, came closest to hitting, or a null entity if there is no
/// candidate. `Topic::Sweep` prefers walls.
EntityRef findNearestMiss(const World& world, const Body& body, Topic topic) {
    if (body.isFixed)
        return {};
    EntityRef nearest;
    double maxDepth = -infinity;
    const auto updateNearest = [&](EntityRef entity, double depth) {
        if (depth > maxDepth)
            std::tie(nearest, maxDepth) = std::pair{entity, depth};
    };
    const bool isCircle = body.shape.kind == ShapeKind::Circle;
    for (int wallIndex = 0; wallIndex < std::ssize(world.walls) && isCircle; ++wallIndex)
        updateNearest(EntityRef::fromWall(wallIndex),
                      computeOverlap(body.shape, body.position, world.walls[wallIndex]).depth);
    if (nearest && topic == Topic::Sweep)
        return nearest;
    for (const Body& other : world.bodies)
        if ((other.isFixed ? !other.isSensor() : world.settings.collideBodies) && isCircle && other.id != body.id &&
            other.shape.kind == ShapeKind::Circle)
            updateNearest(EntityRef::fromBody(other.id),
                          computeOverlap(body.shape, body.position, other.shape, other.position).depth);
    for (EntityRef border{EntityRef::Kind::Border}; border.index < 4; ++border.index)
        if (const CapsuleSweepResult sweep = sweepAgainstBorder(world.settings, body, border);
            sweep.approachSpeed > 0 && world.settings.borderModes[border.index] == BorderMode::Solid)
            updateNearest(border, -sweep.sideTime * length(body.velocity));
    return nearest;
}

/// Adds `hitTime`, the quotient of the variables `gap` and `speedName`, and returns the test of it.
Clause writeHitTime(ExplanationBuilder& builder, const Body& body, double gap, const QString& speedName, double time,
                    const PathSegment& segment) {
    const Annotations annotations{Annotation::makeOutline(body.shape, body.position + body.velocity * time)};
    builder.addAssignment(asTime("hitTime"), (gap < 0 ? "max(gap, 0) / " : "gap / ") + speedName, time, annotations);
    const bool isWholeFrame = segment.remainingTime == 1 && !builder.getUnits().isSi();
    return {isWholeFrame ? "hitTime <= 1" : "hitTime <= timeLeft", time <= segment.remainingTime, annotations};
}

/// Writes the sweep of `body` against a circle of `target.radius`, which is `radiusCode`, that moves at
/// `targetVelocity`. Returns the condition for a hit.
Clause writeCircleSweep(ExplanationBuilder& builder, const Body& body, const Circle& target, Vec2 targetVelocity,
                        const QString& radiusCode, double time, const PathSegment& segment) {
    const Vec2 velocity = body.velocity - targetVelocity;
    const Vec2 direction = normalize(velocity, {});
    const double distanceAhead = dot(target.center - body.position, direction);
    const double distanceAside = std::abs(cross(target.center - body.position, direction));
    const Vec2 closestPoint = body.position + direction * distanceAhead;
    const Annotations annotations{Annotation::makeOutline(Shape::makeCircle(target.radius), target.center),
                                  Annotation::makeLength(body.position, closestPoint, "distanceAhead"),
                                  Annotation::makeLength(closestPoint, target.center, "distanceAside")};
    builder.declareInput(asLength("distanceAhead"), asLength("distanceAside"), {distanceAhead, distanceAside});
    if (time == infinity)
        return {"distanceAhead > 0 && distanceAside < " + radiusCode,
                distanceAhead > 0 && distanceAside < target.radius, annotations};
    const double gap =
        distanceAhead - std::sqrt(std::max(0.0, target.radius * target.radius - distanceAside * distanceAside));
    const QString speedName = targetVelocity == Vec2{} ? "speed" : "relativeSpeed";
    builder.declareInput(asVelocity(speedName), length(velocity));
    builder.addAssignment(asLength("gap"),
                          QStringLiteral("distanceAhead - sqrt(sq(%1) - sq(distanceAside))").arg(radiusCode), gap,
                          annotations);
    return writeHitTime(builder, body, gap, speedName, time, segment);
}

Clause writeCapsuleSweep(ExplanationBuilder& builder, const CapsuleSweepResult& sweep, const Segment& wall,
                         const Body& body, const PathSegment& segment) {
    using enum CapsuleSweepResult::Feature;
    const double radius = body.shape.getRadius();
    builder.declareInput(asLength("radius"), radius);
    if (sweep.feature != Side && (sweep.feature != None || sweep.approachSpeed > 0)) {
        const bool isStartCap = sweep.feature == None ? sweep.wallFraction < 0.5 : sweep.feature == StartCap;
        return writeCircleSweep(builder, body, {isStartCap ? wall.from : wall.to, radius}, {}, "radius", sweep.time,
                                segment);
    }
    builder.declareInput(asVelocity("speedIntoWall"), sweep.approachSpeed);
    if (sweep.feature == None)
        return {"speedIntoWall > 0", false, {Annotation::makeVelocity(body.position, body.velocity)}};
    const double gap = sweep.lineDistance - radius;
    const Vec2 radiusOffset = sweep.sideNormal * radius;
    builder.declareInput(asLength("distanceToWall"), sweep.lineDistance);
    builder.addAssignment(asLength("gap"), "distanceToWall - radius", gap,
                          {Annotation::makeLine(wall.from + radiusOffset, wall.to + radiusOffset),
                           Annotation::makeLength(body.position, body.position - sweep.sideNormal * gap,
                                                  builder.formatLabel(asLength("gap"), gap))});
    return writeHitTime(builder, body, gap, "speedIntoWall", sweep.time, segment);
}

Clause writeBorderSweep(ExplanationBuilder& builder, double time, EntityRef border, const Body& body,
                        const PathSegment& segment) {
    const Settings& settings = segment.startWorld->settings;
    const int axis = border.getAxis();
    const double sign = border.isMaxSide() ? 1 : -1;
    const double edgeOffset = sign * body.computeBorderInset(settings.borderContact)[axis];
    Vec2 leadingEdge = body.position;
    leadingEdge[axis] += edgeOffset;
    Vec2 projectedPoint = leadingEdge;
    projectedPoint[axis] = getBorderCoordinate(border, settings);
    const double gap = sign * (projectedPoint - leadingEdge)[axis];
    builder.markNextStatement();
    builder.addAssignment(
        asLength("edge"), makeAxisName(axis) + declareEdgeOffset(builder, body, axis, edgeOffset), leadingEdge[axis],
        {Annotation::makeOutline(body.shape, body.position), Annotation::makePoint(leadingEdge, "edge")});
    builder.addAssignment(
        asLength("gap"), border.isMaxSide() ? declareArenaExtent(builder, settings, axis) + " - edge" : "edge", gap,
        {Annotation::makeLength(leadingEdge, projectedPoint, builder.formatLabel(asLength("gap"), gap))});
    return writeHitTime(builder, body, gap, "abs(" + makeAxisName(axis, "v") + ')', time, segment);
}

/// Returns the edge of `obstacle` that the circle `body` reaches first. Nothing unless it is a box or polygon at rest.
std::optional<Segment> findFirstEdge(const Body& body, const Body& obstacle) {
    const std::vector<Vec2> outline = computeOutline(obstacle.shape, obstacle.position);
    if (outline.empty() || obstacle.velocity != Vec2{})
        return {};
    std::vector<Segment> edges;
    edges.reserve(outline.size());
    for (std::size_t i = 0; i < outline.size(); ++i)
        edges.push_back({outline[i], outline[(i + 1) % outline.size()]});
    return std::ranges::min(edges, {}, [&](const Segment& edge) {
        return sweepCapsule({body.position, body.shape.getRadius()}, body.velocity, edge).time;
    });
}

/// Writes the closed-form sweep of `body` against `other`, and returns the condition for a hit. Returns and writes
/// nothing if `body` accelerates, the shapes have no short formula, or the result differs from the simulation's.
std::optional<Clause> writeLinearSweep(ExplanationBuilder& builder, const Body& body, EntityRef other,
                                       const PathSegment& segment, const World& steppedWorld) {
    const World& world = *segment.startWorld;
    const auto matchesSimulation = [&](double time) {
        return segment.impact ? std::abs(world.time + time - segment.impact->time) < 1e-6
                              : time > segment.remainingTime;
    };
    if (!body.shape.isCircleOrAlignedBox() || steppedWorld.computeAcceleration(body) != Vec2{})
        return {};
    if (other.isBorder()) {
        const double time = sweepAgainstBorder(world.settings, body, other).sideTime;
        if (!matchesSimulation(time))
            return {};
        return writeBorderSweep(builder, time, other, body, segment);
    }
    if (body.shape.kind != ShapeKind::Circle)
        return {};
    const double radius = body.shape.getRadius();
    const Body* otherBody = other.isBody() ? world.findBody(other.index) : nullptr;
    std::optional<Segment> wall = otherBody ? findFirstEdge(body, *otherBody) : std::nullopt;
    if (other.isWall() && !world.walls[other.index].isArc())
        wall = world.walls[other.index].getSegment();
    if (wall) {
        const CapsuleSweepResult sweep = sweepCapsule({body.position, radius}, body.velocity, *wall);
        if (!matchesSimulation(sweep.time))
            return {};
        if (otherBody)
            builder.addComment(ExplanationBuilder::tr("Each edge of the other shape is a wall. This one comes first:"),
                               {Annotation::makeLine(*wall)});
        return writeCapsuleSweep(builder, sweep, *wall, body, segment);
    }
    if (!otherBody || otherBody->shape.kind != ShapeKind::Circle)
        return {};
    const Circle target{findNearestImage(world.settings, otherBody->position, body.position),
                        radius + otherBody->shape.getRadius()};
    const double time =
        sweepCircle(body.position - target.center, body.velocity - otherBody->velocity, target.radius).time;
    if (!matchesSimulation(time))
        return {};
    builder.declareInput(asLength("bothRadii"), target.radius);
    return writeCircleSweep(builder, body, target, otherBody->velocity, "bothRadii", time, segment);
}

/// Writes the move of `body` from `startTime` to the end of the step, `durationCode` later, or else to its removal.
void writeFinalMove(ExplanationBuilder& builder, const Body& body, double startTime, const QString& durationCode,
                    const Replay& run) {
    const BodyRemoval* removal = findRemoval(run, body.id);
    const double duration = (removal ? removal->time : run.getWorld().time) - startTime;
    if (removal && removal->cause == BodyRemoval::Cause::Broken)
        return;
    if (removal)
        builder.declareInput(asTime("timeToRemoval"), duration);
    writeTrajectory(builder, body, run.getWorld(), removal ? "timeToRemoval" : durationCode, duration,
                    computeEndPosition(run, body.id));
}

void writeRemainingMotion(ExplanationBuilder& builder, Body body, const PathSegment& segment, const Replay& run) {
    const ImpactBodyState& bodyState = segment.impact->getBodyState(body.id);
    body.position = bodyState.position;
    body.velocity = bodyState.velocityAfter;
    if (segment.nextImpact)
        return builder.addComment(ExplanationBuilder::tr("Another contact follows in this frame."));
    writeFinalMove(builder, body, segment.impact->time, "(timeLeft - hitTime)", run);
}

/// Writes the move to the impact that ends `segment`, the bounce and the rest of the move.
void writeImpactPhases(ExplanationBuilder& builder, const Body& body, const PathSegment& segment, const Replay& run) {
    const ImpactBodyState& bodyState = segment.impact->getBodyState(body.id);
    builder.setPhase(StepPhase::Kind::Contact);
    writeTrajectory(builder, body, run.getWorld(), "hitTime", segment.impact->time - segment.startWorld->time,
                    bodyState.position);
    for (const int axis : {0, 1})
        if (const QString name = makeAxisName(axis, "v"); bodyState.velocityBefore[axis] != body.velocity[axis])
            builder.addAssignment(name, builder.formatLiteral(name, bodyState.velocityBefore[axis]),
                                  bodyState.velocityBefore[axis]);
    builder.setPhase(StepPhase::Kind::Reflect);
    explainBounce(builder, *segment.impact, body.id, *segment.startWorld);
    builder.setPhase(StepPhase::Kind::Finish);
    writeRemainingMotion(builder, body, segment, run);
}

void writeNextPosition(ExplanationBuilder& builder, const Body& body, double duration) {
    const Vec2 nextPosition = body.position + body.velocity * duration;
    builder.setPhase(StepPhase::Kind::Move);
    for (const int axis : {0, 1})
        builder.addAssignment(
            asLength(makeAxisName(axis, "next")), QStringLiteral("%1 + v%1 * timeLeft").arg(makeAxisName(axis)),
            nextPosition[axis],
            {Annotation::makeLine(body.position, nextPosition), Annotation::makeOutline(body.shape, nextPosition)});
}

/// Writes the impact that ends `segment`, where no closed form gives its time.
void writeSolvedImpact(ExplanationBuilder& builder, const Body& body, const PathSegment& segment, const Replay& run) {
    const double time = segment.impact->time - segment.startWorld->time;
    builder.addComment(ExplanationBuilder::tr("The first instant at which the two touch:"));
    builder.addAssignment(asTime("hitTime"), builder.formatLiteral(asTime("hitTime"), time), time,
                          {Annotation::makeOutline(body.shape, segment.impact->getBodyState(body.id).position),
                           Annotation::makePoint(segment.impact->point)});
    writeImpactPhases(builder, body, segment, run);
}

} // namespace

void explainSweep(ExplanationBuilder& builder, int bodyId, const ExplanationRequest& request) {
    const Replay& run = request.run;
    PathSegment segment;
    findPathSegment(segment, bodyId, request);
    const World& world = *segment.startWorld;
    const Body& body = *world.findBody(bodyId);
    const Impact* impact = segment.impact;
    declarePosition(builder, body.position);
    declareVelocity(builder, impact && !request.phase ? impact->getBodyState(bodyId).velocityBefore : body.velocity);
    builder.declareInput(asTime("timeLeft"), segment.remainingTime);
    if (request.phase)
        writeNextPosition(builder, body, segment.remainingTime);

    builder.setPhase(StepPhase::Kind::Detect);
    const EntityRef other = impact ? impact->getOtherEntity(bodyId) : findNearestMiss(world, body, request.topic);
    const std::optional<Clause> hitCondition = writeLinearSweep(builder, body, other, segment, run.getWorld());
    if (hitCondition) {
        builder.markNextStatement();
        builder.addIfAll({*hitCondition}, [&] {
            if (!impact)
                writeSkippedBounce(builder);
            else if (request.phase)
                writeImpactPhases(builder, body, segment, run);
            else
                explainBounceBriefly(builder, *impact, bodyId, world);
        });
    } else if (impact && request.phase) {
        writeSolvedImpact(builder, body, segment, run);
    } else if (impact) {
        explainBounce(builder, *impact, bodyId, world);
    }
    if (impact)
        return;

    builder.setPhase(StepPhase::Kind::Finish);
    if (request.phase || !hitCondition)
        writeFinalMove(builder, body, world.time, "timeLeft", run);
    const QString bodyName = DisplayText::formatName(body);
    builder.setSummary(hitCondition ? ExplanationBuilder::tr("%1 does not reach %2 in this frame.")
                                          .arg(bodyName, DisplayText::formatName(world, other))
                                    : ExplanationBuilder::tr("%1 moves freely in this frame.").arg(bodyName),
                       false);
}

} // namespace carom
