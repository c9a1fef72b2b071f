#include "ui/canvas/canvas.h"

#include "core/lesson/display_text.h"
#include "ui/render/render_state_painter.h"

#include <QMouseEvent>
#include <QScopedValueRollback>

namespace carom {
namespace {

constexpr int rippleDurationMs = 450;
constexpr std::size_t maxTabStops = 30;

std::vector<EntityRef> collectTabStops(const World& world) {
    std::vector<EntityRef> tabStops;
    for (std::size_t i = 0; i < std::min(world.bodies.size(), maxTabStops); ++i)
        tabStops.push_back(EntityRef::fromBody(world.bodies[i].id));
    for (std::size_t i = 0; i < std::min(world.walls.size(), maxTabStops); ++i)
        tabStops.push_back(EntityRef::fromWall(static_cast<int>(i)));
    return tabStops;
}

Vec2 getArrowKeyDirection(int key) {
    return {(key == Qt::Key_Right) - (key == Qt::Key_Left) + 0.0, (key == Qt::Key_Down) - (key == Qt::Key_Up) + 0.0};
}

} // namespace

Canvas::Canvas(EditorSession& session) : ZoomableCanvas(session), session_(session) {
    setAccessibleName(tr("Canvas"));
    setMinimumSize(320, 200);
    rippleAnimation_.setStartValue(0.0);
    rippleAnimation_.setEndValue(1.0);
    rippleAnimation_.setDuration(rippleDurationMs);
    connect(&rippleAnimation_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &EditorSession::sessionChanged, this, &Canvas::refreshCanvas);
    connect(&session.document, &SceneDocument::opened, this, [this] {
        toolKey_.reset();
        pressedRunIndex_.reset();
    });
    connect(&session.document, &SceneDocument::chapterChanged, this,
            [this] { setAccessibleDescription(session_.document.getChapter().headline); });
    updateActiveTool();
}

std::vector<Camera> Canvas::computeCameras() const {
    return computePaneCameras(session_.makeRenderState(), rect());
}

int Canvas::computePreferredHeight(int width) const {
    RenderState state = session_.makeRenderState();
    state.viewport = session_.document.getChapter().viewport;
    return qCeil(std::min<double>(carom::computePreferredHeight(state, width), QWIDGETSIZE_MAX));
}

/// The arrow cursor means that nothing is under the pointer, and that the chapter has no click action.
bool Canvas::canPanWithLeftButton() const {
    return tool_->getCursorShape() == Qt::ArrowCursor && !session_.document.isEditMode() &&
           session_.getWorld().settings.maxButtonForce == 0;
}

Camera Canvas::computeCamera(std::size_t runIndex) const {
    return computeCameras()[runIndex];
}

double Canvas::computePickRadius(const Camera& camera) const {
    return screenPickRadius * session_.getTheme().scale / camera.scale;
}

PointerEvent Canvas::makePointerEvent() const {
    const std::vector<Camera> cameras = computeCameras();
    if (!pointerPosition_)
        return {.runIndex = session_.getActiveRunIndex()};
    const std::size_t runIndex =
        std::min(pressedRunIndex_.value_or(findPaneIndex(cameras, *pointerPosition_)), cameras.size() - 1);
    return {cameras[runIndex].mapToWorld(*pointerPosition_),
            runIndex,
            computePickRadius(cameras[runIndex]),
            (cameras[runIndex].arenaRect & cameras[runIndex].viewRect).contains(*pointerPosition_),
            isShiftDown_,
            cameras[runIndex].getVisibleBounds()};
}

void Canvas::refreshCanvas() {
    update();
    if (isInToolCall_)
        return;
    updateActiveTool();
    const QScopedValueRollback guard(isInToolCall_, true);
    const PointerEvent event = makePointerEvent();
    session_.pointerPosition = event.isInArena ? std::optional(tool_->snapPoint(event)) : std::nullopt;
    if (!pressedRunIndex_)
        tool_->handleHover(event);
    const Qt::CursorShape shape = getMarkerMode() == MarkerMode::Pen ? Qt::CrossCursor : tool_->getCursorShape();
    if (cursor().shape() != shape)
        setCursor(shape);
}

void Canvas::updateActiveTool() {
    const std::pair toolKey{session_.getTool(), session_.prediction.getPhase() == Prediction::Phase::Guessing};
    if (toolKey == toolKey_ || pressedRunIndex_)
        return;
    toolKey_ = toolKey;
    tool_ = toolKey.second ? makePredictionTool(session_) : makeTool(session_, toolKey.first);
}

void Canvas::paintEvent(QPaintEvent*) {
    const double pixelRatio = devicePixelRatioF();
    const QSize bufferSize(qCeil(width() * pixelRatio), qCeil(height() * pixelRatio));
    if (backBuffer_.size() != bufferSize) {
        backBuffer_ = QImage(bufferSize, QImage::Format_RGB32);
        backBuffer_.fill(session_.getTheme().backgroundColor);
    }
    backBuffer_.setDevicePixelRatio(pixelRatio);

    RenderState state = session_.makeRenderState();
    state.bookmarkName = session_.playback.findBookmarkName();
    state.hint = getMarkerMode() == MarkerMode::Pen ? tr("Drag to draw.") : tool_->getHint();
    if (const QString statusText = session_.playback.formatStatus(); !statusText.isEmpty())
        state.notice = statusText;
    PaneState& activePane = state.panes[session_.getActiveRunIndex()];
    activePane.handles = session_.computeHandles(computePickRadius(computeCamera()));
    activePane.rotationHandle = session_.computeRotationHandle(computePickRadius(computeCamera()));
    tool_->decorateRenderState(state, activePane);
    // Painting goes through `backBuffer_`, because `Rasterizer` needs direct access to the pixels.
    QPainter painter(&backBuffer_);
    paintRenderState(painter, rect(), state);
    paintPointer(painter);
    paintMarks(painter);
    painter.end();
    QPainter(this).drawImage(QPoint(), backBuffer_);
}

void Canvas::paintPointer(QPainter& painter) const {
    const Theme& theme = session_.getTheme();
    painter.setBrush(Qt::NoBrush);
    if (const double rippleProgress = rippleAnimation_.currentValue().toDouble();
        rippleAnimation_.state() == QAbstractAnimation::Running) {
        const double radius = (6 + 26 * std::sqrt(rippleProgress)) * theme.scale;
        painter.setPen(QPen(replaceAlpha(theme.highlightColor, 1 - rippleProgress), 3 * theme.scale));
        painter.drawEllipse(rippleCenter_, radius, radius);
    }
    if (pointerPosition_ && isKeyboardPointer_) {
        painter.setPen(QPen(theme.highlightColor, pressedRunIndex_ ? 4 : 2));
        painter.drawLine(*pointerPosition_ - QPointF(11, 0), *pointerPosition_ + QPointF(11, 0));
        painter.drawLine(*pointerPosition_ - QPointF(0, 11), *pointerPosition_ + QPointF(0, 11));
    }
}

void Canvas::movePointer(std::optional<QPointF> position) {
    pointerPosition_ = position;
    if (makePointerEvent().isInArena)
        session_.playback.setActiveRun(makePointerEvent().runIndex);
    if (pressedRunIndex_) {
        const QScopedValueRollback guard(isInToolCall_, true);
        tool_->handleDrag(makePointerEvent());
    }
    refreshCanvas();
}

void Canvas::pressPointer() {
    releasePointer();
    rippleCenter_ = *pointerPosition_;
    rippleAnimation_.stop();
    rippleAnimation_.start();
    pressedRunIndex_ = makePointerEvent().runIndex;
    session_.playback.setActiveRun(*pressedRunIndex_);
    session_.document.beginGesture();
    const QScopedValueRollback guard(isInToolCall_, true);
    tool_->handlePress(makePointerEvent());
}

void Canvas::releasePointer() {
    if (!pressedRunIndex_)
        return;
    {
        const QScopedValueRollback guard(isInToolCall_, true);
        tool_->handleRelease(makePointerEvent());
    }
    session_.document.endGesture();
    pressedRunIndex_.reset();
    refreshCanvas();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    // No hover update precedes the press, so that picking uses the frame that was displayed.
    isKeyboardPointer_ = false;
    isShiftDown_ = event->modifiers().testFlag(Qt::ShiftModifier);
    pointerPosition_ = event->position();
    pressPointer();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    isKeyboardPointer_ = false;
    isShiftDown_ = event->modifiers().testFlag(Qt::ShiftModifier);
    movePointer(event->position());
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        releasePointer();
}

void Canvas::leaveEvent(QEvent*) {
    if (!pressedRunIndex_ && !isKeyboardPointer_)
        movePointer({});
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const bool isShiftDown = event->modifiers().testFlag(Qt::ShiftModifier);
    const Vec2 direction = getArrowKeyDirection(event->key());
    if (direction != Vec2{} && event->modifiers().testFlag(Qt::ControlModifier)) {
        const Camera camera = computeCamera(session_.getActiveRunIndex());
        const Vec2 worldPosition = camera.mapToWorld(pointerPosition_.value_or(camera.viewRect.center()));
        isKeyboardPointer_ = true;
        movePointer(camera.mapToScreen(clampComponents(worldPosition + direction * (isShiftDown ? 1 : 10), {},
                                                       session_.getWorld().settings.arenaSize)));
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && pointerPosition_) {
        const bool wasPressed = pressedRunIndex_.has_value();
        isShiftDown_ = event->modifiers().testFlag(Qt::ControlModifier);
        if (!wasPressed)
            pressPointer();
        if (wasPressed || !isShiftDown)
            releasePointer();
    } else {
        QWidget::keyPressEvent(event);
    }
}

/// Tab selects each body and then each wall, up to `maxTabStops` of each, before focus leaves the canvas.
bool Canvas::focusNextPrevChild(bool next) {
    std::vector<EntityRef> tabStops = collectTabStops(session_.getWorld());
    if (!next)
        std::ranges::reverse(tabStops);
    const auto currentStop = std::ranges::find(tabStops, session_.getSelection());
    const auto nextStop = currentStop == tabStops.end() ? tabStops.begin() : currentStop + 1;
    if (nextStop == tabStops.end() || !hasFocus())
        return QWidget::focusNextPrevChild(next);
    session_.setSelection(*nextStop);
    setAccessibleDescription(DisplayText::formatName(session_.getWorld(), *nextStop));
    return true;
}

} // namespace carom
