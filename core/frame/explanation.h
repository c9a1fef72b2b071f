#pragma once

#include "core/geometry/shapes.h"
#include "core/recording/step_phase.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace carom {

/// A canvas graphic that illustrates a line of code. Positions are in world coordinates, px.
struct Annotation {
    enum class Kind : std::uint8_t { Line, Length, Velocity, Normal, Point, Outline };

    Kind kind = Kind::Point;
    Vec2 position;
    Vec2 endOrVector; ///< The end point for `Line` and `Length`; the vector for `Velocity` and `Normal`.
    QString label;
    Shape shape; ///< Used only by `Outline`.

    friend bool operator==(const Annotation&, const Annotation&) = default;

    static Annotation makeLine(Vec2 from, Vec2 to, QString label = {}) {
        return {Kind::Line, from, to, std::move(label)};
    }
    static Annotation makeLine(const Segment& segment, QString label = {}) {
        return makeLine(segment.from, segment.to, std::move(label));
    }
    static Annotation makeLength(Vec2 from, Vec2 to, QString label) {
        return {Kind::Length, from, to, std::move(label)};
    }
    static Annotation makeVelocity(Vec2 position, Vec2 velocity, QString label = {}) {
        return {Kind::Velocity, position, velocity, std::move(label)};
    }
    static Annotation makeNormal(Vec2 position, Vec2 normal) {
        return {Kind::Normal, position, normal, QStringLiteral("normal")};
    }
    static Annotation makePoint(Vec2 position, QString label = {}) {
        return {Kind::Point, position, {}, std::move(label)};
    }
    static Annotation makeOutline(Shape shape, Vec2 position) {
        return {Kind::Outline, position, {}, {}, std::move(shape)};
    }
};

using Annotations = std::vector<Annotation>;

/// One line of JavaScript: `prefix`, `expression` and `suffix`, concatenated.
struct CodeLine {
    using Value = std::variant<std::monostate, bool, double>;

    QString prefix;
    QString expression;
    QString suffix;
    QString substitutedExpression; ///< `expression` with each variable replaced by its value.
    Value value;                   ///< The simulation's own result for `expression`, or `std::monostate` if none.
    Annotations annotations;
    std::optional<StepPhase::Kind> phase;
    bool isSkipped = false; ///< The line is in an `if` block whose condition was false.
    bool isKey = false;     ///< The line makes the explanation's point, so a view that scrolls shows it first.
    QString unit;           ///< The symbol of a numeric `value`; empty for a pure number.

    QString formatCode() const { return prefix + expression + suffix; }
};

/// The content of the Why panel: JavaScript that reproduces one computation, with its inputs and a summary.
struct Explanation {
    QString summary;
    std::optional<bool> isHit; ///< The result of the test, or `std::nullopt` if there is no test.
    std::vector<std::pair<QString, double>> inputVariables;
    std::vector<std::pair<QString, double>> builtInVariables; ///< Inputs that p5.js defines, so are not declared.
    std::vector<CodeLine> lines;
    Annotations annotations; ///< Drawn with the boundary overlay, regardless of the hovered line.
    QStringList definitions; ///< Statements that define the arrays, objects and functions which `lines` use.

    /// Returns a `let` statement for each of `inputVariables`, with a value that round-trips, then `definitions`.
    QString formatDeclarations() const;

    /// Returns the declarations followed by `lines`: valid JavaScript for a p5.js sketch.
    QString formatProgram() const;
};

} // namespace carom
