#include "core/lesson/units.h"

#include "core/lesson/display_text.h"

namespace carom {
namespace {

/// Returns `value` × `base` ^ `exponent`. Unlike a precomputed factor, it keeps round values exact.
double multiplyByPower(double value, double base, int exponent) {
    for (int count = 0; count < std::abs(exponent); ++count)
        value = exponent > 0 ? value * base : value / base;
    return value;
}

} // namespace

double Units::toDisplay(double value, Dimension dimension) const {
    if (!isSi())
        return value;
    return multiplyByPower(multiplyByPower(value, framesPerSecond, -dimension.time), pixelsPerMeter, -dimension.length);
}

double Units::fromDisplay(double displayValue, Dimension dimension) const {
    if (!isSi())
        return displayValue;
    return multiplyByPower(multiplyByPower(displayValue, pixelsPerMeter, dimension.length), framesPerSecond,
                           dimension.time);
}

QString Units::formatSymbol(Dimension dimension) const {
    if (isSi() && dimension == dimensions::force)
        return tr("N");
    if (isSi() && dimension == dimensions::energy)
        return tr("J");
    if (isSi() && dimension.multiplyByTime(1) == dimensions::energy)
        return tr("W");
    if (isSi() && dimension.multiplyByTime(-1) == dimensions::energy)
        return tr("J·s");
    if (!isSi() && dimension == dimensions::time)
        return tr("frames");

    QStringList numerator;
    QString denominator;
    for (const auto& [symbol, exponent] : {std::pair{tr("kg"), dimension.mass},
                                           {isSi() ? tr("m") : tr("px"), dimension.length},
                                           {isSi() ? tr("s") : tr("frame"), dimension.time}}) {
        const QString power = symbol + QStringList{"", "", "²", "³"}.value(std::abs(exponent));
        if (exponent > 0)
            numerator << power;
        else if (exponent < 0)
            denominator += u'/' + power;
    }
    return numerator.join(u'·') + denominator;
}

QString Units::formatHeading(const QString& name, Dimension dimension) const {
    return dimension == Dimension{} ? name : tr("%1 (%2)").arg(name, formatSymbol(dimension));
}

QString Units::formatNumber(double value, Dimension dimension) const {
    return formatLocalizedNumber(toDisplay(value, dimension), isSi() ? 4 : 3);
}

QString Units::formatQuantity(double value, Dimension dimension) const {
    return tr("%1 %2").arg(formatNumber(value, dimension), formatSymbol(dimension)).trimmed();
}

QString Units::formatQuantity(Vec2 value, Dimension dimension) const {
    return tr("%1 %2").arg(DisplayText::formatVector(toDisplay(value, dimension)), formatSymbol(dimension));
}

QString Units::formatRoundedLength(double length) const {
    return formatQuantity(std::round(length * 10) / 10, dimensions::length);
}

QString Units::formatFrameTime(double frameTime, double dt) const {
    return isSi() ? formatQuantity(frameTime * dt, dimensions::time)
                  : tr("frame %1").arg(formatLocalizedNumber(frameTime));
}

} // namespace carom
