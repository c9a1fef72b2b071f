#pragma once

#include "core/lesson/enum_entry.h"
#include "core/lesson/units.h"
#include "core/sim/world_statistics.h"

#include <span>

namespace carom {

/// One scalar of a body's motion: a column of a table, or a graph.
struct BodyQuantity : EnumEntry {
    Dimension dimension;
    /// Returns NaN for the mass, momentum and energy of a fixed body.
    double (*computeValue)(const BodyMotion&) = nullptr;
    /// Returns the sum over all free bodies. Null if that has no meaning.
    double (*getTotal)(const WorldStatistics&) = nullptr;
};

std::span<const BodyQuantity> getBodyQuantities();

/// Returns null if no quantity has `key`.
const BodyQuantity* findBodyQuantity(std::string_view key);

} // namespace carom
