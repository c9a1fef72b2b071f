#include "ui/model/sketch_session.h"

#include "ui/canvas2d/shape_picking.h"

#include <ranges>
#include <utility>

namespace carom {

SketchSession::SketchSession() {
    connect(this, &SketchSession::diagnosisDelivered, this, &SketchSession::takeDeliveredFindings,
            Qt::QueuedConnection);
    connect(&document, &Document::opened, this, [this] {
        options_.plottedVariables.clear();
        clearMessage();
        resetInspection();
        playback.openSource(options_);
    });
    connect(&document, &Document::sourceInvalidated, this, &SketchSession::resetInspection);
    connect(&document, &Document::inputsEdited, this, [this] { hasUndiagnosedInput_ = true; });
    connect(&document, &Document::messageRaised, this, &Session::showMessage);
    connect(&document, &Document::stateChanged, this, &SketchSession::notifyChanged);
    connect(&playback, &Playback::playbackChanged, this, &SketchSession::notifyChanged);
}

/// The ids of shapes and sites hold only for one version of the code.
void SketchSession::resetInspection() {
    options_.shapeId = 0;
    options_.stepIndex = -1;
    pendingPick_.reset();
    markedLine_ = pointedLine_ = {};
    playback.setTrackedExpression({});
    findings_.reset();
    startDiagnosis();
    Q_EMIT findingsChanged();
}

void SketchSession::startDiagnosis() {
    constexpr int maxFrame = 7200;
    diagnosis_.reset();
    hasUndiagnosedInput_ = false;
    diagnosedFrame_ = std::clamp(document.getLastKnownFrame(), SketchDiagnosis::defaultFrameCount, maxFrame);
    deliveredFindings_.reset();
    const auto postResult = [this](std::size_t, const ClassDiagnosis::Result& result) {
        const std::scoped_lock lock(deliveryMutex_);
        deliveredFindings_ = result.findings;
        Q_EMIT diagnosisDelivered({});
    };
    if (document.getRecording().sketch.files)
        diagnosis_.emplace(
            1, diagnosedFrame_, [recording = document.getRecording()](std::size_t) { return recording; }, postResult);
}

void SketchSession::takeDeliveredFindings() {
    std::unique_lock lock(deliveryMutex_);
    const std::optional<SketchFindings> findings = std::exchange(deliveredFindings_, std::nullopt);
    lock.unlock();
    if (!findings || std::exchange(findings_, findings) == findings)
        return;
    Q_EMIT findingsChanged();
    notifyChanged();
}

std::vector<int> SketchSession::listMarkedFrames() const {
    return findings_ ? *findings_ | std::views::filter(&SketchFinding::isFault) |
                           std::views::transform(&SketchFinding::frame) | std::ranges::to<std::vector>()
                     : std::vector<int>();
}

void SketchSession::showFinding(const SketchFinding& finding) {
    markedLine_ = {finding.path, finding.line};
    playback.pauseAtTime(finding.frame);
}

void SketchSession::togglePlottedVariable(const QString& name) {
    constexpr qsizetype maxSeriesCount = 6;
    QStringList& names = options_.plottedVariables;
    if (!names.removeOne(name))
        names << name;
    if (names.size() > maxSeriesCount)
        names.removeFirst();
    playback.setTrackedExpression(name);
    notifyChanged();
}

void SketchSession::setImageGeometry(const QRectF& region, QSize size) {
    options_.sketchRegion = region;
    options_.viewportSize = size;
    playback.setOptions(options_);
}

void SketchSession::setShowsOriginal(bool showsOriginal) {
    options_.showsOriginal = showsOriginal;
    notifyChanged();
}

void SketchSession::setPointedLine(const SourceLine& line) {
    if (std::exchange(pointedLine_, line) != line)
        notifyChanged();
}

void SketchSession::pickShape(QPointF point) {
    pendingPick_ = point;
    notifyChanged();
}

void SketchSession::applyPendingPick() {
    constexpr double minLineWidth = 6;
    if (!pendingPick_ || !getFrame().trace)
        return;
    const std::vector<const TracedShape*> shapes = findShapesAt(*getFrame().trace, *pendingPick_, minLineWidth);
    const auto pickedIndex =
        static_cast<std::size_t>(std::ranges::find(shapes, options_.shapeId, &TracedShape::id) - shapes.begin());
    const TracedShape* shape = shapes.empty() ? nullptr : shapes[pickedIndex + 1 < shapes.size() ? pickedIndex + 1 : 0];
    options_.shapeId = shape ? shape->id : 0;
    markedLine_ = shape ? SourceLine{shape->site.path, shape->site.line} : SourceLine();
    pendingPick_.reset();
}

const TracedShape* SketchSession::findPickedShape() const {
    if (!getFrame().trace)
        return nullptr;
    const auto rest = std::ranges::find_last(getFrame().trace->shapes, options_.shapeId, &TracedShape::id);
    return rest.empty() ? nullptr : &rest.front();
}

const TraceStep* SketchSession::findSelectedStep() const {
    const FrameTrace* trace = getFrame().trace.get();
    const int index = options_.stepIndex;
    return trace && index >= 0 && index < std::ssize(trace->steps) ? &trace->steps[index] : nullptr;
}

void SketchSession::selectStep(int index) {
    options_.stepIndex = index;
    stepFrameTime_ = playback.getTargetTime();
    const TraceStep* step = findSelectedStep();
    options_.stepIndex = step ? index : -1;
    markedLine_ = step ? SourceLine{step->site.path, step->site.line} : SourceLine();
    if (step && step->kind == TraceStep::Kind::Condition)
        playback.setTrackedExpression(QStringLiteral("$carom.countTrueResults(%1)").arg(step->site.id));
    notifyChanged();
}

void SketchSession::seekToChange(int direction) {
    if (playback.getTrackedExpression().isEmpty())
        return showMessage(tr("First click a condition under Why, or a number under Variables."));
    if (direction > 0)
        playback.seekToNextCollision([this] { showMessage(tr("It does not change in the next minute.")); });
    else
        playback.seekToPreviousCollision([this] { showMessage(tr("It has not changed before this frame.")); });
}

void SketchSession::notifyChanged() {
    options_.isTracing = !playback.isPlaying();
    if (playback.getTargetTime() != stepFrameTime_)
        options_.stepIndex = -1;
    if (playback.isPlaying())
        pendingPick_.reset();
    else if (hasUndiagnosedInput_ && !playback.isBusy())
        startDiagnosis();
    applyPendingPick();
    playback.setOptions(options_);
    Q_EMIT sessionChanged();
}

} // namespace carom
