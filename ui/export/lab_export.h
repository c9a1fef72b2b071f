#pragma once

#include "core/io/progress_callback.h"
#include "core/lesson/chapter.h"

namespace carom {

/// These cover the kept trials of `sceneFile`, and its own run up to `lastFrame`. They throw `FileError`, and return
/// false if `progressCallback`, which receives the frames reached, cancels.

/// Writes the table of collisions as CSV.
bool saveCollisionTable(const SceneFile& sceneFile, int lastFrame, const QString& path,
                        const ProgressCallback& progressCallback = {});

/// Writes the worksheet as an A4 PDF, whose last pages are the answer key.
bool saveWorksheet(const SceneFile& sceneFile, int lastFrame, const QString& path,
                   const ProgressCallback& progressCallback = {});

} // namespace carom
