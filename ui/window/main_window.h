#pragma once

#include "core/source/simulation_source.h"
#include "ui/window/export_controller.h"
#include "ui/window/file_controller.h"
#include "ui/window/sketch_export_controller.h"
#include "ui/window/theme_controller.h"

#include <QMainWindow>
#include <QUndoGroup>

class QActionGroup;
class QMenu;

namespace carom {

class ChapterBar;
class ColumnSplitter;
class EditToolBar;
class LessonList;
class SceneWorkspace;
class SketchWorkspace;
class Workspace;

/// Owns the sessions of scenes and of sketches, and shows the widgets and the actions of the active one.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    EditorSession& getSession() { return session_; }
    SketchSession& getSketchSession() { return sketchSession_; }
    FileController& getFileController() { return fileController_; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* createLeftColumn();
    QWidget* createRightColumn();
    void createActions();

    /// Defined in menus.cpp.
    void addMenus();
    void addFileMenu();
    void addEditMenu();
    void addClipboardActions(QMenu* menu);
    void addViewMenu();
    void addLabMenu();
    void addHelpMenu();
    QMenu* createChapterMenu();

    Workspace& getActiveWorkspace() const;
    void showActiveSession();
    void updateColumns();
    /// Returns the widget to which Esc returns the focus.
    QWidget* getRestingFocusWidget() const;
    void reloadLessonDirectories();
    void syncWithDocument();
    void openAdjacentChapter(int direction);
    /// Does what a clicker asks for: while presenting, the bookmarks come before the next chapter.
    void stepPresentation(int direction);
    void setPresenting(bool presenting);
    void handleEscape();

    EditorSession session_{SimulationSource::createSource};
    SketchSession sketchSession_;
    QUndoGroup undoGroup_;
    ThemeController themeController_{session_, this};
    FileController fileController_{session_, sketchSession_, this};
    ExportController exportController_{session_, this};
    SketchExportController sketchExportController_{sketchSession_, this};

    QAction* previousChapterAction_ = nullptr;
    QAction* nextChapterAction_ = nullptr;
    QAction* editModeAction_ = nullptr;
    QAction* presentAction_ = nullptr;
    QActionGroup* sceneActions_ = nullptr;     ///< Actions on the canvas, disabled while it is hidden.
    QActionGroup* sceneViewActions_ = nullptr; ///< The other actions that only a scene has.
    QActionGroup* sketchActions_ = nullptr;

    bool wasEditMode_ = false; ///< Whether edit mode was on before presenting began.

    SceneWorkspace* sceneWorkspace_ = nullptr;
    SketchWorkspace* sketchWorkspace_ = nullptr;
    ColumnSplitter* columnSplitter_ = nullptr;
    LessonList* lessonList_ = nullptr;
    EditToolBar* editToolBar_ = nullptr;
    ChapterBar* chapterBar_ = nullptr;
};

} // namespace carom
