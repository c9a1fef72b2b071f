#pragma once

#include "ui/exercises/background_task.h"
#include "ui/exercises/case_table.h"
#include "ui/exercises/exercise_form.h"

#include <QDialog>
#include <QTimer>

namespace carom::practice {

/// Writes an exercise file, and tries its model answer after each edit. The fields are kept in the settings until they
/// are saved or discarded.
class ExerciseDialog : public QDialog {
    Q_OBJECT

public:
    /// `exercise` is a stored exercise to edit, or has no id.
    ExerciseDialog(const Exercise& exercise, const Theme& theme, QWidget* parent);

    /// Valid once the dialog is accepted.
    QString getSavedId() const { return savedId_; }

private:
    void createLayout();
    void handleEdit();
    /// Validates the fields and runs the model answer. If both succeed and `savesFile` is true, then saves.
    void tryExercise(bool savesFile);
    void showStatus(const QString& text, const QColor& color, const QList<CaseSample>& samples = {});
    void saveExercise(Exercise exercise);
    void discardDraft();

    Theme theme_;
    bool isNew_;
    QString draftKey_;
    QString savedId_;
    ExerciseForm* form_;
    QLabel* statusLabel_;
    CaseTable* caseTable_ = new CaseTable;
    QTimer debounceTimer_;
    BackgroundTask task_;
};

} // namespace carom::practice
