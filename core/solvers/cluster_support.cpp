#include "core/solvers/cluster_support.h"

#include "core/geometry/overlap.h"
#include "core/geometry/uniform_grid.h"

#include <algorithm>

namespace carom {
namespace {

constexpr double maxRestingSpeed = 1e-3; // px/frame
constexpr double directionTolerance = 1e-9;

/// Finds the normals of the walls, tiles, fixed bodies and border sides that a body touches and is not leaving.
class SupportFinder {
public:
    explicit SupportFinder(const World& world)
        : world_(world), grid_(world.settings.arenaSize, world.walls.size() + world.bodies.size()) {
        for (int index = 0; index < std::ssize(world.walls); ++index)
            grid_.insertItem(index, computeBounds(world.walls[index]));
        for (int index = 0; index < std::ssize(world.bodies); ++index)
            if (const Body& body = world.bodies[index]; body.isFixed && !body.isSensor())
                grid_.insertItem(getWallCount() + index, body.computeBounds());
    }

    void appendNormals(const Body& body, std::vector<Vec2>& normals) {
        const auto addContact = [&](const OverlapResult& contact, Vec2 obstacleVelocity = {}) {
            if (contact.depth >= -maxContactGap &&
                dot(body.velocity - obstacleVelocity, contact.normal) < maxRestingSpeed &&
                !std::ranges::contains(normals, contact.normal))
                normals.push_back(contact.normal);
        };
        Box bounds = body.computeBounds();
        bounds.halfExtents += Vec2{maxContactGap, maxContactGap};
        for (const int index : grid_.queryCandidates(bounds)) {
            if (index < getWallCount())
                addContact(computeOverlap(body.shape, body.position, world_.walls[index]));
            else {
                const Body& other = world_.bodies[index - getWallCount()];
                addContact(computeOverlap(body.shape, body.position, other.shape, other.position), other.velocity);
            }
        }
        for (const int cellIndex : world_.tileMap.findBlockingCells(bounds, body.team))
            addContact(computeOverlap(body.shape, body.position, world_.tileMap.computeCellBounds(cellIndex)));
        for (EntityRef side{EntityRef::Kind::Border}; side.index < 4; ++side.index)
            if (world_.settings.borderModes[side.index] == BorderMode::Solid)
                addContact(measureBorderContact(body, side));
    }

private:
    int getWallCount() const { return static_cast<int>(world_.walls.size()); }

    OverlapResult measureBorderContact(const Body& body, EntityRef side) const {
        const int axis = side.getAxis();
        const double centerGap =
            side.isMaxSide() ? world_.settings.arenaSize[axis] - body.position[axis] : body.position[axis];
        OverlapResult contact{.depth = body.computeBorderInset(world_.settings.borderContact)[axis] - centerGap};
        contact.normal[axis] = side.isMaxSide() ? -1 : 1;
        return contact;
    }

    const World& world_;
    UniformGrid grid_;
};

/// Returns the nearest vector to `acceleration` that points into none of the surfaces with `normals`.
Vec2 projectOntoFreeDirections(Vec2 acceleration, std::span<const Vec2> normals) {
    const auto isFree = [&](Vec2 candidate) {
        return std::ranges::all_of(
            normals, [&](Vec2 normal) { return dot(candidate, normal) >= -directionTolerance * length(acceleration); });
    };
    if (isFree(acceleration))
        return acceleration;
    for (const Vec2 normal : normals)
        if (const Vec2 sliding = acceleration - normal * dot(acceleration, normal);
            dot(acceleration, normal) < 0 && isFree(sliding))
            return sliding;
    return {};
}

Vec2 computeMeanAcceleration(std::span<const int> memberIds, const World& world) {
    Vec2 force;
    double mass = 0;
    for (const int bodyId : memberIds) {
        const Body& body = *world.findBody(bodyId);
        force += world.computeAcceleration(body) * body.mass;
        mass += body.mass;
    }
    return force / mass;
}

} // namespace

ScopedClusterSupport::ScopedClusterSupport(const BodyClusters& clusters, World& world) : world_(world) {
    std::optional<SupportFinder> finder;
    for (const int firstId : clusters.listCompoundClusters()) {
        const std::span<const int> memberIds = clusters.getMembers(firstId);
        const Vec2 freeAcceleration = computeMeanAcceleration(memberIds, world);
        if (freeAcceleration == Vec2{})
            continue;
        std::vector<Vec2> normals;
        for (const int bodyId : memberIds)
            (finder ? *finder : finder.emplace(world)).appendNormals(*world.findBody(bodyId), normals);
        const Vec2 acceleration = projectOntoFreeDirections(freeAcceleration, normals);
        for (const int bodyId : memberIds) {
            Body& body = *world.findBody(bodyId);
            originalAccelerations_.emplace_back(bodyId, body.acceleration);
            body.acceleration += acceleration - world.computeAcceleration(body);
            if (acceleration == Vec2{} && length(body.velocity) < maxRestingSpeed)
                body.velocity = {};
        }
    }
}

ScopedClusterSupport::~ScopedClusterSupport() {
    for (const auto& [bodyId, acceleration] : originalAccelerations_)
        if (Body* body = world_.findBody(bodyId))
            body->acceleration = acceleration;
}

} // namespace carom
