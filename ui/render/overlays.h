#pragma once

#include "ui/render/render_state.h"
#include "ui/render/world_painter.h"

namespace carom {

/// The arguments common to all overlay painters.
struct OverlayContext {
    Q_DECLARE_TR_FUNCTIONS(OverlayContext)

public:
    WorldPainter& painter;
    const RenderState& state;
    const Pane& pane;
    const World& world; ///< That of `pane`.
    const Units& units = state.frame->options.units;
};

enum class OverlayLayer : std::uint8_t { Background, UnderBodies, OverBodies };

/// Paints the enabled overlays that belong to `layer`.
void paintOverlays(const OverlayContext& context, OverlayLayer layer);

/// Paints the icon for the checkbox of `overlay` in `area`.
void paintOverlayIcon(QPainter& painter, const QRectF& area, Overlay overlay, const Theme& theme);

/// One painter per `Overlay`, registered in overlays.cpp. `pen` is also the pen of the overlay's icon.
namespace overlay {

void paintGrid(const OverlayContext& context, const QPen& pen);
void paintBoundary(const OverlayContext& context, const QPen& pen);
void paintCapsules(const OverlayContext& context, const QPen& pen);
void paintDistanceField(const OverlayContext& context, const QPen& pen);
void paintProjections(const OverlayContext& context, const QPen& pen);

void paintVelocities(const OverlayContext& context, const QPen& pen);
void paintNextPosition(const OverlayContext& context, const QPen& pen);
void paintForces(const OverlayContext& context, const QPen& pen);
void paintStepPaths(const OverlayContext& context, const QPen& pen);
void paintContact(const OverlayContext& context, const QPen& pen);
void paintCenterOfMass(const OverlayContext& context, const QPen& pen);

void paintVelocityComponents(const OverlayContext& context, const QPen& pen);
void paintImpulses(const OverlayContext& context, const QPen& pen);
void paintCollisionTotals(const OverlayContext& context, const QPen& pen);
void paintSnapshots(const OverlayContext& context, const QPen& pen);

void paintMasses(const OverlayContext& context, const QPen& pen);
void paintAcceleration(const OverlayContext& context, const QPen& pen);
void paintTurningLine(const OverlayContext& context, const QPen& pen);
void paintRace(const OverlayContext& context, const QPen& pen);
void paintAim(const OverlayContext& context, const QPen& pen);

void paintTrailArray(const OverlayContext& context, const QPen& pen);
void paintEasing(const OverlayContext& context, const QPen& pen);
void paintTrailCode(const OverlayContext& context, const QPen& pen);
void paintPeaks(const OverlayContext& context, const QPen& pen);

void paintEnergyChart(const OverlayContext& context, const QPen& pen);
void paintSpeedChart(const OverlayContext& context, const QPen& pen);
void paintBellCurve(const OverlayContext& context, const QPen& pen);
void paintPiDigits(const OverlayContext& context, const QPen& pen);

void paintScore(const OverlayContext& context, const QPen& pen);
void paintStatistics(const OverlayContext& context, const QPen& pen);
void paintHitCount(const OverlayContext& context, const QPen& pen);

void paintMomenta(const OverlayContext& context, const QPen& pen);
void paintRuler(const OverlayContext& context, const QPen& pen);
void paintProtractor(const OverlayContext& context, const QPen& pen);
void paintStopwatch(const OverlayContext& context, const QPen& pen);

} // namespace overlay
} // namespace carom
