#pragma once

#include <string>

/// The only part of Carom that knows the JavaScript engine.
namespace carom::worker {

/// Makes the engine start no thread, as `fork()` requires. That rules out the JIT, whose allocator has one. Call it
/// before `startEngine()`.
void disableEngineThreads();

/// Starts the engine, and evaluates `runtimeSource` with the global `native` that `host.ts` describes. The source must
/// define the globals `runNextStep` and `handleRejection`. Returns false if it throws.
[[nodiscard]] bool startEngine(const std::string& runtimeSource);

/// From now on, a step that exceeds `scriptTimeoutSeconds` is reported to the parent, and ends the process. Starts a
/// thread.
void enableTimeout();

/// Calls `runNextStep()`, and then runs all microtasks. Returns true if the runtime is ready to be forked.
bool runNextStep();

} // namespace carom::worker
