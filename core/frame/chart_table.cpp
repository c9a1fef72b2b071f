#include "core/frame/lab_tables.h"
#include "core/frame/series_analysis.h"
#include "core/recording/frame_time.h"

namespace carom {

DataTable LabTables::createChartTable(const Chart& chart) {
    std::vector<double> xValues;
    for (const Vec2 point : chart.series.empty() ? std::span<const Vec2>() : std::span(chart.series[0].points)) {
        const double frameTime = snapToFrame(point.x / chart.xPerFrame);
        if ((!chart.cursorX || frameTime == std::floor(frameTime)) && (xValues.empty() || xValues.back() != point.x))
            xValues.push_back(point.x);
    }
    DataTable table{{}, {{chart.xLabel}}, static_cast<int>(xValues.size())};
    for (const Chart::Series& series : chart.series)
        table.columns.push_back({chart.yLabel, series.name});
    table.getCell = [xValues, series = chart.series](int row, int column) -> DataTable::Cell {
        return column == 0 ? xValues[row] : interpolateSeries(series[column - 1].points, xValues[row]);
    };
    return table;
}

} // namespace carom
