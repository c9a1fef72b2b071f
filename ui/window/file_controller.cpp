#include "ui/window/file_controller.h"

#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/sketch/recording_file.h"
#include "ui/sketch_source/chapter_sketch/chapter_sketch.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/class_overview.h"
#include "ui/window/modal_task.h"
#include "ui/window/overwrite_prompt.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QPointer>
#include <QSettings>

#include <ranges>

namespace carom {
namespace {

constexpr int maxRecentFiles = 8;

QStringList readStringListSetting(const char* key) {
    return QSettings().value(key).toStringList();
}

/// Repopulates `menu` from the paths in the setting `key` each time it opens. Choosing a path calls `callback`.
void bindMenuToSetting(QMenu* menu, const char* key, const std::function<void(const QString&)>& callback) {
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        menu->clear();
        for (const QString& path : readStringListSetting(key))
            menu->addAction(escapeMnemonics(QDir::toNativeSeparators(path)), menu, [=] { callback(path); });
        if (menu->isEmpty())
            menu->addAction(FileController::tr("None yet"))->setEnabled(false);
    });
}

} // namespace

FileController::FileController(EditorSession& session, SketchSession& sketchSession, QWidget* window)
    : session_(session), sketchSession_(sketchSession), window_(window), autosave_(session.document, "carom"),
      sketchAutosave_(sketchSession.document, recordingSuffix) {
    openSketchAction_ = makeAction(
        window_, tr("Open a S&ketch…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
        [this] { promptForOpen(tr("Sketch") + " (*.js *.html *.htm *.zip *.caromsketch)"); }, "sketch");
    connect(&autosave_, &AutosaveManager::autosaveFailed, &session, &Session::showMessage);
    connect(&sketchAutosave_, &AutosaveManager::autosaveFailed, &sketchSession, &Session::showMessage);
    connect(&sketchSession, &SketchSession::chapterRequested, this, &FileController::openWithPrompt,
            Qt::QueuedConnection);
}

void FileController::populateMenu(QMenu* menu) {
    const auto promptForDirectory = [this] {
        if (const QString directory = Dialogs::promptForDirectory(window_); !directory.isEmpty())
            openWithPrompt(directory);
    };
    menu->addAction(
        makeAction(window_, tr("&New"), QKeySequence::New, [this] { openWithPrompt(getBlankChapterId()); }));
    menu->addAction(makeAction(window_, tr("&Open…"), QKeySequence::Open, [this] {
        promptForOpen(tr("Scene, sketch or recording") + " (*.carom *.caromsketch *.js *.html *.htm *.zip)");
    }));
    menu->addAction(openSketchAction_);
    menu->addAction(makeAction(window_, tr("Open a Sketch's or a Class's Fo&lder…"), {}, promptForDirectory));
    menu->addAction(makeAction(window_, tr("&Paste a Sketch"), Qt::CTRL | Qt::SHIFT | Qt::Key_V,
                               [this] { openPastedSketch(QGuiApplication::clipboard()->text()); }));
    QAction* convertAction =
        makeAction(window_, tr("Open as Sketc&h"), Qt::CTRL | Qt::Key_J, [this] { openAsSketch(); });
    connect(this, &FileController::activeSessionChanged, convertAction,
            [=, this] { convertAction->setEnabled(!isSketchActive()); });
    menu->addAction(convertAction);
    bindMenuToSetting(menu->addMenu(tr("Open &Recent")), "recent",
                      [this](const QString& path) { openWithPrompt(path); });
    menu->addAction(makeAction(window_, tr("Add a &Folder as a Lesson…"), {}, promptForDirectory));
    bindMenuToSetting(menu->addMenu(tr("Take a Folder off the List")), "folders",
                      [this](const QString& path) { setDirectoryListed(path, false); });
    menu->addSeparator();
    menu->addAction(makeAction(window_, tr("&Save"), QKeySequence::Save, [this] { saveDocument(); }));
    menu->addAction(
        makeAction(window_, tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveDocumentAs(); }));
}

void FileController::openWithPrompt(const QString& source) {
    const QFileInfo fileInfo(source);
    if (!isBuiltInChapter(source) && fileInfo.isDir() && !isSketchSource(source))
        return setDirectoryListed(fileInfo.absoluteFilePath(), true);
    if (const QStringList members = Sketch::listClassSources(source); !isBuiltInChapter(source) && !members.isEmpty())
        return showClassOverview(source, members);
    // Prompt before loading, because the user may save over `source`.
    if (confirmUnsavedChanges())
        Dialogs::runAndReportErrors(window_, [&] { loadAndOpen(source, source); });
}

