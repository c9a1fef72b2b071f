#include "core/geometry/overlap.h"
#include "core/io/file_io.h"
#include "core/source/run_csv.h"
#include "core/timeline/step_interpolation.h"
#include "tests/course/course_fixtures.h"

#include <QBuffer>

using namespace carom;

/// Verifies the claims of the chapters about solid shapes, border modes and sensors.
class SolidChaptersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shapesAreApartExactlyWhenAnAxisHasGap() {
        const Chapter chapter = loadChapterFixture("hit-testing/separating-axis");
        int overlapCount = 0;
        int sampleCount = 0;
        for (int frame = 0; frame < chapter.loopFrame; frame += 20, ++sampleCount) {
            const RenderState state = computeRenderState({chapter, {}, frame});
            const auto& [bodies, result] = *state.frame->panes[0].projectedPair;
            const bool isOverlapping =
                computeOverlap(bodies[0]->shape, bodies[0]->position, bodies[1]->shape, bodies[1]->position)
                    .isOverlapping;
            QCOMPARE(result.axisTests.size(), 5U);
            QCOMPARE(std::ranges::none_of(result.axisTests, &AxisTest::isSeparating), isOverlapping);
            overlapCount += isOverlapping ? 1 : 0;
        }
        QVERIFY(overlapCount > sampleCount / 5 && overlapCount < 4 * sampleCount / 5);
    }

    void bordersBounceWrapAndRemove() {
        Replay run = startChapter("walls/wrap");
        const World initialWorld = run.getWorld();
        while (run.getWorld().frame < 410)
            run.stepForward({});
        const Body& wrappedBall = *run.getWorld().findBody(1);
        const Body& bouncedBall = *run.getWorld().findBody(2);
        QVERIFY(wrappedBall.velocity == initialWorld.bodies[0].velocity);
        QVERIFY(std::abs(wrappedBall.position.x - (400 + 410 * 2.5 - 2 * 600)) < 1e-6);
        QCOMPARE(bouncedBall.velocity.y, -initialWorld.bodies[1].velocity.y);
        QVERIFY(!run.getWorld().findBody(3));
        QCOMPARE(run.getWorld().impactCount, 1);
    }

    void hitSideDecidesFlippedComponent() {
        Replay run = startChapter("walls/breakout");
        const std::size_t initialBodyCount = run.getWorld().bodies.size();
        std::array<int, 2> brickHitCounts{};
        while (run.getWorld().frame < 420) {
            run.stepForward({});
            for (const Impact& impact : run.getLog().impacts) {
                if (impact.other.getBodyId() <= 2 || impact.normal.x * impact.normal.y != 0)
                    continue;
                const int axis = impact.normal.x != 0 ? 0 : 1;
                Vec2 expectedVelocity = impact.first.velocityBefore;
                expectedVelocity[axis] *= -1;
                QVERIFY(distance(impact.first.velocityAfter, expectedVelocity) < 1e-9);
                ++brickHitCounts[axis];
            }
        }
        QVERIFY(brickHitCounts[0] >= 2 && brickHitCounts[1] >= 2);
        QVERIFY(run.getWorld().bodies.size() <= initialBodyCount - 3);
    }

    void ballIsLostWhenPaddleMovesAway() {
        const InputLog inputs{{1, input::MovePointer{{0, 375}}}};
        Replay run = startChapter("walls/breakout");
        run.stepForward(inputs);
        run.stepForward(inputs, true);
        QVERIFY(distance(interpolateWorld(run, 0.25).findBody(2)->position, {297, 375}) < 1e-6);
        while (run.getWorld().findBody(1) && run.getWorld().frame < 2000)
            run.stepForward(inputs);
        QVERIFY(!run.getWorld().findBody(1));
        QVERIFY(distance(run.getWorld().findBody(2)->position, {70, 375}) < 1e-6);
    }

    void sensorEntryIsInterpolatedAndExported() {
        const World world = buildWorld(parseSceneFile(R"({"carom": 2, "size": [600, 400], "bodies": [
            {"shape": "circle", "position": [526, 200], "radius": 10, "velocity": [128, 0]},
            {"shape": "box", "position": [566, 200], "size": [16, 50], "sensor": "count"}]})")
                                           .chapter.scene);
        Replay run(world);
        run.stepForward({}, true);
        QCOMPARE(interpolateWorld(run, 0.2).findBody(2)->hitCount, 0);
        QCOMPARE(interpolateWorld(run, 0.3).findBody(2)->hitCount, 1);

        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        run.restoreWorld(world);
        QVERIFY(writeImpactsCsv(buffer, run, {}, 1, {}));
        QCOMPARE(buffer.data(), "time,body,other,x,y,nx,ny,impulse\n0.25,1,2,558,200,0,0,0\n"
                                "0.5,1,border,600,200,-1,0,256\n0.625,1,2,574,200,0,0,0\n");
    }

    void sensorAndFollowerAreKindsOfFixedBody() {
        World world;
        const Body& body = world.addBody({.velocity = {1, 1}});
        const auto setParameter = [&](QStringView key, double value) {
            applyInput(input::SetProperty{findParameter(EntityRef::Kind::Body, key), EntityRef::fromBody(1), value},
                       world);
        };
        setParameter(u"sensor", 1);
        setParameter(u"vx", 5);
        QVERIFY(body.isSensor() && body.velocity == Vec2{});
        setParameter(u"follows", 1);
        QVERIFY(body.followsPointer() && !body.isSensor());
        setParameter(u"fixed", 0);
        setParameter(u"fixed", 1);
        QVERIFY(body.isFixed && !body.followsPointer() && !body.isSensor());

        const QByteArray prefix =
            R"({"carom": 2, "size": [600, 400], "bodies": [{"shape": "circle", "position": [9, 9], "radius": 5, )";
        QVERIFY(
            parseSceneFile(prefix + R"("sensor": "count", "fixed": true}]})").chapter.scene.world.bodies[0].isSensor());
        for (const char* keys : {R"("sensor": "count", "follows": "x")", R"("follows": "y", "fixed": false)",
                                 R"("sensor": true)", R"("bar": -1)"})
            QVERIFY_THROWS_EXCEPTION(FileError, parseSceneFile(prefix + keys + "}]}"));
    }

    void removalUnderOneRuleIsDivergence() {
        const Chapter chapter =
            parseSceneFile(R"({"carom": 2, "size": [600, 400], "compare": "none", "border": "open", "bodies": [
            {"shape": "circle", "position": [100, 200], "radius": 5, "velocity": [900, 0]},
            {"shape": "circle", "position": [500, 200], "radius": 20, "fixed": true, "restitution": 0}]})")
                .chapter;
        QCOMPARE(computeRenderState({chapter, {}, 1}).frame->notice,
                 "Frame 1: Ball 1 is gone under one rule, and still there under the other.");
    }

    void hitTestChaptersHaveNoImpactsBetweenShapes() {
        for (const QString name : {"invisible", "moving", "ellipse", "polygon", "overlap", "separating-axis"}) {
            World world = startChapter("hit-testing/" + name).getWorld();
            world.bodies[0].position = world.bodies[1].position = world.settings.arenaSize / 2;
            const Vec2 expectedPosition = world.bodies[0].position + world.bodies[0].velocity;
            Stepper().stepWorld(world);
            QVERIFY2(distance(world.bodies[0].position, expectedPosition) < 1e-6, qPrintable(name));
        }
    }
};

QTEST_MAIN(SolidChaptersTest)
#include "solid_chapters_test.moc"
