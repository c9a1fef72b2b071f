#pragma once

#include "ui/canvas/tool.h"
#include "ui/canvas/zoomable_canvas.h"

#include <QVariantAnimation>

namespace carom {

/// Paints the session's render state, and forwards mouse, touch and keyboard pointer input to the active `Tool`.
class Canvas : public ZoomableCanvas {
    Q_OBJECT

public:
    /// `session` must outlive the canvas.
    explicit Canvas(EditorSession& session);

    /// Returns the camera of the pane of `runIndex`, which must be less than the number of runs.
    Camera computeCamera(std::size_t runIndex = 0) const;
    std::vector<Camera> computeCameras() const override;
    int computePreferredHeight(int width) const override;

protected:
    bool canPanWithLeftButton() const override;
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent*) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    PointerEvent makePointerEvent() const;
    double computePickRadius(const Camera& camera) const;

    void refreshCanvas();
    void updateActiveTool();
    void movePointer(std::optional<QPointF> position);
    void pressPointer();
    void releasePointer();
    void paintPointer(QPainter& painter) const;

    EditorSession& session_;
    std::unique_ptr<Tool> tool_;
    std::optional<std::pair<ToolKind, bool>> toolKey_; ///< The tool kind, and whether a prediction is being entered.
    std::optional<QPointF> pointerPosition_;           ///< In widget coordinates; nullopt outside the widget.
    bool isKeyboardPointer_ = false;
    bool isShiftDown_ = false; ///< For the keyboard pointer, Ctrl+Enter stands for a click with Shift.
    std::optional<std::size_t> pressedRunIndex_; ///< Has a value while the button is down.
    bool isInToolCall_ = false; ///< Reentrancy guard: a tool's own edits must not call it again or destroy it.
    QImage backBuffer_;
    QVariantAnimation rippleAnimation_;
    QPointF rippleCenter_;
};

} // namespace carom
