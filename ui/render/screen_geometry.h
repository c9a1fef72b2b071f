#pragma once

#include <QLineF>
#include <QRectF>

#include <algorithm>
#include <cmath>
#include <optional>

/// Queries on lines and rectangles in logical px.
namespace carom {

/// Returns `point` itself if it is inside `rect`.
inline QPointF clampToRect(QPointF point, const QRectF& rect) {
    return {std::max(rect.left(), std::min(point.x(), rect.right())),
            std::max(rect.top(), std::min(point.y(), rect.bottom()))};
}

/// Returns the least distance between two rectangles, either of which may be a point; 0 if they intersect.
inline double computeGap(const QRectF& first, const QRectF& second) {
    return std::hypot(std::max({first.left() - second.right(), second.left() - first.right(), 0.0}),
                      std::max({first.top() - second.bottom(), second.top() - first.bottom(), 0.0}));
}

/// Returns the part of `line` inside `rect`, if any (Liang-Barsky clipping).
inline std::optional<QLineF> clipLine(const QLineF& line, const QRectF& rect) {
    double entry = 0;
    double exit = 1;
    const auto clipAxis = [&](double start, double delta, double min, double max) {
        if (delta == 0)
            return start >= min && start <= max;
        entry = std::max(entry, ((delta > 0 ? min : max) - start) / delta);
        exit = std::min(exit, ((delta > 0 ? max : min) - start) / delta);
        return entry <= exit;
    };
    if (!clipAxis(line.x1(), line.dx(), rect.left(), rect.right()) ||
        !clipAxis(line.y1(), line.dy(), rect.top(), rect.bottom()))
        return {};
    return QLineF(line.pointAt(entry), line.pointAt(exit));
}

} // namespace carom
