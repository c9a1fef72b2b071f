#include "core/lesson/display_text.h"
#include "core/sim/hit_test_shape.h"
#include "tests/course/course_fixtures.h"

using namespace carom;

namespace {

bool isBodyHit(const QString& chapterId, int bodyId, Vec2 point, const char* overridesJson = "{}", int frame = 0) {
    const Timeline timeline = runChapterToFrame(frame, chapterId, overridesJson);
    return makeHitTestShape(getBody(timeline, bodyId), timeline.getWorld().settings.hitTestBug).containsPoint(point);
}

} // namespace

/// Verifies that the chapters on hit-testing and walls produce the results that their text states.
class LessonResultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rectangleHitTestExcludesEdges() {
        QVERIFY(isBodyHit("hit-testing/rectangle", 1, {201, 51}) && isBodyHit("hit-testing/rectangle", 1, {349, 199}));
        for (const Vec2 edgePoint : {Vec2{200, 100}, Vec2{350, 100}, Vec2{250, 50}, Vec2{250, 200}})
            QVERIFY(!isBodyHit("hit-testing/rectangle", 1, edgePoint));
        QVERIFY(isBodyHit("hit-testing/rectangle", 1, {400, 250}, R"({"mistake": "centre-for-corner"})"));
    }

    void rectangleResizePreservesAnchor() {
        const InputLog resizeInputs{{0, makeSetParameterInput(1, u"rectWidth", 50)},
                                    {0, makeSetParameterInput(1, u"rectHeight", 200)}};
        const Box cornerModeBounds =
            getBody(runChapterToFrame(1, "hit-testing/rectangle", "{}", resizeInputs), 1).computeBounds();
        QVERIFY(cornerModeBounds.getMin() == (Vec2{200, 50}) && cornerModeBounds.getMax() == (Vec2{250, 250}));
        const Box centerModeBounds =
            getBody(runChapterToFrame(1, "hit-testing/rectangle", R"({"origin": "centre"})", resizeInputs), 1)
                .computeBounds();
        QVERIFY(centerModeBounds.center == (Vec2{275, 125}) && centerModeBounds.halfExtents == (Vec2{25, 100}));
    }

    void circleHitTestExcludesEdge() {
        QVERIFY(isBodyHit("hit-testing/circle", 1, {274, 200}) && !isBodyHit("hit-testing/circle", 1, {275, 200}));
        QVERIFY(isBodyHit("hit-testing/circle", 1, {349, 200}, R"({"mistake": "diameter-for-radius"})"));
    }

    void hitTestIsIndependentOfDrawing() {
        QVERIFY(isBodyHit("hit-testing/invisible", 1, {100, 125}, R"({"drawShapes": false})"));
        QVERIFY(!isBodyHit("hit-testing/invisible", 1, {300, 260})); // This point is inside the drawn shape.
    }

    void hitTestTracksMovingAndPulsingShape() {
        QVERIFY(!isBodyHit("hit-testing/moving", 1, {300, 200}) &&
                isBodyHit("hit-testing/moving", 1, {300, 200}, "{}", 90));
        QCOMPARE(getBody(runChapterToFrame(60, "hit-testing/moving"), 1).shape.halfExtents.x, 55 * 1.3);
    }

    void ellipseHitTestBugsChangeResult() {
        QVERIFY(isBodyHit("hit-testing/ellipse", 1, {190, 110}) &&
                !isBodyHit("hit-testing/ellipse", 1, {190, 110}, R"({"mistake": "none"})"));
        const Vec2 majorAxisPoint = Vec2{470, 200} + computeDirection(35) * 80;
        QVERIFY(isBodyHit("hit-testing/ellipse", 2, majorAxisPoint) &&
                !isBodyHit("hit-testing/ellipse", 2, majorAxisPoint, R"({"mistake": "ignore-rotation"})"));
    }

    void polygonHitTestUsesEvenOddRule() {
        QVERIFY(isBodyHit("hit-testing/polygon", 1, {75, 150}) && !isBodyHit("hit-testing/polygon", 1, {160, 150}));
        QVERIFY(!isBodyHit("hit-testing/polygon", 2, {445, 210}));
    }

    void overlapIncludesContainment() {
        const Chapter chapter = loadChapterFixture("hit-testing/overlap");
        const std::shared_ptr<const Frame> frame = computeRenderState({chapter}).frame;
        QVERIFY((frame->panes[0].hitBodyIds == std::vector{1, 3, 4, 5, 7, 8}));
        QStringList verdicts;
        for (const Annotation& annotation : frame->panes[0].explanation.annotations)
            if (annotation.label.contains("hit: "))
                verdicts << annotation.label.section(u'\n', -1);
        QCOMPARE(verdicts, (QStringList{"hit: true", "hit: false", "hit: true", "wholly inside, hit: true"}));
    }

    void automaticTestPointHitsAndMissesEachBody() {
        for (const QString name : {"rectangle", "circle", "invisible", "moving", "ellipse", "polygon"}) {
            const SceneFile sceneFile{loadChapterFixture("hit-testing/" + name)};
            ExportSource source(sceneFile, {});
            std::map<int, int> hitCounts; // By body id; 0 counts the misses.
            for (int frame = 0; frame < 1200; frame += 10) {
                const std::vector<int> bodyIds = *source.computeRenderState(frame)->frame->panes[0].hitBodyIds;
                ++hitCounts[bodyIds.empty() ? 0 : bodyIds.front()];
            }
            QCOMPARE(hitCounts.size(), sceneFile.chapter.scene.world.bodies.size() + 1);
            for (const auto& [bodyId, count] : hitCounts)
                QVERIFY2(count >= 8, qPrintable(QStringLiteral("%1, body %2").arg(name).arg(bodyId)));
        }
    }

    void pointerKeyAndOverrideStopAutomaticTestPoint() {
        SceneFile sceneFile{loadChapterFixture("hit-testing/circle", R"({"pointer": [250, 165]})"), {}, 77};
        QVERIFY((computeRenderState(sceneFile).frame->pointer == Vec2{250, 165}));
        sceneFile.pointerOverride = {3, 4};
        QVERIFY((computeRenderState(sceneFile).frame->pointer == Vec2{3, 4}));
    }

    void movingSquareReflectsAtBorder() {
        QVERIFY(distance(getBody(runChapterToFrame(10, "walls/moving-squares"), 1).position, {113, 144}) < 1e-9);
        QVERIFY((getBody(runChapterToFrame(110, "walls/moving-squares"), 1).velocity == Vec2{3.3, 2.1}));
    }

    void tileImpactsRemoveOrConvertTiles() {
        std::map<char, int> score = runChapterToFrame(300, "walls/two-colours").getWorld().tileMap.countTilesByTeam();
        QVERIFY(score['a'] < 50 && score['b'] < 50);
        const InputLog convertInputs{{0, input::SetProperty{&getSceneParameter(u"onHit"), {}, 2}}};
        const Timeline timeline = runChapterToFrame(300, "walls/two-colours", "{}", convertInputs);
        score = timeline.getWorld().tileMap.countTilesByTeam();
        QCOMPARE(score['a'] + score['b'], 100);
        QVERIFY(timeline.getWorld().tileMap.teams !=
                runChapterToFrame(0, "walls/two-colours").getWorld().tileMap.teams);
    }

    void naiveRuleSticksInWall() {
        const Timeline timeline = runChapterToFrame(60, "walls/sticking");
        QCOMPARE(getBody(timeline, 1).hitCount, 60);
        QVERIFY(getBody(timeline, 1).position.x > 228 && getBody(timeline, 1, 1).hitCount < 5);
        QCOMPARE(timeline.getSummary().divergence->kind, Divergence::Kind::Stuck);
    }

    void shotBodyStopsAtTarget() {
        QVERIFY(distance(getBody(runChapterToFrame(200, "walls/shoot", "{}", {{0, input::ShootBody{1, {200, 250}}}}), 1)
                             .position,
                         {200, 250}) < 0.02);
    }

    void shotAnnotationsOutlastTheMotion() {
        SceneFile sceneFile = loadSource("walls/shoot");
        sceneFile.frame = 900;
        const Annotations annotations = computeRenderState(sceneFile).frame->panes[0].explanation.annotations;
        QVERIFY(annotations.size() > 3);
        QCOMPARE(annotations[0].label, "click\nball stops 0 px away");
        const auto measureLength = [&](int index) {
            return distance(annotations[index].position, annotations[index].endOrVector);
        };
        QCOMPARE(measureLength(2), measureLength(1) / 10);
        QCOMPARE(measureLength(3), measureLength(2) * 0.9);
    }

    void naiveRuleTunnelsThroughWall() {
        const Timeline timeline = runChapterToFrame(6, "walls/tunnelling");
        QVERIFY(getBody(timeline, 1).position.x < 285 && getBody(timeline, 1, 1).position.x > 315);
        QCOMPARE(timeline.getSummary().divergence->frame, 3);
        QVERIFY(DisplayText::formatDivergence(*timeline.getSummary().divergence, timeline.getWorld())
                    .contains("moved 60 px in one frame. It is 30 px wide"));
        QVERIFY(
            getBody(runChapterToFrame(7, "walls/tunnelling", "{}", {{0, makeSetParameterInput(1, u"speed", 25)}}), 1)
                .position.x > 315);
    }

    void naiveRuleMissesWallEndpoint() {
        const Timeline timeline = runChapterToFrame(7, "walls/capsule");
        QVERIFY(getBody(timeline, 1).lastHitEntity.isWall() && !getBody(timeline, 1, 1).lastHitEntity);
        QCOMPARE(timeline.getSummary().divergence->kind, Divergence::Kind::MissedGraze);
    }
};

QTEST_MAIN(LessonResultsTest)
#include "lesson_results_test.moc"
