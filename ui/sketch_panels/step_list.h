#pragma once

#include "ui/exercises/trace_list.h"
#include "ui/model/sketch_session.h"

namespace carom {

/// The Why panel of a sketch: each step of the paused frame, with its values. A click shows the canvas at that step.
class StepList : public TraceList {
    Q_OBJECT

public:
    explicit StepList(SketchSession& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void syncWithSession();

    SketchSession& session_;
    std::shared_ptr<const FrameTrace> trace_;
};

} // namespace carom
