#pragma once

#include "core/recording/checkpoint.h"
#include "core/timeline/keyframe_cache.h"

#include <deque>

namespace carom {

/// The inputs and stored states from which any frame of a timeline's runs can be replayed.
struct ReplayStore {
    InputLog inputs;
    std::optional<CollisionRule> comparisonRule; ///< The rule of run 1, if there is one.
    KeyframeCache keyframes;
    Checkpoints checkpoints;
    /// The worlds before the last step of the two latest seeks, so that a drag or a pause replays only one step.
    std::deque<WorldSnapshots> recentStepStarts;

    /// Returns the latest stored world of run `runIndex` at or before `maxFrame`, which must not be negative.
    const World& findLatestWorld(std::size_t runIndex, int maxFrame) const;
};

} // namespace carom
