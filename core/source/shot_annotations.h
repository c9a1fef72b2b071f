#pragma once

#include "core/frame/explanation.h"
#include "core/lesson/units.h"
#include "core/recording/input_log.h"

namespace carom {

/// Returns annotations for the latest shot among `inputs` that `world` has reached: its start, the click, and the
/// steps since. They are taken from the body's trail, so there are none unless that reaches back to the shot.
Annotations makeShotAnnotations(const World& world, const InputLog& inputs, const Units& units);

} // namespace carom
