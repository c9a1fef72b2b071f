#include "core/lesson/body_quantities.h"
#include "core/lesson/display_text.h"
#include "core/source/chart_factory.h"
#include "core/timeline/collision_search.h"

#include <limits>

namespace carom {
namespace {

constexpr int defaultFrameCount = 600;
constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();

/// Returns the change in the total of `quantity`, or 0 if that is rounding error or is shared with other impacts.
double computeJump(const Impact& impact, const BodyQuantity& quantity) {
    double before = 0;
    double after = 0;
    for (const ImpactBodyState& state :
         std::array{impact.first, impact.second} | std::views::take(impact.other.isBody() ? 2 : 1)) {
        before += state.isFixed ? 0 : quantity.computeValue({state.position, state.velocityBefore, state.mass});
        after += state.isFixed ? 0 : quantity.computeValue({state.position, state.velocityAfter, state.mass});
    }
    return impact.isSimultaneous || std::abs(after - before) <= 1e-9 * impact.impulse ? 0 : after - before;
}

/// Fills a chart whose series all have one dimension.
struct TimeSeriesBuilder {
    Chart& chart;
    const SampleBuffer& buffer;
    const Units& units;
    const Settings& settings;
    std::span<const Sample> samples = buffer.getSamples();
    Dimension dimension;

    void setQuantity(const QString& name, Dimension quantityDimension) {
        dimension = quantityDimension;
        chart.yLabel = units.formatHeading(name, dimension);
        chart.slopeUnit = units.formatSymbol(dimension.multiplyByTime(-1));
        chart.areaUnit = units.formatSymbol(dimension.multiplyByTime(1));
    }

    void addSeries(const QString& name, const std::function<double(const Sample&)>& getValue) const {
        Chart::Series& series = chart.series.emplace_back(Chart::Series{name});
        const double yScale = units.toDisplay(1, dimension);
        series.points.reserve(samples.size());
        for (const Sample& sample : samples)
            series.points.push_back({sample.frame * chart.xPerFrame, getValue(sample) * yScale});
    }

    /// The points at each impact make a jump vertical, so that the area across it is exact.
    void addBodySeries(const QString& name, int bodyId, const BodyQuantity& quantity) const {
        std::vector<Vec2>& points = chart.series.emplace_back(Chart::Series{name}).points;
        const auto addPoint = [&](double frameTime, const std::optional<BodyMotion>& motion) {
            points.push_back({frameTime * chart.xPerFrame,
                              motion ? units.toDisplay(quantity.computeValue(*motion), dimension) : missingValue});
        };
        const std::vector<Impact>& impacts = buffer.getImpacts();
        std::size_t impactIndex = 0;
        for (const Sample& sample : samples) {
            const std::optional<BodyMotion>& motion = sample.getBody(bodyId);
            for (; impactIndex < impacts.size() && buffer.getImpactFrame(impactIndex) <= sample.frame; ++impactIndex) {
                if (!motion || !impacts[impactIndex].hasBody(bodyId))
                    continue;
                const ImpactBodyState& state = impacts[impactIndex].getBodyState(bodyId);
                for (const Vec2 velocity : {state.velocityBefore, state.velocityAfter})
                    addPoint(computeImpactTime(impactIndex),
                             BodyMotion{state.position, velocity, motion->mass, motion->isFixed});
            }
            addPoint(sample.frame, motion);
        }
    }

    double computeImpactTime(std::size_t impactIndex) const {
        const double stepEnd = buffer.getImpactFrame(impactIndex);
        return std::clamp(computeFrameTime(buffer.getImpacts()[impactIndex], settings), stepEnd - 1, stepEnd);
    }

    /// Plots `getTotal`, which jumps at each impact by the change in `quantity`. The rest of its change between two
    /// samples is spread evenly.
    void addTotalSeries(const QString& name, const BodyQuantity& quantity,
                        double (*getTotal)(const WorldStatistics&)) const {
        std::vector<Vec2>& points = chart.series.emplace_back(Chart::Series{name}).points;
        const auto addPoint = [&](Vec2 point) {
            points.push_back({point.x * chart.xPerFrame, units.toDisplay(point.y, dimension)});
        };
        std::size_t impactIndex = 0;
        Vec2 start;
        for (const Sample& sample : samples) {
            const Vec2 end{static_cast<double>(sample.frame), getTotal(sample.statistics)};
            std::vector<Vec2> jumps;
            double smoothChange = end.y - start.y;
            for (; impactIndex < buffer.getImpacts().size() && buffer.getImpactFrame(impactIndex) <= sample.frame;
                 ++impactIndex)
                if (const double jump = computeJump(buffer.getImpacts()[impactIndex], quantity); jump != 0)
                    smoothChange -= jumps.emplace_back(computeImpactTime(impactIndex), jump).y;
            for (const auto [time, jump] : jumps) {
                const double valueBefore = start.y + smoothChange * (time - start.x) / (end.x - start.x);
                addPoint({time, valueBefore});
                addPoint({time, valueBefore + jump});
                start.y += jump;
            }
            addPoint(start = end);
        }
    }

