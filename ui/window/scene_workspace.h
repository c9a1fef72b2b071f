#pragma once

#include "ui/model/editor_session.h"
#include "ui/panels/workspace.h"

class QStackedWidget;

namespace carom {

class ExplanationPanel;
class ExportController;
class Inspector;
class ParameterPanel;
class PlotPanel;
class PracticePanel;
class TablePanel;

/// Lays out a scene's canvas, its Why, Plots, Practice and Table tabs, its parameters and the inspector.
class SceneWorkspace : public Workspace {
    Q_OBJECT

public:
    SceneWorkspace(EditorSession& session, ExportController& exportController);

    ExplanationPanel& getExplanationPanel() const { return *explanationPanel_; }
    TablePanel& getTablePanel() const { return *tablePanel_; }

    /// Whether an exercise's preview has replaced the canvas.
    bool isPracticeMode() const;
    /// Does nothing for Practice while presenting.
    void showTab(int tabIndex);
    void setPresenting(bool presenting) override;

protected:
    int getRequiredTabsHeight() const override;

private:
    void addTabs(ExportController& exportController);
    void handleSceneOpened();
    void handleTabChanged();

    EditorSession& session_;
    QStackedWidget* canvasStack_;
    ParameterPanel* parameterPanel_;
    Inspector* inspector_;
    ExplanationPanel* explanationPanel_;
    PlotPanel* plotPanel_;
    PracticePanel* practicePanel_;
    TablePanel* tablePanel_;
    bool isPresenting_ = false;
};

} // namespace carom