void FileController::showClassOverview(const QString& directory, const QStringList& sources) {
    auto* overview = new ClassOverview(directory, sources, window_);
    connect(
        overview, &ClassOverview::sketchActivated, this, [this](const QString& source, const SketchFindings& findings) {
            window_->activateWindow();
            const auto finding = std::ranges::find_if(findings, &SketchFinding::isFault);
            if (confirmUnsavedChanges() && Dialogs::runAndReportErrors(window_, [&] { loadAndOpen(source, source); }) &&
                isSketchActive() && finding != findings.end())
                sketchSession_.showFinding(*finding);
        });
    overview->show();
}

void FileController::loadAndOpen(const QString& source, const QString& documentSource) {
    if (isSketchSource(source))
        openSketch(loadSketchRecording(source), documentSource);
    else
        openSceneFile(loadSource(source), documentSource);
}

/// Empties the other document, whose changes the user has saved or discarded.
void FileController::activateSession(Session& session) {
    activeSession_->getPlayback().setPlaying(false);
    if (std::exchange(activeSession_, &session) == &session)
        return;
    if (isSketchActive())
        session_.document.openScene({}, getBlankChapterId());
    else
        sketchSession_.document.openRecording({}, {});
    Q_EMIT activeSessionChanged();
}

void FileController::openSketch(SketchRecording recording, const QString& source) {
    const bool startsPaused = recording.frame > 0;
    const QString absoluteSource =
        source.isEmpty() || Sketch::isExample(source) ? source : QDir::cleanPath(QFileInfo(source).absoluteFilePath());
    activateSession(sketchSession_);
    sketchSession_.document.openRecording(std::move(recording), absoluteSource);
    sketchSession_.playback.setSpeed(1);
    sketchSession_.playback.setPlaying(!startsPaused);
    recordRecentSource(absoluteSource);
}

void FileController::openPastedSketch(const QString& code) {
    if (code.trimmed().isEmpty() || code.size() > FileStore::maxFileBytes)
        return activeSession_->showMessage(tr("To paste a sketch, copy its code first."));
    if (confirmUnsavedChanges())
        openSketch({.sketch = Sketch::fromCode(code)}, {});
}

/// The sketch starts as a restart would, under the rule that is being explained, or else that is not exact.
void FileController::openAsSketch() {
    commitPendingText();
    const SceneDocument& document = session_.document;
    World world = buildWorld(document.getChapter().scene);
    applyInputs(computeRestartInputs(document.getChapter(), document.getInputs(), document.getTargetFrame()) |
                    std::views::transform(&TimedInput::input),
                world);
    if (session_.getActiveRunIndex() > 0 || world.settings.rule == CollisionRule::Exact)
        world.settings.rule = document.getComparisonRule().value_or(world.settings.rule);
    const std::expected<QString, QString> code = generateChapterSketch(document.getChapter(), world);
    if (!code)
        return session_.showMessage(code.error());
    Sketch sketch = Sketch::fromCode(*code);
    sketch.generatedTitle = document.getDisplayName();
    if (confirmUnsavedChanges())
        openSketch({.sketch = std::move(sketch)}, {});
}

void FileController::openSceneFile(SceneFile sceneFile, const QString& source) {
    const bool startsPaused = sceneFile.frame > 0 || sceneFile.chapter.startsInEditMode;
    const QString absoluteSource =
        source.isEmpty() || isBuiltInChapter(source) ? source : QFileInfo(source).absoluteFilePath();
    activateSession(session_);
    session_.document.openScene(std::move(sceneFile), absoluteSource);
    session_.playback.setSpeed(session_.document.getChapter().playbackSpeed);
    session_.playback.setPlaying(!startsPaused);
    recordRecentSource(absoluteSource);
}

void FileController::reopenLastSource() {
    const QString lastSource = QSettings().value("last", getWelcomeChapterId()).toString();
    try {
        loadAndOpen(lastSource, lastSource);
    } catch (const FileError& error) {
        openSceneFile(loadSource(getWelcomeChapterId()), getWelcomeChapterId());
        session_.showMessage(error.message);
    }
}

