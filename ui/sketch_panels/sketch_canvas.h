#pragma once

#include "ui/canvas/zoomable_canvas.h"
#include "ui/model/sketch_session.h"

namespace carom {

/// Shows a sketch's canvas, and records the mouse and the keys for it. A click gives it the keyboard, and Esc leaves.
/// While paused, a click without Shift picks a shape instead.
class SketchCanvas : public ZoomableCanvas {
    Q_OBJECT

public:
    explicit SketchCanvas(SketchSession& session);

    Camera computeCamera() const { return computeCamera(1); }
    std::vector<Camera> computeCameras() const override;
    int computePreferredHeight(int width) const override;
    /// Returns the line of text above the canvas.
    QString formatStatus() const;

protected:
    bool canPanWithLeftButton() const override;
    bool capturesWheel() const override { return hasFocus(); }
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void focusOutEvent(QFocusEvent*) override;

private:
    /// `paneIndex` is 0 for the original code, if that is shown, and 1 for the present one.
    QRectF getAvailableRect(int paneIndex = 1) const;
    Camera computeCamera(int paneIndex) const;
    bool isOnSketch(QPointF position) const;
    void updateImageGeometry();
    void paintHeader(QPainter& painter) const;
    void paintPane(QPainter& painter, int paneIndex, const QImage& image) const;
    QJsonObject makePointerEvent(const char* type, QPointF position) const;
    void recordButton(const char* type, const QMouseEvent& event);
    void recordPendingMove();
    void recordKey(const QKeyEvent& event);

    SketchSession& session_;
    std::optional<QJsonObject> pendingMove_; ///< At most one move is recorded for each frame.
    bool isDragging_ = false;
    std::map<int, QString> heldKeys_; ///< By `Qt::Key`, so that a release has the name of its press.
};

} // namespace carom
