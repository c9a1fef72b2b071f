#include "core/explain/event_search.h"
#include "core/explain/topics.h"
#include "core/lesson/display_text.h"

namespace carom {
namespace {

/// The run, the body and the naive rule of a traced step.
struct TraceContext {
    const Replay& run;
    const Body& bodyBefore;
    CollisionRule rule;
    EntityRef missedWall; ///< See `findMissedWall()`.
    bool isWalkthrough = false;

    const Settings& getSettings() const { return run.getPreviousWorld().settings; }

    /// Whether that side of the border can stop the body.
    bool isSolidSide(int axis, bool isMaxSide) const {
        return !bodyBefore.isFixed && getSettings().getBorderMode(axis, isMaxSide) == BorderMode::Solid;
    }

    /// Whether the overlap test against `other` compares a distance with a radius.
    bool hasRadialTest(EntityRef other) const {
        const Body* otherBody = other.isBody() ? run.getPreviousWorld().findBody(other.index) : nullptr;
        if (!otherBody)
            return bodyBefore.shape.kind == ShapeKind::Circle;
        return bodyBefore.shape.isCircleOrAlignedBox() && otherBody->shape.isCircleOrAlignedBox() &&
               (bodyBefore.shape.kind == ShapeKind::Circle || otherBody->shape.kind == ShapeKind::Circle);
    }

    /// Returns the first impact between the body and `other` in the last step, or null if there is none.
    const Impact* findImpact(EntityRef other) const {
        const auto& impacts = run.getLog().impacts;
        const auto match = std::ranges::find_if(impacts, [&](const Impact& impact) {
            return impact.hasBody(bodyBefore.id) && impact.getOtherEntity(bodyBefore.id) == other;
        });
        return match == impacts.end() ? nullptr : &*match;
    }

    /// Sets the summary to `pattern` with the step's time, the body's name and `otherName`.
    void writeSummary(ExplanationBuilder& builder, const QString& pattern, const QString& otherName, bool isHit) const {
        builder.setSummary(
            pattern.arg(formatStepTime(builder, run.getWorld()), DisplayText::formatName(bodyBefore), otherName),
            isHit);
    }

