#include "core/sim/world_statistics.h"
#include "core/solvers/stepper.h"

#include <QTest>

using namespace carom;

namespace {

World makeStickyWorld(Vec2 arenaSize) {
    World world;
    world.settings.arenaSize = arenaSize;
    world.settings.sticksBodies = true;
    return world;
}

void addBall(World& world, Vec2 position, Vec2 velocity, double mass = 1) {
    world.addBody({.position = position, .velocity = velocity, .mass = mass, .shape = Shape::makeCircle(10)});
}

void stepWorld(World& world, int stepCount) {
    for (Stepper stepper; stepCount > 0; --stepCount)
        stepper.stepWorld(world);
}

double measureGap(const World& world) {
    return distance(world.bodies[0].position, world.bodies[1].position) - 20;
}

} // namespace

class StickingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void glancingPairSharesMomentumAndStaysRigidAtWalls() {
        World world = makeStickyWorld({300, 200});
        addBall(world, {50, 100}, {4, 0});
        addBall(world, {100, 112}, {0, -0.1}, 3);
        stepWorld(world, 20);
        QCOMPARE(world.impactCount, 1);
        QVERIFY(distance(world.bodies[0].velocity, {1, -0.075}) < 1e-12);
        QVERIFY(distance(world.recentImpacts[0].second.velocityAfter, {1, -0.075}) < 1e-12);

        const Vec2 offset = world.bodies[1].position - world.bodies[0].position;
        stepWorld(world, 1500);
        QVERIFY(world.impactCount > 5);
        QVERIFY(distance(world.bodies[1].position - world.bodies[0].position, offset) < 1e-4);
        QVERIFY(std::abs(length(world.bodies[1].velocity) - length({1, -0.075})) < 1e-9);
    }

    void pairComesToRestOnFloorAsOne() {
        World world = makeStickyWorld({300, 200});
        world.settings.gravity = {0, 0.3};
        world.settings.wallRestitution = 0.5;
        addBall(world, {100, 50}, {2, 0});
        addBall(world, {140, 60}, {-2, 0});
        stepWorld(world, 400);
        QVERIFY(std::abs(measureGap(world)) < 1e-3);
        QVERIFY(std::abs(world.bodies[1].position.y - 190) < 0.05);
        QVERIFY(std::abs(world.bodies[0].position.y - 180) < 0.05);
    }

    void heapSettlesWithoutWarning() {
        World world = makeStickyWorld({200, 150});
        world.settings.gravity = {0, 0.3};
        world.settings.wallRestitution = 0.5;
        world.walls = {Segment{{0, 70}, {100, 140}}, Segment{{200, 70}, {100, 140}}};
        Rng rng{3};
        for (int index = 0; index < 12; ++index)
            addBall(world, {25.0 + 30 * (index % 6), index < 6 ? 20.0 : 50.0}, rng.generateInRange({-2, -2}, {2, 2}));
        Stepper stepper;
        while (world.frame < 400)
            QVERIFY(!stepper.stepWorld(world).warning);
        QCOMPARE(computeStatistics(world).kineticEnergy, 0.0);
    }

    void randomClustersConserveMomentumAndNeverOverlap() {
        for (std::uint32_t seed = 1; seed <= 12; ++seed) {
            World world = makeStickyWorld({4000, 4000});
            Rng rng{seed};
            for (int index = 0; index < 9; ++index) {
                const Vec2 offset = computeDirection(40 * index) * 70;
                addBall(world, Vec2{2000, 2000} + offset,
                        offset * -0.03 + rng.generateInRange({-0.4, -0.4}, {0.4, 0.4}), 1 + rng.generateIndex(5));
            }
            const WorldStatistics initial = computeStatistics(world);
            stepWorld(world, 120);
            QVERIFY(world.impactCount >= 4 && world.impactCount <= 8);
            QVERIFY(distance(computeStatistics(world).momentum, initial.momentum) < 1e-9);
            QVERIFY(distance(computeStatistics(world).centerOfMass,
                             initial.centerOfMass + initial.momentum * (120 / initial.mass)) < 1e-4);
            for (const Body& first : world.bodies)
                for (const Body& second : world.bodies)
                    QVERIFY(first.id == second.id || distance(first.position, second.position) > 20 - 1e-4);
        }
    }

    void trackKeepsBodiesInOneDimension() {
        World world;
        world.settings.hasTrack = true;
        world.settings.gravity = {0, 0.3};
        addBall(world, {100, 50}, {2, 1});
        addBall(world, {200, 300}, {});
        stepWorld(world, 100);
        QVERIFY(world.bodies[0].position.y == 200 && world.bodies[1].velocity.y == 0);
        QCOMPARE(world.bodies[1].velocity.x, 2.0);
    }
};

QTEST_APPLESS_MAIN(StickingTest)
#include "sticking_test.moc"
