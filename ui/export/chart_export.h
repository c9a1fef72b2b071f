#pragma once

#include "core/frame/chart_data.h"
#include "ui/render/theme.h"

namespace carom {

/// Writes `chart` as CSV, SVG or PDF if `path` has that suffix, and as PNG otherwise. A picture has no cursor, and has
/// the slope and area of a selection. Throws `FileError`.
void saveChart(const Chart& chart, const QString& title, const Theme& theme, const QString& path);

} // namespace carom
