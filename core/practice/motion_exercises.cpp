#include "core/geometry/sweep.h"
#include "core/lesson/display_text.h"
#include "core/practice/exercise_spec.h"

namespace carom::practice {
namespace {

namespace border {

/// The arena `width` (px) varies between cases, so `TestCase::wall` stores the right border.
TestCase makeCase(double width, const TestBody& ball) {
    return {.subject = ball, .wall = Segment{{width, 0}, {width, arenaSize.y}}};
}

TestCase generateCase(QuantizedRng& rng) {
    const double width = rng.sampleRange(300, arenaSize.x);
    const double radius = rng.sampleRange(20, 50);
    const double inset = rng.sampleRange(-radius / 2, rng.generator.generateIndex(4) == 0 ? width / 2 : 1.5 * radius);
    const double x = rng.generator.generateIndex(2) == 0 ? inset : width - inset;
    return makeCase(width, {Shape::makeCircle(radius), {x, 80}, {rng.sampleSpeed(9), 2}});
}

NamedArguments makeArguments(const TestCase& testCase) {
    const TestBody& ball = testCase.subject;
    return {{"x", ball.position.x}, {"vx", ball.velocity.x}, {"r", ball.shape.getRadius()}, {"w", testCase.wall->to.x}};
}

/// Returns the inward unit normal of the border that the ball penetrates, or the zero vector if there is none.
Vec2 computeNormal(const TestCase& testCase) {
    const Box box = computeBounds(testCase.subject.shape, testCase.subject.position);
    return {box.getMin().x < 0 ? 1.0 : box.getMax().x > testCase.wall->to.x ? -1.0 : 0.0, 0};
}

Value computeExpected(const TestCase& testCase) {
    const Vec2 velocity = testCase.subject.velocity;
    return dot(velocity, computeNormal(testCase)) < 0 ? reflectVelocity(velocity, computeNormal(testCase), 1).x
                                                      : velocity.x;
}

QString explainExpected(const TestCase& testCase) {
    if (computeNormal(testCase) == Vec2{})
        return ExerciseSpec::tr("The ball is clear of both borders.");
    return dot(testCase.subject.velocity, computeNormal(testCase)) < 0
               ? ExerciseSpec::tr("The ball’s rim is past a border, and it is heading farther out.")
               : ExerciseSpec::tr("The ball’s rim is past a border, but it is not heading farther out.");
}

Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    Animation animation;
    for (TestCase currentCase = initialCase; animation.ballPositions.size() < animationFrameCount;
         currentCase.subject.position += currentCase.subject.velocity) {
        animation.ballPositions << Points{currentCase.subject.position};
        currentCase.subject.velocity.x = std::get<double>(answerFunction(currentCase));
    }
    return animation;
}

} // namespace border

namespace impact {

TestCase makeCase(double wallX, const TestBody& ball) {
    return {.subject = ball, .wall = Segment{{wallX, 20}, {wallX, arenaSize.y - 20}}};
}

TestCase generateCase(QuantizedRng& rng) {
    const double wallX = rng.sampleRange(250, 350);
    const double radius = rng.sampleRange(10, 40);
    const double offsetX = (radius + rng.sampleRange(10, 170)) * (rng.generator.generateIndex(2) == 0 ? 1 : -1);
    return makeCase(wallX, {Shape::makeCircle(radius), {wallX + offsetX, arenaSize.y / 2}, {rng.sampleSpeed(10), 0}});
}

NamedArguments makeArguments(const TestCase& testCase) {
    NamedArguments arguments = border::makeArguments(testCase);
    arguments.back().name = "wallX";
    return arguments;
}

CapsuleSweepResult computeSweep(const TestCase& testCase) {
    const TestBody& ball = testCase.subject;
    return sweepCapsule({ball.position, ball.shape.getRadius()}, ball.velocity, *testCase.wall);
}

Value computeExpected(const TestCase& testCase) {
    return computeSweep(testCase).time;
}

QString explainExpected(const TestCase& testCase) {
    const CapsuleSweepResult sweep = computeSweep(testCase);
    if (sweep.time == infinity)
        return ExerciseSpec::tr("The ball is not moving toward the wall.");
    return ExerciseSpec::tr("The rim is %1 from the wall, and gets %2 nearer each frame.")
        .arg(formatLocalizedNumber(sweep.lineDistance - testCase.subject.shape.getRadius()),
             formatLocalizedNumber(sweep.approachSpeed));
}

/// The ball reverses at the time of impact that `answerFunction` returns, and never if that is negative.
Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    const double impactTime = std::get<double>(answerFunction(initialCase));
    Animation animation;
    for (int frame = 0; frame < animationFrameCount; ++frame) {
        const double displacementTime = impactTime >= 0 && frame > impactTime ? 2 * impactTime - frame : frame;
        animation.ballPositions << Points{initialCase.subject.position +
                                          initialCase.subject.velocity * displacementTime};
    }
    return animation;
}

} // namespace impact

