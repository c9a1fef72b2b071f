#include "core/sim/scene.h"

#include "core/geometry/overlap.h"
#include "core/geometry/uniform_grid.h"
#include "core/sim/border.h"
#include "core/sim/limits.h"

#include <numeric>
#include <span>

namespace carom {
namespace {

constexpr int maxPlacementAttempts = 300;

Body generateBody(const Spawner& spawner, Rng& rng) {
    Body body = spawner.prototype;
    if (spawner.radiusRange)
        body.shape = Shape::makeCircle(rng.generateInRange(spawner.radiusRange->min, spawner.radiusRange->max));
    if (spawner.massPerRadius > 0)
        body.mass = body.shape.getRadius() * spawner.massPerRadius;
    if (spawner.velocityRange)
        body.velocity = rng.generateInRange(spawner.velocityRange->min, spawner.velocityRange->max);
    if (spawner.speed > 0)
        body.velocity = computeDirection(360 * rng.generateFraction()) * spawner.speed;
    if (spawner.randomColorOpacity > 0) {
        body.color = static_cast<std::uint32_t>(std::ceil(spawner.randomColorOpacity * 255));
        for (int channel = 0; channel < 3; ++channel)
            body.color = body.color << 8U | (40U + rng.generateIndex(200));
    }
    body.position = spawner.position.value_or(Vec2{});
    return clampToLimits(std::move(body));
}

/// Tracks the space that a world's bodies, walls and tiles occupy while new bodies are placed.
class PlacementGrid {
public:
    PlacementGrid(const World& world, std::size_t newBodyCount)
        : world_(world), bodyGrid_(world.settings.arenaSize, world.bodies.size() + newBodyCount),
          wallGrid_(world.settings.arenaSize, std::min<std::size_t>(world.walls.size(), 1024)) {
        for (int i = 0; i < std::ssize(world.walls); ++i)
            wallGrid_.insertItem(i, computeBounds(world.walls[i]));
        for (const Body& body : world.bodies)
            if (!body.isSensor())
                insertBody(body);
    }

    /// Inserts `body` and returns true, unless it overlaps a body, a wall or a blocking tile. `body` must
    /// outlive the grid.
    bool tryInsertBody(const Body& body) {
        if (overlapsBody(body) || overlapsWall(body) || overlapsTile(body))
            return false;
        insertBody(body);
        return true;
    }

private:
    void insertBody(const Body& body) {
        for (const Vec2 offset : computeImageOffsets(world_.settings, body.computeBounds())) {
            bodyGrid_.insertItem(static_cast<int>(entries_.size()), computeBounds(body.shape, body.position + offset));
            entries_.push_back({&body.shape, body.position + offset});
        }
    }

    /// A circle and a box are kept apart by their bounds, so that a seed keeps its positions.
    bool overlapsBody(const Body& body) {
        const Box box = body.computeBounds();
        return std::ranges::any_of(bodyGrid_.queryCandidates(box), [&](int i) {
            const auto& [shape, position] = entries_[i];
            if (shape->kind == ShapeKind::Circle && body.shape.kind == ShapeKind::Circle)
                return distance(body.position, position) < body.shape.getRadius() + shape->getRadius();
            return computeOverlap(box, computeBounds(*shape, position)).isOverlapping &&
                   ((shape->isCircleOrAlignedBox() && body.shape.isCircleOrAlignedBox()) ||
                    computeOverlap(body.shape, body.position, *shape, position).isOverlapping);
        });
    }

    bool overlapsWall(const Body& body) {
        return std::ranges::any_of(wallGrid_.queryCandidates(body.computeBounds()), [&](int i) {
            return computeOverlap(body.shape, body.position, world_.walls[i]).isOverlapping;
        });
    }

    bool overlapsTile(const Body& body) const {
        const TileMap& tileMap = world_.tileMap;
        return std::ranges::any_of(tileMap.findBlockingCells(body.computeBounds(), body.team), [&](int cellIndex) {
            return computeOverlap(body.computeBounds(), tileMap.computeCellBounds(cellIndex)).isOverlapping;
        });
    }

    struct Entry {
        const Shape* shape;
        Vec2 position;
    };

