#include "core/explain/event_search.h"

#include "core/explain/topics.h"
#include "core/geometry/overlap.h"
#include "core/sim/border.h"
#include "core/timeline/step_history.h"

#include <ranges>

namespace carom {
namespace {

/// A search for an event that no world records replays each step, so its length is limited.
constexpr int maxSearchFrameCount = 3600;
constexpr int maxSearchCost = 100'000; ///< Steps × the size of the world, in bodies.
constexpr std::size_t maxSearchBodyCount = 400;
/// Above this, replaying for each body that passes under the pointer would slow playback.
constexpr std::size_t maxImpactSearchBodyCount = 4000;

enum class EventKind : std::uint8_t {
    Impact,
    MainImpact,
    WallContact,
    RuleDecision,
    BorderCrossing,
    Force,
    Move,
    Removal,
    SensorEntry
};

bool hasImpact(const Replay& run, int bodyId, std::optional<EntityRef::Kind> otherKind = {}) {
    return std::ranges::any_of(run.getLog().impacts, [&](const Impact& impact) {
        return impact.hasBody(bodyId) && (!otherKind || impact.other.kind == otherKind);
    });
}

/// Whether `entity` is a side of the border other than a floor, which gravity pulls toward.
bool isNonFloorSide(EntityRef entity, const Settings& settings) {
    return entity.isBorder() && settings.gravity[entity.getAxis()] * (entity.isMaxSide() ? 1 : -1) <= 0;
}

/// Whether a rule that tests before it moves found `body` touching a solid side.
bool isTouchingBorder(const Body& body, const Settings& settings) {
    using enum CollisionRule;
    if (settings.rule != FlipOnTouch && settings.rule != DirectionCheck && settings.rule != FreezeOutside)
        return false;
    const Box bounds = body.computeBounds();
    return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
        return (settings.getBorderMode(axis, false) == BorderMode::Solid && bounds.getMin()[axis] <= 0) ||
               (settings.getBorderMode(axis, true) == BorderMode::Solid &&
                bounds.getMax()[axis] >= settings.arenaSize[axis]);
    });
}

bool hasEvent(const Replay& run, EventKind kind, int bodyId) {
    if (kind == EventKind::SensorEntry)
        return std::ranges::any_of(run.getLog().sensorEntries,
                                   [&](const SensorEntry& entry) { return bodyId == 0 || entry.sensorId == bodyId; });
    if (kind == EventKind::Removal)
        return !run.getLog().removals.empty();
    const Body* body = run.getPreviousWorld().findBody(bodyId);
    if (!body)
        return false;
    const Settings& settings = run.getPreviousWorld().settings;
    const Vec2 endPosition = computeEndPosition(run, bodyId);
    switch (kind) {
    case EventKind::MainImpact:
        return std::ranges::any_of(run.getLog().impacts, [&](const Impact& impact) {
            return impact.hasBody(bodyId) && !isNonFloorSide(impact.other, settings);
        });
    case EventKind::WallContact: return hasImpact(run, bodyId, EntityRef::Kind::Wall) || findMissedWall(run, bodyId);
    case EventKind::RuleDecision:
        return hasImpact(run, bodyId) || findMissedWall(run, bodyId) || isTouchingBorder(*body, settings);
    case EventKind::BorderCrossing:
        return hasImpact(run, bodyId, EntityRef::Kind::Border) ||
               findNearestImage(settings, endPosition, body->position) != endPosition;
    case EventKind::Force: return run.getWorld().buttonForce != Vec2{} || body->acceleration != Vec2{};
    case EventKind::Move: return endPosition != body->position;
    default: return hasImpact(run, bodyId);
    }
}

/// Whether `world` has a floor or an obstacle, whose impacts then matter more than those of a minor side. Every
/// collision of two blocks is counted, so matters equally.
bool prefersMainImpacts(const World& world) {
    const Settings& settings = world.settings;
    const bool hasObstacle = !world.walls.empty() || !world.tileMap.teams.empty() ||
                             (settings.collideBodies && world.bodies.size() > 1) ||
                             std::ranges::any_of(world.bodies, &Body::isFixed);
    return (hasObstacle || settings.gravity != Vec2{}) && !isBlockPair(world) &&
           (isContinuous(settings.rule) || settings.rule == CollisionRule::NegateBoth);
}

/// Returns the kinds of event that `topic` explains for `body`, the most relevant first.
std::vector<EventKind> selectEventKinds(const Body& body, Topic topic, const World& world) {
    const CollisionRule rule = world.settings.rule;
    if (body.isSensor())
        return {EventKind::SensorEntry};
    if (body.followsPointer() || topic == Topic::Trail)
        return {};
    if (topic == Topic::Force)
        return {EventKind::Force};
    if (rule == CollisionRule::PerFrame || rule == CollisionRule::ElapsedTime)
        return {EventKind::Move};
    if (rule == CollisionRule::None || (isContinuous(rule) && (topic == Topic::Move || topic == Topic::Friction)))
        return {};
    if (isContinuous(rule) && topic == Topic::Border)
        return {EventKind::BorderCrossing};
    std::vector<EventKind> kinds;
    if (topic == Topic::Sweep && !world.walls.empty())
        kinds.push_back(EventKind::WallContact);
    if (topic != Topic::Sweep && isNonFloorSide(body.lastHitEntity, world.settings) && prefersMainImpacts(world))
        kinds.push_back(EventKind::MainImpact);
    if (!isContinuous(rule))
        kinds.push_back(EventKind::RuleDecision);
    kinds.push_back(EventKind::Impact);
    return kinds;
}

