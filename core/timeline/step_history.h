#pragma once

#include "core/timeline/replay.h"
#include "core/timeline/replay_store.h"

#include <functional>

namespace carom {

/// A search among the steps that end in [`minFrame`, `maxFrame`].
struct StepQuery {
    /// Identifies `isMatch`: queries with equal keys share cached results.
    std::pair<int, int> cacheKey;
    int minFrame = 1;
    int maxFrame = 0;                           ///< Must not exceed the timeline's current frame.
    std::function<bool(const Replay&)> isMatch; ///< Tests the captured last step of its argument.
};

/// Finds earlier steps of one run by replaying them. It caches the frame range that it has searched, so that a query
/// repeated during playback replays only the new steps.
class StepHistory {
public:
    StepHistory(std::shared_ptr<const ReplayStore> store, std::size_t runIndex)
        : store_(std::move(store)), runIndex_(runIndex) {}

    const InputLog& getInputs() const { return store_->inputs; }

    /// Returns a replay whose captured last step is the latest match, or null. The search ends at a step too far from
    /// any stored state to replay quickly, as before the checkpoint of a long recording that has just been opened.
    std::shared_ptr<const Replay> findLatestStep(const StepQuery& query);

    /// Discards the cached results that depend on the inputs of `frame` or later.
    void invalidateFrom(int frame);

private:
    /// No step that ends in [`minFrame`, `maxFrame`] matches, except `match`, which ends at `minFrame` if it is set.
    struct SearchedRange {
        int minFrame = 1;
        int maxFrame = 0;
        std::shared_ptr<const Replay> match;
    };

    Replay createReplay(const World& world) const;
    SearchedRange searchRange(const StepQuery& query, int minFrame, int maxFrame) const;

    std::shared_ptr<const ReplayStore> store_;
    std::size_t runIndex_;
    std::map<std::pair<int, int>, SearchedRange> searchedRanges_;
};

} // namespace carom
