#pragma once

#include "core/sim/collision_solver.h"

#include <memory>

namespace carom {

std::unique_ptr<CollisionSolver> createSolver(CollisionRule rule);

/// Advances a world by one step: button force, followers, collision rule, sensors, damping, size pulse and trails.
class Stepper {
public:
    /// Advances `world` by `settings.dt`. If `trace` is not null, a naive rule appends its checks on `trace->bodyId` to
    /// it. The returned log is valid until the next step.
    const StepLog& stepWorld(World& world, CheckTrace* trace = nullptr);
    const StepLog& getLog() const { return log_; }

private:
    void advanceBodies(World& world, bool hasSensor);

    std::unique_ptr<CollisionSolver> solver_; ///< Null until the first step.
    bool solverSticksBodies_ = false;
    CollisionRule solverRule_{};
    StepLog log_;
};

} // namespace carom
