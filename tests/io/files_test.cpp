#include "core/io/csv.h"
#include "core/io/file_io.h"
#include "core/io/json_text.h"
#include "core/io/scene_file_reader.h"
#include "core/io/scene_file_writer.h"
#include "core/io/scene_json.h"
#include "core/source/run_csv.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace carom;

namespace {

const QString fixturePath = CAROM_TESTS_DIR "/fixtures/version-1.carom";
const QString versionTwoFixturePath = CAROM_TESTS_DIR "/fixtures/version-2.carom";
const QString labFixturePath = CAROM_TESTS_DIR "/fixtures/lab.carom";

QString captureErrorMessage(const std::function<void()>& operation) {
    try {
        operation();
    } catch (const FileError& error) {
        return error.message;
    }
    return {};
}

QByteArray makeSceneJson(const char* jsonMembers) {
    return QByteArray(R"({"carom": 1, "size": [600, 400], )") + jsonMembers + '}';
}

QByteArray makeSceneJsonWithBody(const char* jsonMembers) {
    return makeSceneJson(QByteArray(R"("bodies": [{"shape": "circle", "position": [1, 2], "radius": 1}, {)") +
                         jsonMembers + "}]");
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir temporaryDirectory_;

    QString writeSceneFile(const QByteArray& bytes) const {
        QString path = temporaryDirectory_.filePath("scène é.carom");
        writeAtomically(path, bytes);
        return path;
    }

private Q_SLOTS:
    void fixturesUseEverySceneKey() {
        const QJsonObject versionOneJson = parseJson(readTextFile(fixturePath, maxSceneFileBytes));
        const QJsonObject versionTwoJson = parseJson(readTextFile(versionTwoFixturePath, maxSceneFileBytes));
        const QJsonObject labJson = parseJson(readTextFile(labFixturePath, maxSceneFileBytes));
        for (const char* key : collectSceneKeys())
            QVERIFY2(versionOneJson.contains(key) || versionTwoJson.contains(key) || labJson.contains(key), key);
    }

    void versionTwoFixtureLoadsWithoutLoss() {
        const QJsonObject expectedJson = parseJson(readTextFile(versionTwoFixturePath, maxSceneFileBytes));
        QCOMPARE(QJsonDocument(toJson(loadSceneFile(versionTwoFixturePath))).toJson(),
                 QJsonDocument(expectedJson).toJson());
    }

    void labFixtureLoadsWithoutLoss() {
        const QJsonObject expectedJson = parseJson(readTextFile(labFixturePath, maxSceneFileBytes));
        QCOMPARE(QJsonDocument(toJson(loadSceneFile(labFixturePath))).toJson(), QJsonDocument(expectedJson).toJson());
    }

    void versionOneFixtureLoadsWithoutLoss() {
        QJsonObject expectedJson = parseJson(readTextFile(fixturePath, maxSceneFileBytes));
        expectedJson["carom"] = formatVersion;
        const SceneFile sceneFile = loadSceneFile(fixturePath);
        QCOMPARE(QJsonDocument(toJson(sceneFile)).toJson(), QJsonDocument(expectedJson).toJson());

        Replay replay = Replay::fromStart(buildWorld(sceneFile.chapter.scene), sceneFile.inputs);
        while (replay.getWorld().frame < sceneFile.frame)
            replay.stepForward(sceneFile.inputs);
        QCOMPARE(replay.getWorld().bodies.size(), 12U);
        QCOMPARE(computeHash(replay.getWorld()), 16120396816166560795U);
    }

    void saveAndLoadRoundTripIsLossless() {
        const QString path = temporaryDirectory_.filePath("again.carom");
        saveSceneFile(loadSceneFile(fixturePath), path);
        QCOMPARE(toJson(loadSceneFile(path)), toJson(loadSceneFile(fixturePath)));
    }

    void serializationPreservesExtremeShapeSizes() {
        for (const char* jsonMembers : {R"("shape": "circle", "position": [0, 0], "radius": 1e6)",
                                        R"("shape": "box", "position": [0, 0], "size": [1e6, 0.01])"}) {
            const SceneFile sceneFile = loadSceneFile(writeSceneFile(makeSceneJsonWithBody(jsonMembers)));
            QCOMPARE(toJson(mergeEditsIntoScene(sceneFile)), toJson(sceneFile));
        }
    }

    void encodingsAndLineEndingsParseIdentically() {
        const QString text = readTextFile(fixturePath, maxSceneFileBytes);
        const QString crlfText = QString(text).replace("\n", "\r\n");
        const auto encodeWithBom = [&](QStringConverter::Encoding encoding) {
            return QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(crlfText));
        };
        QLocale::setDefault(QLocale(QLocale::German));
        for (const QByteArray& bytes :
             {crlfText.toUtf8(), encodeWithBom(QStringConverter::Utf8), encodeWithBom(QStringConverter::Utf16LE),
              encodeWithBom(QStringConverter::Utf16BE), "\n\t" + text.toUtf8() + "\n\n"})
            QCOMPARE(toJson(loadSceneFile(writeSceneFile(bytes))), toJson(loadSceneFile(fixturePath)));
        QLocale::setDefault(QLocale::c());
    }

