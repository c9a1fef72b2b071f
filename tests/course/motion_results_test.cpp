#include "core/source/chart_factory.h"
#include "core/source/measurement_builder.h"
#include "tests/course/course_fixtures.h"
#include "ui/export/image_export.h"
#include "ui/render/pane_layout.h"

#include <numeric>
#include <ranges>

using namespace carom;

namespace {

/// Returns the frame `frameIndex` of `chapterId`, with the measurements of the overlays that it opens with.
std::shared_ptr<const Frame> computeFrame(int frameIndex, const QString& chapterId, const char* overridesJson = "{}",
                                          InputLog inputs = {}) {
    return computeRenderState({loadChapterFixture(chapterId, overridesJson), std::move(inputs), frameIndex}).frame;
}

/// Runs Plinko until no ball is left, and returns the count of each bin, from the left.
std::vector<int> collectBinCounts(const QJsonObject& overrides) {
    Replay run = startChapter("bounces/plinko", overrides);
    while (!run.getWorld().bodies.back().isFixed && run.getWorld().frame < 3000)
        run.stepForward({});
    std::vector<int> counts;
    for (const Body& body : run.getWorld().bodies)
        if (body.isSensor())
            counts.push_back(body.hitCount);
    return counts;
}

/// Returns the mean of the `power`th power of each ball's distance, in bins, from the middle bin.
double computeMoment(const std::vector<int>& counts, int power) {
    double sum = 0;
    for (int i = 0; i < std::ssize(counts); ++i)
        sum += counts[i] * std::pow(i - (static_cast<double>(counts.size()) - 1) / 2, power);
    return sum / std::reduce(counts.begin(), counts.end());
}

} // namespace

