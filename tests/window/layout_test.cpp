#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "tests/window/window_driver.h"
#include "ui/panels/explanation_panel.h"
#include "ui/panels/inspector.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QScrollBar>

using namespace carom;

namespace {

/// The client area of a 1366×768 screen, excluding the title bar.
constexpr QSize smallWindowSize{1366, 748};

template <class Panel>
bool isScrollable(const WindowDriver& driver) {
    return driver.window.findChild<Panel*>()->verticalScrollBar()->maximum() > 0;
}

} // namespace

/// Every control that a lesson needs must be visible at `smallWindowSize`.
class LayoutTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void firstLaunchLeadsToChapterSketchAndBuildInOneClick() {
        WindowDriver driver({}, smallWindowSize);
        QVERIFY(driver.playback.isPlaying() && !driver.document.getChapter().headline.isEmpty());
        driver.clickMouse(driver.findWidget<QAbstractButton>("Build"));
        QVERIFY(driver.document.isEditMode() && driver.findWidget<QAbstractButton>("Ball")->isEnabled());

        const QString path = settings_.directory.filePath("first.js");
        writeAtomically(path, "function draw() {}");
        driver.queueFileSelection(path);
        driver.clickMouse(driver.findWidget<QAbstractButton>("Open a Sketch…"));
        QVERIFY(driver.window.getFileController().isSketchActive());
    }

    void eachColumnCollapsesWithOneClickAndStaysCollapsed() {
        const auto toggleColumns = [](WindowDriver& driver) {
            for (const char* name : {"Show or Hide the Left Column", "Show or Hide the Right Column"}) {
                driver.clickMouse(driver.findWidget<QAbstractButton>(name));
                driver.waitForLayout();
            }
        };
        {
            WindowDriver driver("bounces/table", smallWindowSize);
            toggleColumns(driver);
        }
        WindowDriver driver("bounces/table", smallWindowSize);
        QCOMPARE_GT(driver.canvas.width(), smallWindowSize.width() - 30);
        toggleColumns(driver);
        QCOMPARE_LT(driver.canvas.width(), smallWindowSize.width() - 500);
    }

    void emptyPanelsAndStillScenesClockTakeNoRoom() {
        WindowDriver driver("sandbox", smallWindowSize);
        const auto* inspector = driver.window.findChild<Inspector*>();
        const auto* explanationPanel = driver.window.findChild<ExplanationPanel*>();
        QVERIFY(!inspector->isVisible() && !explanationPanel->isVisible());
        driver.pressKey(Qt::Key_2, Qt::ControlModifier);
        driver.clickMouse(Vec2{300, 200});
        driver.pressKey(Qt::Key_Right);
        QVERIFY(inspector->isVisible() && explanationPanel->isVisible());

        const QWidget* timeline = driver.findWidget<QWidget>("Timeline");
        const QWidget* predictButton = driver.findWidget<QAbstractButton>("Predict");
        driver.queueMessageBoxResponse(QMessageBox::Discard);
        driver.window.getFileController().openWithPrompt("hit-testing/rectangle");
        QVERIFY(!timeline->isVisible() && !predictButton->isVisible());
        driver.window.getFileController().openWithPrompt("hit-testing/moving");
        QVERIFY(timeline->isVisible() && !predictButton->isVisible());
    }

    void inspectorFitsEveryToolsShapeWhileBuilding() {
        WindowDriver driver("sandbox", smallWindowSize);
        for (const ToolKind tool : {ToolKind::Ball, ToolKind::Box, ToolKind::Wall, ToolKind::ArcWall}) {
            driver.pressKey(Qt::Key_1 + static_cast<int>(tool), Qt::ControlModifier);
            driver.clickMouse(Vec2{300, 200});
            QTRY_VERIFY(!isScrollable<Inspector>(driver));
        }
        QCOMPARE(driver.window.size(), smallWindowSize);
    }

    void lastImpactLabelsAreNotTruncated() {
        WindowDriver driver("walls/moving-squares", smallWindowSize);
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        for (const char* labelText : {"the top border", "66.67"}) {
            const auto* label = driver.findWidget<QLabel>(labelText);
            QTRY_VERIFY(label->width() >= label->sizeHint().width());
        }
    }

    void splitterPositionPersists() {
        int expectedY = 0;
        {
            WindowDriver driver("hit-testing/polygon", smallWindowSize);
            driver.pressKey(Qt::Key_Tab);
            driver.waitForLayout();
            const auto* inspector = driver.window.findChild<Inspector*>();
            const QPoint splitterHandlePosition = driver.mapWidgetToWindow(inspector, {50, -1});
            const int initialY = inspector->y();
            driver.dragMouse(splitterHandlePosition, splitterHandlePosition - QPoint(0, 100));
            expectedY = inspector->y();
            QVERIFY(expectedY < initialY - 90);
        }
        WindowDriver driver("hit-testing/polygon", smallWindowSize);
        driver.pressKey(Qt::Key_Tab);
        QTRY_COMPARE(driver.window.findChild<Inspector*>()->y(), expectedY);
    }

    void activePhaseOfExplanationIsVisible() {
        WindowDriver driver("walls/capsule", smallWindowSize);
        const auto* explanationPanel = driver.findWidget<ExplanationPanel>("Why");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        for (int phaseIndex = 0; phaseIndex < 5; ++phaseIndex) {
            driver.pressKey(Qt::Key_I);
            for (int i = 0; const CodeLine& line : driver.session.getExplanation(0).lines) {
                const bool isLineVisible =
                    explanationPanel->viewport()->rect().contains(explanationPanel->findLineRect(i++));
                QVERIFY(isLineVisible || line.isSkipped || line.formatCode().trimmed() == u"}" ||
                        line.phase != driver.playback.getStepPhase()->kind);
            }
        }
    }

    void exitingPresentationRestoresWidgetSize() {
        WindowDriver driver("bounces/table", smallWindowSize);
        const auto* speedComboBox = driver.findWidget<QComboBox>("Playback speed");
        const QSize initialSize = speedComboBox->size();
        driver.pressKey(Qt::Key_F11, {}, 2);
        QTRY_COMPARE(speedComboBox->size(), initialSize);
    }
};

QTEST_MAIN(LayoutTest)
#include "layout_test.moc"
