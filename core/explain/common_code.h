#pragma once

#include "core/explain/explanation_builder.h"

/// The variables and lines that several topics write.
namespace carom {

/// Whether `a` and `b` are within 1e-6, the tolerance to which a line of code reproduces the simulation.
bool isApproximatelyEqual(Vec2 a, Vec2 b);

/// These declare `x` and `y`, or `vx` and `vy`, each followed by `suffix`.
void declarePosition(ExplanationBuilder& builder, Vec2 position, const QString& suffix = {});
void declareVelocity(ExplanationBuilder& builder, Vec2 velocity, const QString& suffix = {});

/// Declares `width` or `height`, and returns its name.
QString declareArenaExtent(ExplanationBuilder& builder, const Settings& settings, int axis);
/// Declares the size of `offset`, from the center of `body` to its edge on `axis`. Returns the code that adds it, such
/// as " - radius", or an empty string for 0.
QString declareEdgeOffset(ExplanationBuilder& builder, const Body& body, int axis, double offset);
/// Declares `timeStep` and returns " * timeStep", unless `duration` is displayed as 1.
QString declareTimeFactor(ExplanationBuilder& builder, double duration);

/// Returns the time of `world` as "frame 12" or "0.2 s".
QString formatStepTime(const ExplanationBuilder& builder, const World& world);

/// Returns the position of body `bodyId` at the end of the last step of `run`, or at its removal.
Vec2 computeEndPosition(const Replay& run, int bodyId);

/// Adds lines that advance `x` and `y` from `body` by `duration` frames, written as `durationCode`, and wrap them if
/// `endPosition` is across a seam. If the acceleration in `world` does not lead there, assigns it as a literal.
void writeTrajectory(ExplanationBuilder& builder, const Body& body, const World& world, const QString& durationCode,
                     double duration, Vec2 endPosition);

} // namespace carom
