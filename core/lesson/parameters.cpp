#include "core/lesson/parameters.h"

#include <QStringList>

#include <type_traits>

namespace carom {
namespace {

using ValueRange = Range<double>;

constexpr const char* pixelsUnit = QT_TRANSLATE_NOOP("Terms", "px");
constexpr const char* pixelsPerFrameUnit = QT_TRANSLATE_NOOP("Terms", "px/frame");
constexpr const char* pixelsPerFrameSquaredUnit = QT_TRANSLATE_NOOP("Terms", "px/frame²");
constexpr const char* degreesUnit = QT_TRANSLATE_NOOP("Terms", "°");

constexpr ValueRange unitInterval{0, 1};

/// Returns an accessor for the reference that `projection(world, entity)` returns, converted to and from `double`.
template <class Projection>
PropertyAccessor makeAccessor(const char* key, Projection projection) {
    using Value = std::remove_cvref_t<decltype(projection(std::declval<World&>(), EntityRef{}))>;
    using CastType = std::conditional_t<std::is_enum_v<Value>, int, Value>;
    return {
        key,
        [projection](const World& world, EntityRef entity) { return static_cast<double>(projection(world, entity)); },
        [projection](World& world, EntityRef entity, double value) {
            projection(world, entity) = static_cast<Value>(static_cast<CastType>(value));
        }};
}

template <class Value>
PropertyAccessor makeSettingAccessor(const char* key, Value Settings::* member) {
    return makeAccessor(key, [member](auto& world, EntityRef) -> auto& { return world.settings.*member; });
}

PropertyAccessor makeSettingAccessor(const char* key, Vec2 Settings::* member, double Vec2::* axis) {
    return makeAccessor(key, [=](auto& world, EntityRef) -> auto& { return world.settings.*member.*axis; });
}

PropertyAccessor markAsDynamicState(PropertyAccessor accessor) {
    accessor.isDynamicState = true;
    return accessor;
}

PropertyAccessor makeBodyAccessor(const char* key, Vec2 Body::* member, double Vec2::* axis) {
    return markAsDynamicState(makeAccessor(
        key, [=](auto& world, EntityRef entity) -> auto& { return world.findBody(entity.index)->*member.*axis; }));
}

PropertyAccessor makeBodyAccessor(const char* key, double (*getter)(const Body&), void (*setter)(Body&, double)) {
    return {key, [getter](const World& world, EntityRef entity) { return getter(*world.findBody(entity.index)); },
            [setter](World& world, EntityRef entity, double value) { setter(*world.findBody(entity.index), value); }};
}

/// Returns an accessor for a body's size along `axis`, with the semantics of p5.js `rect()`: in corner mode, resizing
/// keeps the top-left corner fixed.
PropertyAccessor makeRectSizeAccessor(const char* key, int axis) {
    return {key,
            [axis](const World& world, EntityRef entity) {
                return 2 * world.findBody(entity.index)->shape.halfExtents[axis];
            },
            [axis](World& world, EntityRef entity, double sideLength) {
                Body& body = *world.findBody(entity.index);
                if (world.settings.rectMode == RectMode::Corner)
                    body.position[axis] += sideLength / 2 - body.shape.halfExtents[axis];
                body.shape.halfExtents[axis] = sideLength / 2;
            }};
}

PropertyAccessor makeWallAccessor(const char* key, Vec2 Segment::* endpoint, double Vec2::* axis) {
    return makeAccessor(key, [=](auto& world, EntityRef entity) -> auto& {
        return world.walls[entity.index].getSegment().*endpoint.*axis;
    });
}

PropertyAccessor makeArcCenterAccessor(const char* key, double Vec2::* axis) {
    return makeAccessor(
        key, [=](auto& world, EntityRef entity) -> auto& { return world.walls[entity.index].getArc().center.*axis; });
}

PropertyAccessor makeArcAccessor(const char* key, double Arc::* member) {
    return makeAccessor(
        key, [=](auto& world, EntityRef entity) -> auto& { return world.walls[entity.index].getArc().*member; });
}

template <class Value>
PropertyAccessor makeBodyAccessor(const char* key, Value Body::* member) {
    return makeAccessor(key,
                        [=](auto& world, EntityRef entity) -> auto& { return world.findBody(entity.index)->*member; });
}

template <class Value>
void setBodyProperty(Body& body, Value BodyProperties::* member, std::type_identity_t<Value> value) {
    BodyProperties properties = body.getProperties();
    properties.*member = value;
    body.setProperties(std::move(properties));
}

template <class Value>
PropertyAccessor makeBodyPropertyAccessor(const char* key, Value BodyProperties::* member) {
    return {key,
            [=](const World& world, EntityRef entity) {
                return static_cast<double>(world.findBody(entity.index)->getProperties().*member);
            },
            [=](World& world, EntityRef entity, double value) {
                setBodyProperty(*world.findBody(entity.index), member, static_cast<Value>(value));
            }};
}

/// A sensor and a follower are two kinds of fixed body, so setting one of the three adjusts the others.
void setFixedRole(Body& body, bool isFixed, SensorMode sensorMode, FollowMode followMode) {
    if (body.isSensor() != (sensorMode != SensorMode::None))
        body.hitCount = 0;
    if (sensorMode != body.getProperties().sensorMode || followMode != body.getProperties().followMode) {
        setBodyProperty(body, &BodyProperties::sensorMode, sensorMode);
        setBodyProperty(body, &BodyProperties::followMode, followMode);
        body.velocity = {};
    }
    body.isFixed = isFixed;
}

void setFixed(Body& body, double value) {
    if (body.isFixed != (value != 0))
        setFixedRole(body, value != 0, SensorMode::None, FollowMode::None);
}

void setSensorMode(Body& body, double value) {
    if (const auto mode = static_cast<SensorMode>(static_cast<int>(value)); mode != body.getSensorMode())
        setFixedRole(body, true, mode, FollowMode::None);
}

void setFollowMode(Body& body, double value) {
    if (const auto mode = static_cast<FollowMode>(static_cast<int>(value)); mode != body.getFollowMode())
        setFixedRole(body, true, SensorMode::None, mode);
}

void setOwnRestitution(World& world, EntityRef entity, std::optional<double> restitution) {
    setBodyProperty(*world.findBody(entity.index), &BodyProperties::restitution, restitution);
}

/// Returns the body's own restitution, or else the scene's value between it and a free body.
double getBodyRestitution(const World& world, EntityRef entity) {
    const Body freeBody;
    return computeRestitution(world.settings, *world.findBody(entity.index), &freeBody);
}

PropertyAccessor makeHasRestitutionAccessor() {
    return {"ownRestitution",
            [](const World& world, EntityRef entity) {
                return world.findBody(entity.index)->getProperties().restitution ? 1.0 : 0.0;
            },
            [](World& world, EntityRef entity, double value) {
                setOwnRestitution(world, entity,
                                  value != 0 ? std::optional(getBodyRestitution(world, entity)) : std::nullopt);
            }};
}

Parameter markAsInteger(Parameter parameter) {
    parameter.kind = Parameter::Kind::Integer;
    return parameter;
}

Parameter makeBooleanParameter(PropertyAccessor accessor, const char* label) {
    return {std::move(accessor), label, "", unitInterval, unitInterval, 1, Parameter::Kind::Boolean};
}

Parameter makeChoiceParameter(PropertyAccessor accessor, const char* label, std::vector<EnumEntry> choices) {
    const ValueRange range{0, static_cast<double>(choices.size() - 1)};
    return {std::move(accessor), label, "", range, range, 1, Parameter::Kind::Choice, std::move(choices)};
}

Parameter markAsRequiringRestart(Parameter parameter) {
    parameter.requiresRestart = true;
    return parameter;
}

Parameter markAsDerived(Parameter parameter) {
    parameter.isDerived = true;
    return parameter;
}

Parameter restrictToBodies(bool (*appliesToBody)(const Body&), Parameter parameter) {
    parameter.appliesToBody = appliesToBody;
    return parameter;
}

/// Returns the parameter that sets the border sides from `firstSideIndex` to `lastSideIndex`. Its value is -1 if they
/// differ.
Parameter makeBorderParameter(const char* key, const char* label, int firstSideIndex, int lastSideIndex) {
    const PropertyAccessor accessor{key,
                                    [=](const World& world, EntityRef) {
                                        const auto& modes = world.settings.borderModes;
                                        for (int sideIndex = firstSideIndex; sideIndex < lastSideIndex; ++sideIndex)
                                            if (modes[sideIndex] != modes[lastSideIndex])
                                                return -1.0;
                                        return static_cast<double>(modes[lastSideIndex]);
                                    },
                                    [=](World& world, EntityRef, double value) {
                                        for (int sideIndex = firstSideIndex; sideIndex <= lastSideIndex; ++sideIndex)
                                            world.settings.setBorderMode(
                                                sideIndex, static_cast<BorderMode>(static_cast<int>(value)));
                                    }};
    Parameter parameter = makeChoiceParameter(accessor, label,
                                              {{"solid", QT_TRANSLATE_NOOP("Terms", "Solid")},
                                               {"wrap", QT_TRANSLATE_NOOP("Terms", "Wraps around")},
                                               {"open", QT_TRANSLATE_NOOP("Terms", "Open")}});
    parameter.validRange.min = -1;
    return markAsDerived(std::move(parameter));
}

/// Makes `parameters` apply only to arcs, or only to segments.
std::vector<Parameter> restrictToWalls(bool isArc, std::vector<Parameter> parameters) {
    for (Parameter& parameter : parameters) {
        parameter.appliesToWall = [isArc](const Wall& wall) { return wall.isArc() == isArc; };
        parameter.getValue = [isArc, getter = parameter.getValue](const World& world, EntityRef entity) {
            return world.walls[entity.index].isArc() == isArc ? getter(world, entity) : 0;
        };
    }
    return parameters;
}

Parameter makeRuleParameter() {
    return makeChoiceParameter(makeSettingAccessor("rule", &Settings::rule), QT_TRANSLATE_NOOP("Terms", "Rule"),
                               {{"exact", QT_TRANSLATE_NOOP("Terms", "Exact")},
                                {"none", QT_TRANSLATE_NOOP("Terms", "No collisions")},
                                {"freeze-outside", QT_TRANSLATE_NOOP("Terms", "Freeze outside")},
                                {"overlap-only", QT_TRANSLATE_NOOP("Terms", "Overlap only")},
                                {"centre-path", QT_TRANSLATE_NOOP("Terms", "Centre’s path")},
                                {"flip-on-touch", QT_TRANSLATE_NOOP("Terms", "Flip on touch")},
                                {"direction-check", QT_TRANSLATE_NOOP("Terms", "Flip if heading out")},
                                {"clamp-and-flip", QT_TRANSLATE_NOOP("Terms", "Clamp and flip")},
                                {"negate-both", QT_TRANSLATE_NOOP("Terms", "Negate both vx")},
                                {"look-ahead", QT_TRANSLATE_NOOP("Terms", "Look ahead")},
                                {"per-frame", QT_TRANSLATE_NOOP("Terms", "Move per frame")},
                                {"elapsed-time", QT_TRANSLATE_NOOP("Terms", "Move by time")}});
}

// clang-format off
std::vector<Parameter> makeMotionParameters() {
    return {
        makeRuleParameter(),
        {makeSettingAccessor("restitution", &Settings::restitution), QT_TRANSLATE_NOOP("Terms", "Restitution"), "", unitInterval, unitInterval, 0.01},
        {makeSettingAccessor("wallRestitution", &Settings::wallRestitution), QT_TRANSLATE_NOOP("Terms", "Wall restitution"), "",
         unitInterval, unitInterval, 0.01},
        {makeSettingAccessor("friction", &Settings::linearDamping), QT_TRANSLATE_NOOP("Terms", "Friction"),
         QT_TRANSLATE_NOOP("Terms", "/frame"), unitInterval, {0, 0.2}, 0.001},
        markAsDerived({makeSettingAccessor("gravity", &Settings::gravity, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "Gravity"),
                 pixelsPerFrameSquaredUnit, accelerationRange, {0, 1}, 0.01}),
        markAsDerived({makeSettingAccessor("gravityX", &Settings::gravity, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "Sideways gravity"),
                 pixelsPerFrameSquaredUnit, accelerationRange, {-1, 1}, 0.01}),
        makeBooleanParameter(makeSettingAccessor("collide", &Settings::collideBodies), QT_TRANSLATE_NOOP("Terms", "Bodies collide")),
        makeBooleanParameter(makeSettingAccessor("stick", &Settings::sticksBodies), QT_TRANSLATE_NOOP("Terms", "Bodies stick together")),
        makeBooleanParameter(makeSettingAccessor("track", &Settings::hasTrack), QT_TRANSLATE_NOOP("Terms", "One dimension")),
        makeChoiceParameter(makeSettingAccessor("contact", &Settings::borderContact), QT_TRANSLATE_NOOP("Terms", "Bounce by"),
               {{"rim", QT_TRANSLATE_NOOP("Terms", "Rim")}, {"centre", QT_TRANSLATE_NOOP("Terms", "Centre")}}),
        makeBorderParameter("border", QT_TRANSLATE_NOOP("Terms", "Border"), 0, 3),
        makeBorderParameter("borderLeft", QT_TRANSLATE_NOOP("Terms", "Left side"), 0, 0),
        makeBorderParameter("borderTop", QT_TRANSLATE_NOOP("Terms", "Top side"), 1, 1),
        makeBorderParameter("borderRight", QT_TRANSLATE_NOOP("Terms", "Right side"), 2, 2),
        makeBorderParameter("borderBottom", QT_TRANSLATE_NOOP("Terms", "Bottom side"), 3, 3),
        markAsDerived(makeChoiceParameter(makeAccessor("onHit", [](auto& world, EntityRef) -> auto& { return world.tileMap.hitAction; }),
                       QT_TRANSLATE_NOOP("Terms", "A hit tile"),
                       {{"stay", QT_TRANSLATE_NOOP("Terms", "Stays")},
                        {"remove", QT_TRANSLATE_NOOP("Terms", "Is knocked out")},
                        {"convert", QT_TRANSLATE_NOOP("Terms", "Changes team")}})),
        markAsDerived(markAsRequiringRestart({makeAccessor("tileSize", [](auto& world, EntityRef) -> auto& { return world.tileMap.tileSize; }),
                         QT_TRANSLATE_NOOP("Terms", "Tile size"), pixelsUnit, sizeRange, {10, 100}, 5})),
        markAsDerived(markAsRequiringRestart({makeSettingAccessor("width", &Settings::arenaSize, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "Arena width"), pixelsUnit,
                         {1, limits::maxCoordinate}, {200, 2000}, 10})),
        markAsDerived(markAsRequiringRestart({makeSettingAccessor("height", &Settings::arenaSize, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "Arena height"),
                         pixelsUnit, {1, limits::maxCoordinate}, {200, 2000}, 10})),
        markAsRequiringRestart({makeSettingAccessor("dt", &Settings::dt), QT_TRANSLATE_NOOP("Terms", "Time step"),
                 QT_TRANSLATE_NOOP("Terms", "frames"), {limits::minTimeStep, limits::maxTimeStep}, {0.1, 10}, 0.1}),
        markAsRequiringRestart(markAsInteger({makeAccessor("seed", [](auto& world, EntityRef) -> auto& { return world.rng.state; }),
                         QT_TRANSLATE_NOOP("Terms", "Random seed"), "", {0, 4294967295.0}, {1, 100}})),
        markAsRequiringRestart(markAsInteger({makeSettingAccessor("count", &Settings::spawnCount), QT_TRANSLATE_NOOP("Terms", "Bodies"), "",
                         {0, limits::maxBodyCount}, {1, 1000}})),
        {makeSettingAccessor("shotShare", &Settings::shotFraction), QT_TRANSLATE_NOOP("Terms", "Shot strength"), "", {0, 10},
         {0.01, 0.3}, 0.01},
        {makeSettingAccessor("heldForce", &Settings::maxButtonForce), QT_TRANSLATE_NOOP("Terms", "Largest force"), QT_TRANSLATE_NOOP("Terms", "kg·px/frame²"), {0, 100},
         {0, 0.05}, 0.001},
        makeBooleanParameter(makeSettingAccessor("keepAcceleration", &Settings::keepAcceleration),
               QT_TRANSLATE_NOOP("Terms", "Slip: never clear the acceleration")),
    };
}

std::vector<Parameter> makeDisplayParameters() {
    return {
        makeChoiceParameter(makeSettingAccessor("trail", &Settings::trailStyle), QT_TRANSLATE_NOOP("Terms", "Trail"),
               {{"none", QT_TRANSLATE_NOOP("Terms", "None")},
                {"line", QT_TRANSLATE_NOOP("Terms", "Line")},
                {"dots", QT_TRANSLATE_NOOP("Terms", "A dot per frame")},
                {"never-clear", QT_TRANSLATE_NOOP("Terms", "Never clear")},
                {"fade", QT_TRANSLATE_NOOP("Terms", "Fading")}}),
        markAsInteger({makeSettingAccessor("trailLength", &Settings::trailLength), QT_TRANSLATE_NOOP("Terms", "Trail length"),
                 QT_TRANSLATE_NOOP("Terms", "points"), {1, limits::maxTrailLength}, {2, 300}}),
        makeBooleanParameter(makeSettingAccessor("copyPositions", &Settings::copyPositions), QT_TRANSLATE_NOOP("Terms", "Copy each position")),
        {makeSettingAccessor("easing", &Settings::maxEasingFraction), QT_TRANSLATE_NOOP("Terms", "Largest easing share"), "", unitInterval, {0, 0.4},
         0.005},
        {makeSettingAccessor("fade", &Settings::fadeOpacity), QT_TRANSLATE_NOOP("Terms", "Background opacity"), "", {0.001, 1},
         {0.01, 0.3}, 0.01},
        makeChoiceParameter(makeSettingAccessor("origin", &Settings::rectMode), QT_TRANSLATE_NOOP("Terms", "x, y is the"),
               {{"corner", QT_TRANSLATE_NOOP("Terms", "Corner")}, {"centre", QT_TRANSLATE_NOOP("Terms", "Centre")}}),
        makeChoiceParameter(makeSettingAccessor("trigger", &Settings::hitTestTrigger), QT_TRANSLATE_NOOP("Terms", "Test on"),
               {{"hover", QT_TRANSLATE_NOOP("Terms", "Hover")}, {"click", QT_TRANSLATE_NOOP("Terms", "Click")}}),
        makeChoiceParameter(makeSettingAccessor("mistake", &Settings::hitTestBug), QT_TRANSLATE_NOOP("Terms", "Mistake"),
               {{"none", QT_TRANSLATE_NOOP("Terms", "None")},
                {"centre-for-corner", QT_TRANSLATE_NOOP("Terms", "Centre for corner")},
                {"diameter-for-radius", QT_TRANSLATE_NOOP("Terms", "Diameter for radius")},
                {"circle-for-oval", QT_TRANSLATE_NOOP("Terms", "Circle test on an oval")},
                {"ignore-rotation", QT_TRANSLATE_NOOP("Terms", "Rotation ignored")}}),
        makeBooleanParameter(makeSettingAccessor("drawShapes", &Settings::drawShapes), QT_TRANSLATE_NOOP("Terms", "Draw the shapes")),
        {makeSettingAccessor("drawingOffset", &Settings::drawingOffset), QT_TRANSLATE_NOOP("Terms", "Drawing offset"), pixelsUnit,
         coordinateRange, {0, 150}},
        {makeSettingAccessor("arrowScale", &Settings::arrowScale), QT_TRANSLATE_NOOP("Terms", "Arrow length"),
         QT_TRANSLATE_NOOP("Terms", "frames"), {0.01, 1000}, {1, 40}},
    };
}

std::vector<Parameter> makeBodyParameters() {
    const auto isCircle = [](const Body& body) { return body.shape.kind == ShapeKind::Circle; };
    const auto hasSizeAndAngle = [](const Body& body) { return isBoxOrEllipse(body.shape.kind); };
    return {
        {makeBodyAccessor("x", &Body::position, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "x"), pixelsUnit, coordinateRange, {0, 600}},
        {makeBodyAccessor("y", &Body::position, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "y"), pixelsUnit, coordinateRange, {0, 400}},
        {makeBodyAccessor("vx", &Body::velocity, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "vx"), pixelsPerFrameUnit, velocityRange,
         {-10, 10}, 0.1},
        {makeBodyAccessor("vy", &Body::velocity, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "vy"), pixelsPerFrameUnit, velocityRange,
         {-10, 10}, 0.1},
        {markAsDynamicState(makeBodyAccessor("speed", [](const Body& body) { return length(body.velocity); },
                       [](Body& body, double speed) { body.velocity = normalize(body.velocity) * speed; })),
         QT_TRANSLATE_NOOP("Terms", "Speed"), pixelsPerFrameUnit, {0, limits::maxSpeed}, {0.5, 20}, 0.5},
        {makeBodyAccessor("mass", &Body::mass),
         QT_TRANSLATE_NOOP("Terms", "Mass"), QT_TRANSLATE_NOOP("Terms", "kg"),
         massRange, {0.5, 10}, 0.5},
        restrictToBodies(isCircle, {makeBodyAccessor("radius", [](const Body& body) { return body.shape.getRadius(); },
                              [](Body& body, double radius) { body.shape.halfExtents = {radius, radius}; }),
                       QT_TRANSLATE_NOOP("Terms", "Radius"), pixelsUnit, sizeRange, {2, 100}}),
        restrictToBodies(hasSizeAndAngle, {makeBodyAccessor("width", [](const Body& body) { return 2 * body.shape.halfExtents.x; },
                               [](Body& body, double width) { body.shape.halfExtents.x = width / 2; }),
                        QT_TRANSLATE_NOOP("Terms", "Width"), pixelsUnit, sizeRange, {10, 300}}),
        restrictToBodies(hasSizeAndAngle, {makeBodyAccessor("height", [](const Body& body) { return 2 * body.shape.halfExtents.y; },
                               [](Body& body, double height) { body.shape.halfExtents.y = height / 2; }),
                        QT_TRANSLATE_NOOP("Terms", "Height"), pixelsUnit, sizeRange, {10, 300}}),
        markAsDerived(restrictToBodies(hasSizeAndAngle, {makeRectSizeAccessor("rectWidth", 0), QT_TRANSLATE_NOOP("Terms", "Width"), pixelsUnit, sizeRange,
                                {10, 300}})),
        markAsDerived(restrictToBodies(hasSizeAndAngle, {makeRectSizeAccessor("rectHeight", 1), QT_TRANSLATE_NOOP("Terms", "Height"), pixelsUnit, sizeRange,
                                {10, 300}})),
        restrictToBodies(hasSizeAndAngle, {makeAccessor("angle", [](auto& world, EntityRef entity) -> auto& { return world.findBody(entity.index)->shape.angle; }),
                        QT_TRANSLATE_NOOP("Terms", "Angle"), degreesUnit, {-360, 360}, {-90, 90}}),
        makeBooleanParameter(makeBodyAccessor("fixed", [](const Body& body) { return body.isFixed ? 1.0 : 0.0; }, setFixed), QT_TRANSLATE_NOOP("Terms", "Fixed")),
        makeBooleanParameter(makeHasRestitutionAccessor(), QT_TRANSLATE_NOOP("Terms", "Own restitution")),
        {{"restitution", getBodyRestitution, setOwnRestitution}, QT_TRANSLATE_NOOP("Terms", "Restitution"), "", unitInterval, unitInterval, 0.01},
        markAsInteger({markAsDynamicState(makeBodyAccessor("breaksAfter", &Body::hitsUntilBreak)), QT_TRANSLATE_NOOP("Terms", "Breaks after"),
                 QT_TRANSLATE_NOOP("Terms", "hits"), {0, limits::maxHitsUntilBreak}, {0, 10}}),
        makeChoiceParameter(makeBodyAccessor("sensor", [](const Body& body) { return static_cast<double>(body.getSensorMode()); }, setSensorMode),
               QT_TRANSLATE_NOOP("Terms", "Sensor"),
               {{"none", QT_TRANSLATE_NOOP("Terms", "No")},
                {"count", QT_TRANSLATE_NOOP("Terms", "Counts")},
                {"remove", QT_TRANSLATE_NOOP("Terms", "Removes")}}),
        restrictToBodies([](const Body& body) { return body.isSensor(); },
               markAsInteger({makeBodyPropertyAccessor("bar", &BodyProperties::barCapacity), QT_TRANSLATE_NOOP("Terms", "Bar is full at"), "",
                              {0, limits::maxBarCapacity}, {0, 200}})),
        makeChoiceParameter(makeBodyAccessor("follows", [](const Body& body) { return static_cast<double>(body.getFollowMode()); }, setFollowMode),
               QT_TRANSLATE_NOOP("Terms", "Follows pointer"),
               {{"none", QT_TRANSLATE_NOOP("Terms", "No")},
                {"x", QT_TRANSLATE_NOOP("Terms", "Left and right")},
                {"y", QT_TRANSLATE_NOOP("Terms", "Up and down")},
                {"both", QT_TRANSLATE_NOOP("Terms", "Everywhere")}}),
        restrictToBodies([](const Body& body) { return body.followsPointer(); },
               {makeBodyPropertyAccessor("followSpeed", &BodyProperties::maxFollowSpeed), QT_TRANSLATE_NOOP("Terms", "Top speed"),
                pixelsPerFrameUnit, {0, limits::maxSpeed}, {1, 40}}),
    };
}

std::vector<Parameter> makeArcParameters() {
    return {
        {makeArcCenterAccessor("x", &Vec2::x), QT_TRANSLATE_NOOP("Terms", "Centre x"), pixelsUnit, coordinateRange, {0, 600}},
        {makeArcCenterAccessor("y", &Vec2::y), QT_TRANSLATE_NOOP("Terms", "Centre y"), pixelsUnit, coordinateRange, {0, 400}},
        {makeArcAccessor("radius", &Arc::radius), QT_TRANSLATE_NOOP("Terms", "Radius"), pixelsUnit, sizeRange, {10, 300}},
        {makeArcAccessor("arcFrom", &Arc::startAngle), QT_TRANSLATE_NOOP("Terms", "From angle"), degreesUnit, arcAngleRange, {0, 360}},
        {makeArcAccessor("arcTo", &Arc::endAngle), QT_TRANSLATE_NOOP("Terms", "To angle"), degreesUnit, arcAngleRange, {0, 360}},
    };
}

std::vector<Parameter> makeSegmentParameters() {
    const PropertyAccessor angleAccessor{
        "angle",
        [](const World& world, EntityRef entity) { return computeAngleDegrees(world.walls[entity.index].getSegment().to - world.walls[entity.index].getSegment().from); },
        [](World& world, EntityRef entity, double value) {
            Segment& wall = world.walls[entity.index].getSegment();
            const Vec2 midpoint = lerp(wall.from, wall.to, 0.5);
            const Vec2 halfSegment = computeDirection(value) * distance(midpoint, wall.to);
            wall = {midpoint - halfSegment, midpoint + halfSegment};
        }};
    return {
        {makeWallAccessor("x1", &Segment::from, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "From x"), pixelsUnit, coordinateRange, {0, 600}},
        {makeWallAccessor("y1", &Segment::from, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "From y"), pixelsUnit, coordinateRange, {0, 400}},
        {makeWallAccessor("x2", &Segment::to, &Vec2::x), QT_TRANSLATE_NOOP("Terms", "To x"), pixelsUnit, coordinateRange, {0, 600}},
        {makeWallAccessor("y2", &Segment::to, &Vec2::y), QT_TRANSLATE_NOOP("Terms", "To y"), pixelsUnit, coordinateRange, {0, 400}},
        {angleAccessor, QT_TRANSLATE_NOOP("Terms", "Angle"), degreesUnit, {-180, 180}, {-90, 90}},
    };
}
// clang-format on

std::vector<Parameter> makeSceneParameters() {
    std::vector<Parameter> parameters = makeMotionParameters();
    for (Parameter& parameter : makeDisplayParameters()) {
        parameter.affectsMotion = false;
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

/// A sensor has neither motion nor contacts, and the pointer sets a follower's velocity.
std::vector<Parameter> restrictByFixedRole(std::vector<Parameter> parameters) {
    for (Parameter& parameter : parameters) {
        if (QStringList{"vx", "vy", "speed"}.contains(parameter.key))
            parameter.appliesToBody = [](const Body& body) { return !body.isSensor() && !body.followsPointer(); };
        else if (QStringList{"mass", "ownRestitution", "restitution", "breaksAfter"}.contains(parameter.key))
            parameter.appliesToBody = [](const Body& body) { return !body.isSensor(); };
    }
    return parameters;
}

std::vector<Parameter> makeWallParameters() {
    std::vector<Parameter> parameters = restrictToWalls(false, makeSegmentParameters());
    parameters.append_range(restrictToWalls(true, makeArcParameters()));
    return parameters;
}

/// Makes each setter ignore entities that fail `appliesToEntity()`, so that setting the width of every body does not
/// deform circles.
std::vector<Parameter> addSetterGuards(std::vector<Parameter> parameters) {
    for (Parameter& parameter : parameters) {
        if (!parameter.appliesToBody && !parameter.appliesToWall)
            continue;
        parameter.setValue = [unguarded = parameter](World& world, EntityRef entity, double value) {
            if (unguarded.appliesToEntity(world, entity))
                unguarded.setValue(world, entity, value);
        };
    }
    return parameters;
}

} // namespace

std::span<const Parameter> getParameters(EntityRef::Kind kind) {
    static const std::vector<Parameter> sceneParameters = makeSceneParameters();
    static const std::vector<Parameter> bodyParameters = addSetterGuards(restrictByFixedRole(makeBodyParameters()));
    static const std::vector<Parameter> wallParameters = addSetterGuards(makeWallParameters());
    switch (kind) {
    case EntityRef::Kind::None: return sceneParameters;
    case EntityRef::Kind::Body: return bodyParameters;
    case EntityRef::Kind::Wall: return wallParameters;
    default: return {};
    }
}

const Parameter* findParameter(EntityRef::Kind kind, QStringView key) {
    for (const Parameter& parameter : getParameters(kind))
        if (key == QLatin1String(parameter.key))
            return &parameter;
    return nullptr;
}

const Parameter& getSceneParameter(QStringView key) {
    return *findParameter(EntityRef::Kind::None, key);
}

const EnumEntry& getEnumEntry(CollisionRule rule) {
    return getSceneParameter(u"rule").choices[static_cast<std::size_t>(rule)];
}

const EnumEntry& getEnumEntry(HitTestBug bug) {
    return getSceneParameter(u"mistake").choices[static_cast<std::size_t>(bug)];
}

} // namespace carom
