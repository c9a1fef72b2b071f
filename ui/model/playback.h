#pragma once

#include "core/frame/source_worker.h"
#include "ui/model/document.h"
#include "ui/model/playback_clock.h"

#include <QTimer>

namespace carom {

/// Chooses which frame of a document to show, and has a `SourceWorker` compute it. Every command returns at once, and
/// `playbackChanged()` follows when its frame is presented. The clock decides only how many fixed steps are taken,
/// never what they do, and its timer runs only while playing.
class Playback : public QObject {
    Q_OBJECT

public:
    using EventCallback = std::function<void(const std::optional<Event>&)>;

    explicit Playback(Document& document);

    /// Replaces the source with the document's, and presents its frame 0 at once, with no signal. That is a
    /// placeholder if it would take time.
    void openSource(const FrameOptions& options);
    /// Recomputes the frame if `options` differ from the current ones.
    void setOptions(const FrameOptions& options);

    /// Returns the presented frame, which is never null.
    const std::shared_ptr<const Frame>& getFrame() const { return frame_; }
    double getFrameTime() const { return frame_->time; }
    const World& getDisplayedWorld(std::size_t runIndex = 0) const { return *frame_->panes[runIndex].world; }
    const std::optional<StepPhase>& getStepPhase() const { return frame_->phase; }
    /// Returns the target of a seek in progress, or else `getFrameTime()`.
    double getTargetTime() const { return isSeeking() ? request_.time : frame_->time; }

    /// Whether the presented frame predates an edit to the document.
    bool isFrameOutdated() const { return presentedId_ < editRequestId_; }
    /// Whether some command has yet to take effect. Ticks of playback do not count.
    bool isBusy() const;

    /// Returns the name of the bookmark at which playback is paused, or an empty string.
    QString findBookmarkName() const;

    /// Returns a notice about a long replay or slow playback, or an empty string.
    QString formatStatus() const;

    bool isPlaying() const { return isPlaying_; }
    /// Pausing stays on the presented frame, even if the worker is further on.
    void setPlaying(bool isPlaying);
    double getSpeed() const { return speed_; }
    void setSpeed(double speed);
    /// Returns a moving average of the achieved fraction of `getSpeed()`, in (0, 1].
    double getAchievedSpeedRatio() const { return achievedSpeedRatio_; }

    /// Cancels any seek or search in progress.
    void seekTo(double frameTime);
    void pauseAtTime(double frameTime);

    // The commands below are in playback_commands.cpp. Each pauses, and acts on the result of the one before.

    void stepFrames(int frameCount);
    /// From a whole frame, the phases are those of the next step; from inside a step, those of that step.
    void seekToNextStepPhase();
    /// These also activate the run that has the collision. `onNotFound` is called if there is none.
    void seekToNextCollision(std::function<void()> onNotFound);
    void seekToPreviousCollision(std::function<void()> onNotFound);
    /// Searches only the run `runIndex`, and does not seek. `onResult` is not called if the search is canceled.
    void findNextCollision(std::size_t runIndex, EventCallback onResult);

    /// Selects the body whose collisions are sought and paused at; 0 for any.
    void setTrackedBody(int bodyId) { trackedBodyId_ = bodyId; }
    /// Selects the expression whose changes are a sketch's events.
    void setTrackedExpression(const QString& expression) { trackedExpression_ = expression; }
    const QString& getTrackedExpression() const { return trackedExpression_; }
    void setPauseOnCollision(bool enabled) { pausesOnCollision_ = enabled; }
    void setPauseOnDivergence(bool enabled) { pausesOnDivergence_ = enabled; }

    /// Returns the run that is being explained.
    std::size_t getActiveRunIndex() const { return std::min(activeRunIndex_, frame_->panes.size() - 1); }
    /// Does nothing during the walkthrough of a step.
    void setActiveRun(std::size_t runIndex);

Q_SIGNALS:
    void aboutToStep();
    void playbackChanged();
    /// Emitted on the worker's thread.
    void workerDelivered(QPrivateSignal);

private:
    using SearchFunction = std::optional<Event> (FrameSource::*)(const EventQuery&, const StopCondition&);

    bool isSeeking() const { return isPending_ && !request_.isRealTime; }
    /// Sends `request` with the current options, as the new position.
    void requestPosition(const FrameRequest& request);
    void seekToEditedFrame(int frame);

    void handleDelivery();
    void handleTick();
    void presentNewestFrame();
    void finishRequest();
    void advanceTicks(qint64 tickCount);

    /// Pauses, and runs `command` once all earlier commands have finished.
    void enqueueCommand(std::function<void()> command);
    void runQueuedCommands();
    void startSearch(SearchFunction search, std::optional<std::size_t> onlyRunIndex, EventCallback onResult);
    void seekToCollision(SearchFunction search, std::function<void()> onNotFound);

    Document& document_;
    std::shared_ptr<const Frame> frame_;
    FrameOptions options_;

    FrameRequest request_;                ///< The last request; once finished, one that gives `frame_` again.
    bool isPending_ = false;              ///< The position of `request_` has not been presented yet.
    std::uint64_t lastRequestId_ = 0;     ///< The members below are request ids too.
    std::uint64_t positionRequestId_ = 0; ///< The first request for the current position.
    std::uint64_t editRequestId_ = 0;     ///< The first request after the last edit.
    std::uint64_t minPresentableId_ = 0;  ///< Earlier ones are for another document, or beyond a pause.
    std::uint64_t presentedId_ = 0;
    bool isSearching_ = false;
    std::deque<std::function<void()>> queuedCommands_;

    bool isPlaying_ = false;
    double resumeTime_ = 0;
    double speed_ = 1;
    double achievedSpeedRatio_ = 1;
    Range<double> tickInterval_; ///< From where the last tick started, to where it would end at full speed.
    bool pausesOnCollision_ = false;
    bool pausesOnDivergence_ = false;
    int trackedBodyId_ = 0;
    QString trackedExpression_;
    std::size_t activeRunIndex_ = 0;

    QTimer timer_{this};
    PlaybackClock clock_;
    SourceWorker worker_; ///< Last, so that its thread stops before the other members are destroyed.
};

} // namespace carom
