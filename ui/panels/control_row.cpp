#include "ui/panels/control_row.h"

#include "ui/render/camera.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QSlider>
#include <QWheelEvent>

namespace carom {
namespace {

constexpr double maxSliderSteps = 10'000;

/// Ignores wheel events, so that they scroll the panel instead of changing the value under the pointer.
class NoWheelSlider : public QSlider {
public:
    NoWheelSlider() : QSlider(Qt::Horizontal) {}

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Narrows the range of `control`, and changes its step, so that each slider position is a round number in `units`.
ParameterControl roundSliderSteps(ParameterControl control, const Units& units) {
    const Dimension dimension = control.parameter->getDimension();
    if (control.isLogarithmic || units.toDisplay(1, dimension) == 1)
        return control;
    const double step = units.fromDisplay(computeNiceStep(0.7 * units.toDisplay(control.step, dimension)), dimension);
    const Range<double> range{std::ceil(control.range.min / step - 1e-9) * step,
                              std::floor(control.range.max / step + 1e-9) * step};
    const Range<double> validRange = control.parameter->validRange;
    if (range.min < range.max && range.min >= validRange.min && range.max <= validRange.max) {
        control.range = range;
        control.step = step;
    }
    return control;
}

} // namespace

QString getControlLabel(const ParameterControl& control) {
    return control.label.isEmpty() ? control.parameter->getLabel() : control.label;
}

ControlRow::ControlRow(EditorSession& session, ParameterControl control, bool isSingleLine)
    : session_(session), control_(roundSliderSteps(std::move(control), session.getUnits())) {
    if (control_.parameter->kind == Parameter::Kind::Boolean)
        addCheckBox();
    else if (control_.parameter->kind == Parameter::Kind::Choice)
        addComboBox();
    else
        addSlider(isSingleLine);
    layout()->setContentsMargins({});
}

void ControlRow::observeValue(const std::function<void(std::optional<double>)>& callback) {
    const auto notifyValue = [this, callback] { callback(session_.document.getControlValue(control_)); };
    connect(&session_, &EditorSession::sessionChanged, this, notifyValue);
    notifyValue();
}

void ControlRow::addSlider(bool isSingleLine) {
    auto* slider = new NoWheelSlider;
    slider->setAccessibleName(getLabel());
    slider->setRange(0, computeStepCount());
    auto* field = new NumberField(*control_.parameter, session_.getUnits(), getLabel());
    QLabel* nameLabel = makeLabel(getLabel());
    nameLabel->setMinimumWidth(1);

    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(0);
    QLabel* unitLabel = makeLabel(control_.parameter->formatUnit(session_.getUnits()), "secondary");
    if (isSingleLine) {
        nameLabel->setWordWrap(true);
        nameLabel->setFixedWidth(scaleToFont(104));
        unitLabel->setMinimumWidth(std::max(scaleToFont(54), unitLabel->sizeHint().width()));
        for (int column = 0; QWidget* widget : QWidgetList{nameLabel, slider, field, unitLabel})
            grid->addWidget(widget, 0, column++);
    } else {
        grid->addWidget(nameLabel, 0, 0);
        grid->addWidget(unitLabel, 0, 1, Qt::AlignRight);
        grid->addWidget(slider, 1, 0);
        grid->addWidget(field, 1, 1);
    }
    grid->setColumnStretch(isSingleLine ? 1 : 0, 1);
    if (session_.getUnits().isSi() && control_.parameter == &getSceneParameter(u"gravity"))
        grid->addWidget(createGravityPresets(), 2, 0, 1, -1);

    SceneDocument& document = session_.document;
    connect(slider, &QSlider::actionTriggered, this, [this, slider, &document] {
        // A press on the groove moves the handle before `sliderPressed`, so begin the gesture here.
        if (QGuiApplication::mouseButtons() != Qt::NoButton && !slider->isSliderDown())
            slider->setSliderDown(true);
        document.setControlValue(control_, toValue(slider->sliderPosition()));
    });
    connect(slider, &QSlider::sliderPressed, &document, &SceneDocument::beginGesture);
    connect(slider, &QSlider::sliderReleased, &document, &SceneDocument::endGesture);
    connect(field, &NumberField::valueEntered, this,
            [this, &document](double value) { document.setControlValue(control_, value); });
    connect(field, &NumberField::inputRejected, &session_, &EditorSession::showMessage);
    observeValue([=, this](std::optional<double> value) {
        field->setEnabled(value.has_value());
        field->showValue(value);
        slider->setEnabled(value.has_value());
        if (value && !slider->isSliderDown())
            slider->setValue(toSliderPosition(*value));
    });
}

QComboBox* ControlRow::createGravityPresets() {
    const Units units = session_.getUnits();
    auto* comboBox = new QComboBox;
    comboBox->setAccessibleName(tr("Gravity preset"));
    comboBox->setPlaceholderText(tr("Choose a planet"));
    for (const auto& [name, gravity] : {std::pair{tr("None"), 0.0},
                                        {tr("Moon"), 1.62},
                                        {tr("Mars"), 3.71},
                                        {tr("Earth"), 9.81},
                                        {tr("Jupiter"), 24.8}})
        if (const double value = units.fromDisplay(gravity, dimensions::acceleration); value <= accelerationRange.max)
            comboBox->addItem(tr("%1: %2").arg(name, units.formatQuantity(value, dimensions::acceleration)), value);
    connect(comboBox, &QComboBox::activated, this,
            [this, comboBox] { session_.document.setControlValue(control_, comboBox->currentData().toDouble()); });
    observeValue(
        [comboBox](std::optional<double> value) { comboBox->setCurrentIndex(comboBox->findData(value.value_or(0))); });
    return comboBox;
}

void ControlRow::addCheckBox() {
    auto* checkBox = new QCheckBox(getLabel().replace(u'&', "&&"));
    checkBox->setAccessibleName(getLabel());
    checkBox->setMinimumWidth(1);
    (new QHBoxLayout(this))->addWidget(checkBox);
    connect(checkBox, &QCheckBox::clicked, this,
            [this](bool checked) { session_.document.setControlValue(control_, checked ? 1 : 0); });
    observeValue([checkBox](std::optional<double> value) { checkBox->setChecked(value == 1); });
}

void ControlRow::addComboBox() {
    QComboBox* comboBox = addLabeledComboBox(new QHBoxLayout(this), getLabel());
    const auto ensureChoiceItem = [=, this](int choice) {
        if (comboBox->findData(choice) < 0)
            comboBox->addItem(control_.parameter->choices[choice].getLabel(), choice);
        return comboBox->findData(choice);
    };
    std::ranges::for_each(control_.choiceIndices, ensureChoiceItem);
    comboBox->setPlaceholderText(tr("mixed"));
    connect(comboBox, &QComboBox::activated, this,
            [=, this] { session_.document.setControlValue(control_, comboBox->currentData().toInt()); });
    observeValue([=](std::optional<double> value) {
        comboBox->setCurrentIndex(value.value_or(0) < 0 ? -1 : ensureChoiceItem(static_cast<int>(value.value_or(0))));
    });
}

int ControlRow::computeStepCount() const {
    const auto [min, max] = control_.range;
    const double stepCount = control_.isLogarithmic ? std::log10(max / min) : (max - min) / control_.step;
    return static_cast<int>(std::clamp(std::round(stepCount), 1.0, maxSliderSteps));
}

double ControlRow::toValue(int position) const {
    const auto [min, max] = control_.range;
    const double fraction = static_cast<double>(position) / computeStepCount();
    const double value = control_.isLogarithmic ? min * std::pow(max / min, fraction) : std::lerp(min, max, fraction);
    if (control_.parameter->kind == Parameter::Kind::Integer)
        return std::round(value);
    // Round to 12 significant digits, so that the result is 0.3 and not 0.30000000000000004.
    return std::clamp(QString::number(value, 'g', 12).toDouble(), min, max);
}

int ControlRow::toSliderPosition(double value) const {
    const auto [min, max] = control_.range;
    value = std::clamp(value, min, max);
    return qRound(computeStepCount() *
                  (control_.isLogarithmic ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min)));
}

} // namespace carom
