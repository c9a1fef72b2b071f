#pragma once

#include "core/frame/frame.h"
#include "core/sketch/sketch_runner.h"

#include <QImage>

namespace carom {

struct ConsoleLine {
    int frame = 0;
    SketchRunner::MessageKind kind = SketchRunner::MessageKind::Console;
    QString text;

    friend bool operator==(const ConsoleLine&, const ConsoleLine&) = default;
};

/// The frame of a sketch. It has no panes.
struct SketchFrame : Frame {
    QImage image; ///< Of `getImageRegion()`, premultiplied, at any scale. Null if there is no canvas, or no finished
                  ///< frame.
    QSize canvasSize; ///< In the sketch's px.
    VariableSnapshot variables;
    std::shared_ptr<const SketchControls> controls = std::make_shared<SketchControls>();
    std::vector<ConsoleLine> consoleLines; ///< The latest ones, up to this frame.
    std::optional<SketchError> error;      ///< Set if it ended the run after this frame.
    int lastComputedFrame = 0;

    // The options ask for the members below. While one is still missing, `isChartComplete` is false.
    std::shared_ptr<const FrameTrace> trace;
    QString inspectionError;             ///< Why there is no trace.
    std::vector<Vec2> shapePath;         ///< The picked shape's centers, up to this frame. NaN where it is not drawn.
    std::optional<QImage> originalImage; ///< What the code draws without its edits.

    QRectF getImageRegion() const {
        return options.sketchRegion.isNull() ? QRectF({}, canvasSize) : options.sketchRegion;
    }
};

} // namespace carom
