#pragma once

#include "core/sim/impact.h"

#include <vector>

/// The values that overlays show, measured in a world. Units derive from px and frames.
namespace carom {

/// A collision between free bodies: one impact, or a chain of impacts at one instant.
struct BodyCollision {
    struct Participant {
        int bodyId = 0;
        ImpactBodyState state; ///< Before the body's first impact in the chain, and after its last.
    };

    /// Summed over `participants`.
    struct Totals {
        Vec2 momentum;
        double kineticEnergy = 0;
    };

    std::vector<Participant> participants; ///< At least two.
    double time = 0;                       ///< On the `World::time` clock, in frames.
    double restitution = 1;
    Totals before;
    Totals after;
};

/// The peaks of one body's flight under vertical gravity.
struct BounceSeries {
    struct Peak {
        Vec2 position;     ///< Of the body's center.
        double height = 0; ///< Above the position in which the body would rest on the floor below.
    };

    int bodyId = 0;
    double restitution = 1;  ///< Against the floor.
    std::vector<Peak> peaks; ///< Oldest first; not empty.
};

/// The normal distribution with the mean, standard deviation and total of the counts in a row of bins.
struct BellCurve {
    double meanX = 0;
    double standardDeviation = 0; ///< Positive.
    double peakCount = 0;         ///< The count that the distribution gives a bin centered at `meanX`.
    int totalCount = 0;
};

struct RestCount {
    int restingBodyCount = 0;
    int freeBodyCount = 0;
};

} // namespace carom
