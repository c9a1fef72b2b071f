#include "ui/model/scene_document.h"

#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/recording/input_relations.h"

#include <utility>

namespace carom {
namespace {

bool isSpawnerControl(const ParameterControl& control) {
    return control.parameter == &getSceneParameter(u"count") || control.parameter == &getSceneParameter(u"seed");
}

} // namespace

class SceneDocument::ChangeCommand : public QUndoCommand {
public:
    ChangeCommand(SceneDocument& document, Change change, const QString& undoText)
        : QUndoCommand(undoText), document_(document), change_(std::move(change)), gestureId_(document.gestureId_) {}

    void redo() override {
        swapWithDocument(SceneDocument::tr("Pointer moves recorded since were removed. Undo restores them."));
    }
    void undo() override {
        swapWithDocument(SceneDocument::tr("Pointer moves recorded since were removed. Redo restores them."));
    }
    int id() const override { return gestureId_ > 0 ? gestureId_ : -1; }

    /// This command alone undoes both, provided that `other` replaced no input that this one kept.
    bool mergeWith(const QUndoCommand* other) override {
        const auto& later = *static_cast<const ChangeCommand*>(other);
        if (later.change_.inputEdit.keptCount < change_.inputEdit.keptCount)
            return false;
        expectedInputCount_ = later.expectedInputCount_;
        return true;
    }

private:
    /// Pointer moves have no undo step of their own, so those logged since the last swap go with this one.
    void swapWithDocument(const QString& pointerMessage) {
        const bool removesPointerMoves = document_.inputs_.size() > expectedInputCount_ && document_.isModified();
        // A new command has already been applied to the document's world.
        document_.isWorldCurrent_ = std::exchange(isNew_, false) && document_.isWorldCurrent_;
        document_.swapState(change_);
        expectedInputCount_ = document_.inputs_.size();
        if (removesPointerMoves)
            Q_EMIT document_.messageRaised(pointerMessage);
    }

