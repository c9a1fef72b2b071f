#pragma once

#include "core/practice/exercise.h"
#include "ui/exercises/code_editor.h"

#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>

namespace carom::practice {

/// The editor for the student's code, which is saved on every edit, and a read-only view of the model answer.
class AnswerPane : public QWidget {
    Q_OBJECT

public:
    explicit AnswerPane(QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    /// Loads the saved code of `exercise`, or its starter code. `exercise` must stay valid until the next call.
    void setExercise(const Exercise& exercise);
    QString getCode() const { return code_; }

    void setErrorLine(int line) { editor_->setErrorLine(line); }
    void markLine(int line);
    void goToLine(int line);

Q_SIGNALS:
    void codeEdited();
    void pasteRejected();

private:
    void saveCode();
    void resetOrRestoreCode();
    void updateControls();

    QStackedWidget* editorStack_ = new QStackedWidget;
    CodeEditor* editor_ = new CodeEditor;
    CodeEditor* modelAnswerView_ = new CodeEditor;
    QPushButton* resetButton_ = new QPushButton;
    QPushButton* modelAnswerButton_ = new QPushButton;
    QSettings settings_;
    const Exercise* exercise_ = nullptr;
    QString code_;
};

} // namespace carom::practice
