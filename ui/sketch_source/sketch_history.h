#pragma once

#include "ui/canvas2d/canvas_surface.h"
#include "ui/sketch_source/sketch_frame.h"

#include <deque>

namespace carom {

/// Consecutive frames of a sketch, within a memory budget. A JavaScript heap cannot be stored, so each holds what was
/// drawn and a snapshot of the variables. A *keyframe* holds its whole canvas, and any other frame only its new shapes.
class SketchHistory {
public:
    struct FrameState {
        VariableSnapshot variables;
        std::shared_ptr<const SketchControls> controls;
        int tickCount = 0;
    };

    static constexpr std::size_t defaultBudgetBytes = 200 << 20;

    /// `text` must outlive the history.
    SketchHistory(CanvasText& text, std::size_t budgetBytes) : surface_(text), budgetBytes_(budgetBytes) {}

    bool isEmpty() const { return records_.empty(); }
    int getFirstFrame() const { return firstFrame_; }
    int getLastFrame() const { return firstFrame_ + static_cast<int>(records_.size()) - 1; }
    bool hasFrame(int frame) const { return frame >= firstFrame_ && frame <= getLastFrame(); }
    std::size_t getByteCount() const { return byteCount_; }

    /// `frame` must follow the last one, unless the history is empty. May merge the batches of `canvas`, and drops the
    /// oldest frames to stay within the budget.
    void appendFrame(int frame, CanvasSurface& canvas, FrameState state);
    /// Drops the frames after `frame`. The next appended frame may come from another run.
    void truncateAfter(int frame);

    /// These require `hasFrame(frame)`.
    const FrameState& getState(int frame) const { return getRecord(frame).state; }
    QSize getCanvasSize(int frame) const { return getRecord(frame).size; }
    /// Returns the canvas at `scale` if it is a keyframe of shapes alone, and otherwise at its own size. A
    /// `region` that is not null is always at `scale`.
    QImage renderFrame(int frame, double scale, const QRectF& region = {});

private:
    struct PackedBatch {
        ShapeBatch batch; ///< Without its values.
        std::size_t valueCount = 0;
        QByteArray values;
    };
    struct Record {
        FrameState state;
        QSize size;
        bool isKeyframe = false;
        QByteArray basePixels; ///< Of a keyframe; empty if transparent.
        std::vector<PackedBatch> batches;
        std::size_t byteCount = 0;
    };
    /// What the last record took from its canvas.
    struct Cursor {
        const CanvasSurface* canvas = nullptr;
        std::uint64_t generation = 0;
        std::size_t batchCount = 0;
        int deltaCount = 0;
        bool hadNewImage = false;
    };

    const Record& getRecord(int frame) const { return records_[frame - firstFrame_]; }
    bool continuesLastRecord(const CanvasSurface& canvas) const;
    bool hasNewImage(std::span<const ShapeBatch> batches) const;
    bool shouldMerge(const CanvasSurface& canvas);
    void packBatch(const ShapeBatch& batch, Record& record);
    std::size_t countStateBytes(const FrameState& state) const;
    void dropOldestFrames();
    void restoreRecord(const Record& record);

    std::deque<Record> records_;
    int firstFrame_ = 0;
    Cursor cursor_;
    std::unordered_set<qint64> storedImageKeys_;
    CanvasSurface surface_;
    std::optional<int> restoredFrame_; ///< The one in `surface_`.
    std::size_t budgetBytes_;
    std::size_t byteCount_ = 0;
};

} // namespace carom
