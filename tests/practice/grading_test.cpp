#include "core/io/catalog.h"
#include "core/practice/exercise.h"
#include "core/practice/grading.h"
#include "core/practice/preview.h"
#include "core/practice/test_cases.h"

#include <QRegularExpression>
#include <QTest>

using namespace carom;
using namespace carom::practice;

namespace {

/// Returns the function of exercise `id`, with `body` starting on line 2.
QString makeFunctionCode(const QString& id, const QString& body) {
    return findExercise(id)->starterCode.section(u'\n', 0, 0) + u'\n' + body + "\n}";
}

const TestSuite& getTestSuite(const QString& id) {
    static std::map<QString, TestSuite> suites;
    if (!suites.contains(id))
        suites[id] = buildTestSuite(*findExercise(id));
    return suites[id];
}

void addBodyColumns() {
    QTest::addColumn<QString>("id");
    QTest::addColumn<QString>("body");
}

void addBodyRow(const char* rowTag, const char* id, const char* body) {
    QTest::newRow(rowTag) << id << body;
}

void addErrorRow(const char* rowTag, const char* body, int expectedLine, const char* expectedText) {
    QTest::newRow(rowTag) << body << expectedLine << expectedText;
}

} // namespace

class GradingTest : public QObject {
    Q_OBJECT

    AnswerWorker worker_;

    GradeReport gradeAnswer(const QString& id, const QString& code) {
        return gradeCode(*findExercise(id), getTestSuite(id), code, worker_);
    }

    GradeReport gradeFunctionBody(const QString& id, const QString& body) {
        return gradeAnswer(id, makeFunctionCode(id, body));
    }

private Q_SLOTS:
    void initTestCase() { ScriptProcess::setProgramPath(CAROM_PROGRAM); }

    void modelAnswersPassAndStarterCodeFails() {
        QVERIFY(getExercises().size() >= 10);
        for (const Exercise& exercise : getExercises()) {
            const GradeReport modelReport = gradeAnswer(exercise.spec.id, exercise.modelAnswer);
            QVERIFY2(modelReport.verdict == Verdict::Pass, qPrintable(exercise.title + ": " + modelReport.message));
            QVERIFY2(gradeAnswer(exercise.spec.id, exercise.starterCode).verdict == Verdict::Fail,
                     qPrintable(exercise.title));
            QVERIFY(!exercise.hints.isEmpty() && !exercise.chapterIds.isEmpty());
            QVERIFY(std::ranges::all_of(exercise.chapterIds, isBuiltInChapter));
        }
    }

    void hitTestCasesCoverHitsAndMisses() {
        for (const ExerciseSpec& spec : createHitSpecs()) {
            const std::vector<TestCase> testCases = generateTestCases(spec);
            const auto hitCount = std::ranges::count_if(
                testCases, [&](const TestCase& testCase) { return std::get<bool>(spec.computeExpected(testCase)); });
            QVERIFY2(hitCount > std::ssize(testCases) / 8 && hitCount < std::ssize(testCases) * 7 / 8,
                     qPrintable(spec.id));
        }
    }

