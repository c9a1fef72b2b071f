#pragma once

#include "ui/model/editor_session.h"

#include <QWidget>

class QGridLayout;
class QMenu;
class QToolButton;

namespace carom {

/// The editing tools, shown in the left column in edit mode. Its `actions()` also work while it is hidden.
class EditToolBar : public QWidget {
    Q_OBJECT

public:
    explicit EditToolBar(EditorSession& session);

    /// Returns the actions that rotate, align and distribute the selection. They are not among `actions()`.
    QList<QAction*> getArrangeActions() const;

private:
    void addArrangeButton();
    void addToolButtons();
    void addTeamComboBox();
    QToolButton* addCommandButton(QAction* action, int row, int column, int columnSpan);
    void promptForBallCount();

    EditorSession& session_;
    QGridLayout* grid_;
    QMenu* arrangeMenu_ = nullptr;
};

} // namespace carom
