#include "tests/window/window_driver.h"

#include "core/io/catalog.h"
#include "core/sketch/recording_file.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QScrollArea>
#include <QSettings>
#include <QStandardPaths>

#ifdef __SANITIZE_THREAD__
#include <sys/syscall.h>
#include <unistd.h>

/// Replaces the `clone(CLONE_PIDFD | CLONE_VM)` with which QProcess starts a child, and on which ThreadSanitizer
/// aborts.
extern "C" int cloneByFork(int (*runChild)(void*), void*, int, void* argument, int* pidDescriptor) __asm__("clone");
int cloneByFork(int (*runChild)(void*), void*, int, void* argument, int* pidDescriptor) {
    const pid_t child = fork();
    if (child == 0)
        _exit(runChild(argument));
    *pidDescriptor = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    return child;
}
#endif

namespace carom {

TemporarySettings::TemporarySettings() {
    QStandardPaths::setTestModeEnabled(true);
    QCoreApplication::setOrganizationName("carom-tests");
    QCoreApplication::setApplicationName(QDir(directory.path()).dirName());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, directory.filePath("settings"));
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedKingdom));
    ScriptProcess::setProgramPath(CAROM_PROGRAM);
}

TemporarySettings::~TemporarySettings() {
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
}

WindowDriver::WindowDriver(const QString& source, QSize size) {
    if (source.isEmpty())
        window.getFileController().reopenLastSource();
    else if (isSketchSource(source))
        window.getFileController().openWithPrompt(source);
    else
        window.getFileController().openSceneFile(loadSource(source), source);
    window.showNormal();
    window.resize(size);
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("Timeout: the window did not become active");
    QObject::connect(&dialogPollTimer_, &QTimer::timeout, &window, [this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || dialogHandlers_.empty() || qobject_cast<QProgressDialog*>(dialog))
            return;
        const auto handler = dialogHandlers_.front();
        dialogHandlers_.pop_front();
        // Key events and a file dialog's selection depend on the focus.
        dialog->activateWindow();
        if (!QTest::qWaitFor([dialog] { return dialog->isActiveWindow(); }))
            qFatal("Timeout: the dialog did not become active");
        handler(dialog);
    });
    dialogPollTimer_.start(5);
    waitForLayout();
}

void WindowDriver::waitUntilIdle() {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    // Without a window manager, keyboard focus does not return to `window` after a dialog closes.
    if (!window.isActiveWindow() && window.isVisible()) {
        window.activateWindow();
        QCoreApplication::processEvents();
    }
    const QDeadlineTimer deadline(std::chrono::seconds(60));
    while (waitsForFrames && window.getFileController().getActiveSession().getPlayback().isBusy()) {
        if (deadline.hasExpired())
            qFatal("Timeout: playback is still busy after 60 s");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void WindowDriver::waitForLayout() {
    constexpr int maxCascadeDepth = 5;
    for (int depth = 0; depth < maxCascadeDepth; ++depth)
        waitUntilIdle();
}

void WindowDriver::pressKey(int keyCode, Qt::KeyboardModifiers modifiers, int repeatCount) {
    waitUntilIdle();
    for (int repetition = 0; repetition < repeatCount; ++repetition) {
        ++keyCount;
        QTest::keyClick(window.windowHandle(), static_cast<Qt::Key>(keyCode), modifiers);
        waitUntilIdle();
    }
}

void WindowDriver::typeText(const QString& text) {
    keyCount += static_cast<int>(text.size());
    for (const QChar character : text)
        QTest::keyClick(window.windowHandle(), character.toLatin1());
}

void WindowDriver::enterFieldText(const QString& fieldName, const QString& text) {
    waitUntilIdle();
    clickMouse(findWidget<QLineEdit>(fieldName));
    pressKey(Qt::Key_A, Qt::ControlModifier);
    typeText(text);
    pressKey(Qt::Key_Return);
}

void WindowDriver::triggerAction(const QString& textPrefix) {
    const QList<QAction*> actions = window.findChildren<QAction*>();
    (*std::ranges::find_if(actions, [&](const QAction* action) {
        return action->iconText().startsWith(textPrefix);
    }))->trigger();
    waitUntilIdle();
}

QPoint WindowDriver::mapWorldToWindow(Vec2 worldPoint, std::size_t runIndex) const {
    return mapWidgetToWindow(&canvas, canvas.computeCamera(runIndex).mapToScreen(worldPoint));
}

QPoint WindowDriver::mapWidgetToWindow(const QWidget* widget, QPointF widgetPoint) const {
    return widget->mapTo(&window, widgetPoint.toPoint());
}

void WindowDriver::moveMouse(QPoint position) {
    QTest::mouseMove(window.windowHandle(), position);
    waitUntilIdle();
}

void WindowDriver::pressMouse(QPoint position) {
    ++clickCount;
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, mouseModifiers, position);
}

void WindowDriver::releaseMouse(QPoint position) {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, mouseModifiers, position);
    waitUntilIdle();
}

void WindowDriver::clickMouse(QPoint position) {
    ++clickCount;
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, mouseModifiers, position);
    waitUntilIdle();
}

void WindowDriver::clickMouse(QWidget* widget) {
    for (QScrollArea* scrollArea : window.findChildren<QScrollArea*>())
        if (scrollArea->isAncestorOf(widget))
            scrollArea->ensureWidgetVisible(widget);
    clickMouse(mapWidgetToWindow(widget, {10, widget->height() / 2.0}));
}

void WindowDriver::dragMouse(QPoint from, QPoint to) {
    pressMouse(from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, mouseModifiers,
                          from + (to - from) * step / 4);
    releaseMouse(to);
}

void WindowDriver::pauseAndRewind() {
    if (window.getFileController().getActiveSession().getPlayback().isPlaying())
        pressKey(Qt::Key_Space);
    pressKey(Qt::Key_Home);
}

void WindowDriver::queueDialogHandler(const std::function<void(QWidget*)>& handler) {
    dialogHandlers_.push_back(handler);
}

void WindowDriver::queueMessageBoxResponse(int standardButton, QString* messageText) {
    queueDialogHandler([=](QWidget* dialog) {
        const auto* messageBox = qobject_cast<QMessageBox*>(dialog);
        if (messageText)
            *messageText = messageBox->text();
        QTest::mouseClick(messageBox->button(static_cast<QMessageBox::StandardButton>(standardButton)), Qt::LeftButton);
    });
}

void WindowDriver::queueButtonClick(const QString& buttonText, QString* messageText) {
    queueDialogHandler([=](QWidget* dialog) {
        const auto* messageBox = qobject_cast<QMessageBox*>(dialog);
        if (messageText)
            *messageText = messageBox->text();
        for (QAbstractButton* button : messageBox->buttons())
            if (button->text().remove(u'&') == buttonText)
                return QTest::mouseClick(button, Qt::LeftButton);
        qFatal("No such button: %s", qPrintable(buttonText));
    });
}

void WindowDriver::queueFileSelection(const QString& path) {
    queueDialogHandler([path](QWidget* dialog) {
        auto* fileNameEdit = dialog->findChild<QLineEdit*>("fileNameEdit");
        fileNameEdit->setText(path);
        QTest::keyClick(fileNameEdit, Qt::Key_Return);
    });
}

} // namespace carom
