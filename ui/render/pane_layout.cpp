#include "ui/render/pane_layout.h"

namespace carom {
namespace {

constexpr double sideMargin = 8;

std::optional<Box> resolveRegion(const Viewport& viewport, const Pane& pane) {
    if (!viewport.region || !viewport.followsSelection || !pane.primaryBody)
        return viewport.region;
    return centerRegion(*viewport.region, pane.primaryBody->position, pane.world->settings.arenaSize);
}

} // namespace

QRectF computePaneRect(const RenderState& state, const QRectF& targetRect, std::size_t paneIndex) {
    const double paneWidth = targetRect.width() / static_cast<double>(state.panes.size());
    const auto computeEdgeX = [&](std::size_t index) {
        return std::round(targetRect.left() + paneWidth * static_cast<double>(index));
    };
    return {computeEdgeX(paneIndex), targetRect.top(), computeEdgeX(paneIndex + 1) - computeEdgeX(paneIndex),
            targetRect.height()};
}

bool hasHeadlineRow(const RenderState& state) {
    return state.panes.size() > 1 && !state.headline.isEmpty();
}

QMarginsF computePaneMargins(const RenderState& state) {
    return QMarginsF(sideMargin, headerRowHeight * (hasHeadlineRow(state) ? 2 : 1), sideMargin,
                     state.panes.size() > 1 ? noticeHeight : sideMargin / 2) *
           state.theme.scale;
}

std::vector<Camera> computePaneCameras(const RenderState& state, const QRectF& targetRect) {
    std::vector<Camera> cameras;
    for (const Pane& pane : state.frame->panes)
        cameras.push_back(Camera::fitToRect(
            pane.world->settings.arenaSize,
            computePaneRect(state, targetRect, cameras.size()).marginsRemoved(computePaneMargins(state)),
            resolveRegion(state.viewport, pane)));
    return cameras;
}

double computePreferredHeight(const RenderState& state, double width) {
    const Vec2 size = state.viewport.region ? state.viewport.region->halfExtents
                                            : state.frame->panes.front().world->settings.arenaSize;
    const QMarginsF margins = computePaneMargins(state);
    const double viewWidth = width / static_cast<double>(state.panes.size()) - margins.left() - margins.right();
    return viewWidth * size.y / size.x + margins.top() + margins.bottom();
}

} // namespace carom
