#pragma once

#include "core/practice/exercise.h"
#include "ui/exercises/code_editor.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace carom::practice {

/// The fields of an exercise file. There is a row for each parameter of the function's signature.
class ExerciseForm : public QWidget {
    Q_OBJECT

public:
    /// `exercise` supplies the initial values, and whatever has no field.
    ExerciseForm(Exercise exercise, const Theme& theme);

    /// The result may be invalid. A bound that is not a number is NaN.
    Exercise getExercise() const;

    /// The text of every field, as typed.
    QStringList saveState() const;
    void restoreState(const QStringList& state);

Q_SIGNALS:
    void edited();

private:
    struct ArgumentRow {
        QLabel* nameLabel;
        QComboBox* typeComboBox = new QComboBox;
        QLineEdit* minField = new QLineEdit("0");
        QLineEdit* maxField = new QLineEdit("400");
    };

    void addField(const QString& label, QWidget* field);
    void addArgumentRow();
    void showInitialValues();
    void applySignature();

    Exercise initialExercise_;
    QFormLayout* formLayout_ = new QFormLayout(this);
    QLineEdit* titleField_ = new QLineEdit;
    QPlainTextEdit* taskField_ = new QPlainTextEdit;
    QPlainTextEdit* hintsField_ = new QPlainTextEdit;
    QLineEdit* signatureField_ = new QLineEdit;
    std::vector<ArgumentRow> argumentRows_;
    CodeEditor* answerEditor_ = new CodeEditor;
    QWidgetList fields_;
    QString generatedAnswer_; ///< The answer follows the signature while it equals this.
};

} // namespace carom::practice
