#include "core/explain/explain.h"
#include "core/io/file_io.h"
#include "core/practice/answer_runner.h"
#include "core/practice/value_codec.h"
#include "tests/course/course_fixtures.h"

#include <QFile>
#include <QJsonArray>

using namespace carom;

namespace {

/// Returns what the body of a function returns.
const QString evaluatorCode = R"(
    function evaluate(body) { return new Function(`{${body}\n}`)(); }
)";

/// Every kind of fixed body, wall and border, with a free body of each shape.
const QByteArray mixedSceneJson = R"({"carom": 2, "size": [300, 240], "wallRestitution": 0.9, "pointer": [260, 200],
    "border": {"left": "wrap", "right": "wrap", "bottom": "open"},
    "walls": [{"centre": [150, 100], "radius": 50, "arc": [20, 160]}],
    "bodies": [
        {"shape": "box", "position": [40, 220], "size": [90, 12], "follows": "x", "followSpeed": 3},
        {"shape": "box", "position": [60, 60], "size": [60, 30], "fixed": true, "breaksAfter": 1},
        {"shape": "circle", "position": [240, 60], "radius": 25, "sensor": "remove"},
        {"shape": "ellipse", "position": [150, 30], "size": [90, 40], "sensor": "count"},
        {"shape": "circle", "position": [60, 110], "radius": 8, "velocity": [1, -9], "restitution": 0.7},
        {"shape": "circle", "position": [240, 130], "radius": 8, "velocity": [1, -11]},
        {"shape": "ellipse", "position": [280, 170], "size": [30, 14], "angle": 30, "velocity": [13, -1]},
        {"shape": "box", "position": [150, 100], "size": [20, 12], "angle": 20, "velocity": [1, 7], "breaksAfter": 2},
        {"shape": "polygon", "position": [60, 170], "points": [[-9, -6], [12, 0], [0, 11]], "velocity": [1, 6]},
        {"shape": "circle", "position": [220, 190], "radius": 8, "velocity": [2, 9]}]})";

Chapter parseChapter(const QByteArray& keysJson) {
    return parseSceneFile(R"({"carom": 2, "size": [600, 400], )" + keysJson + '}').chapter;
}

Explanation explainFrame(Timeline& timeline, Topic topic, int frame, std::size_t runIndex = 0) {
    timeline.seekToFrame(frame);
    const Replay& run = timeline.getRuns()[runIndex];
    return buildExplanation({topic, run, run.getWorld(), EntityRef::fromBody(1)});
}

const QByteArray tunnelingKeysJson = R"("rule": "overlap-only", "compare": "exact", "why": "sweep",
    "walls": [{"from": [300, 100], "to": [300, 300]}],
    "bodies": [{"shape": "circle", "position": [450, 200], "radius": 15, "velocity": [-60, 0]}])";

} // namespace

/// Evaluates the explanation panel's code on the real p5.js, and compares each line's value with the core's value.
class ExplanationCodeTest : public QObject {
    Q_OBJECT

    practice::Exercise evaluator_{.spec = {.functionName = "evaluate"}};
    practice::AnswerWorker worker_;
    std::optional<practice::AnswerRunner> runner_;
    int comparedValueCount_ = 0;

    /// Returns a description of the script error or the first mismatched line, or an empty string if all values match.
    QString findMismatch(const Explanation& explanation) {
        QString prologue;
        for (const auto& [name, value] : explanation.builtInVariables)
            prologue += QStringLiteral("const %1 = %2;").arg(name).arg(value, 0, 'g', 17);
        QString instrumentedProgram = prologue + "const seen = [];" + explanation.formatDeclarations();
        for (int i = 0; i < std::ssize(explanation.lines); ++i) {
            CodeLine line = explanation.lines[i];
            if (!std::holds_alternative<std::monostate>(line.value))
                line.expression = QStringLiteral("(seen[%1] = %2)").arg(QString::number(i), line.expression);
            instrumentedProgram += line.formatCode() + '\n';
        }
        const std::vector<practice::NamedArguments> calls{{{"body", prologue + explanation.formatProgram()}},
                                                          {{"body", instrumentedProgram + "return seen;"}}};
        const practice::CallResults results = runner_->callFunction(calls);
        if (results.error)
            return results.error->message + '\n' + explanation.formatProgram();
        for (int i = 0; i < std::ssize(explanation.lines); ++i) {
            const CodeLine& line = explanation.lines[i];
            const QJsonValue actual = results.values[1][i];
            const bool isEvaluated = !actual.isUndefined() && !actual.isNull();
            const double* expectedNumber = std::get_if<double>(&line.value);
            const bool* expectedBoolean = std::get_if<bool>(&line.value);
            comparedValueCount_ += isEvaluated ? 1 : 0;
            if ((expectedNumber && !(std::abs(actual.toDouble(std::nan("")) - *expectedNumber) <=
                                     1e-6 * (1 + std::abs(*expectedNumber)))) ||
                (expectedBoolean && isEvaluated && actual != *expectedBoolean))
                return line.formatCode() + " gave " + practice::formatResult(actual) + " in\n" +
                       explanation.formatProgram();
        }
        return {};
    }

