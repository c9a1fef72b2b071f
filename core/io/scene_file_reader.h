#pragma once

#include "core/io/file_error.h"
#include "core/lesson/chapter.h"

#include <QJsonObject>

namespace carom {

constexpr int formatVersion = 2;
constexpr int maxTitleLength = 200;
constexpr int maxTextLength = 10'000;
constexpr int maxSuggestionCount = 20;

/// The JSON key of each boolean member of `Chapter`.
inline constexpr std::array chapterFlags{
    std::pair{"burst", &Chapter::canSplitBodies}, std::pair{"tint", &Chapter::tintsBackgroundOnHit},
    std::pair{"dark", &Chapter::hasDarkArena}, std::pair{"build", &Chapter::startsInEditMode},
    std::pair{"table", &Chapter::opensOnTable}};

/// Validates and deserializes `json`. Throws a `FileError` that names the invalid key and the cause.
SceneFile readSceneFile(const QJsonObject& json);

} // namespace carom
