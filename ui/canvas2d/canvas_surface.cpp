#include "ui/canvas2d/canvas_surface.h"

#include <utility>

namespace carom {
namespace {

/// These also limit the time of one `rasterize()` on a canvas that is never cleared.
constexpr qsizetype maxBatchBytes = 4 << 20;
constexpr std::size_t maxBatchCount = 600;

} // namespace

void CanvasSurface::resetPixels(QSize size) {
    setImage({});
    size_ = size;
}

void CanvasSurface::setImage(QImage image) {
    size_ = image.size();
    image_ = baseImage_ = std::move(image);
    batches_.clear();
    batchBytes_ = 0;
    rasterizedCount_ = 0;
    ++generation_;
}

void CanvasSurface::addBatch(ShapeBatch batch) {
    if (size_.isEmpty())
        return;
    if (batchBytes_ > maxBatchBytes || batches_.size() >= maxBatchCount)
        mergeBatches();
    batchBytes_ += static_cast<qsizetype>(batch.list.values.size() * sizeof(float) +
                                          batch.list.styles.size() * sizeof(CanvasStyle));
    // Consecutive batches with one image share its pixels.
    for (const QImage& image : batch.images)
        if (!batches_.empty() && !std::ranges::contains(batches_.back().images, image.cacheKey(), &QImage::cacheKey))
            batchBytes_ += image.sizeInBytes();
    batches_.push_back(std::move(batch));
}

void CanvasSurface::mergeBatches() {
    if (!batches_.empty())
        setImage(rasterize());
}

void CanvasSurface::writePixels(const QImage& pixels, QPoint position) {
    if (size_.isEmpty())
        return;
    if (QRect(position, pixels.size()).contains(QRect({}, size_)))
        resetPixels(size_);
    QImage image = rasterize();
    setImage({}); // Leaves `image` unshared, so that painting does not copy it.
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.drawImage(position, pixels);
    painter.end();
    setImage(std::move(image));
}

void CanvasSurface::paintBatches(QPainter& painter, std::size_t firstIndex) {
    BatchPainter batchPainter(painter, text_);
    for (const ShapeBatch& batch : getBatches().subspan(firstIndex))
        batchPainter.paintBatch(batch);
}

void CanvasSurface::paintAll(QPainter& painter) {
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(0, 0, baseImage_);
    paintBatches(painter, 0);
}

const QImage& CanvasSurface::rasterize() {
    if (image_.isNull())
        image_ = makeTransparentImage(size_);
    if (rasterizedCount_ < batches_.size()) {
        QPainter painter(&image_);
        paintBatches(painter, std::exchange(rasterizedCount_, batches_.size()));
    }
    return image_;
}

QImage CanvasSurface::rasterizeScaled(double scale, const QRectF& region) {
    QImage image =
        makeTransparentImage(((region.isNull() ? QSizeF(size_) : region.size()) * scale).toSize().expandedTo({1, 1}));
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(-region.topLeft());
    paintAll(painter);
    return image;
}

void CanvasSurface::paintVectors(QPainter& painter) {
    if (std::ranges::any_of(batches_, &ShapeBatch::needsPixels))
        mergeBatches();
    paintAll(painter);
}

} // namespace carom
