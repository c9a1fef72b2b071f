#pragma once

#include "core/lesson/parameters.h"

#include <QWidget>

namespace carom {

/// The input widget for a `Parameter`'s kind: a number field, a checkbox or a combo box.
class ParameterEditor : public QWidget {
    Q_OBJECT

public:
    /// `parameter` must outlive the editor.
    ParameterEditor(const Parameter& parameter, const Units& units);

    /// `std::nullopt` shows that the edited entities have different values.
    void showValue(std::optional<double> value) { valueSetter_(value); }

Q_SIGNALS:
    void valueEntered(double value);
    void inputRejected(const QString& message);

private:
    QWidget* createNumberField(const Parameter& parameter, const Units& units);
    QWidget* createCheckBox(const Parameter& parameter);
    QWidget* createComboBox(const Parameter& parameter);

    std::function<void(std::optional<double>)> valueSetter_;
};

} // namespace carom
