#include "core/io/catalog.h"
#include "tests/window/window_driver.h"
#include "ui/panels/chapter_bar.h"
#include "ui/panels/control_row.h"
#include "ui/panels/explanation_panel.h"
#include "ui/panels/lesson_list.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QSlider>

using namespace carom;

/// Presenting the course with mouse and keyboard input.
class PresentationTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

    static void changeParameter(WindowDriver& driver, const ParameterControl& control) {
        const QString label = getControlLabel(control);
        if (control.parameter->kind == Parameter::Kind::Boolean)
            return driver.clickMouse(driver.findWidget<QCheckBox>(label));
        if (control.choiceIndices.empty()) {
            const auto* slider = driver.findWidget<QSlider>(label);
            return driver.clickMouse(driver.mapWidgetToWindow(
                slider, QPointF(slider->value() < slider->maximum() / 2 ? slider->width() - 5 : 5, 8)));
        }
        auto* comboBox = driver.findWidget<QComboBox>(label);
        comboBox->setFocus();
        driver.pressKey(comboBox->currentIndex() == 0 ? Qt::Key_Down : Qt::Key_Up);
    }

private Q_SLOTS:
    void everyChapterSupportsPlaybackParametersAndSelection() {
        WindowDriver driver(getCourse().front().chapters.front().source);
        for (; driver.document.getSource() != getBlankChapterId(); driver.pressKey(Qt::Key_PageDown)) {
            const QByteArray chapterId = driver.document.getSource().toUtf8();
            QVERIFY2(driver.canvas.width() >= 0.6 * driver.window.width(), chapterId);
            QTRY_VERIFY2(driver.playback.getFrameTime() > 0, chapterId);
            driver.pauseAndRewind();
            driver.pressKey(Qt::Key_Right, {}, 2);
            QCOMPARE(driver.playback.getFrameTime(), 2.0);

            const ParameterControl control = driver.document.getChapter().controls.front();
            const std::optional<double> initialValue = driver.document.getControlValue(control);
            changeParameter(driver, control);
            QVERIFY2(driver.document.getControlValue(control) != initialValue, chapterId);

            driver.document.setViewport({});
            const Body body = driver.getWorld().bodies.back();
            driver.clickMouse(body.position + (body.shape.polygon ? body.shape.getVertices().front() * 0.7 : Vec2{}));
            QVERIFY2(driver.session.getSelection() == EntityRef::fromBody(body.id), chapterId);
            driver.pressKey(Qt::Key_Right);
            driver.pressKey(Qt::Key_Home);
            QVERIFY2(driver.session.getSelection() == EntityRef::fromBody(body.id), chapterId);
            QVERIFY2(!driver.document.isModified(), chapterId);
        }
    }

    void lessonListOpensChapterAndRestoresItOnLaunch() {
        {
            WindowDriver driver("bounces/table");
            auto* lessonList = driver.findWidget<LessonList>("Lessons");
            driver.clickMouse(driver.mapWidgetToWindow(
                lessonList->viewport(), lessonList->visualItemRect(lessonList->topLevelItem(1)).center()));
            QTRY_COMPARE(driver.document.getSource(), "walls/moving-squares");
        }
        QCOMPARE(WindowDriver({}).document.getSource(), "walls/moving-squares");
    }

    void restartKeepsParametersAndResetDoesNot() {
        WindowDriver driver("bounces/table");
        driver.pressKey(Qt::Key_Right, {}, 3);
        driver.enterFieldText("Friction", "0.25");
        driver.pressKey(Qt::Key_Home);
        QCOMPARE(driver.getWorld().settings.linearDamping, 0.25);
        driver.pressKey(Qt::Key_Home, Qt::ShiftModifier);
        QCOMPARE(driver.getWorld().settings.linearDamping, 0.015);
    }

    void sliderDragIsOneUndoStep() {
        WindowDriver driver("bounces/table");
        auto* slider = driver.findWidget<QSlider>("Restitution");
        driver.dragMouse(driver.mapWidgetToWindow(slider, {60, 8}), driver.mapWidgetToWindow(slider, {0, 8}));
        QTRY_COMPARE(driver.getWorld().settings.restitution, 0.0);
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(driver.getWorld().settings.restitution, 0.95);
    }

    void numberFieldAcceptsLocaleSeparatorAndRejectsInvalidText() {
        QLocale::setDefault(QLocale(QLocale::German));
        WindowDriver driver("bounces/table");
        for (const auto& [inputText, expectedDamping] :
             {std::pair{"0,05", 0.05}, {"0.125", 0.125}, {"7", 0.125}, {"a b", 0.125}}) {
            driver.enterFieldText("Friction", inputText);
            QCOMPARE(driver.getWorld().settings.linearDamping, expectedDamping);
        }
        QVERIFY(driver.session.makeRenderState().notice.contains("must be a number"));
        QVERIFY(driver.playback.isPlaying());
        driver.clickMouse(driver.findWidget<QLineEdit>("Friction"));
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(driver.document.getSource(), "bounces/table");
        QLocale::setDefault(QLocale(QLocale::English));
        driver.window.getFileController().openWithPrompt("bounces/pi");
        for (const char* inputText : {"10,000", "0,125", "1,5"}) {
            driver.enterFieldText("Heavy block", inputText);
            QCOMPARE(driver.getBody(2).mass, 1e4);
        }
    }

    void clicksSpawnShootAndSplitBodies() {
        WindowDriver driver("walls/shoot");
        driver.pauseAndRewind();
        driver.clickMouse(Vec2{100, 300});
        driver.pressKey(Qt::Key_Right, {}, 100);
        QVERIFY(distance(driver.getBody(1).position, {100, 300}) < 1.1);

        driver.window.getFileController().openWithPrompt("bounces/boxes");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Backspace, {}, 3);
        driver.clickMouse(Vec2{160, 240});
        driver.clickMouse(Vec2{160, 240});
        driver.clickMouse(driver.findWidget<QAbstractButton>("Burst into four"));
        QCOMPARE(driver.getWorld().bodies.size(), 4U);
        driver.pressKey(Qt::Key_Delete);
        QCOMPARE(driver.getWorld().bodies.size(), 3U);
    }

    void explanationTracksPointerAndHighlightsCanvas() {
        WindowDriver driver("hit-testing/rectangle");
        driver.moveMouse(driver.mapWorldToWindow({400, 100}));
        QCOMPARE(driver.session.getExplanation(0).isHit, false);
        driver.clickMouse(Vec2{250, 100});
        auto* explanationPanel = driver.findWidget<ExplanationPanel>("Why");
        driver.moveMouse(
            driver.mapWidgetToWindow(explanationPanel->viewport(), explanationPanel->findLineRect(2).center()));
        QCOMPARE(driver.session.getExplanation(0).isHit, true);
        QCOMPARE(driver.session.makeRenderState().panes[0].highlightedAnnotations.at(0).label, "x + w = 350");
        driver.pressKey(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QGuiApplication::clipboard()->text().contains("let x = 200;\n"));
    }

    void comparisonPausesAtDivergence() {
        WindowDriver driver("walls/tunnelling");
        driver.pauseAndRewind();
        driver.triggerAction("Pause Where");
        driver.pressKey(Qt::Key_Plus, {}, 6);
        driver.pressKey(Qt::Key_Space);
        QTRY_VERIFY(!driver.playback.isPlaying());
        QCOMPARE(driver.playback.getFrameTime(), 3.0);
        QVERIFY(driver.session.makeRenderState().notice.contains("60 px"));
    }

    void predictionHidesOutcomeUntilRevealed() {
        WindowDriver driver("bounces/reflection");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_P);
        QVERIFY(driver.session.getExplanation(0).lines.empty() && !driver.getBody(1).lastHitEntity);
        driver.dragMouse(Vec2{300, 250}, Vec2{300, 50});
        driver.clickMouse(driver.findWidget<QAbstractButton>("Reveal"));
        QVERIFY(driver.getBody(1).lastHitEntity.isWall());
        QCOMPARE(driver.session.makeRenderState().predictionAnnotations.size(), 3U);
        QVERIFY(driver.session.makeRenderState().notice.contains("° off"));
    }

    void presentationChangesChapterAndQuestionByPointer() {
        WindowDriver driver("hit-testing/rectangle");
        driver.clickMouse(driver.findWidget<QAbstractButton>("Present"));
        driver.waitForLayout();
        QVERIFY(driver.window.isFullScreen() && !driver.window.menuBar()->isVisible());
        const auto* suggestionLabel = driver.window.findChild<ChapterBar*>()->findChild<QLabel*>();
        const QString firstSuggestion = suggestionLabel->text();
        driver.clickMouse(driver.findWidget<QAbstractButton>("1/2 ›"));
        QVERIFY(suggestionLabel->isVisible() && suggestionLabel->text() != firstSuggestion);

        driver.clickMouse(driver.findWidget<QAbstractButton>("Chapter menu"));
        for (const int actionIndex : {1, 4}) {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QVERIFY(menu);
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions()[actionIndex]).center());
            QTRY_VERIFY(QApplication::activePopupWidget() != menu);
        }
        QTRY_COMPARE(driver.document.getSource(), "walls/tunnelling");
        driver.pressKey(Qt::Key_Escape);
        QVERIFY(driver.window.menuBar()->isVisible());
    }

    void hoveredLineHighlightsCanvasInPresentationMode() {
        WindowDriver driver("hit-testing/rectangle");
        auto* explanationPanel = driver.findWidget<ExplanationPanel>("Why");
        driver.moveMouse(
            driver.mapWidgetToWindow(explanationPanel->viewport(), explanationPanel->findLineRect(1).center()));
        driver.pressKey(Qt::Key_F11);
        QVERIFY(driver.session.makeRenderState().panes[0].highlightedAnnotations.empty());
        driver.moveMouse(
            driver.mapWidgetToWindow(explanationPanel->viewport(), explanationPanel->findLineRect(4).center()));
        QCOMPARE(driver.session.makeRenderState().panes[0].highlightedAnnotations.at(0).label, "y + h = 200");
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(driver.session.makeRenderState().panes[0].highlightedAnnotations.empty());
    }

    void themeSelectionPersists() {
        WindowDriver("sandbox").triggerAction("High contrast");
        WindowDriver driver("sandbox");
        QCOMPARE(driver.session.getTheme().kind, ThemeKind::HighContrast);
        driver.triggerAction("Light");
    }

    void everyControlHasAccessibleName() {
        WindowDriver driver("sandbox");
        driver.pressKey(Qt::Key_2, Qt::ControlModifier);
        driver.clickMouse(Vec2{100, 100});
        int controlCount = 0;
        for (const QWidget* widget : driver.window.findChildren<QWidget*>()) {
            if (!widget->isVisible() || !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy())
                continue;
            ++controlCount;
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                     widget->metaObject()->className());
        }
        QVERIFY(controlCount > 50);
    }
};

QTEST_MAIN(PresentationTest)
#include "presentation_test.moc"
