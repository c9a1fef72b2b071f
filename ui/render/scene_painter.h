#pragma once

#include "ui/render/render_state.h"
#include "ui/render/world_painter.h"

namespace carom {

/// Returns the open screen path along `wall`.
QPainterPath makeWallPath(const WorldPainter& painter, const Wall& wall);

/// Marks each side as solid, wrapping or open. Does nothing if all are solid.
void paintBorder(WorldPainter& painter, const Settings& settings);
/// Paints the track, with a scale in `units`. Does nothing unless the world has one.
void paintTrack(WorldPainter& painter, const World& world, const Units& units);

/// Paints each of `sensors` as a region, with its count and its bar.
void paintSensors(WorldPainter& painter, const Settings& settings, const std::vector<const Body*>& sensors);
void paintTiles(WorldPainter& painter, const TileMap& tileMap);
void paintWalls(WorldPainter& painter, const World& world);
void paintTrails(WorldPainter& painter, const World& world);

/// If `hitBodyIds` is not null, paints the bodies as hit-test targets: at opacity 0.7 if listed, else 0.2. Ignores
/// `hitBodyIds` if there are more than 150 free bodies.
void paintBodies(WorldPainter& painter, const World& world, const std::vector<int>* hitBodyIds = nullptr);
void paintStrobe(WorldPainter& painter, const std::vector<Body>& strobeBodies);

/// Outlines a selected or hovered `entity`. Does nothing if it is not in `world`.
void paintSelectionOutline(WorldPainter& painter, const World& world, EntityRef entity, const QPen& pen);
/// The first of `handles` must be the one that moves the whole entity; it is the origin of the velocity line.
void paintHandles(WorldPainter& painter, const std::vector<Handle>& handles);

} // namespace carom
