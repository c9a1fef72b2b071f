#include "ui/panels/plot_panel.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QComboBox>
#include <QToolButton>

namespace carom {
namespace {

constexpr int sideWidth = 270;

} // namespace

PlotPanel::PlotPanel(EditorSession& session) : session_(session), plotComboBox_(new QComboBox) {
    setAccessibleName(tr("Plots"));
    plotComboBox_->setAccessibleName(tr("Plot"));
    plotComboBox_->setMaxVisibleItems(plotTypeEntries.size());
    for (const EnumEntry& entry : plotTypeEntries)
        plotComboBox_->addItem(entry.getLabel());
    setPlotType(PlotType::Energy);

    QAction* markAction = makeAction(this, tr("Mark"), {}, [this] { markCurrentFrame(); });
    markAction->setToolTip(tr("Starts the interval for slope and area at this frame, ends it, or clears it."));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 0, 4);
    grid->setSpacing(0);
    grid->addWidget(plotComboBox_, 0, 0, 1, 3);
    auto* hintLabel = makeLabel(tr("Drag for slope and area."), "secondary");
    hintLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(hintLabel, 2, 0);
    grid->addWidget(makeToolButton(markAction, Qt::ToolButtonTextOnly), 2, 1);
    grid->addWidget(makeToolButton(makeAction(this, tr("Export…"), {}, [this] { Q_EMIT exportRequested(); }),
                                   Qt::ToolButtonTextOnly),
                    2, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(3, 1);

    connect(plotComboBox_, &QComboBox::currentIndexChanged, this, &PlotPanel::requestPlot);
    connect(&session, &EditorSession::sessionChanged, this, [this] { update(); });
    connect(&session, &EditorSession::themeChanged, this, [this, grid] {
        plotComboBox_->setFixedWidth(scaleToFont(sideWidth));
        grid->setColumnMinimumWidth(0, scaleToFont(155));
    });
    connect(&session.document, &SceneDocument::opened, this,
            [this] { selectionStart_ = selectionEnd_ = std::nullopt; });
}

void PlotPanel::setPlotType(PlotType plotType) {
    plotComboBox_->setCurrentIndex(static_cast<int>(plotType));
}

QRect PlotPanel::getChartRect() const {
    return rect().adjusted(plotComboBox_->geometry().right() + 1, 0, 0, 0);
}

QRectF PlotPanel::getAxesRect() const {
    return computePlotArea(getChartRect(), session_.getTheme());
}

void PlotPanel::requestPlot() {
    session_.setPlotType(isVisible() ? std::optional(static_cast<PlotType>(plotComboBox_->currentIndex()))
                                     : std::nullopt);
}

Chart PlotPanel::makeChart() const {
    if (session_.hidesFuture())
        return {.emptyText = tr("Hidden until the answer is revealed.")};
    Chart chart = session_.playback.getFrame()->chart;
    if (!selectionStart_ || !chart.cursorX || chart.series.empty() || chart.series[0].points.empty())
        return chart;
    const auto [min, max] = std::minmax({*selectionStart_, selectionEnd_.value_or(session_.playback.getFrameTime())});
    if (const Range<double> interval{min * chart.xPerFrame,
                                     std::min(max * chart.xPerFrame, chart.series[0].points.back().x)};
        interval.min < interval.max)
        chart.selection = interval;
    return chart;
}

void PlotPanel::markCurrentFrame() {
    if (selectionEnd_)
        selectionStart_ = selectionEnd_ = std::nullopt;
    else
        (selectionStart_ ? selectionEnd_ : selectionStart_) = session_.playback.getFrameTime();
    update();
}

void PlotPanel::paintEvent(QPaintEvent*) {
    const Chart chart = makeChart();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect readoutRect = static_cast<QGridLayout*>(layout())->cellRect(1, 0);
    paintChartReadout(
        painter,
        QRect(readoutRect.left() + 2, readoutRect.top() + 6, plotComboBox_->width() - 6, readoutRect.height() - 6),
        chart, session_.getTheme());
    painter.setClipRect(getChartRect());
    paintChart(painter, getChartRect(), chart, session_.getTheme());
}

std::optional<double> PlotPanel::findFrameAt(const QMouseEvent& event) const {
    if (!getChartRect().contains(pressPosition_.toPoint()))
        return {};
    return findChartFrame(session_.playback.getFrame()->chart, getAxesRect(), event.position().x());
}

void PlotPanel::mousePressEvent(QMouseEvent* event) {
    pressPosition_ = event->position();
    if (const std::optional<double> frame = findFrameAt(*event)) {
        selectionStart_ = selectionEnd_ = std::nullopt;
        session_.playback.pauseAtTime(*frame);
        update();
    }
}

void PlotPanel::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<double> frame = findFrameAt(*event);
    if (!frame || (!selectionStart_ && std::abs(event->position().x() - pressPosition_.x()) < 4))
        return;
    if (!selectionStart_)
        selectionStart_ = findChartFrame(session_.playback.getFrame()->chart, getAxesRect(), pressPosition_.x());
    selectionEnd_ = frame;
    session_.playback.pauseAtTime(*frame);
    update();
}

void PlotPanel::showEvent(QShowEvent*) {
    requestPlot();
}

void PlotPanel::hideEvent(QHideEvent*) {
    // Queued, so that the samples survive a switch to another panel that needs them.
    QMetaObject::invokeMethod(this, &PlotPanel::requestPlot, Qt::QueuedConnection);
}

} // namespace carom
