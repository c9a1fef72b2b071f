#pragma once

#include "ui/render/decoration_painter.h"
#include "ui/render/label_layout.h"
#include "ui/render/pane_layout.h"

namespace carom {

/// Paints `state` in `targetRect`, for the window and for every export format. This
/// is `paintArena()` for each pane, then `paintDecorations()`.
void paintRenderState(QPainter& painter, const QRectF& targetRect, const RenderState& state);

/// Paints one pane's world, clipped to `camera.viewRect`, and returns its labels.
LabelReport paintArena(QPainter& painter, const Camera& camera, const RenderState& state, std::size_t paneIndex);

} // namespace carom
