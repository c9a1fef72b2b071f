#include "ui/widgets/actions.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QMenu>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolButton>

namespace carom {
namespace {

class TintedIconEngine : public QIconEngine {
public:
    explicit TintedIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QColor color =
            QApplication::palette().color(group, state == QIcon::On ? QPalette::Link : QPalette::ButtonText);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", color.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray svg_;
};

QAction* makeUnconnectedAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                               const QString& iconName) {
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    if (!iconName.isEmpty())
        action->setIcon(loadIcon(iconName));
    action->setIconVisibleInMenu(false);
    if (!shortcut.isEmpty())
        action->setToolTip(
            QStringLiteral("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    return action;
}

} // namespace

QIcon loadIcon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIconEngine(file.readAll())) : QIcon();
}

QString escapeMnemonics(QString text) {
    return text.replace(u'&', "&&");
}

QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& callback, const QString& iconName) {
    QAction* action = makeUnconnectedAction(owner, text, shortcut, iconName);
    QObject::connect(action, &QAction::triggered, owner, callback);
    return action;
}

QAction* makeToggleAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                          const std::function<void(bool)>& callback, const QString& iconName) {
    QAction* action = makeUnconnectedAction(owner, text, shortcut, iconName);
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, owner, callback);
    return action;
}

QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setAutoRaise(true);
    button->setAccessibleName(action->iconText());
    QObject::connect(action, &QAction::changed, button, [=] { button->setAccessibleName(action->iconText()); });
    return button;
}

void attachPopupMenu(QToolButton* button, QMenu* menu) {
    QObject::connect(button, &QToolButton::clicked, menu,
                     [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
}

} // namespace carom
