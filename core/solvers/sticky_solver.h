#pragma once

#include "core/solvers/cluster_response.h"
#include "core/solvers/exact/exact_solver.h"

namespace carom {

/// The exact rule under `Settings::sticksBodies`. `ExactSolver` finds each impact, and this class resolves those that
/// involve a cluster. A cluster does not rotate.
class StickySolver : public CollisionSolver {
public:
    void advanceWorld(World& world, double duration, StepLog& log) override;

private:
    /// Advances `world`, with its clock, and returns the log, which is valid until the next call.
    StepLog& advanceExactly(World& world, double duration, const StepLog& parentLog);
    /// Returns the impacts of a trial run, which are valid as long as that log.
    const std::vector<Impact>& predictImpacts(World world, double duration, const BodyClusters& clusters,
                                              const StepLog& parentLog);
    /// Advances through an interval that has no cluster impact.
    void advanceClusters(World& world, double duration, const BodyClusters& clusters, StepLog& log);
    /// Advances through the short interval that holds a cluster impact.
    void resolveImpacts(World& world, double duration, BodyClusters& clusters, StepLog& log);
    void appendScratchLog(StepLog& log) const;

    ExactSolver solver_;
    StepLog scratchLog_;
    std::vector<PathSample> scratchSamples_;
};

} // namespace carom
