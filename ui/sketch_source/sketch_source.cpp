#include "ui/sketch_source/sketch_source.h"

#include "core/recording/frame_time.h"

namespace carom {
namespace {

constexpr int maxArrayLength = 100;
constexpr int maxValueCount = 2000;
constexpr std::size_t maxStoredLineCount = 5000;
constexpr qsizetype maxLineLength = 1000;
constexpr std::ptrdiff_t maxShownLineCount = 200;
constexpr int chartFrameCount = 600;

} // namespace

SketchSource::Run::Run(SketchSource& source)
    : backend(source.text_), runner(source.recording_, {{}, maxArrayLength, maxValueCount, true}, backend,
                                    std::bind_front(&SketchSource::appendConsoleLine, &source)) {}

SketchSource::SketchSource(SketchRecording recording, std::size_t budgetBytes)
    : recording_(std::move(recording)),
      history_(text_, recording_.sketch.edits.empty() ? budgetBytes : budgetBytes / 2) {
    if (recording_.sketch.edits.empty())
        return;
    SketchRecording original = recording_;
    original.sketch.edits.clear();
    original_ = std::make_unique<SketchSource>(std::move(original), budgetBytes / 2);
}

int SketchSource::clampToError(int frame) const {
    return error_ ? std::min(frame, error_->frame - 1) : frame;
}

std::shared_ptr<const Frame> SketchSource::seekFrame(const FrameRequest& request, const StopCondition& shouldStop) {
    const int requestedFrame = ceilToFrame(request.time);
    if (recording_.sketch.files && (run_ || !history_.isEmpty() || !shouldStop()))
        computeFrames(requestedFrame, shouldStop);

    const int targetFrame = clampToError(requestedFrame);
    auto frame = std::make_shared<SketchFrame>();
    frame->options = request.options;
    frame->summary = std::make_shared<RunSummary>();
    frame->isTargetReached = history_.hasFrame(targetFrame) || targetFrame < 0 || !recording_.sketch.files;
    frame->lastComputedFrame =
        std::max({history_.isEmpty() ? 0 : history_.getLastFrame(), run_ ? run_->runner.getNextInputFrame() : 0});
    frame->index = std::clamp(history_.isEmpty() ? frame->lastComputedFrame : history_.getLastFrame(), 0,
                              std::max(targetFrame, 0));
    frame->time = frame->index == requestedFrame ? request.time : frame->index;
    fillFrame(*frame);
    if (frame->isTargetReached && history_.hasFrame(frame->index))
        inspectFrame(*frame, request, shouldStop);
    return frame;
}

void SketchSource::inspectFrame(SketchFrame& frame, const FrameRequest& request, const StopCondition& shouldStop) {
    try {
        frame.isChartComplete = inspector_.inspectFrame(frame, shouldStop.renewTimeout());
    } catch (const FileError& error) {
        frame.inspectionError = error.message;
    }
    for (const int axis : {0, 1}) {
        if (frame.shapePath.empty())
            break;
        std::vector<Vec2>& points =
            frame.chart.series.emplace_back(axis == 0 ? tr("shape's x") : tr("shape's y")).points;
        for (auto index = frame.index + 1 - std::ssize(frame.shapePath); const Vec2 center : frame.shapePath)
            if (++index > static_cast<std::ptrdiff_t>(frame.chart.xRange.min))
                points.emplace_back(index - 1, center[axis]);
    }
    if (!original_ || !request.options.showsOriginal)
        return;
    const auto originalFrame = original_->seekFrame(
        {.time = frame.time,
         .options = {.viewportSize = request.options.viewportSize, .sketchRegion = request.options.sketchRegion}},
        shouldStop.renewTimeout());
    frame.originalImage = static_cast<const SketchFrame&>(*originalFrame).image;
    frame.isChartComplete &= originalFrame->isTargetReached;
}

std::optional<Event> SketchSource::findNextEvent(const EventQuery& query, const StopCondition& shouldStop) {
    return findChange(query, 1, shouldStop);
}

std::optional<Event> SketchSource::findPreviousEvent(const EventQuery& query, const StopCondition& shouldStop) {
    return findChange(query, -1, shouldStop);
}

/// It replays from the start, for which a scene's timeout is too short. Any other command still cancels it.
std::optional<Event> SketchSource::findChange(const EventQuery& query, int direction, const StopCondition& shouldStop) {
    return inspector_.findChange(query.expression, ceilToFrame(query.time), direction, shouldStop.removeTimeout())
        .transform([](int frame) { return Event{static_cast<double>(frame)}; });
}

void SketchSource::computeFrames(int targetFrame, const StopCondition& shouldStop) {
    while (clampToError(targetFrame) >= 0 && !history_.hasFrame(clampToError(targetFrame))) {
        const int failedFrame = run_ ? run_->runner.getFrame() + 1 : 0;
        try {
            advanceRun(clampToError(targetFrame), shouldStop.removeTimeout());
        } catch (const SketchError& error) {
            error_ = error;
            run_.reset();
        } catch (const FileError& error) {
            error_.emplace(recording_.sketch.source, failedFrame, error.message);
            run_.reset();
        }
        if (shouldStop())
            return;
    }
}

/// Records a frame if it extends the history. An empty history starts only near `targetFrame`, which speeds up a
/// replay.
void SketchSource::advanceRun(int targetFrame, const StopCondition& shouldStop) {
    if (!history_.isEmpty() && targetFrame < history_.getFirstFrame())
        truncateAfter(-1);
    if (run_ && run_->runner.getFrame() >= targetFrame)
        truncateAfter(-1);
    if (!run_ && history_.isEmpty())
        consoleLines_.clear();
    if (!run_)
        run_.emplace(*this);
    SketchRunner& runner = run_->runner;
    if (!runner.advanceFrame(shouldStop))
        return;
    const int frame = runner.getFrame();
    if (history_.isEmpty() ? frame >= targetFrame - 6 * chartFrameCount : frame > history_.getLastFrame())
        history_.appendFrame(frame, run_->backend.getSurface(runner.getCanvasId()),
                             {runner.collectVariables(variableReader_), runner.getControls(), runner.getTickCount()});
}

void SketchSource::appendConsoleLine(SketchRunner::MessageKind kind, const QString& text) {
    const int frame = run_->runner.getNextInputFrame();
    if (!history_.isEmpty() && frame <= history_.getLastFrame())
        return;
    consoleLines_.push_back({frame, kind, text.left(maxLineLength)});
    if (consoleLines_.size() > maxStoredLineCount)
        consoleLines_.pop_front();
}

void SketchSource::truncateAfter(int frame) {
    run_.reset();
    history_.truncateAfter(frame);
    consoleLines_.erase(std::ranges::upper_bound(consoleLines_, frame, {}, &ConsoleLine::frame), consoleLines_.end());
}

void SketchSource::applyInputEdit(const SourceEdit& edit) {
    const auto& [keptCount, tail] = std::get<SketchInputEdit>(edit);
    SketchInputLog& inputs = recording_.inputs;
    constexpr int noFrame = std::numeric_limits<int>::max();
    const int changedFrame = std::min(keptCount < inputs.size() ? inputs[keptCount].frame : noFrame,
                                      tail.empty() ? noFrame : tail.front().frame);
    if (original_)
        original_->applyInputEdit(edit);
    if (changedFrame != noFrame)
        inspector_.discardAfter(changedFrame);
    inputs.resize(keptCount);
    inputs.append_range(tail);
    if (error_ && changedFrame < error_->frame)
        error_.reset();
    if (!error_ && (run_ ? run_->runner.getNextInputFrame() : noFrame) > changedFrame)
        truncateAfter(changedFrame);
    else if (!history_.isEmpty() && history_.getLastFrame() > changedFrame)
        history_.truncateAfter(changedFrame);
}

void SketchSource::fillFrame(SketchFrame& frame) {
    if (history_.hasFrame(frame.index)) {
        const SketchHistory::FrameState& state = history_.getState(frame.index);
        frame.variables = state.variables;
        frame.controls = state.controls;
        frame.framesPerTick = 1.0 / std::max(state.tickCount, 1);
        frame.canvasSize = history_.getCanvasSize(frame.index);
        const QSizeF regionSize = frame.getImageRegion().size().expandedTo({1e-3, 1e-3});
        const double fittedWidth =
            std::floor(regionSize.scaled(frame.options.viewportSize, Qt::KeepAspectRatio).width() + 1e-6);
        try {
            frame.image =
                history_.renderFrame(frame.index, fittedWidth / regionSize.width(), frame.options.sketchRegion);
        } catch (const FileError& error) {
            error_.emplace(recording_.sketch.source, frame.index, error.message);
            frame.isTargetReached = true;
        }
        frame.chart = makeChart(frame.options.plottedVariables, frame.index);
    }
    frame.isLast = error_ && frame.isTargetReached && frame.index >= error_->frame - 1;
    if (frame.isLast)
        frame.error = error_;
    const auto linesEnd =
        std::ranges::upper_bound(consoleLines_, frame.index + (frame.isLast ? 1 : 0), {}, &ConsoleLine::frame);
    frame.consoleLines.assign(linesEnd - std::min(linesEnd - consoleLines_.begin(), maxShownLineCount), linesEnd);
}

/// The x axis moves by half its length at a time.
Chart SketchSource::makeChart(const QStringList& names, int frame) {
    constexpr int scrollStep = chartFrameCount / 2;
    const int startFrame = std::max(0, (frame / scrollStep - 1) * scrollStep);
    Chart chart{
        .xLabel = tr("frame"), .xRange = {1.0 * startFrame, 1.0 * startFrame + chartFrameCount}, .cursorX = frame};
    for (const QString& name : names) {
        const QString* internedName = variableReader_.internName(name);
        std::vector<Vec2>& points = chart.series.emplace_back(name).points;
        std::size_t index = 0;
        for (int sampleFrame = std::max(startFrame, history_.getFirstFrame());
             sampleFrame <= std::min(startFrame + chartFrameCount, history_.getLastFrame()); ++sampleFrame) {
            const VariableSnapshot& variables = history_.getState(sampleFrame).variables;
            const std::vector<const QString*>& items = variables.names->items;
            if (index >= items.size() || items[index] != internedName)
                index = std::ranges::find(items, internedName) - items.begin();
            const bool isPlottable = index < items.size() && std::abs(variables.numbers[index]) < 1e100;
            points.emplace_back(sampleFrame, isPlottable ? variables.numbers[index] : std::nan(""));
        }
    }
    return chart;
}

} // namespace carom
