#include <QFile>
#include <QImage>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace {

struct ProcessResult {
    int exitCode;
    QString standardOutput;
    QString standardError;
};

} // namespace

/// Runs the `carom` executable as a child process with no display.
class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir workingDirectory_;

    ProcessResult runCarom(const QString& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* variableName : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(variableName);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(workingDirectory_.path());
        process.start(CAROM_PROGRAM, QProcess::splitCommand(arguments));
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    QByteArray readFileSignature(const QString& fileName) const {
        QFile file(workingDirectory_.filePath(fileName));
        return file.open(QIODevice::ReadOnly) ? file.read(6) : QByteArray();
    }

    void writeFile(const QString& fileName, const QByteArray& bytes) const {
        QFile file(workingDirectory_.filePath(fileName));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

private Q_SLOTS:
    void initTestCase() {
        writeFile("wall.carom",
                  R"({"carom": 1, "size": [600, 400], "walls": [{"from": [160, 0], "to": [160, 400]}], "bodies": [
            {"shape": "circle", "position": [100, 0.1e3], "radius": 10, "velocity": [20, 0]},
            {"shape": "box", "position": [400.1, 200], "size": [50, 50], "name": "=A1"}]})");
    }

    void runAndRenderTakeSketch() {
        writeFile("ball.js", "let ball = {x: 0, name: '=A1'};\nfunction setup() { createCanvas(windowWidth, 50); }\n"
                             "function draw() { background('red'); ball.x += keyIsPressed ? 10 : 1; }");
        writeFile("keys.json", R"([{"tick": 3, "type": "keydown", "key": "Space"}])");
        QCOMPARE(runCarom("run ball.js --frames 3 --every 2").standardOutput,
                 "frame,name,value\n0,ball.x,0\n0,ball.name,'=A1\n2,ball.x,2\n2,ball.name,'=A1\n3,ball.x,3\n"
                 "3,ball.name,'=A1\n");
        QCOMPARE(runCarom("run ball.js --frames 4 --every 4 --input keys.json --watch ball.x*2").standardOutput,
                 "frame,name,value\n0,ball.x*2,0\n4,ball.x*2,44\n");

        QCOMPARE(runCarom("render ball.js --frame 2 --size 200x100 --p5 2 -o ball.png").exitCode, 0);
        const QImage image(workingDirectory_.filePath("ball.png"));
        QCOMPARE(image.size(), QSize(200, 50));
        QCOMPARE(image.pixelColor(199, 49), QColor(Qt::red));
        for (const auto& [options, signature] :
             {std::pair{"ball.svg", "<?xml "}, {"ball.pdf", "%PDF-1"}, {"ball.gif --frames 5", "GIF89a"}}) {
            QCOMPARE(runCarom(QStringLiteral("render ball.js --frame 2 -o ") + options).exitCode, 0);
            QCOMPARE(readFileSignature(QString(options).section(u' ', 0, 0)), signature);
        }
    }

    void hitTraceAndDiagnoseExplainSketch() {
        writeFile("two.js",
                  "let x = 0;\nfunction draw() {\nbackground(0); x -= 10;\nif (x < -10) rect(40, 40, 20, 20);\n"
                  "translate(60 - x, 50); circle(-30, 0, 10); }");
        QCOMPARE(runCarom("hit two.js 50 50 --frame 2").standardOutput,
                 "shape,call,file,line\n1,circle,two.js,5\n2,rect,two.js,4\n");
        QCOMPARE(runCarom("trace two.js --frame 2").standardOutput,
                 "step,file,line,expression,value\n1,two.js,3,x -= 10,-20\n2,two.js,4,x < -10,true\n");
        writeFile("=bad.js", "function draw() { oops(); }");
        const ProcessResult result = runCarom("diagnose =bad.js missing.js two.js --frames 5");
        QCOMPARE(result.exitCode, 0);
        const QStringList rows = result.standardOutput.split(u'\n');
        QVERIFY2(rows.value(1).startsWith("'=bad.js,error,1,'=bad.js,1,"), qPrintable(result.standardOutput));
        QVERIFY(rows.value(2).startsWith("missing.js,error,"));
        QCOMPARE(rows.value(3), "two.js,none,,,,");
    }

    void sketchErrorKeepsEarlierRows() {
        writeFile("faulty.js", "let n = 0;\nfunction draw() { if (++n == 2) oops(); }");
        const ProcessResult result = runCarom("run faulty.js --frames 5");
        QCOMPARE(result.exitCode, 1);
        QCOMPARE(result.standardOutput, "frame,name,value\n0,n,0\n1,n,1\n");
        QVERIFY2(result.standardError.contains("faulty.js:2: frame 2"), qPrintable(result.standardError));
    }

    void listPrintsAllChapters() {
        const QStringList lines = runCarom("list").standardOutput.split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 33);
        QVERIFY(lines.first().startsWith("hit-testing/rectangle "));
    }

    void runPrintsStateCsv() {
        QCOMPARE(runCarom("run wall.carom --frames 3 --every 2").standardOutput,
                 "frame,body,x,y,vx,vy\n0,1,100,100,20,0\n0,2,400.1,200,0,0\n2,1,140,100,20,0\n2,2,400.1,200,0,0\n"
                 "3,1,140,100,-20,0\n3,2,400.1,200,0,0\n");
        QVERIFY(runCarom("run wall.carom --frames 4 --set rule=none --set gravity=0,1")
                    .standardOutput.contains("\n4,1,180,110,20,4\n"));
    }

    void savedFileContinuesLikeItsSource() {
        QCOMPARE(runCarom("save wall.carom --frame 25 -o saved.carom").exitCode, 0);
        for (const QString options :
             {"--frames 40 --every 40", "--frames 40", "--frames 40 --events", "--frames 40 --set friction=0.1"})
            QCOMPARE(runCarom("run saved.carom " + options).standardOutput,
                     runCarom("run wall.carom " + options).standardOutput);
        QCOMPARE(runCarom("render saved.carom -o saved.png").exitCode, 0);
        QCOMPARE(runCarom("render wall.carom --frame 25 -o replayed.png").exitCode, 0);
        QCOMPARE(QImage(workingDirectory_.filePath("saved.png")), QImage(workingDirectory_.filePath("replayed.png")));
    }

    void saveNeverDropsCommentsSilently() {
        QFile sceneFile(workingDirectory_.filePath("commented.carom"));
        QVERIFY(sceneFile.open(QIODevice::WriteOnly));
        sceneFile.write(R"({"carom": 1, /* px */ "size": [100, 100]})");
        sceneFile.close();
        const ProcessResult inPlace = runCarom("save commented.carom -o ./commented.carom");
        QVERIFY(inPlace.exitCode == 1 && inPlace.standardError.contains("comments"));
        const ProcessResult copy = runCarom("save commented.carom -o copy.carom");
        QVERIFY(copy.exitCode == 0 && copy.standardError.contains("comments"));
    }

    void setOptionAcceptsAnySpelling() {
        const QString command = "run wall.carom --frames 40 --set ";
        const QString expectedCsv = runCarom(command + "rule=centre-path --set size=300,400").standardOutput;
        QVERIFY(expectedCsv.startsWith("frame,"));
        QCOMPARE(runCarom(command + "rule=none --set RULE=Center-Path --set Size=300,400").standardOutput, expectedCsv);
    }

    void spawnWithoutFreeSpacePrintsWarning() {
        QFile sceneFile(workingDirectory_.filePath("spawn.carom"));
        QVERIFY(sceneFile.open(QIODevice::WriteOnly));
        sceneFile.write(R"({"carom": 1, "size": [100, 100],
            "inputs": [{"frame": 2, "do": "spawn", "value": {"shape": "circle", "radius": 40, "count": 3}}]})");
        sceneFile.close();
        QCOMPARE(runCarom("run spawn.carom --frames 1").standardError, QString());
        const ProcessResult result = runCarom("run spawn.carom --frames 2");
        QCOMPARE(result.standardError.trimmed(),
                 "carom: frame 2: there is free space for only 1 of the 3 requested bodies");
        QCOMPARE(result.exitCode, 0);
    }

    void runPrintsEventCsv() {
        QCOMPARE(runCarom("run wall.carom --frames 3 --events").standardOutput,
                 "time,body,other,x,y,nx,ny,impulse\n2.5,1,wall,160,100,-1,0,40\n");
    }

    void hitPrintsContainmentCsv() {
        QCOMPARE(runCarom("hit wall.carom 106 108").standardOutput, "body,result,name\n1,edge,\n2,outside,'=A1\n");
        QVERIFY(runCarom("hit hit-testing/circle 200 200").standardOutput.contains("1,inside"));
        QVERIFY(runCarom("hit wall.carom -5 -.5").standardOutput.contains("1,outside"));
    }

    void renderWritesEachFormat() {
        for (const auto& [options, expectedSignature] : {std::pair{"--frame 3 --width 500 -o a.png", "\x89PNG"},
                                                         {"--frame 9 --strobe 2 -o a.svg", "<?xml"},
                                                         {"--theme dark -o a.pdf", "%PDF"},
                                                         {"--frames 6 -o a.gif", "GIF89a"}}) {
            QCOMPARE(runCarom(QString("render wall.carom ") + options).exitCode, 0);
            QVERIFY(readFileSignature(QString(options).right(5)).startsWith(expectedSignature));
        }
        QCOMPARE(QImage(workingDirectory_.filePath("a.png")).width(), 500);
    }

    void invalidCommandReportsCauseAndExitCode_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("run missing.carom --frames 1") << 1 << "missing.carom: no such file or chapter id";
        QTest::newRow("render wall.carom -o nowhere/a.png") << 1 << "a.png";
        QTest::newRow("run wall.carom") << 2 << "missing required option --frames";
        QTest::newRow("run wall.carom --frames -1")
            << 2 << "--frames: expected an integer from 0 to 1000000000, got \"-1\"";
        QTest::newRow("run wall.carom --frames 1 --fast") << 2 << "fast";
        QTest::newRow("run wall.carom --frames 1 --set frction=0") << 2 << "did you mean \"friction\"";
        QTest::newRow("hit wall.carom 1") << 2 << "too few";
        QTest::newRow("hit wall.carom 1 nan") << 2 << "must be numbers";
        QTest::newRow("render wall.carom -o a.bmp") << 2 << ".png";
        QTest::newRow("render wall.carom -o a.png --width 99999") << 2 << "8192";
        QTest::newRow("run wall.carom --frames 1 --seed 2") << 2 << "--seed applies only to a sketch";
        QTest::newRow("run sketches/paddle --frames 1 --events") << 2 << "--events applies only to a scene";
        QTest::newRow("run sketches/paddle --frames 1 --size 5") << 2 << "expected WxH";
        QTest::newRow("run missing.js --frames 1") << 1 << "missing.js";
        QTest::newRow("rnu") << 2 << "not a command";
    }

    void invalidCommandReportsCauseAndExitCode() {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const ProcessResult result = runCarom(QTest::currentDataTag());
        QVERIFY2(result.standardError.contains(cause), qPrintable(result.standardError));
        QCOMPARE(result.exitCode, status);
        QCOMPARE(result.standardOutput, QString());
    }

    void sketchesAndAnswersTakeDecimalComma() {
        QCOMPARE(runCarom("run sketches/sticky-ball --frames 1 --watch speed --decimal-comma").standardOutput,
                 "frame;name;value\n0;speed;0\n1;speed;0,4\n");
        QCOMPARE(runCarom("diagnose sketches/sticky-ball --frames 1 --decimal-comma").standardOutput,
                 "sketch;finding;frame;file;line;message\nsketches/sticky-ball;none;;;;\n");
        QVERIFY(runCarom("check circle missing.js --decimal-comma")
                    .standardOutput.startsWith("file;result;reason;example;score\nmissing.js;error;"));
    }

    void runSelectsColumnsUnitsAndDialect() {
        QCOMPARE(
            runCarom(
                "run bounces/momentum-lab --frames 90 --every 90 --units si --decimal-comma --columns time,name,vx,px")
                .standardOutput,
            "time;name;vx;px\n0;Cart A;1,5;0,75\n0;Cart B;0;0\n1,5;Cart A;-0,1875;-0,09375\n1,5;Cart "
            "B;0,5625;0,84375\n");
        QCOMPARE(runCarom("run bounces/momentum-lab --frames 90 --events --units si").standardOutput.section(u',', -1),
                 "0.84375\n");
        QCOMPARE(runCarom("run wall.carom --frames 0 --columns name,energy").standardOutput,
                 "name,energy\nBall 1,200\n'=A1,0\n");
        for (const auto& [options, cause] :
             {std::pair{"--units si", "pixelsPerMetre"}, {"--units feet", "feet"}, {"--columns x,spin", "spin"}}) {
            const ProcessResult result = runCarom(QStringLiteral("run wall.carom --frames 1 ") + options);
            QVERIFY2(result.exitCode == 2 && result.standardError.contains(cause), qPrintable(result.standardError));
        }
    }

    void helpAndVersionOptionsPrintText() {
        QVERIFY(runCarom("--help").standardOutput.contains("carom render"));
        QVERIFY(runCarom("run --help").standardOutput.contains("--events"));
        QVERIFY(runCarom("--version").standardOutput.startsWith("carom 0."));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
