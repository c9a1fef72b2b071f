#include "core/io/catalog.h"
#include "core/source/simulation_source.h"
#include "ui/model/editor_session.h"

#include <QTest>

using namespace carom;

/// Tests `EditorSession` without widgets.
class EditorSessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void playbackPausesOnceAtEachCollision_data() {
        QTest::addColumn<CollisionRule>("rule");
        QTest::addColumn<QList<double>>("expectedPauseTimes");
        QTest::newRow("between frames") << CollisionRule::Exact << QList{3.25, 23.25};
        QTest::newRow("after moving") << CollisionRule::OverlapOnly << QList{4.0, 25.0};
        QTest::newRow("before moving") << CollisionRule::FlipOnTouch << QList{4.0, 25.0};
        QTest::newRow("looking ahead") << CollisionRule::LookAhead << QList{3.0, 22.0};
    }

    void playbackPausesOnceAtEachCollision() {
        QFETCH(CollisionRule, rule);
        QFETCH(QList<double>, expectedPauseTimes);
        SceneFile sceneFile;
        sceneFile.chapter.scene.world = {.settings = {.arenaSize = {100, 100}, .rule = rule}};
        sceneFile.chapter.scene.world.addBody({.position = {77, 50}, .velocity = {4, 0}});
        for (const double speed : playbackSpeeds) {
            EditorSession session(SimulationSource::createSource);
            session.document.openScene(sceneFile, {});
            Playback& playback = session.playback;
            playback.setPauseOnCollision(true);
            playback.setSpeed(speed);
            for (const double expectedFrameTime : expectedPauseTimes) {
                playback.setPlaying(true);
                QVERIFY(playback.findChild<QTimer*>()->isActive());
                QTRY_VERIFY_WITH_TIMEOUT(!playback.isPlaying(), 60'000);
                QCOMPARE(playback.getFrameTime(), expectedFrameTime);
                QVERIFY(!playback.findChild<QTimer*>()->isActive());
            }
        }
    }

    void testPointMovesUntilHoveredOrPinned() {
        EditorSession session(SimulationSource::createSource);
        session.document.openScene(loadSource("hit-testing/circle"), {});
        const auto seekPointer = [&](double frameTime) {
            session.playback.pauseAtTime(frameTime);
            const bool isIdle = QTest::qWaitFor([&] { return !session.playback.isBusy(); });
            return isIdle ? std::optional(session.playback.getFrame()->pointer) : std::nullopt;
        };
        const std::optional<Vec2> automaticPoint = seekPointer(30);
        QVERIFY(automaticPoint && seekPointer(90) != automaticPoint);
        session.pinTestPoint(Vec2{10, 20});
        QVERIFY((seekPointer(30) == Vec2{10, 20}));
        session.setTestPoint(Vec2{30, 40});
        QVERIFY((seekPointer(60) == Vec2{30, 40}));
        session.setTestPoint({});
        session.pinTestPoint({});
        QVERIFY(seekPointer(30) == automaticPoint);
    }

    void trailFadeColorMatchesCanvasBackground() {
        for (const auto& [themeKind, isChapterDark, expectedPrefix] :
             {std::tuple{ThemeKind::Light, false, "background(255, "},
              {ThemeKind::Light, true, "background(0, "},
              {ThemeKind::Dark, false, "background(0, "}}) {
            EditorSession session(SimulationSource::createSource);
            session.setTheme(Theme::fromKind(themeKind));
            session.document.openScene(loadSource("trails/fading", {{"dark", isChapterDark}}), {});
            session.playback.stepFrames(1);
            session.setSelection(EntityRef::fromBody(2));
            QTRY_VERIFY(!session.playback.isBusy());
            const QString actualText = session.getExplanation(0).lines.front().substitutedExpression;
            QVERIFY2(actualText.startsWith(expectedPrefix), qPrintable(actualText));
        }
    }
};

QTEST_GUILESS_MAIN(EditorSessionTest)
#include "editor_session_test.moc"
