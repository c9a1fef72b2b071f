#include "core/geometry/polygon.h"
#include "core/geometry/separating_axis.h"
#include "core/lesson/display_text.h"
#include "ui/render/hit_test_painter.h"
#include "ui/render/scene_painter.h"

#include <ranges>

/// Overlays for coordinates, hit-test boundaries and distances.
namespace carom::overlay {
namespace {

constexpr std::size_t maxAnnotatedWalls = 40;

constexpr std::size_t maxMinkowskiPartCount = 200;

/// Returns the vertices of each convex part of `shape`. An ellipse is approximated.
std::vector<std::vector<Vec2>> computePartOutlines(const Shape& shape) {
    if (shape.kind == ShapeKind::Box)
        return {computeOutline(shape, {})};
    std::vector<std::vector<Vec2>> outlines;
    if (shape.kind == ShapeKind::Polygon) {
        for (const ConvexHull& part : shape.polygon->getConvexParts())
            outlines.push_back(part.vertices | std::views::transform(&HullVertex::point) |
                               std::ranges::to<std::vector>());
        return outlines;
    }
    outlines.emplace_back();
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Vec2 direction = computeDirection(degrees);
        outlines[0].push_back(
            rotateVector({direction.x * shape.halfExtents.x, direction.y * shape.halfExtents.y}, shape.angle));
    }
    return outlines;
}

/// Returns the screen path of the positions at which a circle of `radius` px touches `wall`.
QPainterPath makeInflatedWallPath(const WorldPainter& painter, const Wall& wall, double radius) {
    if (wall.isArc())
        return QPainterPathStroker({Qt::black, 2 * std::min(radius * painter.camera.scale, 1e5), Qt::SolidLine,
                                    Qt::RoundCap, Qt::RoundJoin})
            .createStroke(makeWallPath(painter, wall));
    const auto& [from, to] = wall.getSegment();
    const double degrees = computeAngleDegrees(to - from);
    QPainterPath capsule;
    capsule.addPolygon(painter.makeScreenArc(Shape::makeCircle(radius), to, degrees - 90, degrees + 90) +
                       painter.makeScreenArc(Shape::makeCircle(radius), from, degrees + 90, degrees + 270));
    capsule.closeSubpath();
    return capsule;
}

/// Returns the screen path of the positions at which `shape` touches `wall`: their Minkowski difference. It is empty
/// if that has more than `maxMinkowskiPartCount` convex parts.
QPainterPath makeMinkowskiPath(const WorldPainter& painter, const Wall& wall, const Shape& shape) {
    if (shape.kind == ShapeKind::Circle) {
        const QPainterPath path = makeInflatedWallPath(painter, wall, shape.getRadius());
        return wall.isArc() ? path.simplified() : path;
    }
    const std::vector<Vec2> polyline = computePolyline(wall, painter.toWorldLength(0.5));
    const std::vector<std::vector<Vec2>> outlines = computePartOutlines(shape);
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    if (outlines.size() * (polyline.size() - 1) > maxMinkowskiPartCount)
        return path;
    for (const auto& [endpoints, outline] : std::views::cartesian_product(polyline | std::views::slide(2), outlines)) {
        std::vector<Vec2> points;
        for (const auto& [endpoint, vertex] : std::views::cartesian_product(endpoints, outline))
            points.push_back(endpoint - vertex);
        QPolygonF hull;
        for (const HullVertex& vertex : computeConvexHull(std::move(points)).vertices)
            hull << painter.mapToScreen(vertex.point);
        path.addPolygon(hull);
        path.closeSubpath();
    }
    return path.simplified();
}

/// Returns the least length from `minLength` px on that is a round number in `units`.
double computeNiceLength(double minLength, const Units& units) {
    return units.fromDisplay(computeNiceStep(units.toDisplay(minLength, dimensions::length)), dimensions::length);
}

/// Pixel coordinates stay bare numbers, as in a sketch's code.
QString formatScaleLength(double value, const Units& units) {
    return units.isSi() ? units.formatQuantity(value, dimensions::length) : formatLocalizedNumber(value, 4);
}

std::span<const Wall> getAnnotatedWalls(const World& world) {
    return std::span(world.walls).first(std::min(world.walls.size(), maxAnnotatedWalls));
}

} // namespace

void paintGrid(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const QRectF gridRect = painter.camera.viewRect & painter.camera.arenaRect;
    if (gridRect.isEmpty())
        return;
    const Box bounds = Box::fromMinMax(painter.camera.mapToWorld(gridRect.topLeft()),
                                       painter.camera.mapToWorld(gridRect.bottomRight()));
    const double gridSpacing = computeNiceLength(painter.toWorldLength(52), context.units);
    painter.qtPainter.setFont(painter.theme.makeFont(11));
    const QFontMetricsF metrics(painter.qtPainter.font());
    const double inset = 3 * painter.theme.scale;
    for (const int axis : {0, 1}) {
        for (auto lineIndex = static_cast<std::int64_t>(bounds.getMin()[axis] / gridSpacing) + 1;
             static_cast<double>(lineIndex) * gridSpacing < bounds.getMax()[axis]; ++lineIndex) {
            const double coordinate = static_cast<double>(lineIndex) * gridSpacing;
            const Segment line = makeSpanningSegment(bounds, axis, coordinate);
            painter.drawLine(line.from, line.to, QPen(mixColors(painter.theme.arenaColor, pen.color(), 0.16), 1));
            const QString text = formatScaleLength(coordinate, context.units);
            const QRectF textRect(painter.mapToScreen(line.from) + QPointF(inset, axis == 0 ? 1 : -metrics.height()),
                                  metrics.size(0, text));
            // The numbers of the y axis stay below the row of those of the x axis.
            if (!gridRect.adjusted(0, axis * metrics.height(), 0, 0).contains(textRect))
                continue;
            painter.qtPainter.setPen(pen.color());
            painter.qtPainter.drawText(textRect, Qt::TextDontClip, text);
            painter.labelLayout.reserveRect(textRect);
        }
    }
}

