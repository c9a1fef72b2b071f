#pragma once

#include "ui/canvas/presenter_marks.h"
#include "ui/model/session.h"

#include <QWidget>

namespace carom {

/// Base class of the canvases of scenes and of sketches. It takes the input that moves the document's viewport or draws
/// with the pen, and passes on the rest.
class ZoomableCanvas : public QWidget {
    Q_OBJECT

public:
    /// `session` must outlive the canvas.
    explicit ZoomableCanvas(Session& session);

    /// Returns one camera for each pane, from the left.
    virtual std::vector<Camera> computeCameras() const = 0;
    /// Returns the height at which the document's initial view exactly fills `width`.
    virtual int computePreferredHeight(int width) const = 0;

    /// Multiplies the scale by `factor`, about the pointer if that is on the canvas.
    void zoomView(double factor);
    /// Moves the picture by `offset` logical px, and stops following the selection.
    void panView(QPointF offset);
    /// Following the selection also zooms in if the whole arena is visible.
    void setFollowing(bool isFollowing);

    MarkerMode getMarkerMode() const { return marks_.mode; }
    void setMarkerMode(MarkerMode mode);
    void clearStrokes();

protected:
    bool event(QEvent* event) override;

    /// Whether a drag with the left button, starting now, would have no other use.
    virtual bool canPanWithLeftButton() const = 0;
    /// Whether the wheel goes to the subclass unless Ctrl is held.
    virtual bool capturesWheel() const { return false; }

    static std::size_t findPaneIndex(std::span<const Camera> cameras, QPointF position);
    void paintMarks(QPainter& painter) const;

private:
    enum class Drag : std::uint8_t { None, Stroke, PendingPan, Pan };

    /// These return whether they consume the event.
    bool handlePress(const QMouseEvent& event);
    bool handleMove(const QMouseEvent& event);
    bool handleRelease(const QMouseEvent& event);
    bool handleZoomInput(QEvent& event);

    void transformView(double factor, QPointF anchor, QPointF offset = {});

    Session& session_;
    PresenterMarks marks_;
    Drag drag_ = Drag::None;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    QPointF dragPosition_;
    std::optional<QPointF> hoverPosition_;
};

} // namespace carom
