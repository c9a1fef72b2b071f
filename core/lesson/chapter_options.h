#pragma once

#include "core/lesson/enum_entry.h"

#include <array>
#include <bitset>

/// The UI options that a chapter can select. Each `*Entries` array is indexed by its enum.
namespace carom {

enum class Overlay : std::uint8_t {
    Grid,
    Boundary,
    Velocity,
    NextPosition,
    Force,
    SweptPath,
    Capsule,
    DistanceField,
    Contact,
    VelocityComponents,
    CenterOfMass,
    TrailArray,
    Score,
    Statistics,
    HitCount,
    Projections,
    Momentum,
    Ruler,
    Protractor,
    Stopwatch,
    Masses,
    Acceleration,
    Easing,
    TrailCode,
    TurningLine,
    Race,
    Impulses,
    CollisionTotals,
    Snapshots,
    Aim,
    Peaks,
    EnergyChart,
    SpeedChart,
    BellCurve,
    PiDigits,
};

inline constexpr std::array overlayEntries{
    EnumEntry{"grid", QT_TRANSLATE_NOOP("Terms", "Coordinates and grid")},
    EnumEntry{"boundary", QT_TRANSLATE_NOOP("Terms", "Tested boundary")},
    EnumEntry{"velocity", QT_TRANSLATE_NOOP("Terms", "Velocity")},
    EnumEntry{"next", QT_TRANSLATE_NOOP("Terms", "Position vectors")},
    EnumEntry{"force", QT_TRANSLATE_NOOP("Terms", "Force")},
    EnumEntry{"path", QT_TRANSLATE_NOOP("Terms", "Swept path and ghosts")},
    EnumEntry{"capsule", QT_TRANSLATE_NOOP("Terms", "Capsule")},
    EnumEntry{"field", QT_TRANSLATE_NOOP("Terms", "Distance field")},
    EnumEntry{"contact", QT_TRANSLATE_NOOP("Terms", "Contact and impulses")},
    EnumEntry{"components", QT_TRANSLATE_NOOP("Terms", "Velocity along the normal")},
    EnumEntry{"centre-of-mass", QT_TRANSLATE_NOOP("Terms", "Centre of mass")},
    EnumEntry{"array", QT_TRANSLATE_NOOP("Terms", "The trail’s array")},
    EnumEntry{"score", QT_TRANSLATE_NOOP("Terms", "Score")},
    EnumEntry{"totals", QT_TRANSLATE_NOOP("Terms", "Totals")},
    EnumEntry{"hits", QT_TRANSLATE_NOOP("Terms", "Count of hits")},
    EnumEntry{"shadows", QT_TRANSLATE_NOOP("Terms", "Shadows on each axis")},
    EnumEntry{"momentum", QT_TRANSLATE_NOOP("Terms", "Momenta, tip to tail")},
    EnumEntry{"ruler", QT_TRANSLATE_NOOP("Terms", "Ruler")},
    EnumEntry{"protractor", QT_TRANSLATE_NOOP("Terms", "Protractor")},
    EnumEntry{"stopwatch", QT_TRANSLATE_NOOP("Terms", "Stopwatch")},
    EnumEntry{"masses", QT_TRANSLATE_NOOP("Terms", "Masses")},
    EnumEntry{"acceleration", QT_TRANSLATE_NOOP("Terms", "Force ÷ mass")},
    EnumEntry{"easing", QT_TRANSLATE_NOOP("Terms", "Pull on each point")},
    EnumEntry{"trail-code", QT_TRANSLATE_NOOP("Terms", "Each trail’s program")},
    EnumEntry{"turning-line", QT_TRANSLATE_NOOP("Terms", "Where centres turn")},
    EnumEntry{"race", QT_TRANSLATE_NOOP("Terms", "Race lanes")},
    EnumEntry{"impulses", QT_TRANSLATE_NOOP("Terms", "Impulses of the last hit")},
    EnumEntry{"before-after", QT_TRANSLATE_NOOP("Terms", "Totals before and after")},
    EnumEntry{"snapshots", QT_TRANSLATE_NOOP("Terms", "Velocities before and after")},
    EnumEntry{"aim", QT_TRANSLATE_NOOP("Terms", "Example shots")},
    EnumEntry{"peaks", QT_TRANSLATE_NOOP("Terms", "Peak heights")},
    EnumEntry{"energy", QT_TRANSLATE_NOOP("Terms", "Energy graph")},
    EnumEntry{"speeds", QT_TRANSLATE_NOOP("Terms", "Speed histogram")},
    EnumEntry{"bell-curve", QT_TRANSLATE_NOOP("Terms", "Bell curve")},
    EnumEntry{"pi", QT_TRANSLATE_NOOP("Terms", "Hits beside π")},
};

/// The overlays that the Lab menu offers in every chapter.
inline constexpr std::array instrumentOverlays{Overlay::Ruler, Overlay::Protractor, Overlay::Stopwatch,
                                               Overlay::CenterOfMass, Overlay::Momentum};

/// A set of `Overlay` values.
struct OverlayFlags {
    std::bitset<overlayEntries.size()> bits;

