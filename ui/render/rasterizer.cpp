#include "ui/render/rasterizer.h"

#include "core/geometry/prefetch.h"
#include "ui/render/pixel_blending.h"

#include <ranges>

namespace carom {
namespace {

inline unsigned computeBlendWeight(float fraction, float alphaWeight) {
    return static_cast<unsigned>(static_cast<int>(clampToUnitRange(fraction) * alphaWeight));
}

} // namespace

std::optional<Rasterizer> Rasterizer::tryCreate(const WorldPainter& painter) {
    auto* image = dynamic_cast<QImage*>(painter.qtPainter.device());
    if (!image || image->format() != QImage::Format_RGB32 || !painter.qtPainter.worldTransform().isIdentity())
        return {};
    return Rasterizer(*image, painter.camera);
}

Rasterizer::Rasterizer(QImage& image, const Camera& camera)
    : pixels_(reinterpret_cast<QRgb*>(image.bits())), stride_(image.bytesPerLine() / 4),
      devicePixelRatio_(image.devicePixelRatio()), scale_(camera.scale * devicePixelRatio_),
      origin_(Vec2{camera.arenaRect.left(), camera.arenaRect.top()} * devicePixelRatio_) {
    const Vec2 imageSize{static_cast<double>(image.width()), static_cast<double>(image.height())};
    const QRectF& viewRect = camera.viewRect;
    clipMin_ = clampComponents(Vec2{viewRect.left(), viewRect.top()} * devicePixelRatio_, {}, imageSize);
    clipMax_ = clampComponents(Vec2{viewRect.right(), viewRect.bottom()} * devicePixelRatio_, {}, imageSize);
}

template <class DepthFunction>
void Rasterizer::fillShape(Vec2 center, Vec2 halfExtents, QRgb fillColor, QRgb outlineColor, float outlineWidth,
                           DepthFunction computeDepth) {
    const Vec2 minCorner = clampComponents(center - halfExtents, clipMin_, clipMax_);
    const Vec2 maxCorner = clampComponents(center + halfExtents + Vec2{1, 1}, clipMin_, clipMax_);
    const int left = static_cast<int>(minCorner.x);
    const int columnCount = static_cast<int>(maxCorner.x) - left;
    const auto firstX = static_cast<float>(left + 0.5 - center.x);
    const float alphaWeight = computeAlphaWeight(fillColor);
    const auto rowIndices = std::views::iota(static_cast<int>(minCorner.y), static_cast<int>(maxCorner.y));
    // Consecutive shapes are far apart, so each row would otherwise wait for its own cache miss.
    for (const int y : rowIndices) {
        prefetchAddress(pixels_ + y * stride_ + left);
        prefetchAddress(pixels_ + y * stride_ + left + columnCount);
    }
    for (const int y : rowIndices) {
        QRgb* row = pixels_ + y * stride_ + left;
        const auto offsetY = static_cast<float>(y + 0.5 - center.y);
        for (int x = 0; x < columnCount; ++x) {
            const float coverage = computeDepth(firstX + static_cast<float>(x), offsetY) + 0.5F;
            row[x] = blendPixel(row[x],
                                blendPixel(outlineColor, fillColor, computeBlendWeight(coverage - outlineWidth, 256)),
                                computeBlendWeight(coverage, alphaWeight));
        }
    }
}

void Rasterizer::drawSolidShape(const Shape& shape, Vec2 position, QRgb fillColor, QRgb outlineColor,
                                double outlineWidth) {
    // The minimum half extent of 0.6 device px keeps bodies visible in a very large arena.
    const Vec2 halfExtents = clampComponents(shape.halfExtents * scale_, {0.6, 0.6}, {1e6, 1e6});
    const auto halfX = static_cast<float>(halfExtents.x);
    const auto halfY = static_cast<float>(halfExtents.y);
    const auto deviceOutlineWidth = static_cast<float>(outlineWidth * devicePixelRatio_);
    if (shape.kind == ShapeKind::Circle)
        fillShape(mapToDevice(position), halfExtents, fillColor, outlineColor, deviceOutlineWidth,
                  [halfX](float x, float y) { return halfX - std::sqrt(x * x + y * y); });
    else
        fillShape(mapToDevice(position), halfExtents, fillColor, outlineColor, deviceOutlineWidth,
                  [halfX, halfY](float x, float y) { return std::min(halfX - std::abs(x), halfY - std::abs(y)); });
}

void Rasterizer::drawPolyline(std::span<const Vec2> points, QRgb color, double width, double startOpacity) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double fraction = static_cast<double>(i) / static_cast<double>(points.size() - 1);
        drawSegment(mapToDevice(points[i - 1]), mapToDevice(points[i]), color, width * devicePixelRatio_,
                    startOpacity + (1 - startOpacity) * fraction);
    }
}

/// Steps along the major axis and blends a span of the minor axis by coverage, in device px. The major range is
/// half-open, so consecutive segments do not blend their shared endpoint twice.
void Rasterizer::drawSegment(Vec2 from, Vec2 to, QRgb color, double width, double opacity) {
    const int majorAxis = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
    const int minorAxis = 1 - majorAxis;
    const auto toPixelIndex = [&](double coordinate) {
        return static_cast<int>(std::clamp(coordinate + 0.5, clipMin_[majorAxis], clipMax_[majorAxis]));
    };
    const int majorBegin = toPixelIndex(std::min(from[majorAxis], to[majorAxis]));
    const int majorEnd = toPixelIndex(std::max(from[majorAxis], to[majorAxis]));
    if (majorBegin >= majorEnd)
        return;

    const double slope = (to[minorAxis] - from[minorAxis]) / (to[majorAxis] - from[majorAxis]);
    const double halfSpan = width / 2 * std::sqrt(1 + slope * slope);
    const double alphaWeight = computeAlphaWeight(color) * opacity;
    const std::ptrdiff_t majorStride = majorAxis == 0 ? 1 : stride_;
    const std::ptrdiff_t minorStride = majorAxis == 0 ? stride_ : 1;
    const double minorClipMin = clipMin_[minorAxis];
    const double minorClipMax = clipMax_[minorAxis];
    double spanCenter = from[minorAxis] + (majorBegin + 0.5 - from[majorAxis]) * slope;
    for (int majorIndex = majorBegin; majorIndex < majorEnd; ++majorIndex, spanCenter += slope) {
        const double spanMin = std::clamp(spanCenter - halfSpan, minorClipMin, minorClipMax);
        const double spanMax = std::clamp(spanCenter + halfSpan, minorClipMin, minorClipMax);
        for (int minorIndex = static_cast<int>(spanMin); minorIndex < spanMax; ++minorIndex) {
            const double coverage = std::min(minorIndex + 1.0, spanMax) - std::max<double>(minorIndex, spanMin);
            QRgb& target = pixels_[majorIndex * majorStride + minorIndex * minorStride];
            target = blendPixel(target, color, static_cast<int>(coverage * alphaWeight));
        }
    }
}

} // namespace carom
