#include "core/io/catalog.h"
#include "tests/course/contrast_ratio.h"
#include "tests/window/window_driver.h"
#include "ui/panels/control_row.h"
#include "ui/panels/explanation_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/lesson_list.h"
#include "ui/panels/parameter_panel.h"
#include "ui/sketch_panels/sketch_canvas.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QScrollBar>

using namespace carom;

namespace {

constexpr int titleBarHeight = 20;

QSize getScreenSize() {
    return QGuiApplication::primaryScreen()->size();
}

double computeScreenFraction(const Camera& camera) {
    return camera.viewRect.width() * camera.viewRect.height() / (getScreenSize().width() * getScreenSize().height());
}

/// Returns the text of `widget` if it does not fit, and otherwise an empty string.
QString findClippedText(const QWidget& widget) {
    const auto measureText = [&widget](const QString& text) { return widget.fontMetrics().horizontalAdvance(text); };
    bool isClipped = false;
    QString text = widget.property("text").toString();
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        isClipped = label->wordWrap() ? label->heightForWidth(label->width()) > label->height()
                                      : measureText(text) > label->width();
    } else if (const auto* comboBox = qobject_cast<const QComboBox*>(&widget)) {
        text = comboBox->currentText();
        isClipped = measureText(text) + 26 > widget.width();
    } else if (qobject_cast<const QLineEdit*>(&widget)) {
        isClipped = measureText(text) + 4 > widget.width();
    } else if (qobject_cast<const QAbstractButton*>(&widget)) {
        isClipped = widget.sizeHint().width() > widget.width();
    }
    return isClipped ? text : QString();
}

/// Describes each clipped text, each panel that must be scrolled, and each key line of Why that is out of view.
QStringList findLayoutFaults(const WindowDriver& driver) {
    QStringList faults;
    for (const QWidget* widget : driver.window.findChildren<QWidget*>())
        if (widget->isVisible() && !findClippedText(*widget).isEmpty())
            faults << "clipped: " + findClippedText(*widget);
    for (const ScrollPanel* panel : std::initializer_list<ScrollPanel*>{driver.window.findChild<ParameterPanel*>(),
                                                                        driver.window.findChild<Inspector*>()})
        if (panel->isVisible() && panel->verticalScrollBar()->maximum() > 0 &&
            driver.document.getSource() != u"sandbox")
            faults << QStringLiteral("%1 scrolls by %2")
                          .arg(panel->metaObject()->className())
                          .arg(panel->verticalScrollBar()->maximum());
    for (const QAbstractScrollArea* area : driver.window.findChildren<QAbstractScrollArea*>())
        if (area->isVisible() && area->horizontalScrollBar()->maximum() > 0)
            faults << QStringLiteral("%1 is too narrow by %2")
                          .arg(area->metaObject()->className())
                          .arg(area->horizontalScrollBar()->maximum());
    const auto* explanationPanel = driver.window.findChild<ExplanationPanel*>();
    const std::vector<CodeLine>& lines = driver.session.getExplanation(driver.session.getActiveRunIndex()).lines;
    for (int lineIndex = 0; explanationPanel->isVisible() && lineIndex < std::ssize(lines); ++lineIndex)
        if (lines[lineIndex].isKey && explanationPanel->findLineRect(lineIndex).isEmpty())
            faults << "hidden: " + lines[lineIndex].formatCode();
    return faults;
}

/// Returns a fault unless the arena covers 40% of the screen, or is as large as its shape allows in the space in which
/// a 3:2 arena would.
QStringList findArenaFaults(const WindowDriver& driver, double minFraction) {
    const std::vector<Camera> cameras = driver.canvas.computeCameras();
    const double minHeight = std::sqrt(minFraction * getScreenSize().width() * getScreenSize().height() / 1.5);
    const QRectF viewRect = cameras.front().viewRect | cameras.back().viewRect;
    if (computeScreenFraction(cameras.front()) >= minFraction || viewRect.height() >= minHeight ||
        (viewRect.width() >= 1.5 * minHeight && (cameras.size() > 1 || viewRect.width() > 1.55 * viewRect.height())))
        return {};
    return {QStringLiteral("arena of %1×%2").arg(viewRect.width()).arg(viewRect.height())};
}

} // namespace

