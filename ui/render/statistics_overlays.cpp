#include "core/lesson/display_text.h"
#include "ui/render/chart.h"
#include "ui/render/overlays.h"
#include "ui/render/readout_painter.h"

#include <QLocale>

#include <numbers>

/// Overlays that summarize many bodies or many impacts.
namespace carom::overlay {
namespace {

constexpr double chartWidthFraction = 0.42; ///< Of the view, including the margins.
constexpr int piDigitCount = 7;

/// Paints `chart` under `title` at the right of the view. Two charts share that column, with `isLower` selecting one.
void paintChartPanel(const OverlayContext& context, const Chart& chart, const QString& title, bool isLower) {
    WorldPainter& painter = context.painter;
    const OverlayFlags& overlays = context.state.frame->options.overlays;
    const bool isShared = overlays.hasOverlay(Overlay::EnergyChart) && overlays.hasOverlay(Overlay::SpeedChart);
    const QRectF bounds = computeReadoutBounds(painter);
    const double viewWidth = painter.camera.viewRect.width();
    const QSizeF size(chartWidthFraction * viewWidth - (viewWidth - bounds.width()),
                      bounds.height() * (isShared ? 0.47 : 1));
    const QRectF rect = paintReadoutBackground(painter, size, {1, isLower ? 1.0 : 0.0});
    paintCaption(painter, {rect.topLeft(), QSizeF(rect.width(), 42 * painter.theme.scale)}, title,
                 OverlayContext::tr("%L1 hits at restitution %2")
                     .arg(context.world.impactCount)
                     .arg(formatLocalizedNumber(context.world.settings.restitution)),
                 painter.theme.makeFont(14));
    paintNarrowChart(painter.qtPainter, rect.adjusted(0, 52 * painter.theme.scale, 0, 0), chart, painter.theme);
}

/// Paints `name`, then each of `digits` in its own column. The first `matchCount` digits are boxed.
void paintDigitRow(WorldPainter& painter, const QRectF& rect, const QString& name, const QStringList& digits,
                   qsizetype matchCount) {
    QPainter& qtPainter = painter.qtPainter;
    const double pitch = 0.62 * rect.width() / (piDigitCount + 1);
    QRectF cellRect(rect.right() - pitch * (piDigitCount + 1), rect.top(), pitch, rect.height());
    qtPainter.setFont(painter.theme.makeFont(0.5 * rect.height() / painter.theme.scale, true));
    qtPainter.setPen(painter.theme.textColor);
    qtPainter.drawText(rect.adjusted(0, 0, cellRect.left() - rect.right() - pitch / 2, 0),
                       Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, name);
    qtPainter.setFont(painter.theme.makeFont(0.72 * rect.height() / painter.theme.scale, true));
    if (matchCount > 0) {
        qtPainter.setPen(painter.makePen(painter.theme.successColor, 1.5));
        qtPainter.setBrush(replaceAlpha(painter.theme.successColor, 0.14));
        qtPainter.drawRoundedRect(cellRect.adjusted(0, 2, pitch * static_cast<double>(matchCount - 1), -2), 6, 6);
    }
    for (qsizetype index = 0; index < digits.size(); ++index, cellRect.translate(pitch, 0)) {
        qtPainter.setPen(index < matchCount ? painter.theme.textColor : painter.theme.secondaryTextColor);
        // A decimal mark after the digit must not move it.
        const double indent = (pitch - QFontMetricsF(qtPainter.font()).horizontalAdvance(digits[index].front())) / 2;
        qtPainter.drawText(cellRect.adjusted(indent, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, digits[index]);
    }
}

QStringList splitDigits(qint64 number) {
    return QString::number(number).split(QString(), Qt::SkipEmptyParts);
}

} // namespace

void paintEnergyChart(const OverlayContext& context, const QPen& /*pen*/) {
    // Only the first of two compared runs has samples.
    if (&context.pane != &context.state.frame->panes.front())
        return;
    const auto [restingBodyCount, freeBodyCount] = context.pane.restCount;
    paintChartPanel(context, context.pane.energyChart,
                    OverlayContext::tr("At rest: %1 of %2").arg(restingBodyCount).arg(freeBodyCount), false);
}

void paintSpeedChart(const OverlayContext& context, const QPen& /*pen*/) {
    paintChartPanel(context, context.pane.speedChart,
                    OverlayContext::tr("Speeds of %L1 bodies").arg(context.pane.restCount.freeBodyCount), true);
}

void paintBellCurve(const OverlayContext& context, const QPen& pen) {
    if (!context.pane.bellCurve)
        return;
    const BellCurve& curve = *context.pane.bellCurve;
    WorldPainter& painter = context.painter;
    Vec2 min = context.world.settings.arenaSize;
    Vec2 max;
    int fullCount = 1; // The count at which a bar has its full height.
    for (const Body& body : context.world.bodies) {
        if (!body.isSensor() || body.getProperties().barCapacity == 0)
            continue;
        const Box bounds = body.computeBounds();
        min = {std::min(min.x, bounds.getMin().x), std::min(min.y, bounds.getMin().y)};
        max = {std::max(max.x, bounds.getMax().x), std::max(max.y, bounds.getMax().y)};
        fullCount = std::max({fullCount, body.getProperties().barCapacity, body.hitCount});
    }
    const auto computePoint = [&](double x) {
        const double count = curve.peakCount * std::exp(-std::pow((x - curve.meanX) / curve.standardDeviation, 2) / 2);
        return Vec2{x, std::lerp(max.y, min.y, count / fullCount)};
    };
    constexpr int segmentCount = 120;
    QPolygonF polyline;
    for (int i = 0; i <= segmentCount; ++i)
        polyline << painter.mapToScreen(computePoint(std::lerp(min.x, max.x, 1.0 * i / segmentCount)));
    painter.qtPainter.setPen(pen);
    painter.qtPainter.drawPolyline(polyline);
    for (int i = 0; i < segmentCount; i += 4)
        painter.labelLayout.avoidLine({polyline[i], polyline[i + 4]});
    painter.addLabel(computePoint(curve.meanX + 1.5 * curve.standardDeviation),
                     OverlayContext::tr("bell curve\nof %L1 balls").arg(curve.totalCount), pen.color(), {1, -1});
}

/// The count is that of the lightest free body, which takes part in every collision.
void paintPiDigits(const OverlayContext& context, const QPen& /*pen*/) {
    const auto lightest = std::ranges::min_element(context.world.bodies, {},
                                                   [](const Body& body) { return std::pair{body.isFixed, body.mass}; });
    if (lightest == context.world.bodies.end())
        return;
    WorldPainter& painter = context.painter;
    const QStringList countDigits = splitDigits(lightest->hitCount);
    QStringList piDigits = splitDigits(static_cast<qint64>(std::numbers::pi * std::pow(10, piDigitCount - 1)));
    const qsizetype matchCount = piDigits.mid(0, countDigits.size()) == countDigits ? countDigits.size() : 0;
    piDigits.front() += QLocale().decimalPoint();
    piDigits << QStringLiteral("…");

    const double width = std::min(430 * painter.theme.scale, computeReadoutBounds(painter).width());
    QRectF rowRect = paintReadoutBackground(painter, {width, 0.22 * width}, {0.5, 0});
    rowRect.setHeight(rowRect.height() / 2);
    paintDigitRow(painter, rowRect, OverlayContext::tr("Collisions:"), countDigits, matchCount);
    paintDigitRow(painter, rowRect.translated(0, rowRect.height()), QStringLiteral("π ="), piDigits, matchCount);
}

} // namespace carom::overlay
