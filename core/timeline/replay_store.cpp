#include "core/timeline/replay_store.h"

namespace carom {

const World& ReplayStore::findLatestWorld(std::size_t runIndex, int maxFrame) const {
    const World* latestWorld = &keyframes.findLatest(maxFrame)[runIndex];
    const auto considerSnapshots = [&](const WorldSnapshots& worlds) {
        if (worlds.front()->frame > latestWorld->frame && worlds.front()->frame <= maxFrame)
            latestWorld = worlds[runIndex].get();
    };
    std::ranges::for_each(recentStepStarts, considerSnapshots);
    for (const Checkpoint& checkpoint : checkpoints)
        if (checkpoint.getComparisonRule() == comparisonRule)
            considerSnapshots(checkpoint.previousWorlds);
    return *latestWorld;
}

} // namespace carom
