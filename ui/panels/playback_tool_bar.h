#pragma once

#include "ui/model/session.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace carom {

class BookmarkMenu;

/// The playback controls. Its `actions()`, including separators, populate the Playback menu.
class PlaybackToolBar : public QWidget {
    Q_OBJECT

public:
    explicit PlaybackToolBar(Session& session);

    BookmarkMenu& getBookmarkMenu() const { return *bookmarkMenu_; }

protected:
    /// Hides or shows all that refers to a frame other than the present one.
    void setClockVisible(bool isVisible);
    /// `index` counts the buttons before the timeline.
    QAction* insertButton(int index, QAction* action);
    void addSeparator();

private:
    void addPlaybackButtons();
    void addSpeedControls();
    void addBookmarkButton();
    QAction* addButton(QAction* action);
    void changeSpeed(int steps);
    void syncWithPlayback();
    void updateWidgetSizes();

    Session& session_;
    QAction* playAction_ = nullptr;
    BookmarkMenu* bookmarkMenu_ = nullptr;
    QWidgetList clockWidgets_;
    QLabel* frameLabel_ = nullptr;
    QComboBox* speedComboBox_ = nullptr;
};

} // namespace carom
