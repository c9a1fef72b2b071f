#include "core/practice/preview.h"

#include "core/practice/answer_runner.h"

#include <ranges>

namespace carom::practice {
namespace {

/// No more than a test suite has, so that an answer that is graded in time is previewed too.
constexpr int maskBatchSize = 8 * maskColumnCount;
static_assert(maskColumnCount * maskRowCount % maskBatchSize == 0);

using BatchFunction = std::function<std::vector<Value>(const std::vector<TestCase>&)>;

/// Returns a point slightly off the cell's center, so that it is never on the edge of a shape with round coordinates.
Vec2 computeSamplePoint(int cellIndex) {
    const int row = cellIndex / maskColumnCount;
    return Vec2{cellIndex % maskColumnCount + 0.503, row + 0.507} * maskCellSize;
}

PreviewData computePreviewData(const ExerciseSpec& spec, const TestCase& testCase, const BatchFunction& callBatch) {
    if (!spec.isHitTest())
        return {.animation = spec.computeAnimation(
                    testCase, [&](const TestCase& frameCase) { return callBatch({frameCase}).front(); })};
    QBitArray hitMask(qsizetype{maskColumnCount} * maskRowCount);
    std::vector batch(maskBatchSize, testCase);
    for (int firstCell = 0; firstCell < hitMask.size(); firstCell += maskBatchSize) {
        for (int cellIndex = firstCell; TestCase& sampleCase : batch)
            sampleCase.subject.position = computeSamplePoint(cellIndex++);
        for (int cellIndex = firstCell; const Value& value : callBatch(batch))
            hitMask.setBit(cellIndex++, std::get<bool>(value));
    }
    return {hitMask};
}

} // namespace

PreviewData computeExpectedPreview(const ExerciseSpec& spec, const TestCase& testCase) {
    return computePreviewData(spec, testCase, [&spec](const std::vector<TestCase>& batch) {
        return batch | std::views::transform(spec.computeExpected) | std::ranges::to<std::vector>();
    });
}

PreviewList computePreviews(const Exercise& exercise, const std::vector<TestCase>& testCases, const QString& code,
                            AnswerWorker& worker) {
    const ExerciseSpec& spec = exercise.spec;
    const Value expected = spec.computeExpected(spec.defaultCase);
    try {
        AnswerRunner runner(exercise, code, worker);
        const BatchFunction callBatch = [&](const std::vector<TestCase>& batch) {
            const CallResults results =
                runner.callFunction(batch | std::views::transform(spec.makeArguments) | std::ranges::to<std::vector>());
            if (results.error)
                throw ScriptError(*results.error);
            std::vector<Value> values;
            for (const QJsonValue result : results.values)
                values.push_back(runner.convertResult(result, expected));
            return values;
        };
        PreviewList previews;
        for (const TestCase& testCase : testCases)
            previews << computePreviewData(spec, testCase, callBatch);
        return previews;
    } catch (const ScriptError&) {
        return {};
    }
}

} // namespace carom::practice
