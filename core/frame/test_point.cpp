#include "core/frame/test_point.h"

#include "core/geometry/box_union.h"
#include "core/sim/hit_test_shape.h"

namespace carom {
namespace {

constexpr double visitFrameCount = 600;   ///< One turn about a body.
constexpr double transferFrameCount = 45; ///< The end of a visit, in which the point moves to the next body.
constexpr double lobeCount = 3;

// The distance from a body's center, as a fraction of its half extents.
constexpr double meanRadiusFraction = 0.88;
constexpr double radiusAmplitude = 0.42;

Vec2 computeOrbitPoint(const Body& body, const Settings& settings, double frameTime) {
    const HitTestShape tested = makeHitTestShape(body, settings.hitTestBug);
    const Box bounds = computeUnion(computeBounds(tested.shape, tested.position),
                                    computeBounds(body.shape, body.position + Vec2{1, 1} * settings.drawingOffset));
    const double degrees = 360 * std::fmod(frameTime, visitFrameCount) / visitFrameCount;
    const Vec2 offset = computeDirection(degrees - 115) *
                        (meanRadiusFraction - radiusAmplitude * computeDirection(lobeCount * degrees + 50).x);
    return bounds.center + Vec2{offset.x * bounds.halfExtents.x, offset.y * bounds.halfExtents.y};
}

} // namespace

bool isTestPointAutomatic(const FrameOptions& options, const World& world) {
    return options.clickAction == ClickAction::HitTest && !options.pointer && world.pointerPosition == Vec2{} &&
           !world.bodies.empty();
}

Vec2 computeTestPoint(const FrameOptions& options, const World& world, double frameTime) {
    if (!isTestPointAutomatic(options, world))
        return options.pointer.value_or(world.pointerPosition);
    const auto visitIndex = static_cast<std::size_t>(frameTime / visitFrameCount);
    const auto computeVisitPoint = [&](std::size_t index) {
        return computeOrbitPoint(world.bodies[index % world.bodies.size()], world.settings, frameTime);
    };
    const double remainingFrames = visitFrameCount - std::fmod(frameTime, visitFrameCount);
    const Vec2 point = lerp(computeVisitPoint(visitIndex + 1), computeVisitPoint(visitIndex),
                            std::min(remainingFrames / transferFrameCount, 1.0));
    const Vec2 margin = world.settings.arenaSize * 0.03;
    const Vec2 insidePoint = clampComponents(point, margin, world.settings.arenaSize - margin);
    return {std::round(insidePoint.x), std::round(insidePoint.y)};
}

} // namespace carom
