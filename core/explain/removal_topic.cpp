#include "core/explain/topics.h"
#include "core/lesson/display_text.h"

namespace carom {

const BodyRemoval* findRemoval(const Replay& run, int bodyId) {
    const std::vector<BodyRemoval>& removals = run.getLog().removals;
    const auto removal = std::ranges::find(removals, bodyId, &BodyRemoval::bodyId);
    return removal == removals.end() ? nullptr : &*removal;
}

void explainRemoval(ExplanationBuilder& builder, const BodyRemoval& removal, const Replay& run) {
    const World& world = run.getPreviousWorld();
    const Body& body = *world.findBody(removal.bodyId);
    const QString bodyName = DisplayText::formatName(body);
    const QString frameText = builder.getUnits().formatFrameTime(removal.time / world.settings.dt, world.settings.dt);
    const Annotations annotations{Annotation::makeOutline(body.shape, removal.position)};
    builder.setPhase(StepPhase::Kind::Finish);
    switch (removal.cause) {
    case BodyRemoval::Cause::Broken:
        builder.addComment(ExplanationBuilder::tr("It has no hits left: remove it."), annotations);
        return builder.setSummary(ExplanationBuilder::tr("%1 broke at %2.").arg(bodyName, frameText), true);
    case BodyRemoval::Cause::LeftArena:
        builder.addComment(ExplanationBuilder::tr("It is wholly past an open side: remove it."), annotations);
        return builder.setSummary(ExplanationBuilder::tr("%1 left the arena at %2.").arg(bodyName, frameText));
    case BodyRemoval::Cause::EnteredSensor: break;
    }
    const auto isRemovingEntry = [&](const SensorEntry& entry) {
        return entry.bodyId == body.id && world.findBody(entry.sensorId)->getSensorMode() == SensorMode::Remove;
    };
    const Body& sensor = *world.findBody(std::ranges::find_if(run.getLog().sensorEntries, isRemovingEntry)->sensorId);
    builder.addComment(ExplanationBuilder::tr("Its centre has entered a sensor: count it, and remove it."),
                       annotations);
    builder.setSummary(
        ExplanationBuilder::tr("%1 entered %2 at %3.").arg(bodyName, DisplayText::formatName(sensor), frameText), true);
}

} // namespace carom
