#include "core/practice/error_analyzer.h"

#include "core/practice/error_hints.h"

#include <QRegularExpression>

#include <ranges>

namespace carom::practice {

ErrorAnalyzer::ErrorAnalyzer(const Exercise& exercise, const QString& code)
    : code_(code), functionName_(exercise.spec.functionName), parameterNames_(exercise.getParameterNames()),
      tokens_(tokenizeCode(code)) {
    std::erase_if(tokens_, [](const Token& token) { return token.kind == Token::Kind::Comment; });
}

GradeReport ErrorAnalyzer::analyzeSyntaxError(const QString& message, int line) const {
    line = std::min(line, tokens_.empty() ? 1 : tokens_.back().line);
    for (const std::optional<GradeReport>& report : {checkFileFormat(), checkTokens(line), checkBrackets()})
        if (report)
            return *report;
    const QString lineText = code_.section(u'\n', line - 1, line - 1).left(maxQuotedLength);
    for (const std::optional<QString>& hint : {findMessageHint(message), findLineHint(lineText)})
        if (hint)
            return GradeReport::makeError(*hint, line);
    return GradeReport::makeError(tr("Syntax error. Check for a missing or extra operator, comma or value, on this "
                                     "line or at the end of the previous line."),
                                  line);
}

GradeReport ErrorAnalyzer::analyzeException(const QString& message, int line, const QStringList& helperNames) const {
    if (const QString name = message.section("Can't find variable: ", 1); !name.isEmpty())
        return GradeReport::makeError(describeUndefinedName(name.left(maxQuotedLength), helperNames), line);
    // The engine names neither the variable that is used before its declaration, nor the line that assigns a constant.
    if (message.startsWith("ReferenceError: Cannot access"))
        for (const QString& name : listDeclaredNames("let") + listDeclaredNames("const"))
            if (helperNames.contains(name) && code_.section(u'\n', line - 1, line - 1).contains(name + u'('))
                return GradeReport::makeError(
                    tr("The variable “%1” shadows (hides) the function %1(). Rename the variable.").arg(name), line);
    if (message.contains("assign to readonly"))
        line = findConstantAssignmentLine().value_or(line);
    return GradeReport::makeError(
        findMessageHint(message).value_or(tr("The code threw an error: “%1”.").arg(message.left(maxQuotedLength))),
        line);
}

GradeReport ErrorAnalyzer::reportMissingFunction() const {
    return checkFileFormat().value_or(
        GradeReport::makeError(tr("The function %1() is not defined. Start with: function %1(%2) {")
                                   .arg(functionName_, parameterNames_.join(", "))));
}

GradeReport ErrorAnalyzer::reportMissingReturn() const {
    const auto bareReturn = std::ranges::adjacent_find(tokens_, [](const Token& token, const Token& nextToken) {
        return token.text == "return" && nextToken.line > token.line && nextToken.text != "}";
    });
    if (bareReturn != tokens_.end())
        return GradeReport::makeError(
            tr("A return alone on its line returns undefined. Start the return value on the same line."),
            bareReturn->line);
    return GradeReport::makeError(
        tr("%1() returned undefined. Check that every branch ends with a return statement that has a value.")
            .arg(functionName_),
        findFunctionLine());
}

GradeReport ErrorAnalyzer::reportWrongType(const QString& actualText, const Value& expected) const {
    if (const int xorLine = findTokenLine("^"); xorLine > 0)
        return GradeReport::makeError(
            tr("The ^ operator is bitwise XOR, not a power. To square a, write a * a or sq(a)."), xorLine);
    if (const int arrowLine = findTokenLine("=>"); arrowLine > 0 && actualText.startsWith("function"))
        return GradeReport::makeError(tr("=> defines an arrow function. For “greater than or equal to”, write >=."),
                                      arrowLine);
    // Indexed by `Value::index()`.
    const QStringList messagesByType{tr("%1() must return a boolean (true or false), but it returned %2."),
                                     tr("%1() must return a number, but it returned %2."),
                                     tr("%1() must return a vector, such as createVector(x, y), but it returned %2."),
                                     tr("%1() must return an array of vectors, but it returned %2."),
                                     tr("%1() must return an array of numbers, but it returned %2."),
                                     tr("%1() must return a string, but it returned %2.")};
    return GradeReport::makeError(
        messagesByType[static_cast<int>(expected.index())].arg(functionName_, actualText.left(maxQuotedLength)),
        findFunctionLine());
}

GradeReport ErrorAnalyzer::reportAliasedVector(const QString& name) {
    return {Verdict::Fail, tr("The array holds a reference to %1, so that element will change when the ball moves. "
                              "Store %1.copy() instead.")
                               .arg(name)};
}

std::optional<GradeReport> ErrorAnalyzer::checkFileFormat() const {
    if (code_.contains(QChar(0)) || code_.startsWith("{\\rtf") || code_.startsWith("%PDF"))
        return GradeReport::makeError(tr("The file is not plain text. Save the code from a code editor, as UTF-8."));
    if (!tokens_.empty() && tokens_.front().text == "<")
        return GradeReport::makeError(tr("This is HTML, not JavaScript. Use the sketch’s .js file."));
    return {};
}

std::optional<GradeReport> ErrorAnalyzer::checkBrackets() const {
    const QString openingBrackets = "([{";
    const QString closingBrackets = ")]}";
    const QStringList bracketNames{tr("parenthesis"), tr("square bracket"), tr("curly brace")};
    std::vector<Token> openStack;
    for (const Token& token : tokens_) {
        if (openingBrackets.contains(token.text.front()))
            openStack.push_back(token);
        const qsizetype bracketIndex = closingBrackets.indexOf(token.text.front());
        if (bracketIndex < 0)
            continue;
        if (openStack.empty() || (openStack.back().text == "{" && token.text != "}"))
            return GradeReport::makeError(
                tr("Unmatched %1: this “%2” has no opening “%3”.")
                    .arg(bracketNames[bracketIndex], token.text, openingBrackets[bracketIndex]),
                token.line);
        if (openStack.back().text != openingBrackets[bracketIndex])
            break;
        openStack.pop_back();
    }
    if (openStack.empty())
        return {};
    const Token& unclosedToken = openStack.back();
    const qsizetype bracketIndex = openingBrackets.indexOf(unclosedToken.text);
    return GradeReport::makeError(
        tr("Unmatched %1: a “%2” on this line has no closing “%3”.")
            .arg(bracketNames[bracketIndex], unclosedToken.text, closingBrackets[bracketIndex]),
        unclosedToken.line);
}

std::optional<GradeReport> ErrorAnalyzer::checkTokens(int line) const {
    for (const Token& token : tokens_)
        if (token.line == line)
            if (const std::optional<QString> hint = findTokenHint(token.text))
                return GradeReport::makeError(*hint, line);
    return {};
}

QString ErrorAnalyzer::describeUndefinedName(const QString& name, const QStringList& helperNames) const {
    if (helperNames.contains(name))
        return tr("“%1” belongs to p5.js, which has not started on this line. Use it inside a function.").arg(name);
    // Leaves out most constants of p5.js: an undeclared `radius` is not a misspelling of `RADIUS`.
    const QStringList suggestedNames = helperNames.filter(QRegularExpression("[a-z]|PI$"));
    for (const QString& knownName : parameterNames_ + suggestedNames + QStringList{"true", "false"})
        if (knownName != name && knownName.compare(name, Qt::CaseInsensitive) == 0)
            return tr("“%1” is not defined. Identifiers are case-sensitive: did you mean “%2”?").arg(name, knownName);
    return tr("“%1” is not defined. Check the spelling, or declare it with let. The parameters of %2() are %3.")
        .arg(name, functionName_, parameterNames_.join(", "));
}

QStringList ErrorAnalyzer::listDeclaredNames(const QString& keyword) const {
    QStringList names;
    for (const auto& [token, nextToken] : std::views::pairwise(tokens_))
        if (token.text == keyword)
            names << nextToken.text;
    return names;
}

std::optional<int> ErrorAnalyzer::findConstantAssignmentLine() const {
    static const QRegularExpression operatorPattern(R"(\A\s*(\+\+|--|[-+*/%]?=(?![=>])))");
    const QStringList constantNames = listDeclaredNames("const");
    const QStringList otherPrefixes{"const", "let", "var", "."};
    for (const auto& [previousToken, token] : std::views::pairwise(tokens_))
        if (constantNames.contains(token.text) && !otherPrefixes.contains(previousToken.text) &&
            code_.mid(token.offset + token.text.size(), maxQuotedLength).contains(operatorPattern))
            return token.line;
    return {};
}

int ErrorAnalyzer::findTokenLine(const QString& token) const {
    const auto found = std::ranges::find(tokens_, token, &Token::text);
    return found == tokens_.end() ? 0 : found->line;
}

int ErrorAnalyzer::findFunctionLine() const {
    const auto found = std::ranges::adjacent_find(tokens_, [this](const Token& token, const Token& nextToken) {
        return (token.text == "function" && nextToken.text == functionName_) ||
               (token.text == functionName_ && nextToken.text == "=");
    });
    return found == tokens_.end() ? 0 : found->line;
}

} // namespace carom::practice
