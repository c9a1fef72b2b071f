#include "core/sim/border.h"
#include "ui/render/rasterizer.h"
#include "ui/render/scene_painter.h"

namespace carom {
namespace {

constexpr double oldestOpacity = 0.2;
constexpr double oldestOpacityOnDark = 0.55;
constexpr std::size_t maxVectorTrails = 12;
constexpr std::size_t opacityStepCount = 16;

/// A part of a trail that crosses no seam.
struct TrailSection {
    std::size_t firstIndex = 0; ///< In the whole trail.
    std::vector<Vec2> points;
};

/// Splits `points` at each seam. The sections on both sides get the point beyond it, so that they reach the border.
std::vector<TrailSection> splitAtSeams(const std::vector<Vec2>& points, const Settings& settings) {
    if (!settings.wrapsAxis(0) && !settings.wrapsAxis(1))
        return {{0, points}};
    std::vector<TrailSection> sections{{0, {points.front()}}};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 image = findNearestImage(settings, points[i], points[i - 1]);
        sections.back().points.push_back(image);
        if (image != points[i])
            sections.push_back({i - 1, {points[i - 1] + points[i] - image, points[i]}});
    }
    return sections;
}

void paintTrailLine(WorldPainter& painter, const TrailSection& section, std::size_t trailPointCount,
                    const QColor& color) {
    const std::vector<Vec2>& points = section.points;
    const double minOpacity = painter.theme.isDark() ? oldestOpacityOnDark : oldestOpacity;
    const std::size_t chunkSize = trailPointCount / opacityStepCount + 1;
    for (std::size_t firstIndex = 0; firstIndex + 1 < points.size(); firstIndex += chunkSize) {
        QPolygonF polyline;
        for (std::size_t i = firstIndex; i <= firstIndex + chunkSize && i < points.size(); ++i)
            polyline << painter.mapToScreen(points[i]);
        const double fraction =
            static_cast<double>(section.firstIndex + firstIndex + chunkSize) / static_cast<double>(trailPointCount);
        QPen pen = painter.makePen(replaceAlpha(color, std::lerp(minOpacity, 1, fraction)), 2.5);
        pen.setCapStyle(Qt::FlatCap);
        painter.qtPainter.setPen(pen);
        painter.qtPainter.drawPolyline(polyline);
    }
}

/// Paints a dot, or a copy of the shape of `body`, at each point of `trail`. The `Fade` style multiplies the opacity by
/// 1 - `fadeRate` per point of age.
void paintTrailShapes(WorldPainter& painter, std::optional<Rasterizer>& rasterizer, const Trail& trail,
                      const Body& body, double fadeRate) {
    const bool isDotStyle = trail.style == TrailStyle::Dots;
    const Shape shape = isDotStyle ? Shape::makeCircle(painter.toWorldLength(2.2)) : body.shape;
    const QColor color = replaceAlpha(painter.theme.getBodyColor(body), 1);
    const QColor outlineColor = isDotStyle ? color : painter.theme.computeOutlineColor(color);
    const auto pointCount = static_cast<double>(trail.points.size());
    double age = pointCount;
    for (const Vec2 point : trail.points) {
        --age;
        double opacity = isDotStyle ? std::lerp(1, 2 * oldestOpacity, age / pointCount) : 1;
        if (trail.style == TrailStyle::Fade)
            opacity = std::pow(1 - fadeRate, age);
        const QColor fillColor = mixColors(painter.theme.arenaColor, color, opacity);
        const QColor fadedOutlineColor = mixColors(painter.theme.arenaColor, outlineColor, opacity);
        if (rasterizer && shape.isCircleOrAlignedBox())
            rasterizer->drawSolidShape(shape, point, fillColor.rgba(), fadedOutlineColor.rgba(), 1);
        else
            painter.drawShape(shape, point, QPen(fadedOutlineColor, 1), fillColor);
    }
}

} // namespace

void paintTrails(WorldPainter& painter, const World& world) {
    std::optional<Rasterizer> rasterizer = Rasterizer::tryCreate(painter);
    for (const Trail& trail : world.trails) {
        const Body& body = *world.findBody(trail.bodyId);
        const QColor color = painter.theme.getBodyColor(body);
        if (trail.style != TrailStyle::Line) {
            paintTrailShapes(painter, rasterizer, trail, body, world.settings.fadeOpacity);
        } else if (rasterizer && world.trails.size() > maxVectorTrails) {
            for (const TrailSection& section : splitAtSeams(trail.points, world.settings)) {
                const double fraction =
                    static_cast<double>(section.firstIndex) / static_cast<double>(trail.points.size());
                rasterizer->drawPolyline(section.points, color.rgba(), 2, std::lerp(oldestOpacity, 1, fraction));
            }
        } else {
            // In an interpolated frame, `body.position` is ahead of the last trail point.
            std::vector<Vec2> points = trail.points;
            points.push_back(body.position);
            for (const TrailSection& section : splitAtSeams(points, world.settings))
                paintTrailLine(painter, section, points.size(), color);
        }
    }
}

} // namespace carom
