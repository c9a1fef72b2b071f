#pragma once

#include "core/io/csv.h"
#include "core/io/progress_callback.h"
#include "core/source/state_columns.h"
#include "core/timeline/replay.h"

class QIODevice;

namespace carom {

struct RunCsvFormat {
    Units units;
    CsvDialect dialect;
    std::vector<StateColumn> columns = listDefaultStateColumns(); ///< Of the states; not empty.
};

/// Steps `replay` to `lastFrame`, and writes a row per body at each multiple of `frameInterval` (at least 1) and at
/// `lastFrame`. Returns false if `progressCallback` cancels. A write error ends the export early but still returns
/// true: `device` must report it.
bool writeStatesCsv(QIODevice& device, Replay& replay, const InputLog& inputs, int lastFrame, int frameInterval,
                    const ProgressCallback& progressCallback = {}, const RunCsvFormat& format = {});
/// Like `writeStatesCsv()`, but writes a row per impact.
bool writeImpactsCsv(QIODevice& device, Replay& replay, const InputLog& inputs, int lastFrame,
                     const ProgressCallback& progressCallback = {}, const RunCsvFormat& format = {});

} // namespace carom