    const World& world_;
    UniformGrid bodyGrid_;
    UniformGrid wallGrid_;
    std::vector<Entry> entries_;
};

/// Moves `body` so that the center of its bounds, which for a polygon differs from its position, is at `point`.
void centerBoundsAt(Body& body, Vec2 point) {
    body.position = point - computeBounds(body.shape, {}).center;
}

/// Places `bodies` in order until one fails `maxPlacementAttempts` times. Returns the number placed.
std::size_t placeByRejectionSampling(World& world, std::span<Body> bodies, Range<Vec2> region) {
    PlacementGrid placementGrid(world, bodies.size());
    const auto tryPlaceBody = [&](Body& body) {
        const Vec2 halfExtents = body.computeBounds().halfExtents;
        const Vec2 availableSize = region.max - region.min - halfExtents * 2;
        for (int attempt = 0; attempt < maxPlacementAttempts && availableSize.x >= 0 && availableSize.y >= 0;
             ++attempt) {
            centerBoundsAt(body, world.rng.generateInRange(region.min + halfExtents, region.max - halfExtents));
            if (placementGrid.tryInsertBody(body))
                return true;
        }
        return false;
    };
    return std::ranges::find_if_not(bodies, tryPlaceBody) - bodies.begin();
}

/// Places `bodies` in random cells of a lattice, which packs more densely than rejection sampling. Returns the number
/// placed.
std::size_t placeOnLattice(World& world, std::span<Body> bodies, Range<Vec2> region) {
    Vec2 minCellSize;
    for (const Body& body : bodies)
        minCellSize =
            clampComponents(body.computeBounds().halfExtents * 2.01, minCellSize, world.settings.arenaSize * 2);
    const Vec2 regionSize = region.max - region.min;
    const double columnCount = std::floor(regionSize.x / minCellSize.x);
    const double rowCount = std::floor(regionSize.y / minCellSize.y);
    if (columnCount < 1 || rowCount < 1 || columnCount * rowCount > 16.0 * limits::maxBodyCount)
        return 0;

    std::vector<int> freeCells(static_cast<std::size_t>(columnCount * rowCount));
    std::iota(freeCells.begin(), freeCells.end(), 0);
    PlacementGrid placementGrid(world, bodies.size());
    std::size_t placedCount = 0;
    while (placedCount < bodies.size() && !freeCells.empty()) {
        std::swap(freeCells[world.rng.generateIndex(static_cast<int>(freeCells.size()))], freeCells.back());
        const Vec2 cellCenter{std::fmod(freeCells.back(), columnCount) + 0.5,
                              std::floor(freeCells.back() / columnCount) + 0.5};
        freeCells.pop_back();
        centerBoundsAt(bodies[placedCount], region.min + Vec2{cellCenter.x * regionSize.x / columnCount,
                                                              cellCenter.y * regionSize.y / rowCount});
        placedCount += placementGrid.tryInsertBody(bodies[placedCount]) ? 1 : 0;
    }
    return placedCount;
}

/// On a track, free bodies get a strip that is just as high as the highest of them.
Range<Vec2> computeSpawnRegion(const Settings& settings, const Spawner& spawner, const std::vector<Body>& bodies) {
    Range<Vec2> region = spawner.region.value_or(Range<Vec2>{{}, settings.arenaSize});
    if (!settings.hasTrack || spawner.prototype.isFixed)
        return region;
    double halfHeight = 0;
    for (const Body& body : bodies)
        halfHeight = std::max(halfHeight, body.computeBounds().halfExtents.y + 1e-6);
    region.min.y = settings.arenaSize.y / 2 - halfHeight;
    region.max.y = settings.arenaSize.y / 2 + halfHeight;
    return region;
}

/// Positions `bodies` in `region`, and removes those that do not fit.
void placeBodies(World& world, std::vector<Body>& bodies, Range<Vec2> region) {
    const std::size_t sampledCount = placeByRejectionSampling(world, bodies, region);
    if (sampledCount == bodies.size())
        return;
    std::vector<Body> latticeBodies = bodies;
    latticeBodies.resize(placeOnLattice(world, latticeBodies, region));
    bodies.resize(sampledCount);
    if (latticeBodies.size() > bodies.size())
        bodies = std::move(latticeBodies);
}

} // namespace

void spawnBodies(World& world, const Spawner& spawner) {
    std::vector<Body> bodies(
        std::min<std::size_t>(spawner.getSpawnCount(world), limits::maxBodyCount - world.bodies.size()));
    std::ranges::generate(bodies, [&] { return generateBody(spawner, world.rng); });
    if (!spawner.position)
        placeBodies(world, bodies, computeSpawnRegion(world.settings, spawner, bodies));
    for (Body& body : bodies)
        world.addBody(std::move(body));
    constrainToTrack(world);
}

World buildWorld(const Scene& scene) {
    World world = scene.world;
    for (const Spawner& spawner : scene.spawners)
        spawnBodies(world, spawner);
    return world;
}

Scene makeScene(World world) {
    for (Body& body : world.bodies)
        body = clampToLimits(std::move(body));
    return {{.settings = world.settings,
             .bodies = std::move(world.bodies),
             .walls = std::move(world.walls),
             .tileMap = std::move(world.tileMap),
             .rng = world.rng,
             .nextBodyId = world.nextBodyId,
             .pointerPosition = world.pointerPosition}};
}

Body clampToLimits(Body body) {
    body.position = clampSymmetric(body.position, limits::maxCoordinate);
    body.velocity = clampSymmetric(body.velocity, limits::maxSpeed);
    body.mass = std::clamp(body.mass, limits::minMass, limits::maxMass);
    // The size limits apply to a circle's radius, and to the full width and height of other shapes.
    const Vec2 halfExtentsPerSize = body.shape.kind == ShapeKind::Circle ? Vec2{1, 1} : Vec2{0.5, 0.5};
    body.shape.halfExtents = clampComponents(body.shape.halfExtents, halfExtentsPerSize * limits::minSize,
                                             halfExtentsPerSize * limits::maxCoordinate);
    if (body.isSensor())
        body.velocity = {};
    body.hitCount = 0;
    body.lastHitEntity = {};
    body.lastHitTime = 0;
    return body;
}

} // namespace carom
