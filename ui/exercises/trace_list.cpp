#include "ui/exercises/trace_list.h"

#include <QHeaderView>

namespace carom {

TraceList::TraceList() {
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(50);
}

void TraceList::addSteps(const FrameTrace& trace, const Theme& theme) {
    for (const TraceStep& step : trace.steps)
        addStep(step, theme);
    if (trace.isTruncated)
        addTopLevelItem(new QTreeWidgetItem({{}, tr("Only the first %1 steps are listed.").arg(trace.steps.size())}));
}

int TraceList::getLine(const QTreeWidgetItem* item) {
    return item ? item->data(0, Qt::UserRole).toInt() : 0;
}

void TraceList::addStep(const TraceStep& step, const Theme& theme) {
    using enum TraceStep::Kind;
    QString values = step.kind == Call      ? step.site.name + u'(' + step.detail + u')'
                     : step.kind == HitTest ? tr("tested on a click")
                                            : step.formatValues();
    if (step.region)
        values = tr("%1 (select to shade)").arg(values);
    auto* item =
        new QTreeWidgetItem(this, {QStringLiteral("%1:%2 ").arg(step.site.path.section(u'/', -1)).arg(step.site.line),
                                   step.site.text.left(300).simplified(), values});
    item->setData(0, Qt::UserRole, step.site.line);
    item->setForeground(0, theme.secondaryTextColor);
    item->setForeground(2, getValueColor(step, theme));
}

QColor TraceList::getValueColor(const TraceStep& step, const Theme& theme) {
    if (step.kind != TraceStep::Kind::Condition)
        return theme.accentColor;
    return step.value == u"true" ? theme.successColor : theme.errorColor;
}

} // namespace carom
