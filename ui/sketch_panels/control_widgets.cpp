#include "ui/sketch_panels/control_widgets.h"

#include "core/sketch/input_json.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>

namespace carom {
namespace {

constexpr double maxSliderStepCount = 10'000;

ControlWidget createLabel() {
    QLabel* label = makeLabel();
    label->setWordWrap(true);
    return {label, [label](const QString& value) { label->setText(value); }};
}

ControlWidget createButton(const SketchControl& control, const ControlValueHandler& onEdited) {
    auto* button = new QPushButton(escapeMnemonics(control.label));
    QObject::connect(button, &QPushButton::clicked, button, [onEdited] { onEdited({}); });
    return {button, [](const QString&) {}};
}

ControlWidget createSlider(const SketchControl& control, const ControlValueHandler& onEdited) {
    const double span = std::max(control.max - control.min, 0.0);
    const double step = std::max({control.step, span / maxSliderStepCount, std::numeric_limits<double>::min()});
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(std::clamp(span / step + 1e-9, 0.0, maxSliderStepCount)));
    slider->setAccessibleName(control.label);
    QLabel* valueLabel = makeLabel();
    valueLabel->setMinimumWidth(scaleToFont(42));
    valueLabel->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QWidget;
    auto* rowLayout = new QHBoxLayout(row);
    rowLayout->setContentsMargins({});
    if (!control.label.isEmpty())
        rowLayout->addWidget(makeLabel(control.label));
    rowLayout->addWidget(slider);
    rowLayout->addWidget(valueLabel);
    QObject::connect(slider, &QSlider::valueChanged, slider, [=, min = control.min](int position) {
        onEdited(QString::number(min + position * step, 'g', 12));
    });
    return {row, [=, min = control.min](const QString& value) {
                const QSignalBlocker blocker(slider);
                slider->setValue(qRound(std::clamp((value.toDouble() - min) / step, 0.0, maxSliderStepCount)));
                valueLabel->setText(QString::number(value.toDouble()));
            }};
}

ControlWidget createToggle(QAbstractButton* button, const SketchControl& control, const ControlValueHandler& onEdited) {
    button->setText(escapeMnemonics(control.label));
    button->setAutoExclusive(false);
    const bool isRadio = control.kind == SketchControl::Kind::Radio;
    QObject::connect(button, &QAbstractButton::clicked, button,
                     [=](bool checked) { onEdited(checked || isRadio ? "true" : "false"); });
    return {button, [button](const QString& value) { button->setChecked(value == u"true"); }};
}

ControlWidget createSelect(const SketchControl& control, const ControlValueHandler& onEdited) {
    auto* comboBox = new QComboBox;
    comboBox->addItems(control.options);
    QObject::connect(comboBox, &QComboBox::activated, comboBox,
                     [onEdited](int index) { onEdited(QString::number(index)); });
    return {comboBox, [comboBox](const QString& value) { comboBox->setCurrentIndex(value.toInt()); }};
}

ControlWidget createColorButton(const ControlValueHandler& onEdited) {
    auto* button = new QPushButton;
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        // The sketch may remove the button while the dialog is open.
        const ControlValueHandler handler = onEdited;
        if (const QColor color = QColorDialog::getColor(QColor(button->text()), button->window()); color.isValid())
            handler(color.name());
    });
    return {button, [button](const QString& value) {
                if (button->text() == value)
                    return;
                QPixmap swatch(button->iconSize());
                swatch.fill(QColor(value));
                button->setIcon(swatch);
                button->setText(escapeMnemonics(value));
            }};
}

ControlWidget createTextField(const SketchControl& control, const ControlValueHandler& onEdited) {
    auto* field = new QLineEdit;
    field->setMaxLength(maxControlValueLength);
    field->setPlaceholderText(control.label);
    QObject::connect(field, &QLineEdit::textEdited, field, onEdited);
    return {field, [field](const QString& value) {
                if (field->text() != value)
                    field->setText(value);
            }};
}

ControlWidget createWidgetOfKind(const SketchControl& control, const ControlValueHandler& onEdited) {
    using enum SketchControl::Kind;
    switch (control.kind) {
    case Label: return createLabel();
    case Button: return createButton(control, onEdited);
    case Slider: return createSlider(control, onEdited);
    case Checkbox: return createToggle(new QCheckBox, control, onEdited);
    case Radio: return createToggle(new QRadioButton, control, onEdited);
    case Select: return createSelect(control, onEdited);
    case Color: return createColorButton(onEdited);
    case Text: break;
    }
    return createTextField(control, onEdited);
}

} // namespace

ControlWidget createControlWidget(const SketchControl& control, const ControlValueHandler& onEdited) {
    ControlWidget result = createWidgetOfKind(control, onEdited);
    // A long text must not widen the panel.
    QSizePolicy policy = result.widget->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    result.widget->setSizePolicy(policy);
    return result;
}

} // namespace carom
