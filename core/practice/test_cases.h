#pragma once

#include "core/practice/exercise.h"

namespace carom::practice {

/// Generates the test cases of `spec` deterministically, in order of decreasing quantization step, so that the simplest
/// numbers come first. No case lies on a boundary where the expected value is discontinuous.
std::vector<TestCase> generateTestCases(const ExerciseSpec& spec);

/// Generates the arguments of an exercise file's calls, in the same order. Some may lie on a boundary.
std::vector<NamedArguments> generateCalls(const std::vector<ArgumentRange>& argumentRanges);

} // namespace carom::practice
