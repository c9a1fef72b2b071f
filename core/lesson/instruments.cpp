#include "core/lesson/instruments.h"

namespace carom {

Protractor Protractor::fromImpact(const Impact& impact, int bodyId) {
    const ImpactBodyState& state = impact.getBodyState(bodyId);
    const Vec2 normal = impact.bodyId == bodyId ? impact.normal : -impact.normal;
    return {state.position, computeAngleDegrees(normal), computeAngleDegrees(normalize(state.velocityAfter, normal))};
}

double Stopwatch::computeReading(double time) const {
    return startTime ? std::max(0.0, stopTime.value_or(time) - *startTime) : 0;
}

void Stopwatch::pressButton(double time) {
    if (!startTime)
        startTime = time;
    else if (!stopTime)
        stopTime = std::max(time, *startTime);
    else
        *this = {};
}

std::array<Vec2, 2> Instruments::resolveRuler(const World& world) const {
    const Vec2 arenaSize = world.settings.arenaSize;
    return ruler.value_or(
        std::array{Vec2{0.1 * arenaSize.x, 0.8 * arenaSize.y}, Vec2{0.5 * arenaSize.x, 0.8 * arenaSize.y}});
}

Protractor Instruments::resolveProtractor(const World& world) const {
    if (protractor)
        return *protractor;
    const Impact* impact = world.findLatestImpact();
    return impact ? Protractor::fromImpact(*impact, impact->getFreeBodyId())
                  : Protractor{world.settings.arenaSize / 2, -90, -45};
}

} // namespace carom
