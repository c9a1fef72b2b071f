#include "core/io/file_io.h"
#include "core/io/scene_file_writer.h"
#include "tests/window/window_driver.h"
#include "ui/panels/description_panel.h"
#include "ui/panels/lesson_list.h"

#include <QClipboard>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QStandardPaths>

using namespace carom;

/// Editing, saving and exporting a scene file.
class SceneEditingTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

    QString makeTemporaryPath(const QString& fileName) const { return settings_.directory.filePath(fileName); }

    static void selectTool(WindowDriver& driver, ToolKind kind) {
        driver.pressKey(Qt::Key_1 + static_cast<int>(kind), Qt::ControlModifier);
    }

    static void addBall(WindowDriver& driver, Vec2 position) {
        selectTool(driver, ToolKind::Ball);
        driver.clickMouse(position);
    }

    static void pressEnter(QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); }

private Q_SLOTS:
    void editedSceneSavesReopensAndExports() {
        std::uint64_t savedHash = 0;
        {
            WindowDriver driver("sandbox");
            driver.pressKey(Qt::Key_G);
            selectTool(driver, ToolKind::Ball);
            driver.dragMouse(Vec2{100, 200}, Vec2{140, 200});
            driver.enterFieldText("Mass", "10");
            driver.dragMouse(driver.session.computeHandles(7 / driver.canvas.computeCamera().scale)[1].position,
                             Vec2{180, 200});
            addBall(driver, {300, 210});
            selectTool(driver, ToolKind::Wall);
            driver.dragMouse(Vec2{380, 60}, Vec2{480, 340});
            driver.queueDialogHandler([](QWidget* dialog) {
                dialog->findChild<QLineEdit*>()->setText("Heavy & light");
                pressEnter(dialog);
            });
            driver.pressKey(Qt::Key_T, Qt::ControlModifier);
            QVERIFY((driver.getBody(1).velocity == Vec2{8, 0}) && driver.getBody(1).mass == 10 &&
                    driver.getBody(1).shape.getRadius() == 40);

            driver.pressKey(Qt::Key_Right, {}, 30);
            driver.enterFieldText("Friction", "0.01");
            driver.pressKey(Qt::Key_Right, {}, 15);
            QVERIFY(driver.getBody(2).hitCount >= 2);
            QVERIFY(driver.window.isWindowModified());
            driver.queueFileSelection(makeTemporaryPath("café 2.5"));
            driver.pressKey(Qt::Key_S, Qt::ControlModifier);
            QVERIFY(!driver.window.isWindowModified());
            savedHash = computeHash(driver.getWorld());
        }
        WindowDriver driver({});
        QCOMPARE(driver.document.getSource(), makeTemporaryPath("café 2.5.carom"));
        QCOMPARE(driver.document.getChapter().title, "Heavy & light");
        QCOMPARE(driver.playback.getFrameTime(), 45.0);
        QCOMPARE(computeHash(driver.getWorld()), savedHash);

        for (const auto& [actionText, fileName] :
             {std::pair{"Animation", "a.gif"}, {"Strobe", "a.pdf"}, {"States", "a.csv"}, {"Collisions", "b.csv"}}) {
            driver.queueDialogHandler(pressEnter);
            driver.queueFileSelection(makeTemporaryPath(fileName));
            driver.triggerAction(actionText);
            QVERIFY2(QFileInfo(makeTemporaryPath(fileName)).size() > 100, fileName);
        }
        QVERIFY(readTextFile(makeTemporaryPath("b.csv"), maxSceneFileBytes).contains(",2,wall,"));
        driver.pressKey(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QGuiApplication::clipboard()->image().width(), 1600);
    }

    void eachEditIsOneUndoStep() {
        WindowDriver driver("sandbox");
        driver.pressKey(Qt::Key_G);
        const auto makeDragEdit = [&](ToolKind kind, Vec2 from, Vec2 to) {
            return [=, &driver] {
                selectTool(driver, kind);
                driver.dragMouse(from, to);
            };
        };
        const std::vector<std::function<void()>> edits{
            makeDragEdit(ToolKind::Box, {100, 100}, {130, 120}),
            makeDragEdit(ToolKind::Pointer, {130, 120}, {150, 150}),
            makeDragEdit(ToolKind::Pointer, {90, 90}, {90, 190}),
            [&] { driver.pressKey(Qt::Key_D, Qt::ControlModifier); },
            [&] { driver.pressKey(Qt::Key_Delete); },
            makeDragEdit(ToolKind::Ellipse, {400, 100}, {460, 120}),
            makeDragEdit(ToolKind::Tile, {20, 370}, {320, 370}),
            [&] {
                selectTool(driver, ToolKind::Polygon);
                for (const Vec2 vertex : {Vec2{400, 200}, Vec2{500, 200}, Vec2{450, 300}, Vec2{400, 200}})
                    driver.clickMouse(vertex);
            },
            makeDragEdit(ToolKind::Pointer, {450, 300}, {450, 340}),
            [&] {
                driver.queueDialogHandler(pressEnter);
                driver.triggerAction("Scatter");
            }};
        const auto serializeDocument = [&] { return toJson(driver.document.toSceneFile()); };
        QList<QJsonObject> snapshots{serializeDocument()};
        for (const auto& edit : edits) {
            edit();
            QVERIFY2(serializeDocument() != snapshots.last(), qPrintable(QString::number(snapshots.size())));
            snapshots << serializeDocument();
        }
        QCOMPARE(driver.getWorld().bodies.size(), 53U);
        QCOMPARE(driver.getWorld().tileMap.countTilesByTeam()['a'], 7);
        QVERIFY((driver.getBody(1).position == Vec2{100, 200}) &&
                (driver.getBody(1).shape.halfExtents == Vec2{50, 50}));
        for (qsizetype i = snapshots.size() - 2; i >= 0; --i) {
            driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(serializeDocument(), snapshots[i]);
        }
        QVERIFY(!driver.document.isModified());
        driver.pressKey(Qt::Key_Y, Qt::ControlModifier, static_cast<int>(edits.size()));
        QCOMPARE(serializeDocument(), snapshots.last());
    }

    void keyboardCreatesAndSelectsEntities() {
        WindowDriver driver("sandbox");
        selectTool(driver, ToolKind::Ball);
        driver.pressKey(Qt::Key_Left, Qt::ControlModifier, 5);
        driver.pressKey(Qt::Key_Return);
        selectTool(driver, ToolKind::Wall);
        driver.pressKey(Qt::Key_Down, Qt::ControlModifier, 5);
        driver.pressKey(Qt::Key_Return, Qt::ShiftModifier);
        driver.pressKey(Qt::Key_Right, Qt::ControlModifier, 8);
        driver.pressKey(Qt::Key_Return);
        QVERIFY(distance(driver.getBody(1).position, {250, 200}) < 2);
        QCOMPARE(driver.getWorld().walls.at(0).getSegment().to.x - driver.getWorld().walls.at(0).getSegment().from.x,
                 80.0);
        driver.pressKey(Qt::Key_Escape);
        for (const EntityRef entity : {EntityRef::fromBody(1), EntityRef::fromWall(0)}) {
            driver.pressKey(Qt::Key_Tab);
            QVERIFY(driver.session.getSelection() == entity);
        }
        driver.pressKey(Qt::Key_Tab);
        QVERIFY(!driver.canvas.hasFocus());
    }

    void shootAndRemoveOldestSkipFixedBodies() {
        WindowDriver driver("sandbox");
        driver.window.getFileController().openSceneFile(parseSceneFile(R"({"carom": 2, "size": [200, 200],
            "click": "shoot", "bodies": [{"shape": "circle", "radius": 9, "position": [50, 50], "fixed": true},
            {"shape": "circle", "radius": 9, "position": [150, 50]}]})"),
                                                        {});
        driver.pauseAndRewind();
        driver.clickMouse(Vec2{150, 150});
        QVERIFY(driver.getBody(2).velocity.y > 0);
        driver.pressKey(Qt::Key_Backspace, {}, 2);
        QVERIFY(driver.getWorld().bodies.size() == 1 && driver.getBody(1).isFixed);
    }

    void touchDragCreatesBall() {
        WindowDriver driver("sandbox");
        selectTool(driver, ToolKind::Ball);
        const std::unique_ptr<QPointingDevice> touchDevice(QTest::createTouchDevice());
        QWindow* windowHandle = driver.window.windowHandle();
        QTest::touchEvent(windowHandle, touchDevice.get()).press(0, driver.mapWorldToWindow({200, 200}));
        QTest::touchEvent(windowHandle, touchDevice.get()).move(0, driver.mapWorldToWindow({260, 200}));
        QTest::touchEvent(windowHandle, touchDevice.get()).release(0, driver.mapWorldToWindow({260, 200}));
        QVERIFY(std::abs(driver.getWorld().bodies.at(0).shape.getRadius() - 60) <= 1);
    }

    void unsavedChangesPersistAfterCanceledCloseAndFailedSave() {
        WindowDriver driver("sandbox");
        addBall(driver, {100, 100});
        driver.queueMessageBoxResponse(QMessageBox::Cancel);
        driver.pressKey(Qt::Key_PageUp);
        driver.queueMessageBoxResponse(QMessageBox::Cancel);
        QVERIFY(!driver.window.close());

        QVERIFY(QDir().mkpath(makeTemporaryPath("gone")));
        driver.queueFileSelection(makeTemporaryPath("gone/mine.carom"));
        driver.pressKey(Qt::Key_S, Qt::ControlModifier);
        addBall(driver, {200, 100});
        QVERIFY(QDir(makeTemporaryPath("gone")).removeRecursively());
        QString errorMessage;
        driver.queueMessageBoxResponse(QMessageBox::Save);
        driver.queueMessageBoxResponse(QMessageBox::Ok, &errorMessage);
        QVERIFY(!driver.window.close());
        QVERIFY(driver.isDialogQueueEmpty() && errorMessage.contains("mine.carom"));
        QCOMPARE(driver.getWorld().bodies.size(), 2U);
    }

    void autosaveRestoresChangesAfterCrash() {
        for (const QString& autosavePath : AutosaveManager::findOrphanedFiles())
            QFile::remove(autosavePath);
        {
            WindowDriver crashedDriver("sandbox");
            addBall(crashedDriver, {100, 100});
            const QString autosaveDirectory =
                QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
            QTRY_VERIFY(!QDir(autosaveDirectory).entryList({"*.carom"}).isEmpty());
            QVERIFY(AutosaveManager::findOrphanedFiles().isEmpty());
        }
        WindowDriver driver("bounces/table");
        driver.queueMessageBoxResponse(QMessageBox::Open);
        driver.window.getFileController().promptForRecovery();
        QVERIFY(driver.document.isModified() && driver.getWorld().bodies.size() == 1);
        driver.queueMessageBoxResponse(QMessageBox::Discard);
        QVERIFY(driver.window.close());
        QVERIFY(AutosaveManager::findOrphanedFiles().isEmpty());
    }

    void directoryOpensAsLessonAndInvalidFileIsRejected() {
        QVERIFY(QDir().mkpath(makeTemporaryPath("Year 9")));
        saveSceneFile({{.title = "First"}}, makeTemporaryPath("Year 9/2 good.carom"));
        writeAtomically(makeTemporaryPath("Year 9/10 bad.carom"),
                        [](QIODevice& file) { return file.write(R"({"carom": 1, "sise": 2})") > 0; });
        WindowDriver driver("sandbox");
        QMimeData mimeData;
        mimeData.setUrls({QUrl::fromLocalFile(makeTemporaryPath("Year 9"))});
        // Newer Qt versions take a `QPointF` here and deprecate the `QPoint` overload that older versions require.
        constexpr bool takesPointF = std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                             Qt::MouseButtons, Qt::KeyboardModifiers>;
        QDragEnterEvent enterEvent(std::conditional_t<takesPointF, QPointF, QPoint>(500, 300), Qt::CopyAction,
                                   &mimeData, Qt::LeftButton, {});
        QDropEvent dropEvent({500, 300}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&driver.window, &enterEvent);
        QCoreApplication::sendEvent(&driver.window, &dropEvent);
        QTRY_COMPARE(driver.document.getChapter().title, "First");
        QCOMPARE(driver.findWidget<LessonList>("Lessons")->currentItem()->parent()->text(0), "Year 9");

        QString errorMessage;
        driver.queueMessageBoxResponse(QMessageBox::Ok, &errorMessage);
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(errorMessage.contains("10 bad.carom") && errorMessage.contains("did you mean \"size\""));
        QCOMPARE(driver.document.getChapter().title, "First");
    }

    void directoryIsRescannedOnActivationNotOnChapterChange() {
        QVERIFY(QDir().mkpath(makeTemporaryPath("Year 10")));
        for (const char* fileName : {"Year 10/1.carom", "Year 10/2.carom"})
            saveSceneFile({}, makeTemporaryPath(fileName));
        WindowDriver driver("sandbox");
        driver.window.getFileController().openWithPrompt(makeTemporaryPath("Year 10"));
        const auto* lessonList = driver.findWidget<LessonList>("Lessons");
        saveSceneFile({}, makeTemporaryPath("Year 10/3.carom"));
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(lessonList->currentItem()->parent()->childCount(), 2);

        QWidget otherWindow;
        otherWindow.show();
        QVERIFY(QTest::qWaitForWindowActive(&otherWindow));
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(driver.document.getSource(), makeTemporaryPath("Year 10/3.carom"));
    }

    void canceledNavigationPreservesListSelection() {
        WindowDriver driver("sandbox");
        addBall(driver, {100, 100});
        const auto* lessonList = driver.findWidget<LessonList>("Lessons");
        driver.queueMessageBoxResponse(QMessageBox::Cancel);
        driver.clickMouse(driver.mapWidgetToWindow(lessonList->viewport(),
                                                   lessonList->visualItemRect(lessonList->topLevelItem(1)).center()));
        QTRY_VERIFY(driver.isDialogQueueEmpty());
        QCOMPARE(lessonList->currentItem()->text(0), "Sandbox");
    }

    void descriptionHtmlIsEscaped() {
        const QString html = convertMarkupToHtml("<img src=a> 2 * 3 * 4 *is* `a<b`");
        QVERIFY(html.startsWith("&lt;img src=a&gt; 2 * 3 * 4 <i>is</i> <span style=") &&
                html.endsWith(">a&lt;b</span>"));
    }
};

QTEST_MAIN(SceneEditingTest)
#include "scene_editing_test.moc"