    void noBreakSpaceIsWhitespaceOutsideStrings() {
        const QByteArray json = makeSceneJson("  \"title\" : \"5\\\" by 3 m\" ,\n \"dt\": 2").replace(" ", "\u00A0");
        const Chapter chapter = loadSceneFile(writeSceneFile(json)).chapter;
        QCOMPARE(chapter.title, QString("5\"\u00A0by\u00A03\u00A0m"));
        QCOMPARE(chapter.scene.world.settings.dt, 2.0);
    }

    void invalidFileErrorContainsPathAndCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto addErrorRow = [](const QByteArray& bytes, const char* expectedMessage) {
            QTest::newRow(expectedMessage) << bytes << QString(expectedMessage);
        };
        addErrorRow(makeSceneJson(R"("border": {"top": "wrap"})"), "border.top: \"wrap\" requires the opposite side");
        addErrorRow(makeSceneJson(R"("walls": [{"from": [0, 0], "radius": 5}])"), "walls[0].from: does not apply");
        addErrorRow("", "the file is empty");
        addErrorRow("[1]", "expected an object, got an array of 1 item");
        addErrorRow("{\n\"carom\": 1\n\"size\": [1, 1]}", "line 3: syntax error at \"\"size\": [1, 1]}\"");
        addErrorRow("{\"carom\": 1, /* a\nb */\n\"size\": [1,, 1]}", "line 3: syntax error at \", 1]}\"");
        addErrorRow("{\"title\": \"a\nb\",\r\"rule\": exact}", "line 3: expected a number, a string in double quotes");
        addErrorRow("{“carom”: 1}", "line 1: expected a straight double quote (\"), got “");
        addErrorRow("```json\n{}\n```", "line 1: unexpected Markdown code fence");
        addErrorRow("{\"carom\": 1, \"size\": [1, 1]", "line 1: unexpected end of file");
        addErrorRow("{\"carom\": 1,\n/* \"size\": [1, 1]}", "line 2: unexpected end of file");
        addErrorRow("{}\n}", "line 2: expected the end of the file");
        addErrorRow("{\"a\": " + QByteArray(1'000'000, '['), "line 1: the nesting depth exceeds the limit of 64");
        addErrorRow(makeSceneJson("\"dt\": 1e999"), "line 1: the number \"1e999\" is outside the range");
        addErrorRow(makeSceneJson("\"text\": \"\uFFFD\",\n\"title\": \"d\xE9j\xE0\""), "line 2: invalid UTF-8");
        addErrorRow(makeSceneJson("\"dt\": 1,\n\"dt\": 2"), "line 2: duplicate key \"dt\"");
        addErrorRow(makeSceneJson(R"("DT": 1, "Dt": 2)"), R"(duplicate key "DT", also spelled "Dt")");
        addErrorRow(makeSceneJsonWithBody(R"("color": "red", "colour": "red")"),
                    R"(bodies[1]: duplicate key "colour", also spelled "color")");
        addErrorRow(R"({"size": [600, 400]})", "carom: missing required key");
        addErrorRow(R"({"carom": 99, "newer": true})", "from a newer Carom");
        addErrorRow(R"({"carom": 1})", "size: missing required key");
        addErrorRow(makeSceneJson(R"("restitutoin": 1)"), "did you mean \"restitution\"?");
        addErrorRow(makeSceneJson(R"("restitution": "0,9")"), "restitution: expected a number, got the string \"0,9\"");
        addErrorRow(makeSceneJson(R"("restitution": 1.5)"), "expected a number from 0 to 1, got 1.5");
        addErrorRow(makeSceneJson(R"("contact": "centr")"),
                    R"(contact: unknown value "centr"; did you mean "centre"?)");
        addErrorRow(makeSceneJson(R"("seed": 1.5)"), "seed: expected an integer, got 1.5");
        addErrorRow(makeSceneJson(R"("pace": 3)"), "pace: expected one of [0.1, 0.25, 0.5, 1, 2, 4, 8], got 3");
        addErrorRow(makeSceneJson(R"("gravity": 0.2)"), "gravity: expected an array [x, y], got 0.2");
        addErrorRow(makeSceneJson(R"("bodies": [[1, 2, 3]])"),
                    "bodies[0]: expected an object, got an array of 3 items");
        addErrorRow(makeSceneJson(R"("tiles": {"size": 10, "rows": ["a!"]})"),
                    R"(tiles.rows[0]: expected a team letter (a to z) or "." for each tile, got "!")");
        addErrorRow(makeSceneJson(R"("scatter": [{"shape": "circle", "radius": 50, "count": 99}])"),
                    "scatter: there is free space for only");
        addErrorRow(makeSceneJsonWithBody(R"("shape": "circle", "position": [1, 2])"),
                    "bodies[1].radius: missing required key");
        addErrorRow(makeSceneJsonWithBody(R"("shape": "circle", "position": [1, 2], "radius": 1, "color": "tomatoe")"),
                    R"(bodies[1].colour: unknown colour name "tomatoe"; did you mean "tomato"?)");
        addErrorRow(makeSceneJsonWithBody(R"("shape": "box", "position": [1, 2], "radius": 1)"),
                    "does not apply to the shape \"box\"");
        addErrorRow(
            makeSceneJsonWithBody(R"("shape": "circle", "position": [1, 2], "radius": 1, "velocity": [1e9, 0])"),
            "bodies[1].velocity[0]: expected a number from -1000000 to 1000000, got 1000000000");
        addErrorRow(makeSceneJson("\"walls\": [" + QByteArray("0,").repeated(20000) + "0]"),
                    "walls: the wall count 20001 exceeds the limit of 20000");
    }

    void invalidFileErrorContainsPathAndCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const QString path = writeSceneFile(bytes);
        const QString message = captureErrorMessage([&] { loadSceneFile(path); });
        QVERIFY2(message.startsWith(QDir::toNativeSeparators(path)) && message.contains(cause), qPrintable(message));
    }

    void nullInPlaceOfAnyValueIsRejectedWithItsPath() {
        const QString text = readTextFile(fixturePath, maxSceneFileBytes);
        const QRegularExpression memberPattern("\"(\\w+)\": *(\"[^\"\\\\]*\"|[-\\w.]+)");
        QVERIFY(text.count(memberPattern) > 100);
        for (const QRegularExpressionMatch& member : memberPattern.globalMatch(text)) {
            const QByteArray bytes =
                QString(text).replace(member.capturedStart(2), member.capturedLength(2), "null").toUtf8();
            const QString message = captureErrorMessage([&] { parseSceneFile(bytes); });
            QVERIFY2(message.contains(member.captured(1) + ": expected") && message.endsWith("got null"),
                     qPrintable(member.captured() + message));
        }
    }

    void failedSavePreservesExistingFile() {
        const QString path = writeSceneFile("old");
        QVERIFY(!writeAtomically(path, [](QIODevice& file) { return file.write("partial") < 0; }));
        SceneFile invalidSceneFile;
        invalidSceneFile.chapter.title.fill(u'x', maxTitleLength + 1);
        QVERIFY(captureErrorMessage([&] { saveSceneFile(invalidSceneFile, path); }).contains("limit"));
        QCOMPARE(readTextFile(path, 10), "old");
        QVERIFY(captureErrorMessage([&] { readTextFile(path, 2); }).contains("the file size exceeds the limit"));
        QVERIFY(!captureErrorMessage([&] {
                     saveSceneFile({}, temporaryDirectory_.filePath("no/such/directory.carom"));
                 }).isEmpty());
    }

    void csvTextEscapesFormulasAndQuotes() {
        QCOMPARE(escapeCsvField("=1+1"), "'=1+1");
        QCOMPARE(escapeCsvField("a \"b\", c"), R"("a ""b"", c")");
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"
