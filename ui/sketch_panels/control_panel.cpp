#include "ui/sketch_panels/control_panel.h"

#include "ui/sketch_panels/control_widgets.h"
#include "ui/widgets/style.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>

#include <ranges>

namespace carom {

ControlPanel::ControlPanel(SketchSession& session) : session_(session), controls_(std::make_shared<SketchControls>()) {
    setAccessibleName(tr("Parameters"));
    connect(&session, &Session::sessionChanged, this, &ControlPanel::syncWithSession);
    rebuildWidgets();
}

void ControlPanel::setSettingsVisible(bool isVisible) {
    showsSettings_ = isVisible;
    rebuildWidgets();
    syncWithSession();
}

void ControlPanel::syncWithSession() {
    const SketchFrame& frame = session_.getFrame();
    syncSettings_();
    // A widget must outlive the replay that its own change starts.
    if (!frame.isTargetReached && frame.image.isNull())
        return;
    const auto previousControls = std::exchange(controls_, frame.controls);
    if (!std::ranges::equal(*controls_, *previousControls, &SketchControl::hasSameWidget))
        rebuildWidgets();
    for (const auto& [control, setValue] : std::views::zip(*controls_, valueSetters_)) {
        // Another radio button's change would not show in this one's pending value.
        const std::optional<QString> pendingValue = control.kind == SketchControl::Kind::Radio
                                                        ? std::nullopt
                                                        : session_.document.findPendingValue(control.id, frame.index);
        setValue(pendingValue.value_or(control.value));
    }
}

void ControlPanel::rebuildWidgets() {
    QVBoxLayout* column = resetContent();
    valueSetters_.clear();
    if (!controls_->empty())
        column->addWidget(makeLabel(tr("Parameters"), "heading"));
    for (const SketchControl& control : *controls_) {
        auto [widget, setValue] = createControlWidget(control, [this, id = control.id](const QString& value) {
            session_.document.recordEvent({{"type", "control"}, {"control", id}, {"value", value}});
        });
        column->addWidget(widget);
        valueSetters_.push_back(std::move(setValue));
    }
    syncSettings_ = [] {};
    if (showsSettings_)
        addSettings(*column);
    // A widget that has no parent yet would be shown as a window.
    if (parentWidget())
        setVisible(showsSettings_ || !controls_->empty());
    column->addStretch();
}

void ControlPanel::addSettings(QVBoxLayout& column) {
    column.addWidget(makeLabel(tr("Run"), "heading"));
    auto* form = new QFormLayout;
    column.addLayout(form);
    const auto addSpinBox = [form](const QString& label, Range<int> range) {
        auto* spinBox = new QSpinBox;
        spinBox->setRange(range.min, range.max);
        spinBox->setKeyboardTracking(false);
        spinBox->setButtonSymbols(QAbstractSpinBox::NoButtons);
        spinBox->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        spinBox->setAccessibleName(label);
        form->addRow(label, spinBox);
        return spinBox;
    };
    const std::array spinBoxes{addSpinBox(tr("Random seed"), {0, std::numeric_limits<int>::max()}),
                               addSpinBox(QStringLiteral("windowWidth"), SketchSettings::windowSideRange),
                               addSpinBox(QStringLiteral("windowHeight"), SketchSettings::windowSideRange)};
    auto* versionComboBox = new QComboBox;
    versionComboBox->addItems({tr("Automatic"), QStringLiteral("1.x"), QStringLiteral("2.x")});
    versionComboBox->setAccessibleName(tr("p5.js version"));
    form->addRow(versionComboBox->accessibleName(), versionComboBox);

    const auto applySettings = [=, this] {
        session_.document.setSettings(
            {spinBoxes[0]->value(), versionComboBox->currentIndex(), {spinBoxes[1]->value(), spinBoxes[2]->value()}});
    };
    for (QSpinBox* spinBox : spinBoxes)
        connect(spinBox, &QSpinBox::valueChanged, this, applySettings);
    connect(versionComboBox, &QComboBox::activated, this, applySettings);
    syncSettings_ = [=, this] {
        const auto& [seed, p5Version, windowSize] = session_.document.getRecording().settings;
        versionComboBox->setCurrentIndex(p5Version);
        for (const auto [spinBox, value] :
             std::views::zip(spinBoxes, std::array{seed, windowSize.width(), windowSize.height()}))
            if (const QSignalBlocker blocker(spinBox); spinBox->value() != value)
                spinBox->setValue(value);
    };
    syncSettings_();
}

} // namespace carom
