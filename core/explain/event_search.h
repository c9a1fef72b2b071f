#pragma once

#include "core/explain/explain.h"

/// Finds the step that an explanation stays on. Each result depends only on the recording and the request, and not on
/// the frames that were shown before.
namespace carom {

/// Returns the latest step with an event that `request.topic` explains for `body`. Returns null if that is the last
/// step of `request.run`, which must be captured, or if there is none.
std::shared_ptr<const Replay> findEarlierEventStep(const Body& body, const ExplanationRequest& request);

/// Returns the recent impact that matters most while no body is in focus, or null if there is none.
const Impact* selectImpactToExplain(const ExplanationRequest& request);

/// Returns the id of the sensor that a body entered most recently, or 0 if there is none.
int findLatestSensorId(const Replay& run);

/// Returns the latest step that removed a body. Returns null if that is the last step of `run`, or if there is none.
std::shared_ptr<const Replay> findEarlierRemovalStep(const Replay& run);

/// Returns the latest impact of `body`, a body of `request.displayedWorld`, in the last step or that world's history.
const Impact* findDisplayedImpact(const Body& body, const ExplanationRequest& request);

/// Returns a wall that body `bodyId` ran into during the last step of `run`, without a bounce from a naive rule that
/// tests walls, or a null reference.
EntityRef findMissedWall(const Replay& run, int bodyId);

} // namespace carom