    void addTotalSeries(const QString& name, const BodyQuantity& quantity) const {
        addTotalSeries(name, quantity, quantity.getTotal);
    }
};

void plotScore(TimeSeriesBuilder& builder) {
    builder.setQuantity(ChartFactory::tr("Tiles"), {});
    builder.chart.minYSpan = 10;
    builder.chart.emptyText = ChartFactory::tr("This scene has no tiles.");
    std::map<char, int> teams;
    for (const Sample& sample : builder.samples)
        teams.insert(sample.tileCountByTeam.begin(), sample.tileCountByTeam.end());
    for (const char team : teams | std::views::keys)
        builder.addSeries(ChartFactory::tr("team %1").arg(QLatin1Char(team)), [team](const Sample& sample) {
            return sample.tileCountByTeam.contains(team) ? sample.tileCountByTeam.at(team) : 0;
        });
}

void plotTotalEnergy(TimeSeriesBuilder& builder) {
    builder.setQuantity(ChartFactory::tr("Energy"), dimensions::energy);
    builder.addTotalSeries(ChartFactory::tr("sum"), *findBodyQuantity("energy"),
                           [](const WorldStatistics& totals) { return totals.getTotalEnergy(); });
    builder.addTotalSeries(ChartFactory::tr("kinetic"), *findBodyQuantity("energy"));
    builder.addSeries(ChartFactory::tr("potential"),
                      [](const Sample& sample) { return sample.statistics.potentialEnergy; });
}

void plotTotalMomentum(TimeSeriesBuilder& builder, const World& world) {
    builder.setQuantity(ChartFactory::tr("Momentum"), dimensions::momentum);
    builder.chart.minYSpan *= std::max(1.0, computeStatistics(world).mass);
    builder.addTotalSeries(ChartFactory::tr("x"), *findBodyQuantity("px"));
    builder.addTotalSeries(ChartFactory::tr("y"), *findBodyQuantity("py"));
}

/// Plots the quantities `keys`, which must share a dimension, of one body.
void plotOneBody(TimeSeriesBuilder& builder, const World& world, int bodyId, std::initializer_list<const char*> keys) {
    if (bodyId == 0)
        return;
    builder.setQuantity(DisplayText::formatName(world, EntityRef::fromBody(bodyId)),
                        findBodyQuantity(*keys.begin())->dimension);
    for (const char* key : keys)
        builder.addBodySeries(findBodyQuantity(key)->getLabel(), bodyId, *findBodyQuantity(key));
}

/// Plots every free body of a small scene, the selected body of any scene, and the total if the quantity has one.
void plotEachBody(TimeSeriesBuilder& builder, const World& world, int selectedId, const BodyQuantity& quantity) {
    builder.setQuantity(quantity.getLabel(), quantity.dimension);
    std::vector<int> bodyIds;
    for (int bodyId = 1; bodyId <= Sample::maxListedBodyId && world.nextBodyId <= Sample::maxListedBodyId + 1; ++bodyId)
        if (std::ranges::any_of(builder.samples, [bodyId](const Sample& sample) {
                return sample.getBody(bodyId) && !sample.getBody(bodyId)->isFixed;
            }))
            bodyIds.push_back(bodyId);
    if (selectedId > 0 && !std::ranges::contains(bodyIds, selectedId))
        bodyIds.push_back(selectedId);
    for (const int bodyId : bodyIds) {
        builder.addBodySeries(DisplayText::formatName(world, EntityRef::fromBody(bodyId)), bodyId, quantity);
        builder.chart.series.back().body = world.findBody(bodyId) ? *world.findBody(bodyId) : Body{.id = bodyId};
    }
    if (quantity.getTotal)
        builder.addTotalSeries(ChartFactory::tr("total"), quantity);
}

/// Returns a chart with a time axis and no series.
Chart makeTimeChart(const FrameOptions& options, const World& world) {
    const Units& units = options.units;
    Chart chart{.xLabel = units.isSi() ? units.formatHeading(ChartFactory::tr("Time"), dimensions::time)
                                       : ChartFactory::tr("frame"),
                .emptyText = ChartFactory::tr("Click a body to plot it."),
                .xPerFrame = units.isSi() ? units.toDisplay(world.settings.dt, dimensions::time) : 1,
                .xUnit = units.formatSymbol(dimensions::time)};
    chart.xRange = {0,
                    (options.minPlotFrameCount > 0 ? options.minPlotFrameCount : defaultFrameCount) * chart.xPerFrame};
    return chart;
}

} // namespace

Chart ChartFactory::createTimeSeriesChart(const FrameOptions& options, const SampleBuffer& buffer, const World& world) {
    Chart chart = makeTimeChart(options, world);
    TimeSeriesBuilder builder{chart, buffer, options.units, world.settings};
    const int bodyId = options.selection.getBodyId();
    switch (*options.plotType) {
    case PlotType::Position: plotOneBody(builder, world, bodyId, {"x", "y"}); break;
    case PlotType::Velocity: plotOneBody(builder, world, bodyId, {"vx", "vy", "speed"}); break;
    case PlotType::Energy: plotTotalEnergy(builder); break;
    case PlotType::Momentum: plotTotalMomentum(builder, world); break;
    case PlotType::Score: plotScore(builder); break;
    case PlotType::KineticEnergy: plotEachBody(builder, world, bodyId, *findBodyQuantity("energy")); break;
    default: plotEachBody(builder, world, bodyId, *findBodyQuantity(getEnumKey(*options.plotType, plotTypeEntries)));
    }
    return chart;
}

Chart ChartFactory::createEnergyHistory(const FrameOptions& options, const SampleBuffer& buffer, const World& world) {
    Chart chart = makeTimeChart(options, world);
    chart.xRange.max = std::max(chart.xRange.max, world.frame * chart.xPerFrame);
    const std::vector<Sample>& samples = buffer.getSamples();
    TimeSeriesBuilder builder{chart,
                              buffer,
                              options.units,
                              world.settings,
                              {samples.begin(), std::ranges::upper_bound(samples, world.frame, {}, &Sample::frame)}};
    builder.setQuantity(tr("Energy"), dimensions::energy);
    builder.addSeries(tr("total"), [](const Sample& sample) { return sample.statistics.getTotalEnergy(); });
    builder.addSeries(tr("kinetic: of motion"), [](const Sample& sample) { return sample.statistics.kineticEnergy; });
    return chart;
}

} // namespace carom
