#pragma once

#include "core/geometry/vec2.h"
#include "core/sim/entity_ref.h"

namespace carom {

/// The state of one body at an impact, in px and px/frame.
struct ImpactBodyState {
    Vec2 position;
    Vec2 velocityBefore;
    Vec2 velocityAfter;
    double mass = 0;
    bool isFixed = false; ///< If set, the impact treats `mass` as infinite.
};

/// A logged collision between a body and another entity.
struct Impact {
    double time = 0; ///< On the `World::time` clock, in frames.
    int bodyId = 0;  ///< The lower id, if two bodies collide.
    EntityRef other;
    Vec2 point;  ///< The contact point.
    Vec2 normal; ///< Unit length, from `other` toward the body `bodyId`.
    double impulse = 0;
    double restitution = 1;
    ImpactBodyState first;       ///< The state of the body `bodyId`.
    ImpactBodyState second;      ///< Valid only if `other` is a body.
    bool isSimultaneous = false; ///< Solved with other contacts, so the two-body formula does not give `impulse`.

    bool hasBody(int id) const { return bodyId == id || other == EntityRef::fromBody(id); }
    bool isBetweenFreeBodies() const { return other.isBody() && !first.isFixed && !second.isFixed; }
    /// Returns `bodyId`, or the other body's id if the first is fixed.
    int getFreeBodyId() const { return first.isFixed ? other.index : bodyId; }
    /// This and `getBodyState()` require `hasBody(id)`.
    EntityRef getOtherEntity(int id) const { return bodyId == id ? other : EntityRef::fromBody(bodyId); }
    const ImpactBodyState& getBodyState(int id) const { return bodyId == id ? first : second; }
};

} // namespace carom
