#include "ui/exercises/practice_settings.h"

#include "core/practice/exercise_file.h"

#include <QSettings>

namespace carom::practice {
namespace {

constexpr const char* storedIdsKey = "practiceExercises";

QString makeItemKey(const QString& id, const char* itemName) {
    return QStringLiteral("practice/%1/%2").arg(id, itemName);
}

} // namespace

QString makeSettingsKey(const Exercise& exercise, const char* itemName) {
    return makeItemKey(exercise.spec.id, itemName);
}

std::vector<Exercise> listExercises() {
    const QSettings settings;
    std::vector<Exercise> exercises = getExercises();
    for (const QString& id : settings.value(storedIdsKey).toStringList()) {
        try {
            exercises.push_back(parseExercise(settings.value(makeItemKey(id, "exercise")).toString()));
        } catch (const FileError& error) {
            qWarning("The stored exercise %s is invalid: %s", qPrintable(id), qPrintable(error.message));
        }
    }
    return exercises;
}

void storeExercise(const Exercise& exercise, const QString& path) {
    QSettings settings;
    QStringList ids = settings.value(storedIdsKey).toStringList() << exercise.spec.id;
    ids.removeDuplicates();
    settings.setValue(storedIdsKey, ids);
    settings.setValue(makeSettingsKey(exercise, "exercise"), QString::fromUtf8(serializeExercise(exercise)));
    settings.setValue(makeSettingsKey(exercise, "path"), path);
    settings.remove(makeSettingsKey(exercise, "solved"));
}

void removeStoredExercise(const Exercise& exercise) {
    QSettings settings;
    QStringList ids = settings.value(storedIdsKey).toStringList();
    ids.removeAll(exercise.spec.id);
    settings.setValue(storedIdsKey, ids);
}

QMap<QString, QString> collectAnswers(const std::vector<Exercise>& exercises) {
    const QSettings settings;
    QMap<QString, QString> answers;
    for (const Exercise& exercise : exercises)
        if (const QString code = settings.value(makeSettingsKey(exercise, "answer"), exercise.starterCode).toString();
            code != exercise.starterCode)
            answers[exercise.spec.id] = code;
    return answers;
}

} // namespace carom::practice
