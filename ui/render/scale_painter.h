#pragma once

#include "core/lesson/units.h"
#include "ui/render/world_painter.h"

namespace carom {

/// Paints the ticks and numbers of a length scale from `from` to `to`, in world px, on the clockwise side of that line.
/// Numbers stay upright.
void paintLengthScale(WorldPainter& painter, Vec2 from, Vec2 to, const Units& units, const QColor& color);

/// Paints `text` centered on `point`, outside the label layout, in a rounded box of `fillColor`.
void paintReading(WorldPainter& painter, Vec2 point, const QString& text, const QColor& fillColor);

} // namespace carom
