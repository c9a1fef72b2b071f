#include "core/geometry/hit_test.h"
#include "core/geometry/overlap.h"
#include "core/geometry/separating_axis.h"
#include "core/lesson/display_text.h"
#include "core/practice/exercise_spec.h"

namespace carom::practice {
namespace {

Vec2 generatePosition(QuantizedRng& rng) {
    return rng.sampleRange({150, 130}, arenaSize - Vec2{150, 130});
}

double generateSize(QuantizedRng& rng, double maxSize) {
    return rng.sampleRange(rng.isCoarse() ? 30 : 2, maxSize);
}

Shape generateBox(QuantizedRng& rng, double maxHalfExtent) {
    return Shape::makeBox(Vec2{generateSize(rng, maxHalfExtent), generateSize(rng, maxHalfExtent)} * 2);
}

Shape generateRotatedBox(QuantizedRng& rng) {
    Shape box = generateBox(rng, 110);
    box.angle = rng.sampleRange(-180, 180);
    return box;
}

/// A coarse `rng` orders the vertices by angle, which gives a readable example. Otherwise the angles are unordered, so
/// that self-intersecting polygons are tested too.
Shape generatePolygon(QuantizedRng& rng) {
    const int vertexCount = 3 + rng.generator.generateIndex(rng.isCoarse() ? 3 : 7);
    std::vector<Vec2> vertices(vertexCount);
    for (int i = 0; i < vertexCount; ++i) {
        const double revolutions = rng.isCoarse() ? (i + rng.generator.generateFraction() / 2) / vertexCount
                                                  : rng.generator.generateFraction();
        vertices[i] = rng.quantizePoint(computeDirection(360 * revolutions) * rng.generator.generateInRange(50, 125));
    }
    return Shape::makePolygon(std::move(vertices));
}

/// Rejection-samples a polygon that turns clockwise at every vertex.
Shape generateConvexPolygon(QuantizedRng& rng) {
    const int vertexCount = 3 + rng.generator.generateIndex(rng.isCoarse() ? 2 : 4);
    const double radius = rng.generator.generateInRange(40, 90);
    const double startAngle = rng.generator.generateInRange(0, 360);
    std::vector<Vec2> vertices(vertexCount);
    for (int i = 0; i < vertexCount; ++i)
        vertices[i] = rng.quantizePoint(
            computeDirection(startAngle + 360 * (i + rng.generator.generateFraction() / 2) / vertexCount) * radius);
    for (int i = 0; i < vertexCount; ++i)
        if (cross(vertices[(i + 1) % vertexCount] - vertices[i], vertices[(i + 2) % vertexCount] - vertices[i]) <= 0)
            return generateConvexPolygon(rng);
    return Shape::makePolygon(std::move(vertices));
}

TestCase makePointCase(Shape shape, Vec2 position, Vec2 point = {}) {
    return {.subject = {.position = point}, .other = TestBody{std::move(shape), position}};
}

TestCase generatePointCase(Shape shape, QuantizedRng& rng) {
    return makePointCase(std::move(shape), generatePosition(rng));
}

TestCase generateOverlapCase(Shape shape, QuantizedRng& rng) {
    return {{std::move(shape)}, TestBody{generateBox(rng, 90), generatePosition(rng)}};
}

/// Returns the arguments `xName` and `yName` for `point`, translated by `testCase.origin`.
NamedArguments makeCoordinateArguments(const TestCase& testCase, const char* xName, const char* yName, Vec2 point) {
    return {{xName, testCase.origin.x + point.x}, {yName, testCase.origin.y + point.y}};
}

NamedArguments operator+(NamedArguments first, const NamedArguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

NamedArguments makePointArguments(const TestCase& testCase) {
    return makeCoordinateArguments(testCase, "px", "py", testCase.subject.position);
}

NamedArguments makeCircleArguments(const TestCase& testCase, const TestBody& circle) {
    return makeCoordinateArguments(testCase, "cx", "cy", circle.position) +
           NamedArguments{{"r", circle.shape.getRadius()}};
}

/// Returns the top left corner, width and height of `box`, under `names`.
NamedArguments makeRectangleArguments(const TestCase& testCase, const TestBody& box,
                                      std::array<const char*, 4> names = {"x", "y", "w", "h"}) {
    return makeCoordinateArguments(testCase, names[0], names[1], box.position - box.shape.halfExtents) +
           NamedArguments{{names[2], 2 * box.shape.halfExtents.x}, {names[3], 2 * box.shape.halfExtents.y}};
}

NamedArguments makeRotatedBoxArguments(const TestCase& testCase) {
    const Shape& box = testCase.other->shape;
    return makePointArguments(testCase) + makeCoordinateArguments(testCase, "cx", "cy", testCase.other->position) +
           NamedArguments{{"w", 2 * box.halfExtents.x}, {"h", 2 * box.halfExtents.y}, {"angle", box.angle}};
}

Points computeVertices(const TestCase& testCase, const TestBody& polygon) {
    Points vertices;
    for (const Vec2 vertex : polygon.shape.getVertices())
        vertices << testCase.origin + polygon.position + vertex;
    return vertices;
}

NamedArguments makePolygonArguments(const TestCase& testCase) {
    return makePointArguments(testCase) + NamedArguments{{"corners", computeVertices(testCase, *testCase.other)}};
}

NamedArguments makePolygonPairArguments(const TestCase& testCase) {
    return {{"a", computeVertices(testCase, testCase.subject)}, {"b", computeVertices(testCase, *testCase.other)}};
}

SeparatingAxisResult runSeparatingAxisTest(const TestCase& testCase) {
    return testSeparatingAxes(computeOutline(testCase.subject.shape, testCase.subject.position),
                              computeOutline(testCase.other->shape, testCase.other->position));
}

HitResult runHitTest(const TestCase& testCase) {
    return computeHitResult(testCase.other->shape, testCase.other->position, testCase.subject.position);
}

OverlapResult runOverlapTest(const TestCase& testCase) {
    const TestBody& subject = testCase.subject;
    return computeOverlap(subject.shape, subject.position, testCase.other->shape, testCase.other->position);
}

Value computeExpectedHit(const TestCase& testCase) {
    return getContainment(runHitTest(testCase)) == Containment::Inside;
}

Value computeExpectedOverlap(const TestCase& testCase) {
    return runOverlapTest(testCase).isOverlapping;
}

QString explainBoxHit(const TestCase& testCase) {
    const std::array<Containment, 4> edges = std::get<BoxHitResult>(runHitTest(testCase)).edgeContainments;
    const QStringList explanations{
        ExerciseSpec::tr("The point is beyond the left edge."), ExerciseSpec::tr("The point is beyond the right edge."),
        ExerciseSpec::tr("The point is beyond the top edge."), ExerciseSpec::tr("The point is beyond the bottom edge."),
        ExerciseSpec::tr("The point is inside all four edges.")};
    return explanations[std::ranges::find(edges, Containment::Outside) - edges.begin()];
}

QString explainRotatedBoxHit(const TestCase& testCase) {
    const Vec2 offset = std::get<BoxHitResult>(runHitTest(testCase)).point - testCase.other->position;
    const Vec2 halfExtents = testCase.other->shape.halfExtents;
    return ExerciseSpec::tr(
               "Turned back, the point is %1 across and %2 up or down from the centre; the box reaches %3 and %4.")
        .arg(formatLocalizedNumber(std::abs(offset.x)), formatLocalizedNumber(std::abs(offset.y)),
             formatLocalizedNumber(halfExtents.x), formatLocalizedNumber(halfExtents.y));
}

QString explainCircleHit(const TestCase& testCase) {
    return ExerciseSpec::tr("The point is %1 from the centre, and the radius is %2.")
        .arg(formatLocalizedNumber(std::get<CircleHitResult>(runHitTest(testCase)).distance),
             formatLocalizedNumber(testCase.other->shape.getRadius()));
}

QString explainPolygonHit(const TestCase& testCase) {
    return ExerciseSpec::tr("A ray from the point to the right crosses %1 of the edges.")
        .arg(std::get<PolygonHitResult>(runHitTest(testCase)).intersections.size());
}

QString explainBoxOverlap(const TestCase& testCase) {
    const std::array<bool, 4> edgeConditions = runOverlapTest(testCase).edgeConditions;
    const QStringList explanations{
        ExerciseSpec::tr("Box 1 is wholly left of box 2."), ExerciseSpec::tr("Box 1 is wholly right of box 2."),
        ExerciseSpec::tr("Box 1 is wholly above box 2."), ExerciseSpec::tr("Box 1 is wholly below box 2."),
        ExerciseSpec::tr("The boxes share some area.")};
    return explanations[std::ranges::find(edgeConditions, false) - edgeConditions.begin()];
}

QString explainCircleBoxOverlap(const TestCase& testCase) {
    const OverlapResult result = runOverlapTest(testCase);
    return ExerciseSpec::tr("The nearest point of the box is %1 from the circle’s centre, and the radius is %2.")
        .arg(formatLocalizedNumber(result.distance), formatLocalizedNumber(result.contactDistance));
}

QString explainPolygonOverlap(const TestCase& testCase) {
    const SeparatingAxisResult result = runSeparatingAxisTest(testCase);
    if (result.isOverlapping)
        return ExerciseSpec::tr("The shadows overlap on the axis of every edge.");
    const AxisTest& axisTest = result.axisTests[result.leastOverlapIndex];
    return ExerciseSpec::tr("The shadows have a gap of %1 on the axis of the edge from %2 to %3.")
        .arg(formatLocalizedNumber(-result.depth), formatValue(testCase.origin + axisTest.edge.from),
             formatValue(testCase.origin + axisTest.edge.to));
}

} // namespace

std::vector<ExerciseSpec> createHitSpecs() {
    const Shape concavePolygon =
        Shape::makePolygon({{-130, -110}, {150, -40}, {40, 10}, {110, 120}, {-110, 90}, {-50, 0}});
    return {
        {"rectangle", "hit", makePointCase(Shape::makeBox({220, 120}), {290, 170}, {230, 150}),
         [](QuantizedRng& rng) { return generatePointCase(generateBox(rng, 120), rng); },
         [](const TestCase& testCase) {
             return makePointArguments(testCase) + makeRectangleArguments(testCase, *testCase.other);
         },
         computeExpectedHit, explainBoxHit},
        {"circle", "hit", makePointCase(Shape::makeCircle(80), {280, 200}, {310, 170}),
         [](QuantizedRng& rng) { return generatePointCase(Shape::makeCircle(generateSize(rng, 120)), rng); },
         [](const TestCase& testCase) {
             return makePointArguments(testCase) + makeCircleArguments(testCase, *testCase.other);
         },
         computeExpectedHit, explainCircleHit},
        {"turned-box", "hit", makePointCase({ShapeKind::Box, {130, 50}, 30}, {300, 200}, {370, 240}),
         [](QuantizedRng& rng) { return generatePointCase(generateRotatedBox(rng), rng); }, makeRotatedBoxArguments,
         computeExpectedHit, explainRotatedBoxHit},
        {"polygon", "hit", makePointCase(concavePolygon, {300, 200}, {290, 160}),
         [](QuantizedRng& rng) { return generatePointCase(generatePolygon(rng), rng); }, makePolygonArguments,
         computeExpectedHit, explainPolygonHit},
        {"box-box",
         "hit",
         {{Shape::makeBox({100, 60}), {120, 90}}, TestBody{Shape::makeBox({180, 120}), {330, 220}}},
         [](QuantizedRng& rng) { return generateOverlapCase(generateBox(rng, 70), rng); },
         [](const TestCase& testCase) {
             return makeRectangleArguments(testCase, testCase.subject, {"x1", "y1", "w1", "h1"}) +
                    makeRectangleArguments(testCase, *testCase.other, {"x2", "y2", "w2", "h2"});
         },
         computeExpectedOverlap,
         explainBoxOverlap},
        {"circle-box",
         "hit",
         {{Shape::makeCircle(60), {100, 90}}, TestBody{Shape::makeBox({180, 120}), {330, 220}}},
         [](QuantizedRng& rng) { return generateOverlapCase(Shape::makeCircle(generateSize(rng, 80)), rng); },
         [](const TestCase& testCase) {
             return makeCircleArguments(testCase, testCase.subject) + makeRectangleArguments(testCase, *testCase.other);
         },
         computeExpectedOverlap,
         explainCircleBoxOverlap},
        {"separating-axis",
         "hit",
         {{Shape::makePolygon({{-50, 30}, {0, -50}, {60, 20}}), {110, 100}},
          TestBody{Shape::makePolygon({{-90, -20}, {10, -70}, {90, 10}, {-30, 70}}), {330, 220}}},
         [](QuantizedRng& rng) {
             return TestCase{{generateConvexPolygon(rng)}, TestBody{generateConvexPolygon(rng), generatePosition(rng)}};
         },
         makePolygonPairArguments,
         [](const TestCase& testCase) { return Value(runSeparatingAxisTest(testCase).isOverlapping); },
         explainPolygonOverlap},
    };
}

} // namespace carom::practice
