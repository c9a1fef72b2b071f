#include "ui/exercises/task_pane.h"

#include <QBoxLayout>

namespace carom::practice {

TaskPane::TaskPane(QWidget* parent) : QWidget(parent) {
    textView_->setObjectName("taskView");
    hintButton_->setObjectName("hintButton");
    auto* mainLayout = new QVBoxLayout(this);
    mainLayout->setContentsMargins({});
    mainLayout->addWidget(textView_, 1);
    mainLayout->addWidget(hintButton_, 0, Qt::AlignLeft);
    connect(hintButton_, &QPushButton::clicked, this, &TaskPane::showNextHint);
}

void TaskPane::setTheme(const Theme& theme) {
    textView_->setTheme(theme);
    if (exercise_)
        updateContent();
}

void TaskPane::setExercise(const Exercise& exercise) {
    exercise_ = &exercise;
    visibleHintCount_ = 0;
    updateContent();
}

void TaskPane::showNextHint() {
    ++visibleHintCount_;
    updateContent();
}

void TaskPane::updateContent() {
    const QStringList& hints = exercise_->hints;
    textView_->clear();
    textView_->addMarkdown(exercise_->task);
    for (int i = 0; i < visibleHintCount_; ++i)
        textView_->addMarkdown(tr("**Hint %1.** %2").arg(QString::number(i + 1), hints[i]));
    textView_->moveCursor(visibleHintCount_ > 0 ? QTextCursor::End : QTextCursor::Start);
    hintButton_->setHidden(hints.isEmpty());
    hintButton_->setEnabled(visibleHintCount_ < hints.size());
    hintButton_->setText(hintButton_->isEnabled() ? tr("Hint %1 of %2").arg(visibleHintCount_ + 1).arg(hints.size())
                                                  : tr("No more hints"));
}

} // namespace carom::practice
