#pragma once

#include "core/practice/grade_report.h"
#include "ui/exercises/rich_text_view.h"

#include <QLabel>
#include <QPushButton>

namespace carom::practice {

/// Displays a `GradeReport`, with a button for the follow-up action: next exercise, go to line, or toggle the example.
class FeedbackPane : public QWidget {
    Q_OBJECT

public:
    explicit FeedbackPane(QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

    /// An empty `report` indicates that grading is in progress.
    void setReport(std::optional<GradeReport> report);
    void setExampleShown(bool isShown);
    void setIsLastExercise(bool isLast) { isLastExercise_ = isLast; }
    void setHasScene(bool hasScene) { hasScene_ = hasScene; }

Q_SIGNALS:
    void exampleToggled();
    void traceRequested();
    void lineRequested(int line);
    void nextExerciseRequested();

private:
    /// The follow-up action for the current report. `text` is empty if there is none.
    struct Action {
        QString text;
        std::function<void()> callback = [] {};
    };

    void updateContent();
    void setHeading(const QString& text, const QColor& color);
    void appendReport(const GradeReport& report);
    Action selectAction();

    QLabel* headingLabel_ = new QLabel;
    RichTextView* textView_ = new RichTextView(tr("Feedback"));
    QPushButton* actionButton_ = new QPushButton;
    QPushButton* traceButton_ = new QPushButton(tr("Trace it"));
    Theme theme_;
    std::optional<GradeReport> report_;
    bool isExampleShown_ = false;
    bool isLastExercise_ = false;
    bool hasScene_ = true;
};

} // namespace carom::practice
