#pragma once

#include "core/io/csv.h"
#include "core/sketch/sketch_runner.h"

namespace carom {

/// Writes `frame,name,value` for frame 0, every `frameStride`th frame and `lastFrame`. `runner` must be new. Returns
/// false if `progressCallback` cancels.
bool writeVariablesCsv(QIODevice& output, SketchRunner& runner, int lastFrame, int frameStride,
                       const CsvDialect& dialect, const ProgressCallback& progressCallback = {});

} // namespace carom
