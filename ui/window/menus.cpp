#include "ui/model/edit_actions.h"
#include "ui/model/selection_actions.h"
#include "ui/panels/edit_tool_bar.h"
#include "ui/panels/explanation_panel.h"
#include "ui/panels/lesson_list.h"
#include "ui/panels/table_panel.h"
#include "ui/sketch_panels/sketch_workspace.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/lab_menu.h"
#include "ui/window/main_window.h"
#include "ui/window/scene_workspace.h"
#include "ui/window/shortcuts_dialog.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QTabWidget>

namespace carom {
namespace {

/// Returns `actions`.
QList<QAction*> addToGroup(QActionGroup* group, const QList<QAction*>& actions) {
    for (QAction* action : actions)
        group->addAction(action);
    return actions;
}

} // namespace

void MainWindow::addMenus() {
    for (QActionGroup** group : {&sceneActions_, &sceneViewActions_, &sketchActions_})
        (*group = new QActionGroup(this))->setExclusive(false);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    QMenu* playbackMenu = menuBar()->addMenu(tr("&Playback"));
    playbackMenu->addActions(addToGroup(sceneActions_, sceneWorkspace_->getPlaybackToolBar().actions()));
    playbackMenu->addActions(addToGroup(sketchActions_, sketchWorkspace_->getPlaybackToolBar().actions()));
    playbackMenu->addAction(makeAction(this, tr("Previous Chapter, or Bookmark While Presenting"), Qt::Key_PageUp,
                                       [this] { stepPresentation(-1); }));
    playbackMenu->addAction(makeAction(this, tr("Next Chapter, or Bookmark While Presenting"), Qt::Key_PageDown,
                                       [this] { stepPresentation(1); }));
    addLabMenu();
    addHelpMenu();
    // Presenting hides the menu bar, which disables its shortcuts, so add the actions to the window too.
    for (const QMenu* menu : menuBar()->findChildren<QMenu*>())
        for (QAction* action : menu->actions())
            if (!action->shortcut().isEmpty())
                addAction(action);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    fileController_.populateMenu(menu);
    QMenu* exportMenu = menu->addMenu(tr("&Export"));
    exportController_.populateMenu(exportMenu);
    addToGroup(sceneViewActions_, exportMenu->actions());
    addToGroup(sketchActions_, sketchExportController_.createActions());
    exportMenu->addActions(sketchActions_->actions());
    menu->addSeparator();
    menu->addAction(makeAction(this, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); }));
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    const auto addEditAction = [&](const QString& text, const QKeySequence& shortcut,
                                   void (*editFunction)(EditorSession&)) {
        menu->addAction(makeAction(this, text, shortcut, [this, editFunction] { editFunction(session_); }));
    };
    undoGroup_.addStack(&session_.document.getUndoStack());
    undoGroup_.addStack(&sketchSession_.document.getUndoStack());
    QAction* undoAction = undoGroup_.createUndoAction(this, tr("&Undo"));
    QAction* redoAction = undoGroup_.createRedoAction(this, tr("&Redo"));
    undoAction->setShortcut(QKeySequence::Undo);
    redoAction->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undoAction, redoAction});
    menu->addSeparator();
    addClipboardActions(menu);
    menu->addAction(sceneWorkspace_->getExplanationPanel().getCopyAction());
    menu->addAction(makeAction(this, tr("Copy the &Picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                               [this] { exportController_.copyImage(); }));
    menu->addSeparator();
    addEditAction(tr("Select &All"), QKeySequence::SelectAll, SelectionActions::selectAll);
    addEditAction(tr("D&uplicate"), Qt::CTRL | Qt::Key_D, SelectionActions::duplicateSelection);
    addEditAction(tr("&Delete"), Qt::Key_Delete, SelectionActions::removeSelection);
    addEditAction(tr("Remove the &Oldest"), Qt::Key_Backspace, EditActions::removeOldestBody);
    addEditAction(tr("&Start from This Frame"), {},
                  [](EditorSession& session) { session.document.startFromCurrentFrame(); });
    menu->addSeparator();
    menu->addAction(editModeAction_);
    menu->addMenu(tr("Building &Tools"))->addActions(editToolBar_->actions());
    menu->addMenu(tr("Arran&ge"))->addActions(editToolBar_->getArrangeActions());
    for (QAction* action : menu->actions() + editToolBar_->actions() + editToolBar_->getArrangeActions())
        if (action != undoAction && action != redoAction)
            sceneActions_->addAction(action);
    menu->addAction(
        sketchActions_->addAction(makeAction(this, tr("Copy the &Picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                                             [this] { sketchExportController_.copyImage(); })));
}

void MainWindow::addClipboardActions(QMenu* menu) {
    const auto copyShapes = [this] {
        const QString text =
            session_.document.isEditMode() ? SelectionActions::serializeSelection(session_) : QString();
        if (!text.isEmpty())
            QGuiApplication::clipboard()->setText(text);
        return !text.isEmpty();
    };
    menu->addAction(makeAction(this, tr("Cut"), QKeySequence::Cut, [=, this] {
        if (copyShapes())
            SelectionActions::removeSelection(session_);
        else
            session_.showMessage(tr("To cut, select a shape or a wall while building."));
    }));
    menu->addAction(makeAction(this, tr("&Copy"), QKeySequence::Copy, [=, this] {
        if (copyShapes())
            session_.showMessage(tr("The selection is on the clipboard."));
        else
            sceneWorkspace_->getExplanationPanel().getCopyAction()->trigger();
    }));
    menu->addAction(makeAction(this, tr("Past&e"), QKeySequence::Paste, [this] {
        SelectionActions::pasteShapes(session_, QGuiApplication::clipboard()->text());
    }));
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(presentAction_);
    menu->addSeparator();
    menu->addActions(addToGroup(sceneActions_, sceneWorkspace_->getViewToolBar().actions()));
    menu->addActions(addToGroup(sketchActions_, sketchWorkspace_->getViewToolBar().actions()));
    const QTabWidget& tabs = sceneWorkspace_->getTabs();
    for (int tabIndex = 0; tabIndex < tabs.count(); ++tabIndex)
        menu->addAction(sceneViewActions_->addAction(
            makeAction(this, tabs.tabText(tabIndex), static_cast<Qt::Key>(Qt::Key_F2 + tabIndex),
                       [this, tabIndex] { sceneWorkspace_->showTab(tabIndex); })));
    menu->addSeparator();
    themeController_.populateMenu(menu);
}

void MainWindow::addLabMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Lab"));
    LabMenu::populateMenu(menu, session_, this);
    addToGroup(sceneActions_, menu->actions());
    menu->addActions(sceneWorkspace_->getTablePanel().getTrialActions());
    sceneViewActions_->addAction(menu->menuAction());
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(makeAction(this, tr("&Keys"), Qt::Key_F1, [this] { ShortcutsDialog(*menuBar(), this).exec(); }));
    menu->addAction(makeAction(this, tr("&About Carom"), {}, [this] {
        const QString aboutText =
            tr("Carom %1\nClassroom demonstrations of hit-testing, walls, trails and bounces.\nBuilt "
               "with Qt %2, JavaScriptCore, p5.js and other free software.");
        Dialogs::showMessageBox(this, aboutText.arg(QCoreApplication::applicationVersion(), qVersion()),
                                QMessageBox::Close, QMessageBox::NoIcon);
    }));
}

/// While presenting, the menu bar is hidden, so its menus follow the chapters.
QMenu* MainWindow::createChapterMenu() {
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        lessonList_->populateMenu(menu);
        menu->addSeparator();
        menu->addAction(fileController_.getOpenSketchAction());
        if (!presentAction_->isChecked())
            return;
        menu->addSeparator();
        menu->addActions(menuBar()->actions());
    });
    return menu;
}

} // namespace carom
