#include "ui/model/playback.h"

#include "core/lesson/display_text.h"
#include "core/recording/frame_time.h"
#include "core/sim/limits.h"

#include <utility>

namespace carom {
namespace {

constexpr qint64 maxCatchUpTicks = 3;
constexpr double frameTimeEpsilon = 1e-6;

} // namespace

Playback::Playback(Document& document) : document_(document), worker_([this] { Q_EMIT workerDelivered({}); }) {
    connect(this, &Playback::workerDelivered, this, &Playback::handleDelivery, Qt::QueuedConnection);
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Playback::handleTick);
    connect(&document, &Document::sourceInvalidated, this, [this] { worker_.setSource(document_.createSource()); });
    connect(&document, &Document::inputsEdited, this, [this](const SourceEdit& edit) {
        worker_.postTask([edit](FrameSource& source, const std::stop_token&) {
            source.applyInputEdit(edit);
            return SourceWorker::Completion();
        });
        editRequestId_ = lastRequestId_ + 1;
    });
    connect(&document, &Document::frameRequested, this, &Playback::seekToEditedFrame);
    openSource({});
}

void Playback::openSource(const FrameOptions& options) {
    std::unique_ptr<FrameSource> source = document_.createSource();
    options_ = options;
    request_ = {.options = options};
    frame_ = source->seekFrame(request_, {{}, std::chrono::milliseconds(0)});
    worker_.setSource(std::move(source));
    presentedId_ = editRequestId_ = lastRequestId_;
    minPresentableId_ = lastRequestId_ + 1;
    isPending_ = isSearching_ = false;
    queuedCommands_.clear();
    activeRunIndex_ = 0;
}

void Playback::setOptions(const FrameOptions& options) {
    options_ = options;
    // A request would cancel the search, so the options wait for its end.
    if (isSearching_ || request_.options == options)
        return;
    request_.options = options;
    lastRequestId_ = worker_.requestFrame(request_);
}

bool Playback::isBusy() const {
    return isSearching_ || frame_->options != options_ ||
           (!request_.isRealTime && (isPending_ || presentedId_ < lastRequestId_));
}

QString Playback::findBookmarkName() const {
    const Bookmarks& bookmarks = document_.getBookmarks();
    const auto bookmark = bookmarks.find(frame_->index);
    return isPlaying_ || frame_->time != frame_->index || bookmark == bookmarks.end() ? QString()
                                                                                      : bookmark->second.simplified();
}

QString Playback::formatStatus() const {
    if (!frame_->isTargetReached && getTargetTime() != frame_->time)
        return tr("Replaying to frame %1… Esc stops here.").arg(formatLocalizedNumber(getTargetTime()));
    if (isPlaying_ && achievedSpeedRatio_ < 0.85)
        return tr("Too heavy for real time: running at %1% of the chosen speed.")
            .arg(qRound(achievedSpeedRatio_ * 20) * 5);
    return {};
}

void Playback::setPlaying(bool isPlaying) {
    if (std::exchange(isPlaying_, isPlaying) == isPlaying)
        return;
    if (isPlaying) {
        queuedCommands_.clear();
        if (request_.phase || isSearching_)
            requestPosition({frame_->time});
        resumeTime_ = getTargetTime();
        achievedSpeedRatio_ = 1;
        clock_.restartClock();
        timer_.start(clock_.computeDelayMs());
    } else {
        timer_.stop();
        if (!isSeeking()) {
            minPresentableId_ = lastRequestId_ + 1;
            requestPosition({frame_->time});
        }
    }
    Q_EMIT playbackChanged();
}

void Playback::setSpeed(double speed) {
    speed_ = speed;
    Q_EMIT playbackChanged();
}

void Playback::seekTo(double frameTime) {
    queuedCommands_.clear();
    requestPosition({frameTime});
    Q_EMIT playbackChanged();
}

void Playback::pauseAtTime(double frameTime) {
    setPlaying(false);
    seekTo(frameTime);
}

void Playback::setActiveRun(std::size_t runIndex) {
    if (!request_.phase && std::exchange(activeRunIndex_, runIndex) != runIndex)
        Q_EMIT playbackChanged();
}

