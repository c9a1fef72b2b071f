#include "ui/canvas/zoomable_canvas.h"

#include <QApplication>
#include <QGestureEvent>
#include <QMouseEvent>

#include <utility>

namespace carom {
namespace {

constexpr double zoomPerWheelStep = 1.25;

} // namespace

ZoomableCanvas::ZoomableCanvas(Session& session) : session_(session) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    grabGesture(Qt::PinchGesture);
    connect(&session.getDocument(), &Document::opened, this, &ZoomableCanvas::clearStrokes);
}

std::size_t ZoomableCanvas::findPaneIndex(std::span<const Camera> cameras, QPointF position) {
    const auto computeDistance = [position](const Camera& camera) {
        return std::abs(camera.availableRect.center().x() - position.x());
    };
    return std::ranges::min_element(cameras, {}, computeDistance) - cameras.begin();
}

void ZoomableCanvas::transformView(double factor, QPointF anchor, QPointF offset) {
    const std::vector<Camera> cameras = computeCameras();
    const std::optional<Box> region = cameras[findPaneIndex(cameras, anchor)].computeRegion(factor, anchor, offset);
    Document& document = session_.getDocument();
    document.setViewport({region, region && offset.isNull() && document.getViewport().followsSelection});
}

void ZoomableCanvas::zoomView(double factor) {
    transformView(factor, hoverPosition_.value_or(computeCameras().back().viewRect.center()));
}

void ZoomableCanvas::panView(QPointF offset) {
    transformView(1, computeCameras().back().viewRect.center(), offset);
}

void ZoomableCanvas::setFollowing(bool isFollowing) {
    constexpr double followZoom = 2.5;
    const Camera camera = computeCameras().back();
    const bool zoomsIn = isFollowing && !session_.getDocument().getViewport().region;
    const std::optional<Box> region = camera.computeRegion(zoomsIn ? followZoom : 1, camera.viewRect.center());
    session_.getDocument().setViewport({region, region && isFollowing});
}

void ZoomableCanvas::setMarkerMode(MarkerMode mode) {
    marks_.mode = mode;
    // A stroke must not give a sketch the keyboard, and with it the clicker.
    setFocusPolicy(mode == MarkerMode::Pen ? Qt::TabFocus : Qt::StrongFocus);
    marks_.spotlightCenter = hoverPosition_;
    update();
}

void ZoomableCanvas::clearStrokes() {
    marks_.clearStrokes();
    update();
}

void ZoomableCanvas::paintMarks(QPainter& painter) const {
    marks_.paintMarks(painter, rect(), computeCameras(), session_.getTheme());
}

bool ZoomableCanvas::event(QEvent* event) {
    const auto getMouseEvent = [event]() -> const QMouseEvent& { return static_cast<QMouseEvent&>(*event); };
    bool isConsumed = false;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: isConsumed = handlePress(getMouseEvent()); break;
    case QEvent::MouseMove: isConsumed = handleMove(getMouseEvent()); break;
    case QEvent::MouseButtonRelease: isConsumed = handleRelease(getMouseEvent()); break;
    case QEvent::Leave: hoverPosition_.reset(); break;
    default: isConsumed = handleZoomInput(*event);
    }
    if (isConsumed)
        event->accept();
    return isConsumed || QWidget::event(event);
}

bool ZoomableCanvas::handlePress(const QMouseEvent& event) {
    if (event.buttons() != event.button())
        return false;
    const bool isLeftButton = event.button() == Qt::LeftButton;
    drag_ = Drag::None;
    dragButton_ = event.button();
    marks_.spotlightCenter = dragPosition_ = event.position();
    if (isLeftButton && marks_.mode == MarkerMode::Pen) {
        const std::vector<Camera> cameras = computeCameras();
        const std::size_t paneIndex = findPaneIndex(cameras, dragPosition_);
        marks_.beginStroke(paneIndex, cameras[paneIndex].mapToWorld(dragPosition_));
        drag_ = Drag::Stroke;
    } else if (session_.getDocument().getViewport().region && (!isLeftButton || canPanWithLeftButton())) {
        // A left press is also a click, unless the pointer then moves.
        drag_ = isLeftButton ? Drag::PendingPan : Drag::Pan;
    }
    update();
    return drag_ == Drag::Stroke || drag_ == Drag::Pan;
}

bool ZoomableCanvas::handleMove(const QMouseEvent& event) {
    marks_.spotlightCenter = hoverPosition_ = event.position();
    const QPointF offset = event.position() - dragPosition_;
    if (drag_ == Drag::PendingPan && offset.manhattanLength() >= QApplication::startDragDistance())
        drag_ = Drag::Pan;
    if (drag_ == Drag::Stroke)
        marks_.extendStroke(event.position(), computeCameras());
    else if (drag_ == Drag::Pan && !offset.isNull())
        transformView(1, std::exchange(dragPosition_, event.position()), offset);
    if (marks_.mode != MarkerMode::None)
        update();
    return drag_ != Drag::None;
}

/// The release of a left button that panned is passed on, as its press was.
bool ZoomableCanvas::handleRelease(const QMouseEvent& event) {
    if (event.button() != dragButton_)
        return false;
    const Drag drag = std::exchange(drag_, Drag::None);
    return drag == Drag::Stroke || (drag == Drag::Pan && dragButton_ != Qt::LeftButton);
}

/// A touch screen sends `QPinchGesture`, and a touchpad `QNativeGestureEvent`.
bool ZoomableCanvas::handleZoomInput(QEvent& event) {
    if (event.type() == QEvent::Wheel) {
        const auto& wheel = static_cast<const QWheelEvent&>(event);
        if (capturesWheel() && !wheel.modifiers().testFlag(Qt::ControlModifier))
            return false;
        if (const int angle = wheel.angleDelta().y(); angle != 0)
            transformView(std::pow(zoomPerWheelStep, angle / double{QWheelEvent::DefaultDeltasPerStep}),
                          wheel.position());
        return true;
    }
    if (event.type() == QEvent::NativeGesture) {
        const auto& gesture = static_cast<const QNativeGestureEvent&>(event);
        if (gesture.gestureType() == Qt::ZoomNativeGesture)
            transformView(1 + gesture.value(), gesture.position());
        return gesture.gestureType() == Qt::ZoomNativeGesture;
    }
    if (event.type() != QEvent::Gesture)
        return false;
    const auto* pinch = static_cast<QPinchGesture*>(static_cast<QGestureEvent&>(event).gesture(Qt::PinchGesture));
    if (pinch && pinch->state() == Qt::GestureUpdated) {
        drag_ = Drag::None;
        transformView(pinch->scaleFactor(), mapFromGlobal(pinch->lastCenterPoint()),
                      pinch->centerPoint() - pinch->lastCenterPoint());
    }
    return pinch != nullptr;
}

} // namespace carom
