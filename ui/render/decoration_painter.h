#pragma once

#include "ui/render/render_state.h"

#include <QPainter>

namespace carom {

/// Paints `label` at the left of `rowRect`, and returns the rest of that.
QRectF paintBadge(QPainter& painter, QRectF rowRect, const QString& label, bool isBug, const Theme& theme);

/// Paints `name` at the right of `rowRect`, in up to `maxFraction` of it, and returns the rest.
QRectF paintBookmarkName(QPainter& painter, QRectF rowRect, const QString& name, double maxFraction,
                         const Theme& theme);

/// Paints everything around the arenas: the background, the headline, the rule badges, the hint and the notice.
void paintDecorations(QPainter& painter, const QRectF& targetRect, const RenderState& state);

} // namespace carom
