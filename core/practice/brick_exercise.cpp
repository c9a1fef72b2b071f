#include "core/geometry/overlap.h"
#include "core/lesson/display_text.h"
#include "core/practice/exercise_spec.h"

namespace carom::practice {
namespace {

constexpr Vec2 brickCenter = arenaSize / 2;

/// Places a ball so that it reaches past one side of a brick, sometimes with its center, and moves into that side.
TestCase generateCase(QuantizedRng& rng) {
    const Vec2 halfExtents = rng.sampleRange({30, 20}, {110, 70});
    const double radius = rng.sampleRange(10, 30);
    const double sign = rng.generator.generateIndex(2) == 0 ? 1 : -1;
    const double inset = rng.sampleRange(rng.step - radius, 10);
    Vec2 offset = rng.sampleRange(-halfExtents, halfExtents);
    if (rng.generator.generateIndex(2) == 0)
        offset.x = sign * (halfExtents.x - inset);
    else
        offset.y = sign * (halfExtents.y - inset);
    TestCase testCase{{Shape::makeCircle(radius), brickCenter + offset},
                      TestBody{Shape::makeBox(halfExtents * 2), brickCenter}};
    const Vec2 normal = computeOverlap(Circle{testCase.subject.position, radius}, Box{brickCenter, halfExtents}).normal;
    testCase.subject.velocity = normal * -2 + computePerpendicular(normal) * 1.5;
    return testCase;
}

NamedArguments makeArguments(const TestCase& testCase) {
    const TestBody& ball = testCase.subject;
    const Box brick = computeBounds(testCase.other->shape, testCase.other->position);
    return {{"cx", ball.position.x},       {"cy", ball.position.y}, {"r", ball.shape.getRadius()},
            {"x", brick.getMin().x},       {"y", brick.getMin().y}, {"w", 2 * brick.halfExtents.x},
            {"h", 2 * brick.halfExtents.y}};
}

OverlapResult testBrickOverlap(const TestCase& testCase) {
    const TestBody& ball = testCase.subject;
    return computeOverlap(ball.shape, ball.position, testCase.other->shape, testCase.other->position);
}

Value computeExpected(const TestCase& testCase) {
    const Vec2 normal = testBrickOverlap(testCase).normal;
    if (std::abs(normal.x) > std::abs(normal.y))
        return QString(normal.x < 0 ? "left" : "right");
    return QString(normal.y < 0 ? "top" : "bottom");
}

QString explainExpected(const TestCase& testCase) {
    return ExerciseSpec::tr("The ball is %1 past one side, and farther past each of the others.")
        .arg(formatLocalizedNumber(testBrickOverlap(testCase).depth));
}

/// The ball leaves in the direction of the side that `answerFunction` names, and goes on if it names none.
Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    const TestBody& ball = initialCase.subject;
    const QString side = std::get<QString>(answerFunction(initialCase));
    const auto selectComponent = [&side](double component, const char* negativeSide, const char* positiveSide) {
        return side == negativeSide ? -std::abs(component) : side == positiveSide ? std::abs(component) : component;
    };
    const Vec2 finalVelocity{selectComponent(ball.velocity.x, "left", "right"),
                             selectComponent(ball.velocity.y, "top", "bottom")};
    return computeBounceAnimation({ball, *initialCase.other}, {finalVelocity, Vec2{}});
}

} // namespace

ExerciseSpec createBrickSpec() {
    return {"brick-side",
            "side",
            {{Shape::makeCircle(16), {196, 190}, {2.5, 1.5}}, TestBody{Shape::makeBox({180, 70}), brickCenter}},
            generateCase,
            makeArguments,
            computeExpected,
            explainExpected,
            computeAnimation};
}

} // namespace carom::practice
