#include "core/frame/series_analysis.h"
#include "core/lesson/display_text.h"
#include "ui/render/chart.h"

namespace carom {
namespace {

class ChartReadout {
    Q_DECLARE_TR_FUNCTIONS(ChartReadout)

public:
    static QString formatValue(double value) {
        return std::isfinite(value) ? formatLocalizedNumber(value, 4) : QStringLiteral("–");
    }

    static QString formatTitle(const Chart& chart) {
        if (!chart.selection)
            return tr("At %1 %2").arg(formatLocalizedNumber(*chart.cursorX), chart.xUnit);
        return tr("%1 to %2 %3")
            .arg(formatLocalizedNumber(chart.selection->min), formatLocalizedNumber(chart.selection->max), chart.xUnit);
    }

    static QStringList formatValues(const Chart& chart, const Chart::Series& series) {
        if (!chart.selection)
            return {formatValue(interpolateSeries(series.points, *chart.cursorX))};
        const SeriesMeasurement measurement = measureSeries(series.points, *chart.selection);
        return {formatValue(measurement.slope), formatValue(measurement.area)};
    }
};

} // namespace

void paintChartReadout(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    if (!chart.cursorX || chart.series.empty())
        return;
    const double rowHeight = std::min(22 * theme.scale, area.height() / (static_cast<double>(chart.series.size()) + 2));
    const double columnWidth = 0.3 * area.width();
    QRectF rowRect(area.topLeft(), QSizeF(area.width(), rowHeight));
    const auto paintRow = [&](const QString& name, double indent, const QStringList& values) {
        const double nameWidth = area.width() - indent - columnWidth * static_cast<double>(values.size());
        painter.drawText(rowRect.adjusted(indent, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(name, Qt::ElideRight, qRound(nameWidth + 12 * theme.scale)));
        for (qsizetype index = 0; index < values.size(); ++index)
            painter.drawText(rowRect.adjusted(0, 0, -columnWidth * static_cast<double>(values.size() - 1 - index), 0),
                             Qt::AlignVCenter | Qt::AlignRight, values[index]);
        rowRect.translate(0, rowHeight);
    };

    painter.setPen(theme.textColor);
    painter.setFont(theme.makeFont(12, true));
    paintRow(ChartReadout::formatTitle(chart), 0,
             chart.selection ? QStringList{ChartReadout::tr("Slope"), ChartReadout::tr("Area")} : QStringList());
    painter.setPen(theme.secondaryTextColor);
    painter.setFont(theme.makeFont(11));
    if (chart.selection)
        paintRow({}, 0, {chart.slopeUnit, chart.areaUnit});
    painter.setFont(theme.makeFont(13));
    for (int i = 0; i < std::ssize(chart.series); ++i) {
        painter.setPen(makeSeriesPen(chart, i, theme));
        painter.drawLine(QPointF(rowRect.left(), rowRect.center().y()),
                         QPointF(rowRect.left() + 18 * theme.scale, rowRect.center().y()));
        painter.setPen(theme.textColor);
        paintRow(chart.series[i].name, 24 * theme.scale, ChartReadout::formatValues(chart, chart.series[i]));
    }
}

} // namespace carom
