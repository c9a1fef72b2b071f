#include "core/timeline/step_history.h"

namespace carom {
namespace {

constexpr std::size_t maxCachedRangeCount = 4;
/// The limit on steps × bodies for one replay from a stored state.
constexpr std::ptrdiff_t maxReplayCost = 1'000'000;

} // namespace

std::shared_ptr<const Replay> StepHistory::findLatestStep(const StepQuery& query) {
    const int minFrame = std::max(query.minFrame, 1);
    if (minFrame > query.maxFrame)
        return {};
    if (searchedRanges_.size() >= maxCachedRangeCount && !searchedRanges_.contains(query.cacheKey))
        searchedRanges_.clear();
    SearchedRange& range = searchedRanges_[query.cacheKey];
    if (query.maxFrame < range.minFrame || minFrame > range.maxFrame) {
        range = searchRange(query, minFrame, query.maxFrame);
    } else if (query.maxFrame > range.maxFrame) {
        if (SearchedRange laterRange = searchRange(query, range.maxFrame + 1, query.maxFrame); laterRange.match)
            range = std::move(laterRange);
        range.maxFrame = query.maxFrame;
    }
    if (!range.match && minFrame < range.minFrame) {
        const SearchedRange earlierRange = searchRange(query, minFrame, range.minFrame - 1);
        range = {earlierRange.minFrame, range.maxFrame, earlierRange.match};
    }
    return range.minFrame >= minFrame ? range.match : nullptr;
}

void StepHistory::invalidateFrom(int frame) {
    std::erase_if(searchedRanges_, [frame](const auto& entry) { return entry.second.minFrame >= frame; });
    for (auto& [key, range] : searchedRanges_)
        range.maxFrame = std::min(range.maxFrame, frame - 1);
}

Replay StepHistory::createReplay(const World& world) const {
    return Replay(world, runIndex_ == 0 ? std::nullopt : store_->comparisonRule, store_->checkpoints);
}

/// Replays the intervals between stored states, latest first.
StepHistory::SearchedRange StepHistory::searchRange(const StepQuery& query, int minFrame, int maxFrame) const {
    for (int endFrame = maxFrame; endFrame >= minFrame;) {
        const World& startWorld = store_->findLatestWorld(runIndex_, endFrame - 1);
        if ((endFrame - startWorld.frame) * std::max(std::ssize(startWorld.bodies), 10Z) > maxReplayCost)
            break;
        auto replay = std::make_shared<Replay>(createReplay(startWorld));
        std::shared_ptr<const World> worldBeforeMatch;
        while (replay->getWorld().frame < endFrame) {
            replay->stepForward(store_->inputs, replay->getWorld().frame + 1 >= minFrame);
            if (replay->hasCapturedStep() && query.isMatch(*replay))
                worldBeforeMatch = replay->getPreviousSnapshot();
        }
        if (worldBeforeMatch) {
            if (worldBeforeMatch->frame + 1 < endFrame) {
                replay->restoreWorld(*worldBeforeMatch);
                replay->stepForward(store_->inputs, true);
            }
            return {worldBeforeMatch->frame + 1, maxFrame, std::move(replay)};
        }
        endFrame = startWorld.frame;
    }
    return {minFrame, maxFrame, {}};
}

} // namespace carom
