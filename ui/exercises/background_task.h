#pragma once

#include "core/frame/stop_condition.h"

#include <QObject>

#include <deque>
#include <mutex>
#include <thread>

namespace carom::practice {

/// Runs one function at a time on another thread, which hands its results to this object's thread.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    BackgroundTask();

    /// Cancels the previous task first.
    void startTask(std::function<void(const StopCondition&)> task);
    /// Waits for the task to stop, and drops the callbacks that have not run.
    void cancelTask();
    /// For the task: queues `callback` to run on this object's thread.
    void postCallback(std::function<void()> callback);

Q_SIGNALS:
    void callbackPosted();

private:
    void runNextCallback();

    std::mutex mutex_;
    std::deque<std::function<void()>> callbacks_;
    std::jthread thread_; ///< Last, so that it is joined before the other members are destroyed.
};

} // namespace carom::practice
