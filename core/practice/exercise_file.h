#pragma once

#include "core/io/file_error.h"
#include "core/practice/exercise.h"

/// The JSON format of an exercise. An invalid file throws a `FileError` that names the key and the cause. Only
/// `buildTestSuite()` runs the model answer.
namespace carom::practice {

constexpr int maxArgumentCount = 12;

/// `builtInSpec` has an id only for a built-in exercise. If it has a scene, it replaces `function` and `arguments`.
Exercise parseExercise(const QString& text, const ExerciseSpec& builtInSpec = {});
Exercise loadExerciseFile(const QString& path);

/// Does not validate `exercise`, which must have no scene.
QByteArray serializeExercise(const Exercise& exercise);

} // namespace carom::practice
