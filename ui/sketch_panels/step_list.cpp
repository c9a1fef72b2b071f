#include "ui/sketch_panels/step_list.h"

#include <QPainter>

#include <utility>

namespace carom {

StepList::StepList(SketchSession& session) : session_(session) {
    setAccessibleName(tr("Why"));
    connect(&session, &Session::sessionChanged, this, &StepList::syncWithSession);
    connect(&session, &Session::themeChanged, this, [this] {
        setFont(session_.getTheme().makeCodeFont());
        trace_.reset();
    });
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const int index = indexOfTopLevelItem(item);
        session_.selectStep(index == session_.getStepIndex() ? -1 : index);
    });
}

void StepList::syncWithSession() {
    const SketchFrame& frame = session_.getFrame();
    // The last frame's rows stay until the next are ready, so that stepping does not flicker.
    if ((frame.trace || frame.isChartComplete) && std::exchange(trace_, frame.trace) != frame.trace) {
        clear();
        if (trace_)
            addSteps(*trace_, session_.getTheme());
    }
    setEnabled(frame.trace || !trace_);
    if (currentItem() != topLevelItem(session_.getStepIndex()))
        setCurrentItem(topLevelItem(session_.getStepIndex()));
    viewport()->update();
}

void StepList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    const SketchFrame& frame = session_.getFrame();
    QPainter painter(viewport());
    painter.setFont(session_.getTheme().makeFont());
    painter.setPen(session_.getTheme().secondaryTextColor);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     !frame.inspectionError.isEmpty()
                         ? tr("This frame cannot be traced: %1.").arg(frame.inspectionError)
                     : session_.playback.isPlaying() ? tr("Pause to see each condition and assignment with its values.")
                     : frame.isChartComplete         ? tr("None of the sketch's code runs in this frame.")
                                                     : tr("Tracing…"));
}

} // namespace carom