/// Checks the layout of every chapter on the screen that `tests/CMakeLists.txt` configures.
class ProjectorTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void initTestCase() { QVERIFY2(getScreenSize().width() >= 1366, "This test must be run by ctest."); }

    void everyChapterFitsScreen_data() {
        QTest::addColumn<QString>("themeName");
        QTest::addColumn<bool>("isPresenting");
        for (const EnumEntry& theme : themeEntries)
            for (const bool isPresenting : {false, true})
                QTest::addRow("%s %s", theme.key, isPresenting ? "presenting" : "window")
                    << theme.getLabel() << isPresenting;
    }

    void everyChapterFitsScreen() {
        QFETCH(QString, themeName);
        QFETCH(bool, isPresenting);
        WindowDriver driver("sandbox", getScreenSize() - QSize(0, titleBarHeight));
        driver.triggerAction(themeName);
        if (isPresenting)
            driver.pressKey(Qt::Key_F11);
        QStringList faults;
        for (const Lesson& lesson : getCourse())
            for (const Lesson::Entry& entry : lesson.chapters) {
                driver.window.getFileController().openWithPrompt(entry.source);
                driver.playback.pauseAtTime(entry.source == u"bounces/gas" ? 2 : 70);
                if (!driver.session.getSelection())
                    driver.pressKey(Qt::Key_Tab);
                driver.waitForLayout();
                for (const QString& fault :
                     findLayoutFaults(driver) + findArenaFaults(driver, isPresenting ? 0.37 : 0.4))
                    faults << entry.source + ": " + fault;
            }
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults.size(), 0);
        if (isPresenting) {
            QCOMPARE(driver.window.size(), getScreenSize());
            driver.pressKey(Qt::Key_F11);
            driver.waitForLayout();
        }
        QCOMPARE(driver.window.size(), getScreenSize() - QSize(0, titleBarHeight));
    }

    void bandHoldsEveryControlAndNoBuildingTool() {
        WindowDriver driver("sandbox");
        driver.pressKey(Qt::Key_F11);
        driver.pressKey(Qt::Key_B, Qt::ControlModifier);
        driver.pressKey(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!driver.document.isEditMode() && !driver.window.findChild<LessonList*>()->isVisible());
        driver.window.getFileController().openWithPrompt(getCourse().front().chapters.front().source);
        while (driver.document.getSource() != u"sandbox") {
            driver.waitForLayout();
            const Chapter& chapter = driver.document.getChapter();
            for (const ParameterControl& control : chapter.controls)
                QVERIFY(driver.findWidget<QWidget>(getControlLabel(control))->font().pixelSize() >=
                        getScreenSize().height() / 45);
            QCOMPARE(driver.findWidget<QAbstractButton>("Chapter menu")->text(), chapter.title);
            driver.clickMouse(driver.findWidget<QAbstractButton>("Next"));
        }
        QVERIFY(!driver.document.isEditMode());
        driver.clickMouse(driver.findWidget<QAbstractButton>("Present"));
        QVERIFY(driver.document.isEditMode() && driver.window.findChild<LessonList*>()->isVisible());
    }

    void sketchFillsScreenBesideItsCode() {
        WindowDriver driver("sketches/sticky-ball", getScreenSize() - QSize(0, titleBarHeight));
        const auto* canvas = driver.findWidget<SketchCanvas>("Sketch");
        QTRY_VERIFY_WITH_TIMEOUT(driver.window.getSketchSession().getFindings(), 60'000);
        for (const double minFraction : {0.36, 0.34}) {
            driver.waitForLayout();
            QCOMPARE_GE(computeScreenFraction(canvas->computeCamera()), minFraction);
            QCOMPARE(findLayoutFaults(driver), QStringList());
            for (const char* name : {"sketch.js", "Variables"})
                QCOMPARE_GE(driver.findWidget<QAbstractScrollArea>(name)->height(), 90);
            driver.pressKey(Qt::Key_F11);
        }
    }

    void themeTextHasSufficientContrast() {
        for (const ThemeKind kind : {ThemeKind::Light, ThemeKind::Dark, ThemeKind::HighContrast}) {
            const Theme theme = Theme::fromKind(kind);
            for (const QColor& background : {theme.panelColor, theme.backgroundColor, theme.arenaColor})
                for (const QColor& foreground :
                     {theme.textColor, theme.secondaryTextColor, theme.accentColor, theme.successColor,
                      theme.errorColor, theme.highlightColor, theme.forceColor})
                    QCOMPARE_GE(computeContrastRatio(foreground, background), 4.5);
        }
    }
};

QTEST_MAIN(ProjectorTest)
#include "projector_test.moc"
