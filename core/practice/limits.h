#pragma once

#include <QtGlobal>

namespace carom::practice {

constexpr int maxCodeLength = 100'000;         ///< In characters.
constexpr qint64 maxSourceFileBytes = 1 << 20; ///< For a script or an exercise file.
constexpr int maxNameLength = 100;             ///< For an id, a title, an identifier or a student's name.

} // namespace carom::practice
