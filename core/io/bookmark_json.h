#pragma once

#include "core/io/json_node.h"
#include "core/lesson/bookmarks.h"

namespace carom {

/// Returns no bookmarks if `node` is absent.
Bookmarks readBookmarks(const JsonNode& node);
QJsonArray serializeBookmarks(const Bookmarks& bookmarks);

} // namespace carom
