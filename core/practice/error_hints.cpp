#include "core/practice/error_hints.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <array>
#include <span>

namespace carom::practice {
namespace {

/// %1 and %2 in `hint` are replaced by capture groups 1 and 2 of `pattern`.
struct HintPattern {
    const char* pattern;
    const char* hint;
};

constexpr const char* assignmentHint =
    QT_TRANSLATE_NOOP("ErrorHints", "A single = assigns a value to a variable. To compare two values, write ==.");

constexpr std::array tokenPatterns{
    HintPattern{
        "^([“”‘’])$",
        QT_TRANSLATE_NOOP("ErrorHints",
                          "%1 is a curly quote from a word processor. Start and end a string with \" instead.")},
    HintPattern{"^([\"'`])$",
                QT_TRANSLATE_NOOP("ErrorHints", "Unterminated string: the opening %1 has no closing %1.")},
    HintPattern{"^([^\\x00-\\x7F\\p{L}])$",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "Invalid character “%1”. Type operators with keyboard characters such as - * < =.")},
    HintPattern{
        "^(and|or|not)$",
        QT_TRANSLATE_NOOP("ErrorHints", "“%1” is not a JavaScript operator. Write && for and, || for or, ! for not.")},
    HintPattern{"^(=<|=!|<>)$",
                QT_TRANSLATE_NOOP("ErrorHints", "“%1” is not a comparison operator. Use <, >, <=, >=, == or !=.")},
    HintPattern{"^(int|float|double|boolean|void|def|elif)$",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "“%1” is a keyword of another language. In JavaScript, declare a variable with "
                                  "let, define a function with function, and add a condition with else if.")},
    HintPattern{"^(import|export)$",
                QT_TRANSLATE_NOOP("ErrorHints", "“%1” works only in a module. Remove the code that uses it.")},
};

constexpr std::array linePatterns{
    HintPattern{R"(\b(if|while|for)\s+[^\s(])",
                QT_TRANSLATE_NOOP("ErrorHints", "“%1” must be followed by parentheses: %1 (…).")},
    HintPattern{R"(\b(if|while|return)\b.*[^=!<>]=[^=>])", assignmentHint},
    HintPattern{R"(^[\s}]*(else)\s*(\{|\(|return|$))",
                QT_TRANSLATE_NOOP("ErrorHints", "“else” takes no condition, and must directly follow an if block. "
                                                "Check for a semicolon after the if (…).")},
};

constexpr std::array messagePatterns{
    HintPattern{
        "(Attempted to assign to readonly)",
        QT_TRANSLATE_NOOP("ErrorHints", "A const cannot be reassigned. Declare the variable with let instead.")},
    HintPattern{R"((?:Cannot declare|Can't create duplicate) .*'(\S+)')",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "The identifier “%1” is already declared. Choose another name, or remove the let.")},
    HintPattern{"(Cannot access (uninitialized|'.*' before))",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "A variable is used before the line that declares it. Move the declaration up.")},
    HintPattern{"(Left (hand )?side of)", assignmentHint},
    HintPattern{"(Return statements are only valid)",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "This return statement is outside the function. Check for an extra } before it.")},
    HintPattern{"(Maximum call stack)",
                QT_TRANSLATE_NOOP("ErrorHints",
                                  "Stack overflow: a function keeps calling itself. Check for infinite recursion.")},
    HintPattern{R"((undefined|null) is not an object \(evaluating '(.{1,120})'\))",
                QT_TRANSLATE_NOOP("ErrorHints", "“%2” reads a property of %1. Check for an index past the end "
                                                "of an array, or a variable that has no value yet.")},
    HintPattern{R"(\.(\w+) is not a function)",
                QT_TRANSLATE_NOOP("ErrorHints", "The object has no method “%1”. Check the spelling.")},
    HintPattern{"(.*) is not a function",
                QT_TRANSLATE_NOOP("ErrorHints", "The value before an opening parenthesis is not a function. Check for "
                                                "a missing *, or a variable with the same name as a function.")},
};

std::optional<QString> findHint(const QString& text, std::span<const HintPattern> patterns) {
    for (const HintPattern& entry : patterns)
        if (const auto match = QRegularExpression(entry.pattern).match(text); match.hasMatch())
            return QCoreApplication::translate("ErrorHints", entry.hint)
                .replace("%2", match.captured(2))
                .replace("%1", match.captured(1).left(maxQuotedLength));
    return {};
}

} // namespace

std::optional<QString> findTokenHint(const QString& token) {
    return findHint(token, tokenPatterns);
}

std::optional<QString> findLineHint(const QString& line) {
    return findHint(line, linePatterns);
}

std::optional<QString> findMessageHint(const QString& message) {
    return findHint(message, messagePatterns);
}

} // namespace carom::practice
