#include "core/lesson/display_text.h"
#include "ui/render/instrument_layout.h"
#include "ui/render/overlays.h"
#include "ui/render/scale_painter.h"

namespace carom::overlay {
namespace {

void paintGrip(WorldPainter& painter, Vec2 point, const QColor& color) {
    painter.drawShape(Shape::makeCircle(painter.toWorldLength(5)), point, painter.makePen(color, 2),
                      replaceAlpha(painter.theme.arenaColor, 0.7));
}

/// Paints the half disc that is symmetric about the base, with a tick every 5°.
void paintProtractorDial(WorldPainter& painter, const Protractor& protractor, const QPen& pen) {
    const auto computePoint = [&](double degrees, double radius) {
        return protractor.center + computeDirection(protractor.baseAngle + degrees) * painter.toWorldLength(radius);
    };
    const QRectF dialRect =
        painter.camera.mapToScreen(Box{protractor.center, Vec2{1, 1} * painter.toWorldLength(protractorRadius)});
    QPainter& qtPainter = painter.qtPainter;
    qtPainter.setPen(pen);
    qtPainter.setBrush(replaceAlpha(pen.color(), 0.08));
    qtPainter.drawPie(dialRect, qRound((-protractor.baseAngle - 90) * 16), 180 * 16);
    qtPainter.setPen(Qt::NoPen);
    qtPainter.setBrush(replaceAlpha(pen.color(), 0.2));
    qtPainter.drawPie(dialRect, qRound(-protractor.baseAngle * 16), qRound(-protractor.computeReading() * 16));
    qtPainter.setFont(painter.theme.makeFont(10));
    for (int degrees = -85; degrees < 90; degrees += 5) {
        painter.drawLine(computePoint(degrees, protractorRadius),
                         computePoint(degrees, protractorRadius - (degrees % 15 == 0 ? 9 : 5)), pen);
        if (degrees % 30 == 0 && degrees != 0)
            qtPainter.drawText(QRectF(painter.mapToScreen(computePoint(degrees, protractorRadius - 19)), QSizeF(0, 0)),
                               Qt::AlignCenter | Qt::TextDontClip, QString::number(std::abs(degrees)));
    }
}

} // namespace

void paintRuler(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const auto [from, to] = context.state.instruments.resolveRuler(context.world);
    const Vec2 pixelAcross = computePerpendicular(normalize(to - from)) * painter.toWorldLength(1);
    QPolygonF outline;
    for (const Vec2 corner : {from, to, to + pixelAcross * rulerWidth, from + pixelAcross * rulerWidth})
        outline << painter.mapToScreen(corner);
    painter.qtPainter.setPen(pen);
    painter.qtPainter.setBrush(replaceAlpha(mixColors(painter.theme.arenaColor, QColor(0xF2C94C), 0.25), 0.88));
    painter.qtPainter.drawPolygon(outline);
    if (from.x == to.x || from.y == to.y)
        painter.labelLayout.reserveRect(outline.boundingRect());
    paintLengthScale(painter, from, to, context.units, pen.color());
    for (const Vec2 end : {from, to})
        paintGrip(painter, end, pen.color());
    const QString reading = context.units.formatQuantity(distance(from, to), dimensions::length);
    paintReading(painter, to + pixelAcross * (rulerWidth / 2) + normalize(to - from) * painter.toWorldLength(46),
                 reading, pen.color());
}

void paintProtractor(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Protractor protractor = context.state.instruments.resolveProtractor(context.world);
    paintProtractorDial(painter, protractor, pen);
    for (const auto& [degrees, style] :
         {std::pair{protractor.baseAngle, Qt::DashLine}, {protractor.armAngle, Qt::SolidLine}}) {
        const Vec2 tip = protractor.center + computeDirection(degrees) * painter.toWorldLength(protractorArmLength);
        painter.drawLine(protractor.center, tip, painter.makePen(pen.color(), 1.8, style));
        paintGrip(painter, tip, pen.color());
    }
    paintGrip(painter, protractor.center, pen.color());
    const Vec2 offset = computeDirection(protractor.armAngle) * painter.toWorldLength(protractorArmLength + 36);
    paintReading(painter, protractor.center + offset,
                 OverlayContext::tr("%1°").arg(QLocale().toString(std::abs(protractor.computeReading()), 'f', 1)),
                 pen.color());
}

void paintStopwatch(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    QPainter& qtPainter = painter.qtPainter;
    const Theme& theme = painter.theme;
    const Stopwatch& stopwatch = context.state.instruments.stopwatch;
    const QRectF rect =
        painter.camera.mapToScreen(computeStopwatchBounds(painter.camera.getVisibleBounds(), painter.toWorldLength(1)));
    painter.labelLayout.reserveRect(rect);
    qtPainter.setPen(painter.makePen(theme.borderColor, 1));
    qtPainter.setBrush(theme.arenaColor);
    qtPainter.drawRoundedRect(rect, 8, 8);

    const QRectF buttonRect = rect.marginsRemoved(QMarginsF(6, 6, 122, 6) * theme.scale);
    qtPainter.setPen(Qt::NoPen);
    qtPainter.setBrush(theme.accentColor);
    qtPainter.drawRoundedRect(buttonRect, 5, 5);
    qtPainter.setFont(theme.makeFont(13, true));
    qtPainter.setPen(Theme::computeContrastColor(theme.accentColor));
    qtPainter.drawText(buttonRect, Qt::AlignCenter,
                       !stopwatch.startTime ? OverlayContext::tr("Start")
                       : stopwatch.stopTime ? OverlayContext::tr("Reset")
                                            : OverlayContext::tr("Stop"));

    const double reading = context.units.toDisplay(stopwatch.computeReading(context.world.time), dimensions::time);
    qtPainter.setFont(theme.makeFont(context.units.isSi() ? 20 : 15, true));
    qtPainter.setPen(pen);
    qtPainter.drawText(rect.adjusted(0, 0, -10 * theme.scale, 0), Qt::AlignRight | Qt::AlignVCenter,
                       QLocale().toString(reading, 'f', context.units.isSi() ? 3 : 1) + u' ' +
                           context.units.formatSymbol(dimensions::time));
}

} // namespace carom::overlay
