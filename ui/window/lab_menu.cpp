#include "ui/window/lab_menu.h"

#include "ui/widgets/actions.h"

#include <QInputDialog>
#include <QMenu>

namespace carom {

void LabMenu::populateMenu(QMenu* menu, EditorSession& session, QWidget* window) {
    SceneDocument& document = session.document;
    menu->addAction(makeAction(window, tr("&Units…"), {}, [&session, window] { promptForUnits(session, window); }));
    menu->addSeparator();

    constexpr std::array<Qt::Key, instrumentOverlays.size()> shortcuts{Qt::Key_R, Qt::Key_A, Qt::Key_S, Qt::Key_O,
                                                                       Qt::Key_M};
    for (std::size_t index = 0; index < shortcuts.size(); ++index) {
        const Overlay overlay = instrumentOverlays[index];
        QAction* action =
            makeToggleAction(window, overlayEntries[static_cast<std::size_t>(overlay)].getLabel(), shortcuts[index],
                             [&document, overlay](bool checked) { document.setOverlayVisible(overlay, checked); });
        QObject::connect(&document, &SceneDocument::stateChanged, action, [&document, action, overlay] {
            action->setChecked(document.getOverlays().hasOverlay(overlay));
        });
        menu->addAction(action);
    }
    menu->addAction(makeAction(window, tr("Start, Stop or Reset the Stop&watch"), Qt::Key_W, [&session, &document] {
        Instruments instruments = document.getInstruments();
        instruments.stopwatch.pressButton(session.getWorld().time);
        document.setInstruments(instruments);
        document.setOverlayVisible(Overlay::Stopwatch, true);
    }));
    menu->addAction(
        makeAction(window, tr("&Put the Instruments Back"), {}, [&document] { document.setInstruments({}); }));
    menu->addSeparator();
}

void LabMenu::promptForUnits(EditorSession& session, QWidget* window) {
    const Units currentUnits = session.getUnits();
    QInputDialog dialog(window);
    dialog.setWindowTitle(tr("Units"));
    dialog.setLabelText(tr("Pixels per metre, to work in m, s, kg and J.\nEnter 0 for pixels and frames."));
    dialog.setDoubleDecimals(3);
    dialog.setDoubleRange(0, Units::maxPixelsPerMeter);
    dialog.setDoubleValue(currentUnits.isSi() ? currentUnits.pixelsPerMeter : 100);
    const double shownValue = dialog.doubleValue();
    if (dialog.exec() == QDialog::Accepted && dialog.doubleValue() != (currentUnits.isSi() ? shownValue : 0))
        session.document.editChapterMetadata([&dialog](Chapter& chapter) { chapter.units = {dialog.doubleValue()}; },
                                             tr("Set Units"));
}

} // namespace carom
