#include "core/sim/world.h"

#include <bit>
#include <utility>

namespace carom {

Body& World::addBody(Body body) {
    body.id = nextBodyId++;
    return bodies.emplace_back(std::move(body));
}

const Body* World::findBody(int bodyId) const {
    // Ids are contiguous until a body is removed, so a direct index usually avoids the binary search.
    const auto expectedIndex = bodies.empty() ? bodies.size() : static_cast<std::size_t>(bodyId - bodies.front().id);
    if (expectedIndex < bodies.size() && bodies[expectedIndex].id == bodyId)
        return &bodies[expectedIndex];
    const auto match = std::ranges::lower_bound(bodies, bodyId, {}, &Body::id);
    return match != bodies.end() && match->id == bodyId ? &*match : nullptr;
}

Body* World::findBody(int bodyId) {
    return const_cast<Body*>(std::as_const(*this).findBody(bodyId));
}

const Body* World::findFirstFreeBody() const {
    const auto freeBody = std::ranges::find(bodies, false, &Body::isFixed);
    return freeBody != bodies.end() ? &*freeBody : nullptr;
}

const Body* World::findDefaultBody() const {
    const Body* freeBody = findFirstFreeBody();
    return freeBody || bodies.empty() ? freeBody : &bodies.front();
}

void World::removeBodies(std::vector<int> bodyIds) {
    if (bodyIds.empty())
        return;
    std::ranges::sort(bodyIds);
    std::erase_if(bodies, [&](const Body& body) { return std::ranges::binary_search(bodyIds, body.id); });
    std::erase_if(trails, [&](const Trail& trail) { return std::ranges::binary_search(bodyIds, trail.bodyId); });
}

bool World::hasEntity(EntityRef entity) const {
    switch (entity.kind) {
    case EntityRef::Kind::None: return false;
    case EntityRef::Kind::Body: return findBody(entity.index) != nullptr;
    case EntityRef::Kind::Border: return true;
    case EntityRef::Kind::Wall: return entity.index < std::ssize(walls);
    case EntityRef::Kind::Tile:
        return entity.index < std::ssize(tileMap.teams) && tileMap.teams[entity.index] != noTeam;
    }
    return false;
}

bool World::usesPointer() const {
    return settings.maxEasingFraction > 0 || std::ranges::any_of(bodies, &Body::followsPointer);
}

void World::recordImpact(const Impact& impact) {
    const auto recordHit = [&](int bodyId, EntityRef other) {
        if (Body* body = findBody(bodyId)) {
            ++body->hitCount;
            body->lastHitEntity = other;
            body->lastHitTime = impact.time;
        }
    };
    recordHit(impact.bodyId, impact.other);
    if (impact.other.isBody())
        recordHit(impact.other.index, EntityRef::fromBody(impact.bodyId));
    ++impactCount;
}

const Impact* World::findLatestImpact(int bodyId) const {
    const auto match = std::find_if(recentImpacts.rbegin(), recentImpacts.rend(),
                                    [bodyId](const Impact& impact) { return bodyId == 0 || impact.hasBody(bodyId); });
    return match == recentImpacts.rend() ? nullptr : &*match;
}

void constrainToTrack(World& world) {
    if (!world.settings.hasTrack)
        return;
    for (Body& body : world.bodies) {
        if (body.isFixed)
            continue;
        body.position.y = world.settings.arenaSize.y / 2;
        body.velocity.y = 0;
    }
}

const Trail* World::findTrail(int bodyId) const {
    const auto match = std::ranges::find(trails, bodyId, &Trail::bodyId);
    return match == trails.end() ? nullptr : &*match;
}

std::size_t estimateByteCount(const World& world) {
    std::size_t byteCount = sizeof(World) + world.bodies.size() * sizeof(Body) + world.walls.size() * sizeof(Wall) +
                            world.tileMap.teams.size() + world.recentImpacts.size() * sizeof(Impact) +
                            world.contactCache.computeByteSize();
    for (const Trail& trail : world.trails)
        byteCount += sizeof(Trail) + (trail.points.size() + 1) * sizeof(Vec2);
    return byteCount;
}

std::uint64_t computeHash(const World& world) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    const auto mixWord = [&hash](std::uint64_t word) { hash = std::rotl(hash ^ word, 23) * 0x100000001B3U; };
    const auto mixVector = [&mixWord](Vec2 v) {
        mixWord(std::bit_cast<std::uint64_t>(v.x));
        mixWord(std::bit_cast<std::uint64_t>(v.y));
    };
    for (const Body& body : world.bodies) {
        mixWord(std::uint64_t{body.hitsUntilBreak} << 32U | static_cast<std::uint32_t>(body.id));
        for (const Vec2 v : {body.position, body.velocity, body.acceleration, body.shape.halfExtents})
            mixVector(v);
        if (body.isSensor())
            mixWord(body.hitCount);
    }
    for (const Trail& trail : world.trails)
        std::ranges::for_each(trail.points, mixVector);
    std::ranges::for_each(world.tileMap.teams, mixWord);
    mixWord(world.rng.state);
    mixWord(world.impactCount);
    return hash;
}

} // namespace carom
