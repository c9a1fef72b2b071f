#include "ui/sketch_panels/source_tabs.h"

#include "ui/exercises/code_editor.h"
#include "ui/sketch_panels/line_values.h"
#include "ui/widgets/actions.h"

#include <QMouseEvent>
#include <QTabBar>
#include <QTextStream>

#include <utility>

namespace carom {

SourceTabs::SourceTabs(SketchSession& session) : session_(session) {
    setDocumentMode(true);
    setElideMode(Qt::ElideNone);
    setUsesScrollButtons(true);
    tabBar()->setExpanding(false);
    tabBar()->setAccessibleName(tr("Source files"));
    editTimer_.setInterval(std::chrono::milliseconds(700));
    editTimer_.setSingleShot(true);
    connect(&editTimer_, &QTimer::timeout, this, &SourceTabs::applyEdits);
    connect(this, &QTabWidget::currentChanged, this, [this](int index) { session_.setShownPath(paths_.value(index)); });
    connect(&session, &Session::sessionChanged, this, &SourceTabs::syncWithSession);
    connect(&session.document, &Document::opened, this, [this] { rebuildTabs({}); });
    connect(&session, &Session::themeChanged, this, [this] {
        for (int index = 0; index < count(); ++index)
            getEditor(index)->setTheme(session_.getTheme());
        errorLine_ = {}; // Scrolls to the error again.
    });
}

practice::CodeEditor* SourceTabs::getEditor(int index) const {
    return static_cast<practice::CodeEditor*>(widget(index));
}

void SourceTabs::syncWithSession() {
    const auto& files = session_.document.getRecording().sketch.files;
    if (files && files->getFileCount() != fileCount_)
        rebuildTabs(files->getContents());
    if (const SketchFiles::Contents& edits = session_.document.getRecording().sketch.edits; shownEdits_ != edits) {
        shownEdits_ = edits;
        syncTexts();
    }
    if (const SourceLine& line = session_.getMarkedLine(); std::exchange(markedLine_, line) != line)
        markLine(line, &practice::CodeEditor::setMarkedLine, true);
    const std::optional<SketchError>& error = session_.getFrame().error;
    // An error in half-typed code must not move the cursor.
    if (const SourceLine line = error ? SourceLine{error->path, error->line} : SourceLine();
        std::exchange(errorLine_, line) != line)
        markLine(line, &practice::CodeEditor::setErrorLine, count() > 0 && !currentWidget()->hasFocus());
}

/// The script that has `draw()` comes first, and the page last.
void SourceTabs::rebuildTabs(const SketchFiles::Contents& contents) {
    fileCount_ = contents.size();
    QStringList paths;
    for (const auto& [path, bytes] : contents)
        if (Sketch::isSourceFile(path, bytes))
            paths << path;
    std::ranges::stable_sort(paths, {}, [&](const QString& path) {
        return contents.at(path).contains("function draw(") ? 0 : path.endsWith(u".js", Qt::CaseInsensitive) ? 1 : 2;
    });
    if (paths_ == paths)
        return;
    if (!paths.isEmpty())
        applyEdits();
    paths_ = paths;
    editTimer_.stop();
    markedLine_ = errorLine_ = {};
    shownEdits_.reset();
    // An editor gets focus and mouse events while it is being destroyed.
    for (int index = 0; index < count(); ++index) {
        getEditor(index)->removeEventFilter(this);
        getEditor(index)->viewport()->removeEventFilter(this);
    }
    while (count() > 0)
        delete widget(0);
    for (const QString& path : paths)
        addEditor(path);
}

void SourceTabs::addEditor(const QString& path) {
    auto* editor = new practice::CodeEditor;
    editor->setAccessibleName(path);
    editor->setFrameShape(QFrame::NoFrame);
    editor->setTheme(session_.getTheme());
    new LineValues(session_, path, *editor);
    editor->viewport()->setMouseTracking(true);
    editor->viewport()->installEventFilter(this);
    editor->installEventFilter(this);
    connect(editor, &QPlainTextEdit::textChanged, &editTimer_, qOverload<>(&QTimer::start));
    setTabToolTip(addTab(editor, escapeMnemonics(path.section(u'/', -1))), "<p>" + path.toHtmlEscaped());
}

/// Text that is still being typed is left alone.
void SourceTabs::syncTexts() {
    for (int index = 0; index < count(); ++index) {
        const QByteArray bytes = session_.document.getRecording().sketch.readFile(paths_[index]).value_or(QByteArray());
        const QString text = QTextStream(bytes).readAll();
        if (!getEditor(index)->document()->isModified() && getEditor(index)->toPlainText().toUtf8() != bytes)
            getEditor(index)->setPlainText(text);
    }
}

void SourceTabs::applyEdits() {
    for (int index = 0; index < count(); ++index) {
        if (!getEditor(index)->document()->isModified())
            continue;
        getEditor(index)->document()->setModified(false);
        session_.document.editFile(paths_[index], getEditor(index)->toPlainText().toUtf8());
    }
}

bool SourceTabs::eventFilter(QObject* watched, QEvent* event) {
    const practice::CodeEditor* editor = getEditor(currentIndex());
    if (event->type() == QEvent::FocusOut && editTimer_.isActive())
        applyEdits();
    else if (event->type() == QEvent::Leave)
        session_.setPointedLine({});
    else if (event->type() == QEvent::MouseMove && editor && watched == editor->viewport())
        session_.setPointedLine({paths_[currentIndex()],
                                 editor->cursorForPosition(static_cast<QMouseEvent*>(event)->pos()).blockNumber() + 1});
    return QTabWidget::eventFilter(watched, event);
}

void SourceTabs::markLine(const SourceLine& line, void (practice::CodeEditor::*setLine)(int), bool scrolls) {
    for (int index = 0; index < count(); ++index) {
        const bool isMarked = FileStore::normalizeName(paths_[index]) == FileStore::normalizeName(line.path);
        (getEditor(index)->*setLine)(isMarked ? line.line : 0);
        if (isMarked && scrolls) {
            setCurrentIndex(index);
            getEditor(index)->scrollToLine(line.line);
        }
    }
}

} // namespace carom
