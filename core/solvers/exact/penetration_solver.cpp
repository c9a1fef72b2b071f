#include "core/solvers/exact/penetration_solver.h"

#include "core/solvers/exact/concave_depenetration.h"
#include "core/solvers/exact/tile_depenetration.h"

#include <utility>

namespace carom::exact {
namespace {

constexpr double correctionRate = 0.1; ///< Of a body's least half extent, per frame.
/// Of the allowed penetration: the depth to which a contact is corrected, so that it does not reach the limit again at
/// once.
constexpr double targetPenetrationFraction = 0.9;
constexpr double negligiblePenetration = 1e-7; ///< px. Not worth adding energy to correct.
constexpr double goldenAngle = 137.5;          ///< Degrees. Its multiples are spread evenly around a circle.
constexpr double framesToStall = 30;
constexpr int maxCorrectionIterations = 32;

} // namespace

int PenetrationSolver::depenetrateBodies() {
    std::vector<int>& candidates = context_.penetrationCandidates;
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    seeds_.clear();
    double totalDeepPenetration = 0;
    for (const int bodyIndex : candidates) {
        SolverBody& body = context_.bodies[bodyIndex];
        const double depth = computePenetrationDepth(bodyIndex);
        body.retainsSlop = body.allowsSlop && depth > negligiblePenetration && !context_.isElastic();
        if (depth > tolerance::maxPenetration)
            seeds_.push_back({bodyIndex, std::min(correctionRate * body.getMinHalfExtent() * context_.duration,
                                                  (body.inLargeIsland ? 1 : 8) * depth)});
        totalDeepPenetration += depth > body.getSlop() ? depth : 0;
    }
    std::ranges::stable_sort(seeds_, std::greater(), [this](const Seed& seed) {
        return std::pair(seed.maxTranslation, !context_.bodies[seed.bodyIndex].inLargeIsland);
    });

    CAROM_ASSERT(totalDeepPenetration == 0 || !seeds_.empty());
    int jammedBody = detectStall(totalDeepPenetration) ? seeds_.front().bodyIndex : invalidIndex;
    island_.beginSearch();
    for (const Seed& seed : seeds_)
        if (!island_.isVisited(seed.bodyIndex) && !depenetrateIsland(seed))
            jammedBody = seed.bodyIndex;
    return jammedBody;
}

/// Returns whether `totalDepth` has not fallen by 1% for `framesToStall` frames. The active-set solver detects a small
/// jammed island immediately; a large one is detected only this way.
bool PenetrationSolver::detectStall(double totalDepth) {
    ContactCache& cache = context_.getWorld().contactCache;
    if (totalDepth == 0 || cache.penetrationDepth == 0 || totalDepth < cache.penetrationDepth * 0.99) {
        cache.penetrationDepth = totalDepth;
        cache.stallTime = 0;
    } else {
        cache.stallTime += context_.duration;
    }
    return cache.stallTime > framesToStall;
}

/// Returns the body's deepest penetration beyond the allowed one, in px. It first applies a hit to each penetrated
/// tile, so a removable or convertible tile is changed instead, as when it was converted under the body.
double PenetrationSolver::computePenetrationDepth(int bodyIndex) {
    double depth = 0;
    const auto mayPenetrate = [this](const CollisionPair& pair) {
        return !context_.isBallPair(pair) || context_.hasWrappingSides() ||
               context_.isPenetrating(pair, context_.computeRelativeTrajectory(pair, context_.currentTime).position, 0);
    };
    broadPhase_.forEachPartPair(bodyIndex, mayPenetrate, [&](const CollisionPair& pair) {
        const EntityRef other = pair.other;
        if (!context_.canCollide(pair))
            return;
        const double penetration =
            -computeContact(context_, pair).separation.signedDistance - computeAllowedPenetration(pair);
        if (other.isTile() && penetration > tolerance::restingSeparation)
            context_.getWorld().tileMap.applyHit(other.index, context_.getWorldBody(bodyIndex).team);
        if (context_.canCollide(pair))
            depth = std::max(depth, penetration);
    });
    return depth;
}

double PenetrationSolver::computeAllowedPenetration(CollisionPair pair) const {
    return pair.other.isBody() && context_.isLargeIslandPair(pair)
               ? tolerance::allowedSlopFraction * context_.getSlop(pair)
               : 0;
}

/// Returns false if the island is jammed.
bool PenetrationSolver::depenetrateIsland(const Seed& seed) {
    CAROM_ASSERT(seed.maxTranslation > 0);
    island_.buildFromSeed({seed.bodyIndex}, 2 * seed.maxTranslation, [](const Contact& /*contact*/) { return true; });
    assignCoincidentNormals();
    assignTileExitNormals();
    if (context_.hasPartPairs())
        assignConcaveExitNormals(context_, island_);
    island_.assignRhs([&](const Contact& contact) {
        return std::min(-contact.separation.signedDistance -
                            computeAllowedPenetration(contact.pair) * targetPenetrationFraction,
                        2 * seed.maxTranslation);
    });
    const bool useActiveSet = island_.shouldUseActiveSet();
    const bool isSolved = useActiveSet && island_.solveWithActiveSet();
    if (!isSolved) {
        island_.useEqualMasses();
        island_.lcp.clearImpulses();
        island_.solveWithProjectedGradient(seed.maxTranslation / 100, maxCorrectionIterations);
    }
    clampTranslations(seed.maxTranslation);
    enforceStaticContacts();
    if (std::ranges::any_of(island_.contacts,
                            [this](const Contact& contact) { return wasDeepAtSubstepStart(contact); }))
        energyCorrector_.markDepenetrated(seed.bodyIndex);
    else if (!context_.isElastic() && !island_.isDriven() &&
             std::ranges::any_of(island_.bodyIndices,
                                 [this](int bodyIndex) { return context_.bodies[bodyIndex].allowsSlop; }))
        limitPotentialGain();

    for (int index = 0; index < island_.getBodyCount(); ++index)
        context_.translateBody(island_.bodyIndices[index], island_.lcp.deltas[index + 1]);
    for (const Contact& contact : island_.contacts)
        energyCorrector_.linkPair(contact.pair);
    energyCorrector_.markInexact(seed.bodyIndex);
    return isSolved || !useActiveSet || context_.bodies[seed.bodyIndex].inLargeIsland ||
           seed.maxTranslation < 8 * tolerance::restingSeparation;
}

/// Bodies with coincident centers have no normal. With one shared default, they would spread only along a line.
void PenetrationSolver::assignCoincidentNormals() {
    for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
        const CollisionPair pair = island_.contacts[index].pair;
        ContactLcp::Row& row = island_.lcp.rows[index];
        if (pair.other.isBody() && context_.computeRelativeTrajectory(pair, context_.currentTime).position == Vec2{})
            row.normal =
                normalize(computeDirection(goldenAngle * row.slotA) - computeDirection(goldenAngle * row.slotB));
    }
}