void FileController::promptForRecovery() {
    for (const QString& autosavePath : AutosaveManager::findOrphanedFiles()) {
        const QString timestamp = QLocale().toString(QFileInfo(autosavePath).lastModified(), QLocale::ShortFormat);
        const int answer = Dialogs::showMessageBox(
            window_, tr("Carom stopped on %1 with work unsaved. Open that work?").arg(timestamp),
            QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer == QMessageBox::Discard) {
            QFile::remove(autosavePath);
            continue;
        }
        if (answer == QMessageBox::Open && Dialogs::runAndReportErrors(window_, [&] { loadAndOpen(autosavePath, {}); }))
            (isSketchActive() ? sketchAutosave_ : autosave_).adoptFile(autosavePath);
        return;
    }
}

bool FileController::confirmClose() {
    if (!confirmUnsavedChanges())
        return false;
    autosave_.discardAutosave();
    sketchAutosave_.discardAutosave();
    return true;
}

QStringList FileController::getLessonDirectories() {
    return readStringListSetting("folders");
}

/// A field commits its text when it loses focus, some through a queued connection.
void FileController::commitPendingText() {
    const QPointer field = window_->focusWidget();
    if (!field || !field->testAttribute(Qt::WA_InputMethodEnabled))
        return;
    field->clearFocus();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    if (field)
        field->setFocus();
}

bool FileController::confirmUnsavedChanges() {
    commitPendingText();
    if (!getActiveDocument().isModified())
        return true;
    activeSession_->getPlayback().setPlaying(false);
    const int answer =
        Dialogs::showMessageBox(window_, tr("Save your changes to “%1”?").arg(getActiveDocument().getDisplayName()),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveDocument());
}

bool FileController::saveDocument() {
    return getActiveDocument().hasFile() ? saveToPath(QString(getActiveDocument().getSource())) : saveDocumentAs();
}

bool FileController::saveDocumentAs() {
    activeSession_->getPlayback().setPlaying(false);
    const QString path = Dialogs::promptForSavePath(
        window_, getActiveDocument().getDisplayName(),
        {isSketchActive() ? tr("Sketch recording") + " (*.caromsketch)" : tr("Carom scene") + " (*.carom)"});
    return !path.isEmpty() && saveToPath(path);
}

bool FileController::saveToPath(const QString& path) {
    using enum OverwritePrompt::Choice;
    commitPendingText();
    Document& document = getActiveDocument();
    const bool wasPlaying = activeSession_->getPlayback().isPlaying();
    activeSession_->getPlayback().setPlaying(false);
    switch (OverwritePrompt::confirmOverwrite(window_, document, path)) {
    case Overwrite: break;
    case SaveAs: return saveDocumentAs();
    case Reload: return Dialogs::runAndReportErrors(window_, [&] { loadAndOpen(path, path); });
    case Cancel: return false;
    }

    const auto writeFile = [&path, serializer = document.createSerializer(true)](const ProgressCallback& progress) {
        const std::optional<QByteArray> bytes = serializer(progress);
        if (bytes)
            writeAtomically(path, *bytes);
        return bytes.has_value();
    };
    bool isSaved = false;
    Dialogs::runAndReportErrors(
        window_, [&] { isSaved = runModalTask(window_, tr("Saving…"), document.getTargetFrame(), writeFile); });
    if (!isSaved)
        return false;
    document.markSaved(path);
    activeSession_->getPlayback().setPlaying(wasPlaying);
    recordRecentSource(path);
    activeSession_->showMessage(tr("Saved %1.").arg(QFileInfo(path).fileName()));
    Q_EMIT lessonDirectoriesChanged();
    return true;
}

void FileController::promptForOpen(const QString& filter) {
    if (const QString path = Dialogs::promptForOpenPath(window_, {}, filter); !path.isEmpty())
        openWithPrompt(path);
}

void FileController::setDirectoryListed(const QString& directory, bool listed) {
    const Lesson lesson = scanLessonDirectory(directory);
    if (listed && lesson.chapters.empty())
        return activeSession_->showMessage(tr("%1 contains no .carom files.").arg(QDir::toNativeSeparators(directory)));
    QStringList directories = getLessonDirectories();
    directories.removeAll(directory);
    if (listed)
        directories << directory;
    QSettings().setValue("folders", directories);
    Q_EMIT lessonDirectoriesChanged();
    if (listed)
        openWithPrompt(lesson.chapters.front().source);
}

void FileController::recordRecentSource(const QString& source) {
    if (!source.isEmpty())
        QSettings().setValue("last", source);
    if (source.isEmpty() || isBuiltInChapter(source) || Sketch::isExample(source))
        return;
    QStringList recentFiles = readStringListSetting("recent");
    recentFiles.removeAll(source);
    recentFiles.prepend(source);
    QSettings().setValue("recent", recentFiles.mid(0, maxRecentFiles));
}

} // namespace carom