/// Returns a query for the steps before the last of `run`, as far back as its size allows.
StepQuery makeQuery(const Replay& run, EventKind kind, int bodyId) {
    const World& world = run.getWorld();
    const int frameCount =
        world.bodies.size() > maxSearchBodyCount
            ? 0
            : std::min(maxSearchFrameCount,
                       maxSearchCost / static_cast<int>(estimateByteCount(world) / sizeof(Body) + 1));
    return {{static_cast<int>(kind), bodyId},
            world.frame - frameCount,
            world.frame - 1,
            [kind, bodyId](const Replay& step) { return hasEvent(step, kind, bodyId); }};
}

/// A body records the time of its last impact, so that search needs only two steps: those on either side of that time.
StepQuery makeImpactQuery(const Replay& run, const Body& body) {
    const World& world = run.getWorld();
    StepQuery query = makeQuery(run, EventKind::Impact, body.id);
    const double hitFrameTime = world.frame - (world.time - body.lastHitTime) / world.settings.dt;
    query.minFrame = static_cast<int>(std::clamp<double>(std::ceil(hitFrameTime - 1e-6), 0, world.frame));
    query.maxFrame = body.lastHitEntity && world.bodies.size() <= maxImpactSearchBodyCount
                         ? std::min(query.maxFrame, query.minFrame + 1)
                         : 0;
    return query;
}

const Impact* findImpactInLog(const Replay& run, const Body& body) {
    for (const Impact& impact : run.getLog().impacts | std::views::reverse)
        if (body.lastHitEntity && impact.hasBody(body.id) && impact.time <= body.lastHitTime)
            return &impact;
    return nullptr;
}

} // namespace

std::shared_ptr<const Replay> findEarlierEventStep(const Body& body, const ExplanationRequest& request) {
    const Replay& run = request.run;
    if (!run.getHistory() || request.phase || findRemoval(run, body.id))
        return {};
    for (const EventKind kind : selectEventKinds(body, request.topic, run.getPreviousWorld())) {
        // Any bounce is explained from its instant to the end of its step, and a test for the whole of its step.
        const bool isBounce =
            (kind == EventKind::Impact || kind == EventKind::MainImpact) && request.topic != Topic::Sweep;
        if (isBounce ? findImpactInLog(run, body) != nullptr : hasEvent(run, kind, body.id))
            return {};
        if (auto step = run.getHistory()->findLatestStep(kind == EventKind::Impact ? makeImpactQuery(run, body)
                                                                                   : makeQuery(run, kind, body.id)))
            return step;
    }
    return {};
}

const Impact* selectImpactToExplain(const ExplanationRequest& request) {
    const World& world = request.displayedWorld;
    const Impact* latestImpact = world.findLatestImpact();
    if (!latestImpact || !request.run.getLog().impacts.empty() || !prefersMainImpacts(world))
        return latestImpact;
    for (const Impact& impact : world.recentImpacts | std::views::reverse)
        if (!isNonFloorSide(impact.other, world.settings))
            return &impact;
    return latestImpact;
}

int findLatestSensorId(const Replay& run) {
    if (!run.getLog().sensorEntries.empty())
        return run.getLog().sensorEntries.back().sensorId;
    const auto step =
        run.getHistory() ? run.getHistory()->findLatestStep(makeQuery(run, EventKind::SensorEntry, 0)) : nullptr;
    return step ? step->getLog().sensorEntries.back().sensorId : 0;
}

std::shared_ptr<const Replay> findEarlierRemovalStep(const Replay& run) {
    const World& world = run.getWorld();
    const bool hasLostBody = world.nextBodyId - 1 > std::ssize(world.bodies);
    return run.getHistory() && hasLostBody && run.getLog().removals.empty()
               ? run.getHistory()->findLatestStep(makeQuery(run, EventKind::Removal, 0))
               : nullptr;
}

const Impact* findDisplayedImpact(const Body& body, const ExplanationRequest& request) {
    const Impact* impact = findImpactInLog(request.run, body);
    return impact ? impact : request.displayedWorld.findLatestImpact(body.id);
}

EntityRef findMissedWall(const Replay& run, int bodyId) {
    using enum CollisionRule;
    const World& world = run.getPreviousWorld();
    const Body& body = *world.findBody(bodyId);
    const CollisionRule rule = world.settings.rule;
    if ((rule != OverlapOnly && rule != NegateBoth && rule != CenterPath) || body.isFixed || hasImpact(run, bodyId))
        return {};
    const Segment path{body.position, computeStepPath(run, bodyId).back()};
    const double radius = body.shape.kind == ShapeKind::Circle ? body.shape.getRadius() : 0;
    for (int wallIndex = 0; wallIndex < std::ssize(world.walls); ++wallIndex)
        if (const std::optional<Segment> wall = linearizeWall(world.walls[wallIndex], path);
            wall && !computeOverlap(body.shape, body.position, *wall).isOverlapping &&
            sweepCapsule({path.from, radius}, path.to - path.from, *wall).time < 1)
            return EntityRef::fromWall(wallIndex);
    return {};
}

} // namespace carom
