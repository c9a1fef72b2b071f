#pragma once

#include "ui/model/editor_session.h"
#include "ui/render/chart.h"

#include <QWidget>

class QComboBox;

namespace carom {

/// Shows one plot of the whole run, with a cursor at the playback time. Dragging selects an interval to measure. The
/// timeline is sampled only while the panel is visible.
class PlotPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotPanel(EditorSession& session);

    void setPlotType(PlotType plotType);
    Chart makeChart() const;
    /// Returns the area inside the axes, in widget coordinates.
    QRectF getAxesRect() const;

Q_SIGNALS:
    void exportRequested();

protected:
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void showEvent(QShowEvent*) override;
    void hideEvent(QHideEvent*) override;

private:
    QRect getChartRect() const;
    std::optional<double> findFrameAt(const QMouseEvent& event) const;
    void requestPlot();
    /// Starts a selection at the current frame, ends it there, or clears it, in turn.
    void markCurrentFrame();

    EditorSession& session_;
    QComboBox* plotComboBox_;
    std::optional<double> selectionStart_; ///< These are frame times, in either order.
    std::optional<double> selectionEnd_;
    QPointF pressPosition_;
};

} // namespace carom
