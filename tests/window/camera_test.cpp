#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "tests/window/sketch_window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QWheelEvent>

using namespace carom;

namespace {

/// The two balls overlap by 0.1 px at (299.95, 200). The third moves.
const QByteArray contactJson = R"({"carom": 2, "size": [600, 400], "collide": false, "bodies": [
    {"shape": "circle", "position": [280, 200], "radius": 20, "colour": "#ff0000"},
    {"shape": "circle", "position": [319.9, 200], "radius": 20, "colour": "#0000ff80"},
    {"shape": "circle", "position": [200, 150], "radius": 10, "velocity": [2, 0]}]})";

const QByteArray contactScript = R"(function setup() { createCanvas(600, 400); }
function draw() { background(255); noStroke(); fill(255, 0, 0); circle(280, 200, 40);
  fill(0, 0, 255, 128); circle(319.9, 200, 40); fill(0); circle(200 + 2 * frameCount, 150, 4); })";

void scrollWheel(WindowDriver& driver, QWidget& canvas, QPointF position, int stepCount) {
    QWheelEvent event(position, canvas.mapToGlobal(position), {}, {0, 120 * stepCount}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&canvas, &event);
    driver.waitUntilIdle();
}

/// Returns the number of purple pixels in row `y`, where the blue ball covers the red one.
int measureOverlap(const QImage& image, int y) {
    int count = 0;
    for (int x = 0; x < image.width(); ++x) {
        const QColor color = image.pixelColor(x, y);
        count += color.red() > 40 && color.blue() > 40 && color.green() < 60 ? 1 : 0;
    }
    return count;
}

} // namespace

/// Zoom, pan and a teacher's marks, in scenes and in sketches.
class CameraTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

    QString writeFile(const char* name, const QByteArray& bytes) const {
        writeAtomically(settings_.directory.filePath(name), bytes);
        return settings_.directory.filePath(name);
    }

    static void addBookmark(WindowDriver& driver, const QString& name) {
        driver.queueDialogHandler([name](QWidget* dialog) {
            QTest::keyClicks(dialog->focusWidget(), name);
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        });
        driver.pressKey(Qt::Key_M, Qt::ControlModifier);
    }

