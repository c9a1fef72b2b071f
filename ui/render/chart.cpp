#include "ui/render/chart.h"

#include "core/frame/series_analysis.h"
#include "core/lesson/display_text.h"
#include "ui/render/camera.h"

#include <QLocale>

#include <utility>

namespace carom {
namespace {

constexpr double maxStyledPathLength = 6000; // Logical px.

/// Maps data coordinates to logical px in `area`, with y pointing up.
struct ChartTransform {
    QRectF area;
    Range<double> xRange;
    AxisRange yRange;

    QPointF mapToScreen(Vec2 point) const {
        return {area.left() + area.width() * (point.x - xRange.min) / (xRange.max - xRange.min),
                area.bottom() - area.height() * (point.y - yRange.min) / (yRange.max - yRange.min)};
    }
};

QString formatTickLabel(double value) {
    return std::abs(value) >= 1e6 ? QLocale().toString(value, 'g', 3) : formatLocalizedNumber(value);
}

void drawAnchoredText(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text) {
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), static_cast<int>(alignment) | Qt::TextDontClip, text);
}

/// `minXTickSpacing` is in logical px, before `theme.scale`.
void paintAxes(QPainter& painter, const ChartTransform& transform, const QString& xLabel, double minXTickSpacing,
               const Theme& theme) {
    const QRectF& area = transform.area;
    painter.setFont(theme.makeFont(11));
    for (int tickIndex = 0; transform.yRange.min + (tickIndex - 0.5) * transform.yRange.tickStep < transform.yRange.max;
         ++tickIndex) {
        const double value = transform.yRange.min + tickIndex * transform.yRange.tickStep;
        const double y = std::round(transform.mapToScreen({0, value}).y());
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), std::abs(value) < transform.yRange.tickStep / 2
                                                                      ? theme.secondaryTextColor
                                                                      : theme.borderColor);
        painter.setPen(theme.secondaryTextColor);
        drawAnchoredText(painter, {area.left() - 6, y}, Qt::AlignRight | Qt::AlignVCenter, formatTickLabel(value));
    }
    const double xTickStep =
        computeNiceStep((transform.xRange.max - transform.xRange.min) * minXTickSpacing * theme.scale / area.width());
    const double labelLeft =
        area.right() - painter.fontMetrics().horizontalAdvance(xLabel) - (xLabel.isEmpty() ? 6 : 24) * theme.scale;
    for (auto tickIndex = static_cast<qint64>(std::ceil(transform.xRange.min / xTickStep));
         static_cast<double>(tickIndex) * xTickStep <= transform.xRange.max; ++tickIndex) {
        const double value = static_cast<double>(tickIndex) * xTickStep;
        if (const double x = transform.mapToScreen({value, 0}).x(); x < labelLeft)
            drawAnchoredText(painter, {x, area.bottom() + 4}, Qt::AlignHCenter | Qt::AlignTop, formatTickLabel(value));
    }
    drawAnchoredText(painter, area.bottomRight() + QPointF(0, 4), Qt::AlignRight | Qt::AlignTop, xLabel);
}

/// Keeps only the first, lowest, highest and last of the points in each pixel column, which look the same as all of
/// them.
void drawThinnedPolyline(QPainter& painter, const QPolygonF& polyline) {
    QPolygonF thinned;
    for (const auto column :
         polyline | std::views::chunk_by([](QPointF a, QPointF b) { return std::floor(a.x()) == std::floor(b.x()); })) {
        const auto [top, bottom] = std::ranges::minmax_element(column, {}, &QPointF::y);
        for (const auto point : {column.begin(), std::min(top, bottom), std::max(top, bottom), column.end() - 1}) {
            if (thinned.size() > 1 && std::abs(thinned.back().y() - point->y()) < 1e-6 &&
                std::abs(thinned[thinned.size() - 2].y() - point->y()) < 1e-6)
                thinned.back() = *point;
            else if (thinned.empty() || thinned.back() != *point)
                thinned << *point;
        }
    }
    double pathLength = 0;
    for (const auto [from, to] : thinned | std::views::pairwise)
        pathLength += (to - from).manhattanLength();
    // Stroking a long, dense zigzag with a wide or dashed pen is very slow, and shows no more.
    const QPen pen = painter.pen();
    if (pathLength > maxStyledPathLength)
        painter.setPen(QPen(pen.color(), 0));
    painter.drawPolyline(thinned);
    painter.setPen(pen);
}

