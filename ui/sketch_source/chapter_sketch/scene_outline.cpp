#include "ui/sketch_source/chapter_sketch/scene_outline.h"

#include "core/geometry/convex_part.h"

namespace carom {
namespace {

using enum CollisionRule;

constexpr std::size_t maxItemCount = 200;

bool hasOwnBehavior(const Body& body) {
    return body.isFixed || body.hitsUntilBreak > 0 || body.acceleration != Vec2{} || body.getProperties().restitution;
}

bool isCircle(const Body& body) {
    return body.shape.kind == ShapeKind::Circle;
}

bool isCircleOrAlignedBox(const Body& body) {
    return body.shape.isCircleOrAlignedBox();
}

bool isConvexPolygon(const Body& body) {
    return body.shape.kind == ShapeKind::Box ||
           (body.shape.kind == ShapeKind::Polygon && countConvexParts(body.shape) == 1);
}

} // namespace

bool SceneOutline::hasOverlapRule() const {
    return hasRule({OverlapOnly, NegateBoth, CenterPath});
}

bool SceneOutline::hasMotion() const {
    const auto isChanging = [](const Body& body) {
        return body.velocity != Vec2{} || body.getProperties().pulseAmplitude != 0;
    };
    return !hasRule({Exact}) || world.settings.gravity != Vec2{} || world.settings.maxButtonForce > 0 ||
           chapter.clickAction == ClickAction::Shoot || chapter.clickAction == ClickAction::Add ||
           std::ranges::any_of(world.bodies, isChanging);
}

bool SceneOutline::hasPairs() const {
    return world.settings.collideBodies && listBodies().size() > 1 &&
           (hasOverlapRule() || hasRule({ClampAndFlip, Exact}));
}

std::vector<Body> SceneOutline::listBodies() const {
    std::vector<Body> bodies = world.bodies;
    if (chapter.clickAction == ClickAction::Add)
        bodies.push_back(chapter.clickSpawner.prototype);
    return bodies;
}

bool SceneOutline::usesSeparatingAxes() const {
    return hasOverlapTest() && !std::ranges::all_of(listBodies(), isCircleOrAlignedBox);
}

std::set<ShapeKind> SceneOutline::listShapeKinds() const {
    std::set<ShapeKind> kinds;
    for (const Body& body : listBodies())
        kinds.insert(usesSeparatingAxes() ? ShapeKind::Polygon : body.shape.kind);
    return kinds;
}

QString SceneOutline::findUnsupportedFeature() const {
    const Settings& settings = world.settings;
    const std::vector<Body> bodies = listBodies();
    const bool hasWalls = !world.walls.empty();
    const bool needsExactSolver = hasPairs() || hasWalls || hasTiles() || settings.gravity != Vec2{} ||
                                  settings.borderContact == BorderContact::Center;
    if (hasRule({Exact}) && (!(hasPointerTest() || hasOverlapTest()) || (hasMotion() && needsExactSolver)))
        return tr("The exact rule is too long for a short sketch. Under Rule or Compare, choose another.");
    if (world.bodies.empty() || world.bodies.size() + world.walls.size() > maxItemCount)
        return tr("A sketch needs from 1 to %1 bodies and walls.").arg(maxItemCount);
    if (std::ranges::any_of(world.walls, &Wall::isArc))
        return tr("A sketch cannot have curved walls.");
    if (usesSeparatingAxes() && !std::ranges::all_of(bodies, isConvexPolygon))
        return tr("A sketch can test a polygon or a turned box only against boxes and convex polygons.");
    if (!hasMotion())
        return {};
    if (!settings.hasSolidBorder() || settings.dt != 1)
        return tr("A sketch needs a solid border, and a step of one frame.");
    if (settings.hasTrack)
        return tr("A sketch cannot keep its bodies on a track. Turn off One dimension.");
    if (std::ranges::any_of(bodies, hasOwnBehavior))
        return tr(
            "A sketch cannot have a body that is fixed or breakable, or has its own restitution or acceleration.");
    if (!std::ranges::all_of(bodies, isCircleOrAlignedBox) && !(usesSeparatingAxes() && hasRule({Exact})))
        return tr("In a sketch, only balls and upright boxes can move.");
    if ((hasPairs() || (hasWalls && hasRule({OverlapOnly, NegateBoth}))) && !std::ranges::all_of(bodies, isCircle))
        return tr("In a sketch, only balls can hit each other or a wall.");
    if (hasTiles() && hasOverlapRule())
        return tr("A sketch can have tiles only under the rules that flip on touch.");
    return {};
}

} // namespace carom
