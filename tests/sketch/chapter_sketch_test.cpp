#include "core/geometry/overlap.h"
#include "core/io/catalog.h"
#include "core/sim/hit_test_shape.h"
#include "core/sketch/diagnosis.h"
#include "tests/sketch/sketch_driver.h"
#include "ui/sketch_source/chapter_sketch/chapter_sketch.h"

#include <QJsonDocument>
#include <QProcess>

using namespace carom;

namespace {

using Variables = QMap<QString, QString>;

/// A chapter with `settings`, the members of a JSON object, in place of its own.
struct ChapterCase {
    ChapterCase(const QString& chapterId, const QString& settings)
        : overrides(QJsonDocument::fromJson('{' + settings.toUtf8().replace('\'', '"') + '}').object()),
          file(loadSource(chapterId, overrides)) {}

    SketchRecording makeSketch() const {
        return makeSketchRecording(generateChapterSketch(file.chapter, world).value());
    }

    QJsonObject overrides;
    SceneFile file;
    World world = buildWorld(file.chapter.scene);
};

QString readMember(const Variables& variables, qsizetype index, const QString& member) {
    const QString suffix = QStringLiteral("[%1].%2").arg(index).arg(member);
    return variables.value("balls" + suffix, variables.value("shapes" + suffix, "missing"));
}

QJsonObject makePointerInput(int tick, const char* type, Vec2 point) {
    return {{"tick", tick}, {"type", type}, {"x", point.x}, {"y", point.y}};
}

/// Returns the rows `frame,body,x,y,vx,vy` of every tenth frame, from the first, without the header.
QByteArrayList runChapter(const QString& chapterId, const QJsonObject& overrides, int frameCount) {
    QStringList arguments{"run", chapterId, "--frames", QString::number(frameCount), "--every", "10"};
    for (const QString& key : overrides.keys())
        arguments << "--set"
                  << key + u'=' +
                         QJsonDocument(QJsonArray{overrides[key]}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
    QProcess process;
    process.start(CAROM_PROGRAM, arguments);
    process.waitForFinished();
    return process.readAll().trimmed().split('\n').sliced(1);
}

void addRows(std::initializer_list<std::pair<const char*, const char*>> rows) {
    QTest::addColumn<QString>("chapterId");
    QTest::addColumn<QString>("settings");
    for (const auto& [chapterId, settings] : rows)
        QTest::addRow("%s %s", chapterId, settings) << chapterId << settings;
}

bool isOverlapping(const World& world, const Body& body) {
    return std::ranges::any_of(world.bodies, [&](const Body& other) {
        return other.id != body.id &&
               computeOverlap(body.shape, body.position, other.shape, other.position).isOverlapping;
    });
}

} // namespace

class ChapterSketchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sketchMovesAsChapterDoes_data() {
        addRows({{"walls/moving-squares", "'rule': 'none', 'gravity': [-0.02, 0.01]"},
                 {"walls/moving-squares", "'rule': 'freeze-outside'"},
                 {"walls/moving-squares", "'rule': 'flip-on-touch'"},
                 {"walls/two-colours", "'rule': 'flip-on-touch'"},
                 {"walls/two-colours",
                  "'rule': 'direction-check', 'tiles': {'size': 90, 'onHit': 'convert', 'rows': ['aab.b', 'a..bb']}"},
                 {"walls/sticking", ""},
                 {"walls/sticking", "'rule': 'direction-check'"},
                 {"walls/shoot", "'rule': 'overlap-only', 'shotShare': 0.3, 'friction': 0.02"},
                 {"walls/shoot", "'rule': 'centre-path', 'shotShare': 0.9, 'friction': 0.02, 'wallRestitution': 0.9"},
                 {"walls/tunnelling", ""},
                 {"walls/tunnelling", "'rule': 'centre-path'"},
                 {"walls/capsule", "'rule': 'centre-path', 'contact': 'centre'"},
                 {"trails/particles", "'rule': 'clamp-and-flip', 'heldForce': 0, 'gravity': [0.1, 0.2]"},
                 {"bounces/boxes", "'rule': 'look-ahead'"},
                 {"bounces/boxes", "'rule': 'look-ahead', 'contact': 'centre'"},
                 {"bounces/frame-rate", ""},
                 {"bounces/frame-rate", "'rule': 'elapsed-time'"},
                 {"bounces/two-balls", "'rule': 'negate-both'"},
                 {"bounces/two-balls", "'rule': 'overlap-only', 'restitution': 0.8"},
                 {"hit-testing/moving", ""}});
    }

