#pragma once

#include "core/sim/body.h"
#include "core/sim/settings.h"

namespace carom {

/// Returns `position` moved by whole arena sizes into [0, size) on each axis that wraps.
Vec2 wrapPosition(const Settings& settings, Vec2 position);

/// Returns the periodic image of `position` that is nearest to `reference`; `position` itself if no axis wraps.
Vec2 findNearestImage(const Settings& settings, Vec2 position, Vec2 reference);

/// Returns the offsets, starting with zero, at which copies of `bounds` reach into the arena across a wrapping side.
/// Each component is 0 or one arena size.
std::vector<Vec2> computeImageOffsets(const Settings& settings, const Box& bounds);

/// Returns how far ahead of its center the side that `body` approaches on `axis` tests it: at its leading edge if
/// solid, at its center if wrapping, and at its trailing edge if open.
double computeTestedOffset(const Body& body, const Settings& settings, int axis);

/// Returns the time, in frames, until that point reaches that side, or infinity. Ignores acceleration.
double computeTimeToBorder(const Body& body, const Settings& settings, int axis);

/// Whether `bounds` lies wholly beyond an open side.
bool isBeyondOpenSide(const Settings& settings, const Box& bounds);

} // namespace carom
