#include "core/script/script_process.h"
#include "tests/practice/practice_fixture.h"
#include "ui/exercises/trace_list.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QSettings>
#include <QTextBrowser>

#include <numbers>

using namespace carom;
using namespace carom::practice;

class PracticePanelTest : public QObject {
    Q_OBJECT

    QTemporaryDir settingsDirectory_;

private Q_SLOTS:
    void init() { useTemporarySettings(settingsDirectory_); }

    void editorIsNotCreatedUntilShown() {
        PracticePanel panel;
        panel.selectChapterExercise("walls/sticking");
        QCOMPARE(panel.findChildren<QWidget*>(), QList{panel.getPreviewWidget()});
    }

    void wrongAnswerShowsMaskAndExampleThenFixPasses() {
        const PracticeFixture fixture("hit-testing/circle");
        fixture.typeFunctionBody("return dist(px, py, cx, cy) < 2 * r;");
        QVERIFY(fixture.waitForComparison(
            [](const Comparison& comparison) { return comparison.actual->hitMask.count(true) > 0; }));
        const double radius = fixture.getComparison().testCase.other->shape.getRadius();
        const qsizetype mismatchCount =
            (fixture.getComparison().actual->hitMask ^ fixture.getComparison().expected.hitMask).count(true);
        QVERIFY(std::abs(static_cast<double>(mismatchCount) * maskCellSize * maskCellSize /
                             (3 * std::numbers::pi * radius * radius) -
                         1) < 0.01);
        QVERIFY(fixture.waitForText("should return false, but it returns true"));

        const QImage defaultCaseImage = fixture.getPreview()->grab().toImage();
        fixture.clickButton("actionButton");
        QVERIFY(fixture.getComparison().isExample);
        QVERIFY(fixture.waitForText(
            QStringLiteral("the radius is %1.").arg(fixture.getComparison().testCase.other->shape.getRadius())));
        QVERIFY(fixture.getPreview()->grab().toImage() != defaultCaseImage);

        fixture.typeFunctionBody("return dist(px, py, cx, cy) < r;");
        QVERIFY(fixture.waitForComparison(
            [](const Comparison& comparison) { return !comparison.hasMismatch() && !comparison.isExample; }));
        QCOMPARE(fixture.getVerdictText(), "✓ Right");
        QVERIFY(fixture.findChild<QComboBox*>()->currentText().endsWith("✓"));
        fixture.clickButton("actionButton");
        QVERIFY(fixture.getEditor()->toPlainText().contains("angle"));
    }

    void signFlipAnswerSticksInPreview() {
        const PracticeFixture fixture("walls/sticking");
        fixture.typeFunctionBody("return x < r || x > w - r ? -vx : vx;");
        QVERIFY(fixture.waitForComparison([](const Comparison& comparison) {
            return std::ranges::all_of(comparison.actual->animation.ballPositions,
                                       [](const Points& positions) { return positions[0].x > 570; });
        }));
        QVERIFY(fixture.getComparison().hasMismatch());
        QVERIFY(fixture.getComparison().expected.animation.ballPositions[50][0].x < 300);
    }

    void everyExerciseRendersPreview() {
        const PracticeFixture fixture("sandbox");
        auto* exerciseComboBox = fixture.findChild<QComboBox*>();
        for (int i = 0; i < exerciseComboBox->count(); ++i, QTest::keyClick(exerciseComboBox, Qt::Key_Down)) {
            if (!getExercises()[i].spec.hasScene())
                continue;
            const QImage initialImage = fixture.getPreview()->grab().toImage();
            QVERIFY2(fixture.waitForComparison(&Comparison::hasMismatch), qPrintable(exerciseComboBox->currentText()));
            QVERIFY(fixture.getPreview()->grab().toImage() != initialImage);
        }
    }

    void errorHighlightsSourceLine() {
        const PracticeFixture fixture("hit-testing/circle");
        fixture.typeFunctionBody("throw new Error('<b>bold</b>');");
        QVERIFY(fixture.waitForText("Line 2: The code threw an error: “Error: <b>bold</b>”"));
        QCOMPARE(fixture.getEditor()->extraSelections().value(0).cursor.blockNumber(), 1);
        fixture.getEditor()->goToLine(1);
        fixture.clickButton("actionButton");
        QCOMPARE(fixture.getEditor()->textCursor().blockNumber(), 1);
    }

    void infiniteLoopTimesOutWithoutBlockingUi() {
        const PracticeFixture fixture("hit-testing/circle");
        fixture.typeFunctionBody("while (true);");
        QVERIFY(fixture.waitForText("Timeout: hit() exceeded"));
        fixture.typeFunctionBody("return dist(px, py, cx, cy) < r;");
        QVERIFY(fixture.waitForText("agrees with the exact rule"));
    }

    void missingWorkerIsReported() {
        ScriptProcess::setProgramPath(settingsDirectory_.filePath("nonexistent"));
        QVERIFY(PracticeFixture("hit-testing/circle").waitForText("could not start"));
    }

