#pragma once

#include "core/geometry/shapes.h"

namespace carom {

/// Returns the smallest box that contains `a` and `b`.
constexpr Box computeUnion(const Box& a, const Box& b) {
    return Box::fromMinMax({std::min(a.getMin().x, b.getMin().x), std::min(a.getMin().y, b.getMin().y)},
                           {std::max(a.getMax().x, b.getMax().x), std::max(a.getMax().y, b.getMax().y)});
}

} // namespace carom
