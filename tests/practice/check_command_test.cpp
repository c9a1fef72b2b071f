#include "tests/practice/practice_fixture.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStringEncoder>

#include <ranges>

using namespace carom::practice;

namespace {

QByteArray makeCorrectAnswer() {
    return "function hit(px, py, cx, cy, r) {\n  return dist(px, py, cx, cy) < r;\n}\n";
}

QByteArray makeHitFunction(const QByteArray& body) {
    return "function hit(px, py, cx, cy, r) {\n" + body + "\n}";
}

const QByteArray answersJson = R"({"caromAnswers": 1, "student": "A, B", "answers": {
    "keep-it-on-screen": "limit = (x, w) => x < 0 ? 0 : x > w ? w : x", "circle": "hit = () => 2", "other": ""}})";

struct ProcessResult {
    int exitCode;
    QStringList rows;
    QString standardError;
};

ProcessResult runCarom(const QStringList& arguments, const QString& workingDirectory = {}) {
    QProcess process;
    process.setWorkingDirectory(workingDirectory);
    process.start(CAROM_PROGRAM, arguments);
    process.waitForFinished(-1);
    return {process.exitCode(), QString(process.readAllStandardOutput()).remove(u'\r').split(u'\n', Qt::SkipEmptyParts),
            process.readAllStandardError()};
}

/// Writes `answers` to 0.js, 1.js, ... and runs `carom check circle` on `extraPaths` followed by those files.
ProcessResult runCheckCommand(const QByteArrayList& answers, const QStringList& extraPaths = {}) {
    const QTemporaryDir directory;
    QStringList paths;
    for (const QByteArray& answer : answers) {
        paths << QStringLiteral("%1.js").arg(paths.size());
        writeTestFile(directory, paths.last(), answer);
    }
    return runCarom(QStringList{"check", "circle"} + extraPaths + paths, directory.path());
}

} // namespace

class CheckCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void outputHasOneRowPerFileInOrder() {
        const ProcessResult result = runCheckCommand(
            {makeHitFunction("return dist(px, py, cx, cy) < 2 * r;"), makeCorrectAnswer(), makeHitFunction("r +* 2;")});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.rows.size(), 4);
        QCOMPARE(result.rows[0], "file,result,reason,example,score");
        QVERIFY(result.rows[1].startsWith("0.js,fail,\"The point is"));
        QCOMPARE(result.rows[2], "1.js,pass,,,100");
        QVERIFY(result.rows[3].startsWith("2.js,error,\"Line 2:"));
    }

    void encodingAndSourceVariantsPass() {
        const QByteArrayList answers{
            "\xEF\xBB\xBF" + makeCorrectAnswer(),
            makeCorrectAnswer().replace("\n", "\r\n"),
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(makeCorrectAnswer())),
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(QString(makeCorrectAnswer())),
            "// Ren\xE9, in Latin-1\n" + makeCorrectAnswer() + "// no trailing newline",
            "'use strict'; let circle, max = 3;\nfunction setup() { createCanvas(9, 9); circle = createSlider(); }\n" +
                makeCorrectAnswer() + "function draw() { if (hit(mouseX, mouseY, 1, 2, 3)) fill(0); }\n",
            makeHitFunction("console.log(px); print('py', py); fill(255); return dist(px, py, cx, cy) < r;"),
            "const hit = (px, py, cx, cy, r) => dist(px, py, cx, cy) < r"};
        const ProcessResult result = runCheckCommand(answers);
        for (int i = 0; i < answers.size(); ++i)
            QCOMPARE(result.rows.value(i + 1), QStringLiteral("%1.js,pass,,,100").arg(i));
    }

    void invalidFilesReportErrorsAndOthersPass() {
        const QList<std::pair<QByteArray, QString>> expectedPatterns{
            {makeHitFunction("while (true) {}"), R"(Timeout: hit\(\) exceeded the CPU time limit of 2 s)"},
            {"(function loop() { Promise.resolve().then(loop); })();" + makeCorrectAnswer(), "(Timeout|Out of memory)"},
            {makeHitFunction("for (const buffers = [];;) buffers.push(new Uint8Array(1e8).fill(1));"),
             "(Timeout|Out of memory)"},
            {makeHitFunction("return !hit(px, py, cx, cy, r);"), "infinite recursion"},
            {"Math.hypot = null;" + makeHitFunction("return Math.hypot(px, py) < r;"), "no method “hypot”"},
            {makeCorrectAnswer() + QByteArray(100'000, ' '), "exceeds the limit of 100.?000"},
            {{}, R"(function hit\(\) is not defined)"},
            {"<html><script>" + makeCorrectAnswer(), "HTML, not JavaScript"},
            {QByteArray("PK\3\4\0\0", 6), "not plain text"}};
        const ProcessResult result = runCheckCommand(
            (expectedPatterns | std::views::keys | std::ranges::to<QByteArrayList>()) << makeCorrectAnswer());
        QCOMPARE(result.exitCode, 0);
        for (int row = 1; const QString& pattern : expectedPatterns | std::views::values) {
            QVERIFY2(result.rows.value(row).contains(QRegularExpression(R"(^\d.js,error,.*)" + pattern + ".*,0$")),
                     qPrintable(result.rows.value(row)));
            ++row;
        }
        QCOMPARE(result.rows.last(), "9.js,pass,,,100");
    }

    void directoryGivesRowsOrTable() {
        const QTemporaryDir directory;
        writeTestFile(directory, "limit.json", limitExerciseJson.toByteArray());
        writeTestFile(directory, "class/a.caromanswers", answersJson);
        writeTestFile(directory, "class/b/circle.js", makeCorrectAnswer());
        writeTestFile(directory, "class/c.caromanswers", R"({"caromAnswers": 1, "student": 3})");
        writeTestFile(directory, "class/d.js", "limit = x => x");

        const ProcessResult rows = runCarom({"check", "limit.json", "class"}, directory.path());
        QCOMPARE(rows.exitCode, 1);
        QCOMPARE(rows.rows.mid(1, 2),
                 (QStringList{"class/a.caromanswers,pass,,,100", "class/b,error,No answer was handed in.,,0"}));
        QVERIFY(rows.rows.value(3).contains("student: expected a string"));
        // Of the range of `x`, the mean `w` leaves 250 / 600 unchanged.
        QVERIFY2(rows.rows.value(4).contains(QRegularExpression(R"(^class/d.js,fail,.*,(3[7-9]|4[0-7])$)")),
                 qPrintable(rows.rows.value(4)));

        const ProcessResult table = runCarom({"check", "all", "class", "--exercise", "limit.json"}, directory.path());
        QCOMPARE(table.rows.value(0),
                 "file,student,circle,keep-it-on-screen,mean,circle failure,keep-it-on-screen failure");
        QVERIFY2(table.rows.value(1).startsWith("class/a.caromanswers,\"A, B\",0,100,50,\"Line 1: hit() must return"),
                 qPrintable(table.rows.value(1)));
        QCOMPARE(table.rows.value(2), "class/b,b,100,0,50,,No answer was handed in.");
        QVERIFY(table.standardError.contains("\"other\" are not graded") &&
                table.standardError.contains("d.js is not graded"));
    }

    void unreadableFileReportsErrorRowAndExitCode1() {
        const ProcessResult result = runCheckCommand({makeCorrectAnswer()}, {"=missing.js"});
        QCOMPARE(result.exitCode, 1);
        QVERIFY(result.rows.value(1).startsWith("'=missing.js,error,"));
        QCOMPARE(result.rows.value(2), "0.js,pass,,,100");
        QVERIFY(result.standardError.contains("=missing.js"));
    }

    void usageErrorListsExerciseIds() {
        const ProcessResult result = runCarom({"check", "square", "a.js"});
        QCOMPARE(result.exitCode, 2);
        QVERIFY(result.standardError.contains("rectangle, circle"));
        QCOMPARE(runCarom({"check", "circle"}).exitCode, 2);
    }
};

QTEST_GUILESS_MAIN(CheckCommandTest)
#include "check_command_test.moc"
