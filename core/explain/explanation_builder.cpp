#include "core/explain/explanation_builder.h"

#include "core/lesson/display_text.h"

#include <QRegularExpression>

#include <utility>

namespace carom {

void ExplanationBuilder::declareInput(const Variable& variable, double value) {
    const QString& name = variable.name;
    if (variableValues_.contains(name))
        return;
    dimensions_[name] = findDimension(variable);
    value = variableValues_[name] = convertValue(variable, value);
    // p5.js defines these globals, and a sketch must not redeclare them.
    static const QStringList builtInNames{"mouseX", "mouseY", "width", "height", "deltaTime"};
    (builtInNames.contains(name) ? explanation_.builtInVariables : explanation_.inputVariables)
        .emplace_back(name, value);
}

void ExplanationBuilder::declareInput(const Variable& first, const Variable& second, Vec2 values) {
    declareInput(first, values.x);
    declareInput(second, values.y);
}

void ExplanationBuilder::addDefinition(const QString& code) {
    if (!explanation_.definitions.contains(code))
        explanation_.definitions << code;
}

void ExplanationBuilder::addAssignment(const Variable& variable, const QString& expression, double value,
                                       Annotations annotations) {
    const QString& name = variable.name;
    dimensions_[name] = findDimension(variable);
    value = convertValue(variable, value);
    addLine((variableValues_.contains(name) ? name : "let " + name) + " = ", expression, ";", value,
            std::move(annotations));
    if (isSkipping_)
        return;
    variableValues_[name] = value;
    explanation_.lines.back().unit = units_.formatSymbol(findDimension(variable));
}

void ExplanationBuilder::addUpdate(const QString& name, char arithmeticOperator, const QString& operand, double value,
                                   Annotations annotations) {
    const QString operatorCode = QChar::fromLatin1(arithmeticOperator);
    value = convertValue(name, value);
    addLine({}, QStringLiteral("%1 %2= %3").arg(name, operatorCode, operand), ";", value, std::move(annotations));
    if (isSkipping_)
        return;
    const bool needsParentheses = arithmeticOperator == '*' && operand.contains(u' ');
    CodeLine& line = explanation_.lines.back();
    line.substitutedExpression = substituteValues(
        QStringLiteral("%1 %2 %3").arg(name, operatorCode, needsParentheses ? u'(' + operand + u')' : operand));
    line.unit = units_.formatSymbol(findDimension(name));
    variableValues_[name] = value;
}

void ExplanationBuilder::addConjunction(const QString& name, const std::vector<Clause>& clauses) {
    addClauses("let " + name + " = ", "&& ", clauses, ";");
}

void ExplanationBuilder::addIfAll(const std::vector<Clause>& clauses, const std::function<void()>& writeBlock) {
    addIf("&& ", clauses, std::ranges::all_of(clauses, &Clause::isTrue), writeBlock);
}

void ExplanationBuilder::addIfAny(const std::vector<Clause>& clauses, const std::function<void()>& writeBlock) {
    addIf("|| ", clauses, std::ranges::any_of(clauses, &Clause::isTrue), writeBlock);
}

void ExplanationBuilder::addIfElse(const Clause& clause, const std::function<void()>& writeBlock,
                                   const std::function<void()>& writeElseBlock) {
    addClauses("if (", {}, {clause}, ") {");
    addBlock(clause.isTrue, writeBlock, "} else {");
    addBlock(!clause.isTrue, writeElseBlock, "}");
}

void ExplanationBuilder::addConditionalIncrement(const Clause& clause, const QString& name) {
    addLine("if (", clause.expression, ") " + name + "++;", clause.isTrue, clause.annotations);
    variableValues_[name] += clause.isTrue ? 1 : 0;
}

void ExplanationBuilder::addCall(const QString& expression, Annotations annotations) {
    addLine({}, expression, ";", {}, std::move(annotations));
}

void ExplanationBuilder::addComment(const QString& text, Annotations annotations) {
    addLine("// " + text.simplified(), {}, {}, {}, std::move(annotations));
}

void ExplanationBuilder::addAnnotations(const Annotations& annotations) {
    explanation_.annotations.insert(explanation_.annotations.end(), annotations.begin(), annotations.end());
}

void ExplanationBuilder::setSummary(QString summary, std::optional<bool> isHit) {
    explanation_.summary = std::move(summary);
    explanation_.isHit = isHit;
}

Explanation ExplanationBuilder::takeExplanation() {
    std::vector<CodeLine>& lines = explanation_.lines;
    if (std::ranges::none_of(lines, &CodeLine::isKey))
        for (CodeLine& line : lines)
            line.isKey = std::holds_alternative<bool>(line.value);
    if (!lines.empty() && std::ranges::none_of(lines, &CodeLine::isKey))
        lines.back().isKey = true;
    return std::move(explanation_);
}

void ExplanationBuilder::addLine(const QString& prefix, const QString& expression, const QString& suffix,
                                 CodeLine::Value value, Annotations annotations) {
    CodeLine line{
        QString(qsizetype{2} * indentLevel_, u' ') + prefix, expression, suffix, {}, {}, {}, phase_, isSkipping_};
    line.isKey = std::exchange(isNextStatementKey_, false);
    if (!isSkipping_) {
        line.substitutedExpression = substituteValues(expression);
        line.value = value;
        line.annotations = std::move(annotations);
    }
    explanation_.lines.push_back(std::move(line));
}

void ExplanationBuilder::addClauses(const QString& prefix, const QString& logicalOperator,
                                    const std::vector<Clause>& clauses, const QString& suffix) {
    const bool isKey = isNextStatementKey_;
    for (const Clause& clause : clauses) {
        isNextStatementKey_ = isKey;
        addLine(&clause == &clauses.front() ? prefix : logicalOperator.rightJustified(prefix.size()), clause.expression,
                &clause == &clauses.back() ? suffix : QString(), clause.isTrue, clause.annotations);
    }
}

void ExplanationBuilder::addIf(const QString& logicalOperator, const std::vector<Clause>& clauses, bool isConditionTrue,
                               const std::function<void()>& writeBlock) {
    addClauses("if (", logicalOperator, clauses, ") {");
    addBlock(isConditionTrue, writeBlock, "}");
}

void ExplanationBuilder::addBlock(bool isExecuted, const std::function<void()>& writeBlock,
                                  const QString& closingCode) {
    const bool wasSkipping = std::exchange(isSkipping_, isSkipping_ || !isExecuted);
    ++indentLevel_;
    writeBlock();
    --indentLevel_;
    isSkipping_ = wasSkipping;
    addLine(closingCode, {}, {}, {}, {});
}

Dimension ExplanationBuilder::findDimension(const Variable& variable) const {
    return dimensions_.value(variable.name, variable.dimension);
}

double ExplanationBuilder::convertValue(const Variable& variable, double value) const {
    return units_.toDisplay(value, findDimension(variable));
}

QString ExplanationBuilder::formatLiteral(const Variable& variable, double value) const {
    return QString::number(convertValue(variable, value), 'g', 10);
}

QString ExplanationBuilder::formatLabel(const Variable& variable, double value) const {
    return QStringLiteral("%1 = %2 %3")
        .arg(variable.name, formatCodeNumber(convertValue(variable, value)),
             units_.formatSymbol(findDimension(variable)))
        .trimmed();
}

QString ExplanationBuilder::substituteValues(const QString& expression) const {
    static const QRegularExpression identifierPattern(QStringLiteral(R"([A-Za-z]\w*(\.\w+)?)"));
    static const QRegularExpression trailingOperatorPattern(QStringLiteral(R"([-+*/] ?$)"));
    QString text;
    qsizetype copiedLength = 0;
    for (const QRegularExpressionMatch& match : identifierPattern.globalMatch(expression)) {
        const auto value = variableValues_.constFind(match.captured());
        if (value == variableValues_.constEnd())
            continue;
        text += expression.mid(copiedLength, match.capturedStart() - copiedLength);
        const QString valueText = formatCodeNumber(*value);
        text +=
            valueText.startsWith(u'-') && text.contains(trailingOperatorPattern) ? u'(' + valueText + u')' : valueText;
        copiedLength = match.capturedEnd();
    }
    return text + expression.mid(copiedLength);
}

} // namespace carom
