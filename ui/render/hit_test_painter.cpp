#include "ui/render/hit_test_painter.h"

#include "core/frame/test_point.h"
#include "core/lesson/display_text.h"
#include "ui/render/screen_geometry.h"

#include <ranges>
#include <set>

namespace carom {
namespace {

constexpr std::size_t maxSampledBodyCount = 8;
constexpr double sampleSpacing = 30;    ///< In logical px.
constexpr double pointerClearance = 28; ///< The least distance from the pointer to a sample, in logical px.

QString formatBoolean(bool value) {
    return value ? QStringLiteral("true") : QStringLiteral("false");
}

QColor getResultColor(const Theme& theme, bool isTrue) {
    return isTrue ? theme.successColor : theme.errorColor;
}

/// A disc means true and a cross means false. `radius` is in logical px.
void paintResultMark(const WorldPainter& painter, Vec2 point, bool isTrue, double radius, const QColor& color) {
    if (isTrue)
        painter.drawShape(Shape::makeCircle(painter.toWorldLength(radius + 0.6)), point,
                          painter.makePen(painter.theme.arenaColor, 1.2), color);
    else
        painter.drawCross(point, painter.makePen(color, radius / 2), 0.8 * radius);
}

/// The result of the test at a point, and whether the point is on a drawing.
struct Sample {
    bool isHit = false;
    bool isDrawn = false;

    bool isIncorrect() const { return isHit != isDrawn; }
    QColor getColor(const Theme& theme) const {
        return isIncorrect() ? theme.highlightColor : getResultColor(theme, isHit);
    }
    QString formatResult() const {
        const QString result = "hit: " + formatBoolean(isHit);
        return isIncorrect() ? OverlayContext::tr("%1 (wrong)").arg(result) : result;
    }