private Q_SLOTS:
    void wheelMagnifiesContactAndExportFollows() {
        WindowDriver driver(writeFile("contact.carom", contactJson));
        driver.pauseAndRewind();
        const QPointF anchor = driver.canvas.computeCamera().mapToScreen(Vec2{299.95, 200});
        scrollWheel(driver, driver.canvas, anchor, 40);
        const Camera camera = driver.canvas.computeCamera();
        QCOMPARE(camera.scale, Camera::maxScale);
        QCOMPARE_LT(distance(camera.mapToWorld(anchor), {299.95, 200}), 0.01);
        QCOMPARE_GE(measureOverlap(driver.canvas.grab().toImage(), qRound(anchor.y())), 35);
        QVERIFY(!driver.document.isModified());

        driver.pressKey(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        const QImage image = QGuiApplication::clipboard()->image();
        QCOMPARE_GE(measureOverlap(image, image.height() / 2), 60);
        const Box savedRegion =
            *parseSceneFile(serializeSceneFile(driver.document.toSceneFile())).chapter.viewport.region;
        QCOMPARE(savedRegion.halfExtents, driver.document.getViewport().region->halfExtents);

        driver.clickMouse(driver.findWidget<QAbstractButton>("Fit"));
        QVERIFY(driver.canvas.rect().contains(driver.canvas.computeCamera().arenaRect.toRect()));
    }

    void pickingAndDraggingFollowCamera() {
        WindowDriver driver(writeFile("contact.carom", contactJson));
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_Z, {}, 3);
        driver.pressKey(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE_GT(driver.canvas.computeCamera().getVisibleBounds().center.x, 304);
        driver.dragMouse(Vec2{325, 205}, Vec2{330, 200});
        QCOMPARE(driver.session.getSelection(), EntityRef::fromBody(2));
        QCOMPARE_LT(distance(driver.getBody(2).position, {324.9, 195}), 0.2);

        const QPoint emptyPosition = driver.mapWorldToWindow({300, 218});
        driver.moveMouse(emptyPosition);
        driver.dragMouse(emptyPosition, emptyPosition + QPoint(-80, -40));
        QCOMPARE_LE((driver.mapWorldToWindow({300, 218}) - emptyPosition - QPoint(-80, -40)).manhattanLength(), 2);
    }

    void pinchZoomsOnTouchpadAndTouchScreen() {
        WindowDriver driver(writeFile("contact.carom", contactJson));
        const double initialScale = driver.canvas.computeCamera().scale;
        const QPoint center = driver.canvas.rect().center();
        QPointingDevice* device = QTest::createTouchDevice();
        QNativeGestureEvent gesture(Qt::ZoomNativeGesture, device, 2, center, center, center, 0.5, {});
        QApplication::sendEvent(&driver.canvas, &gesture);
        QCOMPARE(driver.canvas.computeCamera().scale, 1.5 * initialScale);

        QTest::touchEvent(&driver.canvas, device).press(0, center - QPoint(40, 0)).press(1, center + QPoint(40, 0));
        for (int radius = 50; radius <= 150; radius += 10)
            QTest::touchEvent(&driver.canvas, device)
                .move(0, center - QPoint(radius, 0))
                .move(1, center + QPoint(radius, 0));
        QTest::touchEvent(&driver.canvas, device).release(0, center).release(1, center);
        QCOMPARE_GT(driver.canvas.computeCamera().scale, 3 * initialScale);
    }

    void cameraFollowsSelectionUntilPanned() {
        WindowDriver driver(writeFile("contact.carom", contactJson));
        driver.pauseAndRewind();
        driver.clickMouse(Vec2{200, 150});
        driver.clickMouse(driver.findWidget<QAbstractButton>("Follow the Selection"));
        driver.pressKey(Qt::Key_Right, {}, 10);
        QCOMPARE_LT(distance(driver.canvas.computeCamera().getVisibleBounds().center, {220, 150}), 0.5);
        driver.pressKey(Qt::Key_Up, Qt::AltModifier);
        driver.pressKey(Qt::Key_Right, {}, 10);
        QCOMPARE_LT(std::abs(driver.canvas.computeCamera().getVisibleBounds().center.x - 220), 0.5);
        QVERIFY(!driver.findWidget<QAbstractButton>("Follow the Selection")->isChecked());
    }

    void sketchStaysSharpWhenMagnifiedAndFollowsPickedShape() {
        SketchWindowDriver driver(writeFile("contact.js", contactScript));
        driver.stepFrames(1);
        auto& canvas = *driver.findWidget<SketchCanvas>("Sketch");
        const QPointF anchor = canvas.computeCamera().mapToScreen(Vec2{299.95, 200});
        scrollWheel(driver, canvas, anchor, 40);
        QCOMPARE_GE(measureOverlap(canvas.grab().toImage(), qRound(anchor.y())), 35);
        const QString path = settings_.directory.filePath("contact.png");
        driver.queueFileSelection(path);
        driver.pressKey(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE_GE(measureOverlap(QImage(path), QImage(path).height() / 2), 25);

        driver.pressKey(Qt::Key_F);
        driver.clickSketch({201.5, 149.5}, {});
        QTRY_VERIFY_WITH_TIMEOUT(!driver.sketchSession.getFrame().shapePath.empty(), 60'000);
        driver.pressKey(Qt::Key_L);
        driver.stepFrames(9);
        QTRY_VERIFY_WITH_TIMEOUT(distance(canvas.computeCamera().getVisibleBounds().center, {220, 150}) < 0.5, 60'000);
        driver.waitUntilIdle();
        const QImage image = driver.sketchSession.getFrame().image;
        QCOMPARE(image.pixelColor(image.rect().center()), Qt::black);
    }

    void penDrawsInWorldAndSpotlightDimsTheRest() {
        WindowDriver driver(writeFile("contact.carom", contactJson));
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_F11);
        driver.waitForLayout();
        const auto readColor = [&driver](Vec2 point) {
            return driver.canvas.grab().toImage().pixelColor(
                driver.canvas.computeCamera().mapToScreen(point).toPoint());
        };
        driver.clickMouse(driver.findWidget<QAbstractButton>("Pen"));
        driver.dragMouse(Vec2{280, 200}, Vec2{280, 280});
        QVERIFY(!driver.session.getSelection() && driver.document.getInputs().empty());
        driver.clickMouse(driver.findWidget<QAbstractButton>("Zoom In"));
        QCOMPARE(readColor({280, 260}), driver.session.getTheme().highlightColor);
        driver.clickMouse(driver.findWidget<QAbstractButton>("Erase the Pen’s Marks"));
        QCOMPARE(readColor({280, 260}), Qt::white);

        driver.clickMouse(driver.findWidget<QAbstractButton>("Spotlight"));
        driver.moveMouse(driver.mapWorldToWindow({280, 255}));
        QVERIFY(readColor({280, 260}) == Qt::white && readColor({420, 260}).lightness() < 100);
        driver.pressKey(Qt::Key_Escape);
        QVERIFY(readColor({420, 260}) == Qt::white && driver.window.isFullScreen());
    }

    void penLeavesClickerWithWindow() {
        SketchWindowDriver driver("sketches/sticky-ball");
        driver.pressKey(Qt::Key_D);
        driver.clickSketch({100, 100}, {});
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE_NE(driver.sketchSession.document.getSource(), "sketches/sticky-ball");
    }

    void bookmarksAreSavedAndClickerStepsThroughThem_data() {
        QTest::addColumn<QString>("savedName");
        QTest::newRow("sandbox") << "marked.carom";
        QTest::newRow("sketches/paddle") << "marked.caromsketch";
    }

    void bookmarksAreSavedAndClickerStepsThroughThem() {
        QFETCH(QString, savedName);
        const QString path = settings_.directory.filePath(savedName);
        WindowDriver driver(QTest::currentDataTag());
        FileController& fileController = driver.window.getFileController();
        Session& session = fileController.getActiveSession();
        driver.pauseAndRewind();
        for (const char* name : {"<b>First</b>", "R&D", "Undone"}) {
            driver.pressKey(Qt::Key_Right, {}, 3);
            addBookmark(driver, name);
        }
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(session.getDocument().isModified());
        driver.pressKey(Qt::Key_N, Qt::ShiftModifier, 2);
        driver.queueFileSelection(path);
        driver.pressKey(Qt::Key_S, Qt::ControlModifier);

        fileController.openWithPrompt(path);
        QCOMPARE(session.getDocument().getBookmarks(), (Bookmarks{{3, "<b>First</b>"}, {6, "R&D"}}));
        driver.pressKey(Qt::Key_F11);
        driver.pressKey(Qt::Key_Space);
        for (const auto& [key, expectedFrame] :
             {std::pair{Qt::Key_PageDown, 3}, {Qt::Key_PageDown, 6}, {Qt::Key_PageUp, 3}}) {
            driver.pressKey(key);
            QCOMPARE(session.getPlayback().getFrame()->index, expectedFrame);
            QCOMPARE(session.getPlayback().findBookmarkName(), session.getDocument().getBookmarks().at(expectedFrame));
        }
    }

    void clickerLeavesChapterAfterItsLastBookmark() {
        WindowDriver driver("walls/tunnelling");
        const auto bookmarkCount = static_cast<int>(driver.document.getBookmarks().size());
        driver.pressKey(Qt::Key_F11);
        driver.pressKey(Qt::Key_PageDown, {}, bookmarkCount);
        QVERIFY(bookmarkCount > 0 && driver.document.getSource() == u"walls/tunnelling");
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(driver.document.getSource(), "walls/capsule");
    }
};

QTEST_MAIN(CameraTest)
#include "camera_test.moc"
