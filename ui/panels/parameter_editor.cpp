#include "ui/panels/parameter_editor.h"

#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

namespace carom {

ParameterEditor::ParameterEditor(const Parameter& parameter, const Units& units) {
    QWidget* widget = parameter.kind == Parameter::Kind::Boolean  ? createCheckBox(parameter)
                      : parameter.kind == Parameter::Kind::Choice ? createComboBox(parameter)
                                                                  : createNumberField(parameter, units);
    widget->setAccessibleName(parameter.getLabel());
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins({});
    rowLayout->addWidget(widget);
}

QWidget* ParameterEditor::createNumberField(const Parameter& parameter, const Units& units) {
    auto* field = new NumberField(parameter, units, parameter.getLabel());
    field->setPlaceholderText(tr("mixed"));
    connect(field, &NumberField::valueEntered, this, &ParameterEditor::valueEntered);
    connect(field, &NumberField::inputRejected, this, &ParameterEditor::inputRejected);
    valueSetter_ = [field](std::optional<double> value) { field->showValue(value); };
    return field;
}

QWidget* ParameterEditor::createCheckBox(const Parameter& parameter) {
    auto* checkBox = new QCheckBox(parameter.getLabel());
    connect(checkBox, &QCheckBox::clicked, this, [this](bool checked) { Q_EMIT valueEntered(checked ? 1 : 0); });
    valueSetter_ = [checkBox](std::optional<double> value) {
        checkBox->setCheckState(!value ? Qt::PartiallyChecked : *value != 0 ? Qt::Checked : Qt::Unchecked);
        checkBox->setTristate(!value);
    };
    return checkBox;
}

QWidget* ParameterEditor::createComboBox(const Parameter& parameter) {
    auto* comboBox = new QComboBox;
    for (const EnumEntry& choice : parameter.choices)
        comboBox->addItem(choice.getLabel());
    comboBox->setPlaceholderText(tr("mixed"));
    comboBox->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(comboBox, &QComboBox::activated, this, [this](int index) { Q_EMIT valueEntered(index); });
    valueSetter_ = [comboBox](std::optional<double> value) {
        if (const int index = static_cast<int>(value.value_or(-1)); index != comboBox->currentIndex())
            comboBox->setCurrentIndex(index);
    };
    return comboBox;
}

} // namespace carom
