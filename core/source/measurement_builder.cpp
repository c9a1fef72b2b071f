#include "core/source/measurement_builder.h"

#include <numbers>
#include <ranges>

namespace carom {
namespace {

constexpr int maxPredictionStepCount = 120;
constexpr std::size_t maxPredictionEntityCount = 12;
constexpr std::size_t maxMeasuredTrailCount = 8;

void addToTotals(BodyCollision::Totals& totals, double mass, Vec2 velocity) {
    totals.momentum += velocity * mass;
    totals.kineticEnergy += mass * dot(velocity, velocity) / 2;
}

/// Returns the y of the nearest horizontal wall below `point`, or else of the bottom border.
double findFloorY(const World& world, Vec2 point) {
    double floorY = world.settings.arenaSize.y;
    for (const Wall& wall : world.walls) {
        const Box bounds = computeBounds(wall);
        if (bounds.halfExtents.y == 0 && bounds.center.y > point.y &&
            std::abs(point.x - bounds.center.x) <= bounds.halfExtents.x)
            floorY = std::min(floorY, bounds.center.y);
    }
    return floorY;
}

/// Three consecutive points in free flight give the vertex of their parabola exactly.
std::vector<BounceSeries::Peak> findPeaks(const World& world, const Body& body, const std::vector<Vec2>& points) {
    const double stepAcceleration = world.computeAcceleration(body).y * world.settings.dt * world.settings.dt;
    std::vector<BounceSeries::Peak> peaks;
    for (std::size_t i = 1; stepAcceleration > 0 && i + 1 < points.size(); ++i) {
        const double secondDifference = points[i - 1].y - 2 * points[i].y + points[i + 1].y;
        const Vec2 stepVelocity = (points[i + 1] - points[i - 1]) / 2;
        const double stepOffset = -stepVelocity.y / stepAcceleration;
        // A trail starts one step after the body's release.
        const double minStepOffset = i == 1 ? -2.01 : -0.499;
        if (std::abs(secondDifference / stepAcceleration - 1) > 0.01 || stepOffset <= minStepOffset ||
            stepOffset > 0.501)
            continue;
        const Vec2 position = points[i] + Vec2{stepVelocity.x, stepVelocity.y / 2} * stepOffset;
        peaks.push_back({position, findFloorY(world, position) - body.computeBounds().halfExtents.y - position.y});
    }
    return peaks;
}

} // namespace

std::optional<BodyCollision> findLatestCollision(std::span<const Impact> impacts) {
    std::optional<BodyCollision> record;
    for (const Impact& impact : impacts | std::views::reverse) {
        const auto isInImpact = [&](const BodyCollision::Participant& participant) {
            return impact.hasBody(participant.bodyId);
        };
        if (!impact.isBetweenFreeBodies()) {
            // An impulse from outside separates two collisions, however close in time.
            if (record && std::ranges::any_of(record->participants, isInImpact))
                break;
            continue;
        }
        if (!record)
            record = {.time = impact.time, .restitution = impact.restitution};
        else if (record->time - impact.time >= 1 || std::ranges::none_of(record->participants, isInImpact))
            continue;
        for (const int bodyId : {impact.bodyId, impact.other.index}) {
            const auto match = std::ranges::find(record->participants, bodyId, &BodyCollision::Participant::bodyId);
            if (match == record->participants.end())
                record->participants.push_back({bodyId, impact.getBodyState(bodyId)});
            else
                match->state.velocityBefore = impact.getBodyState(bodyId).velocityBefore;
        }
    }
    if (!record)
        return {};
    std::ranges::sort(record->participants, {}, &BodyCollision::Participant::bodyId);
    for (const auto& [bodyId, state] : record->participants) {
        addToTotals(record->before, state.mass, state.velocityBefore);
        addToTotals(record->after, state.mass, state.velocityAfter);
    }
    return record;
}

std::optional<BodyCollision> predictCollision(const Replay& run) {
    const World& world = run.getWorld();
    const auto isMoving = [&world](const Body& body) {
        return body.velocity != Vec2{} || world.computeAcceleration(body) != Vec2{};
    };
    if (world.bodies.size() + world.walls.size() > maxPredictionEntityCount || !world.settings.collideBodies ||
        std::ranges::count(world.bodies, false, &Body::isFixed) < 2 || std::ranges::none_of(world.bodies, isMoving))
        return {};
    std::optional<BodyCollision> record = findLatestCollision(run.getLog().impacts);
    Replay forkedReplay = run.forkReplay();
    for (int stepCount = 0; !record && stepCount < maxPredictionStepCount; ++stepCount) {
        forkedReplay.stepForward({});
        record = findLatestCollision(forkedReplay.getLog().impacts);
    }
    return record;
}

std::optional<Impact> findLatestWallImpact(const World& world, int bodyId) {
    for (const Impact& impact : world.recentImpacts | std::views::reverse)
        if (impact.hasBody(bodyId) &&
            (impact.other.isWall() || (impact.other.isBody() && !impact.isBetweenFreeBodies())))
            return impact;
    return {};
}

std::vector<BounceSeries> measureBounces(const World& world) {
    std::vector<BounceSeries> allSeries;
    for (const Trail& trail : world.trails | std::views::take(maxMeasuredTrailCount)) {
        const Body& body = *world.findBody(trail.bodyId);
        if (std::vector<BounceSeries::Peak> peaks = findPeaks(world, body, trail.points); !peaks.empty())
            allSeries.push_back({body.id, computeRestitution(world.settings, body, nullptr), std::move(peaks)});
    }
    return allSeries;
}

std::optional<BellCurve> fitBellCurve(const World& world) {
    auto bins = world.bodies | std::views::filter([](const Body& body) {
                    return body.isSensor() && body.getProperties().barCapacity > 0 && body.hitCount > 0;
                });
    BellCurve curve;
    for (const Body& bin : bins) {
        curve.totalCount += bin.hitCount;
        curve.meanX += (bin.position.x - curve.meanX) * bin.hitCount / curve.totalCount;
    }
    double variance = 0;
    for (const Body& bin : bins)
        variance += std::pow(bin.position.x - curve.meanX, 2) * bin.hitCount / curve.totalCount;
    if (variance < 1e-9)
        return {};
    curve.standardDeviation = std::sqrt(variance);
    curve.peakCount =
        curve.totalCount * 2 * bins.front().computeBounds().halfExtents.x / std::sqrt(2 * std::numbers::pi * variance);
    return curve;
}

RestCount countRestingBodies(const World& world) {
    RestCount count;
    for (const Body& body : world.bodies) {
        if (body.isFixed)
            continue;
        ++count.freeBodyCount;
        if (length(body.velocity) < displayedRestSpeed)
            ++count.restingBodyCount;
    }
    return count;
}

} // namespace carom
