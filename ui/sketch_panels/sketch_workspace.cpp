#include "ui/sketch_panels/sketch_workspace.h"

#include "ui/sketch_panels/console_panel.h"
#include "ui/sketch_panels/control_panel.h"
#include "ui/sketch_panels/findings_panel.h"
#include "ui/sketch_panels/sketch_canvas.h"
#include "ui/sketch_panels/source_tabs.h"
#include "ui/sketch_panels/step_list.h"
#include "ui/sketch_panels/variable_plot.h"
#include "ui/sketch_panels/variable_tree.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/style.h"

#include <QLabel>

#include <utility>

namespace carom {
namespace {

constexpr int findingsTabIndex = 0;
constexpr int whyTabIndex = 1;
constexpr int plotTabIndex = 2;
constexpr int consoleTabIndex = 3;

QLabel* createErrorLabel() {
    QLabel* label = makeLabel();
    label->setAccessibleDescription(SketchWorkspace::tr("Error"));
    label->setWordWrap(true);
    label->setMargin(10);
    label->setAutoFillBackground(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

SketchWorkspace::SketchWorkspace(SketchSession& session)
    : Workspace(session), session_(session), errorLabel_(createErrorLabel()) {
    setFocusPolicy(Qt::ClickFocus);
    auto* canvas = new SketchCanvas(session);
    setContents(canvas, createColumn({errorLabel_, canvas}, 1), new PlaybackToolBar(session), createSidePanels());
    addTabs();
    addInspectionActions();
    connect(&session, &Session::sessionChanged, this, &SketchWorkspace::syncWithSession);
    connect(&session.document, &Document::opened, this, [this] {
        warningCount_ = 0;
        getTabs().setCurrentIndex(findingsTabIndex);
    });
    connect(&session, &SketchSession::findingsChanged, this, [this] {
        const std::size_t count = session_.listMarkedFrames().size();
        getTabs().setTabText(findingsTabIndex, count > 0 ? tr("Findings (%1)").arg(count) : tr("Findings"));
    });
    connect(&session, &Session::themeChanged, this, [this] {
        const Theme& theme = session_.getTheme();
        QPalette colors = errorLabel_->palette();
        colors.setColor(QPalette::Window, mixColors(theme.panelColor, theme.errorColor, 0.16));
        colors.setColor(QPalette::WindowText, theme.textColor);
        errorLabel_->setPalette(colors);
    });
}

void SketchWorkspace::addTabs() {
    getTabs().addTab(new FindingsPanel(session_), tr("Findings"));
    getTabs().addTab(new StepList(session_), tr("Why"));
    getTabs().addTab(new VariablePlot(session_), tr("Plots"));
    getTabs().addTab(new ConsolePanel(session_), tr("Console"));
}

int SketchWorkspace::getRequiredTabsHeight() const {
    const int tabIndex = getTabs().currentIndex();
    return tabIndex == whyTabIndex || tabIndex == plotTabIndex ? scaleToFont(170) : 0;
}

void SketchWorkspace::addInspectionActions() {
    const auto selectAdjacentStep = [this](int offset) {
        session_.playback.setPlaying(false);
        getTabs().setCurrentIndex(whyTabIndex);
        session_.selectStep(session_.getStepIndex() + offset);
    };
    QAction* compareAction = makeToggleAction(this, tr("Show the Original beside Edited Code"), {},
                                              [this](bool checked) { session_.setShowsOriginal(checked); });
    compareAction->setChecked(true);
    getPlaybackToolBar().addActions(
        {makeAction(this, tr("Next Statement"), Qt::Key_I, [=] { selectAdjacentStep(1); }),
         makeAction(this, tr("Previous Statement"), Qt::SHIFT | Qt::Key_I, [=] { selectAdjacentStep(-1); }),
         makeAction(this, tr("Next Change"), Qt::SHIFT | Qt::Key_Right, [this] { session_.seekToChange(1); }),
         makeAction(this, tr("Previous Change"), Qt::SHIFT | Qt::Key_Left, [this] { session_.seekToChange(-1); }),
         compareAction});
}

QString SketchWorkspace::describePickedShape() const {
    const TracedShape* shape = session_.findPickedShape();
    if (!shape)
        return session_.getFrame().trace ? tr("The picked shape is not drawn in this frame.") : shapeLabel_->text();
    QStringList lines{shape->site.name + u'(' + shape->arguments + u')',
                      tr("Line %1 of %2").arg(QString::number(shape->site.line), shape->site.path)};
    if (!shape->ownerValue.isEmpty())
        lines << (shape->ownerName.isEmpty() ? shape->ownerValue : shape->ownerName + " = " + shape->ownerValue);
    return lines.join(u'\n');
}

QWidget* SketchWorkspace::createSidePanels() {
    shapeLabel_ = makeLabel();
    shapeLabel_->setAccessibleName(tr("Picked shape"));
    shapeLabel_->setWordWrap(true);
    shapeLabel_->setContentsMargins(14, 4, 8, 4);
    shapeLabel_->setAutoFillBackground(true);
    shapeLabel_->setBackgroundRole(QPalette::AlternateBase);
    shapeLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* heading = makeLabel(tr("Variables"), "heading");
    heading->setContentsMargins(8, 0, 0, 4);
    controlPanel_ = new ControlPanel(session_);
    QSplitter* valuePanels = createSplitter(
        "sketch-values", Qt::Horizontal,
        {createColumn({heading, new VariableTree(session_)}, 1, {6, 10, 6, 0}), controlPanel_}, {280, 236}, 0);
    return createSplitter("sketch-side", Qt::Vertical,
                          {createColumn({new SourceTabs(session_), shapeLabel_}, 0), valuePanels}, {480, 190}, 0);
}

void SketchWorkspace::syncWithSession() {
    const SketchFrame& frame = session_.getFrame();
    errorLabel_->setVisible(frame.error.has_value());
    if (const std::optional<SketchError>& error = frame.error)
        errorLabel_->setText(
            error->path.isEmpty()
                ? tr("Frame %1 stopped: %2.").arg(QString::number(error->frame), error->cause)
                : tr("Frame %1 stopped at line %2 of %3: %4.")
                      .arg(QString::number(error->frame), QString::number(error->line), error->path, error->cause));

    shapeLabel_->setVisible(frame.options.shapeId != 0 && frame.options.isTracing);
    if (!shapeLabel_->isHidden())
        shapeLabel_->setText(describePickedShape());

    // A newly picked shape, a new warning, or a newly plotted variable brings up its tab.
    if (std::exchange(shapeId_, frame.options.shapeId) != frame.options.shapeId && shapeId_ != 0 &&
        getTabs().currentIndex() != plotTabIndex)
        getTabs().setCurrentIndex(whyTabIndex);
    const auto warningCount =
        std::ranges::count(frame.consoleLines, SketchRunner::MessageKind::Warning, &ConsoleLine::kind);
    if (warningCount > std::exchange(warningCount_, std::max(warningCount, warningCount_)))
        getTabs().setCurrentIndex(consoleTabIndex);
    if (std::exchange(plottedVariables_, session_.getPlottedVariables()) != session_.getPlottedVariables())
        getTabs().setCurrentIndex(plotTabIndex);
}

void SketchWorkspace::setPresenting(bool presenting) {
    Workspace::setPresenting(presenting);
    controlPanel_->setSettingsVisible(!presenting);
}

} // namespace carom
