#pragma once

#include "core/explain/common_code.h"
#include "core/explain/explain.h"

/// The per-topic functions that `buildExplanation()` dispatches to. Each appends to `builder`.
namespace carom {

/// Explains the hit test of `request.pointer` against `body`, including any intentional bug.
void explainHit(ExplanationBuilder& builder, const Body& body, const ExplanationRequest& request);
/// Explains the overlap test between `body` and `findOverlapPartner()`.
void explainOverlap(ExplanationBuilder& builder, const Body& body, const World& world);

/// Explains the velocity change of body `bodyId` in `impact`, which must involve it. `world` names the two parties.
void explainBounce(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world);
/// Like `explainBounce()`, but writes a bounce off a wall as one call of `bounce()`, which it defines.
void explainBounceBriefly(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world);
/// Adds that call, for a block that is not executed.
void writeSkippedBounce(ExplanationBuilder& builder);
/// Whether the free bodies of `world` are two boxes that collide with each other, and there are no tiles.
bool isBlockPair(const World& world);
/// Adds the lines that follow from `impact` for the scene as a whole, after `explainBounce()`: the height of a falling
/// body's next bounce, a tile's hit action, or the count of two blocks' collisions.
void writeConsequence(ExplanationBuilder& builder, const Impact& impact, const World& world);

/// Explains the momentum and the kinetic energy of `body`, which must be free.
void explainMomentum(ExplanationBuilder& builder, const Body& body);

/// Explains `impact` as the flip of one velocity component of body `bodyId`. Falls back on `explainBounce()` if the
/// impact did anything else.
void explainHitSide(ExplanationBuilder& builder, const Impact& impact, int bodyId, const World& world);

/// Explains the test of `bodyBefore` against the side that it heads for, in the last step of `run`. Returns false, and
/// writes nothing, unless it moved in a straight line under the exact rule, and hit nothing else.
bool explainBorder(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run);
/// Like `explainBorder()`, but as a move by direction × speed. Also returns false unless the side is solid and elastic,
/// and the step is one frame in px.
bool explainMoveAndTurn(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run);

/// These explain the last step of `run`, which started with `bodyBefore`.
void explainSensor(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run);
void explainFollower(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run);

/// Returns the removal of body `bodyId` in the last step of `run`, or null if there is none.
const BodyRemoval* findRemoval(const Replay& run, int bodyId);
/// Adds the lines for `removal`, which is from the last step of `run`, and replaces the summary.
void explainRemoval(ExplanationBuilder& builder, const BodyRemoval& removal, const Replay& run);

/// Explains the exact rule's search for the next contact of body `bodyId` in the last step of `request.run`.
/// A `request.phase` adds the position updates.
void explainSweep(ExplanationBuilder& builder, int bodyId, const ExplanationRequest& request);

/// Explains the naive rule's check on body `bodyId` that detected a hit, or else had the smallest margin, in the last
/// step of `request.run`.
void explainNaiveRule(ExplanationBuilder& builder, int bodyId, const ExplanationRequest& request);

/// These explain the step that advanced `bodyBefore` to `bodyAfter`.
void explainMove(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world);
void explainFriction(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world);
void explainForce(ExplanationBuilder& builder, const Body& bodyBefore, const Body& bodyAfter, const World& world);
void explainTrail(ExplanationBuilder& builder, const Body& bodyAfter, const ExplanationRequest& request);

/// Explains the latest click that shot `body`. Returns false, and writes nothing, if there is no such click or no
/// friction, or if the body is moving after an earlier frame's click.
bool explainShot(ExplanationBuilder& builder, const Body& body, const Replay& run);

} // namespace carom
