#pragma once

#include "core/geometry/shapes.h"
#include "core/sim/entity_ref.h"
#include "core/sim/settings.h"

#include <memory>
#include <optional>
#include <string>

namespace carom {

constexpr char noTeam = 0;

/// What a sensor does with each free body whose center enters it. Both modes count the body.
enum class SensorMode : std::uint8_t { None, Count, Remove };
/// The axes on which a fixed body moves to `World::pointerPosition`.
enum class FollowMode : std::uint8_t { None, X, Y, Both };

/// Optional body data that no step changes. Copies of a world share it, which keeps copying cheap.
struct BodyProperties {
    std::string name;
    std::optional<TrailStyle> trailStyle;     ///< Overrides `Settings::trailStyle`.
    double pulseAmplitude = 0;                ///< Of the size oscillation, as a fraction of the size.
    double fps = 60;                          ///< The simulated frame rate under `PerFrame` and `ElapsedTime`.
    bool dropsFrames = false;                 ///< Under those rules, draws no frames in the last third of each second.
    std::optional<double> restitution;        ///< Overrides the restitutions in `Settings`; see `computeRestitution()`.
    SensorMode sensorMode = SensorMode::None; ///< Applies only to a fixed body.
    int barCapacity = 0; ///< If positive, a sensor shows its count as a bar, which fills it at this count.
    FollowMode followMode = FollowMode::None; ///< Applies only to a fixed body that is not a sensor.
    double maxFollowSpeed = 12;               ///< px/frame

    friend bool operator==(const BodyProperties&, const BodyProperties&) = default;
};

/// What is displayed as being at rest is slower than this, in px/frame.
inline constexpr double displayedRestSpeed = 0.005;

/// A non-rotating rigid body. Motion is in px, px/frame and px/frame².
struct Body {
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration; ///< Excludes gravity and the button force.
    double mass = 1;
    int id = 0;         ///< Unique in a world, from 1; 0 until `World::addBody()` assigns it.
    char team = noTeam; ///< Tiles of the same team do not block the body.
    /// Infinite mass: it moves at constant velocity through static geometry, and stops only where it would crush a
    /// body.
    bool isFixed = false;
    std::uint16_t hitsUntilBreak = 0; ///< Each impact counts it down, and the last removes the body. 0 is unbreakable.
    Shape shape;
    std::uint32_t color = 0; ///< 0xAARRGGBB; 0 selects the theme's color.
    int hitCount = 0;        ///< The number of impacts or, for a sensor, of entries.
    EntityRef lastHitEntity;
    double lastHitTime = 0;                                 ///< On the `World::time` clock, in frames.
    std::shared_ptr<const BodyProperties> sharedProperties; ///< Null means the default properties.

    /// Compares `sharedProperties` by address.
    friend bool operator==(const Body&, const Body&) = default;

    const BodyProperties& getProperties() const;
    void setProperties(BodyProperties properties) {
        sharedProperties = std::make_shared<const BodyProperties>(std::move(properties));
    }
    SensorMode getSensorMode() const { return isFixed ? getProperties().sensorMode : SensorMode::None; }
    /// A sensor is a region: it neither moves nor collides.
    bool isSensor() const { return getSensorMode() != SensorMode::None; }
    FollowMode getFollowMode() const { return isFixed && !isSensor() ? getProperties().followMode : FollowMode::None; }
    bool followsPointer() const { return getFollowMode() != FollowMode::None; }
    double getInverseMass() const { return isFixed ? 0 : 1 / mass; }
    /// Counts one impact, and returns whether it breaks the body.
    bool applyHit() {
        if (hitsUntilBreak == 0)
            return false;
        return --hitsUntilBreak == 0;
    }
    Box computeBounds() const { return carom::computeBounds(shape, position); }

    /// Returns the distance, in px on each axis, from the body's center to the border at contact.
    Vec2 computeBorderInset(BorderContact borderContact) const {
        return borderContact == BorderContact::Edge ? computeBounds().halfExtents : Vec2{};
    }
};

inline const BodyProperties& Body::getProperties() const {
    static const BodyProperties defaultProperties;
    return sharedProperties ? *sharedProperties : defaultProperties;
}

/// Returns the restitution between `body` and `other`, which is null for static geometry: the smaller of their own
/// restitutions, or else that of `settings`, for which a fixed body counts as a wall.
inline double computeRestitution(const Settings& settings, const Body& body, const Body* other) {
    const std::optional<double> first = body.getProperties().restitution;
    const std::optional<double> second = other ? other->getProperties().restitution : std::nullopt;
    if (first || second)
        return std::min(first.value_or(1), second.value_or(1));
    return other && !other->isFixed && !body.isFixed ? settings.restitution : settings.wallRestitution;
}

} // namespace carom
