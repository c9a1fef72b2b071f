#pragma once

#include "ui/exercises/answer_pane.h"
#include "ui/exercises/background_task.h"
#include "ui/exercises/feedback_pane.h"
#include "ui/exercises/practice_commands.h"
#include "ui/exercises/result_tabs.h"
#include "ui/exercises/task_pane.h"

#include <QComboBox>
#include <QTimer>

namespace carom::practice {

/// The task, answer and feedback panes in a row. While visible, it grades the code 500 ms after the last edit.
class ExerciseEditor : public QWidget {
    Q_OBJECT

public:
    /// `resultTabs` is not owned, and must remain valid while this widget is in use.
    ExerciseEditor(ResultTabs& resultTabs, const Theme& theme, QWidget* parent);

    void setTheme(const Theme& theme);
    /// See `PracticePanel::selectChapterExercise()`.
    void selectChapterExercise(const QString& chapterId);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    const Exercise& getCurrentExercise() const;
    void createLayout();
    /// Reads the list again, and opens the exercise `selectedId`, or else the first.
    void reloadExercises(const QString& selectedId);
    void openExercise();
    /// Cancels any grading in progress and, if the widget is visible, restarts it after `delay`.
    void scheduleGrading(std::chrono::milliseconds delay);
    void startGrading();
    /// Runs on the thread of `gradingTask_`. `suite` is null unless an earlier call has built it.
    void gradeInBackground(const Exercise& exercise, std::shared_ptr<const TestSuite> suite, const QString& code,
                           const StopCondition& shouldStop);
    void showReport(const GradeReport& report);
    void setPreviews(const PreviewList& previews);
    void toggleExample();
    void updatePreview();

    ResultTabs& resultTabs_;
    std::vector<Exercise> exercises_;
    PracticeCommands* commands_ = new PracticeCommands;
    QComboBox* exerciseComboBox_ = new QComboBox;
    TaskPane* taskPane_ = new TaskPane;
    AnswerPane* answerPane_ = new AnswerPane;
    FeedbackPane* feedbackPane_ = new FeedbackPane;
    QTimer debounceTimer_;
    std::shared_ptr<const TestSuite> suite_; ///< Of the current exercise; null until it is first graded.
    int exampleIndex_ = -1;                  ///< Index of the latest report's first failing case, or -1.
    PreviewList previews_;
    bool isExampleRequested_ = false;
    BackgroundTask gradingTask_;
};

} // namespace carom::practice
