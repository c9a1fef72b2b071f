#pragma once

#include "core/practice/exercise.h"

#include <QMap>

/// What Practice keeps in `QSettings`.
namespace carom::practice {

/// Returns the key "practice/<exercise id>/<itemName>".
QString makeSettingsKey(const Exercise& exercise, const char* itemName);

/// Returns the built-in exercises, and then the stored ones.
std::vector<Exercise> listExercises();
/// Keeps a copy of `exercise`, so that it stays when its file is gone. It replaces one with the same id.
void storeExercise(const Exercise& exercise, const QString& path);
/// Keeps the exercise's answer.
void removeStoredExercise(const Exercise& exercise);

/// Returns the code, by id, of each of `exercises` that differs from its starter code.
QMap<QString, QString> collectAnswers(const std::vector<Exercise>& exercises);

} // namespace carom::practice
