#include "core/io/catalog.h"
#include "tests/window/window_driver.h"
#include "ui/panels/plot_panel.h"
#include "ui/panels/timeline_slider.h"

#include <QAbstractButton>
#include <QThread>

using namespace carom;

/// Rewinding, scrubbing, collision navigation and stepping through the phases of a frame.
class PlaybackTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

    static void scrubToFrame(WindowDriver& driver, int frame) {
        auto* slider = driver.findWidget<TimelineSlider>("Timeline");
        driver.clickMouse(driver.mapWidgetToWindow(slider, {slider->mapFrameToX(frame), 10}));
        const int frameOffset = frame - qRound(driver.playback.getFrameTime());
        QVERIFY(std::abs(frameOffset) <= 3);
        driver.pressKey(frameOffset > 0 ? Qt::Key_Right : Qt::Key_Left, {}, std::abs(frameOffset));
    }

private Q_SLOTS:
    void newInputBranchesTimelineAndUndoRestoresIt() {
        WindowDriver driver("bounces/table");
        scrubToFrame(driver, 100);
        driver.clickMouse(Vec2{30, 30});
        scrubToFrame(driver, 200);
        const std::uint64_t originalHash = computeHash(driver.getWorld());
        scrubToFrame(driver, 50);
        scrubToFrame(driver, 200);
        QCOMPARE(computeHash(driver.getWorld()), originalHash);

        scrubToFrame(driver, 50);
        driver.clickMouse(Vec2{30, 370});
        scrubToFrame(driver, 200);
        QVERIFY(computeHash(driver.getWorld()) != originalHash);
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.document.getLastKnownFrame() >= 200);
        scrubToFrame(driver, 200);
        QCOMPARE(computeHash(driver.getWorld()), originalHash);
    }

    void collisionNavigationSeeksToTimeOfImpact() {
        WindowDriver driver("walls/moving-squares");
        driver.pauseAndRewind();
        for (const double expectedFrameTime : {140 / 2.1, 495 / 3.3}) {
            driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
            QCOMPARE(driver.playback.getFrameTime(), expectedFrameTime);
        }
        QCOMPARE(driver.getBody(1).position.x, 575.0);
        driver.pressKey(Qt::Key_Escape);
        driver.pressKey(Qt::Key_Left, Qt::ShiftModifier, 3);
        QCOMPARE(driver.playback.getFrameTime(), 75 / 3.2);
        driver.pressKey(Qt::Key_Left);
        QCOMPARE(driver.playback.getFrameTime(), 23.0);
    }

    void playbackPausesOnCollision() {
        WindowDriver driver("walls/moving-squares");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_C);
        driver.pressKey(Qt::Key_Plus, {}, 4);
        driver.clickMouse(driver.findWidget<QAbstractButton>("Play or Pause"));
        QTRY_VERIFY(!driver.playback.isPlaying());
        QCOMPARE(driver.playback.getFrameTime(), 140 / 2.1);
        QVERIFY(!driver.playback.findChild<QTimer*>()->isActive());
    }

    void collisionStepHasFivePhases() {
        WindowDriver driver("walls/capsule");
        // Hovers over the pane of run 1, which has no collision.
        driver.moveMouse(driver.mapWorldToWindow({100, 70}, 1));
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        using Kind = StepPhase::Kind;
        for (const Kind expectedKind : {Kind::Move, Kind::Detect, Kind::Contact, Kind::Reflect, Kind::Finish}) {
            driver.pressKey(Qt::Key_I);
            QCOMPARE(driver.playback.getStepPhase()->kind, expectedKind);
            QCOMPARE(driver.getBody(1).velocity.y < 0, expectedKind >= Kind::Reflect);
            QVERIFY(!driver.session.makeRenderState().panes[0].highlightedAnnotations.empty());
        }
        QCOMPARE(driver.playback.getFrameTime(), 6.0);
    }

    void resultIsIndependentOfSpeedAndEventLoopDelay() {
        WindowDriver driver("bounces/drop");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Right, {}, 30);
        const std::uint64_t expectedHash = computeHash(driver.getWorld());
        driver.pressKey(Qt::Key_Home, Qt::ShiftModifier);
        driver.pressKey(Qt::Key_Minus);
        driver.pressKey(Qt::Key_Space);
        QThread::msleep(200);
        driver.window.hide();
        QTRY_VERIFY(driver.playback.getFrameTime() > 30);
        driver.playback.pauseAtTime(30);
        QTRY_COMPARE(computeHash(driver.getWorld()), expectedHash);
    }

    void commandsApplyInOrderWithoutWaiting() {
        WindowDriver driver("walls/moving-squares");
        driver.pauseAndRewind();
        QWindow* handle = driver.window.windowHandle();
        // No event is processed in between, so no frame can have been presented.
        for (int i = 0; i < 2; ++i)
            QTest::keyClick(handle, Qt::Key_Right, Qt::ShiftModifier);
        for (int i = 0; i < 3; ++i)
            QTest::keyClick(handle, Qt::Key_Right);
        driver.waitUntilIdle();
        QCOMPARE(driver.playback.getFrameTime(), std::round(495 / 3.3) + 3);
    }

    void pauseStaysOnPresentedFrame() {
        WindowDriver driver("bounces/gas");
        QTRY_VERIFY(driver.playback.getFrameTime() > 5);
        const std::shared_ptr<const Frame> presentedFrame = driver.playback.getFrame();
        driver.playback.setPlaying(false);
        driver.waitUntilIdle();
        QCOMPARE(driver.playback.getFrameTime(), presentedFrame->time);
        QCOMPARE(computeHash(driver.getWorld()), computeHash(*presentedFrame->panes[0].world));
    }

    void editRightAfterRestartAppliesAtStart() {
        WindowDriver driver("bounces/table");
        driver.pressKey(Qt::Key_B, Qt::ControlModifier);
        driver.pressKey(Qt::Key_Right, {}, 5);
        const std::size_t bodyCount = driver.getWorld().bodies.size();
        driver.document.restartSimulation();
        driver.document.applyEdits({input::RemoveEntity{EntityRef::fromBody(1)}}, {});
        driver.waitUntilIdle();
        QCOMPARE(driver.playback.getFrameTime(), 0.0);
        QCOMPARE(driver.document.getChapter().scene.world.bodies.size(), bodyCount - 1);
    }

    void playingDuringRebuildKeepsPosition() {
        constexpr double frameTime = 100'000;
        WindowDriver driver("bounces/table");
        driver.playback.pauseAtTime(frameTime);
        driver.waitUntilIdle();
        driver.document.setComparisonRule(CollisionRule::None);
        driver.playback.setPlaying(true);
        QTRY_VERIFY_WITH_TIMEOUT(
            driver.playback.getFrame()->panes.size() == 2 && driver.playback.getFrameTime() > frameTime, 60'000);
    }

    void escapeCancelsLongSeek() {
        WindowDriver driver("bounces/gas");
        driver.playback.pauseAtTime(2'000'000);
        QTRY_VERIFY(!driver.playback.getFrame()->isTargetReached);
        driver.waitsForFrames = false;
        driver.pressKey(Qt::Key_Escape);
        QTRY_VERIFY(!driver.playback.isBusy());
        QVERIFY(driver.playback.getFrameTime() > 0 && driver.playback.getFrameTime() < 1'000'000);
    }

    void timelineMarksFramesThatDifferFromSavedRun() {
        WindowDriver driver("bounces/table");
        scrubToFrame(driver, 200);
        driver.clickMouse(Vec2{30, 30});
        scrubToFrame(driver, 400);
        const std::uint64_t savedHash = computeHash(driver.getWorld());
        // Without the click, the stored state stands for that of an engine that differs from frame 200 on.
        SceneFile sceneFile = loadSource("bounces/table", {{"frame", 400}});
        sceneFile.checkpoints = {*driver.playback.getFrame()->checkpoint};
        sceneFile.checkpoints[0].engineVersion = currentEngineVersion - 1;
        driver.window.getFileController().openSceneFile(sceneFile, {});
        driver.waitUntilIdle();
        QCOMPARE(computeHash(driver.getWorld()), savedHash);

        auto* slider = driver.findWidget<TimelineSlider>("Timeline");
        const auto grabGroove = [slider](int frame) {
            return slider->grab({qRound(slider->mapFrameToX(frame)), slider->height() / 2 - 2, 8, 4}).toImage();
        };
        QCOMPARE(grabGroove(300), grabGroove(100));
        driver.pressKey(Qt::Key_Left, {}, 3);
        QVERIFY(grabGroove(300) != grabGroove(100));
        QVERIFY2(slider->toolTip().contains("By frame 20"), qPrintable(slider->toolTip()));
        QCOMPARE(driver.session.makeRenderState().notice, slider->toolTip());
    }

    void narrowTimelineHasPositiveTrackLength() {
        WindowDriver driver("bounces/table");
        auto* slider = driver.findWidget<TimelineSlider>("Timeline");
        for (int width = 1; width < 30; ++width) {
            slider->resize(width, slider->height());
            slider->repaint();
            QVERIFY(slider->mapFrameToX(600) > slider->mapFrameToX(0));
        }
    }

    void plotClickSeeksAndUpdatesCursor() {
        WindowDriver driver("trails/history");
        scrubToFrame(driver, 400);
        driver.pressKey(Qt::Key_F3);
        auto* plotPanel = driver.findWidget<PlotPanel>("Plots");
        QTRY_VERIFY(driver.playback.getFrame()->isChartComplete);
        const std::vector<Vec2> energyPoints = plotPanel->makeChart().series[0].points;
        QVERIFY(std::abs(energyPoints[399].y / energyPoints[0].y - 1) < 1e-9);
        driver.clickMouse(driver.mapWidgetToWindow(plotPanel, plotPanel->getAxesRect().center()));
        QVERIFY(std::abs(driver.playback.getFrameTime() - 300) <= 1);
        QCOMPARE(plotPanel->makeChart().cursorX, driver.playback.getFrameTime());
    }
};

QTEST_MAIN(PlaybackTest)
#include "playback_test.moc"
