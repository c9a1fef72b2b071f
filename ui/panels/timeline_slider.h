#pragma once

#include "ui/model/session.h"

#include <QAbstractSlider>

namespace carom {

/// A slider for seeking to a frame, with bookmarks and collision markers above the groove and input markers below it.
class TimelineSlider : public QAbstractSlider {
    Q_OBJECT

public:
    explicit TimelineSlider(Session& session);

    QSize sizeHint() const override;
    double mapFrameToX(double frame) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void syncWithPlayback();
    QRectF getGrooveRect() const;
    double mapXToFrame(double x) const;
    /// Returns the bookmark whose flag is at `position`, or null.
    const Bookmarks::value_type* findBookmarkAt(QPointF position) const;
    void paintMarkers(QPainter& painter) const;
    void paintBookmarks(QPainter& painter) const;

    Session& session_;
};

} // namespace carom
