#include "tests/window/window_driver.h"

using namespace carom;

/// Keyboard and panel input stays enabled during a drag. It must not crash the drag, and the drag must not revert it.
class InterruptedDragTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

    static bool isNearPosition(const Body& body, Vec2 position) { return distance(body.position, position) < 3; }

private Q_SLOTS:
    void dragDoesNotReapplyUndoneEdits_data() {
        QTest::addColumn<bool>("building");
        QTest::newRow("playing") << false;
        QTest::newRow("building") << true;
    }
    void dragDoesNotReapplyUndoneEdits() {
        QFETCH(const bool, building);
        WindowDriver driver("hit-testing/overlap");
        driver.pauseAndRewind();
        if (building)
            driver.pressKey(Qt::Key_B, Qt::ControlModifier);
        driver.dragMouse(Vec2{320, 470}, Vec2{400, 470});
        QVERIFY(isNearPosition(driver.getBody(4), {370, 445}));

        driver.pressMouse(driver.mapWorldToWindow({560, 140}));
        driver.moveMouse(driver.mapWorldToWindow({530, 140}));
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier, 2);
        driver.moveMouse(driver.mapWorldToWindow({510, 140}));
        driver.releaseMouse(driver.mapWorldToWindow({510, 140}));
        QVERIFY(isNearPosition(driver.getBody(2), {510, 140}));
        QVERIFY(isNearPosition(driver.getBody(4), {290, 445}));
    }

    void selectionChangeEndsDrag() {
        WindowDriver driver("sandbox");
        driver.pressKey(Qt::Key_5, Qt::ControlModifier);
        for (const Vec2 vertex : {Vec2{100, 100}, Vec2{200, 100}, Vec2{150, 200}, Vec2{100, 100}})
            driver.clickMouse(vertex);
        driver.pressKey(Qt::Key_2, Qt::ControlModifier);
        driver.clickMouse(Vec2{400, 200});
        driver.clickMouse(Vec2{150, 130});

        driver.pressMouse(driver.mapWorldToWindow({150, 200}));
        driver.moveMouse(driver.mapWorldToWindow({150, 260}));
        driver.pressKey(Qt::Key_Tab);
        driver.moveMouse(driver.mapWorldToWindow({150, 300}));
        driver.releaseMouse(driver.mapWorldToWindow({150, 300}));
        const Body& triangle = driver.getBody(1);
        QVERIFY(distance(triangle.position + triangle.shape.getVertices().back(), {150, 260}) < 3);
        QVERIFY(driver.getBody(2).shape.kind == ShapeKind::Circle && isNearPosition(driver.getBody(2), {400, 200}));
    }

    void parameterEditsDuringDragArePreserved() {
        WindowDriver driver("hit-testing/overlap");
        driver.pauseAndRewind();
        driver.clickMouse(Vec2{560, 140});
        driver.pressKey(Qt::Key_Return, Qt::ShiftModifier);
        driver.enterFieldText("Ball 3’s radius", "55");
        driver.enterFieldText("Box 4’s width", "120");
        QCOMPARE(driver.getBody(3).shape.getRadius(), 55.0);
        QCOMPARE(driver.getBody(4).shape.halfExtents.x, 60.0);
    }
};

QTEST_MAIN(InterruptedDragTest)
#include "interrupted_drag_test.moc"
