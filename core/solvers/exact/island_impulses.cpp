#include "core/solvers/exact/island_impulses.h"

namespace carom::exact {
namespace {

constexpr double iterationsPerLayer = 6;
constexpr double baumgarteSubsteps = 3;   ///< Each substep corrects the penetration divided by this.
constexpr double impulseTolerance = 2e-3; ///< Of the speed gained in one substep of free fall.
/// An island with fewer contacts is solved with proportionally lower compliance and tolerance.
constexpr double fullComplianceContactCount = 2000;
/// Of the maximum penetration, reached by the bottom contacts if they were linear springs.
constexpr double complianceFraction = 0.8;
constexpr double maxPenetrationFraction = 0.8; ///< Of the slop.
constexpr double minIterations = 48;
constexpr double maxImpulseIterations = 450;
constexpr double saturationMassRatio = 50; ///< The iteration count does not grow with the mass ratio above this.

/// Returns the largest magnitude of any body's free acceleration on each axis, in px/frame^2.
Vec2 computeMaxAcceleration(const SolverContext& context, const Island& island) {
    Vec2 maxAcceleration;
    for (const int bodyIndex : island.bodyIndices)
        for (int axis = 0; axis < 2; ++axis)
            maxAcceleration[axis] =
                std::max(maxAcceleration[axis], std::abs(context.computeFreeAcceleration(bodyIndex)[axis]));
    return maxAcceleration;
}

/// An island's depth and the estimated force on its bottom contacts. The cached forces would be more accurate, but a
/// stiffness derived from them would feed back and make the stack oscillate.
struct StackLoad {
    double layerCount = 0;
    double force = 0;
    double slop = infinity; ///< px. The minimum over the bodies.
};

StackLoad estimateStackLoad(const SolverContext& context, const Island& island, Vec2 loadDirection) {
    StackLoad stackLoad;
    CompensatedSum<double> totalWeight;
    CompensatedSum<double> diameterSum;
    double maxWeight = 0;
    Aabb bounds = Aabb::fromPoint(context.bodies[island.bodyIndices.front()].trajectory.position);
    for (int index = 0; index < island.getBodyCount(); ++index) {
        const SolverBody& body = context.bodies[island.bodyIndices[index]];
        const double bodyWeight =
            length(context.computeFreeAcceleration(island.bodyIndices[index])) / island.lcp.inverseMasses[index + 1];
        totalWeight += bodyWeight;
        maxWeight = std::max(maxWeight, bodyWeight);
        diameterSum += 2 * body.getMinHalfExtent();
        bounds = bounds.makeUnion(body.trajectory.position);
        stackLoad.slop = std::min(stackLoad.slop, body.getSlop());
    }
    stackLoad.layerCount = dot(bounds.getSize(), loadDirection) * island.getBodyCount() / diameterSum.getTotal();
    stackLoad.force = maxWeight + 2 * stackLoad.layerCount * totalWeight.getTotal() / island.getBodyCount();
    CAROM_ASSERT(stackLoad.layerCount >= 0 && stackLoad.force >= 0);
    return stackLoad;
}

/// Returns the largest resting penetration of `contact`, in px. It is 0 for a static contact and without acceleration.
double computeMaxPenetration(const SolverContext& context, const Contact& contact) {
    if (!contact.pair.other.isBody())
        return 0;
    const double fallDistance = context.computeMaxFreeAcceleration(contact.pair) * context.duration * context.duration;
    return maxPenetrationFraction * std::min(context.getSlop(contact.pair), fallDistance);
}

/// Returns the separation speed, in px/frame, that corrects 1 / `correctionSubsteps` of the contact's depth (Baumgarte
/// stabilization), or 0 if it is separated.
double computeCorrectionSpeed(const SolverContext& context, const Contact& contact, double correctionSubsteps) {
    const double depth = -contact.separation.signedDistance;
    return depth > 0 ? std::min(depth, computeMaxPenetration(context, contact)) / correctionSubsteps / context.duration
                     : 0;
}

/// Correction lifts a compressed pile, which adds energy. Returns the factor, at most 1, that limits its work to what
/// compliance dissipates plus a fraction of the kinetic energy. The warm start serves as the estimate of the impulses.
double computeCorrectionScale(const SolverContext& context, const Island& island, double correctionSubsteps) {
    CompensatedSum<double> requiredEnergy;
    CompensatedSum<double> availableEnergy;
    for (const auto& [contact, row] : std::views::zip(island.contacts, island.lcp.rows)) {
        if (row.impulse > 0) {
            requiredEnergy += row.impulse * computeCorrectionSpeed(context, contact, correctionSubsteps);
            availableEnergy += row.impulse * row.impulse * row.compliance;
        }
    }
    for (const int bodyIndex : island.bodyIndices)
        availableEnergy += tolerance::correctionEnergyFraction * context.computeKineticEnergy(bodyIndex);
    return requiredEnergy.getTotal() > availableEnergy.getTotal()
               ? availableEnergy.getTotal() / requiredEnergy.getTotal()
               : 1;
}

/// A separated (speculative) contact may close by its separation during the substep, and no more. A penetrating one
/// separates at its correction speed. Assign the compliance first.
void assignContactRhs(const SolverContext& context, Island& island, double correctionSubsteps) {
    const double correctionScale =
        context.isElastic() ? 1 : computeCorrectionScale(context, island, correctionSubsteps);
    island.assignRhs([&](const Contact& contact) {
        const auto& [bodyIndex, other, parts] = contact.pair;
        const Vec2 relativeAcceleration = context.computeFreeAcceleration(bodyIndex) -
                                          (other.isBody() ? context.computeFreeAcceleration(other.index) : Vec2{});
        const double distance = contact.separation.signedDistance;
        return contact.approachSpeed - dot(relativeAcceleration, contact.separation.normal) * context.duration +
               (distance > 0 ? -distance / context.duration
                             : correctionScale * computeCorrectionSpeed(context, contact, correctionSubsteps));
    });
}

/// Makes each contact a soft constraint: a damped spring that stiffens with depth. The compliance makes the forces
/// unique; rigid contacts are statically indeterminate, and would jitter between solutions.
void assignCompliance(const SolverContext& context, Island& island, double softness) {
    for (std::size_t index = 0; index < island.contacts.size(); ++index) {
        const Contact& contact = island.contacts[index];
        const double maxPenetration = computeMaxPenetration(context, contact);
        const double remainingDepth =
            std::clamp(maxPenetration + contact.separation.signedDistance, maxPenetration / 10, maxPenetration);
        island.lcp.rows[index].compliance = softness * remainingDepth / (context.duration * context.duration);
    }
}

} // namespace

void solveIslandImpulses(const SolverContext& context, Island& island) {
    CAROM_ASSERT(!island.bodyIndices.empty() && island.lcp.hasValidImpulses());
    if (island.shouldUseActiveSet()) {
        assignContactRhs(context, island, baumgarteSubsteps);
        if (island.solveWithActiveSet())
            return;
    }
    const Vec2 maxAcceleration = computeMaxAcceleration(context, island);
    const double massRatio = island.computeMassRatio();
    const StackLoad stackLoad = estimateStackLoad(context, island, normalize(maxAcceleration, normalize({1, 1})));

    // A load propagates about one layer per iteration, and more slowly where light bodies carry heavy ones. Correcting
    // penetration faster than that would overshoot.
    const double requiredIterations =
        iterationsPerLayer * stackLoad.layerCount * std::sqrt(std::sqrt(std::min(massRatio, saturationMassRatio)));
    const double iterationDeficitRatio = std::max(1.0, requiredIterations / maxImpulseIterations);
    const double correctionSubsteps = baumgarteSubsteps * iterationDeficitRatio * iterationDeficitRatio;

    // An elastic island must be almost rigid, since compliance dissipates energy.
    const auto rowCount = static_cast<double>(island.contacts.size());
    const double toleranceScale =
        context.isElastic() ? 1e-5 : std::clamp(rowCount / fullComplianceContactCount, 1e-3, 1.0);
    if (stackLoad.force > 0)
        assignCompliance(context, island, complianceFraction * toleranceScale / (correctionSubsteps * stackLoad.force));
    assignContactRhs(context, island, correctionSubsteps);
    const double fallSpeed = length(maxAcceleration) * context.duration;
    const double speedScale = std::min(stackLoad.slop * context.substepRate, fallSpeed > 0 ? fallSpeed : infinity);
    const double iterationCount =
        std::min(std::max(requiredIterations, minIterations / toleranceScale), maxImpulseIterations);
    island.solveAtAnyMassRatio(impulseTolerance * toleranceScale * speedScale, static_cast<int>(iterationCount));
}

} // namespace carom::exact
