#pragma once

#include "core/sim/scene.h"

#include <QString>

namespace carom {

/// The data and labels of a line or bar chart.
struct Chart {
    /// One named channel of values.
    struct Series {
        QString name;
        std::vector<Vec2> points; ///< A point whose y is NaN breaks the line.
        bool isBarSeries = false;
        std::optional<Body> body; ///< If set, the series has its color.
    };

    QString xLabel;
    QString yLabel;
    Range<double> xRange;   ///< Must have a positive width unless `series` is empty.
    double minYSpan = 1e-3; ///< Minimum y range, so that rounding noise is not magnified into a curve.
    std::vector<Series> series;
    std::optional<double> cursorX; ///< The current time, if that is the x axis; marked by a line.
    QString emptyText;             ///< Shown instead of the axes if `series` is empty.

    double xPerFrame = 1; ///< Converts a frame time to x.
    QString xUnit;        ///< The symbols for x, for y / x and for y × x.
    QString slopeUnit;
    QString areaUnit;
    std::optional<Range<double>> selection; ///< The x interval over which slope and area are shown.
};

} // namespace carom
