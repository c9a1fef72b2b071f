#pragma once

#include <QByteArrayList>
#include <QString>

namespace carom {

/// Returns `text` as one UTF-8 CSV field, quoted if necessary. Prefixes an apostrophe if a spreadsheet would evaluate
/// it as a formula.
QByteArray escapeCsvField(const QString& text);

/// The decimal mark and the field separator of a table.
struct CsvDialect {
    char decimalMark = '.';
    char separator = ',';

    static constexpr CsvDialect makeDecimalComma() { return {',', ';'}; }
    /// Returns the dialect that a spreadsheet in the user's locale expects.
    static CsvDialect fromLocale();

    /// Returns the shortest text that reads back as `number`, or an empty field for NaN.
    QByteArray formatNumber(double number) const;
    /// Returns one line, with its line feed. Each of `fields` must be a number's text, or from `escapeCsvField()`.
    QByteArray formatRow(const QByteArrayList& fields) const { return fields.join(separator) + '\n'; }
};

} // namespace carom
