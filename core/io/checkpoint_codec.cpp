#include "core/io/checkpoint_codec.h"

#include "core/io/binary_archive.h"
#include "core/lesson/parameters.h"

#include <QCryptographicHash>

namespace carom {
namespace {

constexpr int layoutVersion = 2;
constexpr auto checksumAlgorithm = QCryptographicHash::Md5;

/// A run can carry a body far past the limits on input, but not this far.
constexpr double maxMagnitude = 1e100;

bool isConsistent(const World& world) {
    const auto isInRange = [&](const Parameter& parameter) {
        const double value = parameter.getValue(world, {});
        return value >= parameter.validRange.min && value <= parameter.validRange.max;
    };
    const auto isKnownEntity = [&](EntityRef entity) {
        return !entity.isTile() || entity.index < std::ssize(world.tileMap.teams);
    };
    const auto hasBody = [&](int bodyId) { return world.findBody(bodyId) != nullptr; };
    return std::ranges::all_of(getParameters(EntityRef::Kind::None), isInRange) &&
           world.bodies.size() <= limits::maxBodyCount && world.walls.size() <= limits::maxWallCount &&
           std::ranges::adjacent_find(world.bodies, std::greater_equal(), &Body::id) == world.bodies.end() &&
           (world.bodies.empty() || world.bodies.back().id < world.nextBodyId) &&
           std::ranges::is_sorted(world.trails, {}, &Trail::bodyId) &&
           std::ranges::all_of(world.trails, hasBody, &Trail::bodyId) &&
           std::ranges::all_of(world.bodies, isKnownEntity, &Body::lastHitEntity) &&
           std::ranges::all_of(world.recentImpacts, isKnownEntity, &Impact::other) && world.time >= 0 &&
           world.time <= 2 * limits::maxFrameCount * limits::maxTimeStep;
}

bool isConsistent(const Checkpoint& checkpoint) {
    if (!checkpoint.summary || checkpoint.worlds.empty() || checkpoint.worlds.size() > 2 ||
        checkpoint.previousWorlds.size() != checkpoint.worlds.size())
        return false;
    const int frame = checkpoint.summary->getEndFrame();
    const auto areAtFrame = [](const WorldSnapshots& worlds, int expectedFrame) {
        return std::ranges::all_of(worlds, [&](const auto& world) { return world && world->frame == expectedFrame; });
    };
    return frame > 0 && frame <= limits::maxFrameCount && areAtFrame(checkpoint.worlds, frame) &&
           areAtFrame(checkpoint.previousWorlds, frame - 1);
}

} // namespace

// The order of the fields is part of the file format. Each structured binding names all of a type's fields, so adding
// one fails to compile here. Give it a new `layoutVersion`, and keep reading the earlier ones.

void transferFields(BinaryArchive& archive, Vec2& value) {
    auto& [x, y] = value;
    archive.transferValues(x, y);
    archive.validateCondition(std::abs(x) <= maxMagnitude && std::abs(y) <= maxMagnitude);
}

void transferFields(BinaryArchive& archive, Segment& value) {
    auto& [from, to] = value;
    archive.transferValues(from, to);
}

void transferFields(BinaryArchive& archive, Arc& value) {
    auto& [center, radius, startAngle, endAngle] = value;
    archive.transferValues(center, radius, startAngle, endAngle);
    archive.validateCondition(radius > 0 && radius <= maxMagnitude &&
                              std::abs(startAngle) + std::abs(endAngle) <= maxMagnitude);
}

void transferFields(BinaryArchive& archive, Wall& value) {
    bool isArc = value.isArc();
    archive.transferValues(isArc);
    if (archive.isReading() && isArc)
        value = Arc{};
    if (isArc)
        archive.transferValues(value.getArc());
    else
        archive.transferValues(value.getSegment());
}

/// A polygon is stored as its vertices, from which the rest of its geometry is derived.
void transferFields(BinaryArchive& archive, Shape& value) {
    auto& [kind, halfExtents, angle, polygon] = value;
    archive.transferValues(kind, halfExtents, angle);
    archive.validateCondition(kind <= ShapeKind::Polygon && halfExtents.x > 0 && halfExtents.y > 0 &&
                              std::isfinite(angle));
    if (kind != ShapeKind::Polygon)
        return;
    std::vector<Vec2> vertices = archive.isReading() ? std::vector<Vec2>() : value.getVertices();
    archive.transferValues(vertices);
    archive.validateCondition(vertices.size() >= 3 && vertices.size() <= limits::maxPolygonVertexCount);
    if (archive.isReading() && archive.isValid())
        polygon = Shape::makePolygon(std::move(vertices)).polygon;
}

void transferFields(BinaryArchive& archive, EntityRef& value) {
    auto& [kind, index] = value;
    archive.transferValues(kind, index);
    archive.validateCondition(kind <= EntityRef::Kind::Tile && index >= 0 && (!value.isBorder() || index < 4));
}

void transferFields(BinaryArchive& archive, BodyProperties& value) {
    auto& [name, trailStyle, pulseAmplitude, fps, dropsFrames, restitution, sensorMode, barCapacity, followMode,
           maxFollowSpeed] = value;
    archive.transferValues(name, trailStyle, pulseAmplitude, fps, dropsFrames, restitution, sensorMode, barCapacity,
                           followMode, maxFollowSpeed);
    archive.validateCondition(trailStyle <= TrailStyle::Fade && pulseAmplitude >= 0 && pulseAmplitude < 1 && fps >= 1);
    archive.validateCondition(sensorMode <= SensorMode::Remove && barCapacity >= 0 && followMode <= FollowMode::Both &&
                              maxFollowSpeed >= 0 && maxFollowSpeed <= limits::maxSpeed);
    archive.validateCondition(!restitution || (*restitution >= 0 && *restitution <= 1));
}

void transferFields(BinaryArchive& archive, Body& value) {
    auto& [position, velocity, acceleration, mass, id, team, isFixed, hitsUntilBreak, shape, color, hitCount,
           lastHitEntity, lastHitTime, properties] = value;
    archive.transferValues(position, velocity, acceleration, mass, id, team, isFixed, hitsUntilBreak, shape, color,
                           hitCount, lastHitEntity, lastHitTime, properties);
    archive.validateCondition(massRange.min <= mass && mass <= massRange.max && id > 0 && std::isfinite(lastHitTime));
}

void transferFields(BinaryArchive& archive, Settings& value) {
    auto& [arenaSize, rule, restitution, wallRestitution, linearDamping, gravity, dt, collideBodies, borderContact,
           borderModes, spawnCount, shotFraction, maxButtonForce, keepAcceleration, trailStyle, trailLength,
           copyPositions, maxEasingFraction, fadeOpacity, rectMode, hitTestTrigger, hitTestBug, drawShapes,
           drawingOffset, arrowScale, sticksBodies, hasTrack] = value;
    archive.transferValues(arenaSize, rule, restitution, wallRestitution, linearDamping, gravity, dt, collideBodies,
                           borderContact, borderModes, spawnCount, shotFraction, maxButtonForce, keepAcceleration,
                           trailStyle, trailLength, copyPositions, maxEasingFraction, fadeOpacity, rectMode,
                           hitTestTrigger, hitTestBug, drawShapes, drawingOffset, arrowScale);
    if (archive.layoutVersion >= 2)
        archive.transferValues(sticksBodies, hasTrack);
    for (const int axis : {0, 1})
        archive.validateCondition(value.wrapsAxis(axis) == (value.getBorderMode(axis, true) == BorderMode::Wrap));
}

void transferFields(BinaryArchive& archive, TileMap& value) {
    auto& [tileSize, hitAction, columnCount, rowCount, teams] = value;
    archive.transferValues(tileSize, hitAction, columnCount, rowCount, teams);
    archive.validateCondition(columnCount >= 0 && rowCount >= 0 &&
                              std::max(columnCount, rowCount) <= limits::maxTilesPerSide &&
                              std::ptrdiff_t{columnCount} * rowCount == std::ssize(teams));
}

void transferFields(BinaryArchive& archive, Trail& value) {
    auto& [bodyId, style, points] = value;
    archive.transferValues(bodyId, style, points);
    archive.validateCondition(style <= TrailStyle::Fade && !points.empty());
}

void transferFields(BinaryArchive& archive, Rng& value) {
    auto& [state] = value;
    archive.transferValues(state);
}

void transferFields(BinaryArchive& archive, ImpactBodyState& value) {
    auto& [position, velocityBefore, velocityAfter, mass, isFixed] = value;
    archive.transferValues(position, velocityBefore, velocityAfter, mass, isFixed);
}

void transferFields(BinaryArchive& archive, Impact& value) {
    auto& [time, bodyId, other, point, normal, impulse, restitution, first, second, isSimultaneous] = value;
    archive.transferValues(time, bodyId, other, point, normal, impulse, restitution, first, second, isSimultaneous);
    archive.validateCondition(std::isfinite(time));
}

void transferFields(BinaryArchive& archive, ContactCache::BodyState& value) {
    auto& [bodyId, sleepTime] = value;
    archive.transferValues(bodyId, sleepTime);
}

void transferFields(BinaryArchive& archive, ContactCache::CachedForce& value) {
    auto& [bodyId, other, force, partKey] = value;
    archive.transferValues(bodyId, other, force, partKey);
    archive.validateCondition(std::isfinite(force));
}

void transferFields(BinaryArchive& archive, ContactCache& value) {
    auto& [bodyStates, cachedForces, allAsleep, energyError, penetrationDepth, stallTime] = value;
    archive.transferValues(bodyStates, cachedForces, allAsleep, energyError, penetrationDepth, stallTime);
}

void transferFields(BinaryArchive& archive, World& value) {
    auto& [settings, bodies, walls, tileMap, trails, rng, frame, time, nextBodyId, pointerPosition, isButtonDown,
           buttonForce, impactCount, recentImpacts, contactCache] = value;
    archive.transferValues(settings, bodies, walls, tileMap, trails, rng, frame, time, nextBodyId, pointerPosition,
                           isButtonDown, buttonForce, impactCount, recentImpacts, contactCache);
    archive.validateCondition(archive.isValid() && isConsistent(value));
}

void transferFields(BinaryArchive& archive, Divergence& value) {
    auto& [kind, frame, body, other, stepDistance, errorDistance, expectedVelocity] = value;
    archive.transferValues(kind, frame, body, other, stepDistance, errorDistance, expectedVelocity);
    archive.validateCondition(kind <= Divergence::Kind::Drift);
}

void transferFields(BinaryArchive& archive, StateHashes& value) {
    auto& [frameInterval, values] = value;
    archive.transferValues(frameInterval, values);
    archive.validateCondition(frameInterval > 0 && frameInterval <= limits::maxFrameCount &&
                              values.size() < StateHashes::maxCount);
}

void transferFields(BinaryArchive& archive, RunSummary& value) {
    auto& [impactFlags, divergence, stateHashes] = value;
    archive.transferValues(impactFlags, divergence, stateHashes);
}

void transferFields(BinaryArchive& archive, Checkpoint& value) {
    auto& [engineVersion, appliedInputCount, worlds, previousWorlds, summary] = value;
    archive.transferValues(engineVersion, appliedInputCount, worlds, previousWorlds, summary);
    archive.validateCondition(archive.isValid() && isConsistent(value));
}

QByteArray encodeCheckpoint(Checkpoint checkpoint) {
    RunSummary summary = *checkpoint.summary;
    summary.truncateAfter(checkpoint.getFrame());
    checkpoint.summary = std::make_shared<const RunSummary>(std::move(summary));

    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    BinaryArchive archive(stream);
    archive.layoutVersion = layoutVersion;
    archive.transferValues(archive.layoutVersion, checkpoint);
    return bytes + QCryptographicHash::hash(bytes, checksumAlgorithm);
}

std::optional<Checkpoint> decodeCheckpoint(const QByteArray& bytes) {
    const QByteArray payload =
        bytes.left(std::max<qsizetype>(0, bytes.size() - QCryptographicHash::hashLength(checksumAlgorithm)));
    if (bytes.sliced(payload.size()) != QCryptographicHash::hash(payload, checksumAlgorithm))
        return {};
    QDataStream stream(payload);
    BinaryArchive archive(stream);
    Checkpoint checkpoint;
    archive.transferValues(archive.layoutVersion, checkpoint);
    return archive.layoutVersion >= 1 && archive.layoutVersion <= layoutVersion && archive.isValid() && stream.atEnd()
               ? std::optional(std::move(checkpoint))
               : std::nullopt;
}

} // namespace carom
