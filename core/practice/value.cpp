#include "core/practice/value.h"

#include <QStringList>

namespace carom::practice {
namespace {

constexpr double tolerance = 1e-4;
constexpr double relativeTolerance = 1e-9;
constexpr qsizetype maxFormattedItems = 8;

bool isNear(double a, double b) {
    return a == b || std::abs(a - b) <= tolerance + relativeTolerance * std::min(std::abs(a), std::abs(b));
}

bool isNear(Vec2 a, Vec2 b) {
    return isNear(a.x, b.x) && isNear(a.y, b.y);
}

bool isNear(const QString& a, const QString& b) {
    return a == b;
}

template <class Item>
bool isNear(const QList<Item>& a, const QList<Item>& b) {
    return std::ranges::equal(a, b, [](Item p, Item q) { return isNear(p, q); });
}

bool isNear(const TestBody& a, const TestBody& b) {
    return isNear(a.position, b.position) && isNear(a.velocity, b.velocity);
}

QString formatLiteral(bool boolean) {
    return boolean ? "true" : "false";
}

/// Rounds to `tolerance`, so that any difference that fails a test case is visible. Adding 0.0 converts -0 to 0.
QString formatLiteral(double number) {
    if (std::isnan(number))
        return "NaN";
    if (std::isinf(number))
        return number > 0 ? "Infinity" : "-Infinity";
    return QString::number(std::round(number / tolerance) * tolerance + 0.0, 'g', 10);
}

QString formatLiteral(Vec2 vector) {
    return QStringLiteral("(%1, %2)").arg(formatLiteral(vector.x), formatLiteral(vector.y));
}

QString formatLiteral(const QString& text) {
    return u'"' + text + u'"';
}

template <class Item>
QString formatLiteral(const QList<Item>& list) {
    QStringList items;
    for (const Item item : list)
        items << formatLiteral(item);
    if (items.size() > maxFormattedItems) {
        items.remove(maxFormattedItems / 2, items.size() - maxFormattedItems);
        items.insert(maxFormattedItems / 2, "…");
    }
    return '[' + items.join(", ") + ']';
}

QString formatLiteral(const TestBody& ball) {
    return QStringLiteral("{x: %1, y: %2, vx: %3, vy: %4, mass: %5}")
        .arg(formatLiteral(ball.position.x), formatLiteral(ball.position.y), formatLiteral(ball.velocity.x),
             formatLiteral(ball.velocity.y), formatLiteral(ball.mass));
}

} // namespace

bool areApproximatelyEqual(const Value& a, const Value& b) {
    return a.index() == b.index() &&
           std::visit([&b]<class Alternative>(
                          const Alternative& alternative) { return isNear(alternative, std::get<Alternative>(b)); },
                      a);
}

QString formatValue(const Value& value) {
    return std::visit([](const auto& alternative) { return formatLiteral(alternative); }, value);
}

QString formatArguments(const NamedArguments& arguments) {
    QStringList items;
    for (const NamedArgument& argument : arguments)
        items << QStringLiteral("%1 = %2").arg(argument.name, formatValue(argument.value));
    return items.join(", ");
}

} // namespace carom::practice
