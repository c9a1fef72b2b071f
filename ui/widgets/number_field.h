#pragma once

#include "core/lesson/parameters.h"

#include <QLineEdit>

#include <expected>

namespace carom {

/// A line edit for the value of a `Parameter`. Accepts the locale's decimal separator or a period, and a unit.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    /// `parameter` must outlive the field. `name` is the accessible name, which error messages also use.
    NumberField(const Parameter& parameter, const Units& units, const QString& name);

    /// Displays `value`, or the placeholder if it is nullopt. Does not replace the text while the field has focus.
    void showValue(std::optional<double> value);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {sizeHint().width() * 3 / 4, sizeHint().height()}; }

Q_SIGNALS:
    /// `value` is within the parameter's limits, and rounded if the parameter is an integer.
    void valueEntered(double value);
    /// The input is not a number, or is out of range.
    void inputRejected(const QString& message);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commitInput();

    const Parameter& parameter_;
    Units units_;
    QString displayedText_;
};

} // namespace carom