    friend auto operator<=>(const Sample&, const Sample&) = default;
};

/// An incorrect result has a box around its mark.
void paintSample(const WorldPainter& painter, Vec2 point, Sample sample) {
    const QColor color = sample.getColor(painter.theme);
    if (sample.isIncorrect())
        painter.drawShape(Shape::makeBox(Vec2{1, 1} * painter.toWorldLength(13)), point, painter.makePen(color, 1));
    paintResultMark(painter, point, sample.isHit, 3.6, color);
}

bool isDrawnAt(const Body& body, const Settings& settings, Vec2 point) {
    return makeHitTestShape(body, HitTestBug::None).containsPoint(point - Vec2{1, 1} * settings.drawingOffset);
}

Sample computeSample(const OverlayContext& context, Vec2 point) {
    Sample sample;
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies) {
        sample.isHit |= annotated.hitTestShape.containsPoint(point);
        sample.isDrawn |= isDrawnAt(*annotated.body, context.world.settings, point);
    }
    return sample;
}

void paintLegend(WorldPainter& painter, const std::set<Sample>& samples) {
    const double scale = painter.theme.scale;
    painter.qtPainter.setFont(painter.theme.makeFont(14, true));
    const QFontMetricsF metrics(painter.qtPainter.font());
    double textWidth = 0;
    for (const Sample sample : samples)
        textWidth = std::max(textWidth, metrics.horizontalAdvance(sample.formatResult()));
    QRectF rowRect(0, 0, textWidth + 32 * scale, metrics.height() + 4 * scale);
    rowRect.moveBottomRight(painter.camera.viewRect.bottomRight() - QPointF(4, 4) * scale);
    for (const Sample sample : samples) {
        painter.qtPainter.fillRect(rowRect, painter.theme.arenaColor);
        paintSample(painter, painter.camera.mapToWorld({rowRect.left() + 12 * scale, rowRect.center().y()}), sample);
        painter.qtPainter.setPen(painter.theme.textColor);
        painter.qtPainter.drawText(rowRect.adjusted(24 * scale, 0, 0, 0), Qt::AlignVCenter, sample.formatResult());
        painter.labelLayout.reserveRect(rowRect);
        rowRect.translate(0, -rowRect.height());
    }
}

/// Marks the result at each grid point on or next to a body, except near the pointer. Returns the distinct samples.
std::set<Sample> paintSampleGrid(const OverlayContext& context) {
    const WorldPainter& painter = context.painter;
    // An offset drawing doubles the marked area, so its grid is sparser, and has no marks next to a body.
    const bool isOffset = context.world.settings.drawingOffset != 0;
    const double spacing = painter.toWorldLength(sampleSpacing * (isOffset ? 1.3 : 1));
    const Box view = painter.camera.getVisibleBounds();
    const int columnCount = static_cast<int>(2 * view.halfExtents.x / spacing) + 4;
    const int sampleCount = columnCount * (static_cast<int>(2 * view.halfExtents.y / spacing) + 4);
    const auto computePoint = [&](int index) {
        const auto [row, column] = std::div(index, columnCount);
        return Vec2{std::floor(view.getMin().x / spacing) + column - 0.5,
                    std::floor(view.getMin().y / spacing) + row - 0.5} *
               spacing;
    };
    std::vector<Sample> samples(sampleCount);
    for (int index = 0; index < sampleCount; ++index)
        samples[index] = computeSample(context, computePoint(index));
    std::set<Sample> distinctSamples;
    for (int index = columnCount; index + columnCount < sampleCount; ++index) {
        const auto isOnBody = [&](int offset) {
            return samples[index + offset].isHit || samples[index + offset].isDrawn;
        };
        if (!isOnBody(0) && (isOffset || std::ranges::none_of(std::array{-1, 1, -columnCount, columnCount}, isOnBody)))
            continue;
        distinctSamples.insert(samples[index]);
        if (distance(computePoint(index), context.state.frame->pointer) > painter.toWorldLength(pointerClearance))
            paintSample(painter, computePoint(index), samples[index]);
    }
    return distinctSamples;
}

std::vector<PolygonHitResult::RayIntersection> findCrossings(const HitTestShape& polygon, Vec2 point) {
    return std::get<PolygonHitResult>(polygon.testPoint(point)).intersections;
}

void paintSampleRay(WorldPainter& painter, const HitTestShape& polygon, Vec2 point) {
    const auto crossings = findCrossings(polygon, point);
    if (crossings.empty())
        return;
    const bool isHit = polygon.containsPoint(point);
    const QColor color = getResultColor(painter.theme, isHit);
    painter.drawArrow(point, crossings.back().point - point + Vec2{painter.toWorldLength(26), 0},
                      painter.makePen(color, 2));
    for (const auto& crossing : crossings) {
        painter.drawDot(crossing.point, painter.theme.textColor, 4.5);
        painter.reservePoint(crossing.point, 5);
    }
    paintResultMark(painter, point, isHit, 7, color);
    painter.reservePoint(point, 7);
    painter.labelLayout.addLabel(
        painter.mapToScreen(point),
        (isHit ? OverlayContext::tr("%1 crossings: odd") : OverlayContext::tr("%1 crossings: even"))
            .arg(crossings.size()),
        color, {0.3, 1}, true);
}

/// Draws the ray from the position of `polygon`, and one that starts inside it and crosses it several times.
void paintSampleRays(WorldPainter& painter, const HitTestShape& polygon) {
    paintSampleRay(painter, polygon, polygon.position);
    const Box bounds = computeBounds(polygon.shape, polygon.position);
    for (const auto [y, x] : std::views::cartesian_product(std::array{-0.6, 0.6}, std::array{-0.7, -0.4, -0.1})) {
        const Vec2 point = bounds.center + Vec2{x * bounds.halfExtents.x, y * bounds.halfExtents.y};
        if (polygon.containsPoint(point) && findCrossings(polygon, point).size() > 1)
            return paintSampleRay(painter, polygon, point);
    }
}

void paintSamples(const OverlayContext& context) {
    const auto isPolygon = [](const Body& body) { return body.shape.kind == ShapeKind::Polygon; };
    if (!std::ranges::all_of(context.world.bodies, isPolygon))
        return paintLegend(context.painter, paintSampleGrid(context));
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies)
        paintSampleRays(context.painter, annotated.hitTestShape);
    paintLegend(context.painter, {{false, false}, {true, true}});
}