    QString formatName(EntityRef entity) const { return DisplayText::formatName(run.getPreviousWorld(), entity); }
};

QString getSummaryPattern(bool isHit) {
    return isHit ? ExplanationBuilder::tr("At %1, the test finds that %2 has hit %3.")
                 : ExplanationBuilder::tr("At %1, %2 is clear of %3.");
}

/// Returns the distance in px by which `check` missed, or a negative value if it detected a hit.
double computeMargin(const BorderCheck& check) {
    return check.isPastMin || check.isPastMax
               ? -1
               : std::max(0.0, std::min(check.position, check.arenaExtent - check.position) - check.inset);
}

double computeMargin(const OverlapCheck& check) {
    return -check.overlap.depth;
}

double computeMargin(const PathCheck& check) {
    return check.intersection.isOnBothSegments()
               ? -1
               : std::abs(check.intersection.pathFraction) * distance(check.path.from, check.path.to);
}

double computeMargin(const TileCheck& check) {
    return check.isEdgeInside ? -1 : std::abs(check.leadingEdge - check.tileBounds.center.x);
}

double computeMargin(const FrameRateMove&) {
    return 0;
}

/// Returns the wall or body that `check` tests, or a null reference.
EntityRef getTestedEntity(const Check& check) {
    if (const auto* pathCheck = std::get_if<PathCheck>(&check))
        return EntityRef::fromWall(pathCheck->wallIndex);
    const auto* overlapCheck = std::get_if<OverlapCheck>(&check);
    return overlapCheck ? overlapCheck->other : EntityRef{};
}

/// Declares the inputs of the rule's condition at one side of the border, and returns its code.
QString declareBorderCondition(ExplanationBuilder& builder, const TraceContext& context, const BorderCheck& check,
                               bool isMaxSide) {
    using enum CollisionRule;
    const CollisionRule rule = context.rule;
    const QString velocityName = makeAxisName(check.axis, "v");
    builder.declareInput(asLength(makeAxisName(check.axis)), asVelocity(velocityName),
                         {check.position, check.velocity});
    QString code = makeAxisName(check.axis);
    if (rule == LookAhead)
        code += " + " + velocityName + declareTimeFactor(builder, context.getSettings().dt);
    code += declareEdgeOffset(builder, context.bodyBefore, check.axis, isMaxSide ? check.inset : -check.inset);
    code += isMaxSide ? " >" : " <";
    code += rule == FreezeOutside || rule == FlipOnTouch || rule == DirectionCheck ? "= " : " ";
    code += isMaxSide ? declareArenaExtent(builder, context.getSettings(), check.axis) : "0";
    if (rule != FreezeOutside && rule != FlipOnTouch && rule != ClampAndFlip && rule != LookAhead)
        code += " && " + velocityName + (isMaxSide ? " > 0" : " < 0");
    return code;
}

void writeBorderResponse(ExplanationBuilder& builder, const TraceContext& context, const BorderCheck& check,
                         bool isMaxSide) {
    const QString name = makeAxisName(check.axis, "v");
    builder.setPhase(StepPhase::Kind::Reflect);
    switch (context.rule) {
    case CollisionRule::FreezeOutside: return builder.addComment(ExplanationBuilder::tr("Outside: it does not move."));
    case CollisionRule::FlipOnTouch:
    case CollisionRule::DirectionCheck: return builder.addUpdate(name, '*', "-1", check.velocityAfter);
    case CollisionRule::LookAhead:
        return builder.addAssignment(name, (isMaxSide ? "-abs(" : "abs(") + name + ')', check.velocityAfter);
    default:
        builder.declareInput("restitution", computeRestitution(context.getSettings(), context.bodyBefore, nullptr));
        builder.addAssignment(name, "-restitution * " + name, check.velocityAfter);
    }
}

void writeCheck(ExplanationBuilder& builder, const TraceContext& context, const BorderCheck& check) {
    const bool isHit = check.isPastMin || check.isPastMax;
    const bool isMaxSideNearer = context.isSolidSide(check.axis, true) &&
                                 (check.position > check.arenaExtent / 2 || !context.isSolidSide(check.axis, false));
    const bool isMaxSide = isHit ? check.isPastMax : isMaxSideNearer;
    const Segment sideLine =
        makeSpanningSegment(context.getSettings().getArenaBounds(), check.axis, isMaxSide ? check.arenaExtent : 0);
    Vec2 testedPosition = context.bodyBefore.position;
    testedPosition[check.axis] = check.position;
    const QString condition = declareBorderCondition(builder, context, check, isMaxSide);
    builder.markNextStatement();
    builder.addIfAll(
        {{condition,
          isHit,
          {Annotation::makeLine(sideLine), Annotation::makeOutline(context.bodyBefore.shape, testedPosition)}}},
        [&] { writeBorderResponse(builder, context, check, isMaxSide); });

    const bool isTouching = (isMaxSide ? check.arenaExtent - check.position : check.position) <= check.inset;
    const bool isLeaving = isMaxSide ? check.velocity < 0 : check.velocity > 0;
    QString pattern = getSummaryPattern(isHit);
    if (isTouching && isLeaving && !isHit)
        pattern = ExplanationBuilder::tr("At %1, %2 is on its way out of %3, and is left alone.");
    else if (isTouching && isLeaving && check.velocityAfter != check.velocity)
        pattern = ExplanationBuilder::tr("At %1, %2 is on its way out of %3, but is turned back.");
    context.writeSummary(builder, pattern, context.formatName(EntityRef::fromBorder(check.axis, isMaxSide)), isHit);
}

/// `impact` is null if the rule found no overlap with `other`.
void writeNegation(ExplanationBuilder& builder, const TraceContext& context, const Impact* impact, EntityRef other) {
    for (const int bodyId : {context.bodyBefore.id, other.index}) {
        const QString name = bodyId == other.index ? "vx2" : "vx";
        const Body& body = *context.run.getPreviousWorld().findBody(bodyId);
        const ImpactBodyState state =
            impact ? impact->getBodyState(bodyId) : ImpactBodyState{body.position, body.velocity};
        if (body.isFixed)
            continue;
        builder.declareInput(asVelocity(name), state.velocityBefore.x);
        if (impact)
            builder.markNextStatement();
        builder.addUpdate(
            name, '*', "-1", state.velocityAfter.x,
            {Annotation::makeVelocity(state.position, state.velocityAfter, ExplanationBuilder::tr("after"))});
    }
}

bool negatesBoth(const TraceContext& context, EntityRef other) {
    return other.isBody() && (context.rule == CollisionRule::NegateBoth || context.rule == CollisionRule::ClampAndFlip);
}

void writeResponse(ExplanationBuilder& builder, const TraceContext& context, EntityRef other, bool isHit) {
    builder.setPhase(StepPhase::Kind::Reflect);
    const Impact* impact = context.findImpact(other);
    if (isHit && !impact)
        builder.addComment(ExplanationBuilder::tr("It is already moving away, so it does not bounce."));
    else if (negatesBoth(context, other))
        writeNegation(builder, context, impact, other);
    else if (!isHit)
        writeSkippedBounce(builder);
    else if (context.isWalkthrough)
        explainBounce(builder, *impact, context.bodyBefore.id, context.run.getPreviousWorld());
    else
        explainBounceBriefly(builder, *impact, context.bodyBefore.id, context.run.getPreviousWorld());
}

/// Writes the lines that precede the condition of `check`, and returns that condition.
Clause writeOverlapTest(ExplanationBuilder& builder, const TraceContext& context, const OverlapCheck& check) {
    const OverlapResult& overlap = check.overlap;
    if (!context.hasRadialTest(check.other)) {
        builder.addComment(ExplanationBuilder::tr("depth is how far the shapes overlap, or minus the gap."));
        builder.declareInput(asLength("depth"), overlap.depth);
        return {"depth > 0", overlap.isOverlapping};
    }
    const Body* otherBody = context.run.getPreviousWorld().findBody(check.other.getBodyId());
    const bool areBothCircles = otherBody && otherBody->shape.kind == context.bodyBefore.shape.kind;
    const Variable separation = asLength(areBothCircles         ? "dist"
                                         : check.other.isWall() ? "distanceToWall"
                                                                : "distanceToBox");
    const Annotations annotations{
        Annotation::makeOutline(Shape::makeCircle(overlap.contactDistance), overlap.referencePoint),
        Annotation::makeLength(overlap.referencePoint, overlap.nearestPoint,
                               builder.formatLabel(separation, overlap.distance))};
    declarePosition(builder, overlap.referencePoint);
    if (areBothCircles) {
        declarePosition(builder, overlap.nearestPoint, "2");
        builder.declareInput(asLength("bothRadii"), overlap.contactDistance);
        return {"dist(x, y, x2, y2) < bothRadii", overlap.isOverlapping, annotations};
    }
    builder.declareInput(asLength("nearestX"), asLength("nearestY"), overlap.nearestPoint);
    builder.declareInput(asLength("radius"), overlap.contactDistance);
    builder.addAssignment(separation, "dist(x, y, nearestX, nearestY)", overlap.distance, annotations);
    return {separation.name + " < radius", overlap.isOverlapping, annotations};
}

void writeCheck(ExplanationBuilder& builder, const TraceContext& context, const OverlapCheck& check) {
    const bool isHit = check.overlap.isOverlapping;
    const Clause clause = writeOverlapTest(builder, context, check);
    if (!isHit || !negatesBoth(context, check.other))
        builder.markNextStatement();
    builder.addIfAll({clause}, [&] { writeResponse(builder, context, check.other, isHit); });
    context.writeSummary(builder,
                         check.other == context.missedWall
                             ? ExplanationBuilder::tr("At %1, %2 passed through %3 between two tests.")
                             : getSummaryPattern(isHit),
                         context.formatName(check.other), isHit);
}

void writeCheck(ExplanationBuilder& builder, const TraceContext& context, const PathCheck& check) {
    const EntityRef wall = EntityRef::fromWall(check.wallIndex);
    const Intersection& intersection = check.intersection;
    const bool isHit = intersection.isOnBothSegments();
    if (intersection.denominator == 0) {
        builder.addComment(ExplanationBuilder::tr("The centre’s path is parallel to the wall, so it cannot cross it."),
                           {Annotation::makeLine(check.path), Annotation::makeLine(check.wall)});
    } else {
        const Vec2 crossing = lerp(check.path.from, check.path.to, intersection.pathFraction);
        const auto makeAnnotations = [&](const Segment& segment, const QString& name, double fraction) {
            return Annotations{Annotation::makeLine(segment),
                               Annotation::makePoint(crossing, builder.formatLabel(name, fraction))};
        };
        builder.declareInput("alongPath", "alongWall", {intersection.pathFraction, intersection.wallFraction});
        builder.addComment(
            ExplanationBuilder::tr("Where the path’s line meets the wall’s: 0 is the start, 1 the end."));
        builder.markNextStatement();
        builder.addIfAll({{"alongPath > 0 && alongPath <= 1", intersection.isOnPath(),
                           makeAnnotations(check.path, "alongPath", intersection.pathFraction)},
                          {"alongWall >= 0 && alongWall <= 1", intersection.isOnWall(),
                           makeAnnotations(check.wall, "alongWall", intersection.wallFraction)}},
                         [&] { writeResponse(builder, context, wall, isHit); });
    }
    context.writeSummary(builder,
                         wall == context.missedWall
                             ? ExplanationBuilder::tr("At %1, %2 grazes %3, but its centre misses it.")
                             : getSummaryPattern(isHit),
                         context.formatName(wall), isHit);
}

void writeCheck(ExplanationBuilder& builder, const TraceContext& context, const TileCheck& check) {
    const Box& tile = check.tileBounds;
    builder.declareInput(asLength("topEdge"), asLength("bottomEdge"),
                         {check.bodyBounds.getMin().y, check.bodyBounds.getMax().y});
    builder.declareInput(asLength("tileLeft"), asLength("tileTop"), tile.getMin());
    builder.declareInput(asLength("tileRight"), asLength("tileBottom"), tile.getMax());
    builder.declareInput(asLength("frontEdge"), asVelocity("vx"), {check.leadingEdge, check.velocity});
    const Annotations annotations{
        Annotation::makeOutline(Shape::makeBox(tile.halfExtents * 2), tile.center),
        Annotation::makeLine(makeSpanningSegment(check.bodyBounds, 0, check.leadingEdge), "frontEdge")};
    builder.addIfAll({{"bottomEdge >= tileTop && topEdge <= tileBottom", check.overlapsVertically, annotations},
                      {check.velocity == 0 ? "vx !== 0" : "frontEdge > tileLeft && frontEdge < tileRight",
                       check.isEdgeInside, annotations}},
                     [&] {
                         builder.setPhase(StepPhase::Kind::Reflect);
                         builder.addUpdate("vx", '*', "-1", -check.velocity);
                     });
    const bool isHit = check.overlapsVertically && check.isEdgeInside;
    context.writeSummary(builder, getSummaryPattern(isHit), ExplanationBuilder::tr("the nearest tile"), isHit);
}

/// Explains the last of the calls of `draw()` in `move`.
void writeCheck(ExplanationBuilder& builder, const TraceContext& context, const FrameRateMove& move) {
    constexpr double millisecondsPerFrame = 1000 / Units::framesPerSecond;
    const QString bodyName = DisplayText::formatName(context.bodyBefore);
    if (move.drawnFrameCount == 0)
        return builder.setSummary(ExplanationBuilder::tr("%1 is waiting for its next draw().").arg(bodyName));
    const double drawDistance = (move.unclampedX - move.startX) / move.drawnFrameCount;
    const double deltaTime = move.elapsedTime * millisecondsPerFrame / move.drawnFrameCount;
    const bool isPerFrame = context.rule == CollisionRule::PerFrame;
    const QString speedName = isPerFrame ? "distancePerDraw" : "distancePerMillisecond";
    builder.declareInput(asLength("x"), asLength(speedName),
                         {move.unclampedX - drawDistance, move.velocity / (isPerFrame ? 1 : millisecondsPerFrame)});
    builder.declareInput("deltaTime", deltaTime);
    builder.addComment(isPerFrame ? ExplanationBuilder::tr("The same move in each draw(), however often it runs.")
                                  : ExplanationBuilder::tr("deltaTime is the milliseconds since the last draw()."));
    builder.markNextStatement();
    builder.addUpdate("x", '+', isPerFrame ? speedName : speedName + " * deltaTime", move.unclampedX,
                      {Annotation::makePoint({move.unclampedX, context.bodyBefore.position.y}, "x")});
    if (move.clampedX != move.unclampedX) {
        builder.declareInput(asLength("radius"), move.radius);
        declareArenaExtent(builder, context.getSettings(), 0);
        builder.addAssignment("x", "constrain(x, radius, width - radius)", move.clampedX);
    }
    builder.setSummary(ExplanationBuilder::tr("At %1, %2 moves %3 in a draw() of %4 ms.")
                           .arg(formatStepTime(builder, context.run.getWorld()), bodyName,
                                builder.getUnits().formatQuantity(std::abs(drawDistance), dimensions::length),
                                formatLocalizedNumber(deltaTime)));
}

} // namespace

void explainNaiveRule(ExplanationBuilder& builder, int bodyId, const ExplanationRequest& request) {
    World steppedWorld = request.run.getPreviousWorld();
    CheckTrace trace{bodyId};
    Stepper().stepWorld(steppedWorld, &trace);
    const TraceContext context{request.run, *request.run.getPreviousWorld().findBody(bodyId),
                               steppedWorld.settings.rule, findMissedWall(request.run, bodyId),
                               request.phase.has_value()};
    std::erase_if(trace.checks, [&](const Check& check) {
        const auto* borderCheck = std::get_if<BorderCheck>(&check);
        return borderCheck && !context.isSolidSide(borderCheck->axis, false) &&
               !context.isSolidSide(borderCheck->axis, true);
    });
    Body bodyAfter = context.bodyBefore;
    bodyAfter.position = computeEndPosition(request.run, bodyId);
    if (trace.checks.empty())
        return explainMove(builder, context.bodyBefore, bodyAfter, steppedWorld);

    const auto computeSortKey = [&](const Check& check) {
        const double margin = std::visit([](const auto& typedCheck) { return computeMargin(typedCheck); }, check);
        const EntityRef other = getTestedEntity(check);
        const bool isOffTopic = request.topic == Topic::Sweep
                                    ? !other.isWall()
                                    : context.rule == CollisionRule::NegateBoth && !other.isBody();
        return std::tuple(!other || other != context.missedWall, margin >= 0, isOffTopic,
                          std::isnan(margin) ? infinity : margin);
    };
    if (request.phase) {
        const Vec2 endPosition = bodyAfter.position;
        builder.setPhase(StepPhase::Kind::Move);
        builder.addComment(ExplanationBuilder::tr("It will move to %1.")
                               .arg(builder.getUnits().formatQuantity(endPosition, dimensions::length)),
                           {Annotation::makeOutline(context.bodyBefore.shape, endPosition)});
    }
    builder.setPhase(StepPhase::Kind::Detect);
    std::visit([&](const auto& check) { writeCheck(builder, context, check); },
               *std::ranges::min_element(trace.checks, {}, computeSortKey));
}

} // namespace carom
