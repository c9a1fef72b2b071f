#include "core/practice/test_cases.h"

#include "core/geometry/hit_test.h"

namespace carom::practice {
namespace {

/// The number of cases to generate with one quantization `step` (px), for a hit test and for a motion exercise.
struct CaseBatch {
    double step;
    std::size_t hitTestCount;
    std::size_t motionCount;
};

constexpr std::array caseBatches{CaseBatch{10, 400, 100}, CaseBatch{1, 600, 100}, CaseBatch{0.125, 1000, 100}};
constexpr int maxDecimalCount = 4; ///< As many as `formatValue()` shows.
constexpr Vec2 arenaMargin{20, 20};
constexpr Vec2 maxOrigin{1500, 1500};

Value computeExpectedAtPosition(const ExerciseSpec& spec, TestCase testCase, Vec2 position) {
    testCase.subject.position = position;
    return spec.computeExpected(testCase);
}

/// Picks a random position in the arena, then applies zero or more randomized bisection steps toward the boundary of
/// the hit region, where nearly correct answers fail.
Vec2 generateTestPosition(const ExerciseSpec& spec, const TestCase& testCase, QuantizedRng& rng) {
    Vec2 outerPoint = rng.generator.generateInRange(arenaMargin, arenaSize - arenaMargin);
    Vec2 innerPoint = testCase.other->position;
    const Value innerExpected = computeExpectedAtPosition(spec, testCase, innerPoint);
    Vec2 position = outerPoint;
    for (int bisectionCount = rng.generator.generateIndex(rng.isCoarse() ? 4 : 12); bisectionCount > 0;
         --bisectionCount) {
        position = lerp(innerPoint, outerPoint, rng.generator.generateInRange(0.3, 0.7));
        const Value expected = computeExpectedAtPosition(spec, testCase, position);
        (areApproximatelyEqual(expected, innerExpected) ? innerPoint : outerPoint) = position;
    }
    return rng.quantizePoint(position);
}

TestCase generateTestCase(const ExerciseSpec& spec, QuantizedRng& rng) {
    TestCase testCase = spec.generateCase(rng);
    if (spec.isHitTest()) {
        testCase.subject.position = generateTestPosition(spec, testCase, rng);
        if (rng.step < 1)
            testCase.origin = rng.sampleRange(-maxOrigin, maxOrigin);
    }
    return testCase;
}

/// Returns true if the subject is a point on an edge, or if moving it by `epsilon` changes the expected value. `<` and
/// `<=` differ there and both are accepted, so the case is excluded.
bool isOnBoundary(const ExerciseSpec& spec, const TestCase& testCase) {
    constexpr double epsilon = 1e-7;
    const Vec2 position = testCase.subject.position;
    if (testCase.subject.isPoint() && getContainment(computeHitResult(testCase.other->shape, testCase.other->position,
                                                                      position)) == Containment::Edge)
        return true;
    const Value expected = spec.computeExpected(testCase);
    return std::ranges::any_of(
        std::array<Vec2, 4>{{{epsilon, epsilon}, {epsilon, -epsilon}, {-epsilon, epsilon}, {-epsilon, -epsilon}}},
        [&](Vec2 offset) {
            return !areApproximatelyEqual(computeExpectedAtPosition(spec, testCase, position + offset), expected);
        });
}

/// Returns a number in the range of `argument`, with `digitCount` digits within the range's width.
double generateNumber(const ArgumentRange& argument, int digitCount, Rng& rng) {
    const auto [min, max] = argument.range;
    const int decimalCount = digitCount - 1 - (max > min ? static_cast<int>(std::floor(std::log10(max - min))) : 0);
    if (argument.type == ArgumentRange::Type::Integer && decimalCount >= 0)
        return min + rng.generateIndex(static_cast<int>(max - min) + 1);
    const double scale = std::pow(10, std::abs(std::min(decimalCount, maxDecimalCount)));
    const double value = rng.generateInRange(min, max);
    return std::clamp(decimalCount < 0 ? std::round(value / scale) * scale : std::round(value * scale) / scale, min,
                      max);
}

} // namespace

std::vector<NamedArguments> generateCalls(const std::vector<ArgumentRange>& argumentRanges) {
    std::vector<NamedArguments> calls;
    Rng rng;
    for (const auto& [digitCount, callCount] : {std::pair{2, 200}, std::pair{3, 300}, std::pair{6, 500}}) {
        for (int callIndex = 0; callIndex < callCount; ++callIndex) {
            NamedArguments& arguments = calls.emplace_back();
            for (const ArgumentRange& argument : argumentRanges) {
                const Vec2 vector{generateNumber(argument, digitCount, rng), generateNumber(argument, digitCount, rng)};
                arguments.push_back(
                    {argument.name, argument.type == ArgumentRange::Type::Vector ? Value(vector) : Value(vector.x)});
            }
        }
    }
    return calls;
}

std::vector<TestCase> generateTestCases(const ExerciseSpec& spec) {
    std::vector<TestCase> testCases;
    QuantizedRng rng;
    for (const CaseBatch& batch : caseBatches) {
        rng.step = batch.step;
        const std::size_t targetCount = testCases.size() + (spec.isHitTest() ? batch.hitTestCount : batch.motionCount);
        while (testCases.size() < targetCount)
            if (TestCase testCase = generateTestCase(spec, rng); !isOnBoundary(spec, testCase))
                testCases.push_back(std::move(testCase));
    }
    return testCases;
}

} // namespace carom::practice