    void alternativeCorrectAnswersPass_data() {
        addBodyColumns();
        addBodyRow("inclusive bounds", "rectangle", "return px >= x && px <= x + w && py >= y && py <= y + h;");
        addBodyRow("squared distance", "circle", "return sq(px - cx) + pow(py - cy, 2) <= r ** 2;");
        addBodyRow("p5.Vector.dist", "circle",
                   "return p5.Vector.dist(createVector(px, py), createVector(cx, cy)) < r;");
        addBodyRow("degree mode", "turned-box",
                   "angleMode(DEGREES); let c = cos(angle), s = sin(angle), x = px - cx, y = py - cy;"
                   "return abs(x * c + y * s) <= w / 2 && abs(y * c - x * s) <= h / 2;");
        addBodyRow("vertical ray casting", "polygon",
                   "return corners.filter((b, i) => { let a = corners.at(i - 1);"
                   "return a.x < px != b.x < px && lerp(a.y, b.y, (px - a.x) / (b.x - a.x)) <= py; }).length % 2;");
        addBodyRow("interval intersection", "box-box",
                   "return max(x1, x2) <= min(x1 + w1, x2 + w2) && max([y1, y2]) <= min(y1 + h1, y2 + h2);");
        addBodyRow("per-axis separation", "circle-box",
                   "return mag(max(x - cx, 0, cx - x - w), max(y - cy, 0, cy - y - h)) <= r;");
        addBodyRow("direction check", "border", "return x <= r && vx < 0 || x >= w - r && vx > 0 ? -vx : vx;");
        addBodyRow("signed radius offset", "impact-time",
                   "let t = (wallX - x - Math.sign(vx) * r) / vx; return t > 0 ? t : Infinity;");
        addBodyRow("spread and slice", "trail", "return [...trail, {x: pos.x, y: pos.y}].slice(-n);");
        addBodyRow("Vector.reflect", "reflection", "return createVector(vx, vy).reflect(createVector(nx, ny));");
        addBodyRow("static reflect", "reflection",
                   "return p5.Vector.reflect(createVector(vx, vy), createVector(nx, ny));");
        addBodyRow("clamping map", "circle-box",
                   "return dist(cx, cy, map(cx, x, x + w, x, x + w, true), map(cy, y, y + h, y, y + h, true)) < r;");
        addBodyRow(
            "class fields", "circle",
            "class C { #r = r; d = dist(px, py, cx, cy); get hit() { return this.d < this.#r; } } return new C().hit;");
        addBodyRow("loops", "wrap", "while (x < 0) x += w; while (x > w) x -= w; return x;");
        addBodyRow("overlap by axis", "brick-side",
                   "let dx = cx - x - w / 2, dy = cy - y - h / 2;"
                   "return w / 2 - abs(dx) < h / 2 - abs(dy) ? dx < 0 ? 'left' : 'right' : dy < 0 ? 'top' : 'bottom';");
        addBodyRow("outer side of an edge", "separating-axis",
                   "let gap = (s, t) => s.some((q, i) => { let p = s.at(i - 1);"
                   "return t.every(v => (q.x - p.x) * (v.y - p.y) <= (q.y - p.y) * (v.x - p.x)); }); return !gap(a, b) "
                   "&& !gap(b, a);");
        addBodyRow("closed-form elastic collision", "two-balls",
                   "let x = a.x - b.x, y = a.y - b.y;"
                   "let k = 2 * b.mass / (a.mass + b.mass) * ((a.vx - b.vx) * x + (a.vy - b.vy) * y) / (x * x + y * y);"
                   "return [a.vx - k * x, a.vy - k * y];");
    }

    void alternativeCorrectAnswersPass() {
        QFETCH(QString, id);
        QFETCH(QString, body);
        const GradeReport report = gradeFunctionBody(id, body);
        QVERIFY2(report.verdict == Verdict::Pass, qPrintable(report.message + report.argumentsText));
    }

