#include "ui/render/overlays.h"

namespace carom {
namespace {

enum class IconType : std::uint8_t { Arrow, Ring, ConcentricRings, Grid, Dot, Readout, Ruler, Protractor, Stopwatch };

struct OverlayStyle {
    void (*paintOverlay)(const OverlayContext&, const QPen&);
    OverlayLayer layer;
    QColor Theme::* color;
    double penWidth;
    Qt::PenStyle penStyle;
    IconType iconType;

    QPen makePen(const WorldPainter& painter) const {
        return painter.makePen(painter.theme.*color, penWidth, penStyle);
    }
};

constexpr OverlayLayer underBodies = OverlayLayer::UnderBodies;
constexpr OverlayLayer overBodies = OverlayLayer::OverBodies;

/// Indexed by `Overlay`.
constexpr std::array<OverlayStyle, overlayEntries.size()> overlayStyles{{
    {overlay::paintGrid, underBodies, &Theme::secondaryTextColor, 1, Qt::SolidLine, IconType::Grid},
    {overlay::paintBoundary, overBodies, &Theme::secondaryTextColor, 1.5, Qt::DashLine, IconType::Ring},
    {overlay::paintVelocities, overBodies, &Theme::textColor, 2.2, Qt::SolidLine, IconType::Arrow},
    {overlay::paintNextPosition, overBodies, &Theme::secondaryTextColor, 1.5, Qt::DashLine, IconType::Arrow},
    {overlay::paintForces, overBodies, &Theme::forceColor, 3.2, Qt::SolidLine, IconType::Arrow},
    {overlay::paintStepPaths, underBodies, &Theme::accentColor, 1.6, Qt::DashLine, IconType::Ring},
    {overlay::paintCapsules, underBodies, &Theme::successColor, 1.6, Qt::SolidLine, IconType::Ring},
    {overlay::paintDistanceField, OverlayLayer::Background, &Theme::successColor, 1, Qt::SolidLine,
     IconType::ConcentricRings},
    {overlay::paintContact, overBodies, &Theme::errorColor, 2.6, Qt::SolidLine, IconType::Dot},
    {overlay::paintVelocityComponents, overBodies, &Theme::successColor, 3, Qt::SolidLine, IconType::Arrow},
    {overlay::paintCenterOfMass, overBodies, &Theme::textColor, 1.6, Qt::SolidLine, IconType::Dot},
    {overlay::paintTrailArray, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintScore, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintStatistics, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintHitCount, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintProjections, underBodies, &Theme::secondaryTextColor, 1.2, Qt::SolidLine, IconType::Grid},
    {overlay::paintMomenta, overBodies, &Theme::highlightColor, 3, Qt::SolidLine, IconType::Arrow},
    {overlay::paintRuler, overBodies, &Theme::forceColor, 1.2, Qt::SolidLine, IconType::Ruler},
    {overlay::paintProtractor, overBodies, &Theme::successColor, 1.2, Qt::SolidLine, IconType::Protractor},
    {overlay::paintStopwatch, overBodies, &Theme::textColor, 1.4, Qt::SolidLine, IconType::Stopwatch},
    {overlay::paintMasses, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintAcceleration, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintEasing, underBodies, &Theme::forceColor, 2.8, Qt::SolidLine, IconType::Arrow},
    {overlay::paintTrailCode, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintTurningLine, overBodies, &Theme::secondaryTextColor, 1.5, Qt::DashLine, IconType::Ring},
    {overlay::paintRace, underBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Grid},
    {overlay::paintImpulses, overBodies, &Theme::errorColor, 3, Qt::SolidLine, IconType::Arrow},
    {overlay::paintCollisionTotals, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintSnapshots, underBodies, &Theme::textColor, 2.6, Qt::SolidLine, IconType::Arrow},
    {overlay::paintAim, overBodies, &Theme::forceColor, 3, Qt::SolidLine, IconType::Arrow},
    {overlay::paintPeaks, underBodies, &Theme::secondaryTextColor, 1.2, Qt::DashLine, IconType::Ruler},
    {overlay::paintEnergyChart, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintSpeedChart, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
    {overlay::paintBellCurve, overBodies, &Theme::highlightColor, 3, Qt::SolidLine, IconType::Ring},
    {overlay::paintPiDigits, overBodies, &Theme::textColor, 1, Qt::SolidLine, IconType::Readout},
}};

} // namespace

void paintOverlays(const OverlayContext& context, OverlayLayer layer) {
    for (std::size_t i = 0; i < overlayStyles.size(); ++i)
        if (context.state.frame->options.overlays.bits[i] && overlayStyles[i].layer == layer)
            overlayStyles[i].paintOverlay(context, overlayStyles[i].makePen(context.painter));
}

void paintOverlayIcon(QPainter& painter, const QRectF& area, Overlay overlay, const Theme& theme) {
    const OverlayStyle& style = overlayStyles[static_cast<std::size_t>(overlay)];
    WorldPainter worldPainter{painter, Camera::fitToRect({20, 20}, area), theme};
    const QPen pen = style.makePen(worldPainter);
    switch (style.iconType) {
    case IconType::Arrow: worldPainter.drawArrow({2, 17}, {17, -14}, pen); break;
    case IconType::ConcentricRings: worldPainter.drawShape(Shape::makeCircle(4), {10, 10}, pen); [[fallthrough]];
    case IconType::Ring: worldPainter.drawShape(Shape::makeCircle(8), {10, 10}, pen); break;
    case IconType::Grid:
        for (const double coordinate : {6.5, 13.5}) {
            worldPainter.drawLine({coordinate, 2}, {coordinate, 18}, pen);
            worldPainter.drawLine({2, coordinate}, {18, coordinate}, pen);
        }
        break;
    case IconType::Dot: worldPainter.drawDot({10, 10}, pen.color(), 5.5); break;
    case IconType::Ruler:
        worldPainter.drawShape(Shape::makeBox({18, 9}), {10, 10}, pen);
        for (const double x : {5.5, 10.0, 14.5})
            worldPainter.drawLine({x, 5.5}, {x, 10}, pen);
        break;
    case IconType::Protractor:
        painter.setPen(pen);
        painter.drawChord(worldPainter.camera.mapToScreen(Box{{10, 14}, {9, 9}}), 0, 180 * 16);
        worldPainter.drawLine({10, 14}, {14, 9}, pen);
        break;
    case IconType::Stopwatch:
        worldPainter.drawShape(Shape::makeCircle(7), {10, 11.5}, pen);
        worldPainter.drawLine({10, 11.5}, {12.5, 8}, pen);
        worldPainter.drawLine({8, 2}, {12, 2}, pen);
        break;
    case IconType::Readout:
        worldPainter.drawShape(Shape::makeBox({17, 13}), {10, 10}, pen);
        worldPainter.drawLine({5, 8}, {15, 8}, pen);
        worldPainter.drawLine({5, 12}, {11, 12}, pen);
        break;
    }
}

} // namespace carom
