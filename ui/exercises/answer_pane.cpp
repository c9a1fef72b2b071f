#include "ui/exercises/answer_pane.h"

#include "ui/exercises/practice_settings.h"

#include <QBoxLayout>

namespace carom::practice {

AnswerPane::AnswerPane(QWidget* parent) : QWidget(parent) {
    editor_->setObjectName("codeEditor");
    editor_->setAccessibleName(tr("Your code"));
    modelAnswerView_->setAccessibleName(tr("Model answer"));
    modelAnswerView_->setReadOnly(true);
    resetButton_->setObjectName("resetButton");
    modelAnswerButton_->setObjectName("modelAnswerButton");
    modelAnswerButton_->setCheckable(true);
    editorStack_->addWidget(editor_);
    editorStack_->addWidget(modelAnswerView_);
    editorStack_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* buttonLayout = new QHBoxLayout;
    buttonLayout->addWidget(resetButton_);
    buttonLayout->addStretch();
    buttonLayout->addWidget(modelAnswerButton_);
    auto* mainLayout = new QVBoxLayout(this);
    mainLayout->setContentsMargins({});
    mainLayout->addWidget(editorStack_, 1);
    mainLayout->addLayout(buttonLayout);

    connect(editor_, &CodeEditor::textChanged, this, &AnswerPane::saveCode);
    connect(editor_, &CodeEditor::pasteRejected, this, &AnswerPane::pasteRejected);
    connect(resetButton_, &QPushButton::clicked, this, &AnswerPane::resetOrRestoreCode);
    connect(modelAnswerButton_, &QPushButton::toggled, this, &AnswerPane::updateControls);
}

void AnswerPane::setTheme(const Theme& theme) {
    editor_->setTheme(theme);
    modelAnswerView_->setTheme(theme);
}

void AnswerPane::setExercise(const Exercise& exercise) {
    exercise_ = &exercise;
    code_ = settings_.value(makeSettingsKey(*exercise_, "answer"), exercise.starterCode).toString();
    editor_->setPlainText(code_);
    editor_->setErrorLine(0);
    modelAnswerView_->setPlainText(exercise.modelAnswer);
    modelAnswerButton_->setChecked(false);
    // A teacher's exercise may be homework.
    modelAnswerButton_->setVisible(findExercise(exercise.spec.id) != nullptr);
    updateControls();
}

void AnswerPane::markLine(int line) {
    editor_->setMarkedLine(line);
    if (line > 0)
        editor_->scrollToLine(line);
}

void AnswerPane::goToLine(int line) {
    modelAnswerButton_->setChecked(false);
    editor_->goToLine(line);
}

/// Ignores unchanged text, because rehighlighting also emits `textChanged`.
void AnswerPane::saveCode() {
    if (editor_->toPlainText() == code_)
        return;
    code_ = editor_->toPlainText();
    settings_.setValue(makeSettingsKey(*exercise_, "answer"), code_);
    editor_->setErrorLine(0);
    updateControls();
    Q_EMIT codeEdited();
}

/// Backs up the code and resets it to the starter code. If it already equals the starter code, restores the backup.
void AnswerPane::resetOrRestoreCode() {
    if (code_ == exercise_->starterCode)
        return editor_->replaceAllText(settings_.value(makeSettingsKey(*exercise_, "cleared")).toString());
    settings_.setValue(makeSettingsKey(*exercise_, "cleared"), code_);
    editor_->replaceAllText(exercise_->starterCode);
}

void AnswerPane::updateControls() {
    const bool isModelAnswerShown = modelAnswerButton_->isChecked();
    const bool isUnmodified = code_ == exercise_->starterCode;
    const bool canRestore = isUnmodified && settings_.contains(makeSettingsKey(*exercise_, "cleared"));
    editorStack_->setCurrentWidget(isModelAnswerShown ? modelAnswerView_ : editor_);
    modelAnswerButton_->setText(isModelAnswerShown ? tr("Back to my code") : tr("Model answer"));
    resetButton_->setText(canRestore ? tr("Bring my code back") : tr("Start again"));
    resetButton_->setEnabled(!isModelAnswerShown && (canRestore || !isUnmodified));
}

} // namespace carom::practice
