#pragma once

#include "core/frame/chart_data.h"
#include "ui/render/theme.h"

#include <QPainter>
#include <QPen>

namespace carom {

/// An axis range that includes 0. `min` and `max` are multiples of `tickStep`.
struct AxisRange {
    double min;
    double max;
    double tickStep;
};

/// Returns a range that covers every y value of `chart`, ignoring NaN, with a `tickStep` of at least 1 / `maxTickCount`
/// of the data range.
AxisRange computeYAxisRange(const Chart& chart, int maxTickCount);

/// Returns `area` minus the margins for the tick labels and the legend.
QRectF computePlotArea(const QRectF& area, const Theme& theme);
/// Returns the whole frame nearest to `x` in `plotArea`, unless the x axis of `chart` is not time.
std::optional<double> findChartFrame(const Chart& chart, const QRectF& plotArea, double x);
QPen makeSeriesPen(const Chart& chart, int seriesIndex, const Theme& theme);

/// Paints a row for each series: its slope and area over `chart.selection`, or else its value at the cursor. Does
/// nothing unless the x axis is time.
void paintChartReadout(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme);

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme);
/// Paints `chart` with one legend entry per row, and without its cursor or selection.
void paintNarrowChart(QPainter& painter, QRectF area, const Chart& chart, const Theme& theme);

} // namespace carom
