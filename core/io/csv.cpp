#include "core/io/csv.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace carom {

QByteArray escapeCsvField(const QString& text) {
    QByteArray field = text.toUtf8();
    if (!field.isEmpty() && QByteArray("=+-@\t\r").contains(field.front()))
        field.prepend('\'');
    const bool needsQuotes = std::ranges::any_of(field, [](char c) { return QByteArray(",;\"\t\r\n").contains(c); });
    return needsQuotes ? '"' + field.replace('"', "\"\"") + '"' : field;
}

CsvDialect CsvDialect::fromLocale() {
    return QLocale().decimalPoint() == u"," ? makeDecimalComma() : CsvDialect{};
}

QByteArray CsvDialect::formatNumber(double number) const {
    if (std::isnan(number))
        return {};
    std::array<char, 32> digits{};
    // Adding 0 converts -0 to 0.
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number + 0).ptr;
    return QByteArray(digits.data(), end - digits.data()).replace('.', decimalMark);
}

} // namespace carom
