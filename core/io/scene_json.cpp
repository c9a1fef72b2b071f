#include "core/io/scene_json.h"

#include "core/io/body_json.h"
#include "core/io/capacity_validation.h"
#include "core/io/parameter_json.h"
#include "core/sim/limits.h"

namespace carom {
namespace {

constexpr int maxSpawnerCount = 100;
constexpr char16_t emptyCell = u'.';

/// In the order of `Settings::borderModes`.
constexpr std::array borderSideKeys{"left", "top", "right", "bottom"};

void readBorder(const JsonNode& node, Settings& settings) {
    const auto readMode = [](const JsonNode& modeNode) {
        return static_cast<BorderMode>(modeNode.readEnumIndex(getSceneParameter(u"border").choices));
    };
    if (!node.getValue().isObject())
        return settings.borderModes.fill(readMode(node));
    node.validateKeys({borderSideKeys.begin(), borderSideKeys.end()});
    for (int sideIndex = 0; sideIndex < 4; ++sideIndex)
        if (const JsonNode sideNode = node[borderSideKeys[sideIndex]])
            settings.borderModes[sideIndex] = readMode(sideNode);
    for (int sideIndex = 0; sideIndex < 4; ++sideIndex)
        if (const int oppositeIndex = (sideIndex + 2) % 4; settings.borderModes[sideIndex] == BorderMode::Wrap &&
                                                           settings.borderModes[oppositeIndex] != BorderMode::Wrap)
            node[borderSideKeys[sideIndex]].throwError(
                JsonNode::tr("\"wrap\" requires the opposite side, \"%1\", to be \"wrap\" too")
                    .arg(borderSideKeys[oppositeIndex]));
}

QJsonValue serializeBorder(const std::array<BorderMode, 4>& modes) {
    const std::vector<EnumEntry>& entries = getSceneParameter(u"border").choices;
    if (std::ranges::count(modes, modes.front()) == 4)
        return getEnumKey(modes.front(), entries);
    QJsonObject json;
    for (int sideIndex = 0; sideIndex < 4; ++sideIndex)
        if (modes[sideIndex] != BorderMode::Solid)
            json[borderSideKeys[sideIndex]] = getEnumKey(modes[sideIndex], entries);
    return json;
}

void readSettings(const JsonNode& root, World& world) {
    world.settings.arenaSize = root["size"].readVec2(getSceneParameter(u"width").validRange);
    if (const JsonNode gravityNode = root["gravity"])
        world.settings.gravity = gravityNode.readVec2(getSceneParameter(u"gravity").validRange);
    for (const Parameter& parameter : getParameters(EntityRef::Kind::None))
        if (const JsonNode node = root[parameter.key]; node && !parameter.isDerived)
            parameter.setValue(world, {}, readParameterValue(node, parameter));
    if (const JsonNode borderNode = root["border"])
        readBorder(borderNode, world.settings);
    if (const JsonNode pointerNode = root["pointer"])
        world.pointerPosition = readPoint(pointerNode);
}

void readBodies(const JsonNode& root, World& world) {
    const auto advanceNextId = [&world](const JsonNode& idNode) {
        if (idNode)
            world.nextBodyId = idNode.readInt(world.nextBodyId, maxBodyId);
    };
    validateEntityCount(root["bodies"], EntityRef::Kind::Body);
    root["bodies"].visitItems(limits::maxBodyCount, [&](const JsonNode& node) {
        Body body = readBody(node);
        advanceNextId(node["number"]);
        world.addBody(std::move(body));
    });
    advanceNextId(root["nextNumber"]);
}

TileMap readTileMap(const JsonNode& node) {
    node.validateKeys({"size", "onHit", "rows"});
    TileMap tileMap{node["size"].readNumber(getSceneParameter(u"tileSize").validRange)};
    if (const JsonNode onHitNode = node["onHit"])
        tileMap.hitAction = static_cast<TileHitAction>(onHitNode.readEnumIndex(getSceneParameter(u"onHit").choices));
    QStringList rows;
    node["rows"].visitItems(limits::maxTilesPerSide, [&](const JsonNode& rowNode) {
        rows << rowNode.readString(limits::maxTilesPerSide);
        for (const QChar cell : rows.constLast())
            if (cell != emptyCell && !isTeamLetter(cell))
                rowNode.throwError(
                    JsonNode::tr("expected a team letter (a to z) or \".\" for each tile, got \"%1\"").arg(cell));
        tileMap.columnCount = std::max(tileMap.columnCount, static_cast<int>(rows.constLast().size()));
    });
    tileMap.rowCount = static_cast<int>(rows.size());
    for (const QString& row : rows)
        for (const QChar cell : row.leftJustified(tileMap.columnCount, emptyCell))
            tileMap.teams.push_back(cell == emptyCell ? noTeam : cell.toLatin1());
    return tileMap;
}

QJsonObject toJson(const TileMap& tileMap) {
    QJsonArray rows;
    for (int row = 0; row < tileMap.rowCount; ++row)
        rows.append(QString::fromLatin1(tileMap.teams.data() + tileMap.getCellIndex(0, row), tileMap.columnCount)
                        .replace(QLatin1Char(noTeam), emptyCell));
    const char* onHit = getEnumKey(tileMap.hitAction, getSceneParameter(u"onHit").choices);
    return {{"size", tileMap.tileSize}, {"onHit", onHit}, {"rows", rows}};
}

void writeBodies(const World& world, QJsonObject& root) {
    QJsonArray bodies;
    int nextId = 1;
    for (const Body& body : world.bodies) {
        bodies.append(toJson(body, body.id != nextId));
        nextId = body.id + 1;
    }
    if (!bodies.isEmpty())
        root["bodies"] = bodies;
    if (world.nextBodyId != nextId)
        root["nextNumber"] = world.nextBodyId;
}

template <class Item>
void writeArray(const char* key, const std::vector<Item>& items, QJsonObject& root) {
    QJsonArray array;
    for (const Item& item : items)
        array.append(toJson(item));
    if (!array.isEmpty())
        root[key] = array;
}

} // namespace

JsonNode::Keys collectSceneKeys() {
    JsonNode::Keys keys{"size", "gravity", "border", "bodies", "walls", "tiles", "scatter", "pointer", "nextNumber"};
    for (const Parameter& parameter : getParameters(EntityRef::Kind::None))
        if (!parameter.isDerived)
            keys.push_back(parameter.key);
    return keys;
}

Scene readScene(const JsonNode& root) {
    Scene scene;
    readSettings(root, scene.world);
    readBodies(root, scene.world);
    constrainToTrack(scene.world);
    validateEntityCount(root["walls"], EntityRef::Kind::Wall);
    root["walls"].visitItems(limits::maxWallCount,
                             [&](const JsonNode& wallNode) { scene.world.walls.push_back(readWall(wallNode)); });
    if (const JsonNode tileMapNode = root["tiles"])
        scene.world.tileMap = readTileMap(tileMapNode);
    if (const JsonNode spawnersNode = root["scatter"]) {
        spawnersNode.visitItems(maxSpawnerCount,
                                [&](const JsonNode& item) { scene.spawners.push_back(readSpawner(item)); });
        validateSpawners(spawnersNode, scene);
    }
    return scene;
}

void writeScene(const Scene& scene, QJsonObject& root) {
    const World& world = scene.world;
    const World defaultWorld;
    root["size"] = toJson(world.settings.arenaSize);
    if (world.settings.gravity != Vec2{})
        root["gravity"] = toJson(world.settings.gravity);
    if (!world.settings.hasSolidBorder())
        root["border"] = serializeBorder(world.settings.borderModes);
    if (world.pointerPosition != Vec2{})
        root["pointer"] = toJson(world.pointerPosition);
    for (const Parameter& parameter : getParameters(EntityRef::Kind::None))
        if (!parameter.isDerived && parameter.getValue(world, {}) != parameter.getValue(defaultWorld, {}))
            root[parameter.key] = serializeParameterValue(parameter.getValue(world, {}), parameter);
    writeBodies(world, root);
    writeArray("walls", world.walls, root);
    writeArray("scatter", scene.spawners, root);
    if (const QJsonObject tileMapJson = toJson(world.tileMap); tileMapJson != toJson(defaultWorld.tileMap))
        root["tiles"] = tileMapJson;
}

} // namespace carom
