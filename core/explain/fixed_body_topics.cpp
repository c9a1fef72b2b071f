#include "core/explain/topics.h"
#include "core/lesson/display_text.h"
#include "core/sim/pointer_follower.h"

namespace carom {

void explainSensor(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run) {
    Annotations entryAnnotations;
    for (const SensorEntry& entry : run.getLog().sensorEntries)
        if (entry.sensorId == bodyBefore.id)
            entryAnnotations.push_back(Annotation::makePoint(entry.position));
    const auto entryCount = static_cast<double>(entryAnnotations.size());
    builder.declareInput("count", "newArrivals", {static_cast<double>(bodyBefore.hitCount), entryCount});
    builder.addComment(ExplanationBuilder::tr("newArrivals is how many centres came inside during the frame."));
    builder.addUpdate("count", '+', "newArrivals", bodyBefore.hitCount + entryCount, entryAnnotations);
    builder.setSummary(ExplanationBuilder::tr("Bodies counted by %1 at %2: %3.")
                           .arg(DisplayText::formatName(bodyBefore), formatStepTime(builder, run.getWorld()),
                                formatLocalizedNumber(bodyBefore.hitCount + entryCount)));
}

void explainFollower(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run) {
    const World& world = run.getPreviousWorld();
    const Vec2 target = computeFollowTarget(world, bodyBefore);
    const double gap = distance(bodyBefore.position, target);
    const Annotations targetAnnotations{Annotation::makeLength(bodyBefore.position, target, "gap"),
                                        Annotation::makeOutline(bodyBefore.shape, target)};
    declarePosition(builder, bodyBefore.position);
    builder.declareInput(asLength("targetX"), asLength("targetY"), target);
    builder.declareInput(asVelocity("topSpeed"), asTime("timeStep"),
                         {bodyBefore.getProperties().maxFollowSpeed, world.settings.dt});
    builder.addComment(ExplanationBuilder::tr("The target is as near to the pointer as it may go."));
    builder.addAssignment(asLength("gap"), "dist(x, y, targetX, targetY)", gap, targetAnnotations);
    builder.addAssignment(asVelocity("speed"), "min(gap / timeStep, topSpeed)", length(bodyBefore.velocity),
                          {Annotation::makeVelocity(bodyBefore.position, bodyBefore.velocity, "speed")});
    builder.setSummary(ExplanationBuilder::tr("%1 follows the pointer at %2.")
                           .arg(DisplayText::formatName(bodyBefore),
                                builder.getUnits().formatQuantity(length(bodyBefore.velocity), dimensions::velocity)));
}

} // namespace carom
