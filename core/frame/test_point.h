#pragma once

#include "core/frame/frame_options.h"

namespace carom {

/// Whether the test point moves by itself: in a hit test for which neither `options` nor `world` gives a pointer.
bool isTestPointAutomatic(const FrameOptions& options, const World& world);

/// Returns the point that hit tests use at `frameTime`, in world px. An automatic one visits each body in turn, and
/// loops into and out of it on whole coordinates. It depends only on the arguments, so every seek gives the same point.
Vec2 computeTestPoint(const FrameOptions& options, const World& world, double frameTime);

} // namespace carom
