#include "tests/sketch/sketch_driver.h"

#include <QJsonDocument>

using namespace carom;

namespace {

using Values = QMap<QString, QString>;

QJsonArray parseInputs(const QByteArray& json) {
    return QJsonDocument::fromJson(json).array();
}

} // namespace

/// Runs each test with both major versions of p5.js.
class RuntimeTest : public QObject {
    Q_OBJECT

    static int getVersion() {
        QFETCH_GLOBAL(int, p5Version);
        return p5Version;
    }

private Q_SLOTS:
    void missingLibraryStopsOnlyCodeThatNeedsIt() {
        const QString head = "<script src='https://a.example/Matter.min.js'></script><script>hljs.start()</script>"
                             "<script src='p5.js'></script>";
        QCOMPARE(SketchDriver(head + "<script>let n = 0; function draw() { ++n; }</script>").readVariables(3)["n"],
                 "3");
        const QString message = captureFileError(
            [&] { SketchDriver(head + "<script>function draw() { Matter.run(); }</script>").readVariables(1); });
        QVERIFY2(message.contains("Matter.min.js is not loaded"), qPrintable(message));
    }

    void initTestCase_data() {
        QTest::addColumn<int>("p5Version");
        QTest::newRow("p5.js 1") << 1;
        QTest::newRow("p5.js 2") << 2;
    }

    void versionFollowsPageOrAsyncSetup() {
        const QString declaration = "let major = p5.VERSION[0];";
        const QString expected = QString::number(getVersion());
        const QString page = R"(<script src="https://cdn.example/p5@%1.0.0/lib/p5.js"></script><script>%2</script>)";
        QCOMPARE(SketchDriver(page.arg(expected, makeScript(declaration, {}, {}))).readVariables(0)["major"], expected);
        const QString script = declaration + (getVersion() == 2 ? "\nasync " : "\n") + "function setup() {}";
        QCOMPARE(SketchDriver(script).readVariables(0)["major"], expected);
    }

    void frameFollowsDrawOnVirtualClock() {
        SketchDriver driver(makeScript("let count = 0, date, timeoutCount = 0;",
                                       "setTimeout(() => ++timeoutCount, 500);",
                                       "++count; date = new Date().toISOString().slice(0, 19);"),
                            getVersion());
        QCOMPARE(driver.readVariables(0)["count"], "0");
        QCOMPARE(driver.readVariables(20),
                 (Values{{"count", "20"}, {"date", "2025-01-01T12:00:00"}, {"timeoutCount", "0"}}));
        QCOMPARE(driver.readVariables(130),
                 (Values{{"count", "130"}, {"date", "2025-01-01T12:00:02"}, {"timeoutCount", "1"}}));
    }

    void seedSelectsMulberry32Sequence() {
        SketchRecording recording = makeSketchRecording(makeScript("let x = Math.random();", {}, {}), getVersion());
        QCOMPARE(SketchDriver(recording).readVariables(0)["x"], "0.6270739405881613");
        recording.settings.seed = 2;
        QCOMPARE(SketchDriver(recording).readVariables(0)["x"], "0.7342509443406016");
    }

    void stoppedSketchKeepsLastState() {
        SketchDriver driver(makeScript("let count = 0;", {}, "if (++count == 3) noLoop();"), getVersion());
        QCOMPARE(driver.readVariables(1'000'000)["count"], "3");
    }

    void variablesHaveFullNames() {
        SketchDriver driver(makeScript("const balls = []; var title = 'a,b'; let isOver = false;",

                                       "balls.push({position: {x: 1.5}, hits: [NaN]}); implicit = 7;", {}),
                            getVersion());
        QCOMPARE(driver.readVariables(1), (Values{{"balls[0].position.x", "1.5"},
                                                  {"balls[0].hits[0]", "NaN"},
                                                  {"implicit", "7"},
                                                  {"isOver", "false"},
                                                  {"title", "a,b"}}));
    }

