#pragma once

#include "core/recording/checkpoint.h"
#include "core/solvers/stepper.h"

namespace carom {

class StepHistory;

struct SpawnShortfall {
    int frame = 0;
    std::size_t requestedCount = 0;
    std::size_t placedCount = 0;
};

/// Steps a world forward, applying the inputs of an `InputLog` at their frames.
class Replay {
public:
    /// The inputs of `world.frame` must already be applied to `world`. `fixedRule` overrides the world's rule and any
    /// input that changes it. On reaching the frame of one of `checkpoints`, the replay takes its state.
    explicit Replay(World world, std::optional<CollisionRule> fixedRule = {}, Checkpoints checkpoints = {});

    /// Creates a replay from `initialWorld`, at frame 0 with no inputs applied, and applies that frame's `inputs`.
    static Replay fromStart(World initialWorld, const InputLog& inputs, std::optional<CollisionRule> fixedRule = {},
                            Checkpoints checkpoints = {});

    /// Returns an independent replay that continues identically from the current frame, without the last step's data.
    Replay forkReplay() const { return Replay(world_, fixedRule_, checkpoints_); }

    void setCheckpoints(Checkpoints checkpoints) { checkpoints_ = std::move(checkpoints); }
    /// Moves to the latest checkpoint after the current frame and not after `maxFrame`, if there is one.
    void skipToCheckpoint(const InputLog& inputs, int maxFrame);
    /// Whether the last step ended at a checkpoint, in a state other than the stored one.
    bool hasCheckpointMismatch() const { return hasCheckpointMismatch_; }

    void setHistory(std::shared_ptr<StepHistory> history) { history_ = std::move(history); }
    /// Returns the earlier steps of this run, or null unless it belongs to a `Timeline`.
    StepHistory* getHistory() const { return history_.get(); }

    /// Returns the latest spawn input that found too little free space, of those that this replay has applied.
    const std::optional<SpawnShortfall>& getSpawnShortfall() const { return spawnShortfall_; }

    /// Replaces the world, and discards the last step's log and capture.
    void restoreWorld(const World& world);
    /// Applies `inputs` at the current frame, whatever their own frames.
    void applyToWorld(std::span<const TimedInput> inputs);

    /// Takes one step, then applies the new frame's `inputs`. `captureStep` costs a copy of the world, and makes
    /// `getPreviousWorld()` and `getEndPositions()` valid.
    void stepForward(const InputLog& inputs, bool captureStep = false);

    const World& getWorld() const { return world_; }
    /// Returns an immutable copy of `getWorld()`, which is shared until the world changes.
    const std::shared_ptr<const World>& getSnapshot() const;
    /// Returns the last step's log; empty if there was no step since construction or `restoreWorld()`.
    const StepLog& getLog() const;

    bool hasCapturedStep() const { return hasCapturedStep_; }
    /// Returns the world before the last step. Meaningful only if `hasCapturedStep()`.
    const World& getPreviousWorld() const { return *previousWorld_; }
    const std::shared_ptr<const World>& getPreviousSnapshot() const { return previousWorld_; }

    /// Returns the position of each body of `getPreviousWorld()` after the step, before the new frame's inputs; for a
    /// body that the step removed, its position at that time.
    const std::vector<Vec2>& getEndPositions() const { return endPositions_; }

private:
    void applySpawn(const input::SpawnBodies& spawn);
    /// Applies the `inputs` of the current frame, except the first `skippedCount`.
    void applyFrameInputs(const InputLog& inputs, std::size_t skippedCount = 0);
    /// Returns the latest checkpoint in [`minFrame`, `maxFrame`] that has a world for this run, or null.
    const Checkpoint* findCheckpoint(int minFrame, int maxFrame) const;
    void loadCheckpoint(const Checkpoint& checkpoint, const InputLog& inputs);

    World world_;
    std::optional<CollisionRule> fixedRule_;
    Checkpoints checkpoints_;
    std::shared_ptr<StepHistory> history_;
    Stepper stepper_;
    bool hasStepped_ = false;
    bool hasCapturedStep_ = false;
    bool hasCheckpointMismatch_ = false;
    std::optional<SpawnShortfall> spawnShortfall_;
    mutable std::shared_ptr<const World> snapshot_;
    std::shared_ptr<const World> previousWorld_ = std::make_shared<const World>();
    std::vector<Vec2> endPositions_;
};

} // namespace carom
