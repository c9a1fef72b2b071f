#include "ui/exercises/exercise_form.h"

#include "core/practice/exercise_file.h"
#include "core/practice/limits.h"
#include "ui/widgets/style.h"

#include <QLabel>
#include <QMetaProperty>
#include <QRegularExpression>

#include <ranges>

namespace carom::practice {
namespace {

/// Accepts a decimal point, or the locale's separator.
double parseBound(const QString& text) {
    bool isValid = false;
    const double value = text.trimmed().replace(QLocale().decimalPoint(), ".").toDouble(&isValid);
    return isValid ? value : std::nan("");
}

/// Returns the function's name, and then its parameters.
QStringList splitSignature(const QString& signature) {
    static const QRegularExpression separatorPattern(R"(^\s*function\s|[\s(),{]+)");
    return signature.split(separatorPattern, Qt::SkipEmptyParts);
}

} // namespace

ExerciseForm::ExerciseForm(Exercise exercise, const Theme& theme) : initialExercise_(std::move(exercise)) {
    titleField_->setMaxLength(maxNameLength);
    taskField_->setPlaceholderText(tr("Return `x`, limited to 0 to `w`."));
    hintsField_->setPlaceholderText(tr("Optional, one on each line"));
    signatureField_->setPlaceholderText("limit(x, w)");
    for (QPlainTextEdit* field : {taskField_, hintsField_}) {
        field->setTabChangesFocus(true);
        field->setFixedHeight(scaleToFont(66));
    }
    answerEditor_->setTheme(theme);
    answerEditor_->setMinimumHeight(scaleToFont(150));
    addField(tr("Title"), titleField_);
    addField(tr("Task"), taskField_);
    addField(tr("Hints"), hintsField_);
    addField(tr("Function"), signatureField_);
    while (argumentRows_.size() < maxArgumentCount)
        addArgumentRow();
    addField(tr("Model answer"), answerEditor_);
    showInitialValues();
    applySignature();

    connect(signatureField_, &QLineEdit::textChanged, this, &ExerciseForm::applySignature);
    for (const QWidget* field : fields_)
        connect(field, field->metaObject()->userProperty().notifySignal(), this,
                QMetaMethod::fromSignal(&ExerciseForm::edited));
}

void ExerciseForm::addField(const QString& label, QWidget* field) {
    field->setAccessibleName(label);
    formLayout_->addRow(label, field);
    fields_ << field;
}

void ExerciseForm::addArgumentRow() {
    const ArgumentRow& row = argumentRows_.emplace_back(makeLabel());
    row.typeComboBox->addItems({tr("Number"), tr("Whole number"), tr("Vector")});
    auto* rowLayout = new QHBoxLayout;
    for (QWidget* widget :
         QWidgetList{row.typeComboBox, makeLabel(tr("from")), row.minField, makeLabel(tr("to")), row.maxField})
        rowLayout->addWidget(widget);
    formLayout_->addRow(row.nameLabel, rowLayout);
    fields_ << row.typeComboBox << row.minField << row.maxField;
}

void ExerciseForm::showInitialValues() {
    const Exercise& exercise = initialExercise_;
    titleField_->setText(exercise.title);
    taskField_->setPlainText(exercise.task);
    hintsField_->setPlainText(exercise.hints.join(u'\n'));
    if (!exercise.spec.functionName.isEmpty())
        signatureField_->setText(exercise.spec.functionName + u'(' + exercise.getParameterNames().join(", ") + u')');
    for (const auto& [row, argument] : std::views::zip(argumentRows_, exercise.argumentRanges)) {
        row.typeComboBox->setCurrentIndex(std::to_underlying(argument.type));
        row.minField->setText(QString::number(argument.range.min, 'f', QLocale::FloatingPointShortest));
        row.maxField->setText(QString::number(argument.range.max, 'f', QLocale::FloatingPointShortest));
    }
    answerEditor_->setPlainText(exercise.modelAnswer);
}

void ExerciseForm::applySignature() {
    const QStringList names = splitSignature(signatureField_->text());
    for (qsizetype nameIndex = 1; const ArgumentRow& row : argumentRows_) {
        const QString name = names.value(nameIndex++);
        row.nameLabel->setText(name);
        row.typeComboBox->setAccessibleName(tr("Type of %1").arg(name));
        row.minField->setAccessibleName(tr("Minimum of %1").arg(name));
        row.maxField->setAccessibleName(tr("Maximum of %1").arg(name));
        formLayout_->setRowVisible(row.nameLabel, !name.isEmpty());
    }
    if (answerEditor_->toPlainText() == generatedAnswer_ && !names.isEmpty())
        answerEditor_->setPlainText(generatedAnswer_ = getExercise().formatEmptyFunction());
}

Exercise ExerciseForm::getExercise() const {
    const QStringList names = splitSignature(signatureField_->text());
    Exercise exercise = initialExercise_;
    exercise.title = titleField_->text().trimmed();
    exercise.task = taskField_->toPlainText();
    exercise.hints = hintsField_->toPlainText().split(u'\n', Qt::SkipEmptyParts);
    exercise.spec.functionName = names.value(0);
    exercise.modelAnswer = answerEditor_->toPlainText();
    exercise.argumentRanges.clear();
    for (const QString& name : names.mid(1)) {
        // The reader rejects the arguments beyond the last row.
        const ArgumentRow& row = argumentRows_[std::min(exercise.argumentRanges.size(), argumentRows_.size() - 1)];
        exercise.argumentRanges.push_back({name,
                                           static_cast<ArgumentRange::Type>(row.typeComboBox->currentIndex()),
                                           {parseBound(row.minField->text()), parseBound(row.maxField->text())}});
    }
    if (exercise.formatEmptyFunction() != initialExercise_.formatEmptyFunction())
        exercise.starterCode.clear();
    return exercise;
}

QStringList ExerciseForm::saveState() const {
    QStringList state;
    for (const QWidget* field : fields_)
        state << field->metaObject()->userProperty().read(field).toString();
    return state;
}

void ExerciseForm::restoreState(const QStringList& state) {
    for (const auto& [field, text] : std::views::zip(fields_, state))
        field->metaObject()->userProperty().write(field, text);
}

} // namespace carom::practice
