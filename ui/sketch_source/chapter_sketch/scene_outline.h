#pragma once

#include "core/lesson/chapter.h"

#include <QCoreApplication>

#include <set>

namespace carom {

/// The parts of a chapter that a sketch of it needs.
struct SceneOutline {
    Q_DECLARE_TR_FUNCTIONS(SceneOutline)

public:
    const Chapter& chapter;
    const World& world;

    bool hasPointerTest() const { return chapter.clickAction == ClickAction::HitTest || chapter.topic == Topic::Hit; }
    bool hasOverlapTest() const { return !hasPointerTest() && chapter.topic == Topic::Overlap; }
    bool hasRule(std::initializer_list<CollisionRule> rules) const {
        return std::ranges::contains(rules, world.settings.rule);
    }
    /// Whether the rule tests for overlaps with walls and the border after all bodies have moved.
    bool hasOverlapRule() const;
    bool hasTiles() const { return !world.tileMap.countTilesByTeam().empty(); }
    bool hasMotion() const;
    /// Whether the rule tests bodies against each other.
    bool hasPairs() const;
    /// Returns the bodies, and then the prototype of those that a click adds.
    std::vector<Body> listBodies() const;
    /// Under the separating-axis test, every shape is written as a polygon.
    bool usesSeparatingAxes() const;
    std::set<ShapeKind> listShapeKinds() const;

    /// Returns a sentence that names what a sketch cannot reproduce, or an empty string.
    QString findUnsupportedFeature() const;
};

} // namespace carom
