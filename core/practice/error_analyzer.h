#pragma once

#include "core/practice/exercise.h"
#include "core/practice/grade_report.h"
#include "core/practice/tokenizer.h"

namespace carom::practice {

/// Converts syntax errors, exceptions and invalid return values in student code into reports for beginners.
class ErrorAnalyzer {
    Q_DECLARE_TR_FUNCTIONS(ErrorAnalyzer)

public:
    ErrorAnalyzer(const Exercise& exercise, const QString& code);

    /// `message` and the 1-based `line` come from the JavaScript engine. `helperNames` lists the globals of p5.js.
    GradeReport analyzeSyntaxError(const QString& message, int line) const;
    GradeReport analyzeException(const QString& message, int line, const QStringList& helperNames) const;

    GradeReport reportMissingFunction() const;
    GradeReport reportMissingReturn() const;
    /// `actualText` is the formatted return value. Only the type of `expected` is used; it must not be `TestBody`.
    GradeReport reportWrongType(const QString& actualText, const Value& expected) const;
    /// Returns a `Verdict::Fail` report for an array that holds the argument `name` by reference instead of a copy.
    static GradeReport reportAliasedVector(const QString& name);

private:
    /// Each check returns `std::nullopt` if it finds no error.
    std::optional<GradeReport> checkFileFormat() const;
    std::optional<GradeReport> checkBrackets() const;
    std::optional<GradeReport> checkTokens(int line) const;
    QString describeUndefinedName(const QString& name, const QStringList& helperNames) const;
    QStringList listDeclaredNames(const QString& keyword) const;
    std::optional<int> findConstantAssignmentLine() const;

    /// Return the 1-based line of the first `token`, or of the exercise function's definition; 0 if it is not found.
    int findTokenLine(const QString& token) const;
    int findFunctionLine() const;

    QString code_;
    QString functionName_;
    QStringList parameterNames_;
    std::vector<Token> tokens_; ///< Excludes comments.
};

} // namespace carom::practice
