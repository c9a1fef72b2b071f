#include "core/practice/test_suite.h"

#include "core/practice/answer_runner.h"
#include "core/practice/error_hints.h"
#include "core/practice/test_cases.h"
#include "core/practice/value_codec.h"

#include <ranges>

namespace carom::practice {
namespace {

constexpr std::size_t minCaseCount = 100;

using Calls = std::vector<NamedArguments>;
using Results = std::vector<std::optional<Value>>;

[[noreturn]] void throwModelError(const QString& cause, const NamedArguments& arguments = {}) {
    throw FileError("answer: " + (arguments.empty()
                                      ? cause
                                      : ExerciseSpec::tr("for %1: %2").arg(formatArguments(arguments), cause)));
}

std::vector<Value> computeModelValues(AnswerRunner& runner, const Calls& calls) {
    const CallResults results = runner.callFunction(calls);
    if (results.error)
        throwModelError(results.error->formatMessage(), calls[results.values.size()]);
    std::vector<Value> values;
    for (const QJsonValue result : results.values) {
        std::optional<Value> value = decodeResult(result);
        if (!value)
            throwModelError(ExerciseSpec::tr("expected a boolean, a number, a string, a vector, or an array of numbers "
                                             "or vectors to be returned, got %1")
                                .arg(formatResult(result).left(maxQuotedLength)),
                            calls[values.size()]);
        values.push_back(*std::move(value));
    }
    return values;
}

/// Adds `offset` to one number, or one component of a vector, in each call. A call that throws has no result.
Results callWithOffset(AnswerRunner& runner, Calls calls, std::size_t argumentIndex, Vec2 offset) {
    for (NamedArguments& arguments : calls) {
        Value& value = arguments[argumentIndex].value;
        if (auto* vector = std::get_if<Vec2>(&value))
            *vector += offset;
        else
            std::get<double>(value) += offset.x;
    }
    Results results;
    while (results.size() < calls.size()) {
        const CallResults batch = runner.callFunction(std::span(calls).subspan(results.size()));
        for (const QJsonValue result : batch.values)
            results.push_back(decodeResult(result));
        if (batch.error)
            results.emplace_back();
    }
    return results;
}

/// Marks each case whose result differs between just below and just above an argument, as it does where `<` and `<=`
/// differ. An integer argument is exact.
std::vector<bool> findBoundaryCases(AnswerRunner& runner, const Exercise& exercise, const Calls& calls) {
    std::vector<bool> isOnBoundary(calls.size());
    for (const auto& [index, argument] : std::views::enumerate(exercise.argumentRanges)) {
        const double epsilon = 1e-12 * std::max({1.0, -argument.range.min, argument.range.max});
        const std::vector<Vec2> offsets{{epsilon, 0}, {0, epsilon}};
        constexpr std::array componentCountsByType{1, 0, 2};
        for (const Vec2 offset : offsets | std::views::take(componentCountsByType[std::to_underlying(argument.type)])) {
            const Results below = callWithOffset(runner, calls, index, -offset);
            const Results above = callWithOffset(runner, calls, index, offset);
            for (std::size_t i = 0; i < calls.size(); ++i)
                if (!below[i] || !above[i] || !areApproximatelyEqual(*below[i], *above[i]))
                    isOnBoundary[i] = true;
        }
    }
    return isOnBoundary;
}

TestSuite runModelAnswer(const Exercise& exercise, const StopCondition& shouldStop) {
    AnswerWorker worker{shouldStop};
    AnswerRunner runner(exercise, exercise.modelAnswer, worker);
    const Calls calls = generateCalls(exercise.argumentRanges);
    const std::vector<Value> values = computeModelValues(runner, calls);
    const std::vector<bool> isOnBoundary = findBoundaryCases(runner, exercise, calls);
    const std::vector<Value> repeatedValues = computeModelValues(runner, calls);
    TestSuite suite;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const bool hasNan = !areApproximatelyEqual(values[i], values[i]);
        if (!hasNan && !areApproximatelyEqual(values[i], repeatedValues[i]))
            throwModelError(ExerciseSpec::tr("the result changes from one call to the next"), calls[i]);
        if (hasNan || isOnBoundary[i])
            continue;
        suite.calls.push_back(calls[i]);
        suite.expectedValues.push_back(values[i]);
    }
    if (suite.calls.size() < minCaseCount)
        throwModelError(ExerciseSpec::tr("the result is NaN or on a boundary in %1 of %2 cases")
                            .arg(calls.size() - suite.calls.size())
                            .arg(calls.size()));
    return suite;
}

} // namespace

TestSuite buildTestSuite(const Exercise& exercise, const StopCondition& shouldStop) {
    const ExerciseSpec& spec = exercise.spec;
    if (spec.hasScene()) {
        const std::vector<TestCase> scenes = generateTestCases(spec);
        return {scenes | std::views::transform(spec.makeArguments) | std::ranges::to<std::vector>(),
                scenes | std::views::transform(spec.computeExpected) | std::ranges::to<std::vector>(), scenes};
    }
    try {
        return runModelAnswer(exercise, shouldStop);
    } catch (const ScriptError& error) {
        throwModelError(error.report.formatMessage());
    }
}

} // namespace carom::practice
