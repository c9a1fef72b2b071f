#include "ui/panels/workspace.h"

#include "ui/render/pane_layout.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/style.h"

#include <QSettings>
#include <QTabBar>

#include <utility>

namespace carom {
namespace {

constexpr const char* heightKey = "layout/lowerPanel";
/// The tabs leave a 3:2 arena this fraction of the window, which is 40% of a screen that also has a title bar.
constexpr double arenaAreaFraction = 0.412;
constexpr Range<int> defaultHeightRange{116, 230}; ///< For a 13 px font.

} // namespace

Workspace::Workspace(Session& session) : QSplitter(Qt::Vertical), session_(session), tabs_(new QTabWidget) {
    setChildrenCollapsible(false);
    // This overrides the tallest tab's minimum.
    tabs_->setMinimumHeight(defaultHeightRange.min);
    tabs_->setDocumentMode(true);
    tabs_->setTabPosition(QTabWidget::West);
    tabs_->tabBar()->setExpanding(false);
    tabs_->tabBar()->setAccessibleName(tr("Lower panel"));
    if (const QVariant storedHeight = QSettings().value(heightKey); storedHeight.isValid())
        draggedHeight_ = qBound(0.0, storedHeight.toDouble(), 1e4);
}

void Workspace::setContents(ZoomableCanvas* canvas, QWidget* view, PlaybackToolBar* playbackToolBar,
                            QWidget* sidePanels) {
    canvas_ = canvas;
    playbackToolBar_ = playbackToolBar;
    viewToolBar_ = new ViewToolBar(session_, *canvas);
    sidePane_ = createColumn({sidePanels, viewToolBar_}, 0);
    addWidget(createColumn({view, playbackToolBar}, 0));
    addWidget(tabs_);
    setStretchFactor(0, 1);

    connect(&session_, &Session::sessionChanged, this, &Workspace::updateTabsHeight);
    connect(tabs_, &QTabWidget::currentChanged, this, &Workspace::updateTabsHeight);
    connect(&session_.getDocument(), &Document::opened, this, [this] { wasDraggedSinceOpening_ = false; });
    connect(this, &QSplitter::splitterMoved, this, [this] {
        wasDraggedSinceOpening_ = true;
        draggedHeight_ = 1000.0 * tabs_->height() / scaleToFont(1000);
        QSettings().setValue(heightKey, *draggedHeight_);
    });
}

void Workspace::setPresenting(bool /*presenting*/) {
    viewToolBar_->setMarkerMode(MarkerMode::None);
    canvas_->clearStrokes();
}

int Workspace::computeTabsHeight() const {
    const int sharedHeight = height() - handleWidth() - playbackToolBar_->sizeHint().height();
    const double arenaHeight = std::sqrt(arenaAreaFraction * window()->width() * window()->height() / 1.5);
    const int remainingHeight = sharedHeight - qCeil(arenaHeight + (headerRowHeight + 4) * session_.getTheme().scale);
    const int baseHeight = draggedHeight_ ? scaleToFont(*draggedHeight_)
                                          : std::clamp(remainingHeight, scaleToFont(defaultHeightRange.min),
                                                       scaleToFont(defaultHeightRange.max));
    const int spareHeight = std::min(sharedHeight - canvas_->computePreferredHeight(width()), sharedHeight * 2 / 5);
    return std::max(
        {baseHeight, wasDraggedSinceOpening_ ? 0 : spareHeight, std::min(getRequiredTabsHeight(), height() * 9 / 20)});
}

void Workspace::updateTabsHeight() {
    if (!isVisible() || tabs_->isHidden())
        return;
    const int tabsHeight = computeTabsHeight();
    if (std::exchange(appliedHeight_, tabsHeight) == tabsHeight)
        return;
    setSizes({height() - handleWidth() - tabsHeight, tabsHeight});
}

void Workspace::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    appliedHeight_ = 0;
    // Queued, because the first resize precedes the widget's becoming visible.
    QMetaObject::invokeMethod(this, &Workspace::updateTabsHeight, Qt::QueuedConnection);
}

} // namespace carom
