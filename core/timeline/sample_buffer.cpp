#include "core/timeline/sample_buffer.h"

namespace carom {

void SampleBuffer::trackBody(int bodyId) {
    if (bodyId > Sample::maxListedBodyId && std::exchange(trackedBodyId_, bodyId) != bodyId) {
        samples_.clear();
        frameInterval_ = 1;
    }
}

void SampleBuffer::recordSample(const World& world) {
    if (world.frame != getNextSampleFrame())
        return;
    Sample& sample = samples_.emplace_back(world.frame, computeStatistics(world), world.tileMap.countTilesByTeam());
    for (int index = 0; index <= Sample::maxListedBodyId; ++index)
        if (const Body* body = world.findBody(index == 0 ? trackedBodyId_ : index))
            sample.bodies[index] = BodyMotion::fromBody(*body);
    if (samples_.size() > maxSampleCount) {
        frameInterval_ *= 2;
        std::erase_if(samples_, [this](const Sample& stored) { return stored.frame % frameInterval_ != 0; });
    }
}

void SampleBuffer::recordStep(const World& world, const StepLog& log) {
    recordSample(world);
    if (world.frame != lastStepFrame_ + 1)
        return;
    lastStepFrame_ = world.frame;
    for (const Impact& impact : log.impacts) {
        if (hasMoreImpacts())
            break;
        impactFrames_.push_back(world.frame);
        if (!hasMoreImpacts())
            impacts_.push_back(impact);
    }
}

void SampleBuffer::invalidateFrom(int frame) {
    samples_.erase(std::ranges::lower_bound(samples_, frame, {}, &Sample::frame), samples_.end());
    // A run that has become much shorter is sampled again, more finely.
    if (frameInterval_ > 1 && samples_.size() < maxSampleCount / 4) {
        samples_.clear();
        frameInterval_ = 1;
    }
    lastStepFrame_ = std::min(lastStepFrame_, frame);
    impactFrames_.erase(std::ranges::upper_bound(impactFrames_, frame), impactFrames_.end());
    impacts_.resize(std::min(impacts_.size(), impactFrames_.size()));
}

} // namespace carom
