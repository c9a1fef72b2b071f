#pragma once

#include "core/lesson/chapter.h"

#include <expected>

namespace carom {

/// Returns a p5.js program that starts from `world` and moves, or tests for hits, as `chapter` does. The error is a
/// sentence that names what such a program cannot reproduce.
std::expected<QString, QString> generateChapterSketch(const Chapter& chapter, const World& world);

} // namespace carom
