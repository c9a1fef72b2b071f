#pragma once

#include "ui/model/editor_session.h"

#include <QWidget>

class QComboBox;

namespace carom {

/// Returns `control.label`, or the parameter's label if that is empty.
QString getControlLabel(const ParameterControl& control);

/// The widget for one chapter control: a slider with a number field and unit, a checkbox, or a combo box.
class ControlRow : public QWidget {
    Q_OBJECT

public:
    /// With `isSingleLine`, a slider has its label and unit beside it rather than above.
    ControlRow(EditorSession& session, ParameterControl control, bool isSingleLine);

private:
    void addSlider(bool isSingleLine);
    QComboBox* createGravityPresets();
    void addCheckBox();
    void addComboBox();
    QString getLabel() const { return getControlLabel(control_); }

    /// Calls `callback` with the control's value now and on every session change. The value is `std::nullopt` if the
    /// control's body or wall does not exist.
    void observeValue(const std::function<void(std::optional<double>)>& callback);

    /// Slider positions range from 0 to this count. A logarithmic control has about one step per decade.
    int computeStepCount() const;
    double toValue(int position) const;
    int toSliderPosition(double value) const;

    EditorSession& session_;
    ParameterControl control_;
};

} // namespace carom