    void commonBugsFailWithExample_data() {
        addBodyColumns();
        addBodyRow("diameter for radius", "circle", "return dist(px, py, cx, cy) < 2 * r;");
        addBodyRow("radius halved", "circle", "return dist(px, py, cx, cy) < r / 2;");
        addBodyRow("bounding box for circle", "circle", "return abs(px - cx) < r && abs(py - cy) < r;");
        addBodyRow("|| for &&", "rectangle", "return px > x || px < x + w || py > y || py < y + h;");
        addBodyRow("one || for &&", "rectangle", "return px > x && px < x + w || py > y && py < y + h;");
        addBodyRow("center for corner", "rectangle", "return abs(px - x) < w / 2 && abs(py - y) < h / 2;");
        addBodyRow("width for height", "rectangle", "return px > x && px < x + w && py > y && py < y + w;");
        addBodyRow("chained comparison", "rectangle", "return x < px < x + w && y < py < y + h;");
        addBodyRow("hard-coded default case", "rectangle", "return px > 180 && px < 400 && py > 110 && py < 230;");
        addBodyRow(
            "wrong rotation sign", "turned-box",
            "let p = createVector(px - cx, py - cy).rotate(radians(angle)); return abs(p.x) < w / 2 && abs(p.y) < "
            "h / 2;");
        addBodyRow("closing edge omitted", "polygon",
                   "return corners.slice(1).filter((b, i) => { let a = corners[i];"
                   "return a.y > py != b.y > py && map(py, a.y, b.y, a.x, b.x) > px; }).length % 2;");
        addBodyRow("single corner tested", "box-box", "return x1 > x2 && x1 < x2 + w2 && y1 > y2 && y1 < y2 + h2;");
        addBodyRow("circle treated as box", "circle-box",
                   "return cx + r > x && cx - r < x + w && cy + r > y && cy - r < y + h;");
        addBodyRow("no direction check", "border", "return x - r < 0 || x + r > w ? -vx : vx;");
        addBodyRow("radius ignored", "impact-time", "return (wallX - x) * vx > 0 ? (wallX - x) / vx : Infinity;");
        addBodyRow("newest point removed", "trail", "trail.push(pos.copy()); return trail.slice(0, n);");
        addBodyRow("velocity negated", "reflection", "return createVector(-vx, -vy);");
        addBodyRow("plain object for vector", "circle", "return createVector(px, py).sub({x: cx, y: cy}).mag() < r;");
        addBodyRow("negative remainder", "wrap", "return x % w;");
        addBodyRow("brick treated as square", "brick-side",
                   "let dx = cx - x - w / 2, dy = cy - y - h / 2;"
                   "return abs(dx) > abs(dy) ? dx < 0 ? 'left' : 'right' : dy < 0 ? 'top' : 'bottom';");
        addBodyRow("one polygon's axes", "separating-axis",
                   "return !a.some((q, i) => { let p = a.at(i - 1);"
                   "return b.every(v => (q.x - p.x) * (v.y - p.y) <= (q.y - p.y) * (v.x - p.x)); });");
        addBodyRow("velocities swapped", "two-balls", "return createVector(b.vx, b.vy);");
    }

    void commonBugsFailWithExample() {
        QFETCH(QString, id);
        QFETCH(QString, body);
        const Exercise& exercise = *findExercise(id);
        const ExerciseSpec& spec = exercise.spec;
        const GradeReport report = gradeFunctionBody(id, body);
        QCOMPARE(report.verdict, Verdict::Fail);

        const TestSuite& suite = getTestSuite(id);
        const CaseSample sample = *std::ranges::find(report.samples, false, &CaseSample::isPassed);
        QCOMPARE(sample.expectedText, formatValue(suite.expectedValues.at(report.exampleIndex)));
        QCOMPARE_NE(sample.actualText, sample.expectedText);
        QVERIFY2(report.message.endsWith("should return " + sample.expectedText + ", but it returns " +
                                         sample.actualText + '.'),
                 qPrintable(report.message));
        QCOMPARE(report.argumentsText, formatArguments(suite.calls.at(report.exampleIndex)));
        QVERIFY2(!report.argumentsText.contains(QRegularExpression(R"(\.\d\d)")), qPrintable(report.argumentsText));
        if (!spec.hasScene())
            return;

        const TestCase& exampleCase = suite.scenes.at(report.exampleIndex);
        const PreviewData actualPreview =
            computePreviews(exercise, {exampleCase}, makeFunctionCode(id, body), worker_).at(0);
        const PreviewData expectedPreview = computeExpectedPreview(spec, exampleCase);
        QVERIFY(actualPreview.hitMask != expectedPreview.hitMask ||
                actualPreview.animation.ballPositions != expectedPreview.animation.ballPositions ||
                actualPreview.animation.trails != expectedPreview.animation.trails);
    }