    bool hasOverlay(Overlay overlay) const { return bits[static_cast<std::size_t>(overlay)]; }
    void setOverlay(Overlay overlay, bool isEnabled) { bits[static_cast<std::size_t>(overlay)] = isEnabled; }
    friend bool operator==(const OverlayFlags&, const OverlayFlags&) = default;
};

/// The action for a click on an empty area of the canvas.
enum class ClickAction : std::uint8_t { None, HitTest, Add, Shoot };

inline constexpr std::array clickActionEntries{
    EnumEntry{"nothing", QT_TRANSLATE_NOOP("Terms", "Nothing")},
    EnumEntry{"test", QT_TRANSLATE_NOOP("Terms", "Hit-tests the pointer")},
    EnumEntry{"add", QT_TRANSLATE_NOOP("Terms", "Adds a body")},
    EnumEntry{"shoot", QT_TRANSLATE_NOOP("Terms", "Shoots the oldest body")},
};

/// The computation that the Why panel explains.
enum class Topic : std::uint8_t { Collision, Sweep, Hit, Overlap, Move, Friction, Force, Trail, Border, HitSide };

inline constexpr std::array topicEntries{
    EnumEntry{"collision", QT_TRANSLATE_NOOP("Terms", "The latest collision")},
    EnumEntry{"sweep", QT_TRANSLATE_NOOP("Terms", "Each frame’s test against a wall")},
    EnumEntry{"hit", QT_TRANSLATE_NOOP("Terms", "The pointer’s hit test")},
    EnumEntry{"overlap", QT_TRANSLATE_NOOP("Terms", "Shape against shape")},
    EnumEntry{"move", QT_TRANSLATE_NOOP("Terms", "The move")},
    EnumEntry{"friction", QT_TRANSLATE_NOOP("Terms", "Friction")},
    EnumEntry{"force", QT_TRANSLATE_NOOP("Terms", "Force and acceleration")},
    EnumEntry{"trail", QT_TRANSLATE_NOOP("Terms", "The trail")},
    EnumEntry{"border", QT_TRANSLATE_NOOP("Terms", "What the border does")},
    EnumEntry{"side", QT_TRANSLATE_NOOP("Terms", "Which side was hit")},
};

/// The types from `X` on plot one `BodyQuantity` for several bodies.
enum class PlotType : std::uint8_t {
    Position,
    Velocity,
    Energy,
    Momentum,
    SpeedHistogram,
    Score,
    X,
    Y,
    Vx,
    Vy,
    Speed,
    Px,
    Py,
    KineticEnergy
};

inline constexpr std::array plotTypeEntries{
    EnumEntry{"position", QT_TRANSLATE_NOOP("Terms", "Position")},
    EnumEntry{"velocity", QT_TRANSLATE_NOOP("Terms", "Velocity")},
    EnumEntry{"energy", QT_TRANSLATE_NOOP("Terms", "Total energy")},
    EnumEntry{"momentum", QT_TRANSLATE_NOOP("Terms", "Total momentum")},
    EnumEntry{"speeds", QT_TRANSLATE_NOOP("Terms", "Speed histogram")},
    EnumEntry{"score", QT_TRANSLATE_NOOP("Terms", "Score")},
    EnumEntry{"x", QT_TRANSLATE_NOOP("Terms", "Position x of each body")},
    EnumEntry{"y", QT_TRANSLATE_NOOP("Terms", "Position y of each body")},
    EnumEntry{"vx", QT_TRANSLATE_NOOP("Terms", "Velocity x of each body")},
    EnumEntry{"vy", QT_TRANSLATE_NOOP("Terms", "Velocity y of each body")},
    EnumEntry{"speed", QT_TRANSLATE_NOOP("Terms", "Speed of each body")},
    EnumEntry{"px", QT_TRANSLATE_NOOP("Terms", "Momentum x of each body")},
    EnumEntry{"py", QT_TRANSLATE_NOOP("Terms", "Momentum y of each body")},
    EnumEntry{"kinetic", QT_TRANSLATE_NOOP("Terms", "Kinetic energy of each body")},
};

} // namespace carom
