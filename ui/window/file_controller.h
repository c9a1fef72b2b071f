#pragma once

#include "ui/model/editor_session.h"
#include "ui/model/sketch_session.h"
#include "ui/window/autosave_manager.h"

class QAction;
class QMenu;

namespace carom {

/// Opens and saves documents, and prompts before unsaved changes would be lost.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(EditorSession& session, SketchSession& sketchSession, QWidget* window);

    /// One document is open at a time. The other session's is empty.
    bool isSketchActive() const { return activeSession_ == &sketchSession_; }
    Session& getActiveSession() const { return *activeSession_; }
    Document& getActiveDocument() const { return activeSession_->getDocument(); }

    /// Opens `source`: a chapter id, a file, a sketch, or a directory of sketches or of scenes. On failure or
    /// cancellation, the current document is unchanged.
    void openWithPrompt(const QString& source);

    /// Replaces the document with `sceneFile`, without prompting about unsaved changes.
    void openSceneFile(SceneFile sceneFile, const QString& source);
    void openSketch(SketchRecording recording, const QString& source);
    /// Opens `code`, a script or a page, after prompting about unsaved changes.
    void openPastedSketch(const QString& code);

    /// Opens the most recently used source, or the welcome chapter if there is none or it fails to load.
    void reopenLastSource();
    /// Prompts to open or discard each orphaned autosave file, newest first, until one is opened or the user cancels.
    void promptForRecovery();
    /// Prompts about unsaved changes. Unless canceled or saving fails, deletes the autosave file and returns true.
    bool confirmClose();

    void populateMenu(QMenu* menu);
    QAction* getOpenSketchAction() const { return openSketchAction_; }
    static QStringList getLessonDirectories();

Q_SIGNALS:
    /// The list of lesson directories, or the contents of one, may have changed.
    void lessonDirectoriesChanged();
    /// Precedes the new document's `opened()`.
    void activeSessionChanged();

private:
    /// Throws `FileError`. The document takes `documentSource` as its source.
    void loadAndOpen(const QString& source, const QString& documentSource);
    void showClassOverview(const QString& directory, const QStringList& sources);
    void openAsSketch();
    void activateSession(Session& session);
    void commitPendingText();
    bool confirmUnsavedChanges();
    bool saveDocument();
    bool saveDocumentAs();
    bool saveToPath(const QString& path);
    void promptForOpen(const QString& filter);
    void setDirectoryListed(const QString& directory, bool listed);
    void recordRecentSource(const QString& source);

    EditorSession& session_;
    SketchSession& sketchSession_;
    Session* activeSession_ = &session_;
    QWidget* window_;
    QAction* openSketchAction_ = nullptr;
    AutosaveManager autosave_;
    AutosaveManager sketchAutosave_;
};

} // namespace carom