    QString findMismatchInChapter(const Chapter& chapter, int frameCount) {
        Rng rng;
        Timeline timeline = makeChapterTimeline(
            chapter, {{0, input::SetButton{true}}, {2, input::ShootBody{1, {300, 390}}}, {9, input::SetButton{false}}});
        for (int frame = 0; frame < frameCount && !timeline.getWorld().bodies.empty(); ++frame) {
            timeline.seekToFrame(frame);
            for (const Replay& run : timeline.getRuns()) {
                const World& world = run.getWorld();
                const EntityRef focusEntity =
                    EntityRef::fromBody(world.bodies[rng.generateIndex(static_cast<int>(world.bodies.size()))].id);
                std::vector<std::optional<StepPhase>> phases{std::nullopt};
                for (const StepPhase& phase : run.getLog().impacts.empty() && frame % 16 != 1
                                                  ? std::vector<StepPhase>()
                                                  : computeStepPhases(run, 0))
                    if (phase.kind == StepPhase::Kind::Reflect || phase.kind == StepPhase::Kind::Move)
                        phases.emplace_back(phase);
                for (const std::optional<StepPhase>& phase : phases)
                    if (QString mismatch =
                            findMismatch(buildExplanation({chapter.topic, run, world, focusEntity,
                                                           rng.generateInRange({}, world.settings.arenaSize), phase}));
                        !mismatch.isEmpty())
                        return QStringLiteral("frame %1: %2").arg(frame).arg(mismatch);
            }
        }
        return {};
    }

    /// Explains each body that a step starts with, as a whole and in each phase, on the world that the phase shows.
    QString findMismatchInStep(const Replay& run, std::span<const Topic> topics, QStringList& summaries) {
        for (const Body& body : run.getPreviousWorld().bodies) {
            std::vector<Explanation> explanations;
            for (const Topic topic : topics)
                explanations.push_back(buildExplanation({topic, run, run.getWorld(), EntityRef::fromBody(body.id)}));
            for (const StepPhase& phase : computeStepPhases(run, body.id)) {
                const World world = interpolateWorld(run, phase.fraction, phase.kind >= StepPhase::Kind::Reflect);
                explanations.push_back(buildExplanation({Topic::Collision, run, world, {}, {}, phase}));
            }
            QSet<QString> programs;
            for (const Explanation& explanation : explanations) {
                summaries << explanation.summary;
                if (programs.contains(explanation.formatProgram()))
                    continue;
                programs << explanation.formatProgram();
                if (QString mismatch = findMismatch(explanation); !mismatch.isEmpty())
                    return QStringLiteral("frame %1, body %2: %3").arg(run.getWorld().frame).arg(body.id).arg(mismatch);
            }
        }
        return {};
    }

    /// Checks the first few of the steps up to `lastFrame` in which something happens, and every 16th step.
    QString findMismatchInWorld(const World& world, int lastFrame, int maxEventCount, QStringList& summaries) {
        constexpr std::array topics{Topic::Collision, Topic::Sweep,  Topic::Overlap, Topic::Move,
                                    Topic::Force,     Topic::Border, Topic::HitSide};
        Replay run(world);
        while (run.getWorld().frame < lastFrame && maxEventCount > 0) {
            run.stepForward({}, true);
            const StepLog& log = run.getLog();
            const bool hasWrapped = std::ranges::any_of(run.getWorld().bodies, [&](const Body& body) {
                return distance(body.position, run.getPreviousWorld().findBody(body.id)->position) > 200;
            });
            const bool hasEvent =
                hasWrapped || !log.impacts.empty() || !log.removals.empty() || !log.sensorEntries.empty();
            maxEventCount -= hasEvent ? 1 : 0;
            if (hasEvent || run.getWorld().frame % 16 == 1)
                if (QString mismatch = findMismatchInStep(run, topics, summaries); !mismatch.isEmpty())
                    return mismatch;
        }
        return {};
    }

private Q_SLOTS:
    void initTestCase() {
        ScriptProcess::setProgramPath(CAROM_PROGRAM);
        runner_.emplace(evaluator_, evaluatorCode, worker_);
    }

