#pragma once

#include "core/sim/step_log.h"
#include "core/sim/world_statistics.h"

#include <map>
#include <optional>
#include <vector>

namespace carom {

/// The plotted values of one frame.
struct Sample {
    /// The bodies with ids up to this are always sampled.
    static constexpr int maxListedBodyId = 6;

    int frame = 0;
    WorldStatistics statistics;
    std::map<char, int> tileCountByTeam;
    /// Indexed by body id, with the tracked body at index 0 if its id is higher. Unset if the body does not exist.
    std::array<std::optional<BodyMotion>, maxListedBodyId + 1> bodies;

    /// `bodyId` must be listed or tracked.
    const std::optional<BodyMotion>& getBody(int bodyId) const { return bodies[bodyId > maxListedBodyId ? 0 : bodyId]; }
};

/// The samples and the first impacts of a run, from frame 0 with no gap. Its size is bounded: the interval between
/// samples doubles as the run grows.
class SampleBuffer {
public:
    static constexpr std::size_t maxSampleCount = 3601;
    static constexpr std::size_t maxImpactCount = 1000;

    /// Discards the samples if they lack `bodyId`. 0 tracks no particular body.
    void trackBody(int bodyId);
    /// Samples `world` if it is at the next frame that is due.
    void recordSample(const World& world);
    /// Also records the impacts of `log`, if the step that ended in `world` is the next that is due.
    void recordStep(const World& world, const StepLog& log);
    /// Discards what depends on the inputs of `frame` or later.
    void invalidateFrom(int frame);

    int findFirstMissingFrame() const { return std::min(getNextSampleFrame(), lastStepFrame_ + 1); }
    const std::vector<Sample>& getSamples() const { return samples_; }
    const std::vector<Impact>& getImpacts() const { return impacts_; }
    /// Returns the frame that ends the step of the impact at `impactIndex`.
    int getImpactFrame(std::size_t impactIndex) const { return impactFrames_[impactIndex]; }
    bool hasMoreImpacts() const { return impactFrames_.size() > maxImpactCount; }

private:
    int getNextSampleFrame() const { return static_cast<int>(samples_.size()) * frameInterval_; }

    int trackedBodyId_ = 0;
    int frameInterval_ = 1;
    int lastStepFrame_ = 0;
    std::vector<Sample> samples_;
    std::vector<Impact> impacts_;
    std::vector<int> impactFrames_; ///< The end of the step of each of `impacts_`, and of the first one omitted.
};

} // namespace carom
