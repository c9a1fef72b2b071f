#pragma once

#include "ui/model/sketch_session.h"

#include <QWidget>

class QPlainTextEdit;

namespace carom {

/// Covers an editor's text, and shows after each line the values that its condition or assignment has in this frame.
class LineValues : public QWidget {
    Q_OBJECT

public:
    /// `editor` shows the file `path`, and owns this widget.
    LineValues(const SketchSession& session, const QString& path, QPlainTextEdit& editor);

    /// Returns an empty string if `line` has no values.
    QString getLineText(int line) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void syncWithSession();

    const SketchSession& session_;
    QString normalizedPath_;
    QPlainTextEdit& editor_;
    std::shared_ptr<const FrameTrace> trace_;
    int stepIndex_ = -1;
    std::map<int, const TraceStep*> stepsByLine_; ///< These point into `trace_`.
};

} // namespace carom
