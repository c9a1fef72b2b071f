#include "ui/sketch_panels/line_values.h"

#include "ui/exercises/trace_list.h"

#include <QPainter>
#include <QPlainTextEdit>
#include <QTextBlock>

#include <ranges>

namespace carom {

LineValues::LineValues(const SketchSession& session, const QString& path, QPlainTextEdit& editor)
    : QWidget(&editor), session_(session), normalizedPath_(FileStore::normalizeName(path)), editor_(editor) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    editor.viewport()->installEventFilter(this);
    connect(&session, &Session::sessionChanged, this, &LineValues::syncWithSession);
    connect(&editor, &QPlainTextEdit::updateRequest, this, qOverload<>(&QWidget::update));
}

/// A line that runs many times shows its first run, or its last up to the selected step. A condition takes precedence.
void LineValues::syncWithSession() {
    if (trace_ == session_.getFrame().trace && stepIndex_ == session_.getStepIndex())
        return;
    trace_ = session_.getFrame().trace;
    stepIndex_ = session_.getStepIndex();
    stepsByLine_.clear();
    const auto steps = trace_ ? std::span(trace_->steps) : std::span<const TraceStep>();
    for (const TraceStep& step : steps | std::views::take(stepIndex_ < 0 ? std::ssize(steps) : stepIndex_ + 1)) {
        const bool isCondition = step.kind == TraceStep::Kind::Condition;
        if ((!isCondition && step.kind != TraceStep::Kind::Assignment) ||
            FileStore::normalizeName(step.site.path) != normalizedPath_)
            continue;
        const TraceStep*& shownStep = stepsByLine_[step.site.line];
        if (!shownStep || stepIndex_ >= 0 || (isCondition && shownStep->kind != step.kind))
            shownStep = &step;
    }
    update();
}

QString LineValues::getLineText(int line) const {
    const auto entry = stepsByLine_.find(line);
    return entry == stepsByLine_.end() ? QString() : entry->second->formatValues();
}

bool LineValues::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move)
        setGeometry(editor_.viewport()->geometry());
    return QWidget::eventFilter(watched, event);
}

void LineValues::paintEvent(QPaintEvent* /*event*/) {
    // The trace's line numbers do not apply to text that is still being typed.
    if (editor_.document()->isModified())
        return;
    const Theme& theme = session_.getTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme.makeCodeFont(12));
    const QFontMetrics metrics = painter.fontMetrics();
    const int padding = metrics.averageCharWidth() / 2;
    for (const auto& [line, step] : stepsByLine_) {
        QTextCursor cursor(editor_.document()->findBlockByNumber(line - 1));
        cursor.movePosition(QTextCursor::EndOfBlock);
        QRect box = editor_.cursorRect(cursor).translated(2 * padding, 0);
        // Where the operands do not fit, the result alone may.
        QString text = step->formatValues();
        if (box.left() + metrics.horizontalAdvance(text) + 2 * padding > width())
            text = text.section(" → ", -1);
        box.setWidth(metrics.horizontalAdvance(text) + 2 * padding);
        if (cursor.isNull() || box.right() > width())
            continue;
        const QColor color = TraceList::getValueColor(*step, theme);
        painter.setPen(Qt::NoPen);
        painter.setBrush(mixColors(theme.panelColor, color, 0.1));
        painter.drawRoundedRect(box, padding, padding);
        painter.setPen(color);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

} // namespace carom
