#pragma once

#include "core/io/json_node.h"
#include "core/lesson/chapter.h"

namespace carom {

/// These read and write the keys `pixelsPerMetre`, `instruments` and `trials`.
void readLab(const JsonNode& root, Chapter& chapter);
void writeLab(const Chapter& chapter, QJsonObject& root);

} // namespace carom
