#pragma once

#include "core/practice/null_canvas_backend.h"
#include "core/sketch/sketch_runner.h"

#include <map>

namespace carom::practice {

/// Provides a new sandboxed process for each answer, one at a time and on one thread. The process is a fork of a server
/// that has loaded p5.js and never receives an answer, so it starts quickly and holds nothing of any other answer.
class AnswerWorker {
public:
    explicit AnswerWorker(StopCondition stopCondition = {}) : shouldStop(std::move(stopCondition)) {}

    /// Ends the previous process. Returns the runner of a new one that waits for its answer, or null if canceled.
    /// Throws `FileError`.
    SketchRunner* startProcess(int p5Version, SketchRunner::Analysis analysis);
    /// Required after a runner has failed or been canceled.
    void killProcesses() { servers_.clear(); }

    StopCondition shouldStop;

private:
    struct Server {
        SketchRecording recording;
        NullCanvasBackend backend;
        std::optional<SketchRunner> runner;
    };

    std::map<std::pair<int, SketchRunner::Analysis>, Server> servers_;
};

} // namespace carom::practice
