#pragma once

#include "core/frame/explanation.h"
#include "core/geometry/separating_axis.h"
#include "core/lesson/chapter_options.h"
#include "core/lesson/units.h"
#include "core/timeline/step_interpolation.h"

namespace carom {

/// The displayed simulation state and the selection to explain. Holds references, so must not outlive `run` or
/// `displayedWorld`.
struct ExplanationRequest {
    Topic topic;
    const Replay& run;
    const World& displayedWorld;    ///< The world of `run`, or one interpolated within its last step.
    EntityRef focusedEntity;        ///< The body to explain. If it is not an existing body, `topic` determines one.
    Vec2 pointer;                   ///< In world coordinates, px.
    std::optional<StepPhase> phase; ///< If set, overrides `focusedEntity` and explains that body's collision step.
    bool isCanvasDark = false;
    Units units;
};

/// Returns the content of the Why panel. A topic that explains events stays on the latest, if `request.run` has a
/// history. It has only a summary if there are no bodies, or if the topic needs a step and there has been none.
Explanation buildExplanation(const ExplanationRequest& request);

/// Returns the other body that overlaps `body` most deeply or is nearest to it, or null if there is none.
const Body* findOverlapPartner(const World& world, const Body& body);

/// Returns the separating-axis test of `first` and `second`, or nothing unless both are boxes or convex polygons.
std::optional<SeparatingAxisResult> projectBodies(const Body& first, const Body& second);

} // namespace carom
