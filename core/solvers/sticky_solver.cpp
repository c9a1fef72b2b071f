#include "core/solvers/sticky_solver.h"

#include "core/solvers/cluster_support.h"

#include <algorithm>

namespace carom {
namespace {

/// Half the length of the interval that isolates an impact, in frames.
constexpr double impactMargin = 1e-7;
/// Each cluster impact costs three passes over all bodies, so their product is limited.
constexpr std::size_t maxBodyPassCount = 100'000;
constexpr std::size_t maxEventCount = 200;

} // namespace

void StickySolver::advanceWorld(World& world, double duration, StepLog& log) {
    if (!world.settings.collideBodies)
        return solver_.advanceWorld(world, duration, log);

    const double startTime = world.time;
    std::size_t remainingEventCount = std::clamp(maxBodyPassCount / (world.bodies.size() + 1), 1UZ, maxEventCount);
    BodyClusters clusters(world);
    for (double remainingTime = duration; remainingTime > 0;) {
        const std::vector<Impact>& impacts = predictImpacts(world, remainingTime, clusters, log);
        const auto impact = std::ranges::find_if(
            impacts, [&](const Impact& candidate) { return isClusterImpact(candidate, clusters); });
        if (impact == impacts.end() || remainingEventCount-- == 0) {
            if (impact != impacts.end())
                log.warning = {SolverWarning::Kind::BudgetExceeded, impact->bodyId};
            advanceClusters(world, remainingTime, clusters, log);
            break;
        }
        const double leadTime = std::clamp(impact->time - world.time - impactMargin, 0.0, remainingTime);
        const std::size_t bodyCount = world.bodies.size();
        if (leadTime > 0)
            advanceClusters(world, leadTime, clusters, log);
        if (world.bodies.size() != bodyCount)
            clusters = BodyClusters(world);
        remainingTime -= leadTime;
        if (remainingTime > 0)
            resolveImpacts(world, std::min(2 * impactMargin, remainingTime), clusters, log);
        remainingTime -= 2 * impactMargin;
    }
    world.time = startTime;
}

StepLog& StickySolver::advanceExactly(World& world, double duration, const StepLog& parentLog) {
    scratchLog_.resetLog();
    scratchSamples_.clear();
    scratchLog_.workUnits = parentLog.workUnits;
    scratchLog_.pathSamples = parentLog.pathSamples ? &scratchSamples_ : nullptr;
    // Elastic contacts inside a cluster would pass an impact to and fro without end.
    const double restitution = std::exchange(world.settings.restitution, 0);
    solver_.advanceWorld(world, duration, scratchLog_);
    world.settings.restitution = restitution;
    world.time += duration;
    return scratchLog_;
}

const std::vector<Impact>& StickySolver::predictImpacts(World world, double duration, const BodyClusters& clusters,
                                                        const StepLog& parentLog) {
    const ScopedClusterSupport support(clusters, world);
    return advanceExactly(world, duration, parentLog).impacts;
}

void StickySolver::advanceClusters(World& world, double duration, const BodyClusters& clusters, StepLog& log) {
    const ScopedClusterSupport support(clusters, world);
    const World startWorld = world;
    std::erase_if(advanceExactly(world, duration, log).impacts,
                  [&](const Impact& impact) { return isInternalImpact(impact, clusters); });
    alignClusterMembers(clusters, startWorld, duration, world);
    appendScratchLog(log);
}

void StickySolver::resolveImpacts(World& world, double duration, BodyClusters& clusters, StepLog& log) {
    // The exact solver still runs, for its effects on tiles and breakable bodies. `resolvedWorld` replaces its
    // velocities.
    World resolvedWorld = world;
    std::vector<Impact> impacts;
    for (Impact& impact : advanceExactly(world, duration, log).impacts) {
        if (isInternalImpact(impact, clusters))
            continue;
        if (!isClusterImpact(impact, clusters))
            resolvedWorld.findBody(impact.getFreeBodyId())->velocity =
                impact.getBodyState(impact.getFreeBodyId()).velocityAfter;
        else if (!resolveClusterImpact(impact, clusters, resolvedWorld))
            continue;
        impacts.push_back(impact);
    }
    scratchLog_.impacts = std::move(impacts);
    for (Body& body : world.bodies) {
        if (body.isFixed || clusters.getMembers(body.id).size() == 1)
            continue;
        body.velocity = resolvedWorld.findBody(body.id)->velocity;
        scratchSamples_.push_back({world.time, body.id, body.position, body.velocity});
    }
    appendScratchLog(log);
    if (world.bodies.size() != resolvedWorld.bodies.size())
        clusters = BodyClusters(world);
}

void StickySolver::appendScratchLog(StepLog& log) const {
    log.omittedImpactCount += scratchLog_.omittedImpactCount;
    for (Impact impact : scratchLog_.impacts) {
        impact.time = std::max(impact.time, log.impacts.empty() ? 0 : log.impacts.back().time);
        if (log.impacts.size() < StepLog::maxImpactCount)
            log.impacts.push_back(impact);
        else
            ++log.omittedImpactCount;
    }
    log.removals.append_range(scratchLog_.removals);
    log.workUnits = scratchLog_.workUnits;
    log.warning = log.warning ? log.warning : scratchLog_.warning;
    if (log.pathSamples)
        log.pathSamples->append_range(scratchSamples_);
}

} // namespace carom
