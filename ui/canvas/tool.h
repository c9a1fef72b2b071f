#pragma once

#include "ui/model/editor_session.h"

namespace carom {

constexpr double screenPickRadius = 7; ///< In logical px, before `Theme::scale`.

/// The state of the mouse, touch or keyboard pointer.
struct PointerEvent {
    Vec2 position; ///< In world px.
    std::size_t runIndex = 0;
    double pickRadius = 0; ///< Maximum distance at which an entity is picked, in world px.
    bool isInArena = false;
    bool isShiftDown = false;
    Box visibleBounds; ///< Of the pane, in world px.
};

/// Base class of the canvas's pointer input handlers. The session must outlive the tool.
class Tool {
public:
    explicit Tool(EditorSession& editorSession) : session(editorSession) {}
    virtual ~Tool() = default;

    virtual void handlePress(const PointerEvent& event) = 0;
    virtual void handleDrag(const PointerEvent&) {}
    virtual void handleRelease(const PointerEvent&) {}

    /// Called while no button is down: on pointer moves, and on every frame, because bodies move under a stationary
    /// pointer.
    virtual void handleHover(const PointerEvent&) { session.setHoveredEntity({}); }

    /// Adds the feedback of a drag in progress to `state` and to its active pane.
    virtual void decorateRenderState(RenderState&, PaneState&) const {}

    virtual QString getHint() const = 0;
    virtual Qt::CursorShape getCursorShape() const { return Qt::CrossCursor; }

    /// Rounds `point` to multiples of 10 px if grid snapping applies; else to 1 px, or to 0.01 px if `event.pickRadius`
    /// is at most 1.5 (high zoom). Clamps the result to the coordinate limit.
    Vec2 snapPoint(const PointerEvent& event, Vec2 point) const;
    Vec2 snapPoint(const PointerEvent& event) const { return snapPoint(event, event.position); }

protected:
    EditorSession& session;
};

std::unique_ptr<Tool> makePointerTool(EditorSession& session);
std::unique_ptr<Tool> makeShapeTool(EditorSession& session, ShapeKind kind);
std::unique_ptr<Tool> makePolygonTool(EditorSession& session);
std::unique_ptr<Tool> makeWallTool(EditorSession& session, ToolKind kind);
std::unique_ptr<Tool> makeTileTool(EditorSession& session);
std::unique_ptr<Tool> makePredictionTool(EditorSession& session);

std::unique_ptr<Tool> makeTool(EditorSession& session, ToolKind kind);

} // namespace carom
