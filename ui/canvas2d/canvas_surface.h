#pragma once

#include "ui/canvas2d/batch_painter.h"

namespace carom {

/// A canvas as a base image and the batches of shapes above it. They are rasterized only when pixels are needed, so a
/// frame that the next background hides costs no painting, and an export keeps its vectors. Any function that paints
/// may throw `FileError`, as `BatchPainter` does.
class CanvasSurface {
public:
    /// `text` must outlive the surface.
    explicit CanvasSurface(CanvasText& text) : text_(text) {}

    QSize getSize() const { return size_; }
    /// Returns a null image if it is transparent.
    const QImage& getBaseImage() const { return baseImage_; }
    std::span<const ShapeBatch> getBatches() const { return batches_; }
    /// Changes whenever the surface does, other than by a new batch.
    std::uint64_t getGeneration() const { return generation_; }

    /// Makes every pixel transparent.
    void resetPixels(QSize size);
    void setImage(QImage image);
    /// Calls `mergeBatches()` once they are too many to keep.
    void addBatch(ShapeBatch batch);
    /// Makes the present pixels the base image.
    void mergeBatches();
    void writePixels(const QImage& pixels, QPoint position);

    /// Returns the pixels, premultiplied. The image is null if the size is empty.
    const QImage& rasterize();
    /// Returns the pixels of `region`, or of the whole canvas if that is null, scaled by `scale`. The batches are
    /// sharp.
    QImage rasterizeScaled(double scale, const QRectF& region = {});
    /// Paints the canvas at the origin of a vector device, as vectors unless a batch `needsPixels()`.
    void paintVectors(QPainter& painter);

private:
    void paintBatches(QPainter& painter, std::size_t firstIndex);
    void paintAll(QPainter& painter);

    CanvasText& text_;
    QSize size_{0, 0};
    QImage baseImage_;
    std::vector<ShapeBatch> batches_;
    qsizetype batchBytes_ = 0;
    std::uint64_t generation_ = 0;
    QImage image_; ///< `baseImage_` with the first `rasterizedCount_` batches.
    std::size_t rasterizedCount_ = 0;
};

} // namespace carom
