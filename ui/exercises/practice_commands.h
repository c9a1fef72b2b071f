#pragma once

#include "core/practice/exercise.h"
#include "ui/render/theme.h"

#include <QWidget>

class QPushButton;

namespace carom::practice {

/// The row of buttons that open and write exercise files, hand in answers and grade a class.
class PracticeCommands : public QWidget {
    Q_OBJECT

public:
    PracticeCommands();

    void setTheme(const Theme& theme) { theme_ = theme; }
    void setCurrentExercise(const Exercise& exercise);

Q_SIGNALS:
    /// `listExercises()` has changed.
    void exercisesChanged(const QString& selectedId);

private:
    /// A `FileError` from `command` is shown to the user.
    QPushButton* addButton(const QString& text, void (PracticeCommands::*command)());
    void openExerciseFile();
    void writeExercise() { runExerciseDialog({}); }
    void editExercise() { runExerciseDialog(exercise_); }
    void runExerciseDialog(const Exercise& exercise);
    void removeExercise();
    void handInAnswers();
    void gradeClass();

    Theme theme_;
    Exercise exercise_;
    QWidgetList storedExerciseButtons_; ///< Hidden for a built-in exercise.
};

} // namespace carom::practice
