#include "core/source/chart_factory.h"

#include <limits>

namespace carom {
namespace {

constexpr int binCount = 32;
constexpr std::size_t maxMassSamples = 64;

} // namespace

Chart ChartFactory::createSpeedHistogram(const World& world, const Units& units) {
    Chart chart{
        units.formatHeading(tr("speed"), dimensions::velocity), tr("Bodies"), {}, 10, {}, {}, tr("Nothing is moving.")};
    const WorldStatistics statistics = computeStatistics(world);
    if (statistics.kineticEnergy <= 1e-12)
        return chart;
    std::vector<const Body*> freeBodies;
    for (const Body& body : world.bodies)
        if (!body.isFixed)
            freeBodies.push_back(&body);
    const auto bodyCount = static_cast<double>(freeBodies.size());
    const double temperature = statistics.kineticEnergy / bodyCount;
    // The x range is rounded up to a power of √2, so that small energy fluctuations do not rescale the axis.
    chart.xRange = {
        0, std::exp2(std::ceil(std::log2(2.8 * std::sqrt(2 * statistics.kineticEnergy / statistics.mass)) * 2) / 2)};
    const double binWidth = chart.xRange.max / binCount;

    Chart::Series histogram{tr("counted"), {}, true};
    for (int binIndex = 0; binIndex < binCount; ++binIndex)
        histogram.points.push_back({(binIndex + 0.5) * binWidth, 0});
    for (const Body* body : freeBodies)
        ++histogram.points[static_cast<std::size_t>(std::min(length(body->velocity) / binWidth + 1e-9, binCount - 1.0))]
              .y;

    Chart::Series curve{tr("Maxwell–Boltzmann")};
    const std::size_t massSampleCount = std::min(maxMassSamples, freeBodies.size());
    for (int pointIndex = 0; pointIndex <= 2 * binCount; ++pointIndex) {
        const double speed = pointIndex * binWidth / 2;
        double density = 0;
        for (std::size_t i = 0; i < massSampleCount; ++i) {
            const double massOverTemperature =
                freeBodies[(2 * i + 1) * freeBodies.size() / (2 * massSampleCount)]->mass / temperature;
            density += massOverTemperature * speed * std::exp(-massOverTemperature * speed * speed / 2) /
                       static_cast<double>(massSampleCount);
        }
        curve.points.push_back({speed, bodyCount * binWidth * density});
        chart.minYSpan = std::max(chart.minYSpan, 1.35 * curve.points.back().y);
    }
    chart.series = {std::move(histogram), std::move(curve)};
    chart.xRange.max = units.toDisplay(chart.xRange.max, dimensions::velocity);
    for (Chart::Series& series : chart.series)
        for (Vec2& point : series.points)
            point.x = units.toDisplay(point.x, dimensions::velocity);
    return chart;
}

} // namespace carom
