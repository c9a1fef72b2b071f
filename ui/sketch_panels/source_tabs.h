#pragma once

#include "ui/model/sketch_session.h"

#include <QTabWidget>

namespace carom {

namespace practice {
class CodeEditor;
}

/// The sketch's scripts and page, one per tab, with the line of an error marked.
class SourceTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit SourceTabs(SketchSession& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addEditor(const QString& path);
    void applyEdits();
    void syncTexts();
    void markLine(const SourceLine& line, void (practice::CodeEditor::*setLine)(int), bool scrolls);
    void syncWithSession();
    void rebuildTabs(const SketchFiles::Contents& contents);
    practice::CodeEditor* getEditor(int index) const;

    SketchSession& session_;
    QTimer editTimer_;
    SourceLine markedLine_;
    std::optional<SketchFiles::Contents> shownEdits_;
    QStringList paths_;
    std::size_t fileCount_ = 0;
    SourceLine errorLine_;
};

} // namespace carom