    void codeMatchesCoreForEveryShape_data() {
        QTest::addColumn<QByteArray>("sceneJson");
        QFile file(CAROM_TESTS_DIR "/cases/shapes.json");
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const QJsonArray cases = QJsonDocument::fromJson(file.readAll()).array();
             const QJsonValue testCase : cases)
            QTest::newRow(qPrintable(testCase["name"].toString()))
                << QJsonDocument(testCase["scene"].toObject()).toJson();
    }

    void codeMatchesCoreForEveryShape() {
        QFETCH(QByteArray, sceneJson);
        World world = buildWorld(parseSceneFile(sceneJson).chapter.scene);
        comparedValueCount_ = 0;
        for (const CollisionRule rule : {CollisionRule::Exact, CollisionRule::OverlapOnly}) {
            world.settings.rule = rule;
            QStringList summaries;
            const QString mismatch = findMismatchInWorld(world, 100, 3, summaries);
            QVERIFY2(mismatch.isEmpty(), qPrintable(mismatch));
        }
        QVERIFY(comparedValueCount_ > 20);
    }

    void codeMatchesCoreForEveryBodyKeyAndRule() {
        World world = buildWorld(parseSceneFile(mixedSceneJson).chapter.scene);
        for (int rule = 0; rule < std::ssize(getSceneParameter(u"rule").choices); ++rule) {
            world.settings.rule = static_cast<CollisionRule>(rule);
            QStringList summaries;
            const QString mismatch = findMismatchInWorld(world, 40, rule == 0 ? 40 : 7, summaries);
            QVERIFY2(mismatch.isEmpty(), qPrintable(getEnumEntry(world.settings.rule).key + (' ' + mismatch)));
            if (world.settings.rule != CollisionRule::Exact)
                continue;
            for (const char* expectedText :
                 {"Brick 2 broke", "Ball 6 entered Sensor 3", "Ball 10 left the arena", "Box 8 hit Arc 1",
                  "Ellipse 7 crossed the right border", "Polygon 9 hit Paddle 1", "counted by Sensor 4"})
                QVERIFY2(!summaries.filter(expectedText).isEmpty(), expectedText);
        }
    }

    void codeMatchesCoreInEveryChapter_data() { addChapterRows(); }

    void codeMatchesCoreInEveryChapter() {
        QFETCH(QString, id);
        Chapter chapter = loadChapterFixture(id);
        comparedValueCount_ = 0;
        QCOMPARE(findMismatchInChapter(chapter, 110), QString());
        QVERIFY(comparedValueCount_ > 50 || chapter.startsInEditMode || id == u"trails/fading");
    }

    void codeMatchesCoreForEveryRuleAndBug() {
        for (const EnumEntry& rule : getSceneParameter(u"rule").choices) {
            for (const QString chapterId : {"bounces/table", "walls/two-colours"}) {
                const QString mismatch =
                    findMismatchInChapter(loadSource(chapterId, {{"rule", rule.key}, {"friction", 0}}).chapter, 100);
                QVERIFY2(mismatch.isEmpty(), qPrintable(chapterId + ' ' + rule.key + ' ' + mismatch));
            }
        }
        for (const EnumEntry& bug : getSceneParameter(u"mistake").choices)
            for (const QString chapterId : {"hit-testing/invisible", "hit-testing/ellipse"})
                QCOMPARE(findMismatchInChapter(
                             loadSource(chapterId, {{"mistake", bug.key}, {"origin", "centre"}}).chapter, 60),
                         QString());
    }

    void lookAheadVerdictNamesDistantBorder() {
        World initialWorld{.settings = {.rule = CollisionRule::LookAhead}};
        initialWorld.addBody({.position = {250, 200}, .velocity = {400, 0}});
        Replay run(initialWorld);
        run.stepForward({}, true);
        const Explanation explanation = buildExplanation({Topic::Collision, run, run.getWorld()});
        QCOMPARE(findMismatch(explanation), QString());
        QCOMPARE(explanation.summary, "At frame 1, the test finds that Ball 1 has hit the right border.");
    }

    void explanationStaysOnLatestEvent_data() {
        QTest::addColumn<QByteArray>("keysJson");
        QTest::addColumn<int>("runIndex");
        QTest::addColumn<int>("eventFrame");
        QTest::addColumn<int>("laterFrame");
        QTest::addColumn<QString>("expectedSummary");
        QTest::addColumn<QString>("expectedCode");
        const QByteArray ballJson =
            R"("bodies": [{"shape": "circle", "position": [565, 200], "radius": 10, "velocity": [2, 0]}])";
        QTest::newRow("tunneling") << tunnelingKeysJson << 0 << 3 << 9
                                   << "At frame 3, Ball 1 passed through Wall 1 between two tests."
                                   << "if (distanceToWall < radius) {";
        QTest::newRow("leaving a wall is no miss") << QByteArray(tunnelingKeysJson).replace("-60", "-25") << 0 << 6 << 9
                                                   << "At frame 6, the test finds that Ball 1 has hit Wall 1."
                                                   << "if (distanceToWall < radius) {";
        QTest::newRow("sweep") << tunnelingKeysJson << 1 << 3 << 9 << "At frame 2.25, Ball 1 hit Wall 1."
                               << "let hitTime = gap / speedIntoWall;";
        QTest::newRow("graze") << QByteArray(R"("rule": "centre-path", "why": "sweep",
            "walls": [{"from": [300, 210], "to": [300, 300]}],
            "bodies": [{"shape": "circle", "position": [450, 200], "radius": 15, "velocity": [-60, 0]}])")
                               << 0 << 3 << 6 << "At frame 3, Ball 1 grazes Wall 1, but its centre misses it."
                               << "&& alongWall >= 0 && alongWall <= 1) {";
        QTest::newRow("bounce") << ballJson << 0 << 13 << 200 << "At frame 12.5, Ball 1 hit the right border."
                                << "vx = -restitution * vx;";
        QTest::newRow("two balls, then the border")
            << QByteArray(R"("bodies": [{"shape": "circle", "position": [75, 200], "radius": 10, "velocity": [2, 0]},
                {"shape": "circle", "position": [100, 200], "radius": 10, "mass": 1000}])")
            << 0 << 3 << 70 << "At frame 2.5, Ball 1 hit Ball 2." << "vx2 += impulse / mass2;";
        QTest::newRow("floor, then a side") << QByteArray(R"("gravity": [0, 1], "wallRestitution": 0.5,
                "bodies": [{"shape": "circle", "position": [550, 190], "radius": 10, "velocity": [1.6, 0.5]}])")
                                            << 0 << 20 << 30 << "At frame 19.51, Ball 1 hit the bottom border."
                                            << "let bounceHeight = sq(restitution) * dropHeight;";
        QTest::newRow("two blocks") << QByteArray(
                                           R"("bodies": [{"shape": "box", "position": [20, 200], "size": [20, 20]},
                {"shape": "box", "position": [45.5, 200], "size": [20, 20], "velocity": [-1, 0]}])")
                                    << 0 << 26 << 100 << "At frame 25.5, Box 1 hit Box 2." << "let collisionCount = 2;";
        QTest::newRow("naive bounce") << R"("rule": "flip-on-touch", )" + ballJson << 0 << 14 << 200
                                      << "At frame 14, the test finds that Ball 1 has hit the right border."
                                      << "vx *= -1;";
        QTest::newRow("wrap") << R"("why": "border", "border": {"left": "wrap", "right": "wrap"}, )" + ballJson << 0
                              << 18 << 200
                              << "At frame 18, Ball 1 crossed the right border, and came back on the opposite side."
                              << "nextX -= width;";
        QTest::newRow("removal") << R"("why": "border", "border": {"right": "open"}, )" + ballJson << 0 << 23 << 200
                                 << "At frame 23, Ball 1 was wholly past the right border, and was removed."
                                 << "balls.splice(index, 1);";
        QTest::newRow("finish") << R"("why": "move", "rule": "per-frame", )" + ballJson << 0 << 13 << 200
                                << "At frame 13, Ball 1 moves 2 px in a draw() of 16.67 ms."
                                << "x = constrain(x, radius, width - radius);";
    }

    void explanationStaysOnLatestEvent() {
        QFETCH(QByteArray, keysJson);
        QFETCH(int, runIndex);
        QFETCH(int, eventFrame);
        QFETCH(int, laterFrame);
        QFETCH(QString, expectedSummary);
        QFETCH(QString, expectedCode);
        const Chapter chapter = parseChapter(keysJson);
        Timeline timeline = makeChapterTimeline(chapter);
        const Explanation explanation = explainFrame(timeline, chapter.topic, laterFrame, runIndex);
        QCOMPARE(explanation.summary, expectedSummary);
        QVERIFY2(explanation.formatProgram().contains(expectedCode), qPrintable(explanation.formatProgram()));
        QCOMPARE(findMismatch(explanation), QString());
        QCOMPARE(explainFrame(timeline, chapter.topic, eventFrame, runIndex).formatProgram(),
                 explanation.formatProgram());
        QCOMPARE_NE(explainFrame(timeline, chapter.topic, eventFrame - 1, runIndex).summary, expectedSummary);
    }

    void explanationStaysOnLatestClick() {
        const Chapter chapter = parseChapter(R"("friction": 0.1, "heldForce": 0.01,
            "bodies": [{"shape": "circle", "position": [100, 100], "radius": 10}])");
        Timeline shotTimeline = makeChapterTimeline(chapter, {{5, input::ShootBody{1, {200, 250}}}});
        const Explanation shot = explainFrame(shotTimeline, Topic::Friction, 300);
        QCOMPARE(shot.summary, "At frame 5, a click at (200, 250) px shot Ball 1.");
        QCOMPARE(std::get<double>(shot.lines.back().value), 250);
        QCOMPARE(findMismatch(shot), QString());
        Timeline forceTimeline =
            makeChapterTimeline(chapter, {{5, input::SetButton{true}}, {9, input::SetButton{false}}});
        QVERIFY(explainFrame(forceTimeline, Topic::Force, 300).summary.startsWith("At frame 9, one force acts"));
    }

    void editDiscardsEventThatNoLongerHappens() {
        Timeline timeline = makeChapterTimeline(parseChapter(tunnelingKeysJson));
        QVERIFY(explainFrame(timeline, Topic::Sweep, 6).summary.contains("passed through"));
        timeline.replaceInputs({0, {{1, makeSetParameterInput(1, u"radius", 40)}}});
        QCOMPARE(explainFrame(timeline, Topic::Sweep, 6).summary,
                 "At frame 2, the test finds that Ball 1 has hit Wall 1.");
    }

    void explanationIsIndependentOfEarlierSeeks_data() { addChapterRows(); }

    void explanationIsIndependentOfEarlierSeeks() {
        QFETCH(QString, id);
        const Chapter chapter = loadChapterFixture(id, R"({"count": 20})");
        const int frameCount = 140;
        Timeline playedTimeline = makeChapterTimeline(chapter);
        QStringList expectedTexts;
        const auto formatFrame = [&](Timeline& timeline, int frame) {
            const Explanation explanation = explainFrame(timeline, chapter.topic, frame);
            return explanation.summary + explanation.formatProgram();
        };
        for (int frame = 0; frame <= frameCount; ++frame)
            expectedTexts << formatFrame(playedTimeline, frame);
        Timeline soughtTimeline = makeChapterTimeline(chapter);
        for (const int frame : {frameCount, 139, 3, 64, 65, 130, 2, 97, 96, 31})
            QCOMPARE(formatFrame(soughtTimeline, frame), expectedTexts[frame]);
    }

    void valuesAreSubstitutedForIdentifiers() {
        const Chapter chapter = loadChapterFixture("hit-testing/rectangle");
        const Timeline timeline = makeChapterTimeline(chapter);
        const Explanation explanation =
            buildExplanation({Topic::Hit, timeline.getRuns()[0], timeline.getWorld(), {}, {212, 200.001}});
        QCOMPARE(explanation.lines[1].formatCode(), "let hit = mouseX > x");
        QCOMPARE(explanation.lines[1].substitutedExpression, "212 > 200");
        QCOMPARE(explanation.lines[4].substitutedExpression, "200.001 < 50 + 150");
        QCOMPARE(explanation.isHit, false);
    }
};

QTEST_GUILESS_MAIN(ExplanationCodeTest)
#include "explanation_code_test.moc"
