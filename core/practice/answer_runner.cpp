#include "core/practice/answer_runner.h"

#include "core/practice/error_analyzer.h"
#include "core/practice/limits.h"
#include "core/practice/value_codec.h"
#include "core/script/message_prefix.h"

#include <QRegularExpression>

namespace carom::practice {
namespace {

/// Only p5.js 2 waits for an `async` `setup`. The version must be known before the worker may see `code`.
int selectP5Version(const QString& code) {
    static const QRegularExpression pattern(R"(^[^/\n]*(async\s+function\s+setup\b|\bsetup\s*=\s*async\b))",
                                            QRegularExpression::MultilineOption);
    return code.contains(pattern) ? 2 : 1;
}

} // namespace

QStringList CallResults::getConsoleOutput(int callIndex) const {
    return outputs[QString::number(callIndex)].toVariant().toStringList();
}

AnswerRunner::AnswerRunner(const Exercise& exercise, const QString& code, AnswerWorker& worker,
                           SketchRunner::Analysis analysis)
    : exercise_(exercise), code_(QString(code).replace(QRegularExpression("\r\n?"), "\n")), worker_(worker) {
    if (code_.size() > maxCodeLength)
        throw ScriptError(GradeReport::makeError(
            tr("The code has %L1 characters, which exceeds the limit of %L2.").arg(code_.size()).arg(maxCodeLength)));
    runInWorker([&] {
        runner_ = worker_.startProcess(selectP5Version(code_), analysis);
        const QJsonObject answer{{"source", code_}, {"functionName", exercise_.spec.functionName}};
        return runner_ && runner_->queryFork({answer}, worker_.shouldStop);
    });
}

CallResults AnswerRunner::callFunction(std::span<const NamedArguments> calls, bool capturesOutput) {
    std::optional<QJsonObject> reply;
    runInWorker([&] {
        reply = runner_->queryFork({{{"capturesOutput", capturesOutput}}, encodeCalls(calls)}, worker_.shouldStop);
        return reply.has_value();
    });
    CallResults results{reply->value("results").toArray(), reply->value("outputs").toObject()};
    if (const QJsonValue error = reply->value("error"); error.isObject()) {
        results.error = describeError(error);
        if (error["phase"] != "call")
            throw ScriptError(*results.error);
    }
    if (results.error ? results.values.size() >= std::ssize(calls) : results.values.size() != std::ssize(calls))
        throw ScriptError(GradeReport::makeError(
            tr("The results are incomplete. Check for code that changes a built-in object, such as Array.")));
    return results;
}

FrameTrace AnswerRunner::collectTrace() {
    FrameTrace trace;
    runInWorker([&] {
        trace = runner_->collectTrace();
        return true;
    });
    return trace;
}

Value AnswerRunner::convertResult(const QJsonValue& result, const Value& expected) const {
    if (std::optional<Value> value = decodeResult(result, expected))
        return *std::move(value);
    const ErrorAnalyzer analyzer(exercise_, code_);
    throw ScriptError(result.isNull() ? analyzer.reportMissingReturn()
                                      : analyzer.reportWrongType(formatResult(result), expected));
}

void AnswerRunner::runInWorker(const std::function<bool()>& operation) {
    GradeReport report;
    try {
        if (operation())
            return;
        report.message = tr("The grading was canceled.");
    } catch (const SketchError& error) {
        report = describeFailure(error);
    } catch (const FileError& error) {
        report.message = tr("Internal error: %1. The code was not graded.").arg(error.message);
    }
    worker_.killProcesses();
    throw ScriptError(report);
}

GradeReport AnswerRunner::describeFailure(const SketchError& error) const {
    using enum ScriptProcess::Failure;
    const QString& functionName = exercise_.spec.functionName;
    if (!error.failure)
        return GradeReport::makeError(tr("The code was stopped: %1.").arg(error.cause), error.line);
    if (error.failure == Timeout)
        return GradeReport::makeError(
            tr("Timeout: %1() exceeded the CPU time limit of %2 s. Check for an infinite loop.")
                .arg(functionName, QString::number(scriptTimeoutSeconds)),
            error.line);
    if (error.failure == OutOfMemory)
        return GradeReport::makeError(tr("Out of memory: %1() exceeded the memory limit of %2 MB. Check for an array "
                                         "or a string that keeps growing.")
                                          .arg(functionName, QString::number(ScriptProcess::maxMemoryBytes >> 20)));
    return GradeReport::makeError(
        tr("Internal error: the worker process crashed or sent an invalid message. The code was not graded."));
}

/// `error` is an `AnswerError` of the runtime's practice/answer.ts.
GradeReport AnswerRunner::describeError(const QJsonValue& error) const {
    const ErrorAnalyzer analyzer(exercise_, code_);
    const QString text = error["text"].toString();
    const int line = SketchError({}, 0, {}, error["stack"].toString()).line;
    const QStringList libraryNames = error["libraryNames"].toVariant().toStringList();
    if (error["phase"] == "lookup")
        return analyzer.reportMissingFunction();
    if (error["phase"] == "load" && text.startsWith("SyntaxError"))
        return analyzer.analyzeSyntaxError(text, line);
    return analyzer.analyzeException(text, line, libraryNames);
}

} // namespace carom::practice
