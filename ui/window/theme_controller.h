#pragma once

#include "ui/model/editor_session.h"

class QMenu;

namespace carom {

/// Applies the theme and font scale, and persists them in `QSettings`.
class ThemeController : public QObject {
    Q_OBJECT

public:
    ThemeController(EditorSession& session, QWidget* window);

    void populateMenu(QMenu* menu);

    /// While `presenting`, the font scale grows with the screen.
    void setPresenting(bool presenting);

private:
    void updateTheme();
    void adjustFontScale(int steps);

    EditorSession& session_;
    QWidget* window_;
    int themeIndex_;
    int fontScaleSteps_;
    bool presenting_ = false;
};

} // namespace carom
