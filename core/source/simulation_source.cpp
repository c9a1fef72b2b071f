#include "core/source/simulation_source.h"

#include "core/frame/test_point.h"
#include "core/lesson/capacity.h"
#include "core/lesson/display_text.h"
#include "core/source/chart_factory.h"
#include "core/source/pane_builder.h"
#include "core/source/shot_annotations.h"
#include "core/timeline/collision_search.h"
#include "core/timeline/step_interpolation.h"

#include <ranges>

namespace carom {
namespace {

constexpr std::chrono::milliseconds samplingBudget{4};
constexpr double simultaneityTolerance = 1e-6; // frames

std::optional<Event> makeEvent(const std::optional<Impact>& impact, const Replay& run) {
    if (!impact)
        return {};
    return Event{.time = computeFrameTime(*impact, run.getWorld().settings), .impact = impact};
}

/// Returns the earliest of the runs' events for a `direction` of 1, or the latest for -1.
std::optional<Event> selectEvent(const Timeline& timeline, const EventQuery& query, double direction,
                                 const std::function<std::optional<Event>(const Replay&)>& findEvent) {
    const std::vector<Replay>& runs = timeline.getRuns();
    std::optional<Event> bestEvent;
    for (std::size_t offset = 0; offset < (query.searchesAllRuns ? runs.size() : 1); ++offset) {
        const std::size_t runIndex = (query.runIndex + offset) % runs.size();
        const std::optional<Event> event = findEvent(runs[runIndex]);
        if (event && (!bestEvent || direction * (bestEvent->time - event->time) > simultaneityTolerance))
            bestEvent = {event->time, runIndex, event->impact};
    }
    return bestEvent;
}

bool needsSamples(const FrameOptions& options) {
    return (options.plotType && options.plotType != PlotType::SpeedHistogram) || options.needsImpacts ||
           options.overlays.hasOverlay(Overlay::CenterOfMass) || options.overlays.hasOverlay(Overlay::Momentum) ||
           options.overlays.hasOverlay(Overlay::EnergyChart);
}

std::vector<Vec2> collectCenterOfMassTrail(std::span<const Sample> samples, double frameTime) {
    constexpr int trailFrameCount = 600;
    constexpr int dotInterval = 8; // frames
    std::vector<Vec2> trail;
    for (auto sample = std::ranges::lower_bound(samples, frameTime - trailFrameCount, {}, &Sample::frame);
         sample != samples.end() && sample->frame <= frameTime; ++sample)
        if (sample->frame % dotInterval == 0 && sample->statistics.mass > 0)
            trail.push_back(sample->statistics.centerOfMass);
    return trail;
}

QString formatNotice(const Timeline& timeline, double frameTime, const Units& units) {
    for (const Replay& run : timeline.getRuns())
        if (run.getLog().warning)
            return DisplayText::formatWarning(run.getLog().warning, run.getWorld());
    const std::optional<ReplayMismatch>& mismatch = timeline.getMismatch();
    if (mismatch && frameTime >= mismatch->frame && frameTime < mismatch->checkpointFrame)
        return DisplayText::formatMismatch(*mismatch);
    const auto formatAtFrame = [](int frame, const QString& text) {
        return DisplayText::tr("Frame %1: %2").arg(QString::number(frame), text);
    };
    if (const std::optional<SpawnShortfall>& shortfall = timeline.getRuns().front().getSpawnShortfall())
        return formatAtFrame(shortfall->frame,
                             checkPlacedCount(shortfall->requestedCount, shortfall->placedCount).error());
    const std::optional<Divergence>& divergence = timeline.getSummary().divergence;
    // The first frame's distance soon says nothing about runs that keep drifting apart.
    constexpr int driftNoticeFrameCount = 30;
    if (!divergence || divergence->frame > frameTime ||
        (divergence->kind == Divergence::Kind::Drift && frameTime > divergence->frame + driftNoticeFrameCount))
        return {};
    return formatAtFrame(divergence->frame, DisplayText::formatDivergence(*divergence, timeline.getWorld(), units));
}

} // namespace

SimulationSource::SimulationSource(Recording recording, std::size_t byteBudget)
    : timeline_(*recording.initialWorld, std::move(recording.inputs), recording.comparisonRule, byteBudget,
                std::move(recording.checkpoints)) {}

std::shared_ptr<const Frame> SimulationSource::seekFrame(const FrameRequest& request, const StopCondition& shouldStop) {
    if (needsSamples(request.options))
        timeline_.startSampling(request.options.selection.getBodyId());
    else
        timeline_.stopSampling();

    auto frame = std::make_shared<Frame>(request.time);
    if (!request.breakpoints) {
        timeline_.seekToFrame(ceilToFrame(request.time), shouldStop);
    } else if (const std::optional<Event> event = stepToBreakpoint(request.time, *request.breakpoints, shouldStop)) {
        frame->time = event->time;
        frame->breakpointRunIndex = event->runIndex;
        timeline_.seekToFrame(ceilToFrame(event->time));
    }
    frame->index = timeline_.getFrame();
    frame->isTargetReached = frame->index == ceilToFrame(frame->time);
    if (!frame->isTargetReached)
        frame->time = frame->index;

    frame->options = request.options;
    frame->pointer = computeTestPoint(request.options, timeline_.getWorld(), frame->time);
    addPanes(*frame, frame->isTargetReached ? request.phase : std::nullopt);
    addRunData(*frame, request.isRealTime || !frame->isTargetReached ? StopCondition({}, samplingBudget)
                                                                     : shouldStop.renewTimeout());
    frame->notice = formatNotice(timeline_, frame->time, request.options.units);
    frame->mismatch = timeline_.getMismatch();
    frame->checkpoint = timeline_.createCheckpoint();
    frame->summary =
        frame->checkpoint ? frame->checkpoint->summary : std::make_shared<const RunSummary>(timeline_.getSummary());
    return frame;
}

std::optional<Event> SimulationSource::findNextEvent(const EventQuery& query, const StopCondition& shouldStop) {
    timeline_.seekToFrame(ceilToFrame(query.time), shouldStop);
    return selectEvent(timeline_, query, 1, [&](const Replay& run) {
        return makeEvent(
            findNextImpact(run, timeline_.getInputs(), query.time, query.bodyId, shouldStop.renewTimeout()), run);
    });
}

std::optional<Event> SimulationSource::findPreviousEvent(const EventQuery& query, const StopCondition& shouldStop) {
    timeline_.seekToFrame(ceilToFrame(query.time), shouldStop);
    return selectEvent(timeline_, query, -1, [&](const Replay& run) {
        return findPreviousImpactTime(run, query.time, query.bodyId).transform([](double time) { return Event{time}; });
    });
}

std::optional<Event> SimulationSource::stepToBreakpoint(double time, const Breakpoints& breakpoints,
                                                        const StopCondition& shouldStop) {
    // The search must cover each step from the query's time on, wherever an earlier request or an edit left off.
    timeline_.seekToFrame(std::clamp(timeline_.getFrame(), ceilToFrame(breakpoints.query.time), ceilToFrame(time)),
                          shouldStop);
    for (bool hasStepped = false;; hasStepped = true) {
        const std::optional<Event> event = findBreakpoint(breakpoints);
        if (event && event->time <= std::min<double>(time, timeline_.getFrame()))
            return event;
        if (timeline_.getFrame() >= time || (hasStepped && shouldStop()))
            return {};
        timeline_.seekToFrame(timeline_.getFrame() + 1);
    }
}

std::optional<Event> SimulationSource::findBreakpoint(const Breakpoints& breakpoints) const {
    const EventQuery& query = breakpoints.query;
    std::optional<Event> event;
    if (breakpoints.stopsAtImpact)
        event = selectEvent(timeline_, query, 1, [&](const Replay& run) {
            return makeEvent(findImpactInStep(run, query.time, query.bodyId), run);
        });
    const std::optional<Divergence>& divergence = timeline_.getSummary().divergence;
    if (breakpoints.stopsAtDivergence && divergence && divergence->frame > query.time &&
        (!event || divergence->frame < event->time))
        return Event{static_cast<double>(divergence->frame), query.runIndex};
    return event;
}

void SimulationSource::addPanes(Frame& frame, const std::optional<PhaseRequest>& phaseRequest) const {
    const std::vector<Replay>& runs = timeline_.getRuns();
    if (phaseRequest && phaseRequest->runIndex < runs.size()) {
        const std::vector<StepPhase> phases = computeStepPhases(runs[phaseRequest->runIndex], phaseRequest->bodyId);
        if (phaseRequest->phaseIndex < phases.size()) {
            frame.phase = phases[phaseRequest->phaseIndex];
            frame.time = frame.index - 1 + frame.phase->fraction;
        }
    }
    const bool isAfterImpact = !frame.phase || frame.phase->kind >= StepPhase::Kind::Reflect;
    for (std::size_t runIndex = 0; runIndex < runs.size(); ++runIndex) {
        const Replay& run = runs[runIndex];
        frame.panes.push_back(buildPane(
            frame, run,
            frame.time < frame.index || !isAfterImpact
                ? std::make_shared<const World>(interpolateWorld(run, frame.time - (frame.index - 1), isAfterImpact))
                : run.getSnapshot(),
            frame.phase && runIndex == phaseRequest->runIndex ? frame.phase : std::nullopt));
        Pane& pane = frame.panes.back();
        if (frame.options.topic == Topic::Friction && frame.options.overlays.hasOverlay(Overlay::SweptPath))
            pane.explanation.annotations.append_range(
                makeShotAnnotations(*pane.world, timeline_.getInputs(), frame.options.units));
    }
}

void SimulationSource::addRunData(Frame& frame, const StopCondition& shouldStop) {
    const FrameOptions& options = frame.options;
    Pane& pane = frame.panes.front();
    if (options.plotType == PlotType::SpeedHistogram)
        frame.chart = ChartFactory::createSpeedHistogram(*pane.world, options.units);
    if (!needsSamples(options))
        return;

    frame.isChartComplete = timeline_.collectSamples(shouldStop);
    const SampleBuffer& buffer = timeline_.getSampleBuffer();
    if (options.plotType && options.plotType != PlotType::SpeedHistogram) {
        frame.chart = ChartFactory::createTimeSeriesChart(options, buffer, *pane.world);
        frame.chart.xRange.max =
            std::max(frame.chart.xRange.max, timeline_.getSummary().getEndFrame() * frame.chart.xPerFrame);
        frame.chart.cursorX = frame.time * frame.chart.xPerFrame;
    }
    if (options.needsImpacts) {
        frame.impacts = buffer.getImpacts();
        frame.hasMoreImpacts = buffer.hasMoreImpacts();
    }
    if (options.overlays.hasOverlay(Overlay::CenterOfMass))
        pane.centerOfMassTrail = collectCenterOfMassTrail(buffer.getSamples(), frame.time);
    if (options.overlays.hasOverlay(Overlay::EnergyChart))
        pane.energyChart = ChartFactory::createEnergyHistory(options, buffer, *pane.world);
    if (!buffer.getSamples().empty())
        for (Pane& runPane : frame.panes)
            runPane.initialStatistics = buffer.getSamples().front().statistics;
}

} // namespace carom
