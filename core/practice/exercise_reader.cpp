#include "core/io/json_keys.h"
#include "core/io/json_normalizer.h"
#include "core/io/json_text.h"
#include "core/practice/exercise_file.h"
#include "core/practice/json_file.h"
#include "core/practice/limits.h"
#include "core/practice/tokenizer.h"

#include <QRegularExpression>

#include <boost/json/parse.hpp>

namespace carom::practice {
namespace {

constexpr int maxItemCount = 100;
constexpr int maxTextLength = 10'000;
constexpr Range<double> boundRange{-1e6, 1e6};

QString readText(const JsonNode& node, int maxLength) {
    QString text = node.readString(maxLength);
    if (text.trimmed().isEmpty())
        node.throwMismatch(ExerciseSpec::tr("some text"));
    return text;
}

QStringList readStringList(const JsonNode& node) {
    QStringList strings;
    node.visitItems(maxItemCount, [&strings](const JsonNode& item) { strings << item.readString(maxTextLength); });
    return strings;
}

/// Code is a string, or an array of lines.
QString readCode(const JsonNode& node) {
    return node.getValue().isArray() ? readStringList(node).join(u'\n') : readText(node, maxCodeLength);
}

QString validateIdentifier(const JsonNode& node, const QString& name) {
    static const QRegularExpression pattern(R"(\A[\p{L}_$][\p{L}\d_$]{0,99}\z)");
    if (!name.contains(pattern) || tokenizeCode(name).front().kind != Token::Kind::Identifier)
        node.throwError(ExerciseSpec::tr("expected a JavaScript identifier, got %1").arg(quoteText(name)));
    return name;
}

/// `QJsonObject` sorts its keys, so their order comes from parsing `text`, which must be valid, again.
std::vector<std::string> listArgumentKeys(const QString& text) {
    boost::json::parse_options options;
    options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
    options.max_depth = std::numeric_limits<std::size_t>::max();
    const boost::json::value root = boost::json::parse(normalizeJson(text).bytes.toStdString(), {}, options);
    std::vector<std::string> keys;
    for (const auto& member : root.as_object())
        if (normalizeKey(QString::fromStdString(member.key())) == u"arguments")
            for (const auto& argument : member.value().as_object())
                keys.push_back(argument.key());
    return keys;
}

Range<double> readRange(const JsonNode& node, bool isInteger) {
    const auto readBound = isInteger ? &JsonNode::readWholeNumber : &JsonNode::readNumber;
    const auto [minNode, maxNode] = node.readBoundNodes();
    const double min = (minNode.*readBound)(boundRange);
    return {min, (maxNode.*readBound)({min, boundRange.max})};
}

ArgumentRange readArgument(const JsonNode& node, const QString& name) {
    using enum ArgumentRange::Type;
    if (!node.getValue().isObject())
        return {name, Number, readRange(node, false)};
    node.validateKeys({"integer", "vector"});
    if (node.readObject().size() != 1)
        node.throwError(ExerciseSpec::tr("expected exactly one of the keys \"integer\" and \"vector\""));
    return node["integer"] ? ArgumentRange{name, Integer, readRange(node["integer"], true)}
                           : ArgumentRange{name, Vector, readRange(node["vector"], false)};
}

std::vector<ArgumentRange> readArguments(const JsonNode& node, const QString& text) {
    const QJsonObject members = node.readObject();
    if (members.isEmpty() || members.size() > maxArgumentCount)
        node.throwError(
            ExerciseSpec::tr("expected 1 to %1 arguments, got %2").arg(maxArgumentCount).arg(members.size()));
    for (const QString& name : members.keys())
        validateIdentifier(node, name);
    std::vector<ArgumentRange> ranges;
    for (const std::string& key : listArgumentKeys(text)) {
        // A node's keys are Latin-1, so each argument gets a node of its own.
        const QString name = QString::fromStdString(key);
        try {
            ranges.push_back(readArgument(JsonNode(members[name]), name));
        } catch (const FileError& error) {
            throw FileError("arguments." + name + (error.message.startsWith(u'[') ? "" : ": ") + error.message);
        }
    }
    return ranges;
}

/// A tool that sorts a file's keys would otherwise swap the arguments silently.
void validateArgumentOrder(const JsonNode& node, const Exercise& exercise) {
    const QRegularExpression signaturePattern(
        R"(\bfunction\s+)" + QRegularExpression::escape(exercise.spec.functionName) + R"(\s*\(([^()]*)\))");
    const QStringList modelNames =
        signaturePattern.match(exercise.modelAnswer).captured(1).simplified().remove(u' ').split(u',');
    const QStringList names = exercise.getParameterNames();
    if (names != modelNames && std::ranges::is_permutation(names, modelNames))
        node.throwError(ExerciseSpec::tr("expected the order of the model answer's parameters (%1), got %2")
                            .arg(modelNames.join(", "), names.join(", ")));
}

QString makeId(const QString& text) {
    static const QRegularExpression separatorPattern(R"([^\p{L}\p{N}]+)");
    return text.toLower().split(separatorPattern, Qt::SkipEmptyParts).join(u'-');
}

/// Without the key, the id comes from the title, so that renaming the file does not change it.
QString readId(const JsonNode& node, const QString& title) {
    if (!node) {
        const QString id = makeId(title).left(maxNameLength);
        return id.isEmpty() || findExercise(id) ? makeId("custom " + id) : makeId(id);
    }
    QString id = readText(node, maxNameLength);
    if (id != makeId(id))
        node.throwMismatch(ExerciseSpec::tr("lowercase letters and digits, with single hyphens between them"));
    if (findExercise(id))
        node.throwError(ExerciseSpec::tr("%1 is the id of a built-in exercise").arg(quoteText(id)));
    return id;
}

} // namespace

Exercise parseExercise(const QString& text, const ExerciseSpec& builtInSpec) {
    const JsonNode root(parseJson(text));
    root["exercise"].readInt(1, 1);
    root.validateKeys(
        {"exercise", "id", "title", "chapters", "task", "hints", "function", "arguments", "starter", "answer"});
    Exercise exercise{.spec = builtInSpec,
                      .title = readText(root["title"], maxNameLength),
                      .chapterIds = readStringList(root["chapters"]),
                      .task = readText(root["task"], maxTextLength),
                      .hints = readStringList(root["hints"])};
    if (exercise.spec.id.isEmpty())
        exercise.spec.id = readId(root["id"], exercise.title);
    if (!exercise.spec.hasScene()) {
        exercise.spec.functionName = validateIdentifier(root["function"], root["function"].readString(maxNameLength));
        exercise.argumentRanges = readArguments(root["arguments"], text);
    }
    exercise.starterCode = root["starter"] ? readCode(root["starter"]) : exercise.formatEmptyFunction();
    exercise.modelAnswer = readCode(root["answer"]);
    validateArgumentOrder(root["arguments"], exercise);
    return exercise;
}

Exercise loadExerciseFile(const QString& path) {
    return parseTextFile(path, maxSourceFileBytes, [](const QString& text) { return parseExercise(text); });
}

} // namespace carom::practice
