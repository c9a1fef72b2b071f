#include "core/sim/border.h"

namespace carom {

Vec2 wrapPosition(const Settings& settings, Vec2 position) {
    for (const int axis : {0, 1}) {
        const double size = settings.arenaSize[axis];
        if (!settings.wrapsAxis(axis) || (position[axis] >= 0 && position[axis] < size))
            continue;
        const double wrapped = position[axis] - size * std::floor(position[axis] / size);
        position[axis] = wrapped >= 0 && wrapped < size ? wrapped : 0;
    }
    return position;
}

Vec2 findNearestImage(const Settings& settings, Vec2 position, Vec2 reference) {
    for (const int axis : {0, 1})
        if (const double size = settings.arenaSize[axis]; settings.wrapsAxis(axis))
            position[axis] += size * std::round((reference[axis] - position[axis]) / size);
    return position;
}

std::vector<Vec2> computeImageOffsets(const Settings& settings, const Box& bounds) {
    std::vector<Vec2> offsets{{}};
    for (const int axis : {0, 1}) {
        const std::size_t previousCount = settings.wrapsAxis(axis) ? offsets.size() : 0;
        const double size = settings.arenaSize[axis];
        for (std::size_t index = 0; index < previousCount; ++index) {
            if (bounds.getMin()[axis] < 0)
                offsets.emplace_back(Vec2{offsets[index]})[axis] = size;
            if (bounds.getMax()[axis] > size)
                offsets.emplace_back(Vec2{offsets[index]})[axis] = -size;
        }
    }
    return offsets;
}

double computeTestedOffset(const Body& body, const Settings& settings, int axis) {
    switch (settings.getBorderMode(axis, body.velocity[axis] > 0)) {
    case BorderMode::Solid: return body.computeBorderInset(settings.borderContact)[axis];
    case BorderMode::Open: return -body.computeBounds().halfExtents[axis];
    case BorderMode::Wrap: break;
    }
    return 0;
}

double computeTimeToBorder(const Body& body, const Settings& settings, int axis) {
    const double velocity = body.velocity[axis];
    if (velocity == 0)
        return std::numeric_limits<double>::infinity();
    const double offset = computeTestedOffset(body, settings, axis);
    return std::max(0.0,
                    ((velocity > 0 ? settings.arenaSize[axis] - offset : offset) - body.position[axis]) / velocity);
}

bool isBeyondOpenSide(const Settings& settings, const Box& bounds) {
    return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
        return (settings.getBorderMode(axis, false) == BorderMode::Open && bounds.getMax()[axis] < 0) ||
               (settings.getBorderMode(axis, true) == BorderMode::Open &&
                bounds.getMin()[axis] > settings.arenaSize[axis]);
    });
}

} // namespace carom