    void inputArrivesBeforeItsTick() {
        SketchRecording recording = makeSketchRecording(
            makeScript("let log = '', heldCount = 0; function mousePressed() { log += mouseX + ',' + mouseY; }"
                       "function mouseClicked() { log += ' click'; } function keyPressed() { log += ' ' + key; }",
                       {}, "if (keyIsDown(LEFT_ARROW)) ++heldCount;"),
            getVersion());
        recording.tickInputs = parseInputs(R"([
            {"tick": 5, "type": "mousedown", "x": 30, "y": 40}, {"tick": 6, "type": "mouseup"},
            {"tick": 10, "type": "keydown", "key": "ArrowLeft"}, {"tick": 14, "type": "keyup", "key": "ArrowLeft"}])");
        QCOMPARE(SketchDriver(recording).readVariables(20),
                 (Values{{"log", "30,40 click ArrowLeft"}, {"heldCount", "4"}}));
    }

    void instanceModeRuns() {
        SketchDriver driver("let count = 0; new p5((p) => { p.setup = () => p.createCanvas(30, 20); "
                            "p.draw = () => { count = p.frameCount; p.background('red'); }; });",
                            getVersion());
        QCOMPARE(driver.readVariables(4)["count"], "4");
        QCOMPARE(driver.renderFrame(4).size(), QSize(30, 20));
    }

    void plainCanvasPageRunsOnTicks() {
        SketchDriver driver(R"(<canvas id="game" width="40" height="30"></canvas><script>
            let x = 0; const context = document.getElementById("game").getContext("2d");
            function step() { context.fillRect(x++, 0, 1, 30); requestAnimationFrame(step); }
            requestAnimationFrame(step);</script>)",
                            getVersion());
        const QImage image = driver.renderFrame(10);
        QCOMPARE(image.pixelColor(9, 5), QColor(Qt::black));
        QCOMPARE(image.pixelColor(10, 5).alpha(), 0);
    }

    void soundIsSilentAndReportedOnce() {
        SketchDriver driver(makeScript("let oscillator, level;", "oscillator = new p5.Oscillator('sine');",
                                       "oscillator.start(); level = new p5.Amplitude().getLevel(); print('a', [1]);"),
                            getVersion());
        QCOMPARE(driver.readVariables(2)["level"], "0");
        QCOMPARE(driver.messages, (QStringList{"the sketch runs without sound", "a [1]", "a [1]"}));
    }

    void errorNamesLineAndCause_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* drawCode, const char* expected) {
            QTest::newRow(drawCode) << makeScript("const fixed = 1, balls = [];", {}, drawCode) << expected;
        };
        addRow("if (frameCount == 3) speeed++;", "sketch.js:3: frame 3: \"speeed\" is not defined");
        addRow("balls[0].x = 1;", "sketch.js:3: frame 1: \"balls[0].x = 1\" uses a value that does not exist");
        addRow("balls.psuh(1);", "sketch.js:3: frame 1: balls.psuh is not a function");
        addRow("fixed = 2;", "sketch.js:3: frame 1: a constant is assigned");
        addRow("if (fixed {", "sketch.js:3: frame 0: syntax error");
        addRow("createCanvas(10, 10, WEBGL);", "WEBGL is not supported");
        addRow("createCapture(VIDEO);", "the camera and the microphone are not supported");
        QTest::newRow("two scripts") << "<script>let a;</script>\n<script>\nlet a;</script>"
                                     << "index.html:3: frame 0: \"a\" is already declared";
    }

    void errorNamesLineAndCause() {
        QFETCH(QString, code);
        QFETCH(QString, expected);
        const QString message = captureFileError([&] { SketchDriver(code, getVersion()).readVariables(5); });
        QVERIFY2(message.contains(expected), qPrintable(message));
    }

    void missingAssetIsNamedWithItsLine() {
        const QString code = getVersion() == 1 ? "function setup() {}\nfunction preload() { loadImage('cat.png'); }"
                                               : "async function setup() {\nawait loadImage('cat.png'); }";
        QCOMPARE(captureFileError([&] { SketchDriver(code).readVariables(1); }),
                 "sketch.js:2: frame 0: the file \"cat.png\" is not in the sketch's directory");
    }
};

QTEST_MAIN(RuntimeTest)
#include "runtime_test.moc"
