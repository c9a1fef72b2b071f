#pragma once

#include "ui/canvas/canvas.h"
#include "ui/window/main_window.h"

#include <QTemporaryDir>
#include <QTest>

namespace carom {

/// Redirects `QSettings` and the autosave directory to locations unique to this instance, and deletes them on
/// destruction.
class TemporarySettings {
public:
    TemporarySettings();
    ~TemporarySettings();

    QTemporaryDir directory;
};

/// Drives a real `MainWindow` with synthesized mouse and key events.
class WindowDriver {
public:
    /// Opens `source`, a chapter id, a sketch or a file path, or the most recent document if `source` is empty. Aborts
    /// if the window does not become active.
    explicit WindowDriver(const QString& source, QSize size = {1366, 768});

    MainWindow window;
    EditorSession& session = window.getSession();
    SceneDocument& document = session.document;
    Playback& playback = session.playback;
    Canvas& canvas = *window.findChild<Canvas*>();

    const World& getWorld() const { return session.getWorld(); }
    /// A body with `bodyId` must exist.
    const Body& getBody(int bodyId) const { return *getWorld().findBody(bodyId); }

    /// Returns the first visible widget whose accessible name or text equals `name`. Aborts if there is none. `window`
    /// owns the widget.
    template <class Widget>
    Widget* findWidget(const QString& name) {
        for (Widget* widget : window.findChildren<Widget*>())
            if (widget->isVisible() && (widget->accessibleName() == name || widget->property("text") == name))
                return widget;
        qFatal("No such widget: %s", qPrintable(name));
    }

    void pressKey(int keyCode, Qt::KeyboardModifiers modifiers = {}, int repeatCount = 1);
    /// `text` must be Latin-1.
    void typeText(const QString& text);
    /// Replaces the content of the line edit named `fieldName` with `text`, and presses Return.
    void enterFieldText(const QString& fieldName, const QString& text);
    /// Triggers the first action whose text starts with `textPrefix`, without opening a menu. The action must exist.
    void triggerAction(const QString& textPrefix);

    /// These return coordinates in `window`. `runIndex` selects the canvas pane.
    QPoint mapWorldToWindow(Vec2 worldPoint, std::size_t runIndex = 0) const;
    QPoint mapWidgetToWindow(const QWidget* widget, QPointF widgetPoint) const;

    /// The mouse functions use the left button. A `QPoint` is in window coordinates; a `Vec2` is in world coordinates,
    /// in the pane of run 0.
    void moveMouse(QPoint position);
    void pressMouse(QPoint position);
    void releaseMouse(QPoint position);
    void clickMouse(QPoint position);
    void clickMouse(Vec2 worldPoint) { clickMouse(mapWorldToWindow(worldPoint)); }
    void clickMouse(QWidget* widget);
    void dragMouse(QPoint from, QPoint to);
    void dragMouse(Vec2 from, Vec2 to) { dragMouse(mapWorldToWindow(from), mapWorldToWindow(to)); }

    /// Pauses playback and seeks to frame 0.
    void pauseAndRewind();

    /// Each of these queues a handler for one modal dialog. Handlers run in FIFO order; progress dialogs are skipped.
    /// `messageText`, if not null, receives the message box's text and must outlive the handler.
    void queueDialogHandler(const std::function<void(QWidget*)>& handler);
    void queueMessageBoxResponse(int standardButton, QString* messageText = nullptr);
    void queueButtonClick(const QString& buttonText, QString* messageText = nullptr);
    void queueFileSelection(const QString& path);
    bool isDialogQueueEmpty() const { return dialogHandlers_.empty(); }

    /// Processes pending events, reactivates `window`, and waits until every command's frame has been presented.
    void waitUntilIdle();
    /// Also waits for the layout requests that cascade from a rebuilt panel.
    void waitForLayout();
    /// If false, actions do not wait for frames, as with a user who is faster than the simulation.
    bool waitsForFrames = true;

    Qt::KeyboardModifiers mouseModifiers; ///< Held during the mouse functions.
    int clickCount = 0;                   ///< A drag counts as one click.
    int keyCount = 0;                     ///< A key combination counts as one key.

private:
    std::deque<std::function<void(QWidget*)>> dialogHandlers_;
    QTimer dialogPollTimer_;
};

} // namespace carom
