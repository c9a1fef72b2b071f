#include "ui/model/editor_session.h"

#include "core/sim/group_transforms.h"

#include <ranges>
#include <utility>

namespace carom {
namespace {

std::vector<EntityRef> makeSingleSelection(EntityRef entity) {
    return entity ? std::vector{entity} : std::vector<EntityRef>{};
}

} // namespace

EditorSession::EditorSession(SourceFactory sourceFactory) : document(sourceFactory) {
    connect(&document, &SceneDocument::opened, this, &EditorSession::resetForChapter);
    connect(&document, &SceneDocument::messageRaised, this, &EditorSession::showMessage);
    connect(&document, &SceneDocument::stateChanged, this, &EditorSession::notifyChanged);
    connect(&playback, &Playback::playbackChanged, this, &EditorSession::notifyChanged);
    connect(&prediction, &Prediction::predictionChanged, this, &EditorSession::notifyChanged);
}

RenderState EditorSession::makeRenderState() const {
    RenderState state = carom::makeRenderState(document.getChapter(), playback.getFrame(), getTheme());
    state.viewport = document.getViewport();
    if (!document.isEditMode())
        state.headline = document.getChapter().headline;
    state.selected = getSelection();
    state.otherSelected.assign_range(selectedEntities_ | std::views::drop(1));
    state.hovered = hoveredEntity_;
    state.instruments = document.getInstruments();
    state.predictionAnnotations = prediction.makeAnnotations();
    state.hidesExplanation = prediction.getPhase() == Prediction::Phase::Guessing;
    if (prediction.getPhase() != Prediction::Phase::Off)
        state.notice = prediction.formatMessage();
    else if (!getMessage().isEmpty())
        state.notice = getMessage();
    Annotations& highlights = state.panes[getActiveRunIndex()].highlightedAnnotations = highlights_;
    if (playback.getStepPhase() && highlights.empty())
        for (const CodeLine& line : getExplanation(getActiveRunIndex()).lines)
            if (line.phase == playback.getStepPhase()->kind)
                highlights.insert(highlights.end(), line.annotations.begin(), line.annotations.end());
    return state;
}

const Explanation& EditorSession::getExplanation(std::size_t runIndex) const {
    return prediction.getPhase() == Prediction::Phase::Guessing ? hiddenExplanation_
                                                                : playback.getFrame()->panes[runIndex].explanation;
}

void EditorSession::setPlotType(std::optional<PlotType> plotType) {
    if (std::exchange(plotType_, plotType) != plotType)
        notifyChanged();
}

void EditorSession::setNeedsImpacts(bool needsImpacts) {
    if (std::exchange(needsImpacts_, needsImpacts) != needsImpacts)
        notifyChanged();
}

void EditorSession::setSelection(EntityRef entity) {
    selectedEntities_ = makeSingleSelection(entity);
    notifyChanged();
}

void EditorSession::setSelectedEntities(std::vector<EntityRef> entities) {
    std::erase_if(entities, [](EntityRef entity) { return !entity.isBody() && !entity.isWall(); });
    std::ranges::sort(entities, {}, [](EntityRef entity) { return std::pair{entity.kind, entity.index}; });
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    selectedEntities_ = std::move(entities);
    notifyChanged();
}

std::vector<EntityRef> EditorSession::findSelectedEntities(const World& world) const {
    std::vector<EntityRef> entities = selectedEntities_;
    std::erase_if(entities, [&world](EntityRef entity) { return !world.hasEntity(entity); });
    return entities;
}

void EditorSession::setHoveredEntity(EntityRef entity) {
    if (std::exchange(hoveredEntity_, entity) != entity)
        notifyChanged();
}

void EditorSession::setTestPoint(std::optional<Vec2> point) {
    if (std::exchange(testPoint_, point) != point)
        notifyChanged();
}

void EditorSession::pinTestPoint(std::optional<Vec2> point) {
    pinnedTestPoint_ = point;
    notifyChanged();
}

void EditorSession::setHighlights(Annotations annotations) {
    if (annotations == highlights_)
        return;
    highlights_ = std::move(annotations);
    Q_EMIT sessionChanged();
}

bool EditorSession::canDrag(EntityRef entity) const {
    if (!getWorld().hasEntity(entity) || !(entity.isBody() || entity.isWall()))
        return false;
    const Body* body = entity.isBody() ? getWorld().findBody(entity.index) : nullptr;
    return !playback.isPlaying() || !body || body->velocity == Vec2{};
}

bool EditorSession::canDragSelection() const {
    const std::vector<EntityRef> entities = findSelectedEntities(getWorld());
    return !entities.empty() && std::ranges::all_of(entities, [this](EntityRef entity) { return canDrag(entity); }) &&
           !playback.getStepPhase() && prediction.getPhase() == Prediction::Phase::Off;
}

std::vector<Handle> EditorSession::computeHandles(double pickRadius) const {
    if (!canDragSelection() || findSelectedEntities(getWorld()).size() > 1)
        return {};
    std::vector<Handle> handles = carom::computeHandles(getWorld(), getSelection(), pickRadius);
    const Body* body = getWorld().findBody(getSelection().getBodyId());
    const bool hasEditableVelocity = !playback.isPlaying() && body && !body->isSensor() && !body->followsPointer();
    std::erase_if(handles, [&](const Handle& handle) {
        return (handle.kind == Handle::Kind::Velocity && !hasEditableVelocity) ||
               (handle.kind == Handle::Kind::Resize && !document.isEditMode());
    });
    return handles;
}

std::optional<RotationHandle> EditorSession::computeRotationHandle(double pickRadius) const {
    if (!document.isEditMode() || playback.isPlaying() || !canDragSelection())
        return {};
    const EntityGroup group = copyEntities(getWorld(), selectedEntities_);
    if (!canRotateGroup(group))
        return {};
    const Box bounds = computeBounds(group);
    const Vec2 pivot = computePivot(group);
    const Vec2 margin = Vec2{1.5, 1.5} * pickRadius;
    const double aboveY = std::min(bounds.getMin().y, pivot.y) - 4 * pickRadius;
    const double belowY = std::max(bounds.getMax().y, pivot.y) + 4 * pickRadius;
    return RotationHandle{pivot, clampComponents({pivot.x, aboveY >= margin.y ? aboveY : belowY}, margin,
                                                 getWorld().settings.arenaSize - margin)};
}

void EditorSession::setTool(ToolKind tool) {
    tool_ = tool;
    highlights_.clear();
    notifyChanged();
}

void EditorSession::resetForChapter() {
    const Chapter& chapter = document.getChapter();
    selectedEntities_ = makeSingleSelection(chapter.getInitialSelection());
    hoveredEntity_ = {};
    testPoint_.reset();
    pinnedTestPoint_.reset();
    highlights_.clear();
    tool_ = ToolKind::Pointer;
    clearMessage();
    playback.openSource(makeFrameOptions());
}

void EditorSession::notifyChanged() {
    playback.setTrackedBody(getSelectedBodyId());
    playback.setOptions(makeFrameOptions());
    Q_EMIT sessionChanged();
}

FrameOptions EditorSession::makeFrameOptions() const {
    const Chapter& chapter = document.getChapter();
    FrameOptions options = FrameOptions::fromChapter(chapter, getSelection());
    options.overlays = document.getOverlays();
    if (prediction.getPhase() != Prediction::Phase::Off)
        for (const Overlay revealingOverlay : {Overlay::SweptPath, Overlay::Contact, Overlay::VelocityComponents,
                                               Overlay::Momentum, Overlay::Protractor})
            options.overlays.setOverlay(revealingOverlay, false);
    // A hit test follows the pointer, so it uses the selection only while the test point is pinned.
    if (hoveredEntity_.isBody() || (chapter.topic == Topic::Hit && testPoint_))
        options.focusedEntity = hoveredEntity_;
    options.pointer = getTestPoint();
    options.needsExplanation = true;
    options.isCanvasDark = getTheme().makeArenaTheme(chapter.hasDarkArena).isDark();
    options.plotType = plotType_;
    options.needsImpacts = needsImpacts_;
    return options;
}

} // namespace carom
