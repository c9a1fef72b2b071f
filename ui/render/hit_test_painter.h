#pragma once

#include "ui/render/overlays.h"

namespace carom {

/// Outlines what each body's hit test uses, and names it where it is not what is drawn. While the test point is
/// automatic, also marks the test's result on a grid of sample points.
void paintTestedShapes(const OverlayContext& context, const QPen& pen);

/// Marks the frame's test point, and labels it with the result of each condition.
void paintTestPoint(const OverlayContext& context);
/// Queues the label of the test point. Call it before any other label is queued, so that it gets the nearest position.
void labelTestPoint(const OverlayContext& context);

} // namespace carom