/// Verifies that the chapters on trails and bounces produce the results that their text states.
class MotionResultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void heldForceAccumulatesUnlessAccelerationIsReset() {
        const InputLog forceInputs{{0, input::SetButton{true}}, {1, input::SetButton{false}}};
        const Timeline resetTimeline = runChapterToFrame(3, "trails/particles", "{}", forceInputs);
        const Timeline accumulatingTimeline =
            runChapterToFrame(3, "trails/particles", R"({"keepAcceleration": true})", forceInputs);
        const World initialWorld = runChapterToFrame(0, "trails/particles").getWorld();
        const auto computeMomentumChange = [&](const Timeline& timeline, int bodyId) {
            return (getBody(timeline, bodyId).velocity - initialWorld.findBody(bodyId)->velocity) *
                   getBody(timeline, bodyId).mass;
        };
        QVERIFY(length(computeMomentumChange(resetTimeline, 1)) > 0 &&
                distance(computeMomentumChange(resetTimeline, 1), computeMomentumChange(resetTimeline, 2)) < 1e-12);
        QVERIFY(distance(computeMomentumChange(accumulatingTimeline, 1), computeMomentumChange(resetTimeline, 1) * 3) <
                1e-12);
    }

    void recordedButtonMovesParticlesInverselyToMass() {
        SceneFile sceneFile = loadSource("trails/particles");
        const World initialWorld = buildWorld(sceneFile.chapter.scene);
        const Timeline timeline = runChapterToFrame(240, "trails/particles", "{}", sceneFile.inputs);
        const auto computeDisplacement = [&](int bodyId) {
            return distance(getBody(timeline, bodyId).position, initialWorld.findBody(bodyId)->position);
        };
        QVERIFY(computeDisplacement(1) > 300);
        QCOMPARE(computeDisplacement(1) / computeDisplacement(4),
                 getBody(timeline, 4).mass / getBody(timeline, 1).mass);
    }

    void trailHasFixedLengthAndAliasesUncopiedPositions() {
        QCOMPARE(runChapterToFrame(250, "trails/history").getWorld().trails[0].points.size(), 100U);
        const Timeline aliasedTimeline = runChapterToFrame(250, "trails/history", R"({"copyPositions": false})");
        QVERIFY(aliasedTimeline.getWorld().trails[0].points.front() == getBody(aliasedTimeline, 1).position);
    }

    void easedTrailConvergesToTarget() {
        QVERIFY(distance(runChapterToFrame(200, "trails/easing").getWorld().trails[0].points.front(), {300, 200}) < 1);
    }

    void easingMovesPointByAtMostOneFifth() {
        Timeline timeline = runChapterToFrame(50, "trails/easing");
        const std::vector<Vec2> earlierPoints = timeline.getWorld().trails[0].points;
        const Vec2 pointer = timeline.getWorld().pointerPosition;
        timeline.seekToFrame(51);
        double maxFraction = 0;
        for (const auto& [before, after] : std::views::zip(earlierPoints, timeline.getWorld().trails[0].points))
            for (const int axis : {0, 1})
                maxFraction = std::max(maxFraction, (after[axis] - before[axis]) / (pointer[axis] - before[axis]));
        QVERIFY(maxFraction > 0.18 && maxFraction <= 0.2);
    }

    void fadedTrailMatchesBackgroundColor() {
        const Chapter chapter = loadChapterFixture("trails/fading");
        const RenderState state = computeRenderState({chapter, {}, 170});
        const QImage image = renderImage(state, 800);
        const Camera camera = computePaneCameras(state, image.rect())[0];
        QVERIFY(image.pixelColor(camera.mapToScreen(Vec2{45, 106}).toPoint()) != state.theme.arenaColor);
        QCOMPARE(image.pixelColor(camera.mapToScreen(Vec2{245, 106}).toPoint()), state.theme.arenaColor);
    }

    void contactModeSetsBorderDistance() {
        for (const auto& [overridesJson, expectedDistance] :
             {std::pair{R"({"contact": "rim"})", 45.0}, {R"({"contact": "centre"})", 0.0}}) {
            const Timeline timeline = runChapterToFrame(600, "bounces/boxes", overridesJson);
            const Impact& impact = *timeline.getWorld().findLatestImpact();
            QCOMPARE(impact.other.kind, EntityRef::Kind::Border);
            const int axis = impact.other.getAxis();
            const double coordinate = impact.first.position[axis];
            QVERIFY(std::abs(std::min(coordinate, timeline.getWorld().settings.arenaSize[axis] - coordinate) -
                             expectedDistance) < 1e-6);
        }
    }

    void displacementDependsOnFrameRateUnlessScaled() {
        const Timeline timeline = runChapterToFrame(90, "bounces/frame-rate");
        for (const auto& [bodyId, expectedFrameCount] : {std::pair{1, 45}, {2, 90}, {3, 216}, {4, 70}}) {
            QCOMPARE(getBody(timeline, bodyId).position.x, 30 + 0.5 * expectedFrameCount);
            QCOMPARE(getBody(timeline, bodyId, 1).position.x, 30 + 0.5 * 90);
        }
    }

    void reflectionScalesOnlyNormalVelocity() {
        QVERIFY(!computeFrame(29, "bounces/reflection")->panes[0].wallImpact);
        const int loopFrame = loadChapterFixture("bounces/reflection").loopFrame;
        const Impact impact = computeFrame(loopFrame, "bounces/reflection")->panes[0].wallImpact.value();
        const Vec2 tangent = computeDirection(-10);
        const Vec2 normal = computeDirection(-100);
        QVERIFY(distance(impact.first.velocityBefore, tangent * 1.5 - normal * 2) < 1e-6);
        QVERIFY(distance(impact.first.velocityAfter, tangent * 1.5 + normal * 1.2) < 1e-6);
    }

    void collisionTotalsDifferOnlyUnderNegateBoth() {
        const auto frame = computeFrame(loadChapterFixture("bounces/two-balls").loopFrame, "bounces/two-balls");
        const BodyCollision exactCollision = frame->panes[0].collision.value();
        const BodyCollision naiveCollision = frame->panes[1].collision.value();
        QCOMPARE(exactCollision.before.momentum.x, 2.5);
        QVERIFY(distance(exactCollision.after.momentum, {2.5, 0}) < 1e-9);
        QCOMPARE(exactCollision.after.kineticEnergy, 1.625);
        QCOMPARE(naiveCollision.after.momentum.x, -2.5);
    }

    void labTotalsAreKnownBeforeAndAfterCollision() {
        for (const int frameIndex : {0, 59, 61, 150}) {
            const auto frame = computeFrame(frameIndex, "bounces/momentum-lab");
            const BodyCollision collision = frame->panes[0].collision.value();
            const Units& units = frame->options.units;
            QCOMPARE(collision.time, 60.0);
            QCOMPARE(units.toDisplay(collision.before.momentum.x, dimensions::momentum), 0.75);
            QCOMPARE(units.toDisplay(collision.after.momentum.x, dimensions::momentum), 0.75);
            QCOMPARE(units.toDisplay(collision.before.kineticEnergy, dimensions::energy), 0.5625);
            QCOMPARE(units.toDisplay(collision.after.kineticEnergy, dimensions::energy), 0.24609375);
        }
    }

    void borderBounceChangesLabMomentumButNotCollisionTotals() {
        const auto frame = computeFrame(260, "bounces/momentum-lab");
        QVERIFY(frame->panes[0].statistics.momentum.x < 0);
        QCOMPARE(frame->panes[0].collision.value().after.momentum.x, 1.5);
    }

    void bookmarksPrecedeFirstImpactByOneFrame() {
        for (const char* chapterId :
             {"bounces/reflection", "bounces/two-balls", "bounces/momentum-lab", "bounces/cradle"}) {
            const int frameIndex = loadChapterFixture(chapterId).bookmarks.begin()->first;
            QCOMPARE(runChapterToFrame(frameIndex, chapterId).getWorld().impactCount, 0);
            QVERIFY2(runChapterToFrame(frameIndex + 2, chapterId).getWorld().impactCount > 0, chapterId);
        }
    }

    void exactImpactConservesMomentumAndEnergy() {
        const Timeline timeline =
            runChapterToFrame(loadChapterFixture("bounces/two-balls").loopFrame, "bounces/two-balls");
        const WorldStatistics initialStatistics =
            computeStatistics(runChapterToFrame(0, "bounces/two-balls").getWorld());
        QCOMPARE(timeline.getWorld().impactCount, 1);
        QVERIFY(distance(computeStatistics(timeline.getWorld()).momentum, initialStatistics.momentum) < 1e-9);
        QCOMPARE(computeStatistics(timeline.getWorld()).getTotalEnergy(), initialStatistics.getTotalEnergy());
        QVERIFY(distance(computeStatistics(timeline.getRuns()[1].getWorld()).momentum, initialStatistics.momentum) > 1);
        QCOMPARE(timeline.getSummary().divergence->kind, Divergence::Kind::WrongVelocity);
    }

    void shotSpeedIsProportionalToDistance() {
        const auto computeShotSpeed = [](Vec2 target) {
            return length(
                getBody(runChapterToFrame(900, "bounces/table", "{}", {{900, input::ShootBody{1, target}}}), 1)
                    .velocity);
        };
        const Vec2 restPosition = getBody(runChapterToFrame(900, "bounces/table"), 1).position;
        QCOMPARE(computeShotSpeed(restPosition + Vec2{0, 100}), 2 * computeShotSpeed(restPosition + Vec2{50, 0}));
    }

    void bounceHeightScalesWithRestitutionSquared() {
        for (const char* overridesJson : {"{}", R"({"gravity": [0, 0.5]})"}) {
            const auto frame = computeFrame(260, "bounces/drop", overridesJson);
            QCOMPARE(frame->panes[0].bounceSeries.size(), 3U);
            for (const auto& [series, heightRatio] :
                 std::views::zip(frame->panes[0].bounceSeries, std::array{1.0, 0.81, 0.49})) {
                QCOMPARE(series.restitution * series.restitution, heightRatio);
                for (int peakIndex = 0; peakIndex < 4; ++peakIndex)
                    QVERIFY(std::abs(series.peaks.at(peakIndex).height - 100 * std::pow(heightRatio, peakIndex)) <
                            1e-4);
            }
        }
    }

    void heapRestsOnlyIfBouncesLoseEnergy() {
        const int loopFrame = loadChapterFixture("bounces/heap").loopFrame;
        QCOMPARE(computeFrame(60, "bounces/heap")->panes[0].restCount.restingBodyCount, 0);
        const RestCount finalCount = computeFrame(loopFrame, "bounces/heap")->panes[0].restCount;
        QCOMPARE(finalCount.freeBodyCount, 45);
        QCOMPARE(finalCount.restingBodyCount, 45);
        const char* elasticJson = R"({"restitution": 1, "wallRestitution": 1})";
        QCOMPARE(computeFrame(loopFrame, "bounces/heap", elasticJson)->panes[0].restCount.restingBodyCount, 0);
    }

    void energyHistoryFallsAndEndsAtCurrentFrame() {
        const Chapter chapter = loadChapterFixture("bounces/heap");
        Timeline timeline = makeChapterTimeline(chapter);
        timeline.startSampling(0);
        timeline.seekToFrame(200);
        timeline.seekToFrame(120);
        QVERIFY(timeline.collectSamples());
        const Chart chart = ChartFactory::createEnergyHistory(FrameOptions::fromChapter(chapter),
                                                              timeline.getSampleBuffer(), timeline.getWorld());
        const std::vector<Vec2>& totalPoints = chart.series.at(0).points;
        QCOMPARE(totalPoints.back().x, 120.0);
        QVERIFY(totalPoints.back().y < 0.7 * totalPoints.front().y);
        QCOMPARE(chart.series.at(1).points.back().y, computeStatistics(timeline.getWorld()).kineticEnergy);
    }

    void cradleTransfersVelocityToLastBall() {
        for (const auto& [frameIndex, firstId, lastId, velocity] : {std::tuple{60, 1, 5, 3.0}, {130, 5, 1, -3.0}}) {
            const BodyCollision collision = computeFrame(frameIndex, "bounces/cradle")->panes[0].collision.value();
            QCOMPARE(collision.participants.size(), 5U);
            for (const auto& [bodyId, state] : collision.participants) {
                QVERIFY(std::abs(state.velocityBefore.x - (bodyId == firstId ? velocity : 0)) < 1e-9);
                QVERIFY(std::abs(state.velocityAfter.x - (bodyId == lastId ? velocity : 0)) < 1e-9);
            }
        }
    }

    void blockCollisionsCountDigitsOfPi() {
        const int loopFrame = loadChapterFixture("bounces/pi").loopFrame;
        QCOMPARE(getBody(runChapterToFrame(140, "bounces/pi"), 1).hitCount, 3141);
        for (const auto& [mass, expectedHitCount] : {std::pair{1.0, 3}, {1e2, 31}, {1e4, 314}, {1e6, 3141}})
            QCOMPARE(
                getBody(
                    runChapterToFrame(loopFrame, "bounces/pi", "{}", {{0, makeSetParameterInput(2, u"mass", mass)}}), 1)
                    .hitCount,
                expectedHitCount);
    }

    void gasSpeedsConvergeToMaxwellBoltzmann() {
        const auto computeHistogramError = [](int frame) {
            const Chart chart = computeFrame(frame, "bounces/gas")->panes[0].speedChart;
            double totalError = 0;
            for (std::size_t bin = 0; bin < chart.series[0].points.size(); ++bin)
                totalError += std::abs(chart.series[0].points[bin].y - chart.series[1].points[2 * bin + 1].y) / 2000;
            return totalError;
        };
        QVERIFY(computeHistogramError(0) > 1.5);
        QVERIFY(computeHistogramError(120) < 0.15);
    }

    void binsMakeBellCurve() {
        for (const int seed : {1, 2, 3}) {
            const std::vector<int> counts = collectBinCounts({{"seed", seed}});
            const double variance = computeMoment(counts, 2);
            QCOMPARE(std::reduce(counts.begin(), counts.end()), 300);
            QVERIFY(std::abs(computeMoment(counts, 1)) < 0.4);
            QVERIFY(variance > 2 && variance < 8);
            QVERIFY(std::abs(computeMoment(counts, 4) / (variance * variance) - 3) < 0.7);
            QVERIFY(std::abs(std::ranges::max_element(counts) - counts.begin() - 7) <= 1);
        }
    }

    void bellCurveHasMomentsOfBinCounts() {
        World world = buildWorld(loadChapterFixture("bounces/plinko").scene);
        QVERIFY(!fitBellCurve(world));
        world.findBody(8)->hitCount = 6;
        QVERIFY(!fitBellCurve(world));
        for (const auto& [bodyId, count] : {std::pair{6, 1}, {7, 4}, {9, 4}, {10, 1}})
            world.findBody(bodyId)->hitCount = count;
        const BellCurve curve = fitBellCurve(world).value();
        QCOMPARE(curve.totalCount, 16);
        QCOMPARE(curve.meanX, 300.0);
        QCOMPARE(curve.standardDeviation, 40.0);
        QVERIFY(std::abs(curve.peakCount - 6.383) < 1e-3);
    }

    void speedHistogramOmitsPegsAndBins() {
        Replay run = startChapter("bounces/plinko");
        run.stepForward({});
        double bodyCount = 0;
        for (const Vec2 point : ChartFactory::createSpeedHistogram(run.getWorld()).series.at(0).points)
            bodyCount += point.y;
        QCOMPARE(bodyCount, 300);
    }

    void lessBouncyPegsNarrowBell() {
        QVERIFY(computeMoment(collectBinCounts({{"wallRestitution", 0.1}}), 2) <
                computeMoment(collectBinCounts({}), 2));
    }
};

QTEST_MAIN(MotionResultsTest)
#include "motion_results_test.moc"
