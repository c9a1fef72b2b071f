#pragma once

#include "ui/canvas/tool.h"

namespace carom {

/// Returns the gesture that a press at `event` starts on a visible instrument, or null if it is on none.
std::unique_ptr<Tool> makeInstrumentGesture(EditorSession& session, const PointerEvent& event);

} // namespace carom
