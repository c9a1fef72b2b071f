#include "core/source/pane_builder.h"

#include "core/explain/explain.h"
#include "core/geometry/overlap.h"
#include "core/source/chart_factory.h"
#include "core/source/measurement_builder.h"

namespace carom {
namespace {

const Body* findPrimaryBody(const World& world, const FrameOptions& options) {
    for (const EntityRef entity : {options.selection, options.defaultSelection})
        if (entity.isBody() && world.hasEntity(entity))
            return world.findBody(entity.index);
    return world.findDefaultBody();
}

std::vector<int> findBodiesUnder(const World& world, Vec2 pointer) {
    std::vector<int> bodyIds;
    for (const Body& body : world.bodies)
        if (makeHitTestShape(body, world.settings.hitTestBug).containsPoint(pointer))
            bodyIds.push_back(body.id);
    return bodyIds;
}

/// Tests all pairs, so returns none among more bodies than are annotated.
std::vector<int> findOverlappingBodies(const World& world) {
    std::vector<int> bodyIds;
    if (world.bodies.size() > Pane::maxAnnotatedBodyCount)
        return bodyIds;
    for (const Body& body : world.bodies) {
        const auto overlapsBody = [&body](const Body& other) {
            return other.id != body.id &&
                   computeOverlap(body.shape, body.position, other.shape, other.position).isOverlapping;
        };
        if (std::ranges::any_of(world.bodies, overlapsBody))
            bodyIds.push_back(body.id);
    }
    return bodyIds;
}

/// Acceleration accumulated under `keepAcceleration` is not due to a current force, so it is excluded.
Vec2 computeNetForce(const World& world, const Body& body) {
    return world.settings.keepAcceleration && !body.isFixed ? world.settings.gravity * body.mass + world.buttonForce
                                                            : world.computeAcceleration(body) * body.mass;
}

std::optional<Vec2> findContactNormal(const World& world, const Body& body) {
    const Impact* impact = world.findLatestImpact(body.id);
    if (world.walls.empty() ||
        (impact && impact->other.isBody() && (impact->first.isFixed || impact->second.isFixed))) {
        return impact ? std::optional(impact->normal) : std::nullopt;
    }
    const Wall& wall = *std::ranges::max_element(world.walls, {}, [&](const Wall& candidate) {
        return computeOverlap(body.shape, body.position, candidate).depth;
    });
    const Vec2 nearestPoint = computeNearestPoint(wall, body.position);
    const Vec2 normal = computeWallNormal(wall, nearestPoint);
    return dot(normal, body.position - nearestPoint) < 0 ? -normal : normal;
}

std::optional<ProjectedPair> projectOntoAxes(const World& world, const Body& body) {
    const Body* partner = findOverlapPartner(world, body);
    if (!partner)
        return {};
    const auto [first, second] = std::ranges::minmax({&body, partner}, {}, &Body::id);
    return projectBodies(*first, *second).transform([&](SeparatingAxisResult result) {
        return ProjectedPair{{first, second}, std::move(result)};
    });
}

void addMeasurements(Pane& pane, const Replay& run, const FrameOptions& options) {
    const auto isShown = [&](Overlay overlay) { return options.overlays.hasOverlay(overlay); };
    const World& world = *pane.world;
    if (isShown(Overlay::VelocityComponents) && pane.primaryBody)
        pane.wallImpact = findLatestWallImpact(world, pane.primaryBody->id);
    if (isShown(Overlay::Impulses) || isShown(Overlay::CollisionTotals) || isShown(Overlay::Snapshots))
        pane.collision = findLatestCollision(world.recentImpacts);
    if (isShown(Overlay::CollisionTotals) && world.impactCount == 0)
        pane.collision = predictCollision(run);
    if (isShown(Overlay::Peaks))
        pane.bounceSeries = measureBounces(world);
    if (isShown(Overlay::BellCurve))
        pane.bellCurve = fitBellCurve(world);
    if (isShown(Overlay::EnergyChart) || isShown(Overlay::SpeedChart))
        pane.restCount = countRestingBodies(world);
    if (isShown(Overlay::SpeedChart))
        pane.speedChart = ChartFactory::createSpeedHistogram(world, options.units);
}

} // namespace

Pane buildPane(const Frame& frame, const Replay& run, const std::shared_ptr<const World>& world,
               const std::optional<StepPhase>& phase) {
    const FrameOptions& options = frame.options;
    const auto isShown = [&](Overlay overlay) { return options.overlays.hasOverlay(overlay); };

    Pane pane{.world = world, .primaryBody = findPrimaryBody(*world, options)};
    if (options.clickAction == ClickAction::HitTest)
        pane.hitBodyIds = findBodiesUnder(*world, frame.pointer);
    else if (options.topic == Topic::Overlap)
        pane.hitBodyIds = findOverlappingBodies(*world);

    const bool annotatesAll = world->bodies.size() <= Pane::maxAnnotatedBodyCount;
    for (const Body& body : annotatesAll ? std::span(world->bodies) : std::span(pane.primaryBody, 1))
        pane.annotatedBodies.push_back(
            {&body, computeNetForce(*world, body), makeHitTestShape(body, world->settings.hitTestBug),
             isShown(Overlay::SweptPath) ? computeStepPath(run, body.id) : std::vector<Vec2>()});

    if (isShown(Overlay::VelocityComponents) && pane.primaryBody)
        pane.contactNormal = findContactNormal(*world, *pane.primaryBody);
    if (isShown(Overlay::Projections) && pane.primaryBody)
        pane.projectedPair = projectOntoAxes(*world, *pane.primaryBody);
    if (isShown(Overlay::Statistics) || isShown(Overlay::CenterOfMass) || isShown(Overlay::Momentum))
        pane.statistics = computeStatistics(*world);
    if (isShown(Overlay::Score))
        pane.tileCountByTeam = world->tileMap.countTilesByTeam();
    addMeasurements(pane, run, options);
    if (options.needsExplanation || isShown(Overlay::Boundary))
        pane.explanation = buildExplanation({options.topic, run, *world, options.focusedEntity, frame.pointer, phase,
                                             options.isCanvasDark, options.units});
    return pane;
}

} // namespace carom
