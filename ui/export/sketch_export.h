#pragma once

#include "core/io/csv.h"
#include "core/sketch/sketch_runner.h"

/// Exports a sketch's canvas alone, by running it from its start. Failures throw `FileError`. A function returns false
/// if `progressCallback`, which receives the sketch's frames, cancels.
namespace carom {

struct SketchExport {
    SketchRecording recording; ///< Its frame is that of a still, or the first of a GIF.
    int width = 0;             ///< In px; 0 keeps the canvas's own.
    QRectF region;             ///< The part of the canvas to show, enlarged to the canvas's size. Null for all of it.
    SketchRunner::MessageHandler messageHandler;
    ProgressCallback progressCallback;
};

/// Writes SVG or PDF if `path` has that suffix, and PNG otherwise. What the sketch has not drawn on stays transparent.
bool saveSketchFrame(const SketchExport& request, const QString& path);
/// Like `saveGif()`, over a white background, and at the sketch's frame rate.
bool saveSketchGif(const SketchExport& request, const QString& path, int frameCount, int frameStride);
/// See `writeVariablesCsv()`.
bool writeSketchCsv(const SketchExport& request, QIODevice& output, const QStringList& watchExpressions,
                    int frameStride, const CsvDialect& dialect);

} // namespace carom
