#pragma once

#include "core/lesson/chapter.h"

#include <QRectF>

namespace carom {

/// The view state that selects what a `Frame` holds beside its worlds. It never affects a run.
struct FrameOptions {
    Topic topic = Topic::Collision;
    ClickAction clickAction = ClickAction::None;
    OverlayFlags overlays;
    EntityRef selection;
    EntityRef defaultSelection;    ///< The subject of the overlays while `selection` is not an existing body.
    EntityRef focusedEntity;       ///< The subject of the explanation.
    std::optional<Vec2> pointer;   ///< The point that hit tests use, in world px. Defaults to the world's own pointer.
    bool needsExplanation = false; ///< The boundary overlay implies it.
    bool isCanvasDark = false;
    std::optional<PlotType> plotType;
    QStringList plottedVariables; ///< Of a sketch.
    QSize viewportSize;           ///< The device px in which a sketch is shown.
    QRectF sketchRegion;          ///< The part of a sketch's canvas that fills `viewportSize`. Null for all of it.
    bool isTracing = false;       ///< This and the next three are for a sketch too.
    int shapeId = 0;              ///< The picked shape, or 0.
    int stepIndex = -1;           ///< If not negative, the canvas is shown as it is after that step of the trace.
    bool showsOriginal = false;   ///< Whether edited code has the original beside it.

    Units units;
    int minPlotFrameCount = 0; ///< The least length of a plot's time axis; 0 selects a default.
    bool needsImpacts = false; ///< Selects `Frame::impacts`.

    friend bool operator==(const FrameOptions&, const FrameOptions&) = default;

    /// Returns the options that `chapter` opens with, with `selection` in place of its own if that is set.
    static FrameOptions fromChapter(const Chapter& chapter, std::optional<EntityRef> selection = {}) {
        const EntityRef selected = selection.value_or(chapter.getInitialSelection());
        return {.topic = chapter.topic,
                .clickAction = chapter.clickAction,
                .overlays = chapter.visibleOverlays,
                .selection = selected,
                .defaultSelection = chapter.getInitialSelection(),
                .focusedEntity = selected,
                .units = chapter.units,
                .minPlotFrameCount = chapter.loopFrame};
    }
};

} // namespace carom
