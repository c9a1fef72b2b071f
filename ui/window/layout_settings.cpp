#include "ui/window/layout_settings.h"

#include <QRegularExpression>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace carom {
namespace {

constexpr const char* windowKey = "layout/window";
constexpr QSize defaultWindowSize{1366, 768};
constexpr int maxScreenWidthToMaximize = 1440;

QList<QSplitter*> findNamedSplitters(const QWidget& window) {
    return window.findChildren<QSplitter*>(QRegularExpression("."));
}

QString makeSettingsKey(const QSplitter& splitter) {
    return "layout/" + splitter.objectName();
}

} // namespace

void saveLayout(const QWidget& window) {
    QSettings settings;
    settings.setValue(windowKey, window.saveGeometry());
    for (const QSplitter* splitter : findNamedSplitters(window))
        settings.setValue(makeSettingsKey(*splitter), splitter->saveState());
}

void restoreLayout(QWidget& window) {
    if (!window.restoreGeometry(QSettings().value(windowKey).toByteArray())) {
        const QSize screenSize = window.screen()->availableSize();
        window.resize(defaultWindowSize.boundedTo(screenSize));
        if (screenSize.width() <= maxScreenWidthToMaximize)
            window.setWindowState(Qt::WindowMaximized);
    }
    for (QSplitter* splitter : findNamedSplitters(window))
        splitter->restoreState(QSettings().value(makeSettingsKey(*splitter)).toByteArray());
}

} // namespace carom
