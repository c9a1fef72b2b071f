#include "core/solvers/cluster_response.h"

#include "core/sim/border.h"

#include <algorithm>

namespace carom {
namespace {

constexpr double velocityTolerance = 1e-9; // px/frame
constexpr double minBounceHeight = 0.05;   // px. A lower bounce becomes resting contact.

/// Replaces the mass and the incoming velocity in `state` with those of the cluster of `bodyId`.
void loadClusterState(ImpactBodyState& state, int bodyId, const BodyClusters& clusters, const World& world) {
    state.mass = 0;
    for (const int memberId : clusters.getMembers(bodyId))
        state.mass += world.findBody(memberId)->mass;
    state.velocityBefore = world.findBody(bodyId)->velocity;
}

void joinClusters(Impact& impact, BodyClusters& clusters, const World& world) {
    ImpactBodyState& first = impact.first;
    ImpactBodyState& second = impact.second;
    loadClusterState(first, impact.bodyId, clusters, world);
    loadClusterState(second, impact.other.index, clusters, world);
    first.velocityAfter = second.velocityAfter =
        (first.velocityBefore * first.mass + second.velocityBefore * second.mass) / (first.mass + second.mass);
    impact.impulse = first.mass * distance(first.velocityAfter, first.velocityBefore);
    impact.restitution = 0;
    clusters.mergeClusters(impact.bodyId, impact.other.index);
}

bool bounceCluster(Impact& impact, const BodyClusters& clusters, const World& world) {
    ImpactBodyState& state = impact.first.isFixed ? impact.second : impact.first;
    const Vec2 obstacleVelocity = (impact.first.isFixed ? impact.first : impact.second).velocityBefore;
    const Vec2 normal = impact.first.isFixed ? -impact.normal : impact.normal;
    loadClusterState(state, impact.getFreeBodyId(), clusters, world);
    const double approachSpeed = dot(obstacleVelocity - state.velocityBefore, normal);
    const double reboundSpeed = impact.restitution * approachSpeed;
    const double pressingAcceleration =
        -dot(world.computeAcceleration(*world.findBody(impact.getFreeBodyId())), normal);
    if (reboundSpeed * reboundSpeed < 2 * pressingAcceleration * minBounceHeight)
        impact.restitution = 0;
    const double speedChange = (1 + impact.restitution) * approachSpeed;
    state.velocityAfter = state.velocityBefore + normal * speedChange;
    impact.impulse = state.mass * speedChange;
    return speedChange > 0;
}

struct ClusterMotion {
    Vec2 displacement;
    Vec2 velocity;
};

ClusterMotion computeClusterMotion(std::span<const int> memberIds, const World& startWorld, double duration,
                                   const World& world) {
    ClusterMotion weightedSum;
    double mass = 0;
    std::optional<ClusterMotion> heldMotion;
    double maxDeviation = velocityTolerance;
    for (const int bodyId : memberIds) {
        const Body* body = world.findBody(bodyId);
        if (!body)
            continue;
        const Body& start = *startWorld.findBody(bodyId);
        const Vec2 endPosition =
            findNearestImage(world.settings, body->position, start.position + start.velocity * duration);
        const ClusterMotion motion{endPosition - start.position, body->velocity};
        const double deviation = distance(body->velocity, start.velocity + world.computeAcceleration(start) * duration);
        if (deviation > maxDeviation) {
            maxDeviation = deviation;
            heldMotion = motion;
        }
        weightedSum.displacement += motion.displacement * body->mass;
        weightedSum.velocity += motion.velocity * body->mass;
        mass += body->mass;
    }
    return mass > 0 ? heldMotion.value_or(ClusterMotion{weightedSum.displacement / mass, weightedSum.velocity / mass})
                    : ClusterMotion{};
}

} // namespace

bool isInternalImpact(const Impact& impact, const BodyClusters& clusters) {
    return impact.other.isBody() && clusters.findRoot(impact.bodyId) == clusters.findRoot(impact.other.index);
}

bool isClusterImpact(const Impact& impact, const BodyClusters& clusters) {
    return impact.isBetweenFreeBodies() ? !isInternalImpact(impact, clusters)
                                        : clusters.getMembers(impact.getFreeBodyId()).size() > 1;
}

bool resolveClusterImpact(Impact& impact, BodyClusters& clusters, World& world) {
    if (impact.isBetweenFreeBodies())
        joinClusters(impact, clusters, world);
    else if (!bounceCluster(impact, clusters, world))
        return false;
    impact.isSimultaneous = false;
    for (const int memberId : clusters.getMembers(impact.getFreeBodyId()))
        world.findBody(memberId)->velocity = impact.getBodyState(impact.getFreeBodyId()).velocityAfter;
    return true;
}

void alignClusterMembers(const BodyClusters& clusters, const World& startWorld, double duration, World& world) {
    for (const int firstId : clusters.listCompoundClusters()) {
        const ClusterMotion motion = computeClusterMotion(clusters.getMembers(firstId), startWorld, duration, world);
        for (const int bodyId : clusters.getMembers(firstId)) {
            if (Body* body = world.findBody(bodyId)) {
                body->position =
                    wrapPosition(world.settings, startWorld.findBody(bodyId)->position + motion.displacement);
                body->velocity = motion.velocity;
            }
        }
    }
}

} // namespace carom
