#pragma once

#include "core/geometry/shapes.h"

#include <optional>

namespace carom {

/// The part of an arena or of a sketch's canvas that is shown.
struct Viewport {
    std::optional<Box> region;     ///< In world px, and fitted to the pane. `std::nullopt` stands for the whole arena.
    bool followsSelection = false; ///< `region` moves with the selected body.
};

} // namespace carom
