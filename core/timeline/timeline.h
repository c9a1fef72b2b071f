#pragma once

#include "core/timeline/divergence_search.h"
#include "core/timeline/replay_store.h"
#include "core/timeline/sample_buffer.h"

namespace carom {

/// A simulation with random access by frame: an initial world, an input log, and keyframes to replay from. It has one
/// run, or two if a `comparisonRule` runs beside the scene's rule.
class Timeline {
public:
    static constexpr std::size_t defaultByteBudget = std::size_t{200} << 20U;

    Timeline(World initialWorld, InputLog inputs, std::optional<CollisionRule> comparisonRule = {},
             std::size_t byteBudget = defaultByteBudget, Checkpoints checkpoints = {});

    const std::vector<Replay>& getRuns() const { return runs_; }
    const World& getWorld() const { return runs_.front().getWorld(); }
    const InputLog& getInputs() const { return store_->inputs; }
    int getFrame() const { return getWorld().frame; }

    const RunSummary& getSummary() const { return summary_; }
    /// Set once a replay has passed a frame at which it differs from the run that made a checkpoint.
    const std::optional<ReplayMismatch>& getMismatch() const { return mismatch_; }
    /// Returns `std::nullopt` at frame 0, and after `replaceInputs()` has rewound until the next seek.
    std::optional<Checkpoint> createCheckpoint() const;

    /// Moves to `targetFrame`, clamped to [0, `limits::maxFrameCount`]. Stops early, after at least one step, if
    /// `isCancelled` returns true; call it again to resume.
    void seekToFrame(int targetFrame, const std::function<bool()>& isCancelled = {});

    /// Applies `edit`, and discards the frames that it affects. Inputs appended at the current frame apply at once. Any
    /// other change to this or an earlier frame rewinds to before that frame.
    void replaceInputs(const InputEdit& edit);

    /// Makes each step record samples, those of `bodyId` among them, until `stopSampling()`.
    void startSampling(int bodyId);
    void stopSampling();
    /// This and `getSampleBuffer()` require `startSampling()`. Replays the known frames whose samples are missing.
    /// Returns false if `isCancelled` stopped it.
    bool collectSamples(const std::function<bool()>& isCancelled = {});
    const SampleBuffer& getSampleBuffer() const { return *samples_; }

    std::size_t getByteCount() const;

private:
    void rewindToStart();
    void setCheckpoints(Checkpoints checkpoints);
    /// Moves to the latest stored state at or before `maxFrame`, unless the current frame is a better start.
    void restoreLatestState(int maxFrame);
    void invalidateAfter(int frame);
    void stepRuns(bool captureStep, int targetFrame);
    void checkAgainstCheckpoints();
    void storeKeyframe(int targetFrame);
    WorldSnapshots getPreviousWorlds() const;

    /// Returns an independent replay of the first run, from the latest available frame at or before `maxFrame`.
    Replay forkReplay(int maxFrame) const;

    World initialWorld_;
    std::shared_ptr<ReplayStore> store_; ///< Shared with each run's `StepHistory`.
    std::vector<Replay> runs_;
    RunSummary summary_;
    std::optional<ReplayMismatch> mismatch_;
    std::optional<SampleBuffer> samples_;
    std::optional<Replay> samplingReplay_;
};

} // namespace carom