/// Shades the selected interval, and in it the area under each series.
void paintSelection(QPainter& painter, const ChartTransform& transform, const Chart& chart, const Theme& theme) {
    const auto [min, max] = *chart.selection;
    painter.fillRect(
        QRectF(transform.mapToScreen({min, transform.yRange.max}), transform.mapToScreen({max, transform.yRange.min})),
        replaceAlpha(theme.accentColor, 0.07));
    painter.setPen(Qt::NoPen);
    for (int i = 0; i < std::ssize(chart.series); ++i) {
        QPolygonF outline({transform.mapToScreen({min, 0})});
        const auto addPoint = [&](Vec2 point) {
            outline << transform.mapToScreen({point.x, std::isfinite(point.y) ? point.y : 0});
        };
        const std::vector<Vec2>& points = chart.series[i].points;
        addPoint({min, interpolateSeries(points, min)});
        for (const Vec2 point : points)
            if (point.x > min && point.x <= max)
                addPoint(point);
        addPoint({max, interpolateSeries(points, max)});
        addPoint({max, 0});
        painter.setBrush(replaceAlpha(makeSeriesPen(chart, i, theme).color(), 0.16));
        painter.drawPolygon(outline);
    }
}

void paintSeries(QPainter& painter, const ChartTransform& transform, const Chart::Series& series, const QPen& pen) {
    const double barWidth =
        transform.area.width() / static_cast<double>(std::max<std::size_t>(series.points.size(), 1)) - 1;
    QPolygonF polyline;
    painter.setPen(pen);
    for (const Vec2 point : series.points) {
        if (series.isBarSeries)
            painter.fillRect(QRectF(transform.mapToScreen(point) - QPointF(barWidth / 2, 0),
                                    transform.mapToScreen({point.x, 0}) + QPointF(barWidth / 2, 0)),
                             replaceAlpha(pen.color(), 0.7));
        else if (std::isfinite(point.y))
            polyline << transform.mapToScreen(point);
        else
            drawThinnedPolyline(painter, std::exchange(polyline, {}));
    }
    drawThinnedPolyline(painter, polyline);
}

void paintLegend(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    QPointF textPosition(area.left(), area.top() - 14 * theme.scale);
    const auto drawLegendText = [&](const QString& text) {
        painter.setPen(theme.textColor);
        drawAnchoredText(painter, textPosition, Qt::AlignLeft | Qt::AlignVCenter, text);
        textPosition.rx() += painter.fontMetrics().horizontalAdvance(text) + 18 * theme.scale;
    };
    painter.setFont(theme.makeFont(12, true));
    drawLegendText(chart.yLabel);
    painter.setFont(theme.makeFont(12));
    for (int i = 0; i < std::ssize(chart.series); ++i) {
        if (textPosition.x() + 25 * theme.scale + painter.fontMetrics().horizontalAdvance(chart.series[i].name) >
            area.right() + 14 * theme.scale)
            break;
        painter.setPen(makeSeriesPen(chart, i, theme));
        painter.drawLine(textPosition, textPosition + QPointF(20 * theme.scale, 0));
        textPosition.rx() += 25 * theme.scale;
        drawLegendText(chart.series[i].name);
    }
}

} // namespace

AxisRange computeYAxisRange(const Chart& chart, int maxTickCount) {
    double min = 0;
    double max = 0;
    for (const Chart::Series& series : chart.series) {
        for (const Vec2 point : series.points) {
            min = std::fmin(min, point.y);
            max = std::fmax(max, point.y);
        }
    }
    max = std::max(max, min + chart.minYSpan);
    const double tickStep = computeNiceStep((max - min) / maxTickCount);
    return {std::floor(min / tickStep + 1e-3) * tickStep, std::ceil(max / tickStep - 1e-3) * tickStep, tickStep};
}

