#pragma once

#include "ui/canvas/zoomable_canvas.h"

namespace carom {

/// The buttons for a canvas's camera, pen and spotlight. Its `actions()`, including separators, populate the View menu.
class ViewToolBar : public QWidget {
    Q_OBJECT

public:
    ViewToolBar(Session& session, ZoomableCanvas& canvas);

    void setMarkerMode(MarkerMode mode);

private:
    void addCameraActions(Session& session);
    void addMarkerActions();
    QAction* addButton(QAction* action);

    ZoomableCanvas& canvas_;
    QAction* penAction_ = nullptr;
    QAction* spotlightAction_ = nullptr;
};

} // namespace carom
