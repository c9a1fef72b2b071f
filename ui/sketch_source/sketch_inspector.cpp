#include "ui/sketch_source/sketch_inspector.h"

#include <utility>

namespace carom {
namespace {

constexpr int maxStepCount = 2000;
/// The frames before the target are traced too while that is cheap, so that stepping back needs no replay.
constexpr int cachedFrameCount = 15;
constexpr std::size_t maxCachedItemCount = 500;
constexpr int shapePathLength = 600;
constexpr int maxSearchFrameCount = 3600;

} // namespace

SketchInspector::Run::Run(const SketchRecording& recording, CanvasText& text, const QString& watchExpression)
    : backend(text), runner(recording, {{watchExpression}}, backend, {}, SketchRunner::Analysis::Trace) {}

bool SketchInspector::isComplete(const SketchFrame& frame) const {
    return (error_ && error_->frame <= frame.index) ||
           ((!frame.options.isTracing || tracedFrames_.contains(frame.index)) &&
            (shapeId_ == 0 || std::ssize(shapeCenters_) > frame.index));
}

bool SketchInspector::inspectFrame(SketchFrame& frame, const StopCondition& shouldStop) {
    if (std::exchange(shapeId_, frame.options.shapeId) != frame.options.shapeId && shapeId_ != 0) {
        run_.reset();
        shapeCenters_.clear();
    }
    try {
        while (!isComplete(frame) && !shouldStop())
            advanceRun(frame, shouldStop);
    } catch (const SketchError& error) {
        error_ = error;
        run_.reset();
    }
    if (error_ && error_->frame <= frame.index)
        frame.inspectionError = error_->cause;
    for (int index = std::max(0, frame.index - shapePathLength);
         shapeId_ != 0 && index <= frame.index && frame.index < std::ssize(shapeCenters_); ++index)
        frame.shapePath.push_back(shapeCenters_[index]);
    if (const auto entry = tracedFrames_.find(frame.index); frame.options.isTracing && entry != tracedFrames_.end()) {
        const auto& [trace, startImage, log, canvasId] = entry->second;
        frame.trace = trace;
        if (const int stepIndex = frame.options.stepIndex; stepIndex >= 0 && stepIndex < std::ssize(trace->steps)) {
            CanvasSurface surface(text_);
            surface.setImage(startImage.isNull() ? makeTransparentImage(frame.canvasSize) : startImage);
            log.replayChanges(surface, canvasId, trace->steps[stepIndex].progress);
            frame.image = surface.rasterizeScaled(frame.image.width() / std::max(frame.getImageRegion().width(), 1e-3),
                                                  frame.options.sketchRegion);
        }
    }
    return isComplete(frame);
}

void SketchInspector::advanceRun(const SketchFrame& frame, const StopCondition& shouldStop) {
    const int targetFrame = frame.index;
    if (!run_ || run_->runner.getFrame() >= targetFrame) {
        run_ = std::make_unique<Run>(recording_, text_, QStringLiteral("$carom.findShapeCenter(%1)").arg(shapeId_));
        isFrameStarted_ = false;
    }
    SketchRunner& runner = run_->runner;
    if (!std::exchange(isFrameStarted_, true)) {
        const int distance = targetFrame - runner.getFrame() - 1;
        pendingFrame_.reset();
        if (frame.options.isTracing && distance < (isTraceLarge_ ? 1 : cachedFrameCount))
            pendingFrame_ = {.startImage = run_->backend.getSurface(runner.getCanvasId()).rasterize()};
        run_->backend.setLog(pendingFrame_ ? &pendingFrame_->log : nullptr);
        runner.setMaxStepCount(pendingFrame_ ? maxStepCount : 0);
    }
    if (runner.advanceFrame(shouldStop))
        storeFrame(*run_, targetFrame);
}

void SketchInspector::storeFrame(Run& run, int targetFrame) {
    const int frame = run.runner.getFrame();
    isFrameStarted_ = false;
    if (shapeId_ != 0 && frame == std::ssize(shapeCenters_)) {
        const std::vector<double> numbers = run.runner.collectVariables(run.reader).numbers;
        shapeCenters_.push_back(numbers.size() == 2 ? Vec2{numbers[0], numbers[1]} : Vec2{std::nan(""), std::nan("")});
    }
    if (!pendingFrame_)
        return;
    const auto trace = std::make_shared<const FrameTrace>(run.runner.collectTrace());
    isTraceLarge_ = trace->steps.size() + trace->shapes.size() > maxCachedItemCount;
    tracedFrames_[frame] = {trace, pendingFrame_->startImage, std::move(pendingFrame_->log), run.runner.getCanvasId()};
    std::erase_if(tracedFrames_,
                  [=](const auto& entry) { return std::abs(entry.first - targetFrame) > cachedFrameCount; });
}

void SketchInspector::discardAfter(int frame) {
    if (run_ && run_->runner.getNextInputFrame() > frame)
        run_.reset();
    tracedFrames_.erase(tracedFrames_.upper_bound(frame), tracedFrames_.end());
    shapeCenters_.resize(std::min<std::size_t>(shapeCenters_.size(), frame + 1));
    if (error_ && error_->frame > frame)
        error_.reset();
}

std::optional<int> SketchInspector::findChange(const QString& expression, int frame, int direction,
                                               const StopCondition& shouldStop) {
    std::optional<int> changedFrame;
    try {
        Run run(recording_, text_, expression);
        const int lastFrame = direction > 0 ? frame + maxSearchFrameCount : frame - 1;
        for (QString previousValue; run.runner.getFrame() < lastFrame && (direction < 0 || !changedFrame);) {
            if (!run.runner.advanceFrame(shouldStop))
                return {};
            const VariableSnapshot snapshot = run.runner.collectVariables(run.reader);
            const QString value = snapshot.numbers.empty() ? QString() : snapshot.formatValue(0);
            if (std::exchange(previousValue, value) != value && run.runner.getFrame() > (direction > 0 ? frame : 0))
                changedFrame = run.runner.getFrame();
        }
    } catch (const FileError&) {
        return changedFrame; // The run ends here.
    }
    return changedFrame;
}

} // namespace carom
