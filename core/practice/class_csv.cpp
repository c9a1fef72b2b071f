#include "core/practice/class_grading.h"

#include <ranges>
#include <utility>

namespace carom::practice {
namespace {

QByteArray formatCsvRow(const CsvDialect& dialect, const QStringList& fields) {
    return dialect.formatRow(fields | std::views::transform(escapeCsvField) | std::ranges::to<QByteArrayList>());
}

} // namespace

QByteArray ClassGrades::formatResultCsv(const CsvDialect& dialect) const {
    constexpr std::array verdictNames{"pass", "fail", "error"};
    QByteArray csv = formatCsvRow(dialect, {"file", "result", "reason", "example", "score"});
    for (const auto& [submission, row] : std::views::zip(submissions, rows)) {
        const GradeReport& report = row.front();
        csv += formatCsvRow(dialect,
                            {submission.path, verdictNames[std::to_underlying(report.verdict)], report.formatMessage(),
                             report.argumentsText, QString::number(report.computeScore())});
    }
    return csv;
}

QByteArray ClassGrades::formatTableCsv(const CsvDialect& dialect) const {
    QStringList scoreHeaders;
    QStringList failureHeaders;
    for (const Exercise& exercise : exercises) {
        scoreHeaders << exercise.spec.id;
        failureHeaders << exercise.spec.id + " failure";
    }
    QByteArray csv = formatCsvRow(dialect, QStringList{"file", "student"} << scoreHeaders << "mean" << failureHeaders);
    for (const auto& [submission, row] : std::views::zip(submissions, rows)) {
        if (row.size() != exercises.size())
            continue;
        QStringList fields{submission.path, submission.student};
        for (const GradeReport& report : row)
            fields << QString::number(report.computeScore());
        fields << QString::number(computeMeanScore(row));
        for (const GradeReport& report : row)
            fields << report.formatFailure();
        csv += formatCsvRow(dialect, fields);
    }
    return csv;
}

} // namespace carom::practice
