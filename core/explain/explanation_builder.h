#pragma once

#include "core/explain/variable.h"
#include "core/frame/explanation.h"
#include "core/timeline/step_interpolation.h"

#include <QCoreApplication>
#include <QHash>

namespace carom {

/// One operand of a boolean condition, with the result that the simulation computed for it.
struct Clause {
    QString expression;
    bool isTrue = false;
    Annotations annotations;
};

/// Builds an `Explanation` line by line. It evaluates no expressions: callers pass the values that the simulation
/// computed. It converts them to its units by the dimension of their `Variable`.
class ExplanationBuilder {
    Q_DECLARE_TR_FUNCTIONS(ExplanationBuilder)

public:
    explicit ExplanationBuilder(Units units = {}) : units_(units) {}

    const Units& getUnits() const { return units_; }
    /// Returns `value` of `variable` as a JavaScript literal, to 10 digits.
    QString formatLiteral(const Variable& variable, double value) const;
    /// Returns "name = value unit", rounded, for an annotation.
    QString formatLabel(const Variable& variable, double value) const;

    /// Declares an input variable. Does nothing if it already has a value.
    void declareInput(const Variable& variable, double value);
    void declareInput(const Variable& first, const Variable& second, Vec2 values);
    /// Adds `code` to `Explanation::definitions`, unless it is there.
    void addDefinition(const QString& code);
    /// Sets the value that is substituted for `name`, a property of a defined object, such as "trail.length".
    void setPropertyValue(const QString& name, double value) { variableValues_[name] = value; }

    /// Adds `name = expression;`, with `let` if `name` has no value yet.
    void addAssignment(const Variable& variable, const QString& expression, double value, Annotations annotations = {});
    /// Adds a compound assignment such as `name += operand;`, after which `name` has `value`.
    void addUpdate(const QString& name, char arithmeticOperator, const QString& operand, double value,
                   Annotations annotations = {});

    /// Adds `let name = a && b;`, with one line per clause. Precondition: `clauses` is not empty.
    void addConjunction(const QString& name, const std::vector<Clause>& clauses);

    /// Adds `if (a && b) { … }`. Always calls `writeBlock`; if the condition is false, the lines that it adds have no
    /// values or annotations.
    void addIfAll(const std::vector<Clause>& clauses, const std::function<void()>& writeBlock);
    /// Like `addIfAll()`, but joins `clauses` with `||`.
    void addIfAny(const std::vector<Clause>& clauses, const std::function<void()>& writeBlock);

    /// Adds `if (clause) { … } else { … }`, and calls both functions.
    void addIfElse(const Clause& clause, const std::function<void()>& writeBlock,
                   const std::function<void()>& writeElseBlock);

    /// Adds `if (clause) name++;`.
    void addConditionalIncrement(const Clause& clause, const QString& name);

    /// Adds `expression;`, a statement with no value, such as a drawing call.
    void addCall(const QString& expression, Annotations annotations = {});
    void addComment(const QString& text, Annotations annotations = {});

    /// Makes the next statement's lines key lines; for an `if`, those of its condition. If it is never called, the
    /// conditions are the key lines, or else the last line.
    void markNextStatement() { isNextStatementKey_ = true; }
    /// Sets the step phase of subsequently added lines.
    void setPhase(StepPhase::Kind phase) { phase_ = phase; }
    /// Adds `annotations` to the explanation as a whole, not to a line.
    void addAnnotations(const Annotations& annotations);
    void setSummary(QString summary, std::optional<bool> isHit = {});
    void appendToSummary(const QString& sentence) { explanation_.summary += u' ' + sentence; }

    /// Moves the result out. The builder must not be used afterward.
    Explanation takeExplanation();

private:
    void addLine(const QString& prefix, const QString& expression, const QString& suffix, CodeLine::Value value,
                 Annotations annotations);
    void addClauses(const QString& prefix, const QString& logicalOperator, const std::vector<Clause>& clauses,
                    const QString& suffix);
    void addIf(const QString& logicalOperator, const std::vector<Clause>& clauses, bool isConditionTrue,
               const std::function<void()>& writeBlock);
    void addBlock(bool isExecuted, const std::function<void()>& writeBlock, const QString& closingCode);
    Dimension findDimension(const Variable& variable) const;
    double convertValue(const Variable& variable, double value) const;
    QString substituteValues(const QString& expression) const;

    Units units_;
    QHash<QString, Dimension> dimensions_;
    Explanation explanation_;
    QHash<QString, double> variableValues_;
    std::optional<StepPhase::Kind> phase_;
    int indentLevel_ = 0;
    bool isSkipping_ = false;
    bool isNextStatementKey_ = false;
};

} // namespace carom
