#include "core/lesson/trial.h"

#include "core/lesson/display_text.h"

namespace carom {
namespace {

CollisionRecord::Participant makeParticipant(const ImpactBodyState& state) {
    return {state.isFixed ? 0 : state.mass, state.velocityBefore, state.velocityAfter};
}

} // namespace

Vec2 CollisionRecord::computeMomentum(Vec2 Participant::* velocity) const {
    const auto& [first, second] = participants;
    return first.*velocity * first.mass + second.*velocity * second.mass;
}

double CollisionRecord::computeKineticEnergy(Vec2 Participant::* velocity) const {
    const auto& [first, second] = participants;
    return (first.mass * dot(first.*velocity, first.*velocity) +
            second.mass * dot(second.*velocity, second.*velocity)) /
           2;
}

double CollisionRecord::computeEnergyLoss() const {
    const double energyBefore = computeKineticEnergy(&Participant::velocityBefore);
    const double loss = energyBefore - computeKineticEnergy(&Participant::velocityAfter);
    return std::abs(loss) > 1e-12 * energyBefore ? loss : 0;
}

Trial makeTrial(std::span<const Impact> impacts, const World& world) {
    Trial trial;
    for (const Impact& impact : impacts) {
        const QString pattern =
            impact.isSimultaneous ? DisplayText::tr("%1 + %2, with others") : DisplayText::tr("%1 + %2");
        trial.push_back({pattern.arg(DisplayText::formatName(world, EntityRef::fromBody(impact.bodyId)),
                                     DisplayText::formatName(world, impact.other)),
                         impact.time,
                         impact.restitution,
                         impact.impulse,
                         {makeParticipant(impact.first),
                          makeParticipant(impact.other.isBody() ? impact.second : ImpactBodyState{})}});
    }
    return trial;
}

} // namespace carom
