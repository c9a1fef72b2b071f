#include "core/timeline/timeline.h"

#include "core/sim/limits.h"
#include "core/timeline/step_history.h"

#include <ranges>

namespace carom {
namespace {

/// Returns a frame past the end of any timeline if `inputs` is empty.
int getFirstFrame(const InputLog& inputs) {
    return inputs.empty() ? limits::maxFrameCount + 1 : inputs.front().frame;
}

} // namespace

Timeline::Timeline(World initialWorld, InputLog inputs, std::optional<CollisionRule> comparisonRule,
                   std::size_t byteBudget, Checkpoints checkpoints)
    : initialWorld_(std::move(initialWorld)),
      store_(std::make_shared<ReplayStore>(std::move(inputs), comparisonRule, KeyframeCache(byteBudget))) {
    rewindToStart();
    setCheckpoints(std::move(checkpoints));
}

std::optional<Checkpoint> Timeline::createCheckpoint() const {
    if (!runs_.front().hasCapturedStep())
        return {};
    return Checkpoint{.appliedInputCount = getFrameInputs(store_->inputs, getFrame()).size(),
                      .worlds = {std::from_range, runs_ | std::views::transform(&Replay::getSnapshot)},
                      .previousWorlds = getPreviousWorlds(),
                      .summary = std::make_shared<const RunSummary>(summary_)};
}

void Timeline::seekToFrame(int targetFrame, const std::function<bool()>& isCancelled) {
    targetFrame = std::clamp(targetFrame, 0, limits::maxFrameCount);
    if (targetFrame == getFrame() && (targetFrame == 0 || runs_.front().hasCapturedStep()))
        return;
    // The last step is always replayed, so that each run has its log and capture.
    restoreLatestState(std::max(targetFrame - 1, 0));
    if (targetFrame == 0)
        return;
    for (bool isLastStep = false; !isLastStep;) {
        isLastStep = getFrame() + 1 == targetFrame || (isCancelled && isCancelled());
        stepRuns(isLastStep, targetFrame);
    }
    std::erase_if(store_->recentStepStarts,
                  [&](const auto& worlds) { return worlds.front()->frame == getFrame() - 1; });
    store_->recentStepStarts.push_front(getPreviousWorlds());
    store_->recentStepStarts.resize(std::min(store_->recentStepStarts.size(), 2UZ));
}

void Timeline::replaceInputs(const InputEdit& edit) {
    const InputLog replacedInputs = exchangeTail(store_->inputs, edit.keptCount, edit.tail);
    const int changedFrame = std::min(getFirstFrame(replacedInputs), getFirstFrame(edit.tail));
    invalidateAfter(changedFrame);
    setCheckpoints(edit.checkpoints);
    if (changedFrame > getFrame())
        return;
    if (changedFrame == 0) {
        rewindToStart();
    } else if (changedFrame < getFrame() || getFirstFrame(replacedInputs) == changedFrame) {
        restoreLatestState(changedFrame - 1);
    } else {
        for (Replay& run : runs_)
            run.applyToWorld(getFrameInputs(edit.tail, changedFrame));
        storeKeyframe(changedFrame);
    }
}

void Timeline::startSampling(int bodyId) {
    (samples_ ? *samples_ : samples_.emplace()).trackBody(bodyId);
}

void Timeline::stopSampling() {
    samples_.reset();
    samplingReplay_.reset();
}

bool Timeline::collectSamples(const std::function<bool()>& isCancelled) {
    samples_->recordSample(getWorld());
    while (samples_->findFirstMissingFrame() <= summary_.getEndFrame()) {
        const int missingFrame = samples_->findFirstMissingFrame();
        const int startFrame = std::max(missingFrame - 1, 0);
        if (!samplingReplay_ || samplingReplay_->getWorld().frame >= missingFrame ||
            samplingReplay_->getWorld().frame < store_->keyframes.findLatest(startFrame).front().frame)
            samplingReplay_ = forkReplay(startFrame);
        else
            samplingReplay_->stepForward(store_->inputs);
        samples_->recordStep(samplingReplay_->getWorld(), samplingReplay_->getLog());
        if (isCancelled && isCancelled())
            return false;
    }
    samplingReplay_.reset();
    return true;
}

std::size_t Timeline::getByteCount() const {
    return store_->keyframes.getByteCount() + store_->inputs.capacity() * sizeof(TimedInput) +
           summary_.impactFlags.capacity() / 8;
}

void Timeline::rewindToStart() {
    runs_.clear();
    runs_.push_back(Replay::fromStart(initialWorld_, store_->inputs, {}, store_->checkpoints));
    if (store_->comparisonRule)
        runs_.push_back(Replay::fromStart(initialWorld_, store_->inputs, store_->comparisonRule, store_->checkpoints));
    for (std::size_t runIndex = 0; runIndex < runs_.size(); ++runIndex)
        runs_[runIndex].setHistory(std::make_shared<StepHistory>(store_, runIndex));
    storeKeyframe(0);
}

void Timeline::setCheckpoints(Checkpoints checkpoints) {
    store_->checkpoints = std::move(checkpoints);
    for (Replay& run : runs_)
        run.setCheckpoints(store_->checkpoints);
    for (const Checkpoint& checkpoint : store_->checkpoints) {
        if (checkpoint.getComparisonRule() == store_->comparisonRule &&
            checkpoint.getFrame() > summary_.getEndFrame()) {
            summary_ = *checkpoint.summary;
            summary_.truncateAfter(checkpoint.getFrame());
        }
    }
}

void Timeline::restoreLatestState(int maxFrame) {
    if (getFrame() <= maxFrame && getFrame() >= store_->findLatestWorld(0, maxFrame).frame)
        return;
    for (std::size_t runIndex = 0; runIndex < runs_.size(); ++runIndex)
        runs_[runIndex].restoreWorld(store_->findLatestWorld(runIndex, maxFrame));
}

/// The step that ends at `frame` precedes that frame's inputs, so its impacts and divergence stay valid.
void Timeline::invalidateAfter(int frame) {
    if (samples_)
        samples_->invalidateFrom(frame);
    samplingReplay_.reset();
    for (const Replay& run : runs_)
        run.getHistory()->invalidateFrom(frame);
    store_->keyframes.invalidateFrom(frame);
    std::erase_if(store_->recentStepStarts, [frame](const auto& worlds) { return worlds.front()->frame >= frame; });
    summary_.truncateAfter(frame);
    if (mismatch_ && mismatch_->checkpointFrame > frame)
        mismatch_.reset();
}

void Timeline::stepRuns(bool captureStep, int targetFrame) {
    const bool checksDivergence =
        getFrame() == summary_.getEndFrame() && store_->comparisonRule && !summary_.divergence;
    summary_.stateHashes.recordHash(getWorld());
    if (samples_)
        samples_->recordSample(getWorld());
    for (Replay& run : runs_)
        run.stepForward(store_->inputs, captureStep || checksDivergence);
    summary_.impactFlags.resize(std::max(summary_.getEndFrame(), getFrame()) + 1);
    summary_.impactFlags[getFrame()] =
        std::ranges::any_of(runs_, [](const Replay& run) { return !run.getLog().impacts.empty(); });
    if (samples_)
        samples_->recordStep(getWorld(), runs_.front().getLog());
    if (checksDivergence) {
        const bool isFirstRunReference = getWorld().settings.rule == CollisionRule::Exact;
        summary_.divergence =
            isFirstRunReference ? findDivergence(runs_[1], runs_[0]) : findDivergence(runs_[0], runs_[1]);
    }
    checkAgainstCheckpoints();
    storeKeyframe(targetFrame);
}

void Timeline::checkAgainstCheckpoints() {
    const auto checkpoint = std::ranges::lower_bound(store_->checkpoints, getFrame(), {}, &Checkpoint::getFrame);
    if (checkpoint == store_->checkpoints.end() || (mismatch_ && mismatch_->frame <= getFrame()))
        return;
    const std::optional<std::uint64_t> expectedHash =
        getFrame() < checkpoint->getFrame() ? checkpoint->summary->stateHashes.findHash(getFrame()) : std::nullopt;
    if (expectedHash ? *expectedHash != computeHash(getWorld())
                     : std::ranges::any_of(runs_, &Replay::hasCheckpointMismatch))
        mismatch_ = {getFrame(), checkpoint->getFrame()};
}

void Timeline::storeKeyframe(int targetFrame) {
    if (store_->keyframes.shouldStore(getFrame(), targetFrame))
        store_->keyframes.storeKeyframe({std::from_range, runs_ | std::views::transform(&Replay::getWorld)},
                                        targetFrame);
}

WorldSnapshots Timeline::getPreviousWorlds() const {
    return {std::from_range, runs_ | std::views::transform(&Replay::getPreviousSnapshot)};
}

Replay Timeline::forkReplay(int maxFrame) const {
    const World& storedWorld = store_->keyframes.findLatest(maxFrame).front();
    Replay replay(getFrame() <= maxFrame && getFrame() > storedWorld.frame ? getWorld() : storedWorld, {},
                  store_->checkpoints);
    replay.skipToCheckpoint(store_->inputs, maxFrame);
    return replay;
}

} // namespace carom
