#include "core/lesson/units.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>
#include <optional>

namespace carom {
namespace {

/// A unit that may be typed.
struct UnitEntry {
    QStringView symbol;
    Dimension dimension;
    double factor = 1; ///< Converts to SI units if `isMetric`, and otherwise to the engine's.
    bool isMetric = true;
};

constexpr std::array unitEntries{
    UnitEntry{u"%", {}, 0.01, false},
    UnitEntry{u"kg", dimensions::mass, 1, false},
    UnitEntry{u"g", dimensions::mass, 1e-3, false},
    UnitEntry{u"t", dimensions::mass, 1e3, false},
    UnitEntry{u"m", dimensions::length},
    UnitEntry{u"cm", dimensions::length, 0.01},
    UnitEntry{u"mm", dimensions::length, 1e-3},
    UnitEntry{u"km", dimensions::length, 1e3},
    UnitEntry{u"px", dimensions::length, 1, false},
    UnitEntry{u"s", dimensions::time, Units::framesPerSecond, false},
    UnitEntry{u"ms", dimensions::time, Units::framesPerSecond / 1000, false},
    UnitEntry{u"frames", dimensions::time, 1, false},
    UnitEntry{u"m/s", dimensions::velocity},
    UnitEntry{u"cm/s", dimensions::velocity, 0.01},
    UnitEntry{u"km/h", dimensions::velocity, 1 / 3.6},
    UnitEntry{u"px/frame", dimensions::velocity, 1, false},
    UnitEntry{u"m/s²", dimensions::acceleration},
    UnitEntry{u"N/kg", dimensions::acceleration},
    UnitEntry{u"px/frame²", dimensions::acceleration, 1, false},
    UnitEntry{u"N", dimensions::force},
};

/// Tries the user's locale, then the C locale, so that a period is a decimal separator in every locale. Group
/// separators are tried last, and never if `text` starts with 0. Returns nullopt if all fail.
std::optional<double> parseNumber(QString text) {
    text = text.trimmed().replace(u'−', u'-');
    std::array locales{QLocale(), QLocale::c(), QLocale()};
    locales[0].setNumberOptions(QLocale::RejectGroupSeparator);
    locales[1].setNumberOptions(QLocale::RejectGroupSeparator);
    if (text.startsWith(u'0') || text.startsWith(u"-0"))
        locales[2] = locales[0];
    for (const QLocale& locale : locales) {
        bool isNumber = false;
        if (const double value = locale.toDouble(text, &isNumber); isNumber)
            return value;
    }
    return {};
}

QString listSymbols(Dimension dimension, bool includesMetric) {
    QStringList symbols;
    for (const UnitEntry& entry : unitEntries)
        if (entry.dimension == dimension && (includesMetric || !entry.isMetric))
            symbols << entry.symbol.toString();
    return symbols.join(u", ");
}

} // namespace

std::expected<double, QString> Units::parseQuantity(const QString& text, Dimension dimension) const {
    if (const std::optional<double> number = parseNumber(text))
        return fromDisplay(*number, dimension);

    static const QRegularExpression quantityPattern(QStringLiteral(R"(^(.*?\d)\s*([\p{L}%][^\d]*2?)$)"));
    static const QRegularExpression squarePattern(QStringLiteral(R"(\^?2$)"));
    const QRegularExpressionMatch match = quantityPattern.match(text.simplified());
    const std::optional<double> number = parseNumber(match.captured(1));
    static const QRegularExpression commaPattern(QStringLiteral(R"(^[^,]*\d,\d[^,]*$)"));
    if (!number && QLocale().decimalPoint() == u"." && text.contains(commaPattern))
        return std::unexpected(tr("expected the decimal mark “.”, got “%1”").arg(text.trimmed()));
    if (!number)
        return std::unexpected(QString());

    const QString symbol = match.captured(2).remove(u' ').replace(squarePattern, QStringLiteral("²"));
    if (symbol == formatSymbol(dimension))
        return fromDisplay(*number, dimension);
    const auto entry = std::ranges::find_if(unitEntries, [&](const UnitEntry& candidate) {
        return candidate.symbol == symbol && candidate.dimension == dimension;
    });
    if (entry == unitEntries.end())
        return std::unexpected(
            tr("expected one of the units %1, got “%2”").arg(listSymbols(dimension, isSi()), symbol));
    if (entry->isMetric && !isSi())
        return std::unexpected(tr("“%1” requires a scale in pixels per metre, from Lab ▸ Units").arg(symbol));
    return entry->isMetric ? fromDisplay(*number * entry->factor, dimension) : *number * entry->factor;
}

} // namespace carom