    SceneDocument& document_;
    Change change_;
    int gestureId_;
    bool isNew_ = true;
    std::size_t expectedInputCount_ = document_.inputs_.size();
};

SceneDocument::SceneDocument(SourceFactory sourceFactory) : sourceFactory_(sourceFactory) {
    openScene({}, {});
    state_.hasAuthoredWork = false;
}

void SceneDocument::openScene(SceneFile sceneFile, const QString& source) {
    setSource(source, !source.isEmpty() && !isBuiltInChapter(source));
    state_ = {.metadataVersion = ++lastVersion_,
              .revision = lastVersion_,
              .hasAuthoredWork = source.isEmpty(),
              .lastKnownFrame = sceneFile.frame};
    setChapter(state_, std::move(sceneFile.chapter));
    inputs_ = std::move(sceneFile.inputs);
    checkpoints_ = std::move(sceneFile.checkpoints);
    viewSettings_ = {getChapter().visibleOverlays, getChapter().comparisonRule, getChapter().instruments};
    resetViewport(getChapter().viewport);
    editMode_ = getChapter().startsInEditMode;
    clearModified();
    updateFirstFrameWorld();
    world_ = firstFrameWorld_;
    isWorldCurrent_ = false;
    presentedCheckpoint_.reset();
    endGesture();
    getUndoStack().clear();
    Q_EMIT opened();
    Q_EMIT chapterChanged();
    moveToFrame(sceneFile.frame);
    Q_EMIT stateChanged();
    if (!sceneFile.loadWarning.isEmpty())
        Q_EMIT messageRaised(sceneFile.loadWarning);
}

SceneFile SceneDocument::toSceneFile() const {
    SceneFile sceneFile{getChapter(), inputs_, getTargetFrame(), collectCheckpoints()};
    sceneFile.chapter.visibleOverlays = getOverlays();
    sceneFile.chapter.comparisonRule = getComparisonRule();
    sceneFile.chapter.startsInEditMode = editMode_;
    sceneFile.chapter.instruments = getInstruments();
    sceneFile.chapter.viewport = getViewport();
    return mergeEditsIntoScene(std::move(sceneFile));
}

bool SceneDocument::isModified() const {
    return hasFile() ? state_.revision != savedRevision_ || viewSettings_ != savedViewSettings_
                     : state_.hasAuthoredWork;
}

void SceneDocument::clearModified() {
    savedRevision_ = state_.revision;
    savedViewSettings_ = viewSettings_;
    state_.hasSavedRecording = countInputsThrough(inputs_, 0) < inputs_.size();
    // Reset returns to the start that the file holds.
    state_.baseline = getFrameInputs(inputs_, 0).empty()
                          ? state_.chapter
                          : std::make_shared<const Chapter>(mergeEditsIntoScene({getChapter(), inputs_}).chapter);
}

Document::Serializer SceneDocument::createSerializer(bool mayReplay) const {
    return [sceneFile = toSceneFile(), sourceFactory = mayReplay ? sourceFactory_ : nullptr](
               const ProgressCallback& progressCallback) mutable -> std::optional<QByteArray> {
        if (!prepareCheckpoints(sceneFile, sourceFactory, progressCallback))
            return {};
        return serializeSceneFile(sceneFile);
    };
}

std::unique_ptr<FrameSource> SceneDocument::createSource() const {
    return sourceFactory_({state_.initialWorld, inputs_, getComparisonRule(), checkpoints_});
}

void SceneDocument::setPresentedFrame(std::shared_ptr<const Frame> frame) {
    world_ = frame->checkpoint ? frame->checkpoint->worlds.front() : firstFrameWorld_;
    isWorldCurrent_ = true;
    presentedCheckpoint_ = frame->checkpoint;
    state_.lastKnownFrame = std::max(state_.lastKnownFrame, frame->summary->getEndFrame());
}

/// A restart would discard clicks and drags, so a run that has any does not loop.
int SceneDocument::getLoopFrame() const {
    const auto isPreserved = [this](const TimedInput& timedInput) {
        return (timedInput.frame == 0 && !isShotInput(timedInput)) ||
               isPreservedOnRestart(getChapter(), timedInput.input);
    };
    return getChapter().loopFrame > 0 && std::ranges::all_of(inputs_, isPreserved) ? getChapter().loopFrame : 0;
}

void SceneDocument::restartLoop() {
    if (state_.hasSavedRecording || countInputsThrough(inputs_, 0) == inputs_.size())
        moveToFrame(0);
    else
        pushChange(makeRestartChange(computeRestartInputs(getChapter(), inputs_, getFrame())), tr("Restart"));
}

int SceneDocument::getLastKnownFrame() const {
    return std::max(state_.lastKnownFrame, inputs_.empty() ? 0 : inputs_.back().frame);
}

OverlayFlags SceneDocument::getOverlays() const {
    OverlayFlags availableOverlays = getChapter().availableOverlays;
    for (const Overlay overlay : instrumentOverlays)
        availableOverlays.setOverlay(overlay, true);
    return {viewSettings_.overlays.bits & availableOverlays.bits};
}

void SceneDocument::setInstruments(const Instruments& instruments) {
    viewSettings_.instruments = instruments;
    Q_EMIT stateChanged();
}

void SceneDocument::setOverlayVisible(Overlay overlay, bool visible) {
    viewSettings_.overlays.setOverlay(overlay, visible);
    Q_EMIT stateChanged();
}

void SceneDocument::setComparisonRule(std::optional<CollisionRule> rule) {
    if (std::exchange(viewSettings_.comparisonRule, rule) == rule)
        return;
    Q_EMIT sourceInvalidated();
    moveToFrame(getTargetFrame());
    Q_EMIT stateChanged();
}

void SceneDocument::setEditMode(bool enabled) {
    editMode_ = enabled;
    Q_EMIT stateChanged();
}

void SceneDocument::beginGesture() {
    gestureId_ = ++lastVersion_;
    coalescible_.reset();
}

void SceneDocument::endGesture() {
    gestureId_ = 0;
    coalescible_.reset();
}

Checkpoints SceneDocument::collectCheckpoints() const {
    Checkpoints checkpoints = checkpoints_;
    if (presentedCheckpoint_)
        insertCheckpoint(checkpoints, *presentedCheckpoint_);
    return checkpoints;
}

SceneDocument::Change SceneDocument::makeChange(int frame, std::size_t keptInputCount, InputLog inputTail) {
    Change change{state_, {keptInputCount, std::move(inputTail)}};
    change.inputEdit.checkpoints = findValidCheckpoints(checkpoints_, inputs_, change.inputEdit);
    change.state.frame = change.state.lastKnownFrame = frame;
    change.state.revision = ++lastVersion_;
    change.state.hasAuthoredWork = state_.hasAuthoredWork || editMode_;
    return change;
}

SceneDocument::Change SceneDocument::makeRestartChange(InputLog inputs) {
    Change change = makeChange(0, 0, std::move(inputs));
    change.inputEdit.checkpoints.clear();
    change.state.hasSavedRecording = false;
    return change;
}

void SceneDocument::setChapter(State& state, Chapter chapter) {
    state.chapter = std::make_shared<const Chapter>(std::move(chapter));
    const Scene& scene = state.chapter->scene;
    state.initialWorld = scene.spawners.empty() ? std::shared_ptr<const World>(state.chapter, &scene.world)
                                                : std::make_shared<const World>(buildWorld(scene));
}

void SceneDocument::setScene(State& state, Scene scene) {
    Chapter chapter = getChapter();
    chapter.scene = std::move(scene);
    state.hasAuthoredWork = true;
    if (chapter.scene.spawners.empty() && std::erase_if(chapter.controls, isSpawnerControl) > 0)
        state.metadataVersion = ++lastVersion_;
    setChapter(state, std::move(chapter));
    state.baseline = state.chapter;
}

void SceneDocument::pushChange(Change change, const QString& undoText) {
    const auto countIrreproducible = [](const Checkpoints& checkpoints) {
        return std::ranges::count(checkpoints, false, &Checkpoint::isReproducible);
    };
    const bool discardsState = countIrreproducible(change.inputEdit.checkpoints) < countIrreproducible(checkpoints_);
    getUndoStack().push(new ChangeCommand(*this, std::move(change), undoText));
    if (discardsState)
        Q_EMIT messageRaised(
            tr("The state that an earlier version of Carom saved no longer applies. Undo restores it."));
}

void SceneDocument::swapState(Change& change) {
    coalescible_.reset();
    state_.frame = getTargetFrame();
    std::swap(state_, change.state);

    const InputEdit edit = std::move(change.inputEdit);
    change.inputEdit = {edit.keptCount, exchangeTail(inputs_, edit.keptCount, edit.tail),
                        std::exchange(checkpoints_, edit.checkpoints)};
    const bool changesScene = state_.initialWorld != change.state.initialWorld;
    if (changesScene || !edit.tail.empty() || !change.inputEdit.tail.empty())
        presentedCheckpoint_.reset();
    if (changesScene || edit.keptCount <= countInputsThrough(inputs_, 0))
        updateFirstFrameWorld();

    if (changesScene)
        Q_EMIT sourceInvalidated();
    else
        Q_EMIT inputsEdited(edit);
    moveToFrame(state_.frame);
    if (state_.metadataVersion != change.state.metadataVersion)
        Q_EMIT chapterChanged();
    Q_EMIT stateChanged();
}

void SceneDocument::moveToFrame(int frame) {
    if (frame == 0)
        world_ = firstFrameWorld_;
    isWorldCurrent_ = frame == 0 || (isWorldCurrent_ && frame == getFrame());
    requestFrame(frame);
}

void SceneDocument::updateFirstFrameWorld() {
    firstFrameWorld_ = applyInputsToCopy(state_.initialWorld, getFrameInputs(inputs_, 0));
}

} // namespace carom
