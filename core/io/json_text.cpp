#include "core/io/json_text.h"

#include "core/io/json_normalizer.h"
#include "core/io/json_tree_builder.h"

#include <QJsonDocument>

#include <boost/json/basic_parser_impl.hpp>

namespace carom {
namespace {

constexpr int maxNestingDepth = 64;

struct ParsedJson {
    QJsonValue root;
    bool hasComments = false;
};

/// Describes `error`, which occurred at `offset` in `bytes`, and its likely cause.
QString formatSyntaxError(const boost::json::error_code& error, const QByteArray& bytes, qsizetype offset) {
    using Error = boost::json::error;
    const QString excerpt = QString::fromUtf8(bytes.mid(offset, 200)).section(u'\n', 0, 0).trimmed();
    if (bytes.trimmed().isEmpty())
        return JsonNode::tr("the file is empty");
    if (error == Error::too_deep)
        return JsonNode::tr("the nesting depth exceeds the limit of %1").arg(maxNestingDepth);
    if (error == Error::object_too_large)
        return JsonNode::tr("an object's key count exceeds the limit of %1").arg(JsonTreeBuilder::max_object_size);
    if (error == Error::incomplete)
        return JsonNode::tr("unexpected end of file: a closing }, ], \" or */ is missing");
    if (excerpt.startsWith(u'“') || excerpt.startsWith(u'”') || excerpt.startsWith(u'\''))
        return JsonNode::tr("expected a straight double quote (\"), got %1").arg(excerpt[0]);
    if (excerpt.startsWith(u'`'))
        return JsonNode::tr("unexpected Markdown code fence: remove the ``` lines");
    if (error == Error::extra_data)
        return JsonNode::tr("expected the end of the file, got %1").arg(quoteText(excerpt));
    if (bytes.left(offset).trimmed().endsWith(':'))
        return JsonNode::tr("expected a number, a string in double quotes, true, false, an array or an object, got %1")
            .arg(quoteText(excerpt));
    return JsonNode::tr(
               "syntax error at %1: check this line and the previous one for a missing comma, colon, quote or bracket")
        .arg(quoteText(excerpt));
}

/// The error names the line and the cause.
std::expected<ParsedJson, QString> tryParseJson(const QString& text) {
    const auto [bytes, extractedStrings] = normalizeJson(text);
    boost::json::parse_options options;
    options.max_depth = maxNestingDepth;
    options.allow_comments = true;
    options.allow_trailing_commas = true;
    options.allow_invalid_utf8 = true; // For `NormalizedJson::placeholderPrefix`.
    boost::json::basic_parser<JsonTreeBuilder> parser(options, extractedStrings);
    boost::json::error_code error;
    const auto offset = static_cast<qsizetype>(parser.write_some(false, bytes.constData(), bytes.size(), error));
    if (!error && offset < bytes.size())
        error = boost::json::error::extra_data;
    const JsonTreeBuilder& builder = parser.handler();
    if (!error)
        return ParsedJson{builder.root, builder.hasComments};
    return std::unexpected(
        JsonNode::tr("line %1: %2")
            .arg(bytes.left(offset).count('\n') + 1)
            .arg(builder.errorMessage.isEmpty() ? formatSyntaxError(error, bytes, offset) : builder.errorMessage));
}

QByteArray formatCompactValue(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

QByteArray formatTopLevelValue(const QJsonValue& value) {
    const QJsonArray items = value.toArray();
    if (std::none_of(items.begin(), items.end(), [](const QJsonValue& item) { return item.isObject(); }))
        return formatCompactValue(value);
    QByteArrayList lines;
    for (const auto& item : items)
        lines << "    " + formatCompactValue(item);
    return "[\n" + lines.join(",\n") + "\n  ]";
}

} // namespace

QJsonValue parseJsonValue(const QString& text) {
    const auto json = tryParseJson(text);
    if (!json)
        throw FileError(json.error());
    return json->root;
}

QJsonObject parseJson(const QString& text) {
    return JsonNode(parseJsonValue(text)).readObject();
}

bool hasJsonComments(const QString& text) {
    return text.contains(u'/') && tryParseJson(text).value_or(ParsedJson{}).hasComments;
}

QByteArray formatJson(const QJsonObject& json) {
    QStringList keys = json.keys();
    const QStringList leadingKeys{"carom", "title", "headline", "text", "try", "size"};
    std::ranges::stable_sort(keys, {}, [&](const QString& key) {
        return leadingKeys.contains(key) ? leadingKeys.indexOf(key)
                                         : leadingKeys.size() + (key == u"states"      ? 2
                                                                 : json[key].isArray() ? 1
                                                                                       : 0);
    });
    QByteArrayList lines;
    for (const QString& key : keys)
        lines << "  " + formatCompactValue(key) + ": " + formatTopLevelValue(json[key]);
    return "{\n" + lines.join(",\n") + "\n}\n";
}

} // namespace carom
