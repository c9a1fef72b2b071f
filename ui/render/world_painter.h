#pragma once

#include "core/frame/explanation.h"
#include "ui/render/camera.h"
#include "ui/render/label_layout.h"

#include <QPainterPath>

namespace carom {

/// Wraps a QPainter to draw in world px. Pen widths, dot radii and font sizes are in logical px times `theme.scale`,
/// independent of the camera's scale.
struct WorldPainter {
    QPainter& qtPainter;
    Camera camera;
    Theme theme;
    LabelLayout labelLayout;

    QPointF mapToScreen(Vec2 point) const { return camera.mapToScreen(point); }

    /// Converts `screenLength`, in logical px before `theme.scale` is applied, to world px.
    double toWorldLength(double screenLength) const { return screenLength * theme.scale / camera.scale; }
    /// Returns the multiples of `spacing` along `segment` that are in or near the view, each divided by `spacing`.
    /// `spacing` must be at least one logical px long.
    std::vector<double> listVisibleSteps(const Segment& segment, double spacing) const;

    QPen makePen(const QColor& color, double width = 2, Qt::PenStyle style = Qt::SolidLine) const;

    QPainterPath makeScreenPath(const Shape& shape, Vec2 position) const;
    /// Returns the screen points along the circle or ellipse `shape` from `startDegrees` to `endDegrees`. They are
    /// dense only in view, so that their count stays small at any zoom.
    QPolygonF makeScreenArc(const Shape& shape, Vec2 position, double startDegrees, double endDegrees) const;
    /// Draws `screenPath`, dashing only its visible part.
    void drawPath(const QPainterPath& screenPath, const QPen& outlinePen, const QBrush& fillBrush = Qt::NoBrush) const;
    void drawShape(const Shape& shape, Vec2 position, const QPen& outlinePen,
                   const QBrush& fillBrush = Qt::NoBrush) const;
    void drawLine(Vec2 from, Vec2 to, const QPen& pen) const;
    void drawDot(Vec2 point, const QColor& color, double radius = 4) const;
    void drawCross(Vec2 point, const QPen& pen, double radius) const;
    /// Draws an arrow from `from` to `from + vector`, labeled `text` at its visible tip. Draws nothing if it is shorter
    /// than 2 logical px.
    void drawArrow(Vec2 from, Vec2 vector, const QPen& pen, const QString& text = {});
    /// Queues a label, which is painted by `labelLayout.paintLabels()`.
    void addLabel(Vec2 point, const QString& text, const QColor& color, Vec2 preferredDirection = {0, -1});
    /// Keeps labels off the mark of `radius` logical px at `point`.
    void reservePoint(Vec2 point, double radius);
    /// `arrowScale`, in frames, converts a velocity annotation from px/frame to px.
    void drawAnnotation(const Annotation& annotation, double arrowScale, const QPen& pen);
};

} // namespace carom
