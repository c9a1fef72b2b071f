#include "ui/render/scene_painter.h"

#include "core/sim/border.h"
#include "ui/render/rasterizer.h"

namespace carom {
namespace {

/// Above this count, walls are thinner, and use `Rasterizer` if it is available.
constexpr std::size_t maxDetailedWalls = 150;

/// Tiles of teams with an even character code get a dot, so that consecutive teams differ in more than color.
void paintTile(WorldPainter& painter, const Box& tileBox, char team) {
    const QColor color = painter.theme.getTeamColor(team);
    painter.qtPainter.setPen(Qt::NoPen);
    painter.qtPainter.setBrush(mixColors(painter.theme.arenaColor, color, 0.36));
    painter.qtPainter.drawRoundedRect(painter.camera.mapToScreen(tileBox).adjusted(0.75, 0.75, -0.75, -0.75), 2, 2);
    if (team % 2 == 0)
        painter.drawShape(Shape::makeCircle(tileBox.halfExtents.x / 7), tileBox.center, Qt::NoPen,
                          mixColors(painter.theme.arenaColor, color, 0.75));
}

/// Fills each horizontal sequence of same-team tiles in `cellRange` with one rectangle.
void paintMergedTiles(WorldPainter& painter, const TileMap& tileMap, const TileMap::CellRange& cellRange) {
    for (int row = cellRange.firstRow; row <= cellRange.lastRow; ++row) {
        const int endCell = tileMap.getCellIndex(cellRange.lastColumn + 1, row);
        for (int firstCell = tileMap.getCellIndex(cellRange.firstColumn, row), lastCell = firstCell;
             firstCell < endCell; firstCell = ++lastCell) {
            const char team = tileMap.teams[firstCell];
            while (lastCell + 1 < endCell && tileMap.teams[lastCell + 1] == team)
                ++lastCell;
            if (team != noTeam)
                painter.qtPainter.fillRect(
                    QRect(painter.mapToScreen(tileMap.computeCellBounds(firstCell).getMin()).toPoint(),
                          painter.mapToScreen(tileMap.computeCellBounds(lastCell).getMax()).toPoint() - QPoint(1, 1)),
                    mixColors(painter.theme.arenaColor, painter.theme.getTeamColor(team), team % 2 == 0 ? 0.6 : 0.3));
        }
    }
}

void paintWall(WorldPainter& painter, const Wall& wall, const QPen& pen) {
    if (!wall.isArc())
        return painter.drawLine(wall.getSegment().from, wall.getSegment().to, pen);
    painter.qtPainter.strokePath(makeWallPath(painter, wall), pen);
}

} // namespace

QPainterPath makeWallPath(const WorldPainter& painter, const Wall& wall) {
    QPolygonF polyline;
    for (const Vec2 point : computePolyline(wall, painter.toWorldLength(0.05)))
        polyline << painter.mapToScreen(point);
    QPainterPath path;
    path.addPolygon(polyline);
    return path;
}

void paintTiles(WorldPainter& painter, const TileMap& tileMap) {
    const Box bounds = painter.camera.getVisibleBounds();
    if (tileMap.tileSize * painter.camera.scale < 16)
        return paintMergedTiles(painter, tileMap, tileMap.computeCellRange(bounds));
    for (const int cellIndex : tileMap.findBlockingCells(bounds, noTeam))
        paintTile(painter, tileMap.computeCellBounds(cellIndex), tileMap.teams[cellIndex]);
}

void paintWalls(WorldPainter& painter, const World& world) {
    std::optional<Rasterizer> rasterizer =
        world.walls.size() > maxDetailedWalls ? Rasterizer::tryCreate(painter) : std::nullopt;
    for (const Wall& wall : world.walls) {
        if (rasterizer)
            rasterizer->drawPolyline(computePolyline(wall, painter.toWorldLength(0.1)), painter.theme.textColor.rgba(),
                                     1.5, 1);
        else
            paintWall(painter, wall,
                      painter.makePen(painter.theme.textColor, world.walls.size() > maxDetailedWalls ? 1.5 : 3));
    }
}

void paintStrobe(WorldPainter& painter, const std::vector<Body>& strobeBodies) {
    for (const Body& body : strobeBodies) {
        if (body.isFixed && body.velocity == Vec2{})
            continue;
        const QColor color = painter.theme.getBodyColor(body);
        painter.drawShape(body.shape, body.position,
                          painter.makePen(replaceAlpha(painter.theme.computeOutlineColor(color), 0.6), 1),
                          replaceAlpha(color, 0.22));
    }
}

void paintSelectionOutline(WorldPainter& painter, const World& world, EntityRef entity, const QPen& pen) {
    if (!world.hasEntity(entity))
        return;
    const QPen haloPen = painter.makePen(replaceAlpha(pen.color(), 0.4 * pen.color().alphaF()), 11);
    if (entity.isWall()) {
        paintWall(painter, world.walls[entity.index], haloPen);
    } else if (entity.kind == EntityRef::Kind::Tile) {
        const Box tileBox = world.tileMap.computeCellBounds(entity.index);
        painter.drawShape(Shape::makeBox(tileBox.halfExtents * 2), tileBox.center, pen);
    } else if (entity.isBody() && world.settings.drawShapes) {
        const Body& body = *world.findBody(entity.index);
        const Vec2 position = body.position + Vec2{1, 1} * world.settings.drawingOffset;
        Shape outlineShape = body.shape;
        outlineShape.halfExtents += Vec2{1, 1} * painter.toWorldLength(4.5);
        for (const Vec2 offset : computeImageOffsets(world.settings, computeBounds(outlineShape, position))) {
            // A polygon has no half extents to enlarge.
            if (body.shape.kind == ShapeKind::Polygon)
                painter.drawShape(body.shape, position + offset, haloPen);
            painter.drawShape(outlineShape, position + offset, pen);
        }
    }
}

void paintHandles(WorldPainter& painter, const std::vector<Handle>& handles) {
    const QPen pen = painter.makePen(painter.theme.accentColor, 1.8);
    for (const Handle& handle : handles) {
        if (handle.kind == Handle::Kind::Velocity) {
            painter.drawLine(handles.front().position, handle.position,
                             painter.makePen(painter.theme.accentColor, 1.6, Qt::DotLine));
            painter.drawShape(Shape::makeCircle(painter.toWorldLength(6)), handle.position, pen,
                              replaceAlpha(painter.theme.arenaColor, 0.6));
        } else if (handle.kind != Handle::Kind::Translate) {
            painter.drawShape(Shape::makeBox(Vec2{1, 1} * painter.toWorldLength(9)), handle.position, pen,
                              painter.theme.arenaColor);
        }
    }
}

} // namespace carom
