#pragma once

#include <QStringList>

namespace carom::practice {

enum class Verdict : std::uint8_t { Pass, Fail, Error };

/// One test case, as text.
struct CaseSample {
    QString argumentsText;
    QString expectedText;
    QString actualText;
    bool isPassed = true;
};

/// The result of grading one answer.
struct GradeReport {
    Verdict verdict = Verdict::Error;
    QString message;
    int line = 0;          ///< 1-based line of the student's code, or 0 if none applies.
    QString argumentsText; ///< The arguments of the test case that `message` describes.
    int exampleIndex = -1; ///< Index of that case in the `TestSuite`, or -1.
    int caseCount = 0;     ///< 0 unless every case gave a result.
    int failureCount = 0;
    QStringList consoleOutput; ///< From `print` and `console.log`, for that case or else case 0.
    QList<CaseSample> samples; ///< The first failing and the first passing cases, in the suite's order.

    static GradeReport makeError(QString message, int line = 0) { return {Verdict::Error, std::move(message), line}; }

    /// Returns `message`, prefixed with the line number if `line` > 0.
    QString formatMessage() const;
    /// Returns `formatMessage()`, followed by the arguments if there are any.
    QString formatFailure() const;
    /// Returns the percentage of the cases that pass, rounded down, so that only a pass has 100.
    int computeScore() const { return caseCount > 0 ? 100 * (caseCount - failureCount) / caseCount : 0; }
};

} // namespace carom::practice
