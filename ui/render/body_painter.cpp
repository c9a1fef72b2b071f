#include "core/lesson/display_text.h"
#include "core/sim/border.h"
#include "ui/render/rasterizer.h"
#include "ui/render/scene_painter.h"

#include <numbers>
#include <ranges>

namespace carom {
namespace {

/// Above these counts, bodies have no labels, and use `Rasterizer` if it is available.
constexpr std::size_t maxDetailedFreeBodies = 150;
constexpr std::size_t maxDetailedFixedBodies = 600;

constexpr std::size_t maxAlwaysLabeledBodies = 40;
constexpr std::size_t maxFastPathLabelCount = 3;
constexpr std::size_t maxNumberedFixedBodies = 8;
constexpr int maxHitDotCount = 5;
constexpr double fixedFillFraction = 0.3; ///< The share of a fixed body's color in its fill.

// In logical px.
constexpr double minLabeledRadius = 5;
constexpr double minNumberedBodyHeight = 48;
constexpr double minHatchedRadius = 6;
constexpr double hatchSpacing = 7;

void paintCenteredText(WorldPainter& painter, Vec2 position, double screenRadius, const QString& text,
                       const QColor& fillColor) {
    const double fontSize = std::min(screenRadius * (text.size() > 2 ? 0.8 : 1.15) / painter.theme.scale, 17.0);
    if (screenRadius < minLabeledRadius || !painter.camera.viewRect.contains(painter.mapToScreen(position)))
        return;
    painter.qtPainter.setFont(painter.theme.makeFont(fontSize, true));
    painter.qtPainter.setPen(
        Theme::computeContrastColor(mixColors(painter.theme.arenaColor, fillColor, fillColor.alphaF())));
    painter.qtPainter.drawText(QRectF(painter.mapToScreen(position), QSizeF()), Qt::AlignCenter | Qt::TextDontClip,
                               text);
}

/// Returns half the smaller dimension of `shape`, in logical px.
double computeScreenRadius(const WorldPainter& painter, const Shape& shape) {
    const Vec2 halfExtents = shape.polygon ? computeBounds(shape, {}).halfExtents : shape.halfExtents;
    return std::min(halfExtents.x, halfExtents.y) * painter.camera.scale;
}

/// Paints a dot for each of `body.hitsUntilBreak`, or their count if there are many.
void paintRemainingHits(WorldPainter& painter, const Body& body, Vec2 position, const QColor& fillColor) {
    const double screenRadius = computeScreenRadius(painter, body.shape);
    if (body.hitsUntilBreak > maxHitDotCount)
        return paintCenteredText(painter, position, 1.3 * screenRadius, QStringLiteral("●%1").arg(body.hitsUntilBreak),
                                 fillColor);
    const double halfWidth = body.shape.polygon ? screenRadius / painter.camera.scale : body.shape.halfExtents.x;
    const double dotRadius = std::min({painter.toWorldLength(4), 0.35 * screenRadius / painter.camera.scale,
                                       halfWidth / (1.7 * body.hitsUntilBreak)});
    const QColor dotColor =
        Theme::computeContrastColor(mixColors(painter.theme.arenaColor, fillColor, fillColor.alphaF()));
    for (int i = 0; i < body.hitsUntilBreak; ++i) {
        const Vec2 offset{(i - (body.hitsUntilBreak - 1) / 2.0) * 3 * dotRadius, 0};
        painter.drawShape(Shape::makeCircle(dotRadius), position + rotateVector(offset, body.shape.angle), Qt::NoPen,
                          dotColor);
    }
}

/// Draws diagonal lines across the visible part of `shape`. They are cut here, since not every export can clip.
void paintHatching(const WorldPainter& painter, const Shape& shape, Vec2 position, const QPen& pen) {
    const QPolygonF outline = painter.makeScreenPath(shape, position).toFillPolygon();
    const QRectF visibleRect = outline.boundingRect() & painter.camera.viewRect;
    if (visibleRect.isEmpty())
        return;
    // Each line has a constant x + y, and moves with the body.
    const auto sumCoordinates = [](QPointF point) { return point.x() + point.y(); };
    const double spacing = hatchSpacing * std::numbers::sqrt2 * painter.theme.scale;
    const double origin = sumCoordinates(painter.mapToScreen(position));
    QList<QPointF> endpoints;
    for (auto lineIndex = static_cast<int>(std::ceil((sumCoordinates(visibleRect.topLeft()) - origin) / spacing));
         origin + lineIndex * spacing < sumCoordinates(visibleRect.bottomRight()); ++lineIndex) {
        const qsizetype firstIndex = endpoints.size();
        for (const auto& [from, to] : outline | std::views::pairwise) {
            const double fromOffset = sumCoordinates(from) - (origin + lineIndex * spacing);
            const double toOffset = sumCoordinates(to) - (origin + lineIndex * spacing);
            if ((fromOffset < 0) != (toOffset < 0))
                endpoints << from + (to - from) * (fromOffset / (fromOffset - toOffset));
        }
        std::ranges::sort(endpoints.begin() + firstIndex, endpoints.end(), {}, &QPointF::x);
    }
    painter.qtPainter.setPen(pen);
    painter.qtPainter.drawLines(endpoints);
}

/// A fixed body has a pale fill and a thick outline. An unbreakable one is also hatched. Returns the fill color.
QColor paintBodyShape(const WorldPainter& painter, const Body& body, Vec2 position,
                      const std::vector<int>* hitBodyIds) {
    const QColor color = painter.theme.getBodyColor(body);
    const QColor outlineColor = painter.theme.computeOutlineColor(color);
    const bool isHit = hitBodyIds && std::ranges::contains(*hitBodyIds, body.id);
    const bool isHatched = body.isFixed && body.hitsUntilBreak == 0;
    const QColor fillColor = hitBodyIds ? replaceAlpha(color, isHit ? 0.7 : 0.2)
                             : body.isFixed
                                 ? mixColors(painter.theme.arenaColor, color, (isHatched ? 1 : 2) * fixedFillFraction)
                                 : color;
    const double screenRadius = computeScreenRadius(painter, body.shape);
    const double outlineWidth = isHit ? 3.5 : body.isFixed ? std::clamp(screenRadius / 2, 1.3, 2.2) : 1.3;
    painter.drawShape(body.shape, position, painter.makePen(outlineColor, outlineWidth), fillColor);
    if (isHatched && screenRadius >= minHatchedRadius)
        paintHatching(painter, body.shape, position, painter.makePen(replaceAlpha(outlineColor, 0.4), 1));
    return fillColor;
}

/// `peerCount` is the number of fixed bodies if `body` is fixed, and otherwise of free bodies.
void paintDetailedBody(WorldPainter& painter, const Settings& settings, const Body& body, std::size_t peerCount,
                       const std::vector<int>* hitBodyIds) {
    const Vec2 position = body.position + Vec2{1, 1} * settings.drawingOffset;
    const Box bounds = computeBounds(body.shape, position);
    const QRectF screenRect = painter.camera.mapToScreen(bounds);
    const bool isNamed = !body.getProperties().name.empty();
    const bool isLabeled = peerCount <= maxAlwaysLabeledBodies || screenRect.height() > 24;
    const bool isNumbered =
        !isNamed && (body.isFixed ? peerCount <= maxNumberedFixedBodies
                                  : peerCount <= maxAlwaysLabeledBodies ||
                                        screenRect.height() > minNumberedBodyHeight * painter.theme.scale);
    // The lines of a test of shapes meet at the center.
    const Vec2 numberOffset{0, hitBodyIds && !body.shape.polygon
                                   ? 0.55 * computeScreenRadius(painter, body.shape) / painter.camera.scale
                                   : 0};
    for (const Vec2 offset : computeImageOffsets(settings, bounds)) {
        const QColor fillColor = paintBodyShape(painter, body, position + offset, hitBodyIds);
        if (body.hitsUntilBreak > 0)
            paintRemainingHits(painter, body, position + offset, fillColor);
        else if (isNumbered)
            paintCenteredText(painter, position + offset + numberOffset, computeScreenRadius(painter, body.shape),
                              QString::number(body.id), fillColor);
    }
    if (isNamed && (isLabeled || body.isFixed))
        painter.addLabel({bounds.center.x, hitBodyIds ? bounds.getMax().y : bounds.getMin().y},
                         DisplayText::formatName(body), painter.theme.textColor, {0, hitBodyIds ? 1.0 : -1.0});
    // The bounds of a slanted fixed body, such as a ramp, cover much free space.
    if (!hitBodyIds && peerCount <= maxAlwaysLabeledBodies && (!body.isFixed || body.shape.isCircleOrAlignedBox()))
        painter.labelLayout.reserveRect(screenRect);
}

/// Paints either the free bodies, or the fixed ones other than sensors.
void paintBodiesFast(WorldPainter& painter, const World& world, bool isFixed) {
    std::optional<Rasterizer> rasterizer = Rasterizer::tryCreate(painter);
    const bool hasSeam = world.settings.wrapsAxis(0) || world.settings.wrapsAxis(1);
    const Vec2 drawingOffset = Vec2{1, 1} * world.settings.drawingOffset;
    QColor bodyColor;
    QColor fillColor;
    QColor outlineColor;
    for (const Body& body : world.bodies) {
        if (body.isFixed != isFixed || (isFixed && body.isSensor()))
            continue;
        if (const QColor color = painter.theme.getBodyColor(body); color != bodyColor) {
            bodyColor = color;
            fillColor = isFixed ? mixColors(painter.theme.arenaColor, color, fixedFillFraction) : color;
            outlineColor = painter.theme.computeOutlineColor(color);
        }
        const double outlineWidth =
            (isFixed ? 2 : 1) * std::min(1.0, body.shape.halfExtents.x * painter.camera.scale / 4);
        const auto paintAt = [&](Vec2 position) {
            if (rasterizer && body.shape.isCircleOrAlignedBox())
                rasterizer->drawSolidShape(body.shape, position, fillColor.rgba(), outlineColor.rgba(), outlineWidth);
            else
                painter.drawShape(body.shape, position, QPen(outlineColor, outlineWidth), fillColor);
        };
        const Vec2 position = body.position + drawingOffset;
        if (!hasSeam)
            paintAt(position);
        else
            for (const Vec2 offset : computeImageOffsets(world.settings, computeBounds(body.shape, position)))
                paintAt(position + offset);
    }
}

/// Paints many free bodies. The first few that have both a name and their own trail style are labeled.
void paintManyBodies(WorldPainter& painter, const World& world) {
    paintBodiesFast(painter, world, false);
    const auto isFollowed = [](const Body& body) {
        return body.sharedProperties && !body.isFixed && body.sharedProperties->trailStyle &&
               !body.sharedProperties->name.empty();
    };
    for (const Body& body : world.bodies | std::views::filter(isFollowed) | std::views::take(maxFastPathLabelCount))
        paintDetailedBody(painter, world.settings, body, 1, nullptr);
}

} // namespace

void paintBodies(WorldPainter& painter, const World& world, const std::vector<int>* hitBodyIds) {
    if (!world.settings.drawShapes)
        return;
    std::vector<const Body*> sensors;
    std::vector<const Body*> fixedBodies;
    for (const Body& body : world.bodies)
        if (body.isFixed)
            (body.isSensor() ? sensors : fixedBodies).push_back(&body);
    const std::size_t freeBodyCount = world.bodies.size() - sensors.size() - fixedBodies.size();

    paintSensors(painter, world.settings, sensors);
    if (fixedBodies.size() > maxDetailedFixedBodies)
        paintBodiesFast(painter, world, true);
    else
        for (const Body* body : fixedBodies)
            paintDetailedBody(painter, world.settings, *body, fixedBodies.size(), hitBodyIds);
    if (freeBodyCount > maxDetailedFreeBodies)
        return paintManyBodies(painter, world);
    for (const Body& body : world.bodies)
        if (!body.isFixed)
            paintDetailedBody(painter, world.settings, body, freeBodyCount, hitBodyIds);
}

} // namespace carom
