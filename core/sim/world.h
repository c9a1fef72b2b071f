#pragma once

#include "core/geometry/wall.h"
#include "core/sim/body.h"
#include "core/sim/contact_cache.h"
#include "core/sim/impact.h"
#include "core/sim/rng.h"
#include "core/sim/settings.h"
#include "core/sim/tile_map.h"
#include "core/sim/trail.h"

#include <vector>

namespace carom {

/// The complete state of a simulation, as a value type: a copy evolves bit-identically.
struct World {
    Settings settings;
    std::vector<Body> bodies; ///< Sorted by id.
    std::vector<Wall> walls;
    TileMap tileMap;
    std::vector<Trail> trails;
    Rng rng;

    int frame = 0;   ///< The number of steps taken.
    double time = 0; ///< In frames; differs from `frame` when `dt` is not 1.
    int nextBodyId = 1;

    Vec2 pointerPosition;
    bool isButtonDown = false;
    Vec2 buttonForce; ///< Applied to every body during the current step.

    std::int64_t impactCount = 0;
    std::vector<Impact> recentImpacts; ///< A bounded history, oldest first.
    ContactCache contactCache;

    /// Appends `body` with the id `nextBodyId`. Invalidates pointers into `bodies`.
    Body& addBody(Body body);
    /// Returns a pointer into `bodies`, or null if no body has `bodyId`.
    const Body* findBody(int bodyId) const;
    Body* findBody(int bodyId);
    /// Returns the oldest body that is not fixed, or null.
    const Body* findFirstFreeBody() const;
    /// Returns the first free body, else the first body, else null.
    const Body* findDefaultBody() const;
    /// Removes the bodies with `bodyIds`, and their trails. Unknown ids are ignored.
    void removeBodies(std::vector<int> bodyIds);
    /// Whether `entity` exists. A wall or tile index must not be negative.
    bool hasEntity(EntityRef entity) const;

    /// Whether `pointerPosition` affects a step: trails ease toward it, or a body follows it.
    bool usesPointer() const;

    /// Increments `impactCount`, and updates the hit history of the bodies of `impact` that still exist.
    void recordImpact(const Impact& impact);

    /// Returns the latest of `recentImpacts` that involves `bodyId` (0 for any body), or null if there is none.
    const Impact* findLatestImpact(int bodyId = 0) const;
    /// Returns null if the body has no trail.
    const Trail* findTrail(int bodyId) const;

    /// Returns the sum of gravity, `body.acceleration` and `buttonForce / body.mass`, in px/frame². With
    /// `keepAcceleration`, the last term is already part of `body.acceleration`. Zero for a fixed body.
    Vec2 computeAcceleration(const Body& body) const {
        if (body.isFixed)
            return {};
        const Vec2 baseAcceleration = settings.gravity + body.acceleration;
        return buttonForce == Vec2{} || settings.keepAcceleration ? baseAcceleration
                                                                  : baseAcceleration + buttonForce / body.mass;
    }
};

/// If `world.settings.hasTrack`, puts each free body on the arena's horizontal center line, with no vertical velocity.
void constrainToTrack(World& world);

/// Returns the approximate memory size of a copy of `world`.
std::size_t estimateByteCount(const World& world);

/// Returns a bit-exact hash of the bodies' ids, motion and sizes, the sensors' counts, the trails, the tiles, `rng` and
/// `impactCount`.
std::uint64_t computeHash(const World& world);

} // namespace carom
