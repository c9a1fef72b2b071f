#include "core/explain/topics.h"
#include "core/lesson/display_text.h"
#include "core/sim/hit_test_shape.h"

#include <numbers>

namespace carom {
namespace {

constexpr std::size_t maxListedIntersections = 8;
constexpr double rayOvershoot = 25; ///< How far the ray is drawn past the polygon, in px.

struct HitContext {
    const Body& body;
    HitTestShape hitTestShape;
    Vec2 pointer;
    const Settings& settings;
    bool isOnlyBody; ///< If not, lines across the arena would cross the others.

    Annotation makeBoundaryAnnotation() const {
        return Annotation::makeOutline(hitTestShape.shape, hitTestShape.position);
    }
};

/// Returns "`name` = value unit", to the nearest 0.1 px.
QString formatLengthLabel(const ExplanationBuilder& builder, const QString& name, double value) {
    return name + " = " + builder.getUnits().formatRoundedLength(value);
}

/// Adds lines that rotate the pointer into the shape's unrotated frame, unless the angle is 0. Returns the names of the
/// x and y variables for the rest of the test.
std::pair<QString, QString> writeInverseRotation(ExplanationBuilder& builder, const HitContext& context,
                                                 Vec2 unrotatedPoint) {
    const auto& [shape, center, bug] = context.hitTestShape;
    if (shape.angle == 0)
        return {"mouseX", "mouseY"};
    builder.declareInput("angle", shape.angle * std::numbers::pi / 180);
    const Annotations unrotatedAnnotations{
        Annotation::makeOutline({shape.kind, shape.halfExtents}, center), Annotation::makeLine(center, context.pointer),
        Annotation::makeLine(center, unrotatedPoint),
        Annotation::makePoint(
            unrotatedPoint, ExplanationBuilder::tr("pointer turned back %1°").arg(formatLocalizedNumber(shape.angle)))};
    builder.addAssignment(asLength("dx"), "mouseX - x", context.pointer.x - center.x, unrotatedAnnotations);
    builder.addAssignment(asLength("dy"), "mouseY - y", context.pointer.y - center.y, unrotatedAnnotations);
    builder.addAssignment(asLength("backX"), "x + dx * cos(angle) + dy * sin(angle)", unrotatedPoint.x,
                          unrotatedAnnotations);
    builder.addAssignment(asLength("backY"), "y - dx * sin(angle) + dy * cos(angle)", unrotatedPoint.y,
                          unrotatedAnnotations);
    builder.addAnnotations(unrotatedAnnotations);
    return {"backX", "backY"};
}

void writeHitTest(ExplanationBuilder& builder, const HitContext& context, const BoxHitResult& hitResult) {
    const Box box{context.hitTestShape.position, context.hitTestShape.shape.halfExtents};
    const bool hasCenterForCornerBug = context.hitTestShape.bug == HitTestBug::CenterForCorner;
    const bool isCenterMode =
        context.body.shape.angle != 0 || (context.settings.rectMode == RectMode::Center && !hasCenterForCornerBug);
    builder.declareInput(asLength("x"), asLength("y"), isCenterMode ? box.center : box.getMin());
    builder.declareInput(asLength("w"), asLength("h"), box.halfExtents * 2);
    if (context.body.shape.angle == 0)
        builder.addCall(isCenterMode || hasCenterForCornerBug ? "rectMode(CENTER); rect(x, y, w, h)"
                                                              : "rect(x, y, w, h)",
                        {Annotation::makePoint(isCenterMode ? box.center : box.getMin(), "x, y")});
    const auto [xName, yName] = writeInverseRotation(builder, context, hitResult.point);

    const QStringList edgeExpressions = isCenterMode ? QStringList{"x - w / 2", "x + w / 2", "y - h / 2", "y + h / 2"}
                                                     : QStringList{"x", "x + w", "y", "y + h"};
    std::vector<Clause> clauses;
    for (int edgeIndex = 0; edgeIndex < 4; ++edgeIndex) {
        const int axis = edgeIndex / 2;
        const bool isMaxEdge = edgeIndex % 2 == 1;
        Vec2 projectedPoint = hitResult.point;
        projectedPoint[axis] = (isMaxEdge ? box.getMax() : box.getMin())[axis];
        const Segment edgeLine = makeSpanningSegment(context.settings.getArenaBounds(), axis, projectedPoint[axis]);
        clauses.push_back({(axis == 0 ? xName : yName) + (isMaxEdge ? " < " : " > ") + edgeExpressions[edgeIndex],
                           hitResult.edgeContainments[edgeIndex] == Containment::Inside,
                           {Annotation::makeLine(edgeLine, edgeExpressions[edgeIndex] + " = " +
                                                               formatCodeNumber(builder.getUnits().toDisplay(
                                                                   projectedPoint[axis], dimensions::length))),
                            Annotation::makeLength(hitResult.point, projectedPoint, {})}});
    }
    // The rotation takes four lines, so each pair of opposite edges shares one.
    if (context.hitTestShape.shape.angle != 0) {
        const auto mergeClauses = [&](const QString& expression, std::size_t firstIndex) {
            const auto& [minExpression, isAboveMin, minAnnotations] = clauses[firstIndex];
            const auto& [maxExpression, isBelowMax, maxAnnotations] = clauses[firstIndex + 1];
            return Clause{expression, isAboveMin && isBelowMax, {minAnnotations.front(), maxAnnotations.front()}};
        };
        clauses = {mergeClauses("abs(backX - x) < w / 2", 0), mergeClauses("abs(backY - y) < h / 2", 2)};
    }
    const auto formatCorner = [&builder](Vec2 corner) {
        return builder.getUnits().formatQuantity(corner, dimensions::length);
    };
    if (context.body.shape.angle == 0 && context.isOnlyBody)
        builder.addAnnotations({Annotation::makePoint(box.getMin(), formatCorner(box.getMin())),
                                Annotation::makePoint(box.getMax(), formatCorner(box.getMax()))});
    builder.addConjunction("hit", clauses);
}

void writeHitTest(ExplanationBuilder& builder, const HitContext& context, const CircleHitResult& hitResult) {
    const Vec2 center = context.hitTestShape.position;
    const double radius = context.hitTestShape.shape.getRadius();
    const bool isEllipse = context.body.shape.kind == ShapeKind::Ellipse;
    builder.declareInput(asLength("x"), asLength("y"), center);
    if (isEllipse)
        builder.declareInput(asLength("w"), asLength("h"), context.body.shape.halfExtents * 2);
    else
        builder.declareInput(asLength("diameter"), 2 * context.body.shape.getRadius());
    builder.addCall(isEllipse ? "ellipse(x, y, w, h)" : "circle(x, y, diameter)",
                    {Annotation::makePoint(center, "x, y")});

    const Annotation distanceAnnotation =
        Annotation::makeLength(center, context.pointer, formatLengthLabel(builder, "distance", hitResult.distance));
    const Vec2 radiusDirection = rotateVector(normalize(context.pointer - center), 140);
    const Annotation radiusAnnotation =
        Annotation::makeLength(center, center + radiusDirection * radius, formatLengthLabel(builder, "radius", radius));
    const bool hasDiameterForRadiusBug = context.hitTestShape.bug == HitTestBug::DiameterForRadius;
    builder.addAssignment(asLength("radius"),
                          isEllipse                 ? "w / 2"
                          : hasDiameterForRadiusBug ? "diameter"
                                                    : "diameter / 2",
                          radius, {radiusAnnotation, context.makeBoundaryAnnotation()});
    builder.addAssignment(asLength("distance"), "dist(mouseX, mouseY, x, y)", hitResult.distance, {distanceAnnotation});
    builder.addConjunction("hit", {{"distance < radius",
                                    hitResult.containment == Containment::Inside,
                                    {distanceAnnotation, radiusAnnotation, context.makeBoundaryAnnotation()}}});
    if (context.settings.drawingOffset == 0)
        builder.addAnnotations({distanceAnnotation, radiusAnnotation});
}

void writeHitTest(ExplanationBuilder& builder, const HitContext& context, const EllipseHitResult& hitResult) {
    const Vec2 center = context.hitTestShape.position;
    builder.declareInput(asLength("x"), asLength("y"), center);
    builder.declareInput(asLength("w"), asLength("h"), context.hitTestShape.shape.halfExtents * 2);
    const auto [xName, yName] = writeInverseRotation(builder, context, hitResult.point);
    const Vec2 corner{hitResult.point.x, center.y};
    const Annotation horizontalAnnotation =
        Annotation::makeLength(center, corner, builder.formatLabel("across", hitResult.normalizedOffset.x));
    const Annotation verticalAnnotation =
        Annotation::makeLength(corner, hitResult.point, builder.formatLabel("down", hitResult.normalizedOffset.y));
    builder.addAssignment("across", '(' + xName + " - x) / (w / 2)", hitResult.normalizedOffset.x,
                          {horizontalAnnotation});
    builder.addAssignment("down", '(' + yName + " - y) / (h / 2)", hitResult.normalizedOffset.y, {verticalAnnotation});
    builder.addAssignment("sum", "sq(across) + sq(down)", hitResult.sumOfSquares,
                          {horizontalAnnotation, verticalAnnotation});
    builder.addConjunction(
        "hit", {{"sum < 1", hitResult.containment == Containment::Inside, {context.makeBoundaryAnnotation()}}});
    builder.addAnnotations({horizontalAnnotation, verticalAnnotation});
}

void writeHitTest(ExplanationBuilder& builder, const HitContext& context, const PolygonHitResult& hitResult) {
    const std::vector<Vec2>& vertices = context.hitTestShape.shape.getVertices();
    const double rightEdge = context.body.computeBounds().getMax().x;
    const Annotation ray = Annotation::makeLine(
        context.pointer, {std::max(rightEdge, context.pointer.x) + rayOvershoot, context.pointer.y});
    builder.addAssignment("crossings", "0", 0, {ray});
    builder.addAnnotations({ray});
    std::size_t intersectionCount = 0;
    for (const auto& [edgeIndex, point] : hitResult.intersections) {
        const Annotation pointAnnotation =
            Annotation::makePoint(point, ExplanationBuilder::tr("crossing %1").arg(++intersectionCount));
        builder.addAnnotations({pointAnnotation});
        if (intersectionCount > maxListedIntersections)
            continue;
        const QString variableName = "edgeX" + QString::number(intersectionCount);
        const Vec2 origin = context.hitTestShape.position;
        builder.declareInput(asLength(variableName), point.x);
        builder.addConditionalIncrement(
            {variableName + " > mouseX",
             point.x > context.pointer.x,
             {pointAnnotation, Annotation::makeLine(origin + vertices[edgeIndex],
                                                    origin + vertices[(edgeIndex + 1) % vertices.size()])}},
            "crossings");
    }
    if (intersectionCount > maxListedIntersections)
        builder.addAssignment("crossings", QString::number(intersectionCount), static_cast<double>(intersectionCount));
    builder.addConjunction("hit", {{"crossings % 2 === 1", intersectionCount % 2 == 1, {ray}}});
}

} // namespace

void explainHit(ExplanationBuilder& builder, const Body& body, const ExplanationRequest& request) {
    const Settings& settings = request.displayedWorld.settings;
    const HitContext context{body, makeHitTestShape(body, settings.hitTestBug), request.pointer, settings,
                             request.displayedWorld.bodies.size() == 1};
    const HitResult hitResult = context.hitTestShape.testPoint(request.pointer);
    builder.declareInput(asLength("mouseX"), asLength("mouseY"), request.pointer);
    std::visit([&](const auto& typedResult) { writeHitTest(builder, context, typedResult); }, hitResult);

    const Containment containment = getContainment(hitResult);
    const bool isIncorrect =
        (containment == Containment::Inside) !=
        makeHitTestShape(body, HitTestBug::None).containsPoint(request.pointer - Vec2{1, 1} * settings.drawingOffset);
    QString summary = ExplanationBuilder::tr("No hit: the pointer is outside %1.");
    if (isIncorrect && containment == Containment::Inside)
        summary = ExplanationBuilder::tr("The test gives true, but the pointer is not on the drawing of %1.");
    else if (isIncorrect)
        summary = ExplanationBuilder::tr("The test gives false, but the pointer is on the drawing of %1.");
    else if (containment == Containment::Inside)
        summary = ExplanationBuilder::tr("Hit: the pointer is inside %1.");
    else if (containment == Containment::Edge && context.hitTestShape.bug == HitTestBug::None)
        summary = ExplanationBuilder::tr("No hit: the pointer is exactly on the edge of %1, which does not count.");
    builder.setSummary(summary.arg(DisplayText::formatName(body)), containment == Containment::Inside);
}

} // namespace carom
