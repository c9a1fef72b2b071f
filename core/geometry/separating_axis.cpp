#include "core/geometry/separating_axis.h"

#include "core/geometry/polygon.h"

namespace carom {
namespace {

constexpr double parallelAxisTolerance = 1e-12; // radians

Projection projectPolygon(std::span<const Vec2> vertices, Vec2 axis) {
    const auto [min, max] = std::ranges::minmax(vertices, {}, [axis](Vec2 vertex) { return dot(vertex, axis); });
    return {dot(min, axis), dot(max, axis)};
}

void appendAxes(std::span<const Vec2> vertices, int polygonIndex, std::vector<AxisTest>& tests) {
    const double outwardSign = computeSignedArea(vertices) < 0 ? 1 : -1;
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        const Segment edge{vertices[index], vertices[(index + 1) % vertices.size()]};
        const Vec2 axis = computePerpendicular(normalize(edge.to - edge.from)) * outwardSign;
        const auto isParallel = [axis](const AxisTest& test) {
            return std::abs(cross(test.axis, axis)) <= parallelAxisTolerance;
        };
        if (edge.from != edge.to && std::ranges::none_of(tests, isParallel))
            tests.push_back({polygonIndex, edge, axis});
    }
}

} // namespace

std::vector<Vec2> computeOutline(const Shape& shape, Vec2 position) {
    std::vector<Vec2> outline;
    if (shape.kind == ShapeKind::Polygon)
        for (const Vec2 vertex : shape.getVertices())
            outline.push_back(position + vertex);
    if (shape.kind == ShapeKind::Box)
        for (const Vec2 signs : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
            outline.push_back(
                position + rotateVector({signs.x * shape.halfExtents.x, signs.y * shape.halfExtents.y}, shape.angle));
    return outline;
}

SeparatingAxisResult testSeparatingAxes(std::span<const Vec2> first, std::span<const Vec2> second) {
    SeparatingAxisResult result;
    appendAxes(first, 0, result.axisTests);
    appendAxes(second, 1, result.axisTests);
    if (result.axisTests.empty())
        return result;
    for (AxisTest& test : result.axisTests) {
        test.first = projectPolygon(first, test.axis);
        test.second = projectPolygon(second, test.axis);
    }
    const auto least = std::ranges::min_element(result.axisTests, {}, &AxisTest::computeOverlap);
    result.leastOverlapIndex = static_cast<int>(least - result.axisTests.begin());
    result.isOverlapping = !least->isSeparating();
    result.depth = least->computeOverlap();
    result.normal = least->second.max - least->first.min == result.depth ? least->axis : -least->axis;
    return result;
}

} // namespace carom