/// Names the tested and the drawn shape of a body for which they differ.
void labelMismatch(const OverlayContext& context, const AnnotatedBody& annotated, const QColor& color) {
    const Settings& settings = context.world.settings;
    const Box tested = computeBounds(annotated.hitTestShape.shape, annotated.hitTestShape.position);
    context.painter.addLabel({tested.center.x, tested.getMin().y},
                             settings.drawingOffset != 0 ? OverlayContext::tr("tested here")
                                                         : OverlayContext::tr("what is really tested"),
                             color);
    const Box drawn =
        computeBounds(annotated.body->shape, annotated.body->position + Vec2{1, 1} * settings.drawingOffset);
    if (settings.drawingOffset != 0 && settings.drawShapes)
        context.painter.addLabel({drawn.center.x, drawn.center.y + 0.55 * drawn.halfExtents.y},
                                 OverlayContext::tr("drawn here"), context.painter.theme.textColor, {0, 0.1});
}

/// Draws an arrow each way across the outline of a body that changes size, labeled with its current width.
void paintPulse(const OverlayContext& context, const Body& body, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Vec2 halfExtents = body.computeBounds().halfExtents;
    const Vec2 direction = normalize({halfExtents.x, -halfExtents.y});
    const Vec2 point =
        body.position + direction * (body.shape.kind == ShapeKind::Box ? length(halfExtents) : halfExtents.x);
    painter.drawArrow(point, direction * painter.toWorldLength(-20), pen);
    painter.drawArrow(point, direction * painter.toWorldLength(20), pen,
                      OverlayContext::tr("width now: %1")
                          .arg(context.units.formatQuantity(std::round(2 * halfExtents.x), dimensions::length)));
}

/// Returns the lines that are the operands of the explanation's result: its last consecutive conditions.
std::vector<const CodeLine*> findConditions(const Explanation& explanation) {
    std::vector<const CodeLine*> conditions;
    for (const CodeLine& line : explanation.lines)
        if (std::holds_alternative<bool>(line.value) && (!conditions.empty() || line.prefix.contains(u"hit")))
            conditions.push_back(&line);
    return conditions;
}

Sample computePointerSample(const OverlayContext& context) {
    const bool isHit = context.pane.hitBodyIds && !context.pane.hitBodyIds->empty();
    const Sample sample = computeSample(context, context.state.frame->pointer);
    // In a large scene, the body that is hit may not be an annotated one.
    return sample.isHit == isHit ? sample : Sample{isHit, isHit};
}

/// Returns the conditions to show on the canvas. There are none among several bodies, where they would be ambiguous.
std::vector<const CodeLine*> findShownConditions(const OverlayContext& context) {
    if (!context.state.frame->options.overlays.hasOverlay(Overlay::Boundary) || context.world.bodies.size() != 1 ||
        context.world.settings.drawingOffset != 0 ||
        context.pane.explanation.isHit != computePointerSample(context).isHit)
        return {};
    return findConditions(context.pane.explanation);
}

QString formatCondition(const CodeLine& line) {
    return QStringLiteral("%1\n%2: %3")
        .arg(line.expression, line.substitutedExpression, formatBoolean(std::get<bool>(line.value)));
}

/// Draws the edge that `condition` tests, solid if it is true and dashed if not, with its label on the outer side.
void paintEdgeCondition(WorldPainter& painter, const CodeLine& condition, Vec2 shapeCenter) {
    const Annotation& edge = condition.annotations.front();
    const bool isTrue = std::get<bool>(condition.value);
    const QColor color = getResultColor(painter.theme, isTrue);
    painter.drawLine(edge.position, edge.endOrVector,
                     painter.makePen(color, isTrue ? 1.6 : 2.6, isTrue ? Qt::SolidLine : Qt::DashLine));
    const std::optional<QLineF> line =
        clipLine({painter.mapToScreen(edge.position), painter.mapToScreen(edge.endOrVector)}, painter.camera.viewRect);
    if (!line)
        return;
    const Vec2 outward = computeNearestPoint(Segment{edge.position, edge.endOrVector}, shapeCenter) - shapeCenter;
    painter.labelLayout.avoidLine(*line);
    // Each edge's label is at its clockwise end, so that no two share a corner.
    const double fraction = cross(outward, edge.endOrVector - edge.position) > 0 ? 0.88 : 0.12;
    painter.labelLayout.addLabel(line->pointAt(fraction), formatCondition(condition), color, toQPointF(outward));
}

} // namespace

