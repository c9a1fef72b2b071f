#include "ui/exercises/practice_panel.h"

#include "ui/exercises/exercise_editor.h"

#include <QBoxLayout>

namespace carom {

PracticePanel::PracticePanel(QWidget* parent) : QWidget(parent), upperPane_(new QWidget(this)) {
    upperPane_->hide();
    upperPane_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget* widget : QWidgetList{this, upperPane_})
        (new QVBoxLayout(widget))->setContentsMargins({});
}

void PracticePanel::setTheme(const Theme& theme) {
    theme_ = theme;
    if (exerciseEditor_)
        exerciseEditor_->setTheme(theme);
}

void PracticePanel::selectChapterExercise(const QString& chapterId) {
    chapterId_ = chapterId;
    if (exerciseEditor_)
        exerciseEditor_->selectChapterExercise(chapterId);
}

QWidget* PracticePanel::getPreviewWidget() const {
    return upperPane_;
}

void PracticePanel::showEvent(QShowEvent*) {
    if (exerciseEditor_)
        return;
    auto* resultTabs = new practice::ResultTabs;
    upperPane_->layout()->addWidget(resultTabs);
    exerciseEditor_ = new practice::ExerciseEditor(*resultTabs, theme_, this);
    exerciseEditor_->selectChapterExercise(chapterId_);
    layout()->addWidget(exerciseEditor_);
    exerciseEditor_->show();
}

} // namespace carom
