#include "core/practice/value_codec.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

namespace carom::practice {
namespace {

template <class Item>
void appendComponents(Numbers& numbers, const Item& item) {
    if constexpr (std::is_same_v<Item, Vec2>) {
        numbers << item.x << item.y;
    } else if constexpr (std::is_same_v<Item, TestBody>) {
        numbers << item.position.x << item.position.y << item.velocity.x << item.velocity.y << item.mass;
    } else if constexpr (std::is_same_v<Item, QChar>) {
        numbers << item.unicode();
    } else if constexpr (std::ranges::range<Item>) {
        numbers << static_cast<double>(item.size());
        for (const auto& element : item)
            appendComponents(numbers, element);
    } else {
        numbers << item;
    }
}

/// Also accepts 0 and 1, because `crossings % 2` is a valid condition in a p5.js sketch.
std::optional<bool> decodeBoolean(const QJsonValue& json) {
    if (json.isBool() || json == 0 || json == 1)
        return json.toBool(json == 1);
    return {};
}

std::optional<double> decodeNumber(const QJsonValue& json) {
    if (json.isDouble())
        return json.toDouble();
    const QString text = json["number"].toString();
    if (text.isEmpty())
        return {};
    return text == u"NaN" ? std::nan("") : text.startsWith(u'-') ? -HUGE_VAL : HUGE_VAL;
}

template <class Item>
std::optional<QList<Item>> decodeArray(const QJsonValue& json, std::optional<Item> (*decodeItem)(const QJsonValue&)) {
    QList<Item> items;
    for (const QJsonArray array = json.toArray(); const QJsonValue element : array) {
        const std::optional<Item> item = decodeItem(element);
        if (!item)
            return {};
        items << *item;
    }
    return json.isArray() ? std::optional(items) : std::nullopt;
}

/// Accepts an object with components, or an array that starts with two numbers.
std::optional<Vec2> decodeVector(const QJsonValue& json) {
    const QJsonValue components = json.isArray() ? json : json["vector"];
    const std::optional<double> x = decodeNumber(components[0]);
    const std::optional<double> y = decodeNumber(components[1]);
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

/// Accepts only a `p5.Vector` or an object with just two components, so that no other member goes unchecked.
std::optional<Vec2> decodeExactVector(const QJsonValue& json) {
    return json.isObject() && !json["hasOtherKeys"].toBool() ? decodeVector(json) : std::nullopt;
}

} // namespace

QByteArray encodeCalls(std::span<const NamedArguments> calls) {
    Numbers numbers;
    for (const NamedArguments& arguments : calls) {
        numbers << static_cast<double>(arguments.size());
        for (const NamedArgument& argument : arguments) {
            numbers << static_cast<double>(argument.value.index());
            std::visit([&numbers](const auto& item) { appendComponents(numbers, item); }, argument.value);
        }
    }
    return QByteArrayView(reinterpret_cast<const char*>(numbers.constData()),
                          numbers.size() * static_cast<qsizetype>(sizeof(double)))
        .toByteArray();
}

std::optional<Value> decodeResult(const QJsonValue& result, const Value& expected) {
    if (std::holds_alternative<bool>(expected))
        return decodeBoolean(result);
    if (std::holds_alternative<double>(expected))
        return decodeNumber(result);
    if (std::holds_alternative<Vec2>(expected))
        return decodeVector(result);
    if (std::holds_alternative<Points>(expected))
        return decodeArray(result, decodeVector);
    if (std::holds_alternative<Numbers>(expected))
        return result.isArray() && !decodeArray(result, decodeNumber) && std::get<Numbers>(expected).isEmpty()
                   ? decodeResult(result)
                   : decodeArray(result, decodeNumber);
    return result.isString() ? std::optional(result.toString()) : std::nullopt;
}

std::optional<Value> decodeResult(const QJsonValue& result) {
    if (result.isBool())
        return result.toBool();
    if (result.isString())
        return result.toString();
    if (const std::optional<double> number = decodeNumber(result))
        return number;
    if (const std::optional<Numbers> numbers = decodeArray(result, decodeNumber))
        return numbers;
    if (const std::optional<Vec2> vector = decodeExactVector(result))
        return vector;
    return decodeArray(result, decodeExactVector);
}

QString formatResult(const QJsonValue& result) {
    if (const std::optional<Value> value = decodeResult(result))
        return formatValue(*value);
    if (result["vector"].isArray())
        return QStringLiteral("{%1, …}").arg(formatValue(decodeVector(result).value_or(Vec2{})));
    if (!result.isArray())
        return result["text"].toString("undefined");
    QStringList items;
    for (const QJsonArray array = result.toArray(); const QJsonValue item : array)
        items << formatResult(item);
    return '[' + items.join(", ") + ']';
}

int findAliasedArgument(const QJsonValue& result) {
    for (const QJsonArray array = result.toArray(); const QJsonValue item : array)
        if (item["argumentIndex"].isDouble())
            return item["argumentIndex"].toInt();
    return -1;
}

} // namespace carom::practice
