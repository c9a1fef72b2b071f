#pragma once

#include "core/sim/world.h"

namespace carom {

/// Mass, energy and momentum, summed over all bodies that are not fixed. Units derive from px and frames.
struct WorldStatistics {
    double mass = 0;
    double kineticEnergy = 0;
    /// Of gravity plus `Body::acceleration`; zero at the arena corner that their sum points toward.
    double potentialEnergy = 0;
    Vec2 momentum;
    Vec2 centerOfMass; ///< (0, 0) if there are none.

    double getTotalEnergy() const { return kineticEnergy + potentialEnergy; }
};

/// What tables and graphs need of one body at one instant.
struct BodyMotion {
    Vec2 position;
    Vec2 velocity;
    double mass = 0;
    bool isFixed = false;

    static BodyMotion fromBody(const Body& body) { return {body.position, body.velocity, body.mass, body.isFixed}; }
};

WorldStatistics computeStatistics(const World& world);

} // namespace carom
