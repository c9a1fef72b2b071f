#include "core/frame/lab_tables.h"
#include "core/frame/series_analysis.h"
#include "core/io/catalog.h"
#include "core/source/simulation_source.h"
#include "core/timeline/sample_buffer.h"

#include <QScopeGuard>
#include <QTest>

using namespace carom;

namespace {

constexpr Units siUnits{120};

Chapter loadLab(const QJsonObject& overrides = {}) {
    return loadSource("bounces/momentum-lab", overrides).chapter;
}

std::shared_ptr<const Frame> seekWithRunData(FrameSource& source, const Chapter& chapter, double time,
                                             PlotType plotType) {
    FrameRequest request{time, FrameOptions::fromChapter(chapter)};
    request.options.plotType = plotType;
    request.options.needsImpacts = true;
    return source.seekFrame(request, {});
}

} // namespace

class MeasurementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void typedQuantityConvertsToEngineUnits() {
        const auto localeGuard = qScopeGuard([locale = QLocale()] { QLocale::setDefault(locale); });
        QLocale::setDefault(QLocale(QLocale::German));
        QCOMPARE(siUnits.parseQuantity("1,5 m/s", dimensions::velocity).value(), 3.0);
        QCOMPARE(siUnits.parseQuantity("−1.5", dimensions::velocity).value(), -3.0);
        QCOMPARE(siUnits.parseQuantity("5,4km/h", dimensions::velocity).value(), 3.0);
        QCOMPARE(siUnits.parseQuantity("250 g", dimensions::mass).value(), 0.25);
        QCOMPARE(siUnits.parseQuantity("1e2 cm", dimensions::length).value(), 120.0);
        QCOMPARE(siUnits.parseQuantity("30 m/s^2", dimensions::acceleration).value(), 1.0);
        QCOMPARE(siUnits.parseQuantity("7 px", dimensions::length).value(), 7.0);
        QCOMPARE(siUnits.formatQuantity(-0.375, dimensions::velocity), "−0,1875 m/s");
    }

    void wrongUnitIsNamedInError() {
        QVERIFY(siUnits.parseQuantity("3 kg", dimensions::velocity).error().contains("m/s, cm/s"));
        QVERIFY(Units{}.parseQuantity("3 m/s", dimensions::velocity).error().contains("pixels per metre"));
        const Parameter& mass = *findParameter(EntityRef::Kind::Body, u"mass");
        QVERIFY(mass.parseValue("-1 g", siUnits, "Mass").error().startsWith("Mass must be from"));
        QVERIFY(!mass.parseValue("nan", siUnits, "Mass"));
    }

    void formattedQuantityParsesWithinRounding() {
        Rng rng{7};
        for (int caseIndex = 0; caseIndex < 300; ++caseIndex) {
            const auto [scale, value] = rng.generateInRange({1, 1}, {2000, 900});
            const Units units{caseIndex % 4 == 0 ? 0 : scale};
            for (const Dimension dimension :
                 {dimensions::length, dimensions::velocity, dimensions::acceleration, dimensions::energy})
                QVERIFY(
                    std::abs(units.parseQuantity(units.formatQuantity(value, dimension), dimension).value() / value -
                             1) < 0.005);
        }
    }

    void velocityGraphHasGravityAsSlopeAndFallAsArea() {
        const Chapter chapter = loadLab({{"track", false}, {"gravity", QJsonArray{0, 0.327}}});
        SimulationSource source(makeRecording({chapter}));
        const Chart chart = seekWithRunData(source, chapter, 20, PlotType::Vy)->chart;
        const SeriesMeasurement measurement = measureSeries(chart.series[0].points, {0.11, 0.3});
        QCOMPARE(measurement.slope, 9.81);
        QCOMPARE(measurement.area, 9.81 * (0.3 * 0.3 - 0.11 * 0.11) / 2);
        QCOMPARE(chart.slopeUnit + ' ' + chart.areaUnit, "m/s² m");
        QVERIFY(std::isnan(measureSeries(chart.series[0].points, {0.1, 0.5}).area));
    }

    void areaAcrossImpactIsDisplacement() {
        for (const double startX : {120.0, 121.3}) {
            Chapter chapter = loadLab();
            chapter.scene.world.bodies[0].position.x = startX;
            SimulationSource source(makeRecording({chapter}));
            const auto frame = seekWithRunData(source, chapter, 90, PlotType::Vx);
            QCOMPARE(measureSeries(frame->chart.series[0].points, {0, 1.5}).area,
                     (frame->panes[0].world->bodies[0].position.x - startX) / 120);
            QCOMPARE(LabTables::createChartTable(frame->chart).rowCount, 91);
        }
    }

    void totalIsSumOfBodiesInsideStep() {
        Chapter chapter = loadLab({{"wallRestitution", 0.8}});
        chapter.scene.world.bodies[0].velocity.x = 7.3;
        for (const PlotType plotType : {PlotType::Px, PlotType::KineticEnergy}) {
            SimulationSource source(makeRecording({chapter}));
            const auto frame = seekWithRunData(source, chapter, 150, plotType);
            QVERIFY(frame->impacts.size() > 1);
            for (int index = 0; index < 1500; ++index) {
                const auto getValue = [&](int seriesIndex) {
                    return interpolateSeries(frame->chart.series[seriesIndex].points, index / 601.0);
                };
                QVERIFY(std::abs(getValue(0) + getValue(1) - getValue(2)) < 1e-9);
            }
        }
    }

    void roundingErrorDoesNotChangeLastDigit() {
        QCOMPARE(siUnits.formatNumber(0.46875 - 1e-16, dimensions::mass),
                 siUnits.formatNumber(0.46875 + 1e-16, dimensions::mass));
    }

    void commaInPointLocaleIsNamed() {
        QVERIFY(siUnits.parseQuantity("1,5 m/s", dimensions::velocity).error().contains("decimal mark"));
    }

    void lateSamplingMatchesSamplingFromStart() {
        const Chapter chapter = loadLab({{"restitution", 1}});
        SimulationSource earlySource(makeRecording({chapter}));
        const auto expected = seekWithRunData(earlySource, chapter, 8000, PlotType::X);
        SimulationSource lateSource(makeRecording({chapter}));
        lateSource.seekFrame({8000}, {});
        const auto actual = seekWithRunData(lateSource, chapter, 100, PlotType::X);

        const std::vector<Vec2>& points = actual->chart.series[1].points;
        QVERIFY(points == expected->chart.series[1].points);
        QVERIFY(points.size() <= SampleBuffer::maxSampleCount + 2 * actual->impacts.size());
        QCOMPARE(points.back().x, 8000 / 60.0);
        QCOMPARE(std::ssize(actual->impacts), expected->panes[0].world->impactCount);
    }

    void editDiscardsLaterImpacts() {
        const Chapter chapter = loadLab();
        SimulationSource source(makeRecording({chapter}));
        QCOMPARE(seekWithRunData(source, chapter, 100, PlotType::X)->impacts.size(), 1U);
        source.applyInputEdit(InputEdit{0, {{30, input::RemoveEntity{EntityRef::fromBody(2)}}}});
        const auto frame = seekWithRunData(source, chapter, 100, PlotType::X);
        QVERIFY(frame->impacts.empty());
        QVERIFY(std::isnan(frame->chart.series[1].points[30].y) && frame->chart.series[1].points[29].y == 3);
    }

    void crowdedRunListsLimitedImpacts() {
        const Chapter chapter = loadSource("bounces/gas").chapter;
        SimulationSource source(makeRecording({chapter}));
        const auto frame = seekWithRunData(source, chapter, 40, PlotType::KineticEnergy);
        QCOMPARE(frame->impacts.size(), SampleBuffer::maxImpactCount);
        QVERIFY(frame->hasMoreImpacts);
    }

    void tableKeepsNamesAsText() {
        auto world = std::make_shared<World>(loadLab().scene.world);
        world->bodies[0].setProperties({.name = "=A1\tB"});
        const QByteArrayList lines =
            LabTables::createBodyTable(world, siUnits).formatCsv(CsvDialect::makeDecimalComma()).split('\n');
        QCOMPARE(lines[1], "\"'=A1\tB\";0,5;1;1,5;0,75;0,5625");
        QCOMPARE(lines[3], "Total;2;;;0,75;0,5625");
    }
};

QTEST_GUILESS_MAIN(MeasurementTest)
#include "measurement_test.moc"
