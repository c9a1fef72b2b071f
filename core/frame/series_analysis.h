#pragma once

#include "core/frame/chart_data.h"

#include <span>

namespace carom {

/// These take the points of a `Chart::Series`, sorted by x, and join them with straight lines.

/// Returns NaN outside the points, or in a gap. At a jump, returns the value after it.
double interpolateSeries(std::span<const Vec2> points, double x);

struct SeriesMeasurement {
    double slope = 0; ///< Of the chord: the mean rate of change.
    double area = 0;  ///< Signed, between the line and y = 0.
};

/// `interval` must have a positive width. A result is NaN if a value that it needs is missing.
SeriesMeasurement measureSeries(std::span<const Vec2> points, Range<double> interval);

} // namespace carom
