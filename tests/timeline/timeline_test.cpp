#include "core/lesson/parameters.h"
#include "core/timeline/collision_search.h"
#include "core/timeline/step_interpolation.h"
#include "core/timeline/timeline.h"

#include <QTest>

using namespace carom;

namespace {

constexpr int frameCount = 300;

World makeRandomWorld(Rng& rng) {
    World world{.rng = {rng.generateBits()}};
    Settings& settings = world.settings;
    settings.rule =
        rng.generateIndex(2) == 0 ? CollisionRule::Exact : static_cast<CollisionRule>(rng.generateIndex(12));
    settings.restitution = settings.wallRestitution = rng.generateIndex(2) == 0 ? 1 : rng.generateFraction();
    settings.gravity = {0, rng.generateIndex(2) * 0.2};
    settings.linearDamping = rng.generateIndex(2) * 0.01;
    settings.maxButtonForce = 0.05;
    settings.keepAcceleration = rng.generateIndex(4) == 0;
    settings.trailStyle = static_cast<TrailStyle>(rng.generateIndex(5));
    settings.maxEasingFraction = rng.generateIndex(2) * 0.1;
    world.walls.push_back({rng.generateInRange({}, settings.arenaSize), rng.generateInRange({}, settings.arenaSize)});
    world.tileMap.hitAction = static_cast<TileHitAction>(rng.generateIndex(3));
    for (int tileIndex = 0; tileIndex < 8; ++tileIndex)
        world.tileMap.setTile(rng.generateIndex(12), rng.generateIndex(8), tileIndex % 2 == 0 ? 'a' : 'b');
    spawnBodies(world, {.prototype = {.team = 'a'}, .count = 12, .radiusRange = Range<double>{4, 16}, .speed = 4});
    spawnBodies(world, {.prototype = {.shape = Shape::makeBox({30, 20})}, .count = 3, .speed = 3});
    if (rng.generateIndex(2) == 0) {
        for (const int sideIndex : {0, 3})
            settings.setBorderMode(sideIndex, static_cast<BorderMode>(rng.generateIndex(3)));
        world.walls.emplace_back(Arc{{300, 200}, 120, 0, 180});
        spawnBodies(world, {.prototype = {.isFixed = true, .hitsUntilBreak = 3, .shape = Shape::makeEllipse({50, 20})},
                            .count = 3});
        spawnBodies(world, {.prototype = {.hitsUntilBreak = 6,
                                          .shape = Shape::makePolygon({{-15, -10}, {15, 0}, {-15, 10}, {-5, 0}})},
                            .count = 2,
                            .speed = 3});
    }
    return world;
}

Input makeRandomInput(Rng& rng) {
    const Vec2 point = rng.generateInRange({20, 20}, {580, 380});
    const int bodyId = 1 + rng.generateIndex(16);
    switch (rng.generateIndex(9)) {
    case 0: return input::SetProperty{&getSceneParameter(u"restitution"), {}, rng.generateFraction()};
    case 1:
        return input::SpawnBodies{std::make_shared<const Spawner>(Spawner{.count = 1, .position = point, .speed = 2})};
    case 2: return input::ShootBody{bodyId, point};
    case 3: return input::SetButton{rng.generateIndex(2) == 0};
    case 4: return input::MovePointer{point};
    case 5: return makeUpsertBodyInput({.position = point, .id = bodyId});
    case 6: return input::PaintTile{rng.generateIndex(12), rng.generateIndex(8), 'b'};
    case 7: return input::SplitBody{bodyId};
    default: return input::RemoveEntity{EntityRef::fromBody(bodyId)};
    }
}

std::uint64_t computeSequentialReplayHash(const World& initialWorld, const InputLog& inputs, int frame,
                                          std::optional<CollisionRule> rule = {}) {
    Replay replay = Replay::fromStart(initialWorld, inputs, rule);
    while (replay.getWorld().frame < frame)
        replay.stepForward(inputs);
    return computeHash(replay.getWorld());
}

void recordInput(Timeline& timeline, Input input) {
    const int frame = timeline.getFrame();
    timeline.replaceInputs({countInputsThrough(timeline.getInputs(), frame), {{frame, std::move(input)}}});
}

World makeBallAndWallWorld() {
    World world;
    world.addBody({.position = {100, 100}, .velocity = {4, 0}});
    world.walls.push_back({{276.6, 0}, {276.6, 400}});
    return world;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void interpolationFollowsWrappingBody() {
        World world;
        world.settings.borderModes.fill(BorderMode::Wrap);
        world.addBody({.position = {590, 100}, .velocity = {40, 0}});
        Replay replay(world);
        replay.stepForward({}, true);
        QVERIFY((interpolateWorld(replay, 0.125, true).bodies[0].position == Vec2{595, 100}));
        QVERIFY((interpolateWorld(replay, 0.5, true).bodies[0].position == Vec2{10, 100}));
        QVERIFY((computeStepPath(replay, 1).back() == Vec2{630, 100}));
    }

    void interpolationRemovesBodiesAtTheirTimes() {
        World world;
        world.settings.setBorderMode(3, BorderMode::Open);
        world.addBody({.position = {100, 100}, .isFixed = true, .hitsUntilBreak = 1});
        world.addBody({.position = {300, 380}, .velocity = {0, 40}});
        world.addBody({.position = {130, 100}, .velocity = {-40, 0}});
        Replay replay(world);
        replay.stepForward({}, true);
        QCOMPARE(replay.getWorld().bodies.size(), 1U);
        QCOMPARE(interpolateWorld(replay, 0.25, true).bodies.size(), 3U);
        const World midpointWorld = interpolateWorld(replay, 0.5, true);
        QVERIFY(!midpointWorld.findBody(1));
        QVERIFY(distance(midpointWorld.findBody(2)->position, {300, 400}) < 1e-6);
        QVERIFY(distance(midpointWorld.findBody(3)->position, {130, 100}) < 1e-6);
        QVERIFY(!interpolateWorld(replay, 0.8, true).findBody(2));
        QVERIFY(distance(computeStepPath(replay, 2).back(), {300, 410}) < 1e-6);
    }

    void randomSeeksMatchSequentialReplay() {
        for (std::uint32_t seed = 1; seed <= 60; ++seed) {
            Rng rng{seed};
            const World initialWorld = makeRandomWorld(rng);
            const std::size_t memoryBudget = seed % 3 == 0 ? 150'000 : Timeline::defaultByteBudget;
            Timeline timeline(initialWorld, {}, CollisionRule::Exact, memoryBudget);
            for (int iteration = 0; iteration < 16; ++iteration) {
                const int frame =
                    rng.generateIndex(3) == 0 ? std::max(0, timeline.getFrame() - 1) : rng.generateIndex(frameCount);
                for (int seekCount = 0; seekCount == 0 || timeline.getFrame() != frame; ++seekCount)
                    timeline.seekToFrame(frame, [&] { return rng.generateIndex(40) == 0; });
                if (rng.generateIndex(3) == 0)
                    recordInput(timeline, makeRandomInput(rng));
                else if (rng.generateIndex(2) == 0)
                    timeline.replaceInputs(
                        {countInputsThrough(timeline.getInputs(), frame - 1), {{frame, makeRandomInput(rng)}}});
                timeline.seekToFrame(frame);
                QVERIFY2(computeHash(timeline.getWorld()) ==
                             computeSequentialReplayHash(initialWorld, timeline.getInputs(), frame),
                         qPrintable(QString::number(seed)));
            }
            QCOMPARE(computeHash(timeline.getRuns()[1].getWorld()),
                     computeSequentialReplayHash(initialWorld, timeline.getInputs(), timeline.getFrame(),
                                                 CollisionRule::Exact));
        }
    }

    void historyStaysWithinMemoryBudget() {
        constexpr std::size_t memoryBudget = 400'000;
        Rng rng;
        World initialWorld = makeRandomWorld(rng);
        initialWorld.settings = {.trailStyle = TrailStyle::Line};
        Timeline timeline(initialWorld, {}, {}, memoryBudget);
        for (int frame = 0; frame < 8000; frame += 7) {
            timeline.seekToFrame(frame);
            QVERIFY(timeline.getByteCount() <= memoryBudget + 2 * static_cast<std::size_t>(frame + 1));
        }
        timeline.seekToFrame(1234);
        QCOMPARE(computeHash(timeline.getWorld()), computeSequentialReplayHash(initialWorld, {}, 1234));
    }

    void collisionSearchReturnsTimeOfImpact() {
        Timeline timeline(makeBallAndWallWorld(), {});
        const std::optional<Impact> impact = findNextImpact(timeline.getRuns()[0], {}, 0, 1);
        QVERIFY(impact);
        QCOMPARE(computeFrameTime(*impact, timeline.getWorld().settings), 41.65);
        timeline.seekToFrame(80);
        QCOMPARE(findPreviousImpactTime(timeline.getRuns()[0], 80, 1).value_or(0), 41.65);
        QVERIFY(timeline.getSummary().hasImpactBetween(42, 42));
        QVERIFY(!timeline.getSummary().hasImpactBetween(0, 41));
        timeline.seekToFrame(42);
        QVERIFY(!findPreviousImpactTime(timeline.getRuns()[0], 41.65, 0));
    }

    void collisionSearchPreservesComparisonRule() {
        const InputLog inputs{
            {10, input::SetProperty{&getSceneParameter(u"rule"), {}, static_cast<int>(CollisionRule::None)}}};
        const Timeline timeline(makeBallAndWallWorld(), inputs, CollisionRule::Exact);
        QVERIFY(!findNextImpact(timeline.getRuns()[0], inputs, 0, 1));
        const std::optional<Impact> impact = findNextImpact(timeline.getRuns()[1], inputs, 0, 1);
        QVERIFY(impact);
        QCOMPARE(impact->time, 41.65);
    }

    void stepInterpolationMatchesExactTrajectory() {
        World initialWorld = makeBallAndWallWorld();
        initialWorld.settings.gravity = {0, 0.1};
        Timeline timeline(initialWorld, {});
        timeline.seekToFrame(42);
        for (const double fraction : {0.1, 0.5, 0.65, 0.8, 1.0}) {
            World expectedWorld = initialWorld;
            expectedWorld.settings.dt = 41 + fraction;
            Stepper().stepWorld(expectedWorld);
            QVERIFY(distance(interpolateWorld(timeline.getRuns()[0], fraction).bodies[0].position,
                             expectedWorld.bodies[0].position) < 1e-9);
        }
        QVERIFY(interpolateWorld(timeline.getRuns()[0], 0.65, false).bodies[0].velocity.x > 0);
        QVERIFY(interpolateWorld(timeline.getRuns()[0], 0.65, true).bodies[0].velocity.x < 0);
        QCOMPARE(computeStepPhases(timeline.getRuns()[0], 0).size(), 5U);
    }

    void newInputInvalidatesLaterSamples() {
        Timeline timeline(makeBallAndWallWorld(), {});
        timeline.seekToFrame(30);
        timeline.startSampling(1);
        QVERIFY(timeline.collectSamples());
        QCOMPARE(timeline.getSampleBuffer().getSamples().at(20).getBody(1)->position.x, 180.0);
        timeline.seekToFrame(10);
        recordInput(timeline, input::ShootBody{1, {100, 100}});
        timeline.seekToFrame(25);
        QVERIFY(timeline.collectSamples());
        QCOMPARE(timeline.getSampleBuffer().getSamples().at(20).getBody(1)->position.x, 140.0);
        QCOMPARE(timeline.getSampleBuffer().getSamples().back().frame, 25);
    }
};

QTEST_APPLESS_MAIN(TimelineTest)
#include "timeline_test.moc"