    void failingCaseOpensInTrace() {
        const PracticeFixture fixture("hit-testing/circle");
        fixture.typeFunctionBody("let d = dist(px, py, cx, cy); return d < 2 * r;");
        const auto* traceList = fixture.findChild<TraceList*>();
        QVERIFY(fixture.waitForText("but it returns true"));
        QTRY_COMPARE_WITH_TIMEOUT(traceList->topLevelItemCount(), 3, timeoutMs);
        fixture.clickButton("traceButton");
        QVERIFY(traceList->isVisible());
        QVERIFY(fixture.getFeedbackText().contains("is 182.48 from the centre, and the radius is 100."));
        QCOMPARE(traceList->topLevelItem(1)->text(2), "182.48 < 200 → true");
        QCOMPARE(traceList->topLevelItem(2)->text(2), "true, but false is expected");
        QTest::mouseClick(traceList->viewport(), Qt::LeftButton, {},
                          traceList->visualItemRect(traceList->topLevelItem(1)).center());
        QCOMPARE(fixture.getEditor()->extraSelections().value(0).cursor.blockNumber(), 1);
    }

    void settingsOfFirstReleaseOpenWhole() {
        const QTemporaryDir directory;
        useTemporarySettings(directory);
        writeTestFile(directory, QDir(directory.path()).relativeFilePath(QSettings().fileName()),
                      "[practice]\n"
                      "circle\\answer=\"function hit(px, py, cx, cy, r) {\\n  return dist(px, py, cx, cy) < r; // "
                      "\\\"é\\\"\\n}\"\n"
                      "circle\\solved=true\n"
                      "rectangle\\cleared=\"// mine, cleared\"\n");
        QSettings().sync();
        const PracticeFixture fixture("hit-testing/circle");
        QCOMPARE(fixture.getEditor()->toPlainText(),
                 "function hit(px, py, cx, cy, r) {\n  return dist(px, py, cx, cy) < r; // \"é\"\n}");
        QVERIFY(fixture.findChild<QComboBox*>()->currentText().endsWith("✓"));
        QVERIFY(fixture.waitForText("agrees"));
        fixture.panel->selectChapterExercise("hit-testing/rectangle");
        fixture.clickButton("resetButton");
        QCOMPARE(fixture.getEditor()->toPlainText(), "// mine, cleared");
    }

    void codePersistsAcrossSessionsAndReset() {
        const QString body = "return 'mine, \\ @ \"quoted\"';";
        PracticeFixture("hit-testing/circle").typeFunctionBody(body);
        {
            const PracticeFixture fixture("hit-testing/polygon");
            fixture.panel->selectChapterExercise("hit-testing/circle");
            fixture.clickButton("modelAnswerButton");
            QVERIFY(!fixture.getEditor()->isVisible());
            fixture.clickButton("modelAnswerButton");
            QVERIFY(fixture.getEditor()->toPlainText().contains(body));
            fixture.clickButton("resetButton");
            QVERIFY(!fixture.getEditor()->toPlainText().contains(body));
        }
        const PracticeFixture fixture("hit-testing/circle");
        fixture.clickButton("resetButton");
        QVERIFY(fixture.getEditor()->toPlainText().contains(body));
    }

    void oversizedPasteIsRejected() {
        const PracticeFixture fixture("hit-testing/circle");
        const QString originalCode = fixture.getEditor()->toPlainText();
        QApplication::clipboard()->setText(QString(100'001, u'x'));
        QTest::keySequence(fixture.getEditor(), QKeySequence::Paste);
        QCOMPARE(fixture.getEditor()->toPlainText(), originalCode);
        QVERIFY(fixture.getFeedbackText().contains("Cannot paste: the text exceeds the limit"));
    }

    void hintButtonShowsOneHintPerClick() {
        const PracticeFixture fixture("hit-testing/circle");
        const auto* taskView = fixture.findChild<QTextBrowser*>("taskView");
        QVERIFY(!taskView->toPlainText().contains("Hint"));
        fixture.clickButton("hintButton");
        QVERIFY(taskView->toPlainText().contains("Hint 1.") && !taskView->toPlainText().contains("Hint 2."));
    }

    void editorIndentsAndReleasesFocus() {
        PracticeFixture fixture("hit-testing/circle");
        fixture.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&fixture));
        fixture.getEditor()->clear();
        QTest::keyClicks(fixture.getEditor(), "a {\rb\r}\r\tc");
        QCOMPARE(fixture.getEditor()->toPlainText(), "a {\n  b\n}\n  c");
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Backtab}) {
            fixture.getEditor()->setFocus();
            QVERIFY(fixture.getEditor()->hasFocus());
            QTest::keyClick(fixture.getEditor(), key);
            QVERIFY(!fixture.getEditor()->hasFocus());
        }
    }
};

QTEST_MAIN(PracticePanelTest)
#include "practice_panel_test.moc"
