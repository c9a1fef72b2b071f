#include "core/sim/input.h"

#include "core/sim/limits.h"

#include <utility>

namespace carom {
namespace {

constexpr double splitSpeed = 1;         // px/frame, on each axis
constexpr double minSplitHalfExtent = 4; // px

void applyRequest(const input::SetProperty& request, World& world) {
    if (request.target == EntityRef::fromBody(0)) {
        for (const Body& body : world.bodies)
            request.accessor->setValue(world, EntityRef::fromBody(body.id), request.value);
    } else if (!request.target || world.hasEntity(request.target)) {
        request.accessor->setValue(world, request.target, request.value);
    }
}

void applyRequest(const input::SpawnBodies& request, World& world) {
    spawnBodies(world, *request.spawner);
}

void applyRequest(const input::ShootBody& request, World& world) {
    if (Body* body = world.findBody(request.bodyId); body && !body->isFixed)
        body->velocity += (request.targetPosition - body->position) * world.settings.shotFraction;
}

void applyRequest(const input::SetButton& request, World& world) {
    world.isButtonDown = request.isDown;
}

void applyRequest(const input::MovePointer& request, World& world) {
    world.pointerPosition = request.position;
}

void applyRequest(const input::UpsertBody& request, World& world) {
    if (Body* body = world.findBody(request.body->id)) {
        Body replacement = *request.body;
        replacement.hitCount = body->hitCount;
        replacement.lastHitEntity = body->lastHitEntity;
        replacement.lastHitTime = body->lastHitTime;
        *body = std::move(replacement);
    } else if (request.body->id == 0 && world.bodies.size() < limits::maxBodyCount) {
        world.addBody(*request.body);
    }
}

void applyRequest(const input::UpsertWall& request, World& world) {
    if (world.hasEntity(EntityRef::fromWall(request.wallIndex)))
        world.walls[request.wallIndex] = request.wall;
    else if (world.walls.size() < limits::maxWallCount)
        world.walls.push_back(request.wall);
}

void applyRequest(const input::PaintTile& request, World& world) {
    world.tileMap.setTile(request.column, request.row, request.team);
}

/// `InputBatch` removes bodies itself.
void applyRequest(const input::RemoveEntity& request, World& world) {
    const EntityRef entity = request.entity;
    if (!world.hasEntity(entity))
        return;
    if (entity.isWall())
        world.walls.erase(world.walls.begin() + entity.index);
    else if (entity.isTile())
        world.tileMap.teams[entity.index] = noTeam;
}

void applyRequest(const input::SplitBody& request, World& world) {
    const Body* existingBody = world.findBody(request.bodyId);
    if (!existingBody || !canSplitBody(*existingBody) || world.bodies.size() + 3 > limits::maxBodyCount)
        return;
    const Body originalBody = *existingBody;
    world.removeBodies({request.bodyId});
    // The four velocity offsets sum to zero, so momentum is conserved.
    for (const Vec2 cornerSigns : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        Body fragment = originalBody;
        fragment.shape.halfExtents *= 0.5;
        fragment.mass /= 4;
        fragment.position +=
            {cornerSigns.x * fragment.shape.halfExtents.x, cornerSigns.y * fragment.shape.halfExtents.y};
        fragment.velocity += cornerSigns * splitSpeed;
        world.addBody(clampToLimits(std::move(fragment)));
    }
}

void applyRequest(const input::StyleBody& request, World& world) {
    if (Body* body = world.findBody(request.bodyId)) {
        BodyProperties properties = body->getProperties();
        properties.name = request.name;
        body->setProperties(std::move(properties));
        body->color = request.color;
    }
}

bool wakesBodies(const Input& input) {
    if (const auto* setInput = std::get_if<input::SetProperty>(&input))
        return setInput->accessor->affectsMotion;
    return !std::holds_alternative<input::MovePointer>(input) && !std::holds_alternative<input::StyleBody>(input);
}

} // namespace

Input makeUpsertBodyInput(Body body) {
    return input::UpsertBody{std::make_shared<const Body>(clampToLimits(std::move(body)))};
}

input::StyleBody makeStyleInput(const Body& body) {
    return {body.id, body.getProperties().name, body.color};
}

bool canSplitBody(const Body& body) {
    return body.shape.kind == ShapeKind::Box && body.shape.angle == 0 &&
           std::min(body.shape.halfExtents.x, body.shape.halfExtents.y) >= minSplitHalfExtent;
}

void applyInput(const Input& input, World& world) {
    applyInputs(std::span(&input, 1), world);
}

void InputBatch::addInput(const Input& input) {
    wakesBodies_ |= wakesBodies(input);
    if (const auto* removal = std::get_if<input::RemoveEntity>(&input); removal && removal->entity.isBody())
        return removedBodyIds_.push_back(removal->entity.index);
    world_.removeBodies(std::exchange(removedBodyIds_, {}));
    std::visit([this](const auto& request) { applyRequest(request, world_); }, input);
}

void InputBatch::flushInputs() {
    world_.removeBodies(std::exchange(removedBodyIds_, {}));
    constrainToTrack(world_);
    if (std::exchange(wakesBodies_, false))
        world_.contactCache.wakeAll();
}

} // namespace carom
