#include "core/solvers/stepper.h"

#include "core/sim/limits.h"
#include "core/sim/pointer_follower.h"
#include "core/solvers/exact/exact_solver.h"
#include "core/solvers/naive/naive_solver.h"
#include "core/solvers/sensor_solver.h"
#include "core/solvers/sticky_solver.h"

#include <utility>

namespace carom {
namespace {

constexpr double stopSpeedThreshold = 0.001; // px/frame
constexpr std::ptrdiff_t maxRecentImpactCount = 24;
constexpr double pulsePeriod = 240; // frames

/// Returns the floor of `time`, with a tolerance for the rounding error in a sum of steps such as 0.1.
double countWholeFrames(double time) {
    return std::floor(time + 1e-7);
}

void applyButtonForce(World& world) {
    const double maxForce = world.settings.maxButtonForce;
    world.buttonForce = world.isButtonDown && maxForce > 0
                            ? world.rng.generateInRange({-maxForce, -maxForce}, {maxForce, maxForce})
                            : Vec2{};
    if (!world.settings.keepAcceleration || world.buttonForce == Vec2{})
        return;
    for (Body& body : world.bodies)
        if (!body.isFixed)
            body.acceleration =
                clampSymmetric(body.acceleration + world.buttonForce / body.mass, limits::maxAcceleration);
}

/// Sets `world.time` to `endTime`, and applies `linearDamping` once for each frame boundary crossed.
void advanceClock(World& world, double endTime) {
    CAROM_ASSERT(endTime >= world.time);
    const auto frameCount = static_cast<int>(countWholeFrames(endTime) - countWholeFrames(world.time));
    world.time = endTime;
    if (world.settings.linearDamping == 0 || frameCount == 0)
        return;
    double dampingFactor = 1;
    for (int frame = 0; frame < frameCount; ++frame)
        dampingFactor *= 1 - world.settings.linearDamping;
    for (Body& body : world.bodies) {
        if (body.isFixed)
            continue;
        body.velocity *= dampingFactor;
        if (dot(body.velocity, body.velocity) < stopSpeedThreshold * stopSpeedThreshold)
            body.velocity = {};
    }
}

/// The optional features that the bodies of a world use.
struct BodyFeatures {
    bool hasSensor = false;
    bool hasPulse = false;
    bool hasOwnTrail = false;
};

/// Sets the velocity of each follower and sensor. This is the step's only unconditional pass for `BodyProperties`.
BodyFeatures prepareBodies(World& world) {
    BodyFeatures features;
    for (Body& body : world.bodies) {
        if (!body.sharedProperties)
            continue;
        features.hasPulse |= body.sharedProperties->pulseAmplitude != 0;
        features.hasOwnTrail |= body.sharedProperties->trailStyle.has_value();
        features.hasSensor |= body.isSensor();
        if (body.isSensor())
            body.velocity = {};
        else if (body.followsPointer())
            steerFollower(world, body);
    }
    return features;
}

void applySizePulse(World& world, double startTime) {
    const auto computeWave = [](double time) { return computeDirection(360 * time / pulsePeriod).y; };
    for (Body& body : world.bodies) {
        const double amplitude = body.sharedProperties ? body.sharedProperties->pulseAmplitude : 0;
        if (amplitude == 0)
            continue;
        body.shape.halfExtents *= (1 + amplitude * computeWave(world.time)) / (1 + amplitude * computeWave(startTime));
        world.contactCache.wakeAll();
    }
}

void recordImpacts(World& world, const std::vector<Impact>& impacts) {
    for (const Impact& impact : impacts)
        world.recordImpact(impact);

    std::vector<Impact>& recentImpacts = world.recentImpacts;
    recentImpacts.insert(recentImpacts.end(), impacts.end() - std::min(std::ssize(impacts), maxRecentImpactCount),
                         impacts.end());
    recentImpacts.erase(recentImpacts.begin(),
                        recentImpacts.end() - std::min(std::ssize(recentImpacts), maxRecentImpactCount));
}

} // namespace

std::unique_ptr<CollisionSolver> createSolver(CollisionRule rule, bool sticksBodies) {
    using enum CollisionRule;
    switch (rule) {
    case Exact:
        if (sticksBodies)
            return std::make_unique<StickySolver>();
        return std::make_unique<ExactSolver>();
    case None: return std::make_unique<NaiveSolver>(stepWithoutCollisions);
    case FreezeOutside: return std::make_unique<NaiveSolver>(stepFreezeOutside);
    case OverlapOnly:
    case NegateBoth: return std::make_unique<NaiveSolver>(stepOverlapOnly);
    case CenterPath: return std::make_unique<NaiveSolver>(stepCenterPath);
    case FlipOnTouch:
    case DirectionCheck: return std::make_unique<NaiveSolver>(stepFlipOnTouch);
    case ClampAndFlip: return std::make_unique<NaiveSolver>(stepClampAndFlip);
    case LookAhead: return std::make_unique<NaiveSolver>(stepLookAhead);
    case PerFrame:
    case ElapsedTime: return std::make_unique<NaiveSolver>(stepFrameRateRule);
    }
    std::unreachable();
}

const StepLog& Stepper::stepWorld(World& world, CheckTrace* trace) {
    log_.resetLog();
    log_.trace = trace;
    const double startTime = world.time;
    applyButtonForce(world);
    const BodyFeatures features = prepareBodies(world);
    advanceBodies(world, features.hasSensor);
    constrainToTrack(world);
    CAROM_ASSERT(std::ranges::is_sorted(log_.impacts, {}, &Impact::time));
    CAROM_ASSERT(log_.impacts.size() <= StepLog::maxImpactCount);
    ++world.frame;
    if (features.hasPulse)
        applySizePulse(world, startTime);
    recordImpacts(world, log_.impacts);
    world.impactCount += log_.omittedImpactCount;
    if (features.hasOwnTrail || world.settings.trailStyle != TrailStyle::None || !world.trails.empty())
        extendTrails(world);
    return log_;
}

void Stepper::advanceBodies(World& world, bool hasSensor) {
    if (!solver_ || solverRule_ != world.settings.rule || solverSticksBodies_ != world.settings.sticksBodies) {
        solverRule_ = world.settings.rule;
        solverSticksBodies_ = world.settings.sticksBodies;
        solver_ = createSolver(solverRule_, solverSticksBodies_);
    }

    const auto solveInterval = [&](double frameCount) {
        if (hasSensor)
            advanceWorldWithSensors(*solver_, world, frameCount, log_);
        else
            solver_->advanceWorld(world, frameCount, log_);
    };

    // Damping acts at frame boundaries, so a long step is split there to give the same result as short steps.
    const double endTime = world.time + world.settings.dt;
    double duration = world.settings.dt;
    const bool splitsStep = isContinuous(solverRule_) && world.settings.linearDamping > 0;
    while (splitsStep && countWholeFrames(world.time) + 1 < endTime - 1e-7) {
        const double frameEndTime = countWholeFrames(world.time) + 1;
        solveInterval(frameEndTime - world.time);
        advanceClock(world, frameEndTime);
        duration = endTime - frameEndTime;
    }
    solveInterval(duration);
    advanceClock(world, endTime);
}

} // namespace carom