    void sketchMovesAsChapterDoes() {
        QFETCH(QString, chapterId);
        QFETCH(QString, settings);
        constexpr int frameCount = 600;
        const ChapterCase chapter(chapterId, settings);
        SketchRecording recording = chapter.makeSketch();
        // A sketch of a slow chapter draws at every few ticks.
        const auto ticksPerFrame = static_cast<int>(1 / chapter.file.chapter.playbackSpeed);
        for (const TimedInput& timedInput : chapter.file.inputs)
            if (const auto* shot = std::get_if<input::ShootBody>(&timedInput.input))
                recording.tickInputs << makePointerInput((timedInput.frame + 1) * ticksPerFrame, "mousedown",
                                                         shot->targetPosition);
        SketchDriver driver(recording);
        const QByteArrayList rows = runChapter(chapterId, chapter.overrides, frameCount);
        QCOMPARE(rows.size(), (frameCount / 10 + 1) * std::ssize(chapter.world.bodies));
        for (const QByteArray& row : rows) {
            const QByteArrayList fields = row.split(',');
            const Variables variables = driver.readVariables(fields[0].toInt());
            const Vec2 position{readMember(variables, fields[1].toInt() - 1, "x").toDouble(),
                                readMember(variables, fields[1].toInt() - 1, "y").toDouble()};
            QVERIFY2(distance(position, {fields[2].toDouble(), fields[3].toDouble()}) < 0.1,
                     qPrintable(QStringLiteral("%1: got %2, %3").arg(row).arg(position.x).arg(position.y)));
        }
        QCOMPARE(driver.messages, QStringList());
    }

    void sketchIsHitWhereChapterIs_data() {
        addRows({{"hit-testing/rectangle", ""},
                 {"hit-testing/rectangle", "'origin': 'centre', 'trigger': 'click'"},
                 {"hit-testing/rectangle", "'mistake': 'centre-for-corner'"},
                 {"hit-testing/circle", ""},
                 {"hit-testing/circle", "'mistake': 'diameter-for-radius'"},
                 {"hit-testing/invisible", ""},
                 {"hit-testing/ellipse", ""},
                 {"hit-testing/ellipse", "'mistake': 'none'"},
                 {"hit-testing/ellipse", "'mistake': 'ignore-rotation'"},
                 {"hit-testing/polygon", ""},
                 {"hit-testing/overlap", ""},
                 {"hit-testing/separating-axis", ""}});
    }

    void sketchIsHitWhereChapterIs() {
        QFETCH(QString, chapterId);
        QFETCH(QString, settings);
        ChapterCase chapter(chapterId, settings);
        World& world = chapter.world;
        for (Body& body : world.bodies)
            body.velocity = {};
        SketchRecording recording = chapter.makeSketch();
        std::vector<Vec2> points;
        for (Rng rng; points.size() < 300;) {
            const Vec2 point = rng.generateInRange({}, world.settings.arenaSize);
            points.push_back({std::floor(point.x) + 0.25, std::floor(point.y) + 0.25});
            recording.tickInputs << makePointerInput(static_cast<int>(points.size()),
                                                     points.size() == 1 ? "mousedown" : "mousemove", points.back());
        }
        SketchDriver driver(recording);
        int hitCount = 0;
        for (int frame = 0; const Vec2 point : points) {
            const Variables variables = driver.readVariables(++frame);
            const bool isDragged = chapter.file.chapter.topic == Topic::Overlap;
            Body& draggedBody = world.bodies[std::max(chapter.file.chapter.initialBodyId - 1, 0)];
            if (isDragged)
                draggedBody.position += point - draggedBody.computeBounds().center;
            for (const Body& body : world.bodies) {
                const bool isHit = isDragged ? isOverlapping(world, body)
                                             : makeHitTestShape(body, world.settings.hitTestBug).containsPoint(point);
                QCOMPARE(readMember(variables, body.id - 1, "isHit"), isHit ? "true" : "false");
                hitCount += static_cast<int>(isHit);
            }
        }
        QVERIFY(hitCount > 10);
    }

