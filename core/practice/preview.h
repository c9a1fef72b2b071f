#pragma once

#include "core/practice/exercise.h"

#include <QBitArray>

namespace carom::practice {

class AnswerWorker;

/// The preview of a hit test samples it once per cell of this grid over the arena. `maskCellSize` is in px.
constexpr int maskColumnCount = 240;
constexpr int maskRowCount = 160;
constexpr double maskCellSize = arenaSize.x / maskColumnCount;

/// The output of a function for one `TestCase`, as the preview displays it.
struct PreviewData {
    QBitArray hitMask;   ///< Hit tests only: the result with the subject in each grid cell, in row-major order.
    Animation animation; ///< Empty for a hit test.
};

using PreviewList = QList<PreviewData>;

PreviewData computeExpectedPreview(const ExerciseSpec& spec, const TestCase& testCase);

/// Returns the preview of `code` for each of `testCases`, or an empty list if it gives no result for one.
PreviewList computePreviews(const Exercise& exercise, const std::vector<TestCase>& testCases, const QString& code,
                            AnswerWorker& worker);

} // namespace carom::practice
