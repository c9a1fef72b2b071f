#pragma once

#include <QString>

#include <map>

namespace carom {

/// The names of the bookmarked frames, by frame.
using Bookmarks = std::map<int, QString>;

inline constexpr int maxBookmarkCount = 200;
inline constexpr int maxBookmarkNameLength = 80;

} // namespace carom
