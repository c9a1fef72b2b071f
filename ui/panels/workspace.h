#pragma once

#include "ui/panels/playback_tool_bar.h"
#include "ui/panels/view_tool_bar.h"

#include <QSplitter>
#include <QTabWidget>

namespace carom {

/// The center of the window for one kind of document: its canvas, the playback controls, and tabs that take the height
/// that the canvas can spare. It also creates the contents of the right column.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    ZoomableCanvas& getCanvas() const { return *canvas_; }
    PlaybackToolBar& getPlaybackToolBar() const { return *playbackToolBar_; }
    ViewToolBar& getViewToolBar() const { return *viewToolBar_; }
    QTabWidget& getTabs() const { return *tabs_; }
    /// The caller must give it a parent.
    QWidget* getSidePane() const { return sidePane_; }

    /// Removes the marks of the pen and the spotlight.
    virtual void setPresenting(bool presenting);

protected:
    explicit Workspace(Session& session);

    /// `view` is or contains `canvas`. `sidePanels` go above the view toolbar.
    void setContents(ZoomableCanvas* canvas, QWidget* view, PlaybackToolBar* playbackToolBar, QWidget* sidePanels);
    /// Returns the height, in logical px, that the current tab needs even if the canvas must shrink.
    virtual int getRequiredTabsHeight() const { return 0; }
    void updateTabsHeight();

    void resizeEvent(QResizeEvent* event) override;

private:
    int computeTabsHeight() const;

    Session& session_;
    QTabWidget* tabs_;
    ZoomableCanvas* canvas_ = nullptr;
    PlaybackToolBar* playbackToolBar_ = nullptr;
    ViewToolBar* viewToolBar_ = nullptr;
    QWidget* sidePane_ = nullptr;
    std::optional<double> draggedHeight_; ///< For a 13 px font.
    bool wasDraggedSinceOpening_ = false;
    int appliedHeight_ = 0;
};

} // namespace carom
