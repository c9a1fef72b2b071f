#pragma once

#include "ui/model/editor_session.h"

class QMenu;
class QWidget;

namespace carom {

/// The Lab menu's actions for the units and the instruments.
class LabMenu {
    Q_DECLARE_TR_FUNCTIONS(LabMenu)

public:
    /// `window` owns the actions.
    static void populateMenu(QMenu* menu, EditorSession& session, QWidget* window);

private:
    static void promptForUnits(EditorSession& session, QWidget* window);
};

} // namespace carom
