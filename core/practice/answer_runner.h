#pragma once

#include "core/practice/answer_worker.h"
#include "core/practice/exercise.h"
#include "core/practice/grade_report.h"

namespace carom::practice {

/// Thrown when code produces no result that can be compared with the expected value.
struct ScriptError : std::exception {
    explicit ScriptError(GradeReport errorReport) : report(std::move(errorReport)) {}

    GradeReport report;
};

struct CallResults {
    QJsonArray values;                ///< For `decodeResult()`: one for each call before the first that threw.
    QJsonObject outputs;              ///< The lines printed, by the index of the call.
    std::optional<GradeReport> error; ///< Of the call after the last of `values`.

    QStringList getConsoleOutput(int callIndex) const;
};

/// Runs code on the real p5.js, and calls the exercise's function. The worker receives only the code and the arguments.
/// Every function throws `ScriptError` if the code does not load, exceeds a limit or is canceled. After either of the
/// last two, or once `worker` has run other code, the runner cannot be used.
class AnswerRunner {
    Q_DECLARE_TR_FUNCTIONS(AnswerRunner)

public:
    /// `exercise` and `worker` must outlive the runner.
    AnswerRunner(const Exercise& exercise, const QString& code, AnswerWorker& worker,
                 SketchRunner::Analysis analysis = SketchRunner::Analysis::None);

    /// All of `calls` together have the time limit of a sketch's frame.
    CallResults callFunction(std::span<const NamedArguments> calls, bool capturesOutput = false);
    /// Requires `Analysis::Trace`. Returns the steps of the last `callFunction()`.
    FrameTrace collectTrace();

    /// Converts an element of `CallResults::values` to the type of `expected`.
    Value convertResult(const QJsonValue& result, const Value& expected) const;

private:
    /// `operation` returns false if it was canceled.
    void runInWorker(const std::function<bool()>& operation);
    GradeReport describeFailure(const SketchError& error) const;
    GradeReport describeError(const QJsonValue& error) const;

    const Exercise& exercise_;
    QString code_;
    AnswerWorker& worker_;
    SketchRunner* runner_ = nullptr;
};

} // namespace carom::practice
