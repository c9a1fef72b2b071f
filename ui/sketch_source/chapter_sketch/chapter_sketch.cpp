#include "ui/sketch_source/chapter_sketch/chapter_sketch.h"

#include "core/io/file_io.h"
#include "core/lesson/display_text.h"
#include "ui/sketch_source/chapter_sketch/literals.h"

#include <QRegularExpression>

namespace carom {
namespace {

using enum CollisionRule;
using FlagList = std::initializer_list<std::pair<const char*, bool>>;

void addFlags(QSet<QString>& flags, FlagList list) {
    for (const auto& [name, isSet] : list)
        if (isSet)
            flags << name;
}

void addMotionFlags(QSet<QString>& flags, const SceneOutline& scene) {
    const Settings& settings = scene.world.settings;
    const Chapter& chapter = scene.chapter;
    const auto pulses = [](const Body& body) { return body.getProperties().pulseAmplitude != 0; };
    addFlags(flags, {{"moving", true},
                     {getEnumEntry(settings.rule).key, true},
                     {"exact-motion", scene.hasRule({Exact})},
                     {"overlapping", scene.hasOverlapRule()},
                     {"pairs", scene.hasPairs()},
                     {"impulse", scene.hasPairs() && scene.hasRule({OverlapOnly, CenterPath})},
                     {"gravity", settings.gravity.y != 0},
                     {"wind", settings.gravity.x != 0},
                     {"friction", settings.linearDamping > 0},
                     {"force", settings.maxButtonForce > 0},
                     {"keep-acceleration", settings.keepAcceleration},
                     {"pulse", std::ranges::any_of(scene.listBodies(), pulses)},
                     {"slow", chapter.playbackSpeed < 1},
                     {"shoot", chapter.clickAction == ClickAction::Shoot},
                     {"add", chapter.clickAction == ClickAction::Add},
                     {"random-radius", chapter.clickSpawner.radiusRange.has_value()},
                     {"random-direction", chapter.clickSpawner.speed > 0},
                     {"remove-tiles", scene.world.tileMap.hitAction == TileHitAction::Remove},
                     {"convert-tiles", scene.world.tileMap.hitAction == TileHitAction::Convert}});
}

QSet<QString> selectFlags(const SceneOutline& scene) {
    const Settings& settings = scene.world.settings;
    const std::set<ShapeKind> kinds = scene.listShapeKinds();
    const bool isTurned = !scene.usesSeparatingAxes() && std::ranges::any_of(scene.listBodies(), [](const Body& body) {
        return body.shape.angle != 0;
    });
    const bool hasCornerBug = settings.hitTestBug == HitTestBug::CenterForCorner && !isTurned;
    const bool isFromCorner = scene.hasPointerTest() && settings.rectMode == RectMode::Corner && !hasCornerBug &&
                              !isTurned && !scene.hasMotion() && !scene.hasTiles();
    QSet<QString> flags{getEnumEntry(settings.hitTestBug).key};
    for (const ShapeKind kind : kinds)
        flags << getKindName(kind);
    addFlags(flags, {{"mixed", kinds.size() > 1},
                     {"balls", kinds == std::set{ShapeKind::Circle}},
                     {"turned", isTurned},
                     {"walls", !scene.world.walls.empty()},
                     {"tiles", scene.hasTiles()},
                     {"visible", settings.drawShapes},
                     {"offset", settings.drawingOffset != 0},
                     {"pointer-test", scene.hasPointerTest()},
                     {"overlap-test", scene.hasOverlapTest()},
                     {"on-click", settings.hitTestTrigger == HitTestTrigger::Click},
                     {"tint", scene.chapter.tintsBackgroundOnHit},
                     {"drawn-from-corner", isFromCorner},
                     {"tested-from-corner", isFromCorner || hasCornerBug}});
    if (scene.hasMotion())
        addMotionFlags(flags, scene);
    return flags;
}

void addSettingValues(const SceneOutline& scene, TemplateArguments& arguments) {
    const Settings& settings = scene.world.settings;
    const auto selectedBody = std::ranges::find(scene.world.bodies, scene.chapter.initialBodyId, &Body::id);
    const auto selectedIndex = (selectedBody - scene.world.bodies.begin()) % std::ssize(scene.world.bodies);
    for (const auto& [name, value] :
         std::initializer_list<std::pair<const char*, double>>{{"width", settings.arenaSize.x},
                                                               {"height", settings.arenaSize.y},
                                                               {"background", scene.chapter.hasDarkArena ? 20 : 240},
                                                               {"frameRate", 60 * scene.chapter.playbackSpeed},
                                                               {"gravity", settings.gravity.y},
                                                               {"wind", settings.gravity.x},
                                                               {"friction", settings.linearDamping},
                                                               {"restitution", settings.restitution},
                                                               {"wallRestitution", settings.wallRestitution},
                                                               {"force", settings.maxButtonForce},
                                                               {"shotFraction", settings.shotFraction},
                                                               {"drawingOffset", settings.drawingOffset},
                                                               {"tileSize", scene.world.tileMap.tileSize},
                                                               {"dragged index", static_cast<double>(selectedIndex)}})
        arguments.values[name] = formatLiteral(value);
}

void addCodeFragments(const SceneOutline& scene, TemplateArguments& arguments) {
    arguments.values["position"] = arguments.flags.contains("turned") ? "0, 0" : "shape.x, shape.y";
    if (scene.world.settings.borderContact == BorderContact::Edge)
        arguments.values.insert({{"minus x inset", " - shape.w / 2"},
                                 {"plus x inset", " + shape.w / 2"},
                                 {"minus y inset", " - shape.h / 2"},
                                 {"plus y inset", " + shape.h / 2"}});
    for (const ShapeKind kind : arguments.flags.contains("mixed") ? scene.listShapeKinds() : std::set<ShapeKind>())
        arguments.values["if " + getKindName(kind)] = "if (shape.kind == \"" + getKindName(kind) + "\") ";
}

/// The template describes every shape by its width and height. A sketch of only balls is clearer with their radii.
QString rewriteForBalls(QString code) {
    for (const auto& [pattern, replacement] : {std::pair(R"( *shape\.h \*=.*\n)", ""),
                                               {R"(\.w \*=)", ".r *="},
                                               {R"(\.[wh] / 2)", ".r"},
                                               {R"(shape\.w\b)", "2 * shape.r"},
                                               {R"(\bshape(s?)\b)", R"(ball\1)"},
                                               {R"(\b(draw|drag)Shape\b)", R"(\1Ball)"}})
        code.replace(QRegularExpression(pattern), replacement);
    return code;
}

QString formatHeader(const SceneOutline& scene) {
    const Settings& settings = scene.world.settings;
    QString header = "// " + scene.chapter.title.simplified() + u'\n';
    if (DisplayText::hasIntentionalBug(settings))
        header += "// " + DisplayText::formatActiveRule(settings) + u'\n';
    return header;
}

} // namespace

std::expected<QString, QString> generateChapterSketch(const Chapter& chapter, const World& world) {
    const SceneOutline scene{chapter, world};
    if (const QString cause = scene.findUnsupportedFeature(); !cause.isEmpty())
        return std::unexpected(cause);
    TemplateArguments arguments{.flags = selectFlags(scene)};
    addSettingValues(scene, arguments);
    addCodeFragments(scene, arguments);
    addSceneLiterals(scene, arguments);
    const QString code = expandTemplate(readFileBytes(":/sketches/chapter.js.in", 1 << 20), arguments);
    return formatHeader(scene) + (arguments.flags.contains("balls") ? rewriteForBalls(code) : code);
}

} // namespace carom
