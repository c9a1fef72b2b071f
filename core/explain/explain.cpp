#include "core/explain/event_search.h"
#include "core/explain/topics.h"
#include "core/lesson/display_text.h"

namespace carom {
namespace {

constexpr std::size_t minLargeSceneBodyCount = 100;

/// Returns the body whose bounding box is nearest to `point`; center distance breaks ties. Precondition: `world` has a
/// body.
const Body& findNearestBody(const World& world, Vec2 point) {
    return *std::ranges::min_element(world.bodies, {}, [point](const Body& body) {
        return distance(computeNearestPoint(body.computeBounds(), point), point) +
               1e-6 * distance(body.position, point);
    });
}

bool describesCurrentState(const ExplanationRequest& request) {
    return !request.phase && (request.topic == Topic::Hit || request.topic == Topic::Overlap);
}

bool describesLatestImpact(const ExplanationRequest& request) {
    return !request.phase && (request.topic == Topic::Collision || request.topic == Topic::HitSide);
}

/// Before its first impact, a physics lab shows what a body will bring to it, and not the search for it.
bool isAwaitingLabImpact(const Body& body, const ExplanationRequest& request) {
    const World& world = request.displayedWorld;
    return request.units.isSi() && request.topic == Topic::Collision && !request.phase &&
           isContinuous(world.settings.rule) && !body.isFixed && !body.lastHitEntity && world.findBody(body.id);
}

/// Returns a body of the displayed world, or one that the last step removed, or null if there is neither.
const Body* selectBodyToExplain(const ExplanationRequest& request) {
    const World& world = request.displayedWorld;
    const Replay& run = request.run;
    const int focusedId = request.phase ? request.phase->bodyId : request.focusedEntity.getBodyId();
    if (const Body* body = world.findBody(focusedId))
        return body;
    if (run.hasCapturedStep() && !run.getLog().removals.empty() && !describesCurrentState(request)) {
        if (findRemoval(run, focusedId))
            return run.getPreviousWorld().findBody(focusedId);
        if (world.bodies.empty())
            return run.getPreviousWorld().findBody(run.getLog().removals.back().bodyId);
    }
    if (world.bodies.empty())
        return nullptr;
    if (request.topic == Topic::Hit)
        return &findNearestBody(world, request.pointer);
    // Among many bodies, the only one with a trail is the one that the viewer follows.
    if (world.trails.size() == 1 && world.bodies.size() > minLargeSceneBodyCount && describesLatestImpact(request))
        return world.findBody(world.trails.front().bodyId);
    if (!world.findFirstFreeBody() && !describesCurrentState(request) &&
        std::ranges::any_of(world.bodies, &Body::isSensor))
        if (const Body* sensor = world.findBody(findLatestSensorId(run)))
            return sensor;
    const Impact* latestImpact = selectImpactToExplain(request);
    if (describesLatestImpact(request) && latestImpact && world.findBody(latestImpact->getFreeBodyId()))
        return world.findBody(latestImpact->getFreeBodyId());
    if (request.topic == Topic::Trail && !world.trails.empty())
        return world.findBody(world.trails.front().bodyId);
    return world.findDefaultBody();
}

void explainCollision(ExplanationBuilder& builder, const Body& body, const ExplanationRequest& request) {
    const Impact* latestImpact = findDisplayedImpact(body, request);
    const BodyRemoval* removal = findRemoval(request.run, body.id);
    if (!isContinuous(request.run.getPreviousWorld().settings.rule))
        explainNaiveRule(builder, body.id, request);
    else if (removal || !latestImpact || !describesLatestImpact(request))
        explainSweep(builder, body.id, request);
    else if (request.topic == Topic::HitSide)
        explainHitSide(builder, *latestImpact, body.id, request.run.getPreviousWorld());
    else {
        explainBounce(builder, *latestImpact, body.id, request.run.getPreviousWorld());
        writeConsequence(builder, *latestImpact, request.displayedWorld);
    }
    if (removal)
        explainRemoval(builder, *removal, request.run);
}

/// Handles the topics that describe the last step, as opposed to the current state.
void explainStep(ExplanationBuilder& builder, const Body& body, const ExplanationRequest& request) {
    const Replay& run = request.run;
    const Body* bodyBefore = run.hasCapturedStep() ? run.getPreviousWorld().findBody(body.id) : nullptr;
    const Body* bodyAfter = run.getWorld().findBody(body.id);
    if (!bodyBefore)
        return builder.setSummary(ExplanationBuilder::tr("Play, or step one frame, to see what happens."));
    if (bodyBefore->isSensor())
        return explainSensor(builder, *bodyBefore, run);
    if (bodyBefore->followsPointer() && !request.phase && bodyAfter)
        return explainFollower(builder, *bodyBefore, run);

    const Topic topic = request.phase ? Topic::Collision : request.topic;
    if (topic == Topic::Border && explainBorder(builder, *bodyBefore, run))
        return;
    if (topic == Topic::Move && explainMoveAndTurn(builder, *bodyBefore, run))
        return;
    if (!bodyAfter)
        return explainCollision(builder, body, request);
    const bool hasBounced = bodyAfter->hitCount != bodyBefore->hitCount;
    const bool isFreeMotion = !hasBounced && isContinuous(run.getPreviousWorld().settings.rule);
    if (topic == Topic::Trail)
        explainTrail(builder, *bodyAfter, request);
    else if (topic == Topic::Force)
        explainForce(builder, *bodyBefore, *bodyAfter, run.getWorld());
    else if (topic == Topic::Move && isFreeMotion)
        explainMove(builder, *bodyBefore, *bodyAfter, run.getWorld());
    else if (topic == Topic::Friction && isFreeMotion)
        explainFriction(builder, *bodyBefore, *bodyAfter, run.getWorld());
    else
        explainCollision(builder, body, request);
}

/// Whether `body`, a body of the displayed world, lies still under gravity after its impacts.
bool hasSettled(const Body& body, const Replay& run) {
    const Body* bodyBefore = run.getPreviousWorld().findBody(body.id);
    return run.getWorld().settings.gravity != Vec2{} && !body.isFixed && body.lastHitEntity && bodyBefore &&
           length(body.velocity) < displayedRestSpeed && length(bodyBefore->velocity) < displayedRestSpeed;
}

/// Returns `request` for body `bodyId` at the end of `step`.
ExplanationRequest makeStepRequest(const ExplanationRequest& request, const Replay& step, int bodyId) {
    return {request.topic,   step, step.getWorld(),      EntityRef::fromBody(bodyId),
            request.pointer, {},   request.isCanvasDark, request.units};
}

/// Whether nothing is left to explain but the loss of the last free body.
bool hasNoBodyToExplain(const ExplanationRequest& request) {
    const World& world = request.displayedWorld;
    return !request.phase && !describesCurrentState(request) && !world.findFirstFreeBody() &&
           !world.findBody(request.focusedEntity.getBodyId()) && std::ranges::none_of(world.bodies, &Body::isSensor);
}

/// Explains the latest step in which the topic had an event for `body`, or else the last step.
void explainLatestEvent(ExplanationBuilder& builder, const Body& body, const ExplanationRequest& request) {
    if (request.topic == Topic::Friction && !request.phase && explainShot(builder, body, request.run))
        return;
    if (!request.run.hasCapturedStep())
        return explainStep(builder, body, request);
    const std::shared_ptr<const Replay> step = findEarlierEventStep(body, request);
    if (const Body* earlierBody = step ? step->getWorld().findBody(body.id) : nullptr)
        explainStep(builder, *earlierBody, makeStepRequest(request, *step, body.id));
    else
        explainStep(builder, body, request);
    if (describesLatestImpact(request) && hasSettled(body, request.run))
        builder.appendToSummary(ExplanationBuilder::tr("Now %1 is at rest.").arg(DisplayText::formatName(body)));
}

} // namespace

Explanation buildExplanation(const ExplanationRequest& request) {
    if (const auto step = hasNoBodyToExplain(request) ? findEarlierRemovalStep(request.run) : nullptr)
        return buildExplanation(makeStepRequest(request, *step, step->getLog().removals.back().bodyId));
    ExplanationBuilder builder(request.units);
    const Body* body = selectBodyToExplain(request);
    if (!body)
        builder.setSummary(ExplanationBuilder::tr("There is nothing here to explain yet."));
    else if (isAwaitingLabImpact(*body, request))
        explainMomentum(builder, *body);
    else if (!describesCurrentState(request))
        explainLatestEvent(builder, *body, request);
    else if (request.topic == Topic::Hit)
        explainHit(builder, *body, request);
    else
        explainOverlap(builder, *body, request.displayedWorld);
    return builder.takeExplanation();
}

} // namespace carom
