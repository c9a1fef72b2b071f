#pragma once

#include <QAction>
#include <QIcon>

class QMenu;
class QToolButton;

namespace carom {

/// Returns the scalable icon `:/icons/<name>.svg`, tinted with the current palette, or a null icon if there is no such
/// resource.
QIcon loadIcon(const QString& name);

/// Returns `text` such that a button, a tab or a menu shows each `&` instead of underlining the next letter.
QString escapeMnemonics(QString text);

/// Creates an action, owned by `owner`, that calls `callback` when triggered. Its tooltip includes `shortcut`.
QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& callback, const QString& iconName = {});
/// Like `makeAction()`, but checkable; `callback` receives the checked state.
QAction* makeToggleAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                          const std::function<void(bool)>& callback, const QString& iconName = {});
/// Creates a button whose accessible name tracks the text of `action`. The caller owns it.
QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
/// Makes a click on `button` open `menu` below it. It shows no menu arrow.
void attachPopupMenu(QToolButton* button, QMenu* menu);

} // namespace carom
