#include "ui/window/main_window.h"

#include "ui/panels/bookmark_menu.h"
#include "ui/panels/chapter_bar.h"
#include "ui/panels/description_panel.h"
#include "ui/panels/edit_tool_bar.h"
#include "ui/panels/lesson_list.h"
#include "ui/sketch_panels/sketch_workspace.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/column_splitter.h"
#include "ui/widgets/containers.h"
#include "ui/window/layout_settings.h"
#include "ui/window/scene_workspace.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QTabBar>
#include <QToolButton>

#include <utility>

namespace carom {
namespace {

/// Creates a row of buttons with text that fills the width.
QWidget* createButtonRow(const QList<QAction*>& actions) {
    auto* row = new QWidget;
    auto* rowLayout = new QHBoxLayout(row);
    rowLayout->setContentsMargins(8, 6, 8, 6);
    for (QAction* action : actions) {
        QToolButton* button = makeToolButton(action, Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(false);
        button->setProperty("primary", true);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        rowLayout->addWidget(button);
    }
    return row;
}

QWidget* createNavigationRow(QAction* previousAction, QAction* nextAction) {
    auto* row = new QWidget;
    auto* rowLayout = new QHBoxLayout(row);
    rowLayout->setContentsMargins(8, 2, 8, 2);
    rowLayout->addWidget(makeToolButton(previousAction, Qt::ToolButtonTextBesideIcon));
    rowLayout->addStretch();
    QToolButton* nextButton = makeToolButton(nextAction, Qt::ToolButtonTextBesideIcon);
    nextButton->setLayoutDirection(Qt::RightToLeft);
    rowLayout->addWidget(nextButton);
    return row;
}

QString getDroppedPath(const QMimeData& mimeData) {
    return mimeData.urls().size() == 1 ? mimeData.urls().first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow() {
    setWindowIcon(loadIcon("carom"));
    setAcceptDrops(true);
    createActions();
    sceneWorkspace_ = new SceneWorkspace(session_, exportController_);
    sketchWorkspace_ = new SketchWorkspace(sketchSession_);
    for (const Workspace* workspace : std::initializer_list<Workspace*>{sceneWorkspace_, sketchWorkspace_})
        workspace->getPlaybackToolBar().layout()->addWidget(makeToolButton(presentAction_));
    QWidget* leftColumn = createLeftColumn();
    columnSplitter_ =
        new ColumnSplitter(leftColumn, createColumn({sceneWorkspace_, sketchWorkspace_}, -1), createRightColumn());
    setCentralWidget(columnSplitter_);
    addMenus();

    connect(columnSplitter_, &ColumnSplitter::columnsChanged, this,
            [this] { chapterBar_->setHidden(columnSplitter_->isColumnOpen(0)); });
    connect(&sceneWorkspace_->getTabs(), &QTabWidget::currentChanged, this, &MainWindow::updateColumns);
    connect(&session_, &Session::themeChanged, this, &MainWindow::updateColumns);
    connect(&session_.document, &SceneDocument::opened, this, [this] { wasEditMode_ = false; });
    connect(&session_.document, &SceneDocument::stateChanged, this, &MainWindow::syncWithDocument);
    connect(&sketchSession_.document, &Document::stateChanged, this, &MainWindow::syncWithDocument);
    connect(&session_, &Session::themeChanged, this, [this] { sketchSession_.setTheme(session_.getTheme()); });
    connect(&fileController_, &FileController::activeSessionChanged, this, &MainWindow::showActiveSession);
    connect(&fileController_, &FileController::lessonDirectoriesChanged, this, &MainWindow::reloadLessonDirectories);
    reloadLessonDirectories();
    session_.setTheme(session_.getTheme());
    showActiveSession();
    // Last, because the window's minimum size must not count the panels that are hidden.
    restoreLayout(*this);
}

/// Deletes the widgets first: they reference `session_`, which is destroyed before `~QWidget` deletes children.
MainWindow::~MainWindow() {
    delete takeCentralWidget();
}

void MainWindow::createActions() {
    previousChapterAction_ =
        makeAction(this, tr("Previous Chapter"), {}, [this] { openAdjacentChapter(-1); }, "previous");
    nextChapterAction_ = makeAction(this, tr("Next Chapter"), {}, [this] { openAdjacentChapter(1); }, "next");
    previousChapterAction_->setIconText(tr("Previous"));
    nextChapterAction_->setIconText(tr("Next"));
    presentAction_ = makeToggleAction(
        this, tr("&Present"), Qt::Key_F11, [this](bool checked) { setPresenting(checked); }, "present");
    const auto toggleEditMode = [this](bool checked) {
        session_.document.setEditMode(checked);
        if (checked)
            session_.playback.setPlaying(false);
    };
    editModeAction_ = makeToggleAction(this, tr("&Build"), Qt::CTRL | Qt::Key_B, toggleEditMode, "build");
}

QWidget* MainWindow::createLeftColumn() {
    lessonList_ = new LessonList;
    // Queued, because saving unsaved changes may repopulate the list while it is emitting.
    connect(lessonList_, &LessonList::chapterSelected, &fileController_, &FileController::openWithPrompt,
            Qt::QueuedConnection);
    editToolBar_ = new EditToolBar(session_);
    return createSplitter("left", Qt::Vertical,
                          {createColumn({lessonList_}, 0, {8, 8, 8, 0}),
                           createColumn({createButtonRow({fileController_.getOpenSketchAction(), editModeAction_}),
                                         editToolBar_, new DescriptionPanel(session_.document),
                                         createNavigationRow(previousChapterAction_, nextChapterAction_)},
                                        2)},
                          {270, 470}, 1);
}

QWidget* MainWindow::createRightColumn() {
    chapterBar_ = new ChapterBar(session_.document, previousChapterAction_, nextChapterAction_, createChapterMenu());
    return createColumn(
        {chapterBar_, createColumn({sceneWorkspace_->getSidePane(), sketchWorkspace_->getSidePane()}, -1)}, 1);
}

Workspace& MainWindow::getActiveWorkspace() const {
    return fileController_.isSketchActive() ? static_cast<Workspace&>(*sketchWorkspace_) : *sceneWorkspace_;
}

void MainWindow::showActiveSession() {
    const bool isSketch = fileController_.isSketchActive();
    for (Workspace* workspace : std::initializer_list<Workspace*>{sceneWorkspace_, sketchWorkspace_}) {
        workspace->setVisible(workspace == &getActiveWorkspace());
        workspace->getSidePane()->setVisible(workspace == &getActiveWorkspace());
    }
    sceneActions_->setVisible(!isSketch);
    sceneViewActions_->setVisible(!isSketch);
    sketchActions_->setVisible(isSketch);
    undoGroup_.setActiveStack(&fileController_.getActiveDocument().getUndoStack());
    updateColumns();
    getRestingFocusWidget()->setFocus();
}

/// A sketch's code needs a wide right column, so its lesson selector starts as the chapter menu.
void MainWindow::updateColumns() {
    using Profile = ColumnSplitter::Profile;
    const bool isSketch = fileController_.isSketchActive();
    sceneActions_->setEnabled(!sceneWorkspace_->isPracticeMode());
    if (presentAction_->isChecked())
        columnSplitter_->setProfile(isSketch ? Profile{"presented-sketch", {{{}, {400}}}}
                                             : Profile{"presented-scene", {{{}, {328}}}});
    else if (isSketch)
        columnSplitter_->setProfile({"sketch", {{{244, false}, {516}}}});
    else
        columnSplitter_->setProfile({"scene", {{{244}, {sceneWorkspace_->isPracticeMode() ? 0 : 260}}}});
}

QWidget* MainWindow::getRestingFocusWidget() const {
    return fileController_.isSketchActive() ? static_cast<QWidget*>(sketchWorkspace_) : &sceneWorkspace_->getCanvas();
}

void MainWindow::reloadLessonDirectories() {
    lessonList_->setDirectories(FileController::getLessonDirectories());
    syncWithDocument();
}

void MainWindow::syncWithDocument() {
    // Building tools stay out of a presentation, even if a file opens with them.
    if (presentAction_->isChecked() && session_.document.isEditMode()) {
        wasEditMode_ = true;
        return session_.document.setEditMode(false);
    }
    const Document& document = fileController_.getActiveDocument();
    chapterBar_->setTitle(document.getDisplayName());
    setWindowTitle(tr("%1[*] – Carom").arg(document.getDisplayName()));
    setWindowModified(document.isModified());
    editModeAction_->setChecked(session_.document.isEditMode());
    if (session_.document.isEditMode() && editToolBar_->isHidden())
        columnSplitter_->setColumnOpen(0, true);
    editToolBar_->setVisible(session_.document.isEditMode());
    lessonList_->setCurrentSource(document.getSource());
    previousChapterAction_->setEnabled(!lessonList_->findAdjacentSource(-1).isEmpty());
    nextChapterAction_->setEnabled(!lessonList_->findAdjacentSource(1).isEmpty());
}

void MainWindow::openAdjacentChapter(int direction) {
    if (const QString source = lessonList_->findAdjacentSource(direction); !source.isEmpty())
        fileController_.openWithPrompt(source);
}

void MainWindow::stepPresentation(int direction) {
    if (!presentAction_->isChecked() ||
        !getActiveWorkspace().getPlaybackToolBar().getBookmarkMenu().seekToAdjacentBookmark(direction))
        openAdjacentChapter(direction);
}

void MainWindow::setPresenting(bool presenting) {
    if (presenting)
        saveLayout(*this);
    presentAction_->setChecked(presenting);
    if (!presenting && std::exchange(wasEditMode_, false))
        session_.document.setEditMode(true);
    for (QAction* action : editToolBar_->actions() << editModeAction_)
        action->setEnabled(!presenting);
    menuBar()->setVisible(!presenting);
    themeController_.setPresenting(presenting);
    sceneWorkspace_->setPresenting(presenting);
    sketchWorkspace_->setPresenting(presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    syncWithDocument();
    showActiveSession();
}

/// Exits the innermost state, in this order: focus elsewhere, a replay, pen or spotlight, prediction, tool, presenting,
/// selection.
void MainWindow::handleEscape() {
    Playback& playback = fileController_.getActiveSession().getPlayback();
    if (sceneWorkspace_->isPracticeMode())
        sceneWorkspace_->getTabs().tabBar()->setFocus();
    else if (!getRestingFocusWidget()->hasFocus())
        getRestingFocusWidget()->setFocus();
    else if (playback.getTargetTime() != playback.getFrameTime())
        playback.pauseAtTime(playback.getFrameTime());
    else if (getActiveWorkspace().getCanvas().getMarkerMode() != MarkerMode::None)
        getActiveWorkspace().getViewToolBar().setMarkerMode(MarkerMode::None);
    else if (session_.prediction.getPhase() != Prediction::Phase::Off)
        session_.prediction.stopPrediction();
    else if (session_.getTool() != ToolKind::Pointer)
        session_.setTool(ToolKind::Pointer);
    else if (presentAction_->isChecked())
        setPresenting(false);
    else
        session_.setSelection({});
}

bool MainWindow::event(QEvent* event) {
    // Files may have been added to a lesson directory while the window was inactive.
    if (event->type() == QEvent::WindowActivate)
        reloadLessonDirectories();
    // Text fields override most unmodified shortcuts, but not Page Up and Page Down, which change the chapter.
    if (event->type() == QEvent::ShortcutOverride && focusWidget() &&
        focusWidget()->testAttribute(Qt::WA_InputMethodEnabled)) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key == Qt::Key_PageUp || key == Qt::Key_PageDown);
        return true;
    }
    return QMainWindow::event(event);
}

/// Enter activates buttons, because Space is the window-wide play/pause shortcut.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (auto* button = qobject_cast<QAbstractButton*>(focusWidget()); button && isEnter)
        button->click();
    else if (isEnter && focusWidget() && focusWidget()->inherits("QLineEdit"))
        getRestingFocusWidget()->setFocus();
    else if (event->key() == Qt::Key_Escape)
        handleEscape();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileController_.confirmClose());
    if (event->isAccepted() && !presentAction_->isChecked())
        saveLayout(*this);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!getDroppedPath(*event->mimeData()).isEmpty() ||
        (!event->mimeData()->hasUrls() && event->mimeData()->hasText() && !event->source()))
        event->acceptProposedAction();
}

/// Opens the file by a queued call, so that a modal prompt does not block the drag source application.
void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const auto openDropped = [this, path = getDroppedPath(*event->mimeData()), text = event->mimeData()->text()] {
        if (path.isEmpty())
            fileController_.openPastedSketch(text);
        else
            fileController_.openWithPrompt(path);
    };
    QMetaObject::invokeMethod(this, openDropped, Qt::QueuedConnection);
}

} // namespace carom