    void everyChapterUnderEveryRuleRunsOrIsRefused() {
        constexpr int runInterval = 13; // Running each sketch would take minutes.
        int sketchCount = 0;
        for (const Lesson& lesson : getCourse())
            for (const Lesson::Entry& entry : lesson.chapters) {
                ChapterCase chapter(entry.source, {});
                const auto ruleCount = std::ssize(getSceneParameter(u"rule").choices);
                for (int index = 0; index < ruleCount; ++index) {
                    chapter.world.settings.rule = static_cast<CollisionRule>(index);
                    if (generateChapterSketch(chapter.file.chapter, chapter.world) && ++sketchCount % runInterval == 0)
                        QVERIFY2(!SketchDriver(chapter.makeSketch()).readVariables(5).values().contains("NaN"),
                                 qPrintable(entry.source));
                }
            }
        QVERIFY(sketchCount > 100);
    }

    void sketchOfBugGetsItsFinding() {
        const auto diagnose = [](const char* chapterId, const char* settings) {
            CanvasText text;
            PainterBackend backend(text);
            return SketchDiagnosis::formatCsvRows(
                {}, SketchDiagnosis::diagnoseSketch(ChapterCase(chapterId, settings).makeSketch(), backend, 20));
        };
        QVERIFY(diagnose("walls/tunnelling", "").startsWith(",tunnelling,3,"));
        QVERIFY(diagnose("hit-testing/circle", "'mistake': 'diameter-for-radius'").startsWith(",hitbox-mismatch,"));
        QVERIFY(diagnose("walls/sticking", "'rule': 'direction-check'").startsWith(",none,"));
    }

    void clickAddsShapeAndButtonPushes() {
        const ChapterCase chapter("trails/particles", "'rule': 'clamp-and-flip', 'keepAcceleration': true");
        SketchRecording recording = chapter.makeSketch();
        recording.tickInputs << makePointerInput(1, "mousedown", {300, 200});
        const Variables variables = SketchDriver(recording).readVariables(2);
        const auto getNumber = [&](const char* member) {
            return readMember(variables, std::ssize(chapter.world.bodies), member).toDouble();
        };
        QVERIFY(getNumber("r") >= 5 && getNumber("r") < 10);
        QCOMPARE(getNumber("mass"), getNumber("r") * 0.01);
        QVERIFY(getNumber("x") != 300 && std::abs(getNumber("x") - 300) < 1);
    }

    void unsupportedSceneNamesItsCause() {
        const auto findCause = [](const char* chapterId, const char* settings) {
            const ChapterCase chapter(chapterId, settings);
            return generateChapterSketch(chapter.file.chapter, chapter.world).error_or(QString());
        };
        QVERIFY(findCause("bounces/cradle", "").contains("exact rule"));
        QVERIFY(findCause("walls/sticking", "'border': 'wrap'").contains("solid border"));
        QVERIFY(findCause("walls/two-colours", "'rule': 'overlap-only'").contains("tiles"));
        QVERIFY(findCause("bounces/gas", "'rule': 'none'").contains("200"));
    }
};

QTEST_MAIN(ChapterSketchTest)
#include "chapter_sketch_test.moc"
