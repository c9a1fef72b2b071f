#pragma once

#include "ui/model/sketch_session.h"
#include "ui/panels/workspace.h"

class QLabel;

namespace carom {

class ControlPanel;

/// Lays out a sketch's canvas, panels, code and variables. While it has the focus itself, keys go to the window.
class SketchWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit SketchWorkspace(SketchSession& session);

    /// Hides the settings of the run.
    void setPresenting(bool presenting) override;

protected:
    int getRequiredTabsHeight() const override;

private:
    QWidget* createSidePanels();
    void addTabs();
    void addInspectionActions();
    void syncWithSession();
    QString describePickedShape() const;

    SketchSession& session_;
    QLabel* errorLabel_ = nullptr;
    QLabel* shapeLabel_ = nullptr;
    int shapeId_ = 0;
    ControlPanel* controlPanel_ = nullptr;
    QStringList plottedVariables_;
    std::ptrdiff_t warningCount_ = 0;
};

} // namespace carom
