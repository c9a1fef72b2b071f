#include "ui/render/camera.h"

namespace carom {

Camera Camera::fitToRect(Vec2 arenaSize, const QRectF& availableRect, const std::optional<Box>& region) {
    const Vec2 availableSize{std::max(availableRect.width(), 1.0), std::max(availableRect.height(), 1.0)};
    const Vec2 availableCenter{availableRect.center().x(), availableRect.center().y()};
    const auto computeFitScale = [availableSize](Vec2 size) {
        return std::min(availableSize.x / size.x, availableSize.y / size.y);
    };
    const Box target = region.value_or(Box::fromMinMax({}, arenaSize));
    const double fitScale =
        std::min(computeFitScale(target.halfExtents * 2), std::max(maxScale, computeFitScale(arenaSize)));
    Vec2 origin;
    Vec2 viewOrigin;
    Vec2 viewSize = arenaSize * fitScale;
    for (const int axis : {0, 1}) {
        const bool isCropped = viewSize[axis] > availableSize[axis] + 0.5;
        if (isCropped)
            viewSize[axis] = std::round(availableSize[axis]);
        viewOrigin[axis] = std::round(availableCenter[axis] - viewSize[axis] / 2);
        origin[axis] = isCropped ? availableCenter[axis] - target.center[axis] * fitScale : viewOrigin[axis];
    }
    return {{toQPointF(origin), toQPointF(origin + arenaSize * fitScale)},
            fitScale,
            {toQPointF(viewOrigin), toQPointF(viewOrigin + viewSize)},
            availableRect};
}

std::optional<Box> Camera::computeRegion(double factor, QPointF anchor, QPointF offset) const {
    const double newScale = std::min(scale * factor, std::max(maxScale, scale));
    if (newScale <= fitToRect(getArenaSize(), availableRect).scale * 1.001)
        return {};
    const QPointF toCenter = availableRect.center() - anchor - offset;
    // The border may come a quarter of the way into the view, so that a contact with it can be magnified.
    return centerRegion(
        {{}, Vec2{std::max(availableRect.width(), 1.0), std::max(availableRect.height(), 1.0)} / (2 * newScale)},
        mapToWorld(anchor) + Vec2{toCenter.x(), toCenter.y()} / newScale, getArenaSize(), 0.5);
}

Box centerRegion(const Box& region, Vec2 point, Vec2 arenaSize, double minCoverage) {
    const Vec2 inset = clampComponents(region.halfExtents * minCoverage, {}, arenaSize / 2);
    return {clampComponents(point, inset, arenaSize - inset), region.halfExtents};
}

double computeNiceStep(double minStep) {
    const double powerOfTen = std::pow(10, std::floor(std::log10(minStep)));
    for (const double factor : {1, 2, 5})
        if (factor * powerOfTen >= minStep)
            return factor * powerOfTen;
    return 10 * powerOfTen;
}

} // namespace carom
