#pragma once

#include "core/sim/world.h"

#include <QString>

#include <span>

namespace carom {

/// One collision, before and after, in the engine's units. It does not refer to a world, so it outlives its run.
struct CollisionRecord {
    struct Participant {
        double mass = 0; ///< 0 for a fixed body or static geometry, which has no part in the totals.
        Vec2 velocityBefore;
        Vec2 velocityAfter;

        friend bool operator==(const Participant&, const Participant&) = default;
    };

    QString label; ///< Names the participants.
    double time = 0;
    double restitution = 1;
    double impulse = 0;
    std::array<Participant, 2> participants;

    friend bool operator==(const CollisionRecord&, const CollisionRecord&) = default;

    /// `velocity` selects the state before or after.
    Vec2 computeMomentum(Vec2 Participant::* velocity) const;
    double computeKineticEnergy(Vec2 Participant::* velocity) const;
    /// Returns exactly 0 for a change within rounding error.
    double computeEnergyLoss() const;
};

/// The collisions of one run, in order.
using Trial = std::vector<CollisionRecord>;

constexpr int maxTrialCount = 50;
constexpr int maxTrialCollisionCount = 1000;

/// `world` gives the bodies' names.
Trial makeTrial(std::span<const Impact> impacts, const World& world);

} // namespace carom
