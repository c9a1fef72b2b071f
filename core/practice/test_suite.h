#pragma once

#include "core/frame/stop_condition.h"
#include "core/practice/exercise.h"

namespace carom::practice {

/// The cases of an exercise: the same every time, with the simplest numbers first.
struct TestSuite {
    std::vector<NamedArguments> calls;
    std::vector<Value> expectedValues; ///< One for each call.
    std::vector<TestCase> scenes;      ///< One for each call, or none if the exercise has no scene.
};

/// If `exercise` has no scene, runs its model answer in a sandboxed process, and throws a `FileError` that
/// names the key `answer` if that fails.
TestSuite buildTestSuite(const Exercise& exercise, const StopCondition& shouldStop = {});

} // namespace carom::practice
