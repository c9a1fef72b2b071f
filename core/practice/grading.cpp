#include "core/practice/grading.h"

#include "core/practice/error_analyzer.h"
#include "core/practice/value_codec.h"

namespace carom::practice {
namespace {

constexpr int maxSampleCount = 20; ///< Of each of the passing and the failing cases.

QString formatMismatch(const ExerciseSpec& spec, const TestSuite& suite, int caseIndex, const Value& actual) {
    const QString expectedText = formatValue(suite.expectedValues[caseIndex]);
    if (!spec.hasScene())
        return ExerciseSpec::tr("%1() should return %2, but it returns %3.")
            .arg(spec.functionName, expectedText, formatValue(actual));
    return ExerciseSpec::tr("%1 So %2() should return %3, but it returns %4.")
        .arg(spec.explainExpected(suite.scenes[caseIndex]), spec.functionName, expectedText, formatValue(actual));
}

CaseSample makeSample(const TestSuite& suite, int caseIndex, const QString& actualText, bool isPassed) {
    return {formatArguments(suite.calls[caseIndex]), formatValue(suite.expectedValues[caseIndex]), actualText,
            isPassed};
}

/// In a scene, an array must not hold an argument by reference: a sketch mutates that vector in later frames.
void throwIfAliased(const Exercise& exercise, const QJsonValue& result) {
    if (const int argumentIndex = exercise.spec.hasScene() ? findAliasedArgument(result) : -1; argumentIndex >= 0)
        throw ScriptError(ErrorAnalyzer::reportAliasedVector(exercise.getParameterNames().value(argumentIndex)));
}

/// The example is the first failing case, because the cases with the simplest numbers come first. Stops at the first
/// case without a result.
GradeReport compareResults(const Exercise& exercise, const TestSuite& suite, const AnswerRunner& runner,
                           const CallResults& results) {
    GradeReport report{.verdict = Verdict::Pass, .caseCount = static_cast<int>(suite.calls.size())};
    int caseIndex = 0;
    try {
        for (; caseIndex < report.caseCount; ++caseIndex) {
            if (caseIndex == results.values.size())
                throw ScriptError(*results.error);
            const Value actual = runner.convertResult(results.values[caseIndex], suite.expectedValues[caseIndex]);
            throwIfAliased(exercise, results.values[caseIndex]);
            const bool isPassed = areApproximatelyEqual(actual, suite.expectedValues[caseIndex]);
            if ((isPassed ? caseIndex - report.failureCount : report.failureCount) < maxSampleCount)
                report.samples << makeSample(suite, caseIndex, formatValue(actual), isPassed);
            if (!isPassed && report.failureCount++ == 0) {
                report.verdict = Verdict::Fail;
                report.message = formatMismatch(exercise.spec, suite, caseIndex, actual);
                report.exampleIndex = caseIndex;
            }
        }
    } catch (const ScriptError& error) {
        report = error.report;
        report.exampleIndex = caseIndex;
    }
    return report;
}

} // namespace

GradeReport gradeCode(const Exercise& exercise, const TestSuite& suite, const QString& code, AnswerWorker& worker) {
    try {
        AnswerRunner runner(exercise, code, worker);
        const CallResults results = runner.callFunction(suite.calls, true);
        GradeReport report = compareResults(exercise, suite, runner, results);
        report.consoleOutput = results.getConsoleOutput(std::max(report.exampleIndex, 0));
        if (report.exampleIndex >= 0)
            report.argumentsText = formatArguments(suite.calls[report.exampleIndex]);
        return report;
    } catch (const ScriptError& error) {
        return error.report;
    }
}

std::optional<CaseTrace> traceCase(const Exercise& exercise, const TestSuite& suite, int caseIndex, const QString& code,
                                   AnswerWorker& worker) {
    try {
        AnswerRunner runner(exercise, code, worker, SketchRunner::Analysis::Trace);
        const CallResults results = runner.callFunction(std::span(suite.calls).subspan(caseIndex, 1));
        const Value& expected = suite.expectedValues[caseIndex];
        const std::optional<Value> actual = results.error ? std::nullopt : decodeResult(results.values[0], expected);
        const QString actualText = actual          ? formatValue(*actual)
                                   : results.error ? ExerciseSpec::tr("an error")
                                                   : formatResult(results.values[0]);
        return CaseTrace{makeSample(suite, caseIndex, actualText, actual && areApproximatelyEqual(*actual, expected)),
                         runner.collectTrace()};
    } catch (const ScriptError&) {
        return {};
    }
}

} // namespace carom::practice
