#pragma once

#include "core/frame/stop_condition.h"
#include "core/io/progress_callback.h"
#include "core/sketch/canvas_backend.h"
#include "core/sketch/diagnostics.h"
#include "core/sketch/frame_trace.h"
#include "core/sketch/sketch.h"
#include "core/sketch/sketch_control.h"
#include "core/sketch/variables.h"

#include <functional>

namespace carom {

/// Runs a sketch in a worker process, a frame at a time, and answers its requests for files and pixels.
///
/// If the sketch throws, uses something unsupported or exceeds a limit, a function throws `SketchError`, and the runner
/// cannot be used again.
class SketchRunner {
public:
    enum class MessageKind : std::uint8_t { Console, Warning };
    /// All but `None` instrument the code, which runs the same but slower.
    enum class Analysis : std::uint8_t { None, Trace, Diagnosis };
    /// May be empty.
    using MessageHandler = std::function<void(MessageKind kind, const QString& text)>;

    /// Selects the values of a snapshot.
    struct VariableQuery {
        QStringList watchExpressions; ///< If empty, all variables.
        int maxArrayLength = 1000;
        int maxValueCount = 500'000;
        bool listsArrayLengths = false;
    };

    static constexpr int maxShapeCount = 200'000;

    /// `recording` and `backend` must outlive the runner. The inputs of `recording` may change from
    /// `getNextInputFrame()` on.
    SketchRunner(const SketchRecording& recording, VariableQuery query, CanvasBackend& backend,
                 MessageHandler messageHandler, Analysis analysis = Analysis::None,
                 ScriptProcess::Mode mode = ScriptProcess::Mode::Sketch);

    /// Traces up to this many steps of each frame that starts from now on. Requires `Analysis::Trace`.
    void setMaxStepCount(int maxStepCount) { maxStepCount_ = maxStepCount; }

    /// Returns the last finished frame. Frame 0 is the end of `setup()`, and before that it is -1.
    int getFrame() const { return frame_; }
    /// Returns the first frame whose inputs the sketch has not received.
    int getNextInputFrame() const { return isBusy_ ? frame_ + 1 : frame_; }

    /// Finishes the next frame. If `shouldStop` becomes true first, returns false, and the next call continues.
    bool advanceFrame(const StopCondition& shouldStop = {});
    /// Does nothing if `frame` has passed. A sketch that has stopped keeps its last state. Returns false if
    /// `progressCallback`, which receives each frame, or `shouldStop` cancels.
    bool advanceToFrame(int frame, const ProgressCallback& progressCallback = {}, const StopCondition& shouldStop = {});

    // The functions below describe `getFrame()`, and require that the next frame has not been started.

    /// Returns the id of the sketch's canvas in the backend, or 0 if it has none.
    int getCanvasId() const { return canvasId_; }
    /// Returns the ticks of 1/60 s since the frame before.
    int getTickCount() const { return tickCount_; }
    /// Empty unless the recording is interactive.
    const std::shared_ptr<const SketchControls>& getControls() const { return controls_; }
    /// A runner must be given the same `reader` each time.
    VariableSnapshot collectVariables(VariableReader& reader);
    /// Requires `Analysis::Trace`. The shapes are complete even if no steps were traced.
    FrameTrace collectTrace() { return readFrameTrace(sendQuery("trace").header["answer"].toObject()); }
    /// Requires `Analysis::Diagnosis`. Returns the runtime's `findings`, and a `cutoffFrame` if it stopped early.
    QJsonObject collectFindings() { return sendQuery("findings").header["answer"].toObject(); }

    // These require a fork server that has finished frame 0. The runtime's practice/answer.ts has their messages.

    void startFork();
    /// Returns false if the runner cannot be used again.
    [[nodiscard]] bool endFork() { return process_.endFork(); }
    /// Returns the fork's reply. If `shouldStop` becomes true first, returns nothing, and the runner cannot be used
    /// again.
    std::optional<QJsonObject> queryFork(const ScriptMessage& query, const StopCondition& shouldStop);

private:
    ScriptMessage sendQuery(const char* name) { return *exchangeQuery({{{"query", name}}}, {}); }
    std::optional<ScriptMessage> exchangeQuery(const ScriptMessage& query, const StopCondition& shouldStop);
    /// Returns the next `finishFrame` request, which is left without a reply, unless `shouldStop` becomes true first.
    std::optional<ScriptMessage> serveRequests(const StopCondition& shouldStop);
    ScriptMessage handleRequest(const ScriptMessage& request);
    ScriptMessage readFile(const QString& encodedPath) const;
    QJsonObject makeConfiguration() const;
    [[noreturn]] void throwError(const QString& cause, const QString& stack = {}) const;
    [[noreturn]] void throwFailure(ScriptProcess::Failure failure, const QString& stack = {}) const;

    const SketchRecording& recording_;
    VariableQuery query_;
    CanvasBackend& backend_;
    MessageHandler messageHandler_;
    Analysis analysis_;
    int maxStepCount_ = 0;
    ScriptProcess::Mode mode_;
    ScriptProcess process_;
    int frame_ = -1;
    bool isBusy_ = true; ///< The frame after `frame_` has been started.
    bool isStopped_ = false;
    int canvasId_ = 0;
    int tickCount_ = 0;
    std::shared_ptr<const SketchControls> controls_ = std::make_shared<SketchControls>();
};

/// Returns the error of a plain run up to `lastFrame`. An instrumented run's would quote the instrumentation, or come
/// from its slowness.
std::optional<SketchError> findPlainError(const SketchRecording& recording, CanvasBackend& backend, int lastFrame,
                                          const StopCondition& shouldStop = {});

} // namespace carom
