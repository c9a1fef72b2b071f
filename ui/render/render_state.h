#pragma once

#include "core/frame/frame.h"
#include "core/sim/handles.h"
#include "ui/render/theme.h"

namespace carom {

/// The control point that rotates the selection, in world px.
struct RotationHandle {
    Vec2 pivot;
    Vec2 position;
};

/// What a viewer adds to one pane of a frame.
struct PaneState {
    Annotations highlightedAnnotations;
    std::vector<Handle> handles;
    std::optional<RotationHandle> rotationHandle;
    std::optional<Box> rubberBand;
    std::vector<Body> strobeBodies; ///< Copies of the bodies at earlier frames, painted translucently.
};

/// The complete input of `paintRenderState()`, for the window and for export. It owns all its data, so any thread may
/// paint it.
struct RenderState {
    std::shared_ptr<const Frame> frame;
    std::vector<PaneState> panes; ///< One per pane of `frame`.
    Theme theme;
    QString title;
    QString headline;
    Viewport viewport;
    Instruments instruments;
    bool startsWithBug = false; ///< The chapter opens with a faulty rule, so a correct one is labeled as the fix.
    bool hasDarkArena = false;
    bool tintsBackgroundOnHit = false;
    EntityRef selected;
    std::vector<EntityRef> otherSelected; ///< The rest of a multiple selection.
    EntityRef hovered;
    Annotations predictionAnnotations;
    bool hidesExplanation = false; ///< Its annotations would reveal the answer to a prediction.
    QString bookmarkName;          ///< Replaces `hint`.
    QString hint;
    QString notice;
};

/// Whether `pane` runs with a deliberately faulty rule or option.
bool hasBug(const Pane& pane);

/// Returns the state for an exported image of `frame`, with the chapter's title and the frame time as its hint.
RenderState makeRenderState(const Chapter& chapter, std::shared_ptr<const Frame> frame, const Theme& theme);

} // namespace carom
