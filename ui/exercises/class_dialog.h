#pragma once

#include "core/practice/class_grading.h"
#include "ui/exercises/background_task.h"
#include "ui/exercises/code_editor.h"
#include "ui/exercises/rich_text_view.h"

#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

namespace carom::practice {

/// Grades a directory of submissions, and shows the scores by student and exercise. Closing it cancels.
class ClassDialog : public QDialog {
    Q_OBJECT

public:
    /// A script whose name is no exercise's id answers `defaultExerciseId`.
    ClassDialog(const QString& directory, const QString& defaultExerciseId, const Theme& theme, QWidget* parent);

private:
    void createLayout();
    /// Runs on the thread of `task_`.
    void gradeInBackground(const QString& directory, ClassGrades grades, const StopCondition& shouldStop);
    void showSubmissions(const ClassGrades& grades);
    void showRow(int studentIndex, const ClassGrades::Row& row);
    void showSelectedAnswer();
    void exportCsv();

    Theme theme_;
    ClassGrades grades_;
    QTableWidget* table_ = new QTableWidget;
    RichTextView* detailView_ = new RichTextView(tr("First failing case"));
    CodeEditor* codeView_ = new CodeEditor;
    QLabel* warningLabel_;
    QProgressBar* progressBar_ = new QProgressBar;
    QPushButton* exportButton_ = new QPushButton(tr("Export CSV…"));
    BackgroundTask task_;
};

} // namespace carom::practice
