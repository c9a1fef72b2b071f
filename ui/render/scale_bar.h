#pragma once

#include "core/lesson/units.h"
#include "ui/render/camera.h"
#include "ui/render/theme.h"

#include <QPainter>

namespace carom {

/// Paints a bar of a round length at the bottom left of the view, if `camera` magnifies enough to lose all sense of
/// size.
void paintScaleBar(QPainter& painter, const Camera& camera, const Units& units, const Theme& theme);

} // namespace carom
