#pragma once

#include "core/practice/exercise.h"
#include "ui/exercises/rich_text_view.h"

#include <QPushButton>

namespace carom::practice {

/// Displays an exercise's task, and one more hint per click of the hint button.
class TaskPane : public QWidget {
    Q_OBJECT

public:
    explicit TaskPane(QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    /// Shows the task without hints. `exercise` must stay valid until the next call.
    void setExercise(const Exercise& exercise);

private:
    void showNextHint();
    void updateContent();

    RichTextView* textView_ = new RichTextView(tr("Task and hints"));
    QPushButton* hintButton_ = new QPushButton;
    const Exercise* exercise_ = nullptr;
    int visibleHintCount_ = 0;
};

} // namespace carom::practice
