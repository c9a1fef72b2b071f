#pragma once

#include "core/geometry/shapes.h"

namespace carom {

/// The sizes that the instruments' painters and their pointer gestures share. They are in logical px, before
/// `Theme::scale`.
constexpr double rulerWidth = 30;
constexpr double protractorRadius = 84;
constexpr double protractorArmLength = 106;

/// Returns the stopwatch's bounds in world px, at the bottom right of `view`. `pixelLength` is the world length of one
/// such logical px.
inline Box computeStopwatchBounds(const Box& view, double pixelLength) {
    return Box::fromMinMax(view.getMax() - Vec2{196, 50} * pixelLength, view.getMax() - Vec2{10, 10} * pixelLength);
}

} // namespace carom
