#pragma once

#include "core/source/simulation_source.h"
#include "ui/render/render_state.h"

namespace carom {

/// Computes the frames of a scene file for an export, keeping next to no history. `sceneFile` must outlive it.
class ExportSource {
public:
    ExportSource(const SceneFile& sceneFile, const Theme& theme)
        : sceneFile_(sceneFile), theme_(theme), source_(makeRecording(sceneFile), 0) {}

    /// Returns `std::nullopt` if `progressCallback`, which receives the frames reached, cancels.
    std::optional<RenderState> computeRenderState(int frameIndex, const ProgressCallback& progressCallback = {}) {
        FrameRequest request{static_cast<double>(frameIndex),
                             FrameOptions::fromChapter(sceneFile_.chapter, sceneFile_.selectionOverride)};
        request.options.pointer = sceneFile_.pointerOverride;
        request.options.needsImpacts = needsImpacts;

        while (auto frame = seekWithProgress(source_, request, progressCallback))
            if (frame->isChartComplete)
                return makeRenderState(sceneFile_.chapter, std::move(frame), theme_);
        return {};
    }

    bool needsImpacts = false; ///< As in `FrameOptions`.

private:
    const SceneFile& sceneFile_;
    Theme theme_;
    SimulationSource source_;
};

} // namespace carom
