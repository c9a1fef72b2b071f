#pragma once

#include "ui/render/overlays.h"

/// Painters that keep a past event on the canvas. They read the trails and the recent impacts of the pane's world.
namespace carom {

/// Paints a step in which the primary body met a wall, whether or not the rule noticed: the one in which two compared
/// rules first differ while that is on record, and otherwise the latest. Returns false if the trail has none.
bool paintWallEncounter(const OverlayContext& context);

/// Marks the latest bounces that changed the sign of one velocity component, with the side that was hit.
void paintVelocityFlips(const OverlayContext& context);

/// Paints the straight path of each free body to the border, and what that side will do to it.
void paintBorderForecasts(const OverlayContext& context);

} // namespace carom
