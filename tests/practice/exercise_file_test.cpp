#include "core/practice/exercise_file.h"
#include "core/practice/grading.h"
#include "core/practice/test_cases.h"
#include "tests/practice/practice_fixture.h"

#include <QStringEncoder>

using namespace carom;
using namespace carom::practice;

namespace {

QString makeExerciseJson(const QString& arguments, const QString& answer) {
    return R"({"exercise": 1, "title": "T", "task": "t", "function": "f", "arguments": {)" + arguments +
           R"(}, "answer": ")" + answer + "\"}";
}

} // namespace

class ExerciseFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

private Q_SLOTS:
    void initTestCase() { ScriptProcess::setProgramPath(CAROM_PROGRAM); }

    void encodingsGiveSameExercise() {
        const QByteArray json = limitExerciseJson.toByteArray();
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(json));
        for (const QByteArray& bytes :
             {json, QByteArray("\xEF\xBB\xBF// note\r\n" + json).replace("\n", "\r\n"), utf16}) {
            const Exercise exercise = loadExerciseFile(writeTestFile(directory_, "a.json", bytes));
            QCOMPARE(exercise.spec.id, "keep-it-on-screen");
            QCOMPARE(exercise.starterCode, "function limit(x, w) {\n  \n}");
            QCOMPARE(exercise.argumentRanges[1].range.max, 400);
        }
    }

    void randomExercisesRoundTripAndStayInRange() {
        Rng rng;
        for (int iteration = 0; iteration < 30; ++iteration) {
            Exercise exercise = parseExercise(limitExerciseJson.toByteArray());
            exercise.hints = {"\"é\" \\ \n"};
            exercise.argumentRanges.clear();
            for (int index = rng.generateIndex(maxArgumentCount); index >= 0; --index) {
                const auto type = static_cast<ArgumentRange::Type>(rng.generateIndex(3));
                const double scale =
                    std::pow(10, rng.generateIndex(6) - (type == ArgumentRange::Type::Integer ? 0 : 3));
                const double min = (rng.generateIndex(9) - 6) * scale;
                exercise.argumentRanges.push_back(
                    {"é" + QString::number(index), type, {min, min + rng.generateIndex(8) * scale}});
            }
            const Exercise parsed = parseExercise(serializeExercise(exercise));
            QCOMPARE(parsed.getParameterNames(), exercise.getParameterNames());
            QCOMPARE(serializeExercise(parsed), serializeExercise(exercise));
            for (const NamedArguments& call : generateCalls(parsed.argumentRanges)) {
                const auto& [name, type, range] = exercise.argumentRanges.back();
                const Value& value = call.back().value;
                const double number =
                    type == ArgumentRange::Type::Vector ? std::get<Vec2>(value).y : std::get<double>(value);
                QVERIFY(number >= range.min && number <= range.max);
                QVERIFY(type != ArgumentRange::Type::Integer || number == std::round(number));
            }
        }
    }

    void invalidFileNamesKeyAndCause_data() {
        QTest::addColumn<QString>("original");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("expectedText");
        const auto addRow = [](const char* original, const char* replacement, const char* expectedText) {
            QTest::newRow(replacement) << original << replacement << expectedText;
        };
        addRow("\"exercise\": 1", "\"carom\": 2", "exercise: missing required key");
        addRow("\"task\"", "\"tsak\"", "did you mean \"task\"");
        addRow("Keep it on screen", " ", "title: expected some text");
        addRow("\"title\"", "\"id\": \"circle\", \"title\"", "id: \"circle\" is the id of a built-in exercise");
        addRow("\"title\"", "\"id\": \"../a\", \"title\"", "id: expected lowercase letters");
        addRow("\"limit\"", "\"limit(x)\"", "function: expected a JavaScript identifier");
        addRow("\"w\":", "\"if\":", "arguments: expected a JavaScript identifier");
        addRow("[100, 400]", "[400, 100]", "arguments.w[1]: expected");
        addRow("[100, 400]", "7", "arguments.w: expected an array [min, max]");
        addRow("[100, 400]", "{\"integer\": [0.5, 4]}", "arguments.w: integer[0]: expected");
        addRow("limit(x, w)", "limit(w, x)", "arguments: expected the order of the model answer's parameters (w, x)");
        addRow("constrain(x", "constrian(x", "answer: for x = ");
        addRow("function limit", "function clamp", "answer: The function limit() is not defined");
        addRow("return constrain", "constrain", "got undefined");
        addRow("constrain(x, 0, w)", "{x, y: w, vx: 1}", "expected a boolean, a number");
        addRow("constrain(x, 0, w)", "random(w)", "changes from one call to the next");
        addRow("constrain(x, 0, w)", "NaN", "answer: the result is NaN");
    }

    void invalidFileNamesKeyAndCause() {
        QFETCH(QString, original);
        QFETCH(QString, replacement);
        QFETCH(QString, expectedText);
        QString message;
        try {
            buildTestSuite(parseExercise(QString(limitExerciseJson.toByteArray()).replace(original, replacement)));
        } catch (const FileError& error) {
            message = error.message;
        }
        QVERIFY2(message.contains(expectedText), qPrintable(message));
    }

    void modelAnswerDefinesGrades_data() {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("rightCode");
        QTest::addColumn<QString>("wrongCode");
        const auto addRow = [](const char* tag, const char* arguments, const char* model, const char* rightCode,
                               const char* wrongCode) {
            QTest::newRow(tag) << makeExerciseJson(arguments, model) << rightCode << wrongCode;
        };
        addRow("a number's boundary is not tested", R"("x": [0, 9], "a": [0, 9])", "f = (x, a) => x < a",
               "f = (x, a) => x <= a", "f = (x, a) => x < a + 0.5");
        addRow("an integer's boundary is tested", R"("n": {"integer": [0, 100]})", "f = n => n >= 50 ? 'pass' : 'fail'",
               "f = n => n > 49 ? 'pass' : 'fail'", "f = n => n > 50 ? 'pass' : 'fail'");
        addRow("vectors", R"("v": {"vector": [-9, 9]})", "f = v => v.limit(4)",
               "f = v => v.mag() > 4 ? v.setMag(4) : [v.x, v.y]", "f = v => v.setMag(4)");
        addRow("arrays", R"("n": {"integer": [0, 5]})", "f = n => [...Array(n).keys()]",
               "f = n => [0, 1, 2, 3, 4].slice(0, n)", "f = n => [1, 2, 3, 4, 5].slice(0, n)");
    }

    void modelAnswerDefinesGrades() {
        QFETCH(QString, json);
        QFETCH(QString, rightCode);
        QFETCH(QString, wrongCode);
        const Exercise exercise = parseExercise(json);
        const TestSuite suite = buildTestSuite(exercise);
        AnswerWorker worker;
        QCOMPARE(gradeCode(exercise, suite, rightCode, worker).computeScore(), 100);
        const GradeReport report = gradeCode(exercise, suite, wrongCode, worker);
        QCOMPARE(report.verdict, Verdict::Fail);
        QVERIFY(report.computeScore() < 100);
    }

    void functionNamedAsInP5IsTheStudentsOwn() {
        const Exercise exercise = parseExercise(QString(limitExerciseJson.toByteArray()).replace("limit", "min"));
        const TestSuite suite = buildTestSuite(exercise);
        AnswerWorker worker;
        QVERIFY(gradeCode(exercise, suite, "", worker).message.contains("min() is not defined"));
        QVERIFY(gradeCode(exercise, suite, "function min() { return -7; }", worker).message.endsWith("returns -7."));
    }
};

QTEST_GUILESS_MAIN(ExerciseFileTest)
#include "exercise_file_test.moc"