    void nearlyCorrectAnswersFail() {
        for (const char* body : {"return dist(px, py, cx, cy) < r * 0.995;", "return round(dist(px, py, cx, cy)) < r;",
                                 "return dist(abs(px), py, abs(cx), cy) < r && px > 0;"})
            QVERIFY2(gradeFunctionBody("circle", body).verdict == Verdict::Fail, body);
    }

    void aliasedVectorIsReported() {
        const GradeReport report = gradeFunctionBody("trail", "trail.push(pos); return trail.slice(-n);");
        QCOMPARE(report.verdict, Verdict::Fail);
        QVERIFY(report.message.contains("pos.copy()"));
    }

    void errorsReportHintAndLine_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("expectedLine");
        QTest::addColumn<QString>("expectedText");
        addErrorRow("missing return", "px < r;", 1, "hit() returned undefined");
        addErrorRow("missing return in one branch", "if (dist(px, py, cx, cy) < r) return true;", 1,
                    "hit() returned undefined");
        addErrorRow("newline after return", "\nreturn\npx < r;", 3, "same line");
        addErrorRow("unclosed parenthesis", "let a = 1;\nif (px < r {\nreturn true;\n}", 3,
                    "Unmatched parenthesis: a “(” on this line has no closing “)”");
        addErrorRow("extra closing parenthesis", "// (\nreturn px < r);", 3,
                    "Unmatched parenthesis: this “)” has no opening “(”");
        addErrorRow("unclosed square bracket", "return [px, py;", 2, "Unmatched square bracket: a “[”");
        addErrorRow("unclosed brace", "if (px < r) {\nreturn true;", 1, "Unmatched curly brace: a “{”");
        addErrorRow("unterminated string", "print('a);", 2, "Unterminated string: the opening ' has no closing '");
        addErrorRow("condition without parentheses", "if px < r { return true; }", 2,
                    "followed by parentheses: if (…)");
        addErrorRow("assignment in condition", "if (px + 1 = r) return true;", 2, "write ==");
        addErrorRow("semicolon after if", "if (px < r); { return true; }\nelse { return false; }", 3,
                    "semicolon after the if");
        addErrorRow("extra closing brace", "}\nreturn true; {", 3, "outside the function");
        addErrorRow("undefined identifier", "\n\nreturn radius < r;", 4, "parameters of hit() are px, py, cx, cy, r");
        addErrorRow("wrong identifier case", "return px < R;", 2, "did you mean “r”");
        addErrorRow("shadowed function", "let dist = dist(px, py, cx, cy);", 2, "shadows (hides) the function dist()");
        addErrorRow("const reassignment", "const a = 1;\na = 2;", 3, "const cannot");
        addErrorRow("redeclaration", "let r = 1;", 2, "“r” is already declared");
        addErrorRow("index out of bounds", "return [][0].x;", 2, "“[][0].x” reads a property of undefined");
        addErrorRow("property of null", "let a = null; return a.x;", 2, "“a.x” reads a property of null");
        addErrorRow("Python operator", "return px < r and py < r;", 2, "&& for and");
        addErrorRow("Processing type keyword", "float d = 1;", 2, "another language");
        addErrorRow("curly quote", "print(“a”);", 2, "word processor");
        addErrorRow("XOR for power", "return px ^ 2 < r ^ 2;", 2, "not a power");
        addErrorRow("arrow for >=", "return r => px;", 2, "write >=");
        addErrorRow("string for boolean", "return 'true';", 1, "(true or false), but it returned \"true\"");
        addErrorRow("thrown number", "throw 1;", 0, "threw an error: “1”");
    }

    void errorsReportHintAndLine() {
        QFETCH(QString, body);
        QFETCH(int, expectedLine);
        QFETCH(QString, expectedText);
        const GradeReport report = gradeFunctionBody("circle", body);
        QCOMPARE(report.verdict, Verdict::Error);
        QVERIFY2(report.message.contains(expectedText), qPrintable(report.message));
        QCOMPARE(report.line, expectedLine);
    }

    void lineEndingsGiveSameLine() {
        for (const char* lineEnding : {"\r\n", "\r"})
            QCOMPARE(gradeAnswer("circle", makeFunctionCode("circle", "\nreturn (px;").replace("\n", lineEnding)).line,
                     3);
    }

    void setupRunsOnRealP5_data() {
        QTest::addColumn<QString>("sketchCode");
        QTest::newRow("p5.js 1")
            << "function setup() { createCanvas(windowWidth, 9); colorMode(HSB); createSlider(0, 9);"
               "angleMode(DEGREES); }";
        QTest::newRow("p5.js 2") << "async function setup() { await 0; angleMode(DEGREES); }";
        QTest::newRow("only setup runs, and may fail")
            << "function preload() { loadImage('a.png'); } function draw() { angleMode(RADIANS); }"
               "function setup() { angleMode(DEGREES); createCanvas(9, 9, WEBGL); }";
    }

    void setupRunsOnRealP5() {
        QFETCH(QString, sketchCode);
        const QString code = makeFunctionCode("turned-box", "let p = createVector(px - cx, py - cy).rotate(-angle);"
                                                            "return abs(p.x) < w / 2 && abs(p.y) < h / 2;");
        const GradeReport report = gradeAnswer("turned-box", sketchCode + code);
        QVERIFY2(report.verdict == Verdict::Pass, qPrintable(report.message));
        QCOMPARE(gradeAnswer("turned-box", code).verdict, Verdict::Fail);
    }

    void p5NameAtTopLevelIsExplained() {
        QVERIFY(gradeAnswer("circle", "let half = PI / 2;").message.contains("“PI” belongs to p5.js"));
    }

    void consecutiveAnswersShareNothing() {
        const QString& modelAnswer = findExercise("circle")->modelAnswer;
        for (const char* code :
             {"let a; Math.hypot = Math.sqrt = () => 0; String.prototype.leak = 1;",
              "Object.prototype.toJSON = () => ({__proto__: null, type: 'forked', processId: 1});"}) {
            QCOMPARE(gradeAnswer("circle", code).verdict, Verdict::Error);
            QCOMPARE(gradeAnswer("circle", "let a; if (''.leak) throw 1;" + modelAnswer).verdict, Verdict::Pass);
        }
        QVERIFY(gradeAnswer("circle", "").message.contains("hit() is not defined"));
    }

    void canceledGradingLeavesWorkerUsable() {
        worker_.shouldStop = {{}, std::chrono::milliseconds(0)};
        QVERIFY(gradeFunctionBody("circle", "for (;;);").message.contains("canceled"));
        worker_.shouldStop = {};
        QCOMPARE(gradeAnswer("circle", findExercise("circle")->modelAnswer).verdict, Verdict::Pass);
    }

    void consoleOutputComesFromFailingCase() {
        const GradeReport report = gradeFunctionBody("circle", "console.log('r is', r); return false;");
        QCOMPARE(report.consoleOutput, QStringList{"r is " + report.argumentsText.section("r = ", 1)});
    }

    void consoleOutputCapturesValueAtCallTime() {
        const GradeReport report = gradeFunctionBody(
            "circle", "let p = [1]; print(p); p.push(2); print(p); p[0] = p; print(p); return false;");
        QCOMPARE(report.verdict, Verdict::Fail);
        QCOMPARE(report.consoleOutput, (QStringList{"[1]", "[1,2]", "[object Array]"}));
    }
};

QTEST_GUILESS_MAIN(GradingTest)
#include "grading_test.moc"