void paintBoundary(const OverlayContext& context, const QPen& pen) {
    paintTestedShapes(context, pen);
    if (context.state.hidesExplanation)
        return;
    const Theme& theme = context.painter.theme;
    for (const Annotation& annotation : context.pane.explanation.annotations) {
        // A caption that ends in the value of its test takes that value's color.
        const QColor color = annotation.label.endsWith(u"true")    ? theme.successColor
                             : annotation.label.endsWith(u"false") ? theme.errorColor
                                                                   : theme.textColor;
        context.painter.drawAnnotation(annotation, context.world.settings.arrowScale,
                                       context.painter.makePen(color, 1.8, pen.style()));
    }
}

/// Of two compared rules, only one that tests against the capsule shows it.
void paintCapsules(const OverlayContext& context, const QPen& pen) {
    const Body* body = context.pane.primaryBody;
    const auto usesCapsule = [](const Pane& pane) { return pane.world->settings.rule != CollisionRule::CenterPath; };
    if (!body || body->isFixed || (!usesCapsule(context.pane) && context.state.panes.size() > 1))
        return;
    WorldPainter& painter = context.painter;
    const std::span<const Wall> walls = getAnnotatedWalls(context.world);
    for (const Wall& wall : walls)
        painter.drawPath(makeMinkowskiPath(painter, wall, body->shape), pen, replaceAlpha(pen.color(), 0.12));
    if (walls.size() != 1 || body->shape.kind != ShapeKind::Circle)
        return;
    const double radius = body->shape.getRadius();
    const Box wallBounds = computeBounds(walls[0]);
    if (!walls[0].isArc() && std::min(wallBounds.halfExtents.x, wallBounds.halfExtents.y) < radius)
        painter.labelLayout.reserveRect(
            painter.camera.mapToScreen(Box{wallBounds.center, wallBounds.halfExtents + Vec2{radius, radius}}));
    const Vec2 wallPoint = computePointAlong(walls[0], 0.85);
    const Vec2 normal = computeWallNormal(walls[0], wallPoint);
    // The label goes on the side that has more of the view.
    const bool facesViewCenter = dot(normal, painter.camera.getVisibleBounds().center - wallPoint) >= 0;
    const Vec2 capsulePoint = wallPoint + normal * (facesViewCenter ? radius : -radius);
    painter.drawAnnotation(Annotation::makeLength(wallPoint, capsulePoint, {}), 0, pen);
    painter.addLabel(
        capsulePoint,
        OverlayContext::tr("capsule: wall\n+ radius %1").arg(context.units.formatQuantity(radius, dimensions::length)),
        pen.color(), capsulePoint - wallPoint);
}

/// Paints the bands from farthest to nearest, so that their edges are contours of the distance to the nearest wall.
void paintDistanceField(const OverlayContext& context, const QPen& pen) {
    constexpr int bandCount = 6;
    WorldPainter& painter = context.painter;
    const std::span<const Wall> walls = getAnnotatedWalls(context.world);
    if (walls.empty())
        return;
    const Box view = painter.camera.getVisibleBounds();
    const Wall& nearestWall = *std::ranges::min_element(
        walls, {}, [&](const Wall& wall) { return distance(computeNearestPoint(wall, view.center), view.center); });
    Vec2 wallPoint = computeNearestPoint(nearestWall, view.center);
    const bool isWallVisible = computeNearestPoint(view, wallPoint) == wallPoint;
    const double bandWidth = computeNiceLength(painter.toWorldLength(isWallVisible ? 18 : 60), context.units);
    // With no wall in view, the bands are those about the view's center.
    const double skippedCount =
        isWallVisible ? 0 : std::max(0.0, std::floor(distance(wallPoint, view.center) / bandWidth - bandCount / 2.0));
    if (const Vec2 endPoint = computePointAlong(nearestWall, 0.9); computeNearestPoint(view, endPoint) == endPoint)
        wallPoint = endPoint;
    const Vec2 outward = isWallVisible ? computeWallNormal(nearestWall, wallPoint) : normalize(view.center - wallPoint);
    for (int bandIndex = bandCount; bandIndex > 0; --bandIndex) {
        const QColor bandColor = mixColors(painter.theme.arenaColor, pen.color(), 0.045 * (bandCount + 1 - bandIndex));
        const double radius = (skippedCount + bandIndex) * bandWidth;
        for (const Wall& wall : walls)
            painter.drawPath(makeInflatedWallPath(painter, wall, radius), Qt::NoPen, bandColor);
        if (bandIndex % 2 == 0)
            painter.labelLayout.addLabel(painter.mapToScreen(wallPoint + outward * radius),
                                         context.units.formatQuantity(radius, dimensions::length), pen.color(),
                                         {0, bandIndex % 4 == 0 ? 1.0 : -1.0}, true);
    }
}

} // namespace carom::overlay