QPen makeSeriesPen(const Chart& chart, int seriesIndex, const Theme& theme) {
    constexpr std::array penStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const std::optional<Body>& body = chart.series[seriesIndex].body;
    // Beside bodies, a total must not have the color of one.
    const QColor color = body                        ? replaceAlpha(theme.getBodyColor(*body), 1)
                         : chart.series.front().body ? theme.highlightColor
                                                     : theme.getSeriesColor(seriesIndex);
    return {color, 2 * theme.scale, penStyles[seriesIndex % penStyles.size()], Qt::FlatCap, Qt::BevelJoin};
}

QRectF computePlotArea(const QRectF& area, const Theme& theme) {
    return area.marginsRemoved(QMarginsF(58, 28, 14, 22) * theme.scale);
}

std::optional<double> findChartFrame(const Chart& chart, const QRectF& plotArea, double x) {
    if (!chart.cursorX || plotArea.isEmpty())
        return {};
    const double fraction = std::clamp((x - plotArea.left()) / plotArea.width(), 0.0, 1.0);
    return std::round(std::lerp(chart.xRange.min, chart.xRange.max, fraction) / chart.xPerFrame);
}

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    const QRectF plotRect = computePlotArea(area, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    if (chart.series.empty() || plotRect.isEmpty()) {
        painter.setFont(theme.makeFont());
        painter.setPen(theme.secondaryTextColor);
        painter.drawText(area, Qt::AlignCenter, chart.emptyText);
        return;
    }
    const ChartTransform transform{
        plotRect, chart.xRange, computeYAxisRange(chart, std::max(2, qRound(plotRect.height() / (26 * theme.scale))))};
    paintAxes(painter, transform, chart.xLabel, 70, theme);
    if (chart.selection)
        paintSelection(painter, transform, chart, theme);
    for (int i = 0; i < std::ssize(chart.series); ++i)
        paintSeries(painter, transform, chart.series[i], makeSeriesPen(chart, i, theme));
    paintLegend(painter, plotRect, chart, theme);
    if (chart.cursorX)
        painter.fillRect(
            QRectF(transform.mapToScreen({*chart.cursorX, 0}).x() - 0.75, plotRect.top(), 1.5, plotRect.height()),
            theme.textColor);
}

void paintNarrowChart(QPainter& painter, QRectF area, const Chart& chart, const Theme& theme) {
    const double rowHeight = 20 * theme.scale;
    const auto paintRow = [&](double indent, const QString& text) {
        painter.setPen(theme.textColor);
        drawAnchoredText(painter, area.topLeft() + QPointF(indent, rowHeight / 2), Qt::AlignVCenter, text);
        area.setTop(area.top() + rowHeight);
    };
    painter.setFont(theme.makeFont(14));
    if (chart.series.empty())
        return paintRow(0, chart.emptyText);
    for (int i = 0; i < std::ssize(chart.series); ++i) {
        QPen pen = makeSeriesPen(chart, i, theme);
        pen.setWidthF((chart.series[i].isBarSeries ? 10 : 3) * theme.scale);
        painter.setPen(pen);
        painter.drawLine(QLineF(0, 0, 26 * theme.scale, 0).translated(area.left(), area.top() + rowHeight / 2));
        paintRow(32 * theme.scale, chart.series[i].name);
    }
    area.setTop(area.top() + rowHeight / 3);
    painter.setFont(theme.makeFont(13, true));
    paintRow(0, chart.yLabel);
    drawAnchoredText(painter, area.bottomRight(), Qt::AlignRight | Qt::AlignBottom, chart.xLabel);

    const QRectF plotRect = area.marginsRemoved(QMarginsF(44, 10, 4, 38) * theme.scale);
    if (plotRect.isEmpty())
        return;
    const ChartTransform transform{plotRect, chart.xRange, computeYAxisRange(chart, 6)};
    paintAxes(painter, transform, {}, 36, theme);
    for (int i = 0; i < std::ssize(chart.series); ++i) {
        QPen pen = makeSeriesPen(chart, i, theme);
        pen.setWidthF(3 * theme.scale);
        paintSeries(painter, transform, chart.series[i], pen);
    }
}

} // namespace carom