/// Adjacent tiles would push an embedded body into each other, so all its tile contacts use the shortest exit instead.
void PenetrationSolver::assignTileExitNormals() {
    int bodyIndex = invalidIndex;
    std::optional<Vec2> exitTranslation;
    for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
        Contact& contact = island_.contacts[index];
        if (!contact.pair.other.isTile())
            continue;
        if (std::exchange(bodyIndex, contact.pair.bodyIndex) != contact.pair.bodyIndex)
            exitTranslation = findTileExitTranslation(context_, bodyIndex);
        if (exitTranslation) {
            island_.lcp.rows[index].normal = normalize(*exitTranslation);
            contact.separation.signedDistance = -length(*exitTranslation);
        }
    }
}

/// Scales all translations uniformly, which creates no new penetration.
void PenetrationSolver::clampTranslations(double maxTranslation) {
    double maxLength = maxTranslation;
    for (const Vec2 translation : island_.lcp.deltas)
        maxLength = std::max(maxLength, length(translation));
    for (Vec2& translation : island_.lcp.deltas)
        translation *= maxTranslation / maxLength;
}

/// Returns the depth, in px, that may remain where correcting it would add energy.
double PenetrationSolver::computeDeferrablePenetration(CollisionPair pair) const {
    const bool allowsSlop = pair.other.isBody() && context_.bodies[pair.bodyIndex].allowsSlop &&
                            context_.bodies[pair.other.index].allowsSlop;
    return allowsSlop ? tolerance::deepSlopFraction * context_.getSlop(pair) : negligiblePenetration;
}

