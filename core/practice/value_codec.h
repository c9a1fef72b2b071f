#pragma once

#include "core/practice/value.h"

#include <QJsonValue>

#include <optional>
#include <span>

/// The form in which values travel to and from the worker. The other side is the runtime's practice/values.ts.
namespace carom::practice {

QByteArray encodeCalls(std::span<const NamedArguments> calls);

/// Converts `result` to the type of `expected`, if it can stand for that type.
std::optional<Value> decodeResult(const QJsonValue& result, const Value& expected);
/// Converts `result` to its own type, if an exercise may return that type.
std::optional<Value> decodeResult(const QJsonValue& result);

/// Formats a `result` of any type for a message.
QString formatResult(const QJsonValue& result);

/// Returns the index of an argument that the array `result` holds by reference, or -1.
int findAliasedArgument(const QJsonValue& result);

} // namespace carom::practice
