#include "ui/sketch_panels/sketch_canvas.h"

#include "ui/render/decoration_painter.h"
#include "ui/render/scale_bar.h"
#include "ui/sketch_panels/sketch_overlays.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

#include <utility>

namespace carom {
namespace {

constexpr double statusHeight = 30;
constexpr double margin = 6;

/// Returns the `key` of a `KeyboardEvent`, or an empty string for a key that sketches do not get.
QString findKeyName(const QKeyEvent& event) {
    static const std::map<int, QString> names{
        {Qt::Key_Left, "ArrowLeft"}, {Qt::Key_Right, "ArrowRight"}, {Qt::Key_Up, "ArrowUp"},
        {Qt::Key_Down, "ArrowDown"}, {Qt::Key_Return, "Enter"},     {Qt::Key_Enter, "Enter"},
        {Qt::Key_Tab, "Tab"},        {Qt::Key_Backtab, "Tab"},      {Qt::Key_Backspace, "Backspace"},
        {Qt::Key_Delete, "Delete"},  {Qt::Key_Shift, "Shift"},      {Qt::Key_Control, "Control"},
        {Qt::Key_Alt, "Alt"},        {Qt::Key_Home, "Home"},        {Qt::Key_End, "End"},
        {Qt::Key_PageUp, "PageUp"},  {Qt::Key_PageDown, "PageDown"}};
    if (const auto name = names.find(event.key()); name != names.end())
        return name->second;
    return event.text().size() == 1 && event.text().front().isPrint() ? event.text() : QString();
}

/// The window keeps its function keys and its shortcuts with Ctrl, as a browser does.
bool isSketchKey(const QKeyEvent& event) {
    const bool isShortcut = (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == Qt::ControlModifier;
    return !isShortcut && !findKeyName(event).isEmpty();
}

} // namespace

SketchCanvas::SketchCanvas(SketchSession& session) : ZoomableCanvas(session), session_(session) {
    setAccessibleName(tr("Sketch"));
    setMinimumSize(200, 150);
    connect(&session, &Session::sessionChanged, this, &SketchCanvas::updateImageGeometry);
    connect(&session.playback, &Playback::aboutToStep, this, &SketchCanvas::recordPendingMove);
    connect(&session.document, &Document::opened, this, [this] {
        pendingMove_.reset();
        heldKeys_.clear();
    });
}

QRectF SketchCanvas::getAvailableRect(int paneIndex) const {
    const double labelHeight = statusHeight * session_.getTheme().scale;
    const QRectF wholeRect = QRectF(rect()).adjusted(margin, labelHeight, -margin, -margin);
    const double offset = (wholeRect.width() + margin) / 2;
    return session_.getFrame().originalImage
               ? wholeRect.adjusted(paneIndex * offset, labelHeight, (paneIndex - 1) * offset, 0)
               : wholeRect;
}

Camera SketchCanvas::computeCamera(int paneIndex) const {
    const SketchFrame& frame = session_.getFrame();
    auto [region, followsSelection] = session_.document.getViewport();
    const QSizeF size = (paneIndex == 0 && !region ? frame.originalImage.value_or(QImage()).size() : frame.canvasSize)
                            .expandedTo({1, 1});
    const Vec2 arenaSize{size.width(), size.height()};
    if (region && followsSelection && !frame.shapePath.empty() && std::isfinite(length(frame.shapePath.back())))
        region = centerRegion(*region, frame.shapePath.back(), arenaSize);
    return Camera::fitToRect(arenaSize, getAvailableRect(paneIndex), region);
}

std::vector<Camera> SketchCanvas::computeCameras() const {
    return session_.getFrame().originalImage ? std::vector{computeCamera(0), computeCamera(1)}
                                             : std::vector{computeCamera(1)};
}

int SketchCanvas::computePreferredHeight(int width) const {
    const QSize size = session_.getFrame().canvasSize;
    return size.isEmpty() ? width
                          : qCeil((width - 2 * margin) * size.height() / size.width() +
                                  statusHeight * session_.getTheme().scale + margin);
}

bool SketchCanvas::canPanWithLeftButton() const {
    return !session_.playback.isPlaying() && !QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
}

bool SketchCanvas::isOnSketch(QPointF position) const {
    const Camera camera = computeCamera();
    return (camera.arenaRect & camera.viewRect).contains(position);
}

QString SketchCanvas::formatStatus() const {
    if (!session_.getMessage().isEmpty())
        return session_.getMessage();
    if (QString status = session_.playback.formatStatus(); !status.isEmpty())
        return status;
    if (const SketchFrame& frame = session_.getFrame(); frame.image.isNull())
        return frame.error             ? QString()
               : frame.isTargetReached ? tr("The sketch has no canvas.")
                                       : tr("Starting the sketch…");
    if (!hasFocus() && !session_.playback.isPlaying())
        return tr("Click a shape to see its code. Shift+click goes to the sketch.");
    return hasFocus() ? tr("The sketch has the keyboard. Esc leaves it.")
                      : tr("Click the sketch to give it the keyboard.");
}

void SketchCanvas::paintEvent(QPaintEvent*) {
    const Theme& theme = session_.getTheme();
    const SketchFrame& frame = session_.getFrame();
    QPainter painter(this);
    painter.fillRect(rect(), theme.backgroundColor);
    paintHeader(painter);
    if (frame.originalImage)
        paintPane(painter, 0, *frame.originalImage);
    paintPane(painter, 1, frame.image);
    paintSketchOverlays(painter, session_, computeCamera());
    paintScaleBar(painter, computeCamera(), {}, theme);
    paintMarks(painter);
}

/// The first bug found is the sketch's headline. A message takes the whole row, and a hint what the headline leaves.
void SketchCanvas::paintHeader(QPainter& painter) const {
    const Theme& theme = session_.getTheme();
    QRectF rowRect(margin, 3 * theme.scale, width() - 2 * margin, (statusHeight - 6) * theme.scale);
    const bool isMessage = !session_.getMessage().isEmpty();
    const std::optional<SketchFindings>& findings = session_.getFindings();
    const bool hasBadge = !isMessage && findings && !findings->empty() && !findings->front().title.isEmpty();
    if (hasBadge)
        rowRect = paintBadge(painter, rowRect,
                             "⚠ " + tr("Bug: %1 (line %2)").arg(findings->front().title).arg(findings->front().line),
                             true, theme);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (const QString name = session_.playback.findBookmarkName(); !isMessage && !name.isEmpty()) {
        paintBookmarkName(painter, rowRect, name, 1, theme);
        return;
    }
    painter.setFont(theme.makeFont(13, isMessage));
    painter.setPen(isMessage ? theme.highlightColor : theme.secondaryTextColor);
    painter.drawText(rowRect, static_cast<int>(Qt::AlignVCenter | (hasBadge ? Qt::AlignRight : Qt::AlignHCenter)),
                     painter.fontMetrics().elidedText(formatStatus(), Qt::ElideRight, qRound(rowRect.width())));
}

void SketchCanvas::paintPane(QPainter& painter, int paneIndex, const QImage& image) const {
    if (image.isNull())
        return;
    const Theme& theme = session_.getTheme();
    const Camera camera = computeCamera(paneIndex);
    QRectF canvasRect = camera.arenaRect & camera.viewRect;
    painter.setFont(theme.makeFont(13, true));
    painter.setPen(theme.textColor);
    if (session_.getFrame().originalImage)
        painter.drawText(
            QRectF(canvasRect.topLeft(), QSizeF(canvasRect.width(), -statusHeight * theme.scale)).normalized(),
            Qt::AlignCenter, paneIndex == 0 ? tr("Before") : tr("After"));
    const bool isFocused = hasFocus() && paneIndex == 1;
    // An image that was rendered for this size is copied without resampling.
    if (const QSizeF size = QSizeF(image.size()) / devicePixelRatioF(); std::abs(size.width() - canvasRect.width()) < 2)
        canvasRect.setSize(size);
    const double borderWidth = isFocused ? 3 : 1;
    painter.fillRect(canvasRect.adjusted(-borderWidth, -borderWidth, borderWidth, borderWidth),
                     isFocused ? theme.accentColor : theme.borderColor);
    painter.fillRect(canvasRect, Qt::white); // A page's default background.
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRectF& region = session_.getFrame().options.sketchRegion;
    if (region.isNull() && !session_.document.getViewport().region)
        return painter.drawImage(canvasRect, image);
    // The image may predate the last zoom or pan.
    const QRectF imageRegion = session_.getFrame().getImageRegion();
    painter.save();
    painter.setClipRect(canvasRect);
    painter.drawImage(
        QRectF(camera.arenaRect.topLeft() + imageRegion.topLeft() * camera.scale, imageRegion.size() * camera.scale),
        image);
    painter.restore();
}

void SketchCanvas::updateImageGeometry() {
    QRectF region;
    // The size spans both panes, so that showing the original does not change it.
    QSizeF size(width() - 2 * margin, height() - margin - statusHeight * session_.getTheme().scale);
    if (session_.document.getViewport().region) {
        const Camera camera = computeCamera();
        const QRectF visibleRect = camera.arenaRect & camera.viewRect;
        size = visibleRect.size();
        region = {toQPointF(camera.mapToWorld(visibleRect.topLeft())), size / camera.scale};
    }
    session_.setImageGeometry(region, (size * devicePixelRatioF()).toSize().expandedTo({1, 1}));
    update();
}

void SketchCanvas::resizeEvent(QResizeEvent*) {
    updateImageGeometry();
}

QJsonObject SketchCanvas::makePointerEvent(const char* type, QPointF position) const {
    const Vec2 point = clampSymmetric(computeCamera().mapToWorld(position), 1e5);
    return {{"type", type}, {"x", std::floor(point.x)}, {"y", std::floor(point.y)}};
}

void SketchCanvas::recordButton(const char* type, const QMouseEvent& event) {
    QJsonObject record = makePointerEvent(type, event.position());
    if (event.button() != Qt::LeftButton)
        record["button"] = event.button() == Qt::MiddleButton ? 1 : 2;
    pendingMove_.reset();
    session_.document.recordEvent(record);
}

void SketchCanvas::mousePressEvent(QMouseEvent* event) {
    isDragging_ = !session_.getFrame().image.isNull() && isOnSketch(event->position());
    if (isDragging_ && !session_.playback.isPlaying() && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        isDragging_ = false;
        clearFocus();
        session_.pickShape(toQPointF(computeCamera().mapToWorld(event->position())));
    } else if (isDragging_) {
        recordButton("mousedown", *event);
    }
}

void SketchCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(isDragging_, isDragging_ && event->buttons() != Qt::NoButton))
        recordButton("mouseup", *event);
}

