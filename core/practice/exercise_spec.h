#pragma once

#include "core/practice/value.h"
#include "core/sim/rng.h"

#include <QCoreApplication>

#include <functional>
#include <optional>

namespace carom::practice {

constexpr Vec2 arenaSize{600, 400}; ///< In px.
constexpr int animationFrameCount = 100;

/// The input of one call to a student's function. Each exercise uses a subset of the members.
struct TestCase {
    TestBody subject; ///< The point or shape under test, or the moving ball.
    std::optional<TestBody> other;
    std::optional<Segment> wall;
    Vec2 normal;
    Points trail;
    int maxTrailLength = 0; ///< In points.
    Vec2 origin;            ///< Offset (px) added to the coordinates that a hit test receives as arguments.
};

/// Generates random multiples of `step`. A larger `step` gives simpler numbers for examples.
struct QuantizedRng {
    Rng generator;
    double step = 1;

    bool isCoarse() const { return step > 1; }
    double quantizeValue(double value) const { return std::round(value / step) * step; }
    Vec2 quantizePoint(Vec2 point) const { return {quantizeValue(point.x), quantizeValue(point.y)}; }
    double sampleRange(double min, double max) { return quantizeValue(generator.generateInRange(min, max)); }
    Vec2 sampleRange(Vec2 min, Vec2 max) { return quantizePoint(generator.generateInRange(min, max)); }

    /// Returns a value in [-`maxSpeed`, `maxSpeed`] px/frame, quantized to `step / 10`.
    double sampleSpeed(double maxSpeed) { return sampleRange(-10 * maxSpeed, 10 * maxSpeed) / 10; }
};

/// The student's function, or `ExerciseSpec::computeExpected`.
using AnswerFunction = std::function<Value(const TestCase&)>;

/// The `animationFrameCount` frames that result from applying an `AnswerFunction` to a `TestCase`.
struct Animation {
    QList<Points> ballPositions; ///< Per frame: the position of `subject`, then of `other` if present.
    QList<Points> trails;        ///< Per frame: the trail points. Empty if the exercise has no trail.
};

/// Body `i` reaches its `position` halfway through the animation, and then moves at `finalVelocities[i]`.
Animation computeBounceAnimation(const std::vector<TestBody>& balls, const Points& finalVelocities);

/// The computational part of an exercise: its test case generator and reference solution. Without a
/// scene, as in an exercise file, it has only `id` and `functionName`.
struct ExerciseSpec {
    Q_DECLARE_TR_FUNCTIONS(ExerciseSpec)

public:
    QString id;
    QString functionName; ///< The JavaScript function that the student must define.
    TestCase defaultCase; ///< Previewed unless the student selects the failing example.
    TestCase (*generateCase)(QuantizedRng&) = nullptr;
    NamedArguments (*makeArguments)(const TestCase&) = nullptr;
    Value (*computeExpected)(const TestCase&) = nullptr;
    QString (*explainExpected)(const TestCase&) = nullptr; ///< Returns one sentence about the expected value.
    Animation (*computeAnimation)(const TestCase&, const AnswerFunction&) = nullptr; ///< Null for a hit test.

    bool hasScene() const { return generateCase != nullptr; }
    bool isHitTest() const { return hasScene() && computeAnimation == nullptr; }
};

std::vector<ExerciseSpec> createHitSpecs();
std::vector<ExerciseSpec> createMotionSpecs();
std::vector<ExerciseSpec> createBounceSpecs();
ExerciseSpec createBrickSpec();

} // namespace carom::practice
