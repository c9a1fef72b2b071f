#pragma once

#include "ui/model/scene_document.h"

#include <QWidget>

class QLabel;
class QMenu;
class QToolButton;

namespace carom {

/// Stands in for the left column while that is hidden: a menu of the chapters, and one thing to try at a time.
class ChapterBar : public QWidget {
    Q_OBJECT

public:
    /// The buttons trigger `previousAction` and `nextAction`, and open `chapterMenu`.
    ChapterBar(const SceneDocument& document, QAction* previousAction, QAction* nextAction, QMenu* chapterMenu);

    void setTitle(const QString& title);

private:
    void showSuggestion(qsizetype index);

    const SceneDocument& document_;
    QToolButton* titleButton_ = nullptr;
    QWidget* suggestionRow_;
    QLabel* suggestionLabel_;
    QToolButton* suggestionButton_ = nullptr;
    qsizetype suggestionIndex_ = 0;
};

} // namespace carom
