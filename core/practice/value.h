#pragma once

#include "core/geometry/shapes.h"

#include <QList>
#include <QString>

#include <variant>

namespace carom::practice {

using Points = QList<Vec2>;
using Numbers = QList<double>;

/// A shape with a `position` (px) and `velocity` (px/frame). JavaScript receives it as `{x, y, vx, vy, mass}`.
struct TestBody {
    Shape shape = Shape::makeCircle(0);
    Vec2 position;
    Vec2 velocity;
    double mass = 1;

    bool isPoint() const { return shape.kind == ShapeKind::Circle && shape.getRadius() == 0; }
};

/// An argument or return value of a student's function.
using Value = std::variant<bool, double, Vec2, Points, Numbers, QString, TestBody>;

struct NamedArgument {
    QString name;
    Value value;
};

using NamedArguments = std::vector<NamedArgument>;

/// Returns true if `a` and `b` have the same type and their components differ by at most 1e-4 plus 1e-9 of
/// their size. NaN equals nothing. A `TestBody` is compared by position and velocity only.
bool areApproximatelyEqual(const Value& a, const Value& b);

/// Formats `value` for a message. Numbers are rounded to 1e-4; an array of more than 8 items is elided in the middle.
QString formatValue(const Value& value);

/// Formats `arguments` as "px = 10, py = 20".
QString formatArguments(const NamedArguments& arguments);

} // namespace carom::practice
