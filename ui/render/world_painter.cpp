#include "ui/render/world_painter.h"

#include "ui/render/screen_geometry.h"

#include <ranges>

namespace carom {
namespace {

// In logical px.
constexpr double maxBezierRadius = 600; ///< Qt's ellipses deviate by 0.03% of their radius.
constexpr double maxArcDeviation = 0.1;
constexpr double clipMargin = 20;

QRectF computeClipRect(const Camera& camera) {
    return camera.viewRect.adjusted(-clipMargin, -clipMargin, clipMargin, clipMargin);
}

/// The cost of dashing is proportional to the full length of a path, including its part outside the view.
bool isDashed(const QPen& pen) {
    return pen.style() != Qt::NoPen && pen.style() != Qt::SolidLine;
}

QPainterPath clipOutline(const QPainterPath& path, const QRectF& rect) {
    QPainterPath clippedPath;
    for (const QPolygonF& polygon : path.toSubpathPolygons()) {
        for (const auto& [from, to] : polygon | std::views::pairwise) {
            const std::optional<QLineF> line = clipLine({from, to}, rect);
            if (!line)
                continue;
            if (clippedPath.elementCount() == 0 || clippedPath.currentPosition() != line->p1())
                clippedPath.moveTo(line->p1());
            clippedPath.lineTo(line->p2());
        }
    }
    return clippedPath;
}

/// Returns the length of an arrow outside the arena, from its unit `direction` and the per-axis `overshoot` of its tip.
double computeClippedLength(Vec2 overshoot, Vec2 direction) {
    const auto computeAxisLength = [](double axisOvershoot, double axisDirection) {
        return axisOvershoot * axisDirection > 0 ? axisOvershoot / axisDirection : 0;
    };
    return std::max(computeAxisLength(overshoot.x, direction.x), computeAxisLength(overshoot.y, direction.y));
}

} // namespace

std::vector<double> WorldPainter::listVisibleSteps(const Segment& segment, double spacing) const {
    const Box view = camera.getVisibleBounds();
    const double centerOffset = dot(view.center - segment.from, normalize(segment.to - segment.from));
    const double viewRadius = length(view.halfExtents) + spacing;
    const double firstStep = std::max(0.0, std::floor((centerOffset - viewRadius) / spacing));
    const double maxOffset = std::min(distance(segment.from, segment.to) + 1e-9, centerOffset + viewRadius);
    std::vector<double> steps;
    for (int index = 0; (firstStep + index) * spacing <= maxOffset; ++index)
        steps.push_back(firstStep + index);
    return steps;
}

QPen WorldPainter::makePen(const QColor& color, double width, Qt::PenStyle style) const {
    return {color, width * theme.scale, style, Qt::RoundCap, Qt::RoundJoin};
}

QPainterPath WorldPainter::makeScreenPath(const Shape& shape, Vec2 position) const {
    QPainterPath path;
    if (shape.kind == ShapeKind::Polygon) {
        QPolygonF vertices;
        for (const Vec2 vertex : shape.getVertices())
            vertices << mapToScreen(position + vertex);
        path.addPolygon(vertices);
        path.closeSubpath();
        return path;
    }
    const QPointF halfExtents = toQPointF(clampSymmetric(shape.halfExtents * camera.scale, 1e6));
    if (shape.kind != ShapeKind::Box && std::max(halfExtents.x(), halfExtents.y()) > maxBezierRadius) {
        path.addPolygon(makeScreenArc(shape, position, 0, 360));
        path.closeSubpath();
        return path;
    }
    if (shape.kind == ShapeKind::Box)
        path.addRect({-halfExtents, halfExtents});
    else
        path.addEllipse({-halfExtents, halfExtents});
    return QTransform::fromTranslate(mapToScreen(position).x(), mapToScreen(position).y())
        .rotate(shape.angle)
        .map(path);
}

QPolygonF WorldPainter::makeScreenArc(const Shape& shape, Vec2 position, double startDegrees, double endDegrees) const {
    const auto computePoint = [&](double degrees) {
        const Vec2 direction = computeDirection(degrees);
        return mapToScreen(
            position +
            rotateVector({direction.x * shape.halfExtents.x, direction.y * shape.halfExtents.y}, shape.angle));
    };
    const double radius = std::max(shape.halfExtents.x, shape.halfExtents.y) * camera.scale;
    const QRectF clipRect = computeClipRect(camera);
    QPolygonF points{computePoint(startDegrees)};
    std::vector<double> pendingDegrees{endDegrees};
    for (double degrees = startDegrees; !pendingDegrees.empty();) {
        const double sweep = pendingDegrees.back() - degrees;
        const QPointF point = computePoint(pendingDegrees.back());
        const double sagitta = radius * (1 - computeDirection(sweep / 2).x);
        if (sweep > 45 ||
            (sagitta > maxArcDeviation && computeGap(QRectF(points.back(), point).normalized(), clipRect) <= sagitta)) {
            pendingDegrees.push_back(degrees + sweep / 2);
            continue;
        }
        points << point;
        degrees = pendingDegrees.back();
        pendingDegrees.pop_back();
    }
    return points;
}

void WorldPainter::drawPath(const QPainterPath& screenPath, const QPen& outlinePen, const QBrush& fillBrush) const {
    const QRectF pathBounds = screenPath.controlPointRect();
    const QRectF clipRect = computeClipRect(camera);
    if (computeGap(pathBounds, clipRect) > 0)
        return;
    const bool clipsOutline =
        isDashed(outlinePen) && pathBounds.width() + pathBounds.height() > clipRect.width() + clipRect.height();
    qtPainter.setPen(clipsOutline ? Qt::NoPen : outlinePen);
    qtPainter.setBrush(fillBrush);
    qtPainter.drawPath(screenPath);
    if (clipsOutline)
        qtPainter.strokePath(clipOutline(screenPath, clipRect), outlinePen);
}

void WorldPainter::drawShape(const Shape& shape, Vec2 position, const QPen& outlinePen, const QBrush& fillBrush) const {
    drawPath(makeScreenPath(shape, position), outlinePen, fillBrush);
}

void WorldPainter::drawLine(Vec2 from, Vec2 to, const QPen& pen) const {
    // `mapToScreen()` would clamp a distant end, and so change the slope.
    const QLineF screenLine =
        QLineF(toQPointF(from * camera.scale), toQPointF(to * camera.scale)).translated(camera.arenaRect.topLeft());
    qtPainter.setPen(pen);
    if (const std::optional<QLineF> line = clipLine(screenLine, computeClipRect(camera)))
        qtPainter.drawLine(*line);
}

void WorldPainter::drawCross(Vec2 point, const QPen& pen, double radius) const {
    for (const Vec2 arm : {Vec2{1, 1}, Vec2{1, -1}})
        drawLine(point - arm * toWorldLength(radius), point + arm * toWorldLength(radius), pen);
}

void WorldPainter::drawDot(Vec2 point, const QColor& color, double radius) const {
    drawShape(Shape::makeCircle(toWorldLength(radius)), point, makePen(theme.arenaColor, 1.2), color);
}

void WorldPainter::drawArrow(Vec2 from, Vec2 vector, const QPen& pen, const QString& text) {
    if (length(vector) < toWorldLength(2))
        return;
    const Vec2 direction = normalize(vector);
    const double headLength = std::min(length(vector), toWorldLength(6) + 2.2 * pen.widthF() / camera.scale);
    const Vec2 headBase = vector - direction * headLength;
    const Vec2 headHalfWidth = computePerpendicular(direction) * (0.45 * headLength);
    drawLine(from, from + headBase, pen);
    drawShape(Shape::makePolygon({vector, headBase + headHalfWidth, headBase - headHalfWidth}), from, Qt::NoPen,
              pen.color());
    const auto clampToView = [bounds = camera.getVisibleBounds()](Vec2 point) {
        return clampComponents(point, bounds.getMin(), bounds.getMax());
    };
    if (distance(from, clampToView(from)) >= toWorldLength(20))
        return;
    const Vec2 tip = from + vector;
    const Vec2 visibleTip = tip - direction * computeClippedLength(tip - clampToView(tip), direction);
    // The arrowhead is clipped, so an open arrowhead at the border shows the direction.
    if (distance(visibleTip, tip) > headLength / 2)
        for (const Vec2 sideOffset : {headHalfWidth, -headHalfWidth})
            drawLine(visibleTip, visibleTip - direction * (0.7 * headLength) + sideOffset, pen);
    const QLineF arrow(mapToScreen(from), mapToScreen(clampToView(visibleTip)));
    labelLayout.reserveRect(
        camera.mapToScreen(Box{visibleTip - direction * (headLength / 2), Vec2{0.5, 0.5} * headLength}));
    labelLayout.avoidLine(arrow);
    labelLayout.addArrowLabel(arrow, text, pen.color());
}

void WorldPainter::reservePoint(Vec2 point, double radius) {
    labelLayout.reserveRect(camera.mapToScreen(Box{point, Vec2{1, 1} * toWorldLength(radius)}));
}

void WorldPainter::addLabel(Vec2 point, const QString& text, const QColor& color, Vec2 preferredDirection) {
    labelLayout.addLabel(mapToScreen(point), text, color, toQPointF(preferredDirection));
}

void WorldPainter::drawAnnotation(const Annotation& annotation, double arrowScale, const QPen& pen) {
    const QColor color = pen.color();
    const Vec2 normal = computePerpendicular(normalize(annotation.endOrVector - annotation.position));
    QPen solidPen = pen;
    solidPen.setStyle(Qt::SolidLine);
    // A label goes on the visible part of a line.
    const QLineF screenLine(mapToScreen(annotation.position), mapToScreen(annotation.endOrVector));
    const auto addLineLabel = [&](double fraction) {
        if (const std::optional<QLineF> line = clipLine(screenLine, camera.viewRect)) {
            labelLayout.avoidLine(*line);
            labelLayout.addLabel(line->pointAt(fraction), annotation.label, color, toQPointF(-normal));
        }
    };
    switch (annotation.kind) {
    case Annotation::Kind::Line:
        // A line of zero length is a caption, which goes below its position.
        if (annotation.position == annotation.endOrVector)
            return addLabel(annotation.position, annotation.label, color, {0, 1});
        drawLine(annotation.position, annotation.endOrVector, pen);
        addLineLabel(0.87);
        break;
    case Annotation::Kind::Length:
        drawLine(annotation.position, annotation.endOrVector, solidPen);
        for (const Vec2 endpoint : {annotation.position, annotation.endOrVector})
            drawLine(endpoint - normal * toWorldLength(4), endpoint + normal * toWorldLength(4), solidPen);
        addLineLabel(0.5);
        break;
    case Annotation::Kind::Velocity:
        drawArrow(annotation.position, annotation.endOrVector * arrowScale, solidPen, annotation.label);
        break;
    case Annotation::Kind::Normal:
        drawArrow(annotation.position, annotation.endOrVector * toWorldLength(56), solidPen, annotation.label);
        break;
    case Annotation::Kind::Point:
        drawDot(annotation.position, color, 3 + pen.widthF() / theme.scale);
        reservePoint(annotation.position, 3);
        addLabel(annotation.position, annotation.label, color, {1, -1});
        break;
    case Annotation::Kind::Outline: drawShape(annotation.shape, annotation.position, pen); break;
    }
}

} // namespace carom
