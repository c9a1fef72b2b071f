#include "core/geometry/sweep.h"
#include "core/lesson/display_text.h"
#include "core/practice/exercise_spec.h"

namespace carom::practice {
namespace {

constexpr int framesBeforeBounce = 50;
constexpr Vec2 arenaCenter = arenaSize / 2;

/// Returns a random unit vector. A coarse `rng` uses the 3-4-5 triangle, so that each component has one decimal digit.
Vec2 generateNormal(QuantizedRng& rng) {
    if (!rng.isCoarse())
        return computeDirection(rng.sampleRange(0, 360));
    Vec2 normal = rng.generator.generateIndex(2) == 0 ? Vec2{0.6, 0.8} : Vec2{0.8, 0.6};
    for (int quarterTurns = rng.generator.generateIndex(4); quarterTurns > 0; --quarterTurns)
        normal = computePerpendicular(normal);
    return normal;
}

/// Rejection-samples a velocity that approaches along `-normal` at more than 1 px/frame.
Vec2 generateApproachVelocity(Vec2 normal, QuantizedRng& rng) {
    const Vec2 velocity{rng.sampleSpeed(3), rng.sampleSpeed(3)};
    return dot(velocity, normal) < -1 ? velocity : generateApproachVelocity(normal, rng);
}

namespace reflection {

/// Places a ball at `arenaCenter`, touching a wall with the unit `normal`.
TestCase makeCase(Vec2 normal, Vec2 velocity) {
    constexpr double radius = 16;
    const Vec2 contactPoint = arenaCenter - normal * radius;
    const Vec2 wallHalfVector = computePerpendicular(normal) * 190;
    return {.subject = {Shape::makeCircle(radius), arenaCenter, velocity},
            .wall = Segment{contactPoint - wallHalfVector, contactPoint + wallHalfVector},
            .normal = normal};
}

TestCase generateCase(QuantizedRng& rng) {
    const Vec2 normal = generateNormal(rng);
    return makeCase(normal, generateApproachVelocity(normal, rng));
}

NamedArguments makeArguments(const TestCase& testCase) {
    const Vec2 velocity = testCase.subject.velocity;
    return {{"vx", velocity.x}, {"vy", velocity.y}, {"nx", testCase.normal.x}, {"ny", testCase.normal.y}};
}

Value computeExpected(const TestCase& testCase) {
    return reflectVelocity(testCase.subject.velocity, testCase.normal, 1);
}

QString explainExpected(const TestCase& testCase) {
    return ExerciseSpec::tr("The velocity along the normal is %1, and only that part is reversed.")
        .arg(formatLocalizedNumber(dot(testCase.subject.velocity, testCase.normal)));
}

Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    return computeBounceAnimation({initialCase.subject}, {std::get<Vec2>(answerFunction(initialCase))});
}

} // namespace reflection

namespace two_balls {

TestBody makeBall(double mass, Vec2 position, Vec2 velocity) {
    return {Shape::makeCircle(10 + 5 * mass), position, velocity, mass};
}

/// Moves `b` to touch `a`. The unit `normal` points from `b` to `a`.
TestCase makeContactCase(const TestBody& a, TestBody b, Vec2 normal) {
    b.position = a.position - normal * (a.shape.getRadius() + b.shape.getRadius());
    return {a, b};
}

TestCase generateCase(QuantizedRng& rng) {
    const Vec2 normal = generateNormal(rng);
    const TestBody b = makeBall(1 + rng.generator.generateIndex(5), {}, rng.sampleRange({-20, -20}, {20, 20}) / 10);
    const double mass = rng.sampleRange(10, 50) / 10;
    const Vec2 position = rng.sampleRange(arenaCenter - Vec2{40, 20}, arenaCenter + Vec2{40, 20});
    return makeContactCase(makeBall(mass, position, b.velocity + generateApproachVelocity(normal, rng)), b, normal);
}

NamedArguments makeArguments(const TestCase& testCase) {
    return {{"a", testCase.subject}, {"b", *testCase.other}};
}

Vec2 computeNormal(const TestCase& testCase) {
    return normalize(testCase.subject.position - testCase.other->position);
}

double computeApproachSpeed(const TestCase& testCase) {
    return dot(testCase.other->velocity - testCase.subject.velocity, computeNormal(testCase));
}

double computeImpulse(const TestCase& testCase) {
    return computeBounceImpulse(computeApproachSpeed(testCase), 1,
                                1 / testCase.subject.mass + 1 / testCase.other->mass);
}

Value computeExpected(const TestCase& testCase) {
    return testCase.subject.velocity + computeNormal(testCase) * (computeImpulse(testCase) / testCase.subject.mass);
}

QString explainExpected(const TestCase& testCase) {
    return ExerciseSpec::tr("The balls close at %1 along the line of their centres, so each gets an impulse of %2.")
        .arg(formatLocalizedNumber(computeApproachSpeed(testCase)), formatLocalizedNumber(computeImpulse(testCase)));
}

Animation computeAnimation(const TestCase& initialCase, const AnswerFunction& answerFunction) {
    const TestCase swappedCase{*initialCase.other, initialCase.subject};
    return computeBounceAnimation(
        {initialCase.subject, *initialCase.other},
        {std::get<Vec2>(answerFunction(initialCase)), std::get<Vec2>(answerFunction(swappedCase))});
}

} // namespace two_balls

} // namespace

Animation computeBounceAnimation(const std::vector<TestBody>& balls, const Points& finalVelocities) {
    Animation animation;
    for (int frameOffset = -framesBeforeBounce; frameOffset < animationFrameCount - framesBeforeBounce; ++frameOffset) {
        Points& positions = animation.ballPositions.emplace_back();
        for (const TestBody& ball : balls)
            positions << ball.position +
                             (frameOffset < 0 ? ball.velocity : finalVelocities[positions.size()]) * frameOffset;
    }
    return animation;
}

std::vector<ExerciseSpec> createBounceSpecs() {
    return {
        {"reflection", "bounce", reflection::makeCase({-0.6, -0.8}, {3, 0.5}), reflection::generateCase,
         reflection::makeArguments, reflection::computeExpected, reflection::explainExpected,
         reflection::computeAnimation},
        {"two-balls", "bounce",
         two_balls::makeContactCase(two_balls::makeBall(2, {270, 190}, {4, 0}), two_balls::makeBall(4, {}, {-1, 0}),
                                    {-0.8, -0.6}),
         two_balls::generateCase, two_balls::makeArguments, two_balls::computeExpected, two_balls::explainExpected,
         two_balls::computeAnimation},
    };
}

} // namespace carom::practice
