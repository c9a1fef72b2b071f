#pragma once

#include "core/sim/world.h"

#include <optional>

namespace carom {

/// Measures the angle between two arms. Angles are in degrees clockwise from +x.
struct Protractor {
    Vec2 center;
    double baseAngle = 0;
    double armAngle = 0;

    friend bool operator==(const Protractor&, const Protractor&) = default;

    /// Returns the signed angle from the base to the arm, in [-180, 180].
    double computeReading() const { return std::remainder(armAngle - baseAngle, 360); }

    /// Returns a protractor on the center of the body `bodyId` at `impact`, with its base along the normal and its arm
    /// along the body's outgoing velocity.
    static Protractor fromImpact(const Impact& impact, int bodyId);
};

/// Runs on the `World::time` clock, so it follows pauses, rewinds and the playback speed.
struct Stopwatch {
    std::optional<double> startTime;
    std::optional<double> stopTime; ///< Set only with `startTime`, and not before it.

    friend bool operator==(const Stopwatch&, const Stopwatch&) = default;

    /// Returns the elapsed frames at `time`.
    double computeReading(double time) const;
    /// Starts it, stops it or resets it, in turn.
    void pressButton(double time);
};

/// The measuring instruments that the user has placed, in world px. Overlays decide which are visible.
struct Instruments {
    std::optional<std::array<Vec2, 2>> ruler; ///< Its zero, and its other end.
    std::optional<Protractor> protractor;
    Stopwatch stopwatch;

    friend bool operator==(const Instruments&, const Instruments&) = default;

    /// Returns `ruler`, or a default position in `world`.
    std::array<Vec2, 2> resolveRuler(const World& world) const;
    /// Returns `protractor`, or else one at the latest impact of `world`, or else one at the arena's center.
    Protractor resolveProtractor(const World& world) const;
};

} // namespace carom