/// Whether the contact is too deep to defer, and already was before this substep moved its bodies.
bool PenetrationSolver::wasDeepAtSubstepStart(const Contact& contact) const {
    const CollisionPair pair = contact.pair;
    const double deferrableDepth = computeDeferrablePenetration(pair);
    if (-contact.separation.signedDistance <= deferrableDepth)
        return false;
    const Vec2 displacement = context_.computeDisplacement(pair.bodyIndex) -
                              (pair.other.isBody() ? context_.computeDisplacement(pair.other.index) : Vec2{});
    return context_.isPenetrating(
        pair, context_.computeRelativeTrajectory(pair, context_.currentTime).position - displacement, deferrableDepth);
}

/// Scales the translations so that they add no more potential energy than the island has dissipated in this substep,
/// plus a fraction of its kinetic energy, from which `EnergyCorrector` takes the excess.
void PenetrationSolver::limitPotentialGain() {
    CompensatedSum<double> requiredEnergy;
    CompensatedSum<double> energyGain;
    CompensatedSum<double> kineticEnergy;
    for (int index = 0; index < island_.getBodyCount(); ++index) {
        const int bodyIndex = island_.bodyIndices[index];
        requiredEnergy += context_.computePotentialGain(bodyIndex, island_.lcp.deltas[index + 1]);
        energyGain += context_.computeKineticGain(bodyIndex) +
                      context_.computePotentialGain(bodyIndex, context_.computeDisplacement(bodyIndex));
        kineticEnergy += context_.computeKineticEnergy(bodyIndex);
    }
    const double availableEnergy =
        std::max(0.0, tolerance::correctionEnergyFraction * kineticEnergy.getTotal() - energyGain.getTotal());
    if (requiredEnergy.getTotal() <= availableEnergy)
        return;
    for (Vec2& translation : island_.lcp.deltas)
        translation *= availableEnergy / requiredEnergy.getTotal();
}

/// An approximate solution must not move a body into static geometry. Such a translation is projected along the surface
/// or, if two passes fail, set to zero.
void PenetrationSolver::enforceStaticContacts() {
    CAROM_ASSERT(island_.lcp.deltas.size() == island_.bodyIndices.size() + 1);
    ContactLcp& lcp = island_.lcp;
    for (const bool isLastPass : {false, false, true}) {
        corrections_.assign(lcp.deltas.size(), {});
        for (std::size_t index = 0; index < lcp.rows.size(); ++index) {
            const ContactLcp::Row& row = lcp.rows[index];
            const double violation =
                -lcp.computeNormalDelta(row) - std::max(island_.contacts[index].separation.signedDistance, 0.0);
            if (row.slotB == ContactLcp::staticSlot && violation > rateTolerance && (row.isEnabled() || isLastPass)) {
                corrections_[row.slotA].sum += row.normal * violation;
                corrections_[row.slotA].isViolated = true;
            }
        }
        for (std::size_t slot = 0; slot < corrections_.size(); ++slot)
            if (corrections_[slot].isViolated)
                lcp.deltas[slot] = isLastPass ? Vec2{} : lcp.deltas[slot] + corrections_[slot].sum.getTotal();
    }
}

} // namespace carom::exact
