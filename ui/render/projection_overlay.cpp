#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"

/// The overlay of the separating-axis test.
namespace carom::overlay {
namespace {

constexpr std::size_t maxDrawnAxisCount = 12;
constexpr double shadowWidth = 8; // In logical px.

/// A line along `direction`, on which a projection is drawn.
struct AxisLine {
    Vec2 direction;
    Vec2 outwardNormal;
    double normalOffset = 0;

    Vec2 computePoint(double coordinate, double outwardShift = 0) const {
        return direction * coordinate + outwardNormal * (normalOffset + outwardShift);
    }
};

/// Returns a tangent along each axis to a circle about the arena's center. Axes that are neighbors in angle get
/// opposite sides of it, which keeps their lines apart.
std::vector<AxisLine> layOutAxes(std::span<const AxisTest> axisTests, const Box& arena) {
    const auto computeDownwardNormal = [](const AxisTest& test) {
        return computePerpendicular(test.axis) * (test.axis.x < 0 ? -1 : 1);
    };
    const double radius = 0.72 * std::min(arena.halfExtents.x, arena.halfExtents.y);
    std::vector<AxisLine> lines;
    for (const AxisTest& test : axisTests) {
        const auto angleRank = std::ranges::count_if(axisTests, [&](const AxisTest& other) {
            return computeDownwardNormal(other).x < computeDownwardNormal(test).x;
        });
        const Vec2 normal = computeDownwardNormal(test) * (angleRank % 2 == 0 ? 1 : -1);
        lines.push_back({test.axis, normal, dot(arena.center, normal) + radius});
    }
    return lines;
}

/// Joins the ends of the shadow of `body` to the vertices that cast them.
void paintProjectionLines(const WorldPainter& painter, const Body& body, const AxisLine& line) {
    const auto projectVertex = [&](Vec2 vertex) { return dot(vertex, line.direction); };
    const auto [first, last] = std::ranges::minmax(computeOutline(body.shape, body.position), {}, projectVertex);
    for (const Vec2 vertex : {first, last})
        painter.drawLine(vertex, line.computePoint(projectVertex(vertex)),
                         painter.makePen(painter.theme.getBodyColor(body), 1.3, Qt::DotLine));
}

void paintShadows(WorldPainter& painter, const ProjectedPair& pair, const AxisTest& test, const AxisLine& line,
                  const QPen& pen) {
    const double margin = painter.toWorldLength(12);
    painter.drawLine(line.computePoint(std::min(test.first.min, test.second.min) - margin),
                     line.computePoint(std::max(test.first.max, test.second.max) + margin), pen);
    for (const int bodyIndex : {0, 1}) {
        const Projection& shadow = bodyIndex == 0 ? test.first : test.second;
        const double shift = painter.toWorldLength(shadowWidth / 2 + 1) * (bodyIndex == 0 ? -1 : 1);
        QPen shadowPen = painter.makePen(painter.theme.getBodyColor(*pair.bodies[bodyIndex]), shadowWidth);
        shadowPen.setCapStyle(Qt::FlatCap);
        painter.drawLine(line.computePoint(shadow.min, shift), line.computePoint(shadow.max, shift), shadowPen);
        painter.labelLayout.avoidLine({painter.mapToScreen(line.computePoint(shadow.min, shift)),
                                       painter.mapToScreen(line.computePoint(shadow.max, shift))});
    }
}

/// Marks the edge that the axis of `test` is normal to, and extends it to `line`, where it draws a right angle.
void paintSourceEdge(WorldPainter& painter, const AxisTest& test, const AxisLine& line) {
    const QColor color = painter.theme.textColor;
    const Vec2 midpoint = lerp(test.edge.from, test.edge.to, 0.5);
    const double coordinate = dot(midpoint, line.direction);
    painter.drawLine(test.edge.from, test.edge.to, painter.makePen(color, 8));
    painter.drawLine(midpoint, line.computePoint(coordinate), painter.makePen(color, 1.6));
    const double size = painter.toWorldLength(shadowWidth + 12);
    const Vec2 corner = line.computePoint(coordinate - size, -size);
    for (const Vec2 end : {line.computePoint(coordinate, -size), line.computePoint(coordinate - size)})
        painter.drawLine(corner, end, painter.makePen(color, 1.6));
    painter.labelLayout.avoidLine({painter.mapToScreen(midpoint), painter.mapToScreen(line.computePoint(coordinate))});
    painter.addLabel(line.computePoint(coordinate, painter.toWorldLength(shadowWidth + 1)),
                     OverlayContext::tr("each axis is at\n90° to an edge"), color, line.outwardNormal);
}

/// Fills the strip between the shadows, which passes between the two bodies.
void paintGap(const WorldPainter& painter, const AxisLine& line, double start, double end, double stripLength) {
    const double shift = painter.toWorldLength(shadowWidth + 1);
    painter.drawShape(
        Shape::makePolygon({line.computePoint(start, shift), line.computePoint(end, shift),
                            line.computePoint(end, -stripLength), line.computePoint(start, -stripLength)}),
        {}, Qt::NoPen, replaceAlpha(painter.theme.highlightColor, 0.22));
    painter.drawLine(line.computePoint((start + end) / 2, shift), line.computePoint((start + end) / 2, -stripLength),
                     painter.makePen(painter.theme.highlightColor, 2, Qt::DashLine));
}

} // namespace

void paintProjections(const OverlayContext& context, const QPen& pen) {
    if (!context.pane.projectedPair)
        return;
    WorldPainter& painter = context.painter;
    const ProjectedPair& pair = *context.pane.projectedPair;
    std::vector<AxisTest> axisTests = pair.result.axisTests;
    auto decisiveIndex = static_cast<std::size_t>(pair.result.leastOverlapIndex);
    if (axisTests.size() > maxDrawnAxisCount) {
        axisTests = {axisTests[decisiveIndex]};
        decisiveIndex = 0;
    }
    const Box arena = context.world.settings.getArenaBounds();
    const std::vector<AxisLine> lines = layOutAxes(axisTests, arena);
    painter.addLabel(painter.camera.mapToWorld(painter.camera.viewRect.topLeft()) +
                         Vec2{1, 1} * painter.toWorldLength(4),
                     pair.result.isOverlapping ? OverlayContext::tr("no axis has a gap\nhit: true")
                                               : OverlayContext::tr("one gap is enough\nhit: false"),
                     painter.theme.textColor, {1, 1});
    for (const Body* body : pair.bodies) {
        const Box bounds = body->computeBounds();
        painter.labelLayout.reserveRect(painter.camera.mapToScreen(Box{bounds.center, bounds.halfExtents * 0.7}));
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const AxisTest& test = axisTests[i];
        const double start = std::min(test.first.max, test.second.max);
        const double end = std::max(test.first.min, test.second.min);
        if (i == decisiveIndex) {
            if (test.isSeparating())
                paintGap(painter, lines[i], start, end, 1.3 * std::min(arena.halfExtents.x, arena.halfExtents.y));
            for (const Body* body : pair.bodies)
                paintProjectionLines(painter, *body, lines[i]);
        }
        paintShadows(painter, pair, test, lines[i], pen);
        const QString axisNumber = QString::number(
            axisTests.size() == pair.result.axisTests.size() ? i + 1 : pair.result.leastOverlapIndex + 1);
        painter.addLabel(lines[i].computePoint((start + end) / 2, painter.toWorldLength(shadowWidth + 1)),
                         test.isSeparating()
                             ? OverlayContext::tr("axis %1\ngap of %2")
                                   .arg(axisNumber, context.units.formatRoundedLength(std::abs(end - start)))
                             : OverlayContext::tr("axis %1\nno gap").arg(axisNumber),
                         test.isSeparating() ? painter.theme.highlightColor : pen.color(), lines[i].outwardNormal);
    }
    paintSourceEdge(painter, axisTests[decisiveIndex], lines[decisiveIndex]);
}

} // namespace carom::overlay