void Playback::requestPosition(const FrameRequest& request) {
    request_ = request;
    request_.time = snapToFrame(std::clamp<double>(request_.time, 0, limits::maxFrameCount));
    request_.options = options_;
    positionRequestId_ = lastRequestId_ = worker_.requestFrame(request_);
    isPending_ = true;
    isSearching_ = false;

    // While playing, an edit applies at the frame being computed, so that it never forces a rewind.
    const int targetFrame = ceilToFrame(request_.time);
    const int editFrame = request_.isRealTime ? targetFrame : isFrameOutdated() ? document_.getFrame() : frame_->index;
    document_.setCursor(editFrame, targetFrame);
}

/// An input during playback keeps the tick's fractional time and breakpoints.
void Playback::seekToEditedFrame(int frame) {
    editRequestId_ = lastRequestId_ + 1;
    queuedCommands_.clear();
    if (isPlaying_ && frame == ceilToFrame(request_.time))
        requestPosition({.time = request_.time, .breakpoints = request_.breakpoints});
    else
        requestPosition({static_cast<double>(frame)});
    Q_EMIT playbackChanged();
}

/// The frame of a tick waits for the next tick, so that the worker steps while the window paints.
void Playback::handleDelivery() {
    worker_.runCompletions();
    if (!timer_.isActive())
        handleTick();
    else if (!request_.isRealTime)
        presentNewestFrame();
}

void Playback::handleTick() {
    presentNewestFrame();
    // If the worker is late, its delivery is the next tick.
    if (!isPlaying_ || (isPending_ && (request_.isRealTime || frame_->time != request_.time)))
        return;
    if (const qint64 tickCount = clock_.takeDueTicks(); tickCount > 0)
        advanceTicks(tickCount);
    if (isPlaying_)
        timer_.start(clock_.computeDelayMs());
}

void Playback::presentNewestFrame() {
    std::optional<SourceWorker::Delivery> delivery = worker_.takeDelivery();
    if (!delivery || delivery->requestId < minPresentableId_)
        return;
    presentedId_ = delivery->requestId;
    frame_ = std::move(delivery->frame);
    if (!isFrameOutdated())
        document_.setPresentedFrame(frame_);
    if (isPending_ && presentedId_ >= positionRequestId_) {
        // A tick can replace a seek that had to replay from far back, which must then be resumed.
        if (request_.isRealTime && frame_->time < tickInterval_.min && !frame_->isLast)
            requestPosition({tickInterval_.min});
        else if (frame_->isTargetReached || request_.isRealTime)
            finishRequest();
        else
            document_.setCursor(frame_->index, ceilToFrame(request_.time));
    }
    Q_EMIT playbackChanged();
    runQueuedCommands();
}

void Playback::finishRequest() {
    if (request_.isRealTime) {
        const double ratio = (frame_->time - tickInterval_.min) / (tickInterval_.max - tickInterval_.min);
        achievedSpeedRatio_ += (std::min(ratio, 1.0) - achievedSpeedRatio_) / 20;
    }
    isPending_ = false;
    if (frame_->phase)
        request_.phase->bodyId = frame_->phase->bodyId;
    else
        request_ = {frame_->time, request_.options};
    document_.setCursor(frame_->index, frame_->index);
    activeRunIndex_ = frame_->breakpointRunIndex.value_or(activeRunIndex_);
    if (frame_->breakpointRunIndex || frame_->isLast || frame_->time == limits::maxFrameCount)
        setPlaying(false);
}

void Playback::advanceTicks(qint64 tickCount) {
    Q_EMIT aboutToStep();
    const double time = frame_->time;
    const int loopFrame = document_.getLoopFrame();
    if (loopFrame > 0 && time >= loopFrame)
        return document_.restartLoop();

    const double speed = speed_ * frame_->framesPerTick;
    const double startTime = speed >= 1 ? std::floor(time) : time;
    tickInterval_ = {startTime, startTime + static_cast<double>(tickCount) * speed};
    FrameRequest request{
        .time = std::min<double>(startTime + static_cast<double>(std::min(tickCount, maxCatchUpTicks)) * speed,
                                 loopFrame > 0 ? loopFrame : limits::maxFrameCount),
        .isRealTime = true};
    if (pausesOnCollision_ || (pausesOnDivergence_ && frame_->panes.size() > 1)) {
        // A rule that tests before it moves has impacts exactly at the presented frame. Only resuming there skips them.
        const double searchTime = time == resumeTime_ ? time : time - frameTimeEpsilon;
        request.breakpoints = {
            {searchTime, trackedBodyId_, getActiveRunIndex()}, pausesOnCollision_, pausesOnDivergence_};
    }
    requestPosition(request);
}

} // namespace carom