namespace trail {

constexpr double degreesPerFrame = 5;

TestCase generateCase(QuantizedRng& rng) {
    TestCase testCase{.subject = {Shape::makeCircle(12), rng.sampleRange({260, 60}, {340, 100}), {10, 0}}};
    testCase.maxTrailLength = rng.isCoarse() ? 2 + rng.generator.generateIndex(3) : 1 + rng.generator.generateIndex(30);
    for (int age = rng.generator.generateIndex(testCase.maxTrailLength + 3); age > 0; --age)
        testCase.trail << testCase.subject.position - testCase.subject.velocity * age;
    return testCase;
}

NamedArguments makeArguments(const TestCase& testCase) {
    return {{"trail", testCase.trail}, {"pos", testCase.subject.position}, {"n", 1.0 * testCase.maxTrailLength}};
}

Value computeExpected(const TestCase& testCase) {
    const Points positions = testCase.trail + Points{testCase.subject.position};
    return positions.last(std::min<qsizetype>(positions.size(), testCase.maxTrailLength));
}

QString explainExpected(const TestCase& testCase) {
    return ExerciseSpec::tr("With the new position last there are %1, and at most the newest %2 are kept.")
        .arg(testCase.trail.size() + 1)
        .arg(testCase.maxTrailLength);
}

Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    Animation animation;
    for (TestCase currentCase = initialCase; animation.ballPositions.size() < animationFrameCount;
         currentCase.subject.position += currentCase.subject.velocity) {
        currentCase.trail = std::get<Points>(answerFunction(currentCase));
        currentCase.subject.velocity = rotateVector(currentCase.subject.velocity, degreesPerFrame);
        animation.ballPositions << Points{currentCase.subject.position};
        animation.trails << currentCase.trail;
    }
    return animation;
}

} // namespace trail

} // namespace

std::vector<ExerciseSpec> createMotionSpecs() {
    return {
        {"border", "bounce", border::makeCase(arenaSize.x, {Shape::makeCircle(30), {590, 50}, {-8, 3}}),
         border::generateCase, border::makeArguments, border::computeExpected, border::explainExpected,
         border::computeAnimation},
        {"impact-time", "impactTime", impact::makeCase(420, {Shape::makeCircle(30), {60, 200}, {6, 0}}),
         impact::generateCase, impact::makeArguments, impact::computeExpected, impact::explainExpected,
         impact::computeAnimation},
        {"wrap"},
        createBrickSpec(),
        {"trail",
         "remember",
         {.subject = {Shape::makeCircle(12), {300, 60}, {12, 0}}, .maxTrailLength = 20},
         trail::generateCase,
         trail::makeArguments,
         trail::computeExpected,
         trail::explainExpected,
         trail::computeAnimation},
    };
}

} // namespace carom::practice
