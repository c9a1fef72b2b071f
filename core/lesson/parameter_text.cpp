#include "core/lesson/display_text.h"
#include "core/lesson/parameters.h"

#include <map>

namespace carom {

Dimension Parameter::getDimension() const {
    static const std::map<std::string_view, Dimension> dimensionByUnit{
        {"px", dimensions::length}, {"px/frame", dimensions::velocity},  {"px/frame²", dimensions::acceleration},
        {"kg", dimensions::mass},   {"kg·px/frame²", dimensions::force}, {"frames", dimensions::time}};
    const auto match = dimensionByUnit.find(untranslatedUnit);
    return match == dimensionByUnit.end() ? Dimension{} : match->second;
}

QString Parameter::formatUnit(const Units& units) const {
    return getDimension() == Dimension{} ? EnumEntry{key, untranslatedUnit}.getLabel()
                                         : units.formatSymbol(getDimension());
}

std::expected<double, QString> Parameter::parseValue(const QString& text, const Units& units,
                                                     const QString& name) const {
    const Dimension dimension = getDimension();
    QString quantityText = text.trimmed();
    if (dimension == Dimension{} && quantityText.endsWith(formatUnit(units)))
        quantityText.chop(formatUnit(units).size());

    const std::expected<double, QString> value = units.parseQuantity(quantityText, dimension);
    if (!value && !value.error().isEmpty())
        return std::unexpected(Units::tr("%1: %2.").arg(name, value.error()));
    if (!value)
        return std::unexpected(Units::tr("%1 must be a number, such as %2, not “%3”.")
                                   .arg(name, units.formatNumber(sliderRange.max, dimension), text));
    if (*value >= validRange.min && *value <= validRange.max)
        return kind == Kind::Integer ? std::round(*value) : *value;
    return std::unexpected(
        Units::tr("%1 must be from %2 to %3, not %4.")
            .arg(name, units.formatNumber(validRange.min, dimension),
                 units.isSi() ? units.formatQuantity(validRange.max, dimension) : formatLocalizedNumber(validRange.max),
                 text.trimmed()));
}

} // namespace carom
