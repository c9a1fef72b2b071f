#pragma once

#include "core/lesson/enum_entry.h"
#include "core/lesson/units.h"
#include "core/sim/input.h"
#include "core/sim/limits.h"

#include <span>

namespace carom {

/// Valid ranges for values in files and input fields, in px, px, px/frame, px/frame^2 and kg respectively.
constexpr Range<double> coordinateRange{-limits::maxCoordinate, limits::maxCoordinate};
constexpr Range<double> sizeRange{limits::minSize, limits::maxCoordinate};
constexpr Range<double> velocityRange{-limits::maxSpeed, limits::maxSpeed};
constexpr Range<double> accelerationRange{-limits::maxAcceleration, limits::maxAcceleration};
constexpr Range<double> massRange{limits::minMass, limits::maxMass};
constexpr Range<double> arcAngleRange{-720, 720}; ///< Degrees.

/// Returns true for the shapes that have a width, a height and an angle.
constexpr bool isBoxOrEllipse(ShapeKind kind) {
    return kind == ShapeKind::Box || kind == ShapeKind::Ellipse;
}

/// The single declaration of a user-editable value, used by the panels, the inspector, the file reader and `--set`.
struct Parameter : PropertyAccessor {
    enum class Kind : std::uint8_t { Real, Integer, Boolean, Choice };

    const char* untranslatedLabel = "";
    const char* untranslatedUnit = "";
    Range<double> validRange;  ///< Inclusive bounds on values from a file or an input field.
    Range<double> sliderRange; ///< The slider's bounds, unless the chapter overrides them.
    double step = 1;
    Kind kind = Kind::Real;
    std::vector<EnumEntry> choices;                 ///< For `Kind::Choice`, where the value is an index into this list.
    bool requiresRestart = false;                   ///< Cannot change during a run: setting it restarts the run.
    bool isDerived = false;                         ///< Another key stores the value, in files and in the inspector.
    std::function<bool(const Body&)> appliesToBody; ///< If set, the setter ignores bodies for which it is false.
    std::function<bool(const Wall&)> appliesToWall; ///< The same for walls.

    /// Whether `entity`, which must exist and be of this parameter's kind, has this parameter. The getter of a wall
    /// parameter that does not apply returns 0.
    bool appliesToEntity(const World& world, EntityRef entity) const {
        return (!appliesToBody || appliesToBody(*world.findBody(entity.index))) &&
               (!appliesToWall || appliesToWall(world.walls[entity.index]));
    }
    QString getLabel() const { return EnumEntry{key, untranslatedLabel}.getLabel(); }
    /// Returns no dimension for a value that `Units` does not convert, such as an angle or a count.
    Dimension getDimension() const;
    QString formatUnit(const Units& units) const;
    /// Returns the valid engine value that `text` gives, or a translated message about the field `name`.
    std::expected<double, QString> parseValue(const QString& text, const Units& units, const QString& name) const;
};

/// Returns the scene settings for a null entity's `kind`, the parameters of a body or a wall, or an empty span for any
/// other `kind`. The parameters have static storage duration.
std::span<const Parameter> getParameters(EntityRef::Kind kind);
/// Returns the parameter named `key` in `getParameters(kind)`, or null if there is none.
const Parameter* findParameter(EntityRef::Kind kind, QStringView key);

/// Returns the scene setting named `key`. Precondition: it exists.
const Parameter& getSceneParameter(QStringView key);

const EnumEntry& getEnumEntry(CollisionRule rule);
const EnumEntry& getEnumEntry(HitTestBug bug);

} // namespace carom
