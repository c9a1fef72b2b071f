#pragma once

#include "core/sim/entity_group.h"
#include "ui/model/prediction.h"
#include "ui/model/session.h"
#include "ui/render/render_state.h"

namespace carom {

enum class ToolKind : std::uint8_t { Pointer, Ball, Box, Ellipse, Polygon, Wall, Tile, CircleWall, ArcWall };

inline constexpr std::array selectableTeams{'a', 'b', 'c', 'd'};

/// The state that a scene's canvas and panels share: document, playback, selection and tool.
class EditorSession : public Session {
    Q_OBJECT

public:
    explicit EditorSession(SourceFactory sourceFactory);

    SceneDocument document;
    Playback playback{document};
    Prediction prediction{document, playback};

    Document& getDocument() override { return document; }
    Playback& getPlayback() override { return playback; }
    bool hidesFuture() const override { return prediction.getPhase() == Prediction::Phase::Guessing; }

    /// Returns the displayed world of the active run, which is the run being explained.
    const World& getWorld() const { return playback.getDisplayedWorld(getActiveRunIndex()); }
    std::size_t getActiveRunIndex() const { return playback.getActiveRunIndex(); }
    RenderState makeRenderState() const;
    /// Returns a placeholder while a prediction is being guessed. `runIndex` must be that of an existing pane.
    const Explanation& getExplanation(std::size_t runIndex) const;

    /// Selects the plot that frames carry; `std::nullopt` stops the sampling.
    void setPlotType(std::optional<PlotType> plotType);
    /// Selects whether frames carry the run's impacts.
    void setNeedsImpacts(bool needsImpacts);
    const Units& getUnits() const { return document.getChapter().units; }

    /// Returns the first selected entity, which the overlays and the Why panel explain, or a null reference.
    EntityRef getSelection() const { return selectedEntities_.empty() ? EntityRef{} : selectedEntities_.front(); }
    /// Returns one entity of any kind, or distinct bodies and walls in ascending order. They may no longer exist.
    const std::vector<EntityRef>& getSelectedEntities() const { return selectedEntities_; }
    /// Returns the selected entities that exist in `world`.
    std::vector<EntityRef> findSelectedEntities(const World& world) const;
    /// Returns the selected bodies and walls of the document's world, which reflects every edit.
    EntityGroup copySelection() const { return copyEntities(document.getWorld(), selectedEntities_); }
    bool isSelected(EntityRef entity) const { return std::ranges::contains(selectedEntities_, entity); }
    /// Returns 0 unless the selection is a body of the displayed world.
    int getSelectedBodyId() const { return getWorld().hasEntity(getSelection()) ? getSelection().getBodyId() : 0; }
    void setSelection(EntityRef entity);
    /// Ignores duplicates, and all but bodies and walls.
    void setSelectedEntities(std::vector<EntityRef> entities);
    void setHoveredEntity(EntityRef entity);

    /// Returns the point that hit tests use, in world px: the last `setTestPoint()` value, or else the pinned point.
    /// With neither, `computeTestPoint()` chooses it.
    std::optional<Vec2> getTestPoint() const { return testPoint_ ? testPoint_ : pinnedTestPoint_; }
    void setTestPoint(std::optional<Vec2> point);
    std::optional<Vec2> getPinnedTestPoint() const { return pinnedTestPoint_; }
    /// `std::nullopt` unpins it.
    void pinTestPoint(std::optional<Vec2> point);

    /// Sets the annotations to highlight on the canvas, for a line of code or a shape being drawn.
    void setHighlights(Annotations annotations);
    /// True for an existing wall or body, except a moving body during playback.
    bool canDrag(EntityRef entity) const;

    /// True if `canDrag()` holds for a selected entity and for all others that exist, and no step phase or prediction
    /// is active.
    bool canDragSelection() const;

    /// Returns the drag handles of a single selected entity, if `canDragSelection()`. `pickRadius` is in world px.
    std::vector<Handle> computeHandles(double pickRadius) const;
    /// Returns the handle above the selection, or below it if there is no room. It exists while paused in edit mode.
    std::optional<RotationHandle> computeRotationHandle(double pickRadius) const;

    /// Returns `ToolKind::Pointer` outside edit mode.
    ToolKind getTool() const { return document.isEditMode() ? tool_ : ToolKind::Pointer; }
    void setTool(ToolKind tool);
    bool snapEnabled = false;
    char tileTeam = 'a';
    std::optional<Vec2> pointerPosition; ///< Snapped, in world px; `std::nullopt` outside the arena.

protected:
    void notifyChanged() override;

private:
    void resetForChapter();
    FrameOptions makeFrameOptions() const;

    std::vector<EntityRef> selectedEntities_;
    EntityRef hoveredEntity_;
    std::optional<Vec2> testPoint_;
    std::optional<Vec2> pinnedTestPoint_;
    Annotations highlights_;
    ToolKind tool_ = ToolKind::Pointer;
    std::optional<PlotType> plotType_;
    bool needsImpacts_ = false;
    Explanation hiddenExplanation_{tr("Hidden until the answer is revealed.")};
};

} // namespace carom
