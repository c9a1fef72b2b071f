#pragma once

#include "core/geometry/shapes.h"

#include <array>
#include <cstdint>

namespace carom {

/// How a step detects and resolves collisions. All but `Exact` are naive rules, implemented in `core/solvers/naive`.
enum class CollisionRule : std::uint8_t {
    Exact,
    None,
    FreezeOutside,
    OverlapOnly,
    CenterPath,
    FlipOnTouch,
    DirectionCheck,
    ClampAndFlip,
    NegateBoth,
    LookAhead,
    PerFrame,
    ElapsedTime,
};

/// Whether `rule` uses continuous collision detection, and so defines the motion inside a step. The other rules test
/// discrete positions.
constexpr bool isContinuous(CollisionRule rule) {
    return rule == CollisionRule::Exact;
}

/// The part of a body that collides with the border.
enum class BorderContact : std::uint8_t { Edge, Center };
/// What a side of the arena does to a body: bounce it, lead it to the opposite side, or remove it once wholly outside.
enum class BorderMode : std::uint8_t { Solid, Wrap, Open };
enum class TrailStyle : std::uint8_t { None, Line, Dots, NeverClear, Fade };
/// Whether a rectangle's x, y denote its top-left corner or its center.
enum class RectMode : std::uint8_t { Corner, Center };
enum class HitTestTrigger : std::uint8_t { Hover, Click };
/// A deliberate bug in a hit test; see `makeHitTestShape()`.
enum class HitTestBug : std::uint8_t { None, CenterForCorner, DiameterForRadius, CircleForEllipse, IgnoreRotation };

/// The parameters of a world, other than those of its bodies, walls and tiles.
struct Settings {
    Vec2 arenaSize{600, 400}; ///< px
    CollisionRule rule = CollisionRule::Exact;
    double restitution = 1;     ///< Between two bodies.
    double wallRestitution = 1; ///< Against walls, tiles, fixed bodies and the border.
    double linearDamping = 0;   ///< The fraction of velocity removed at the end of each whole frame.
    Vec2 gravity;               ///< px/frame²
    double dt = 1;              ///< The duration of one step, in frames.
    bool collideBodies = true;  ///< Whether free bodies collide with each other. Fixed bodies are always solid.
    BorderContact borderContact = BorderContact::Edge;
    /// Left, top, right and bottom, as in `EntityRef::fromBorder()`. `Wrap` applies to both sides of an axis or
    /// neither.
    std::array<BorderMode, 4> borderModes{};

    int spawnCount = 100;          ///< The body count of a `Spawner` without its own `count`.
    double shotFraction = 0.1;     ///< The fraction of the offset to the pointer that a shot adds to the velocity.
    double maxButtonForce = 0;     ///< The limit on each component of the random force while the button is down.
    bool keepAcceleration = false; ///< Deliberate bug: the button force accumulates in `Body::acceleration`.

    TrailStyle trailStyle = TrailStyle::None;
    int trailLength = 100;     ///< In points, one per step.
    bool copyPositions = true; ///< If false, simulates aliasing: every trail point is the current position.
    /// The limit on the random fraction by which a trail point nears the pointer per step.
    double maxEasingFraction = 0;
    double fadeOpacity = 0.06; ///< The opacity of the background under `TrailStyle::Fade`.

    RectMode rectMode = RectMode::Corner;
    HitTestTrigger hitTestTrigger = HitTestTrigger::Hover;
    HitTestBug hitTestBug = HitTestBug::None;
    bool drawShapes = true;
    double drawingOffset = 0;
    double arrowScale = 10; ///< The length of a velocity arrow, in frames of travel.

    bool sticksBodies = false; ///< Under `Exact`, free bodies that collide move on as one.
    bool hasTrack = false;     ///< Free bodies move in one dimension; see `constrainToTrack()`.

    Box getArenaBounds() const { return Box::fromMinMax({}, arenaSize); }

    /// `axis` is 0 for x and 1 for y.
    BorderMode getBorderMode(int axis, bool maxSide) const { return borderModes[axis + (maxSide ? 2 : 0)]; }
    bool wrapsAxis(int axis) const { return borderModes[axis] == BorderMode::Wrap; }
    bool hasSolidBorder() const { return borderModes == std::array<BorderMode, 4>{}; }

    /// Sets the mode of one side, and of the opposite side too if the change starts or ends wrapping.
    void setBorderMode(int sideIndex, BorderMode mode) {
        if (mode == BorderMode::Wrap || borderModes[sideIndex] == BorderMode::Wrap)
            borderModes[(sideIndex + 2) % 4] = mode;
        borderModes[sideIndex] = mode;
    }
};

} // namespace carom
