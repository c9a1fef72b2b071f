#include "ui/export/sketch_export.h"

#include "core/io/file_io.h"
#include "core/sketch/variables_csv.h"
#include "ui/canvas2d/painter_backend.h"
#include "ui/export/gif_export.h"
#include "ui/export/svg_writer.h"

#include <QFileInfo>

namespace carom {
namespace {

/// A run of the sketch, with its canvases.
struct SketchPlayer {
    SketchPlayer(const SketchExport& exportRequest, const SketchRunner::MessageHandler& messageHandler,
                 const QStringList& watchExpressions = {})
        : request(exportRequest), runner(request.recording, {watchExpressions}, backend, messageHandler) {}

    /// Returns the canvas, or null if the export is canceled.
    CanvasSurface* advanceToFrame(int frame) {
        if (!runner.advanceToFrame(frame, request.progressCallback))
            return nullptr;
        CanvasSurface& surface = backend.getSurface(runner.getCanvasId());
        if (surface.getSize().isEmpty())
            throw SketchError(request.recording.sketch.source, frame,
                              QCoreApplication::translate("Export", "the sketch has no canvas"));
        return &surface;
    }

    const SketchExport& request;
    CanvasText text;
    PainterBackend backend{text};
    SketchRunner runner;
};

/// Returns `size` scaled to `width`, or less if its height would exceed `maxCanvasSide`.
QSize scaleToWidth(QSize size, int width) {
    return width > 0 ? size.scaled(width, maxCanvasSide, Qt::KeepAspectRatio).expandedTo({1, 1}) : size;
}

/// Returns the size of the picture before any `SketchExport::width`.
QSize computeNaturalSize(const CanvasSurface& surface, const QRectF& region) {
    return region.isNull() ? surface.getSize()
                           : region.size().scaled(surface.getSize(), Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
}

QImage renderSurface(CanvasSurface& surface, const QRectF& region, QSize size) {
    if (!region.isNull())
        return surface.rasterizeScaled(size.width() / region.width(), region);
    const double scale =
        std::min(1.0 * size.width() / surface.getSize().width(), 1.0 * maxCanvasSide / surface.getSize().height());
    return (scale > 1 ? surface.rasterizeScaled(scale) : surface.rasterize())
        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

bool saveSketchFrame(const SketchExport& request, const QString& path) {
    SketchPlayer player(request, request.messageHandler);
    CanvasSurface* surface = player.advanceToFrame(request.recording.frame);
    if (!surface)
        return false;
    const QString title = QFileInfo(request.recording.sketch.source).fileName();
    const QRectF& region = request.region;
    const QSize size = computeNaturalSize(*surface, region);
    const auto paintSurface = [&](QPainter& painter) {
        if (!region.isNull())
            painter.setTransform(QTransform::fromScale(size.width() / region.width(), size.width() / region.width())
                                     .translate(-region.left(), -region.top()));
        surface->paintVectors(painter);
    };
    if (findImageFormat(path) == ImageFormat::Svg)
        writeAtomically(path, encodeSvg(title, size, paintSurface));
    else if (findImageFormat(path) == ImageFormat::Pdf)
        writeAtomically(path, encodePdf(title, size, paintSurface));
    else
        writeAtomically(path, encodePng(renderSurface(*surface, region, scaleToWidth(size, request.width))));
    return true;
}

bool saveSketchGif(const SketchExport& request, const QString& path, int frameCount, int frameStride) {
    const int firstFrame = request.recording.frame;
    std::optional<SketchPlayer> player(std::in_place, request, request.messageHandler);
    // The last frame gives the size and the frame rate. Its run also reports any error before a file is started.
    const CanvasSurface* lastSurface = player->advanceToFrame(firstFrame + frameCount - 1);
    if (!lastSurface)
        return false;
    const QSize naturalSize = computeNaturalSize(*lastSurface, request.region);
    const QSize size =
        scaleToWidth(naturalSize, request.width > 0 ? request.width : std::min(naturalSize.width(), maxGifWidth));
    const double playbackSpeed = 1.0 / std::clamp(player->runner.getTickCount(), 1, 60);
    const auto renderFrame = [&](int frameOffset, int /*completedFrames*/) {
        if (player->runner.getFrame() > firstFrame + frameOffset)
            player.emplace(request, SketchRunner::MessageHandler());
        CanvasSurface* surface = player->advanceToFrame(firstFrame + frameOffset);
        QImage image(surface ? size : QSize(), QImage::Format_RGB32);
        image.fill(Qt::white);
        if (surface)
            QPainter(&image).drawImage(0, 0, renderSurface(*surface, request.region, size));
        return image;
    };
    return writeGif(path, frameCount, frameStride, playbackSpeed, renderFrame);
}

bool writeSketchCsv(const SketchExport& request, QIODevice& output, const QStringList& watchExpressions,
                    int frameStride, const CsvDialect& dialect) {
    SketchPlayer player(request, request.messageHandler, watchExpressions);
    return writeVariablesCsv(output, player.runner, request.recording.frame, frameStride, dialect,
                             request.progressCallback);
}

} // namespace carom