/// While paused, a pointer that has left the canvas, as on its way to the Step button, has not moved.
void SketchCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (isDragging_ || isOnSketch(event->position()))
        pendingMove_ = makePointerEvent("mousemove", event->position());
    else if (!session_.playback.isPlaying())
        pendingMove_.reset();
}

void SketchCanvas::recordPendingMove() {
    if (pendingMove_ && session_.document.recordPassiveEvent(*pendingMove_))
        pendingMove_.reset();
}

void SketchCanvas::wheelEvent(QWheelEvent* event) {
    QJsonObject record = makePointerEvent("wheel", event->position());
    record["deltaY"] = -event->angleDelta().y();
    if (hasFocus())
        session_.document.recordEvent(record);
}

void SketchCanvas::recordKey(const QKeyEvent& event) {
    if (event.type() == QEvent::KeyPress) {
        const QString& name = heldKeys_.try_emplace(event.key(), findKeyName(event)).first->second;
        session_.document.recordEvent({{"type", "keydown"}, {"key", name}});
    } else if (!event.isAutoRepeat() && heldKeys_.contains(event.key())) {
        session_.document.recordEvent({{"type", "keyup"}, {"key", heldKeys_.extract(event.key()).mapped()}});
    }
}

/// Keys are handled here, because `QWidget` would take Tab for focus traversal.
bool SketchCanvas::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::KeyRelease)
        return ZoomableCanvas::event(event);
    const auto& keyEvent = static_cast<const QKeyEvent&>(*event);
    if (type != QEvent::KeyRelease && !isSketchKey(keyEvent))
        return ZoomableCanvas::event(event);
    if (type != QEvent::ShortcutOverride)
        recordKey(keyEvent);
    event->accept();
    return true;
}

void SketchCanvas::focusOutEvent(QFocusEvent*) {
    for (const auto& [key, name] : std::exchange(heldKeys_, {}))
        session_.document.recordEvent({{"type", "keyup"}, {"key", name}});
    update();
}

} // namespace carom
