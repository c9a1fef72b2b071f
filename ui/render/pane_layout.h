#pragma once

#include "ui/render/camera.h"
#include "ui/render/render_state.h"

namespace carom {

/// The height of a row of text above the arenas, in logical px before `Theme::scale`.
inline constexpr double headerRowHeight = 32;
/// The space reserved below compared arenas for the notice of their divergence.
inline constexpr double noticeHeight = 54;

/// Splits `targetRect` into an equal column for each pane, and returns the column at `paneIndex`.
QRectF computePaneRect(const RenderState& state, const QRectF& targetRect, std::size_t paneIndex);
/// Returns the margins between a pane's rectangle and the space that its arena may fill.
QMarginsF computePaneMargins(const RenderState& state);
/// Whether the headline has a row above the rule badges, rather than sharing theirs.
bool hasHeadlineRow(const RenderState& state);

std::vector<Camera> computePaneCameras(const RenderState& state, const QRectF& targetRect);

/// Returns the height at which the viewports and their margins exactly fill `width`, in logical px.
double computePreferredHeight(const RenderState& state, double width);

} // namespace carom
