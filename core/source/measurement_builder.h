#pragma once

#include "core/frame/measurements.h"
#include "core/timeline/replay.h"

namespace carom {

/// Returns the latest collision between free bodies in `impacts`, which are sorted by time. Earlier impacts are part of
/// it if they are less than one frame older and share a body with it.
std::optional<BodyCollision> findLatestCollision(std::span<const Impact> impacts);

/// Returns the first collision between free bodies in the last step of `run` or the next 120, assuming no further
/// inputs. Returns `std::nullopt` if the world has more than 8 bodies.
std::optional<BodyCollision> predictCollision(const Replay& run);

/// Returns the latest of `world.recentImpacts` between `bodyId` and a wall or a fixed body.
std::optional<Impact> findLatestWallImpact(const World& world, int bodyId);

/// Finds the peaks in the trails of `world`, to within a step. Returns none unless gravity points down.
std::vector<BounceSeries> measureBounces(const World& world);

/// Fits the counts of the sensors that have a bar, which are taken to be bins of equal width. Returns `std::nullopt`
/// unless at least two bins have a count.
std::optional<BellCurve> fitBellCurve(const World& world);

/// A free body is at rest if it is slower than 0.01 px/frame.
RestCount countRestingBodies(const World& world);

} // namespace carom
