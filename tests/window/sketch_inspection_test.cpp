#include "core/io/file_io.h"
#include "tests/window/sketch_window_driver.h"
#include "ui/sketch_panels/line_values.h"
#include "ui/window/class_overview.h"

#include <QDir>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTabBar>
#include <QTableWidget>

using namespace carom;

namespace {

constexpr int timeoutMs = 60'000;
constexpr const char* countingScript =
    "let step = 1, x = 0;\nfunction draw() { background(255); circle(x += step, 50, 9); }";

} // namespace

class SketchInspectionTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void findingLeadsToShapeConditionAndChapter() {
        SketchWindowDriver driver("sketches/sticky-ball");
        const SketchSession& session = driver.sketchSession;
        QTRY_VERIFY_WITH_TIMEOUT(session.getFindings(), timeoutMs);
        driver.waitUntilIdle();
        driver.clickMouse(driver.findWidget<QPushButton>("Frame 156"));
        QCOMPARE(session.getMarkedLine().line, 15);
        QCOMPARE(session.getFindings()->front().title, "A shape is stuck");
        driver.clickSketch({303, 390}, {});
        QTRY_VERIFY_WITH_TIMEOUT(!session.getFrame().shapePath.empty(), timeoutMs);
        QVERIFY(driver.findWidget<QLabel>("Picked shape")->text().startsWith("circle(303, 377.85, 50)\nLine 20"));
        QVERIFY(session.document.getRecording().inputs.empty());

        driver.pressKey(Qt::Key_I, {}, 4);
        QCOMPARE(driver.findWidget<QTreeWidget>("Why")->currentItem()->text(2), "402.85 > 400 → true");
        QCOMPARE(driver.window.findChild<LineValues*>()->getLineText(14), "402.85 > 400 → true");
        QCOMPARE(driver.window.findChild<LineValues*>()->getLineText(15), "");
        QVERIFY(session.getFindings()->front().message.contains("(402.85 > 400)"));
        driver.pressKey(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(session.getFrame().index < 156 && driver.readVariable("y").toDouble() < 375);
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(session.getFrame().index, 156);

        const auto* tabBar = driver.findWidget<QTabBar>("Lower panel");
        driver.clickMouse(driver.mapWidgetToWindow(tabBar, tabBar->tabRect(0).center()));
        driver.clickMouse(driver.findWidget<QPushButton>("Open the Chapter"));
        QTRY_COMPARE(driver.document.getSource(), "walls/sticking");
    }

    void typedEditReplaysBesideOriginalAndIsSaved() {
        const QString scriptPath = settings_.directory.filePath("typed.js");
        const QString recordingPath = settings_.directory.filePath("typed.caromsketch");
        writeAtomically(scriptPath, countingScript);
        SketchWindowDriver driver(scriptPath);
        driver.stepFrames(10);
        const QImage originalImage = driver.sketchSession.getFrame().image;
        driver.clickMouse(driver.findWidget<QPlainTextEdit>("typed.js"));
        driver.pressKey(Qt::Key_End, Qt::ControlModifier);
        driver.typeText("step =");
        QTRY_VERIFY_WITH_TIMEOUT(driver.sketchSession.getFrame().error, timeoutMs);
        driver.typeText(" 3;");
        driver.queueFileSelection(recordingPath);
        driver.pressKey(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFileBytes(scriptPath, 1000), countingScript);

        driver.window.getFileController().openWithPrompt(recordingPath);
        QTRY_VERIFY_WITH_TIMEOUT(driver.sketchSession.getFrame().originalImage == originalImage, timeoutMs);
        QCOMPARE(driver.readVariable("x"), "30");
    }

    void outsideEditReloadsAndIsNotUnsavedWork() {
        const QString path = settings_.directory.filePath("outside.js");
        writeAtomically(path, countingScript);
        SketchWindowDriver driver(path);
        driver.stepFrames(10);
        for (const int step : {2, 4}) {
            writeAtomically(path, QByteArray(countingScript).replace("= 1", "= " + QByteArray::number(step)));
            QTRY_COMPARE_WITH_TIMEOUT(driver.readVariable("x"), QString::number(10 * step), timeoutMs);
        }
        QVERIFY(!driver.window.isWindowModified());
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.findWidget<QPlainTextEdit>("outside.js")->toPlainText().contains("step = 2"));
        QVERIFY(driver.window.isWindowModified());
    }

    void classOverviewListsAndExportsEverySketch() {
        const QDir directory(settings_.directory.filePath("class"));
        QVERIFY(directory.mkpath("b"));
        writeAtomically(directory.filePath("=a.js"), "function draw() { circle(NaN, 1, 1); }");
        writeAtomically(directory.filePath("b/sketch.js"), countingScript);
        writeAtomically(directory.filePath("c.zip"), "damaged");
        WindowDriver driver("sandbox");
        driver.window.getFileController().openWithPrompt(directory.path());
        auto* overview = driver.window.findChild<ClassOverview*>();
        QVERIFY(overview);
        QTRY_COMPARE_WITH_TIMEOUT(overview->findChild<QProgressBar*>()->value(), 3, timeoutMs);
        QVERIFY(!overview->findChild<QTableWidget*>()->item(1, 0)->data(Qt::DecorationRole).value<QImage>().isNull());
        const QString path = settings_.directory.filePath("class.csv");
        driver.queueFileSelection(path);
        QTest::mouseClick(driver.findWidget<QPushButton>("Export CSV…"), Qt::LeftButton);
        const QByteArrayList rows = readFileBytes(path, 10'000).split('\n');
        QVERIFY(rows.value(1).startsWith("'=a.js,nan,1,"));
        QCOMPARE(rows.value(2), "b,none,,,,");
        QVERIFY(rows.value(3).startsWith("c.zip,error,"));

        auto* table = overview->findChild<QTableWidget*>();
        table->setCurrentCell(0, 1);
        QTest::keyClick(table, Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(driver.window.getSketchSession().getFrame().index, 1, timeoutMs);
        QCOMPARE(driver.window.getSketchSession().getMarkedLine().line, 1);
    }

    void chapterOpensAsSketchWhoseCodeExports() {
        WindowDriver driver("bounces/cradle");
        driver.pressKey(Qt::Key_J, Qt::ControlModifier);
        QVERIFY(!driver.window.getFileController().isSketchActive());
        driver.window.getFileController().openWithPrompt("walls/sticking");
        driver.pressKey(Qt::Key_J, Qt::ControlModifier);
        const SketchSession& session = driver.window.getSketchSession();
        QTRY_VERIFY_WITH_TIMEOUT(session.getFindings() && !session.getShownPath().isEmpty(), timeoutMs);
        QCOMPARE(session.getFindings()->at(0).key, "stuck");
        QVERIFY(!driver.window.isWindowModified());

        const QString path = settings_.directory.filePath("exported.js");
        driver.queueFileSelection(path);
        driver.triggerAction("Code…");
        QVERIFY(readFileBytes(path, 10'000).startsWith("// Sticking\n"));
    }
};

QTEST_MAIN(SketchInspectionTest)
#include "sketch_inspection_test.moc"
