#include "ui/canvas2d/batch_painter.h"

#include "core/geometry/assertion.h"
#include "core/io/file_error.h"
#include "ui/canvas2d/canvas_style.h"
#include "ui/canvas2d/shape_rasterizer.h"

#include <utility>

namespace carom {
namespace {

using enum DrawOperation;

constexpr std::chrono::seconds paintTimeout{4};

/// In these modes, a canvas treats everything outside the shape as transparent source pixels. Qt leaves it unchanged.
bool clearsOutsideShape(QPainter::CompositionMode mode) {
    return mode == QPainter::CompositionMode_Source || mode == QPainter::CompositionMode_SourceIn ||
           mode == QPainter::CompositionMode_SourceOut || mode == QPainter::CompositionMode_DestinationIn ||
           mode == QPainter::CompositionMode_DestinationAtop;
}

QRectF makeRect(std::span<const float> values) {
    return QRectF(values[0], values[1], values[2], values[3]).normalized();
}

/// Recognizes the path of the canvas's `rect()`, unless it is rotated or has no area.
std::optional<QRectF> findAxisAlignedRect(std::span<const float> operands) {
    constexpr std::size_t rectLength = 13;
    if (operands.size() != rectLength)
        return {};
    const float left = operands[1];
    const float top = operands[2];
    const float right = operands[7];
    const float bottom = operands[8];
    const auto [move, line, close] = std::array<float, 3>{
        std::to_underlying(PathVerb::Move), std::to_underlying(PathVerb::Line), std::to_underlying(PathVerb::Close)};
    const std::array expected{move, left, top, line, right, top, line, right, bottom, line, left, bottom, close};
    if (!std::ranges::equal(operands, expected) || left == right || top == bottom)
        return {};
    return QRectF(QPointF(left, top), QPointF(right, bottom)).normalized();
}

} // namespace

QImage makeTransparentImage(QSize size) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

bool ShapeBatch::needsPixels() const {
    for (std::span<const float> values = list.values; !values.empty();) {
        const DrawCommand command = DrawCommand::takeFirst(values);
        if (command.operation == ResetClip || findCompositionMode(list.styles[command.styleIndex].compositeOperation) !=
                                                  QPainter::CompositionMode_SourceOver)
            return true;
    }
    return false;
}

BatchPainter::BatchPainter(QPainter& painter, CanvasText& text)
    : painter_(painter), text_(text), image_(dynamic_cast<QImage*>(painter.device())),
      deviceTransform_(painter.transform()), deadline_(paintTimeout) {
    CAROM_ASSERT(!image_ || image_->format() == QImage::Format_ARGB32_Premultiplied);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
}

void BatchPainter::paintBatch(const ShapeBatch& batch) {
    transform_.reset();
    if (painter_.hasClipping())
        painter_.setClipping(false);
    DrawCommand previousCommand;
    for (std::span<const float> values = batch.list.values; !values.empty();) {
        if (deadline_.hasExpired())
            throw FileError(
                tr("painting exceeds the limit of %1 s: draw fewer large shapes").arg(paintTimeout.count()));
        DrawCommand command = DrawCommand::takeFirst(values);
        if (command.operation == Stroke && command.operands.empty() &&
            (previousCommand.operation == Fill || previousCommand.operation == FillEvenOdd))
            command.operands = previousCommand.operands;
        previousCommand = command;
        const std::span<const float> operands = command.operands;
        if (command.operation == SetTransform)
            transform_ = QTransform(operands[0], operands[1], operands[2], operands[3], operands[4], operands[5]);
        else if (command.operation == ResetClip || command.operation == Clip || command.operation == ClipEvenOdd)
            applyClip(command);
        else if (transform_.isInvertible() && !tryPaintDirectly(command, batch.list.styles[command.styleIndex]))
            compositeShape(batch, command);
    }
}

void BatchPainter::applyClip(const DrawCommand& command) {
    painter_.setTransform(deviceTransform_);
    if (command.operation == ResetClip)
        painter_.setClipping(false);
    else
        painter_.setClipPath(
            makeCanvasPath(command.operands, command.operation == Clip ? Qt::WindingFill : Qt::OddEvenFill),
            painter_.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
}

/// Most shapes in a class's sketches are small circles and rectangles, which QPainter would convert to general paths.
bool BatchPainter::tryPaintDirectly(const DrawCommand& command, const CanvasStyle& style) {
    return (command.operation == Fill || command.operation == Stroke) && image_ && transform_.isIdentity() &&
           style.gradientCoordinates.isEmpty() && style.lineDash.isEmpty() &&
           style.compositeOperation == u"source-over" && !painter_.hasClipping() &&
           (tryPaintCircle(command) || tryPaintRect(command, style));
}

bool BatchPainter::tryPaintRect(const DrawCommand& command, const CanvasStyle& style) {
    constexpr double maxArea = 64 * 64;
    const std::optional<QRectF> rect = findAxisAlignedRect(command.operands);
    const double scale = deviceTransform_.m11();
    const double halfWidth = command.operation == Stroke ? command.lineWidth * scale / 2 : 0;
    if (!rect || (command.operation == Stroke && (style.lineJoin != u"miter" || style.miterLimit < 2)))
        return false;
    const QMarginsF margins(halfWidth, halfWidth, halfWidth, halfWidth);
    const QRectF pathRect = deviceTransform_.mapRect(*rect);
    const QRectF outerRect = pathRect + margins;
    if (outerRect.width() * outerRect.height() > maxArea)
        return false;
    const QRectF innerRect = pathRect - margins;
    paintRectFrame(*image_, command.operation == Stroke && innerRect.isValid() ? innerRect : QRectF(), outerRect,
                   command.color);
    return true;
}

bool BatchPainter::tryPaintCircle(const DrawCommand& command) {
    constexpr std::size_t ellipseLength = 7;
    const std::span<const float> operands = command.operands;
    if ((operands.size() != ellipseLength && operands.size() != ellipseLength + 1) ||
        static_cast<PathVerb>(operands[0]) != PathVerb::Ellipse)
        return false;
    const double scale = deviceTransform_.m11();
    const Vec2 center = Vec2{operands[1], operands[2]} * scale;
    const Vec2 axis = Vec2{operands[5], operands[6]} * scale - center;
    const Vec2 nextAxis = Vec2{operands[3], operands[4]} * scale - center;
    const double radius = length(axis);
    const double halfWidth = command.operation == Stroke ? command.lineWidth * scale / 2 : 0;
    const bool isCircle = std::min(distance(nextAxis, computePerpendicular(axis)),
                                   distance(-nextAxis, computePerpendicular(axis))) < 0.02;
    if (!isCircle || radius + halfWidth < ringRadiusRange.min || radius + halfWidth > ringRadiusRange.max)
        return false;
    paintRing(*image_, center + Vec2{deviceTransform_.dx(), deviceTransform_.dy()},
              command.operation == Stroke ? radius - halfWidth : 0, radius + halfWidth, command.color);
    return true;
}

void BatchPainter::compositeShape(const ShapeBatch& batch, const DrawCommand& command) {
    const QPainter::CompositionMode mode =
        findCompositionMode(batch.list.styles[command.styleIndex].compositeOperation);
    if (image_)
        painter_.setCompositionMode(mode);
    if (!image_ || !clearsOutsideShape(mode))
        return paintShape(painter_, batch, command);
    QImage layer = makeTransparentImage(image_->size());
    QPainter layerPainter(&layer);
    layerPainter.setRenderHint(QPainter::Antialiasing);
    paintShape(layerPainter, batch, command);
    layerPainter.end();
    painter_.resetTransform();
    painter_.setOpacity(1);
    painter_.drawImage(0, 0, layer);
}

void BatchPainter::paintShape(QPainter& painter, const ShapeBatch& batch, const DrawCommand& command) {
    const CanvasStyle& style = batch.list.styles[command.styleIndex];
    const std::span<const float> operands = command.operands;
    const QBrush brush = makeCanvasBrush(style, command.color);
    painter.setTransform(transform_ * deviceTransform_);
    painter.setOpacity(command.operation == DrawImage || brush.gradient() ? qAlpha(command.color) / 255.0 : 1);
    if (command.operation == DrawImage) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform, style.smoothsImages);
        // Qt takes an empty source rectangle for the whole image.
        if (!makeRect(operands).isEmpty())
            painter.drawImage(makeRect(operands.subspan(4)), batch.images[static_cast<std::size_t>(operands[8])],
                              makeRect(operands));
        return;
    }
    const QPainterPath path =
        command.operation == FillText || command.operation == StrokeText
            ? makeTextPath(style, batch.list.texts[static_cast<qsizetype>(operands[2])], {operands[0], operands[1]})
            : transform_.inverted().map(
                  makeCanvasPath(operands, command.operation == FillEvenOdd ? Qt::OddEvenFill : Qt::WindingFill));
    if (command.operation == Stroke || command.operation == StrokeText)
        painter.strokePath(path, makeCanvasPen(style, brush, command.lineWidth));
    else
        painter.fillPath(path, brush);
}

/// As in a browser, upright text has its baseline on a whole pixel.
QPainterPath BatchPainter::makeTextPath(const CanvasStyle& style, const QString& text, QPointF anchor) {
    const CanvasText::Layout& layout = text_.getLayout(style, text);
    QPointF origin = transform_.map(anchor + layout.offset);
    if (!transform_.isRotating())
        origin.setY(std::floor(origin.y() + 0.5));
    return layout.outline.translated(transform_.inverted().map(origin));
}

} // namespace carom
