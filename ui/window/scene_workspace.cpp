#include "ui/window/scene_workspace.h"

#include "ui/canvas/canvas.h"
#include "ui/exercises/practice_panel.h"
#include "ui/panels/explanation_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/plot_panel.h"
#include "ui/panels/scene_playback_tool_bar.h"
#include "ui/panels/table_panel.h"
#include "ui/widgets/panel_splitter.h"
#include "ui/widgets/style.h"
#include "ui/window/export_controller.h"

#include <QStackedWidget>

namespace carom {

SceneWorkspace::SceneWorkspace(EditorSession& session, ExportController& exportController)
    : Workspace(session), session_(session), canvasStack_(new QStackedWidget),
      parameterPanel_(new ParameterPanel(session)), inspector_(new Inspector(session)),
      explanationPanel_(new ExplanationPanel(session)), plotPanel_(new PlotPanel(session)),
      practicePanel_(new PracticePanel), tablePanel_(new TablePanel(session)) {
    auto* canvas = new Canvas(session);
    canvasStack_->addWidget(canvas);
    canvasStack_->addWidget(practicePanel_->getPreviewWidget());
    addTabs(exportController);
    setContents(canvas, canvasStack_, new ScenePlaybackToolBar(session),
                new PanelSplitter("layout/parameters", parameterPanel_, inspector_));

    connect(&getTabs(), &QTabWidget::currentChanged, this, &SceneWorkspace::handleTabChanged);
    connect(&session.document, &SceneDocument::opened, this, &SceneWorkspace::handleSceneOpened);
    connect(&session, &Session::themeChanged, practicePanel_,
            [this] { practicePanel_->setTheme(session_.getTheme()); });
    connect(&session, &Session::sessionChanged, this, [this] {
        if (getTabs().isHidden() && session_.playback.getFrameTime() > 0 && !session_.getWorld().bodies.empty())
            showTab(getTabs().currentIndex());
    });
}

void SceneWorkspace::addTabs(ExportController& exportController) {
    getTabs().addTab(explanationPanel_, tr("Why"));
    getTabs().addTab(plotPanel_, tr("Plots"));
    getTabs().addTab(practicePanel_, tr("Practice"));
    getTabs().addTab(tablePanel_, tr("Table"));
    connect(plotPanel_, &PlotPanel::exportRequested, this,
            [&, this] { exportController.exportChart(plotPanel_->makeChart()); });
    connect(tablePanel_, &TablePanel::tableExportRequested, this, [&] { exportController.exportCollisionTable(); });
    connect(tablePanel_, &TablePanel::worksheetExportRequested, this, [&] { exportController.exportWorksheet(); });
}

bool SceneWorkspace::isPracticeMode() const {
    return getTabs().currentWidget() == practicePanel_;
}

void SceneWorkspace::showTab(int tabIndex) {
    getTabs().show();
    if (getTabs().isTabVisible(tabIndex))
        getTabs().setCurrentIndex(tabIndex);
    updateTabsHeight();
}

/// The tabs have nothing to say about an empty scene, so they wait for its first step.
void SceneWorkspace::handleSceneOpened() {
    const Chapter& chapter = session_.document.getChapter();
    if (chapter.initialPlot)
        plotPanel_->setPlotType(*chapter.initialPlot);
    if (chapter.opensOnTable)
        getTabs().setCurrentWidget(tablePanel_);
    else
        getTabs().setCurrentWidget(chapter.initialPlot ? static_cast<QWidget*>(plotPanel_) : explanationPanel_);
    getTabs().setHidden(chapter.startsInEditMode && session_.document.getFirstFrameWorld().bodies.empty());
    practicePanel_->selectChapterExercise(session_.document.getSource());
    getCanvas().setFocus();
}

/// The exercise preview replaces the canvas, so playback pauses and its controls are hidden.
void SceneWorkspace::handleTabChanged() {
    if (isPracticeMode()) {
        session_.playback.setPlaying(false);
        session_.document.setEditMode(false);
    }
    canvasStack_->setCurrentWidget(isPracticeMode() ? practicePanel_->getPreviewWidget() : &getCanvas());
    getPlaybackToolBar().setHidden(isPracticeMode());
}

int SceneWorkspace::getRequiredTabsHeight() const {
    const Chapter& chapter = session_.document.getChapter();
    const QWidget* panel = getTabs().currentWidget();
    // A lab keeps the table's height in every tab, so that its canvas does not jump.
    if (panel == tablePanel_ || chapter.opensOnTable)
        return scaleToFont(isPresenting_ ? 190 : 282);
    if (panel == practicePanel_)
        return scaleToFont(280);
    return panel == plotPanel_ && !chapter.initialPlot ? scaleToFont(170) : 0;
}

void SceneWorkspace::setPresenting(bool presenting) {
    Workspace::setPresenting(presenting);
    isPresenting_ = presenting;
    if (isPracticeMode())
        getTabs().setCurrentWidget(explanationPanel_);
    getTabs().setTabVisible(getTabs().indexOf(practicePanel_), !presenting);
    parameterPanel_->setCompact(presenting);
    inspector_->setCompact(presenting);
    tablePanel_->setCompact(presenting);
}

} // namespace carom
