#include "ui/exercises/practice_commands.h"

#include "core/io/file_io.h"
#include "core/practice/exercise_file.h"
#include "core/practice/limits.h"
#include "ui/exercises/class_dialog.h"
#include "ui/exercises/exercise_dialog.h"
#include "ui/exercises/practice_settings.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace carom::practice {

PracticeCommands::PracticeCommands() {
    (new QHBoxLayout(this))->setContentsMargins(0, 0, 10, 0);
    storedExerciseButtons_ = {addButton(tr("Edit…"), &PracticeCommands::editExercise),
                              addButton(tr("Remove"), &PracticeCommands::removeExercise)};
    addButton(tr("Open exercise…"), &PracticeCommands::openExerciseFile);
    addButton(tr("Write exercise…"), &PracticeCommands::writeExercise);
    addButton(tr("Hand in…"), &PracticeCommands::handInAnswers);
    addButton(tr("Grade a class…"), &PracticeCommands::gradeClass);
}

void PracticeCommands::setCurrentExercise(const Exercise& exercise) {
    exercise_ = exercise;
    for (QWidget* button : storedExerciseButtons_)
        button->setVisible(findExercise(exercise.spec.id) == nullptr);
}

QPushButton* PracticeCommands::addButton(const QString& text, void (PracticeCommands::*command)()) {
    auto* button = new QPushButton(text);
    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this,
            [this, command] { Dialogs::runAndReportErrors(this, std::bind_front(command, this)); });
    return button;
}

void PracticeCommands::openExerciseFile() {
    const QString path = Dialogs::promptForOpenPath(this, tr("Open an exercise"), tr("Exercise") + " (*.json)");
    if (path.isEmpty())
        return;
    const Exercise exercise = loadExerciseFile(path);
    storeExercise(exercise, path);
    Q_EMIT exercisesChanged(exercise.spec.id);
}

void PracticeCommands::runExerciseDialog(const Exercise& exercise) {
    ExerciseDialog dialog(exercise, theme_, this);
    if (dialog.exec() == QDialog::Accepted)
        Q_EMIT exercisesChanged(dialog.getSavedId());
}

void PracticeCommands::removeExercise() {
    if (Dialogs::showMessageBox(
            this, tr("Remove “%1” from the list? Its file and your answer are kept.").arg(exercise_.title),
            QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
        return;
    removeStoredExercise(exercise_);
    Q_EMIT exercisesChanged({});
}

void PracticeCommands::handInAnswers() {
    Submission submission{.answers = collectAnswers(listExercises())};
    if (submission.answers.isEmpty())
        throw FileError(tr("There is nothing to hand in, because no exercise has an answer yet."));
    QSettings settings;
    bool isAccepted = false;
    submission.student = QInputDialog::getText(this, tr("Hand in"),
                                               tr("Answers to hand in: %1. Your name:").arg(submission.answers.size()),
                                               QLineEdit::Normal, settings.value("studentName").toString(), &isAccepted)
                             .simplified()
                             .left(maxNameLength);
    if (!isAccepted)
        return;
    if (submission.student.isEmpty())
        throw FileError(tr("Nothing was saved, because the name is empty."));
    settings.setValue("studentName", submission.student);
    const QString fileName = QString(submission.student).remove(QRegularExpression(R"([./\\:*?"<>|])"));
    const QString path =
        Dialogs::promptForSavePath(this, fileName, {tr("Answers") + " (*." + Submission::fileSuffix + u')'});
    if (!path.isEmpty())
        writeAtomically(path, submission.serializeAnswers());
}

void PracticeCommands::gradeClass() {
    const QString path = Dialogs::promptForDirectory(this, tr("Choose the folder of handed-in files"));
    if (!path.isEmpty())
        ClassDialog(path, exercise_.spec.id, theme_, this).exec();
}

} // namespace carom::practice
