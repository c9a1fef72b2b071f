#pragma once

#include "core/geometry/shapes.h"

#include <QRectF>

#include <optional>

namespace carom {

inline QPointF toQPointF(Vec2 v) {
    return {v.x, v.y};
}

/// Maps between world px and logical screen px, by a uniform scale and a translation.
struct Camera {
    QRectF arenaRect;                ///< The arena's bounds on screen. When zoomed, they extend past `viewRect`.
    double scale = 1;                ///< Logical px per world px.
    QRectF viewRect = arenaRect;     ///< What is painted: the clip rectangle, and the bounds of labels and readouts.
    QRectF availableRect = viewRect; ///< The space that `viewRect` may fill.

    /// Returns the camera that centers `region`, or else the arena, in `availableRect` at the largest scale that fits,
    /// which for a region is at most `maxScale`. On an axis on which the whole arena then fits, the arena is centered.
    /// All sizes must be positive.
    static Camera fitToRect(Vec2 arenaSize, const QRectF& availableRect, const std::optional<Box>& region = {});

    /// Clamps the result to ±1e6 logical px, because QPainter overflows far below the range of a double.
    QPointF mapToScreen(Vec2 point) const {
        constexpr Vec2 maxCoordinates{1e6, 1e6};
        return toQPointF(
            clampComponents(Vec2{arenaRect.left(), arenaRect.top()} + point * scale, -maxCoordinates, maxCoordinates));
    }
    QRectF mapToScreen(const Box& box) const { return {mapToScreen(box.getMin()), mapToScreen(box.getMax())}; }
    Vec2 mapToWorld(QPointF point) const {
        return Vec2{point.x() - arenaRect.left(), point.y() - arenaRect.top()} / scale;
    }
    /// Returns `viewRect` in world px.
    Box getVisibleBounds() const {
        return Box::fromMinMax(mapToWorld(viewRect.topLeft()), mapToWorld(viewRect.bottomRight()));
    }
    Vec2 getArenaSize() const { return Vec2{arenaRect.width(), arenaRect.height()} / scale; }

    /// Returns the region that multiplies the scale by `factor`, up to `maxScale`, and moves the point at `anchor` by
    /// `offset` on screen. Returns `std::nullopt` if the whole arena then fits.
    std::optional<Box> computeRegion(double factor, QPointF anchor, QPointF offset = {}) const;

    /// At this scale, 0.1 world px is 40 logical px.
    static constexpr double maxScale = 400;
};

/// Returns `region` centered as near to `point` as it can be with `minCoverage` of each half extent inside the arena.
Box centerRegion(const Box& region, Vec2 point, Vec2 arenaSize, double minCoverage = 0.9);

/// Returns the smallest value of the form {1, 2, 5} × 10^n that is at least `minStep`, which must be positive.
double computeNiceStep(double minStep);

} // namespace carom
