#include "core/explain/topics.h"
#include "core/lesson/display_text.h"
#include "core/sim/border.h"

namespace carom {
namespace {

struct ApproachedSide {
    EntityRef side;
    BorderMode mode = BorderMode::Solid;
    double edgeOffset = 0; ///< From the body's center to the point that is tested, in px along the side's axis.
};

/// Returns the side whose test `body`, which must be moving, meets first.
ApproachedSide findApproachedSide(const Settings& settings, const Body& body) {
    const int axis = computeTimeToBorder(body, settings, 0) < computeTimeToBorder(body, settings, 1) ? 0 : 1;
    const bool isMaxSide = body.velocity[axis] > 0;
    return {EntityRef::fromBorder(axis, isMaxSide), settings.getBorderMode(axis, isMaxSide),
            computeTestedOffset(body, settings, axis) * (isMaxSide ? 1 : -1)};
}

/// The test of a body's next position against the side that it heads for.
struct BorderTest : ApproachedSide {
    Vec2 nextPosition;
    bool isPast = false;
};

/// Returns nothing unless the test alone decided the last step of `run`.
std::optional<BorderTest> testBorder(const Body& bodyBefore, const Replay& run) {
    const Settings& settings = run.getPreviousWorld().settings;
    if (!isContinuous(settings.rule) || bodyBefore.isFixed || bodyBefore.velocity == Vec2{} ||
        bodyBefore.shape.kind == ShapeKind::Polygon || run.getWorld().computeAcceleration(bodyBefore) != Vec2{})
        return {};
    BorderTest test{findApproachedSide(settings, bodyBefore), bodyBefore.position + bodyBefore.velocity * settings.dt};
    const int axis = test.side.getAxis();
    const double edge = test.nextPosition[axis] + test.edgeOffset;
    test.isPast = test.side.isMaxSide() ? edge >= settings.arenaSize[axis] : edge < 0;

    std::vector<EntityRef> hitEntities;
    for (const Impact& impact : run.getLog().impacts)
        if (impact.hasBody(bodyBefore.id))
            hitEntities.push_back(impact.getOtherEntity(bodyBefore.id));
    if (hitEntities != std::vector(test.mode == BorderMode::Solid && test.isPast ? 1 : 0, test.side) ||
        (findRemoval(run, bodyBefore.id) != nullptr) != (test.mode == BorderMode::Open && test.isPast))
        return {};
    return test;
}

QString getSummaryPattern(BorderMode mode, bool isPast) {
    if (mode == BorderMode::Solid)
        return isPast ? ExplanationBuilder::tr("At %1, %2 bounced off %3.")
                      : ExplanationBuilder::tr("At %1, %2 is heading for %3, where it will bounce.");
    if (mode == BorderMode::Wrap)
        return isPast ? ExplanationBuilder::tr("At %1, %2 crossed %3, and came back on the opposite side.")
                      : ExplanationBuilder::tr("At %1, %2 is heading for %3, where it will wrap around.");
    return isPast ? ExplanationBuilder::tr("At %1, %2 was wholly past %3, and was removed.")
                  : ExplanationBuilder::tr("At %1, %2 is heading for %3, where it will leave.");
}

/// Adds the `if` statement of `test`, whose next position must be assigned, and the summary.
void writeBorderTest(ExplanationBuilder& builder, const BorderTest& test, const Body& body, const Replay& run,
                     const std::function<void()>& writeResponse) {
    const Settings& settings = run.getPreviousWorld().settings;
    const int axis = test.side.getAxis();
    const QString edgeCode = makeAxisName(axis, "next") + declareEdgeOffset(builder, body, axis, test.edgeOffset);
    const Segment sideLine =
        makeSpanningSegment(settings.getArenaBounds(), axis, test.side.isMaxSide() ? settings.arenaSize[axis] : 0);
    builder.markNextStatement();
    builder.addIfAll(
        {{edgeCode + (test.side.isMaxSide() ? " >= " + declareArenaExtent(builder, settings, axis) : " < 0"),
          test.isPast,
          {Annotation::makeLine(sideLine), Annotation::makeOutline(body.shape, test.nextPosition)}}},
        writeResponse);
    builder.setSummary(getSummaryPattern(test.mode, test.isPast)
                           .arg(formatStepTime(builder, run.getWorld()), DisplayText::formatName(body),
                                DisplayText::formatName(run.getWorld(), test.side)),
                       test.isPast);
}

} // namespace

bool explainBorder(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run) {
    const std::optional<BorderTest> test = testBorder(bodyBefore, run);
    if (!test)
        return false;
    const Settings& settings = run.getPreviousWorld().settings;
    const int axis = test->side.getAxis();
    const QString velocityName = makeAxisName(axis, "v");
    const QString nextName = makeAxisName(axis, "next");
    builder.declareInput(asLength(makeAxisName(axis)), asVelocity(velocityName),
                         {bodyBefore.position[axis], bodyBefore.velocity[axis]});
    builder.addAssignment(asLength(nextName),
                          makeAxisName(axis) + " + " + velocityName + declareTimeFactor(builder, settings.dt),
                          test->nextPosition[axis], {Annotation::makePoint(test->nextPosition, nextName)});
    writeBorderTest(builder, *test, bodyBefore, run, [&] {
        if (test->mode == BorderMode::Solid) {
            const double restitution = computeRestitution(settings, bodyBefore, nullptr);
            builder.declareInput("restitution", restitution);
            builder.addAssignment(velocityName, "-restitution * " + velocityName,
                                  -restitution * bodyBefore.velocity[axis]);
        } else if (test->mode == BorderMode::Wrap) {
            const bool isMaxSide = test->side.isMaxSide();
            builder.addUpdate(nextName, isMaxSide ? '-' : '+', declareArenaExtent(builder, settings, axis),
                              test->nextPosition[axis] + settings.arenaSize[axis] * (isMaxSide ? -1 : 1));
        } else {
            builder.addDefinition("let balls = [{x, y}], index = 0;");
            declarePosition(builder, bodyBefore.position);
            builder.addCall("balls.splice(index, 1)");
        }
    });
    return true;
}

bool explainMoveAndTurn(ExplanationBuilder& builder, const Body& bodyBefore, const Replay& run) {
    const Settings& settings = run.getPreviousWorld().settings;
    const std::optional<BorderTest> test = testBorder(bodyBefore, run);
    if (!test || test->mode != BorderMode::Solid || builder.getUnits().isSi() || settings.dt != 1 ||
        computeRestitution(settings, bodyBefore, nullptr) != 1)
        return false;
    const Vec2 direction = normalize(bodyBefore.velocity);
    declarePosition(builder, bodyBefore.position);
    builder.declareInput("directionX", "directionY", direction);
    builder.declareInput(asVelocity("speed"), length(bodyBefore.velocity));
    for (const int axis : {0, 1}) {
        builder.markNextStatement();
        builder.addAssignment(asLength(makeAxisName(axis, "next")),
                              makeAxisName(axis) + " + " + makeAxisName(axis, "direction") + " * speed",
                              test->nextPosition[axis],
                              {Annotation::makePoint(test->nextPosition, "nextX, nextY"),
                               Annotation::makeVelocity(test->nextPosition, bodyBefore.velocity)});
    }
    writeBorderTest(builder, *test, bodyBefore, run, [&] {
        const int axis = test->side.getAxis();
        builder.addUpdate(makeAxisName(axis, "direction"), '*', "-1", -direction[axis]);
    });
    return true;
}

} // namespace carom
