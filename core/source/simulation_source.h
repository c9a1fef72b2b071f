#pragma once

#include "core/frame/frame_source.h"
#include "core/timeline/timeline.h"

namespace carom {

/// The frames of a scene, computed by a `Timeline`.
class SimulationSource : public FrameSource {
public:
    /// `byteBudget` limits the keyframes; 0 suits a single forward pass.
    explicit SimulationSource(Recording recording, std::size_t byteBudget = Timeline::defaultByteBudget);

    static std::unique_ptr<FrameSource> createSource(Recording recording) {
        return std::make_unique<SimulationSource>(std::move(recording));
    }

    std::shared_ptr<const Frame> seekFrame(const FrameRequest& request, const StopCondition& shouldStop) override;
    void applyInputEdit(const SourceEdit& edit) override { timeline_.replaceInputs(std::get<InputEdit>(edit)); }
    std::optional<Event> findNextEvent(const EventQuery& query, const StopCondition& shouldStop) override;
    std::optional<Event> findPreviousEvent(const EventQuery& query, const StopCondition& shouldStop) override;

private:
    /// Steps toward `time`, and returns the first of `breakpoints` that it passes.
    std::optional<Event> stepToBreakpoint(double time, const Breakpoints& breakpoints, const StopCondition& shouldStop);
    std::optional<Event> findBreakpoint(const Breakpoints& breakpoints) const;

    void addPanes(Frame& frame, const std::optional<PhaseRequest>& phaseRequest) const;
    /// Adds the chart, the impacts and whatever else needs the samples of the whole run.
    void addRunData(Frame& frame, const StopCondition& shouldStop);

    Timeline timeline_;
};

} // namespace carom
