#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"
#include "ui/render/readout_painter.h"

#include <limits>
#include <ranges>

/// Overlays that explain trails, or measure the motion that they record.
namespace carom::overlay {
namespace {

constexpr std::size_t maxAnnotatedTrailCount = 4;
constexpr double recentPathFrameCount = 60;
constexpr double arrayCellWidth = 70; // Logical px.

const Trail* findPrimaryTrail(const OverlayContext& context) {
    const Body* body = context.pane.primaryBody;
    return body ? context.world.findTrail(body->id) : nullptr;
}

/// Paints the entry at `index` of `trail`, or an empty cell if the trail is shorter.
void paintArrayCell(WorldPainter& painter, const QRectF& rect, const Trail& trail, std::size_t index,
                    const QColor& color) {
    QPainter& qtPainter = painter.qtPainter;
    const bool isFilled = index < trail.points.size();
    qtPainter.setPen(painter.makePen(isFilled ? color : painter.theme.borderColor, 1.2));
    qtPainter.setBrush(replaceAlpha(color, isFilled ? 0.16 : 0));
    qtPainter.drawRoundedRect(rect.adjusted(1.5, 0, -1.5, 0), 4, 4);
    qtPainter.setFont(painter.theme.makeCodeFont(13));
    qtPainter.setPen(painter.theme.secondaryTextColor);
    qtPainter.drawText(rect.adjusted(0, 2, 0, 0), Qt::AlignHCenter | Qt::AlignTop, QStringLiteral("[%1]").arg(index));
    if (!isFilled)
        return;
    qtPainter.setFont(painter.theme.makeFont(13, true));
    qtPainter.setPen(painter.theme.textColor);
    qtPainter.drawText(
        rect.adjusted(0, 0, 0, -3), Qt::AlignHCenter | Qt::AlignBottom,
        QStringLiteral("%1, %2").arg(trail.points[index].x, 0, 'f', 0).arg(trail.points[index].y, 0, 'f', 0));
}

/// Paints the first cells of the array and the last that are filled, with an ellipsis for those in between.
void paintArrayCells(WorldPainter& painter, const QRectF& rect, const Trail& trail, std::size_t capacity,
                     const QColor& color) {
    const auto maxCellCount =
        static_cast<std::size_t>(std::max(3.0, rect.width() / (arrayCellWidth * painter.theme.scale)));
    const std::size_t cellCount = std::min(capacity, maxCellCount);
    const std::size_t skippedCount = std::max(trail.points.size(), cellCount) - cellCount;
    QRectF cellRect(rect.topLeft(), QSizeF(rect.width() / static_cast<double>(cellCount), rect.height()));
    for (std::size_t cellIndex = 0; cellIndex < cellCount; ++cellIndex, cellRect.translate(cellRect.width(), 0)) {
        if (skippedCount > 0 && cellIndex == cellCount / 2)
            painter.qtPainter.drawText(cellRect, Qt::AlignCenter, QStringLiteral("• • •"));
        else
            paintArrayCell(painter, cellRect, trail, cellIndex + (cellIndex > cellCount / 2 ? skippedCount : 0), color);
    }
}

/// Returns the region around `point` between the nearest vertical walls, and above the nearest horizontal wall that is
/// over `point`, if there is one.
Box computeCaptionBounds(const WorldPainter& painter, const World& world, Vec2 point) {
    Vec2 min;
    Vec2 max{world.settings.arenaSize.x, painter.toWorldLength(56)};
    for (const Wall& wall : world.walls) {
        const Box bounds = computeBounds(wall);
        if (bounds.halfExtents.x == 0 && bounds.center.x < point.x)
            min.x = std::max(min.x, bounds.center.x);
        else if (bounds.halfExtents.x == 0)
            max.x = std::min(max.x, bounds.center.x);
        else if (bounds.halfExtents.y == 0 && bounds.center.y < point.y)
            max.y = bounds.center.y;
    }
    return Box::fromMinMax(min, max);
}

/// Draws the path that `body` really took, on which its trail's points were stored. Draws nothing unless that path is
/// straight between impacts.
void paintRecentPath(const OverlayContext& context, const Body& body) {
    const World& world = context.world;
    if (world.computeAcceleration(body) != Vec2{} || world.settings.linearDamping > 0)
        return;
    WorldPainter& painter = context.painter;
    const QPen pen = painter.makePen(painter.theme.secondaryTextColor, 1.4, Qt::DashLine);
    const double startTime = std::max(0.0, world.time - recentPathFrameCount);
    double time = world.time;
    Vec2 position = body.position;
    Vec2 velocity = body.velocity;
    for (const Impact& impact : world.recentImpacts | std::views::reverse) {
        if (!impact.hasBody(body.id) || impact.time <= startTime)
            continue;
        const ImpactBodyState& state = impact.getBodyState(body.id);
        painter.drawLine(position, state.position, pen);
        time = impact.time;
        position = state.position;
        velocity = state.velocityBefore;
    }
    const Vec2 startPosition = position - velocity * (time - startTime);
    painter.drawLine(position, startPosition, pen);
    if (&body == context.pane.primaryBody)
        painter.addLabel(startPosition, OverlayContext::tr("where the points were stored"), pen.color(), -velocity);
}

} // namespace

void paintTrailArray(const OverlayContext& context, const QPen& pen) {
    const Trail* trail = findPrimaryTrail(context);
    if (!trail)
        return;
    WorldPainter& painter = context.painter;
    const double uiScale = painter.theme.scale;
    const QColor color = replaceAlpha(painter.theme.getBodyColor(*context.pane.primaryBody), 1);
    const std::size_t pointCount = trail->points.size();
    for (const std::size_t index : {std::size_t{0}, pointCount / 2, pointCount - 1}) {
        // The newest point is under the body, so its label goes above the body.
        const bool isNewest = index + 1 == pointCount;
        const double clearance =
            isNewest ? context.pane.primaryBody->computeBounds().halfExtents.y + painter.toWorldLength(5) : 0;
        if (!isNewest)
            painter.drawDot(trail->points[index], pen.color(), 5);
        painter.addLabel(trail->points[index] - Vec2{0, clearance}, QStringLiteral("trail[%1]").arg(index),
                         pen.color());
    }

    const QRectF rect = paintReadoutBackground(painter, {computeReadoutBounds(painter).width(), 62 * uiScale}, {});
    const std::size_t capacity = std::max<std::size_t>(context.world.settings.trailLength, pointCount);
    painter.qtPainter.setFont(painter.theme.makeFont(14, true));
    painter.qtPainter.setPen(pen);
    if (pointCount == capacity)
        painter.qtPainter.drawText(rect, Qt::AlignLeft, OverlayContext::tr("← shift() drops the oldest"));
    painter.qtPainter.drawText(rect, Qt::AlignRight, OverlayContext::tr("push() adds the newest ↓"));
    if (rect.width() > 520 * uiScale)
        painter.qtPainter.drawText(rect, Qt::AlignHCenter, QStringLiteral("trail.length = %1").arg(pointCount));
    paintArrayCells(painter, rect.adjusted(0, 23 * uiScale, 0, 0), *trail, capacity, color);
}

/// Each arrow is the largest move that its point can make in the next frame.
void paintEasing(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const double maxFraction = context.world.settings.maxEasingFraction;
    const Vec2 pointer = context.world.pointerPosition;
    if (maxFraction == 0)
        return;
    for (const Trail& trail : context.world.trails | std::views::take(maxAnnotatedTrailCount)) {
        const Body& body = *context.world.findBody(trail.bodyId);
        const QColor color = painter.theme.getBodyColor(body);
        paintRecentPath(context, body);
        for (const Vec2 point : trail.points | std::views::reverse | std::views::take(200))
            // Dots shrink toward the pointer, where they are dense.
            painter.drawDot(point, color, std::min(4.5, distance(point, pointer) / painter.toWorldLength(24)));
        double previousDistance = std::numeric_limits<double>::infinity();
        for (const Vec2 point : trail.points | std::views::reverse | std::views::drop(1)) {
            const double pointDistance = distance(point, pointer);
            if (pointDistance > previousDistance || pointDistance * maxFraction < painter.toWorldLength(14))
                continue;
            painter.drawLine(point, pointer, painter.makePen(replaceAlpha(pen.color(), 0.3), 1, Qt::DotLine));
            painter.drawArrow(point, (pointer - point) * maxFraction, pen);
            if (std::isinf(previousDistance) && &trail == findPrimaryTrail(context))
                painter.addLabel(point,
                                 OverlayContext::tr("stored point: up to %1% closer each frame")
                                     .arg(formatLocalizedNumber(100 * maxFraction)),
                                 pen.color(), {0, point.y > pointer.y ? 1.0 : -1.0});
            previousDistance = pointDistance * (1 - maxFraction) - painter.toWorldLength(3);
        }
    }
}

void paintTrailCode(const OverlayContext& context, const QPen& /*pen*/) {
    WorldPainter& painter = context.painter;
    const Settings& settings = context.world.settings;
    std::vector<double> captionCenters;
    for (const Trail& trail : context.world.trails | std::views::take(maxAnnotatedTrailCount)) {
        const Box bounds = computeCaptionBounds(painter, context.world, context.world.findBody(trail.bodyId)->position);
        if (std::ranges::contains(captionCenters, bounds.center.x))
            continue;
        captionCenters.push_back(bounds.center.x);
        const auto paintProgram = [&](const QString& title, const QString& code) {
            paintCaption(painter, painter.camera.mapToScreen(bounds), title, code, painter.theme.makeCodeFont(14));
        };
        if (trail.style == TrailStyle::NeverClear)
            paintProgram(OverlayContext::tr("Never clear"), OverlayContext::tr("// no background()"));
        else if (trail.style == TrailStyle::Fade)
            paintProgram(OverlayContext::tr("See-through background"), QStringLiteral("background(%1, %2);")
                                                                           .arg(painter.theme.isDark() ? 0 : 255)
                                                                           .arg(qRound(255 * settings.fadeOpacity)));
        else
            paintProgram(OverlayContext::tr("Keep %1 positions").arg(settings.trailLength),
                         QStringLiteral("trail.push({x, y});"));
    }
}

void paintPeaks(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    for (const BounceSeries& series : context.pane.bounceSeries) {
        const Body& body = *context.world.findBody(series.bodyId);
        const Vec2 halfExtents = body.computeBounds().halfExtents;
        const QPen ghostPen = painter.makePen(painter.theme.getBodyColor(body), 1.4);
        double labelX = -std::numeric_limits<double>::infinity();
        for (const auto& [position, height] : series.peaks) {
            // Skipping a peak would make the ratio of two adjacent labels wrong.
            if (height < halfExtents.y || std::abs(position.x - labelX) < painter.toWorldLength(44))
                break;
            labelX = position.x;
            const Vec2 bottom = position + Vec2{0, halfExtents.y};
            painter.drawShape(body.shape, position, ghostPen, replaceAlpha(ghostPen.color(), 0.2));
            painter.drawLine(bottom, bottom + Vec2{0, height}, pen);
            painter.addLabel(position - Vec2{0, halfExtents.y},
                             context.units.formatQuantity(std::round(height), dimensions::length),
                             painter.theme.textColor);
        }
        const auto& [position, height] = series.peaks.front();
        const QRectF captionRect = painter.camera.mapToScreen(
            Box::fromMinMax({0, position.y}, position + Vec2{-halfExtents.x, height + halfExtents.y}));
        const QString restitutionText = formatLocalizedNumber(series.restitution);
        if (captionRect.width() > 70 * painter.theme.scale && context.world.settings.linearDamping == 0)
            paintCaption(
                painter, captionRect, OverlayContext::tr("Restitution %1").arg(restitutionText),
                OverlayContext::tr("%1² = %2% of the height")
                    .arg(restitutionText, formatLocalizedNumber(100 * series.restitution * series.restitution)),
                painter.theme.makeFont(14));
    }
}

} // namespace carom::overlay
