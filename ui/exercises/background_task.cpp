#include "ui/exercises/background_task.h"

namespace carom::practice {

BackgroundTask::BackgroundTask() {
    connect(this, &BackgroundTask::callbackPosted, this, &BackgroundTask::runNextCallback, Qt::QueuedConnection);
}

void BackgroundTask::startTask(std::function<void(const StopCondition&)> task) {
    cancelTask();
    thread_ = std::jthread([task = std::move(task)](const std::stop_token& stopToken) {
        task({stopToken, std::chrono::milliseconds::max()});
    });
}

void BackgroundTask::cancelTask() {
    thread_ = {};
    callbacks_.clear();
}

void BackgroundTask::postCallback(std::function<void()> callback) {
    {
        const std::scoped_lock lock(mutex_);
        callbacks_.push_back(std::move(callback));
    }
    Q_EMIT callbackPosted();
}

void BackgroundTask::runNextCallback() {
    std::unique_lock lock(mutex_);
    if (callbacks_.empty())
        return;
    const std::function<void()> callback = std::move(callbacks_.front());
    callbacks_.pop_front();
    lock.unlock();
    callback();
}

} // namespace carom::practice
