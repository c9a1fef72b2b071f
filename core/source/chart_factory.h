#pragma once

#include "core/frame/chart_data.h"
#include "core/frame/frame_options.h"
#include "core/timeline/sample_buffer.h"

namespace carom {

/// Creates charts from simulation data.
class ChartFactory {
    Q_DECLARE_TR_FUNCTIONS(ChartFactory)

public:
    /// Plots `options.plotType`, which must be set and not the histogram, over all of `buffer`. A body's series also
    /// has a point before and after each listed impact. The chart has no series if the body or the tiles that it needs
    /// are absent.
    static Chart createTimeSeriesChart(const FrameOptions& options, const SampleBuffer& buffer, const World& world);

    /// Plots the total and the kinetic energy of the samples of `buffer` up to the frame of `world`.
    static Chart createEnergyHistory(const FrameOptions& options, const SampleBuffer& buffer, const World& world);

    /// Returns a histogram of body speeds and the 2D Maxwell–Boltzmann distribution of equal kinetic energy.
    /// The chart has no series if the kinetic energy is at most 1e-12.
    static Chart createSpeedHistogram(const World& world, const Units& units = {});
};

} // namespace carom
