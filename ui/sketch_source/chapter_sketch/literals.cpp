#include "ui/sketch_source/chapter_sketch/literals.h"

#include "ui/render/theme.h"

#include <QLocale>

namespace carom {
namespace {

/// The members of an object literal, in order.
class ObjectLiteral {
public:
    void setMember(const QString& name, const QString& code) {
        const QString member = name == code ? name : name + ": " + code;
        const auto existing =
            std::ranges::find(members_, name, [](const QString& item) { return item.section(u':', 0, 0); });
        if (existing == members_.end())
            members_ << member;
        else
            *existing = member;
    }
    void setMember(const QString& name, double value) { setMember(name, formatLiteral(value)); }
    void setPair(const QString& xName, const QString& yName, Vec2 pair) {
        setMember(xName, pair.x);
        setMember(yName, pair.y);
    }
    QString formatCode() const { return "{ " + members_.join(", ") + " }"; }

private:
    QStringList members_;
};

QString formatColor(const QColor& color) {
    const QString alpha = color.alpha() < 255 ? color.name(QColor::HexArgb).sliced(1, 2) : QString();
    return u'"' + color.name() + alpha + u'"';
}

/// A team is any printable character.
QString formatTeams(QString teams) {
    return u'"' + teams.replace(u'\\', R"(\\)").replace(u'"', R"(\")") + u'"';
}

QString formatRandom(double min, double max) {
    return min == max ? formatLiteral(min) : "random(" + formatLiteral(min) + ", " + formatLiteral(max) + u')';
}

/// The corners are relative to `origin`.
QString formatCorners(const Body& body, Vec2 origin) {
    const Vec2 half = body.shape.halfExtents;
    const bool isBox = body.shape.kind == ShapeKind::Box;
    QStringList corners;
    for (const Vec2 vertex :
         isBox ? std::vector<Vec2>{-half, {half.x, -half.y}, half, {-half.x, half.y}} : body.shape.getVertices()) {
        const Vec2 corner = body.position + (isBox ? rotateVector(vertex, body.shape.angle) : vertex) - origin;
        corners << u'[' + formatLiteral(corner.x) + ", " + formatLiteral(corner.y) + u']';
    }
    return u'[' + corners.join(", ") + u']';
}

void addGeometry(ObjectLiteral& object, const Body& body, const SceneOutline& scene, const QSet<QString>& flags) {
    const bool isPolygon = scene.usesSeparatingAxes() || body.shape.kind == ShapeKind::Polygon;
    const Box box = isPolygon ? body.computeBounds() : Box{body.position, body.shape.halfExtents};
    if (flags.contains("mixed"))
        object.setMember("kind", u'"' + getKindName(body.shape.kind) + u'"');
    const bool isFromCorner = flags.contains("drawn-from-corner") && body.shape.kind == ShapeKind::Box;
    object.setPair("x", "y", isFromCorner ? box.getMin() : box.center);
    if (flags.contains("balls"))
        object.setMember("r", body.shape.getRadius());
    else if (!isPolygon || scene.hasMotion())
        object.setPair("w", "h", box.halfExtents * 2);
    if (isPolygon)
        object.setMember("corners", formatCorners(body, box.center));
    else if (body.shape.angle != 0)
        object.setMember("angle", body.shape.angle);
}

ObjectLiteral describeBody(const Body& body, const SceneOutline& scene, const QSet<QString>& flags) {
    const BodyProperties& properties = body.getProperties();
    ObjectLiteral object;
    addGeometry(object, body, scene, flags);
    if (scene.hasMotion())
        object.setPair("vx", "vy", body.velocity);
    if (flags.contains("force") && flags.contains("keep-acceleration"))
        object.setPair("ax", "ay", {});
    if (flags.contains("force") || flags.contains("impulse"))
        object.setMember("mass", body.mass);
    if (properties.pulseAmplitude != 0)
        object.setMember("pulse", properties.pulseAmplitude);
    if (scene.hasRule({CollisionRule::PerFrame, CollisionRule::ElapsedTime})) {
        object.setMember("fps", properties.fps);
        object.setMember("stutters", properties.dropsFrames ? "true" : "false");
    }
    if (body.team != noTeam && scene.hasTiles())
        object.setMember("team", formatTeams(QChar::fromLatin1(body.team)));
    object.setMember("color", formatColor(Theme::fromKind(ThemeKind::Light).getBodyColor(body)));
    return object;
}

void addNewShape(const SceneOutline& scene, TemplateArguments& arguments) {
    const Spawner& spawner = scene.chapter.clickSpawner;
    ObjectLiteral object = describeBody(spawner.prototype, scene, arguments.flags);
    object.setMember("x", "mouseX");
    object.setMember("y", "mouseY");
    if (spawner.radiusRange) {
        arguments.values["new radius"] = formatRandom(spawner.radiusRange->min, spawner.radiusRange->max);
        for (const QString& name : arguments.flags.contains("balls") ? QStringList{"r"} : QStringList{"w", "h"})
            object.setMember(name, name == u"r" ? "r" : "2 * r");
    }
    if (spawner.massPerRadius > 0 && spawner.radiusRange)
        object.setMember("mass", "r * " + formatLiteral(spawner.massPerRadius));
    else if (spawner.massPerRadius > 0)
        object.setMember("mass", spawner.prototype.shape.getRadius() * spawner.massPerRadius);
    for (const auto& [axis, name] : {std::pair(0, QStringLiteral("x")), {1, QStringLiteral("y")}}) {
        if (spawner.speed > 0)
            object.setMember(u'v' + name, "velocity." + name);
        else if (const auto& range = spawner.velocityRange)
            object.setMember(u'v' + name, formatRandom(range->min[axis], range->max[axis]));
    }
    if (spawner.randomColorOpacity > 0)
        object.setMember("color", "color(random(255), random(255), random(255), " +
                                      formatLiteral(std::ceil(255 * spawner.randomColorOpacity)) + u')');
    arguments.values["new speed"] = formatLiteral(spawner.speed);
    arguments.values["new shape"] = object.formatCode();
}

void addTiles(const TileMap& tileMap, TemplateArguments& arguments) {
    QStringList rows;
    for (int row = 0; row < tileMap.rowCount; ++row) {
        QString teams = QString::fromLatin1(tileMap.teams.data() + tileMap.getCellIndex(0, row), tileMap.columnCount);
        rows << "  " + formatTeams(teams.replace(QChar::fromLatin1(noTeam), u'.')) + u',';
    }
    ObjectLiteral colors;
    for (const auto& [team, count] : tileMap.countTilesByTeam())
        colors.setMember(formatTeams(QChar::fromLatin1(team)),
                         formatColor(replaceAlpha(Theme::fromKind(ThemeKind::Light).getTeamColor(team), 0.4)));
    arguments.values["tileRows"] = rows.join(u'\n');
    arguments.values["teamColors"] = colors.formatCode();
}

} // namespace

QString formatLiteral(double value) {
    return QString::number(std::round(value * 1e6) / 1e6 + 0.0, 'f', QLocale::FloatingPointShortest);
}

QString getKindName(ShapeKind kind) {
    return std::array{"circle", "box", "ellipse", "polygon"}[std::to_underlying(kind)];
}

void addSceneLiterals(const SceneOutline& scene, TemplateArguments& arguments) {
    QStringList shapes;
    for (const Body& body : scene.world.bodies)
        shapes << "  " + describeBody(body, scene, arguments.flags).formatCode() + u',';
    QStringList walls;
    for (const Wall& wall : scene.world.walls) {
        ObjectLiteral object;
        object.setPair("x1", "y1", wall.getSegment().from);
        object.setPair("x2", "y2", wall.getSegment().to);
        walls << "  " + object.formatCode() + u',';
    }
    arguments.values["shapes"] = shapes.join(u'\n');
    arguments.values["walls"] = walls.join(u'\n');
    if (arguments.flags.contains("add"))
        addNewShape(scene, arguments);
    addTiles(scene.world.tileMap, arguments);
}

} // namespace carom
