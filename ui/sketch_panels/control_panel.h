#pragma once

#include "ui/model/sketch_session.h"
#include "ui/widgets/scroll_panel.h"

namespace carom {

/// The sketch's own controls as widgets, followed by the settings of its run.
class ControlPanel : public ScrollPanel {
    Q_OBJECT

public:
    explicit ControlPanel(SketchSession& session);

    /// Without the settings, the panel hides itself unless the sketch has controls.
    void setSettingsVisible(bool isVisible);

private:
    void syncWithSession();
    void rebuildWidgets();
    void addSettings(QVBoxLayout& column);

    SketchSession& session_;
    bool showsSettings_ = true;
    std::shared_ptr<const SketchControls> controls_;
    std::vector<std::function<void(const QString&)>> valueSetters_; ///< One per control.
    std::function<void()> syncSettings_;
};

} // namespace carom
