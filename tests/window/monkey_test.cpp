#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/io/scene_file_reader.h"
#include "core/io/scene_file_writer.h"
#include "core/sketch/recording_file.h"
#include "tests/window/window_driver.h"
#include "ui/panels/repeat_dialog.h"
#include "ui/sketch_panels/sketch_canvas.h"
#include "ui/sketch_source/sketch_source.h"

#include <QAbstractButton>
#include <QApplication>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>

using namespace carom;

namespace {

const std::vector<QKeyCombination> commonKeys{Qt::Key_Space,
                                              Qt::Key_Left,
                                              Qt::Key_Right,
                                              Qt::Key_Up,
                                              Qt::Key_Down,
                                              Qt::Key_Home,
                                              Qt::Key_Tab,
                                              Qt::Key_Return,
                                              Qt::Key_Escape,
                                              Qt::Key_Delete,
                                              Qt::Key_Backspace,
                                              Qt::Key_PageUp,
                                              Qt::Key_PageDown,
                                              Qt::Key_I,
                                              Qt::Key_I,
                                              Qt::Key_P,
                                              Qt::Key_C,
                                              Qt::Key_G,
                                              Qt::Key_Plus,
                                              Qt::Key_Minus,
                                              Qt::Key_0,
                                              Qt::Key_5,
                                              Qt::Key_F2,
                                              Qt::Key_F2,
                                              Qt::Key_F3,
                                              Qt::Key_F5,
                                              Qt::Key_K,
                                              Qt::Key_R,
                                              Qt::Key_A,
                                              Qt::Key_W,
                                              Qt::Key_M,
                                              Qt::Key_O,
                                              Qt::Key_Z,
                                              Qt::Key_F,
                                              Qt::Key_F,
                                              Qt::Key_L,
                                              Qt::Key_N,
                                              Qt::Key_T,
                                              Qt::Key_D,
                                              Qt::Key_E,
                                              Qt::ALT | Qt::Key_Left,
                                              Qt::CTRL | Qt::Key_M,
                                              Qt::SHIFT | Qt::Key_Left,
                                              Qt::SHIFT | Qt::Key_Right,
                                              Qt::SHIFT | Qt::Key_Home,
                                              Qt::SHIFT | Qt::Key_Return,
                                              Qt::CTRL | Qt::Key_Z,
                                              Qt::CTRL | Qt::Key_Z,
                                              Qt::CTRL | Qt::Key_Y,
                                              Qt::CTRL | Qt::Key_B,
                                              Qt::CTRL | Qt::Key_D,
                                              Qt::CTRL | Qt::Key_C,
                                              Qt::CTRL | Qt::Key_Right,
                                              Qt::CTRL | Qt::Key_Down,
                                              Qt::CTRL | Qt::Key_2,
                                              Qt::CTRL | Qt::Key_3,
                                              Qt::CTRL | Qt::Key_4,
                                              Qt::CTRL | Qt::Key_5,
                                              Qt::CTRL | Qt::Key_6,
                                              Qt::CTRL | Qt::Key_7,
                                              Qt::CTRL | Qt::Key_8,
                                              Qt::CTRL | Qt::Key_9,
                                              Qt::CTRL | Qt::Key_A,
                                              Qt::CTRL | Qt::Key_A,
                                              Qt::CTRL | Qt::Key_X,
                                              Qt::CTRL | Qt::Key_V,
                                              Qt::CTRL | Qt::Key_R,
                                              Qt::CTRL | Qt::Key_Return,
                                              Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                              Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                                              Qt::SHIFT | Qt::Key_L,
                                              Qt::SHIFT | Qt::Key_M,
                                              Qt::SHIFT | Qt::Key_H,
                                              Qt::SHIFT | Qt::Key_V};

const std::vector<QKeyCombination> rareKeys{
    Qt::Key_F1, Qt::Key_F4, Qt::Key_F11, Qt::CTRL | Qt::Key_T, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_0};

template <class Items>
auto pickRandomItem(const Items& items, Rng& rng) {
    return items[rng.generateIndex(static_cast<int>(items.size()))];
}

void dismissDialogs() {
    if (const auto* messageBox = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        messageBox && messageBox->button(QMessageBox::Discard))
        messageBox->button(QMessageBox::Discard)->click();
    else if (auto* repeatDialog = qobject_cast<RepeatDialog*>(QApplication::activeModalWidget()))
        repeatDialog->accept();
    else if (auto* nameDialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
             nameDialog && nameDialog->inputMode() == QInputDialog::TextInput)
        nameDialog->accept();
    else if (QWidget* dialog = QApplication::activeModalWidget())
        dialog->close();
}

void performRandomAction(WindowDriver& driver, Rng& rng) {
    // Excludes the menu bar, whose actions can quit or write files.
    const QRect centralRect = driver.window.centralWidget()->geometry();
    const bool isSketch = driver.window.getFileController().isSketchActive();
    const QWidget* canvas = isSketch ? static_cast<QWidget*>(driver.window.findChild<SketchCanvas*>()) : &driver.canvas;
    const QRect canvasRect(driver.mapWidgetToWindow(canvas, {}), canvas->size());
    const auto pickRandomPosition = [&] {
        const QRect targetRect = rng.generateIndex(2) == 0 ? centralRect : canvasRect;
        const QRect visibleRect = targetRect & QRect({}, driver.window.windowHandle()->size());
        return QPoint{visibleRect.left() + rng.generateIndex(visibleRect.width()),
                      visibleRect.top() + rng.generateIndex(visibleRect.height())};
    };
    const int choice = rng.generateIndex(200);
    driver.mouseModifiers = rng.generateIndex(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier;
    const QPoint startPosition = pickRandomPosition();
    const auto pressRandomKey = [&] {
        const QKeyCombination key = pickRandomItem(choice == 0 ? rareKeys : commonKeys, rng);
        driver.pressKey(key.key(), key.keyboardModifiers());
    };
    if (choice < 90) {
        pressRandomKey();
    } else if (choice < 140) {
        driver.clickMouse(startPosition);
    } else if (choice < 160) {
        driver.dragMouse(startPosition, pickRandomPosition());
    } else if (choice < 175) {
        // A drag interrupted by key presses. It starts on a handle if one exists.
        std::vector<Handle> handles = driver.session.computeHandles(1);
        if (const auto rotationHandle = driver.session.computeRotationHandle(7 / driver.canvas.computeCamera().scale))
            handles.push_back({.position = rotationHandle->position});
        const QPoint handlePosition =
            handles.empty() ? startPosition : driver.mapWorldToWindow(pickRandomItem(handles, rng).position);
        driver.pressMouse(canvasRect.contains(handlePosition) ? handlePosition : startPosition);
        for (int moveIndex = 0; moveIndex < 4; ++moveIndex) {
            driver.moveMouse(pickRandomPosition());
            pressRandomKey();
        }
        driver.releaseMouse(pickRandomPosition());
    } else if (choice < 197) {
        driver.moveMouse(startPosition);
    } else {
        driver.window.getFileController().openWithPrompt(
            pickRandomItem((isSketch ? Sketch::getExamples() : pickRandomItem(getCourse(), rng)).chapters, rng).source);
    }
    if (QWidget* popup = QApplication::activePopupWidget()) {
        QTest::keyClick(popup->focusWidget() ? popup->focusWidget() : popup,
                        rng.generateIndex(2) == 0 ? Qt::Key_Down : Qt::Key_End);
        QTest::keyClick(popup->focusWidget() ? popup->focusWidget() : popup, Qt::Key_Return);
        popup->close();
    }
}

void verifySceneReplay(const WindowDriver& driver) {
    const SceneFile reloadedFile = readSceneFile(toJson(driver.document.toSceneFile()));
    Timeline replayedTimeline(buildWorld(reloadedFile.chapter.scene), reloadedFile.inputs);
    replayedTimeline.seekToFrame(reloadedFile.frame);
    QVERIFY2(computeHash(replayedTimeline.getWorld()) == computeHash(driver.document.getWorld()),
             qPrintable(driver.document.getSource()));
    QCOMPARE(driver.playback.getFrame()->index, reloadedFile.frame);
    QVERIFY(reloadedFile.frame == 0 || !reloadedFile.checkpoints.empty());
}

void verifySketchReplay(const SketchSession& session, const QString& path) {
    writeAtomically(path, serializeSketchRecording(session.document.makeSnapshot()));
    const SketchRecording recording = loadSketchRecording(path);
    const auto frame = SketchSource(recording).seekFrame({static_cast<double>(recording.frame)}, {});
    QCOMPARE(session.getFrame().index, frame->index);
    QCOMPARE(session.getFrame().variables.numbers, static_cast<const SketchFrame&>(*frame).variables.numbers);
}

} // namespace

/// Sends random clicks, drags, key presses and chapter changes. `CAROM_EVENTS` sets the event count and
/// `CAROM_SEED` the random seed.
class MonkeyTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void randomInputSavesAndReplaysIdentically_data() {
        QTest::addColumn<int>("defaultEventCount");
        QTest::newRow("sandbox") << 1500;
        QTest::newRow("bounces/momentum-lab") << 200;
        QTest::newRow("sketches/paddle") << 400;
    }

