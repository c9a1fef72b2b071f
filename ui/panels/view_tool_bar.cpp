#include "ui/panels/view_tool_bar.h"

#include "ui/widgets/actions.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace carom {
namespace {

constexpr double zoomStep = 2;
constexpr double panStep = 60; ///< In logical px.

} // namespace

ViewToolBar::ViewToolBar(Session& session, ZoomableCanvas& canvas) : canvas_(canvas) {
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins(6, 2, 6, 2);
    rowLayout->setSpacing(0);
    addCameraActions(session);
    rowLayout->addStretch();
    addAction(QString())->setSeparator(true);
    addMarkerActions();
    addAction(QString())->setSeparator(true);
}

QAction* ViewToolBar::addButton(QAction* action) {
    addAction(action);
    layout()->addWidget(makeToolButton(action));
    return action;
}

void ViewToolBar::addCameraActions(Session& session) {
    Document& document = session.getDocument();
    addButton(makeAction(this, tr("Zoom &In"), Qt::Key_Z, [this] { canvas_.zoomView(zoomStep); }, "zoom-in"));
    addButton(makeAction(
        this, tr("Zoom &Out"), Qt::SHIFT | Qt::Key_Z, [this] { canvas_.zoomView(1 / zoomStep); }, "zoom-out"));
    addButton(makeAction(this, tr("&Fit"), Qt::Key_F, [&document] { document.fitViewport(); }, "fit"));
    QAction* followAction = addButton(makeToggleAction(
        this, tr("Follow the Selectio&n"), Qt::Key_L, [this](bool checked) { canvas_.setFollowing(checked); },
        "follow"));
    connect(&document, &Document::stateChanged, followAction,
            [&document, followAction] { followAction->setChecked(document.getViewport().followsSelection); });
    for (const auto& [text, key, direction] : {std::tuple{tr("Look Left"), Qt::Key_Left, QPointF(1, 0)},
                                               {tr("Look Right"), Qt::Key_Right, {-1, 0}},
                                               {tr("Look Up"), Qt::Key_Up, {0, 1}},
                                               {tr("Look Down"), Qt::Key_Down, {0, -1}}})
        addAction(makeAction(this, text, Qt::ALT | key, [this, direction] { canvas_.panView(direction * panStep); }));
}

void ViewToolBar::addMarkerActions() {
    const auto addModeButton = [this](const QString& text, Qt::Key key, MarkerMode mode, const char* iconName) {
        return addButton(makeToggleAction(
            this, text, key, [this, mode](bool checked) { setMarkerMode(checked ? mode : MarkerMode::None); },
            iconName));
    };
    spotlightAction_ = addModeButton(tr("Spotli&ght"), Qt::Key_T, MarkerMode::Spotlight, "spotlight");
    penAction_ = addModeButton(tr("P&en"), Qt::Key_D, MarkerMode::Pen, "pen");
    addButton(makeAction(this, tr("E&rase the Pen’s Marks"), Qt::Key_E, [this] { canvas_.clearStrokes(); }, "erase"));
}

void ViewToolBar::setMarkerMode(MarkerMode mode) {
    penAction_->setChecked(mode == MarkerMode::Pen);
    spotlightAction_->setChecked(mode == MarkerMode::Spotlight);
    canvas_.setMarkerMode(mode);
}

} // namespace carom
