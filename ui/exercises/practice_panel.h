#pragma once

#include "ui/render/theme.h"

#include <QWidget>

namespace carom {

namespace practice {
class ExerciseEditor;
} // namespace practice

/// The page of the Practice tab. It creates its `ExerciseEditor` and loads the exercises when it is first shown.
class PracticePanel : public QWidget {
    Q_OBJECT

public:
    explicit PracticePanel(QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

    /// Selects the first exercise of `chapterId`, unless there is none or the current exercise belongs to that chapter.
    void selectChapterExercise(const QString& chapterId);

    /// Returns the widget that replaces the canvas while this page is visible. The panel owns it until it is
    /// reparented.
    QWidget* getPreviewWidget() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* upperPane_;
    practice::ExerciseEditor* exerciseEditor_ = nullptr;
    Theme theme_ = Theme::fromKind(ThemeKind::Light);
    QString chapterId_;
};

} // namespace carom
