#include "ui/sketch_source/sketch_history.h"

#include "core/geometry/assertion.h"
#include "ui/sketch_source/compression.h"

#include <utility>

namespace carom {
namespace {

/// These limit the painting from a keyframe to any frame to about 30 ms.
constexpr int maxDeltaCount = 30;
constexpr std::size_t maxAccumulatedValueCount = 160'000;

} // namespace

bool SketchHistory::continuesLastRecord(const CanvasSurface& canvas) const {
    return cursor_.canvas == &canvas && cursor_.generation == canvas.getGeneration();
}

bool SketchHistory::hasNewImage(std::span<const ShapeBatch> batches) const {
    const auto isNew = [this](const QImage& image) { return !storedImageKeys_.contains(image.cacheKey()); };
    return std::ranges::any_of(batches,
                               [&](const ShapeBatch& batch) { return std::ranges::any_of(batch.images, isNew); });
}

/// An image that changes on every frame takes less memory as part of a compressed keyframe.
bool SketchHistory::shouldMerge(const CanvasSurface& canvas) {
    const bool drawsNewImage = hasNewImage(canvas.getBatches());
    if (std::exchange(cursor_.hadNewImage, drawsNewImage) && drawsNewImage)
        return true;
    std::size_t valueCount = 0;
    for (const ShapeBatch& batch : canvas.getBatches())
        valueCount += batch.list.values.size();
    return continuesLastRecord(canvas) &&
           (cursor_.deltaCount >= maxDeltaCount || valueCount > maxAccumulatedValueCount);
}

void SketchHistory::packBatch(const ShapeBatch& batch, Record& record) {
    const auto& [styles, texts, values] = batch.list;
    const PackedBatch& packedBatch = record.batches.emplace_back(
        ShapeBatch{{styles, texts}, batch.images}, values.size(), compressBytes(std::as_bytes(std::span(values))));
    // The strings of a style take about as much again.
    record.byteCount += sizeof packedBatch + packedBatch.values.size() + 3 * styles.size() * sizeof(CanvasStyle);
    for (const QString& text : texts)
        record.byteCount += 2 * (sizeof text + text.size());
    for (const QImage& image : batch.images)
        if (storedImageKeys_.insert(image.cacheKey()).second)
            record.byteCount += image.sizeInBytes();
}

std::size_t SketchHistory::countStateBytes(const FrameState& state) const {
    constexpr std::size_t itemOverhead = 100;
    const auto& [names, numbers, texts] = state.variables;
    const FrameState* previousState = isEmpty() ? nullptr : &records_.back().state;
    std::size_t byteCount = numbers.size() * sizeof(double);
    if (!previousState || previousState->variables.names != names)
        byteCount += names->items.capacity() * sizeof(void*);
    for (const auto& [index, text] : texts)
        byteCount += itemOverhead + 2 * text.text.size();
    if (!previousState || previousState->controls != state.controls)
        for (const SketchControl& control : *state.controls)
            byteCount +=
                itemOverhead * (2 + control.options.size()) + 2 * (control.label.size() + control.value.size());
    return byteCount;
}

void SketchHistory::appendFrame(int frame, CanvasSurface& canvas, FrameState state) {
    CAROM_ASSERT(isEmpty() || frame == getLastFrame() + 1);
    if (shouldMerge(canvas))
        canvas.mergeBatches();
    // A canvas that does not change needs a keyframe too, so that the frames before it can be dropped.
    const bool isKeyframe = !continuesLastRecord(canvas) || cursor_.deltaCount >= 20 * maxDeltaCount;
    Record record{.size = canvas.getSize(), .isKeyframe = isKeyframe};
    if (const QImage& image = canvas.getBaseImage(); isKeyframe && !image.isNull())
        record.basePixels = compressBytes(std::as_bytes(std::span(image.constBits(), image.sizeInBytes())));
    record.byteCount = sizeof record + record.basePixels.size() + countStateBytes(state);
    for (const ShapeBatch& batch : canvas.getBatches().subspan(isKeyframe ? 0 : cursor_.batchCount))
        packBatch(batch, record);
    record.state = std::move(state);

    cursor_ = {&canvas, canvas.getGeneration(), canvas.getBatches().size(), isKeyframe ? 0 : cursor_.deltaCount + 1,
               cursor_.hadNewImage};
    if (isEmpty())
        firstFrame_ = frame;
    byteCount_ += records_.emplace_back(std::move(record)).byteCount;
    dropOldestFrames();
}

void SketchHistory::dropOldestFrames() {
    while (byteCount_ > budgetBytes_) {
        const auto nextKeyframe = std::ranges::find_if(records_.begin() + 1, records_.end(), &Record::isKeyframe);
        if (nextKeyframe == records_.end())
            return;
        for (auto count = nextKeyframe - records_.begin(); count > 0; --count, ++firstFrame_) {
            byteCount_ -= records_.front().byteCount;
            records_.pop_front();
        }
    }
}

void SketchHistory::truncateAfter(int frame) {
    for (; !isEmpty() && getLastFrame() > frame; records_.pop_back())
        byteCount_ -= records_.back().byteCount;
    cursor_ = {};
    storedImageKeys_.clear();
    restoredFrame_.reset();
}

void SketchHistory::restoreRecord(const Record& record) {
    if (record.isKeyframe)
        surface_.resetPixels(record.size);
    if (!record.basePixels.isEmpty()) {
        QImage image(record.size, QImage::Format_ARGB32_Premultiplied);
        decompressBytes(record.basePixels, std::as_writable_bytes(std::span(image.bits(), image.sizeInBytes())));
        surface_.setImage(std::move(image));
    }
    for (const PackedBatch& packedBatch : record.batches) {
        ShapeBatch batch = packedBatch.batch;
        batch.list.values.resize(packedBatch.valueCount);
        decompressBytes(packedBatch.values, std::as_writable_bytes(std::span(batch.list.values)));
        surface_.addBatch(std::move(batch));
    }
}

QImage SketchHistory::renderFrame(int frame, double scale, const QRectF& region) {
    int baseFrame = frame;
    while (baseFrame != restoredFrame_ && !getRecord(baseFrame).isKeyframe)
        --baseFrame;
    for (int nextFrame = baseFrame == std::exchange(restoredFrame_, frame) ? baseFrame + 1 : baseFrame;
         nextFrame <= frame; ++nextFrame)
        restoreRecord(getRecord(nextFrame));
    const bool isScalable =
        getRecord(frame).isKeyframe && surface_.getBaseImage().isNull() && !surface_.getSize().isEmpty();
    return (isScalable && scale > 1) || !region.isNull() ? surface_.rasterizeScaled(scale, region)
                                                         : surface_.rasterize();
}

} // namespace carom
