#include "core/explain/topics.h"
#include "core/geometry/box_union.h"
#include "core/geometry/overlap.h"
#include "core/geometry/polygon.h"
#include "core/lesson/display_text.h"

namespace carom {
namespace {

OverlapResult computeBodyOverlap(const Body& a, const Body& b) {
    return computeOverlap(a.shape, a.position, b.shape, b.position);
}

void declareBoxInputs(ExplanationBuilder& builder, const Body& body, const QString& suffix) {
    const Box bounds = body.computeBounds();
    builder.declareInput(asLength("left" + suffix), bounds.getMin().x);
    builder.declareInput(asLength("right" + suffix), bounds.getMax().x);
    builder.declareInput(asLength("top" + suffix), bounds.getMin().y);
    builder.declareInput(asLength("bottom" + suffix), bounds.getMax().y);
}

void writeBoxOverlap(ExplanationBuilder& builder, const Body& a, const Body& b, const OverlapResult& overlapResult) {
    declareBoxInputs(builder, a, "A");
    declareBoxInputs(builder, b, "B");
    const QStringList conditions{"rightA > leftB", "leftA < rightB", "bottomA > topB", "topA < bottomB"};
    const auto makeEdgeAnnotation = [](const Box& box, int axis, bool isMaxEdge, const QString& label) {
        return Annotation::makeLine(makeSpanningSegment(box, axis, (isMaxEdge ? box.getMax() : box.getMin())[axis]),
                                    label);
    };
    std::vector<Clause> clauses;
    for (int i = 0; i < 4; ++i) {
        const QStringList operands = conditions[i].split(i % 2 == 0 ? " > " : " < ");
        clauses.push_back({conditions[i],
                           overlapResult.edgeConditions[i],
                           {makeEdgeAnnotation(a.computeBounds(), i / 2, i % 2 == 0, operands[0]),
                            makeEdgeAnnotation(b.computeBounds(), i / 2, i % 2 == 1, operands[1])}});
    }
    builder.addConjunction("hit", clauses);
}

void writeCircleOverlap(ExplanationBuilder& builder, const Body& circle, const Body& other,
                        const OverlapResult& overlapResult) {
    const Annotation distanceAnnotation =
        Annotation::makeLength(overlapResult.referencePoint, overlapResult.nearestPoint, {});
    const Annotations radiusAnnotations{
        distanceAnnotation,
        Annotation::makeOutline(Shape::makeCircle(overlapResult.contactDistance), overlapResult.referencePoint)};
    if (other.shape.kind == ShapeKind::Circle) {
        builder.declareInput(asLength("x1"), asLength("y1"), circle.position);
        builder.declareInput(asLength("x2"), asLength("y2"), other.position);
        builder.declareInput(asLength("radius1"), circle.shape.getRadius());
        builder.declareInput(asLength("radius2"), other.shape.getRadius());
        builder.addAssignment(asLength("distance"), "dist(x1, y1, x2, y2)", overlapResult.distance,
                              {distanceAnnotation});
        builder.addConjunction("hit",
                               {{"distance < radius1 + radius2", overlapResult.isOverlapping, radiusAnnotations}});
        return;
    }
    const Annotations nearestAnnotations{Annotation::makePoint(overlapResult.nearestPoint, "nearX, nearY")};
    builder.declareInput(asLength("x"), asLength("y"), circle.position);
    builder.declareInput(asLength("radius"), circle.shape.getRadius());
    declareBoxInputs(builder, other, "Edge"); // A bare `top` would redeclare the browser's global.
    builder.addAssignment(asLength("nearX"), "constrain(x, leftEdge, rightEdge)", overlapResult.nearestPoint.x,
                          nearestAnnotations);
    builder.addAssignment(asLength("nearY"), "constrain(y, topEdge, bottomEdge)", overlapResult.nearestPoint.y,
                          nearestAnnotations);
    builder.addAssignment(asLength("distance"), "dist(x, y, nearX, nearY)", overlapResult.distance,
                          {distanceAnnotation});
    builder.addConjunction("hit", {{"distance < radius", overlapResult.isOverlapping, radiusAnnotations}});
}

/// Writes one clause per axis: whether the later shadow starts before the earlier one ends.
void writeSeparatingAxes(ExplanationBuilder& builder, const Body& first, const Body& second,
                         const SeparatingAxisResult& result) {
    constexpr int maxListedAxisCount = 12;
    const std::vector<AxisTest>& tests = result.axisTests;
    const bool listsAll = std::ssize(tests) <= maxListedAxisCount;
    builder.addComment(ExplanationBuilder::tr("On each axis, one shadow ends and the other starts."));
    std::vector<Clause> clauses;
    for (int i = 0; i < std::ssize(tests); ++i) {
        const AxisTest& test = tests[i];
        const bool isDecisive = i == result.leastOverlapIndex;
        if (!listsAll && !isDecisive)
            continue;
        const auto projectVertex = [&](Vec2 vertex) { return dot(vertex, test.axis); };
        const bool isFirstLower = test.first.max - test.second.min <= test.second.max - test.first.min;
        const Body& lowerBody = isFirstLower ? first : second;
        const Body& upperBody = isFirstLower ? second : first;
        const Vec2 endVertex = std::ranges::max(computeOutline(lowerBody.shape, lowerBody.position), {}, projectVertex);
        const Vec2 startVertex =
            std::ranges::min(computeOutline(upperBody.shape, upperBody.position), {}, projectVertex);
        const QString number = QString::number(i + 1);
        const Annotations annotations{
            Annotation::makeLine(test.edge), Annotation::makeNormal(lerp(test.edge.from, test.edge.to, 0.5), test.axis),
            Annotation::makePoint(startVertex, "start" + number), Annotation::makePoint(endVertex, "end" + number)};
        builder.declareInput(asLength("start" + number), asLength("end" + number),
                             {projectVertex(startVertex), projectVertex(endVertex)});
        clauses.push_back({QStringLiteral("start%1 < end%1").arg(number), !test.isSeparating(), annotations});
    }
    if (!listsAll)
        builder.addComment(ExplanationBuilder::tr("None of the other axes has a larger gap."));
    builder.addConjunction("hit", clauses);
}

void writePenetrationDepth(ExplanationBuilder& builder, const OverlapResult& overlapResult) {
    builder.declareInput(asLength("depth"), overlapResult.depth);
    builder.addComment(ExplanationBuilder::tr("depth is how far the shapes overlap, or minus the gap."));
    builder.addConjunction("hit", {{"depth > 0",
                                    overlapResult.isOverlapping,
                                    {Annotation::makePoint(overlapResult.nearestPoint),
                                     Annotation::makeNormal(overlapResult.nearestPoint, overlapResult.normal)}}});
}

bool isConvexPolygon(const Shape& shape) {
    return shape.kind == ShapeKind::Box || (shape.polygon && shape.polygon->getConvexParts().size() == 1);
}

/// Returns the measurements that decide whether `a` and `b` overlap, and a caption with the result. Both must be
/// circles or axis-aligned boxes, and `a` must be a circle if `b` is.
Annotations makePairAnnotations(const Body& a, const Body& b, const Units& units) {
    const OverlapResult result = computeBodyOverlap(a, b);
    const Box first = a.computeBounds();
    const Box second = b.computeBounds();
    const Box bounds = computeUnion(first, second);
    Annotations annotations;
    QString caption;
    if (a.shape.kind == ShapeKind::Box) {
        const Vec2 start = clampComponents(first.getMin(), second.getMin(), {infinity, infinity});
        const Vec2 end = clampComponents(first.getMax(), {-infinity, -infinity}, second.getMax());
        annotations = {Annotation::makeLength({start.x, end.y}, end, {}),
                       Annotation::makeLength({end.x, start.y}, end, {})};
        caption = ExplanationBuilder::tr("overlap on x (%1) and on y (%2)?")
                      .arg(units.formatRoundedLength(end.x - start.x), units.formatRoundedLength(end.y - start.y));
    } else {
        const bool isBox = b.shape.kind == ShapeKind::Box;
        annotations = {Annotation::makeLength(result.referencePoint, result.nearestPoint, {})};
        if (isBox && result.distance > 0)
            annotations.push_back(Annotation::makePoint(result.nearestPoint, ExplanationBuilder::tr("nearest point")));
        caption =
            (isBox ? ExplanationBuilder::tr("distance %1 < radius %2?")
                   : ExplanationBuilder::tr("distance %1 < sum of radii %2?"))
                .arg(units.formatRoundedLength(result.distance), units.formatRoundedLength(result.contactDistance));
        if (isBox && result.distance == 0)
            caption = ExplanationBuilder::tr("the circle’s centre is in the box");
    }
    const bool isContained = b.shape.kind == ShapeKind::Box && distance(bounds.halfExtents, second.halfExtents) < 1e-9;
    const QString verdict = isContained ? ExplanationBuilder::tr("wholly inside, hit: %1") : "hit: %1";
    const Vec2 captionPoint{bounds.center.x, bounds.getMax().y + 8};
    annotations.push_back(Annotation::makeLine(captionPoint, captionPoint,
                                               caption + u'\n' + verdict.arg(result.isOverlapping ? "true" : "false")));
    return annotations;
}

/// Annotates `body` with its partner and, in a small scene, each two bodies that are each other's partner.
void annotatePairs(ExplanationBuilder& builder, const Body& body, const World& world) {
    constexpr std::size_t maxBodyCount = 12;
    const Body* focusedPartner = findOverlapPartner(world, body);
    const auto annotatePair = [&builder](const Body& a, const Body& b) {
        if (a.shape.isCircleOrAlignedBox() && b.shape.isCircleOrAlignedBox())
            builder.addAnnotations(a.shape.kind == ShapeKind::Circle ? makePairAnnotations(a, b, builder.getUnits())
                                                                     : makePairAnnotations(b, a, builder.getUnits()));
    };
    annotatePair(body, *focusedPartner);
    if (world.bodies.size() > maxBodyCount)
        return;
    for (const Body& first : world.bodies) {
        const Body* second = findOverlapPartner(world, first);
        if (second && first.id < second->id && findOverlapPartner(world, *second) == &first && first.id != body.id &&
            second->id != body.id)
            annotatePair(first, *second);
    }
}

} // namespace

const Body* findOverlapPartner(const World& world, const Body& body) {
    const Body* partner = nullptr;
    double maxDepth = -infinity;
    for (const Body& candidate : world.bodies)
        if (const double depth = candidate.id == body.id ? -infinity : computeBodyOverlap(body, candidate).depth;
            depth > maxDepth)
            std::tie(partner, maxDepth) = std::pair{&candidate, depth};
    return partner;
}

std::optional<SeparatingAxisResult> projectBodies(const Body& first, const Body& second) {
    if (!isConvexPolygon(first.shape) || !isConvexPolygon(second.shape))
        return {};
    SeparatingAxisResult result =
        testSeparatingAxes(computeOutline(first.shape, first.position), computeOutline(second.shape, second.position));
    return result.axisTests.empty() ? std::nullopt : std::optional(std::move(result));
}

void explainOverlap(ExplanationBuilder& builder, const Body& body, const World& world) {
    const Body* other = findOverlapPartner(world, body);
    if (!other)
        return builder.setSummary(ExplanationBuilder::tr("This test needs two shapes."));

    annotatePairs(builder, body, world);
    OverlapResult overlapResult = computeBodyOverlap(body, *other);
    // Ordered by id, so that the axes keep their numbers whichever body is selected.
    const auto [first, second] = std::ranges::minmax({&body, other}, {}, &Body::id);
    if (body.shape.isCircleOrAlignedBox() && other->shape.isCircleOrAlignedBox()) {
        if (body.shape.kind == ShapeKind::Circle)
            writeCircleOverlap(builder, body, *other, overlapResult);
        else if (other->shape.kind == ShapeKind::Circle)
            writeCircleOverlap(builder, *other, body, overlapResult);
        else
            writeBoxOverlap(builder, body, *other, overlapResult);
    } else if (const std::optional<SeparatingAxisResult> result = projectBodies(*first, *second)) {
        writeSeparatingAxes(builder, *first, *second, *result);
        overlapResult.isOverlapping = result->isOverlapping;
    } else {
        writePenetrationDepth(builder, overlapResult);
    }
    builder.setSummary((overlapResult.isOverlapping ? ExplanationBuilder::tr("Hit: %1 overlaps %2.")
                                                    : ExplanationBuilder::tr("No hit: %1 is clear of %2."))
                           .arg(DisplayText::formatName(body), DisplayText::formatName(*other)),
                       overlapResult.isOverlapping);
}

} // namespace carom
