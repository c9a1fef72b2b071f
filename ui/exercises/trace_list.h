#pragma once

#include "core/sketch/frame_trace.h"
#include "ui/render/theme.h"

#include <QTreeWidget>

namespace carom {

/// Lists the steps of a trace: the location, the code and the values of each.
class TraceList : public QTreeWidget {
    Q_OBJECT

public:
    TraceList();

    /// Appends a row for each step, and a note if the trace is truncated.
    void addSteps(const FrameTrace& trace, const Theme& theme);
    /// Returns the source line of the step in `item`, or 0 if it is another row.
    static int getLine(const QTreeWidgetItem* item);
    static QColor getValueColor(const TraceStep& step, const Theme& theme);

private:
    void addStep(const TraceStep& step, const Theme& theme);
};

} // namespace carom