    void randomInputSavesAndReplaysIdentically() {
        QFETCH(int, defaultEventCount);
        const int eventCount = qEnvironmentVariableIsSet("CAROM_EVENTS") ? qEnvironmentVariableIntValue("CAROM_EVENTS")
                                                                         : defaultEventCount;
        Rng rng{static_cast<std::uint32_t>(qEnvironmentVariableIntValue("CAROM_SEED"))};
        WindowDriver driver(QTest::currentDataTag(), {1100, 700});
        const FileController& fileController = driver.window.getFileController();
        QTimer dismissTimer;
        connect(&dismissTimer, &QTimer::timeout, this, dismissDialogs);
        dismissTimer.start(2);
        for (int eventIndex = 1; eventIndex <= eventCount && !QTest::currentTestFailed(); ++eventIndex) {
            // Every other batch of events races with the worker thread.
            driver.waitsForFrames = eventIndex / 50 % 2 == 0;
            performRandomAction(driver, rng);
            if (eventIndex % 50 != 0)
                continue;
            Playback& playback = fileController.getActiveSession().getPlayback();
            const bool wasPlaying = playback.isPlaying();
            playback.setPlaying(false);
            driver.waitsForFrames = true;
            driver.waitUntilIdle();
            if (fileController.isSketchActive())
                verifySketchReplay(driver.window.getSketchSession(), settings_.directory.filePath("a.caromsketch"));
            else
                verifySceneReplay(driver);
            playback.setPlaying(wasPlaying);
        }
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
