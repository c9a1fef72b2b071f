#include "core/frame/series_analysis.h"

#include <limits>

namespace carom {

double interpolateSeries(std::span<const Vec2> points, double x) {
    const auto next = std::ranges::upper_bound(points, x, {}, &Vec2::x);
    if (next != points.begin() && std::prev(next)->x == x)
        return std::prev(next)->y;
    if (next == points.begin() || next == points.end())
        return std::numeric_limits<double>::quiet_NaN();
    const Vec2 previous = *std::prev(next);
    return lerp(previous, *next, (x - previous.x) / (next->x - previous.x)).y;
}

SeriesMeasurement measureSeries(std::span<const Vec2> points, Range<double> interval) {
    const Vec2 start{interval.min, interpolateSeries(points, interval.min)};
    const Vec2 end{interval.max, interpolateSeries(points, interval.max)};
    SeriesMeasurement measurement{(end.y - start.y) / (end.x - start.x)};
    Vec2 previous = start;
    const auto addTrapezoid = [&](Vec2 point) {
        measurement.area += (previous.y + point.y) / 2 * (point.x - previous.x);
        previous = point;
    };
    for (const Vec2 point : points)
        if (point.x > start.x && point.x <= end.x)
            addTrapezoid(point);
    addTrapezoid(end);
    return measurement;
}

} // namespace carom
