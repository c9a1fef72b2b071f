#include "core/practice/exercise_file.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <utility>

namespace carom::practice {
namespace {

QByteArray formatJsonValue(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

/// Written by hand, because `QJsonObject` would sort the arguments.
QByteArray formatArgumentRanges(const std::vector<ArgumentRange>& argumentRanges) {
    constexpr std::array typeKeys{"", "integer", "vector"};
    QByteArrayList members;
    for (const auto& [name, type, range] : argumentRanges) {
        QJsonValue value = QJsonArray{range.min, range.max};
        if (type != ArgumentRange::Type::Number)
            value = QJsonObject{{typeKeys[std::to_underlying(type)], value}};
        members << formatJsonValue(name) + ": " + formatJsonValue(value);
    }
    return '{' + members.join(", ") + '}';
}

} // namespace

QByteArray serializeExercise(const Exercise& exercise) {
    QByteArrayList lines{R"(  "exercise": 1)"};
    const auto addLine = [&lines](const QByteArray& key, const QByteArray& json) {
        lines << "  \"" + key + "\": " + json;
    };
    if (!exercise.spec.id.isEmpty())
        addLine("id", formatJsonValue(exercise.spec.id));
    addLine("title", formatJsonValue(exercise.title));
    if (!exercise.chapterIds.isEmpty())
        addLine("chapters", formatJsonValue(QJsonArray::fromStringList(exercise.chapterIds)));
    addLine("task", formatJsonValue(exercise.task));
    if (!exercise.hints.isEmpty())
        addLine("hints", formatJsonValue(QJsonArray::fromStringList(exercise.hints)));
    addLine("function", formatJsonValue(exercise.spec.functionName));
    addLine("arguments", formatArgumentRanges(exercise.argumentRanges));
    if (!exercise.starterCode.isEmpty() && exercise.starterCode != exercise.formatEmptyFunction())
        addLine("starter", formatJsonValue(exercise.starterCode));
    addLine("answer", formatJsonValue(exercise.modelAnswer));
    return "{\n" + lines.join(",\n") + "\n}\n";
}

} // namespace carom::practice
