#include "core/geometry/shape_queries.h"
#include "tests/window/builder_driver.h"

using namespace carom;

namespace {

/// The items of the inspector's Sensor box.
constexpr int countingSensorIndex = 1;
constexpr int removingSensorIndex = 2;

/// Allows 2 s for a click or a drag, and 0.5 s for a key.
bool fitsInTwoMinutes(const BuilderDriver& driver) {
    qInfo("%d clicks and %d keys", driver.clickCount, driver.keyCount);
    return 2 * driver.clickCount + 0.5 * driver.keyCount < 120;
}

std::vector<Body> findFreeBodies(const World& world) {
    std::vector<Body> bodies = world.bodies;
    std::erase_if(bodies, [](const Body& body) { return body.isFixed; });
    return bodies;
}

} // namespace

/// Builds classroom scenes from the empty sandbox with clicks and keys alone, and plays them.
class SandboxScenesTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void plinkoBinsCountEveryBall() {
        BuilderDriver driver;
        driver.addBall({60, 100});
        driver.enterFieldText("Radius", "5");
        driver.clickCheckBox("Fixed");
        driver.repeatSelection("vv\t\t\t40");
        const std::vector<Body> pegs = driver.getWorld().bodies;
        QCOMPARE(pegs.size(), 13U * 3 + 12 * 2);

        driver.dragWithTool(ToolKind::Wall, {60, 300}, {60, 400});
        driver.repeatSelection("\t9\t60");
        driver.dragWithTool(ToolKind::Box, {30, 360}, {60, 400});
        driver.chooseItem("Sensor", countingSensorIndex);
        driver.repeatSelection("\t10\t60");
        const std::vector<EntityRef> bins = driver.session.getSelectedEntities();
        QCOMPARE(bins.size(), 10U);

        // No ball starts exactly above a peg, where it would come to rest.
        driver.addBall({190, 30});
        driver.enterFieldText("Radius", "6");
        driver.repeatSelection("\t12\t21.3");
        driver.enterFieldText("Gravity", "0.2");
        driver.enterFieldText("Restitution", "0.3");
        driver.enterFieldText("Wall restitution", "0.3");
        QVERIFY(fitsInTwoMinutes(driver));

        driver.playUntil(900);
        for (const Body& peg : pegs)
            QVERIFY(driver.getBody(peg.id).position == peg.position);
        const std::vector<Body> balls = findFreeBodies(driver.getWorld());
        int totalCount = 0;
        for (const EntityRef entity : bins) {
            const Body& bin = driver.getBody(entity.index);
            QCOMPARE(bin.hitCount, std::ranges::count_if(balls, [&](const Body& ball) {
                         return std::abs(ball.position.x - bin.position.x) < 30 && ball.position.y > 320;
                     }));
            totalCount += bin.hitCount;
        }
        QCOMPARE(totalCount, 12);
        QVERIFY(std::ranges::all_of(balls, [](const Body& ball) { return ball.hitCount >= 3; }));
    }

    void poolBreakScattersRackAndPocketRemovesBall() {
        BuilderDriver driver;
        driver.dragWithTool(ToolKind::Ball, {150, 200}, {160, 200});
        driver.dragWithTool(ToolKind::Ball, {400, 200}, {410, 200});
        driver.repeatSelection("vvvv");
        const std::vector<Body> rack = driver.getWorld().bodies;
        QCOMPARE(rack.size(), 16U);
        driver.addBall({10, 10});
        driver.chooseItem("Sensor", removingSensorIndex);
        driver.repeatSelection("v\t3\t2\t290\t380");
        const std::vector<EntityRef> pockets = driver.session.getSelectedEntities();
        QCOMPARE(pockets.size(), 6U);
        driver.enterFieldText("Friction", "0.01");
        driver.queueDialogKeys("\t\t\t\t\tvvv");
        driver.pressCtrlKey(Qt::Key_T);
        QVERIFY(driver.document.getChapter().clickAction == ClickAction::Shoot);
        QVERIFY(fitsInTwoMinutes(driver));

        driver.clickMouse(Vec2{350, 200});
        driver.playUntil(16);
        Vec2 momentum;
        for (const Body& ball : findFreeBodies(driver.getWorld()))
            momentum += ball.velocity * ball.mass;
        QVERIFY(driver.getBody(2).hitCount > 0);
        // Friction zeroes a speed under 0.001.
        QVERIFY(distance(momentum, {20 * std::pow(0.99, 16), 0}) < 0.001);

        const auto countPocketedBalls = [&] {
            int count = 0;
            for (const EntityRef pocket : pockets)
                count += driver.getBody(pocket.index).hitCount;
            return count;
        };
        driver.playUntil(900);
        const std::vector<Body> balls = findFreeBodies(driver.getWorld());
        QCOMPARE(std::ssize(balls) + countPocketedBalls(), 16);
        QVERIFY(std::ranges::all_of(balls, [](const Body& ball) { return length(ball.velocity) < 0.01; }));
        const auto isUndisturbed = [&](const Body& ball) { return ball.position == rack[ball.id - 1].position; };
        // The rack has gaps, so the impulse travels along its edges and can miss its interior.
        QCOMPARE_LT(std::ranges::count_if(balls, isUndisturbed), 8);

        driver.pauseAndRewind();
        driver.clickMouse(Vec2{80, 100});
        driver.playUntil(60);
        QVERIFY(!driver.getWorld().findBody(1));
        QCOMPARE(driver.getBody(pockets.front().index).hitCount, 1);
    }

    void ballAcceleratesAlongRamp() {
        BuilderDriver driver;
        driver.dragWithTool(ToolKind::Box, {300, 220}, {520, 230});
        driver.clickCheckBox("Fixed");
        driver.dragRotationHandle(30);
        driver.addBall({160, 90});
        driver.enterFieldText("Gravity", "0.2");
        driver.enterFieldText("Wall restitution", "0");
        QVERIFY(fitsInTwoMinutes(driver));

        for (const int frame : {30, 60}) {
            driver.playUntil(frame);
            const Body& ramp = driver.getBody(1);
            const Body& ball = driver.getBody(2);
            QVERIFY(distance(ball.velocity, computeDirection(30) * (0.2 * 0.5 * frame)) < 1e-3);
            QVERIFY(std::abs(computeProximity(ball.shape, ball.position, ramp.shape, ramp.position).signedDistance) <
                    0.1);
            QVERIFY((ramp.position == Vec2{300, 220}));
        }
    }
};

QTEST_MAIN(SandboxScenesTest)
#include "sandbox_scenes_test.moc"
