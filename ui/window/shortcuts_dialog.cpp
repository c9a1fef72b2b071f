#include "ui/window/shortcuts_dialog.h"

#include "ui/widgets/style.h"

#include <QDialogButtonBox>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace carom {
namespace {

void addShortcutItems(const QMenu& menu, QTreeWidgetItem* group) {
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            addShortcutItems(*action->menu(), group);
        else if (!action->shortcut().isEmpty() && action->isVisible())
            new QTreeWidgetItem(group, {action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
    }
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QMenuBar& menuBar, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Keys"));
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(windowTitle());
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    const auto addGroup = [tree](const QString& name) {
        auto* group = new QTreeWidgetItem(tree, {name});
        QFont boldFont;
        boldFont.setWeight(QFont::DemiBold);
        group->setFont(0, boldFont);
        return group;
    };

    QTreeWidgetItem* canvasGroup = addGroup(tr("On the canvas"));
    for (const QStringList& row : {QStringList{tr("Select the next or previous shape"), tr("Tab, Shift+Tab")},
                                   {tr("Move the pointer by 10 px, or by 1 px"), tr("Ctrl+arrows, Ctrl+Shift+arrows")},
                                   {tr("Zoom"), tr("Wheel, pinch")},
                                   {tr("Pan while zoomed"), tr("Drag with the right or middle button")},
                                   {tr("Click at the pointer"), tr("Enter")},
                                   {tr("Add a shape to the selection, or take it out"), tr("Shift+click, Ctrl+Enter")},
                                   {tr("Select several while building"), tr("Drag from an empty place")},
                                   {tr("Rotate in steps of 15°"), tr("Shift+drag the rotation handle")},
                                   {tr("Press to drag, then let go"), tr("Shift+Enter, then Enter")},
                                   {tr("Come back to the canvas"), tr("Esc")},
                                   {tr("Elsewhere: press a button or a checkbox"), tr("Enter")},
                                   {tr("Elsewhere: move a slider, or go through a list"), tr("Up, Down")}})
        new QTreeWidgetItem(canvasGroup, row);
    for (const QAction* menuAction : menuBar.actions())
        addShortcutItems(*menuAction->menu(), addGroup(menuAction->iconText()));
    tree->expandAll();
    tree->resizeColumnToContents(0);
    tree->setColumnWidth(0, tree->columnWidth(0) + scaleToFont(20));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->addWidget(tree);
    columnLayout->addWidget(buttons);
    resize(QSize(scaleToFont(660), scaleToFont(600)).boundedTo(parent->size()));
}

} // namespace carom