void paintTestedShapes(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Settings& settings = context.world.settings;
    const bool isSmallScene = context.world.bodies.size() <= maxSampledBodyCount;
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies) {
        const HitTestShape& tested = annotated.hitTestShape;
        const bool isMismatch = tested.bug != HitTestBug::None || settings.drawingOffset != 0 || !settings.drawShapes;
        const QPen outlinePen = isMismatch ? painter.makePen(painter.theme.highlightColor, 2.4, Qt::DashLine) : pen;
        painter.drawShape(tested.shape, tested.position, outlinePen);
        if (isMismatch && isSmallScene)
            labelMismatch(context, annotated, outlinePen.color());
        if (annotated.body->getProperties().pulseAmplitude != 0 && !annotated.body->shape.polygon && isSmallScene)
            paintPulse(context, *annotated.body, painter.makePen(pen.color(), 2));
    }
    if (isSmallScene && isTestPointAutomatic(context.state.frame->options, context.world))
        paintSamples(context);
}

void labelTestPoint(const OverlayContext& context) {
    WorldPainter& painter = context.painter;
    const Frame& frame = *context.state.frame;
    const Sample sample = computePointerSample(context);
    QStringList rows{
        context.world.bodies.size() > 1
            ? OverlayContext::tr("pointer")
            : OverlayContext::tr("pointer %1").arg(context.units.formatQuantity(frame.pointer, dimensions::length))};

    if (const std::vector<const CodeLine*> conditions = findShownConditions(context); !conditions.empty()) {
        QStringList results;
        for (const CodeLine* condition : conditions)
            results << formatBoolean(std::get<bool>(condition->value));
        rows << (conditions.size() > 1 ? results.join(u" && ") : conditions[0]->expression + ": " + results[0]);
    }
    rows << sample.formatResult();
    if (context.state.tintsBackgroundOnHit && sample.isHit)
        rows << OverlayContext::tr("tints the canvas");

    // The label points away from the nearest body, whose measurements it would otherwise cover.
    const auto nearest = std::ranges::min_element(
        context.world.bodies, {}, [&](const Body& body) { return distance(body.position, frame.pointer); });
    const Vec2 outward = nearest == context.world.bodies.end() ? Vec2{1, 1} : frame.pointer - nearest->position;
    painter.labelLayout.addLabel(painter.mapToScreen(frame.pointer + normalize(outward) * painter.toWorldLength(11)),
                                 rows.join(u'\n'), sample.getColor(painter.theme), toQPointF(outward), true);
}

void paintTestPoint(const OverlayContext& context) {
    WorldPainter& painter = context.painter;
    if (const std::vector<const CodeLine*> conditions = findShownConditions(context);
        conditions.size() > 1 && context.world.bodies[0].shape.angle == 0)
        for (const CodeLine* condition : conditions)
            paintEdgeCondition(painter, *condition, context.pane.annotatedBodies[0].hitTestShape.position);
    const Vec2 pointer = context.state.frame->pointer;
    const Sample sample = computePointerSample(context);
    const QColor color = sample.getColor(painter.theme);
    painter.drawShape(Shape::makeCircle(painter.toWorldLength(11)), pointer, painter.makePen(color, 2.6),
                      painter.theme.arenaColor);
    paintResultMark(painter, pointer, sample.isHit, 6, color);
    painter.reservePoint(pointer, 12);
}

} // namespace carom
