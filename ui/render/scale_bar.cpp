#include "ui/render/scale_bar.h"

namespace carom {

void paintScaleBar(QPainter& painter, const Camera& camera, const Units& units, const Theme& theme) {
    constexpr double minMagnification = 4;
    constexpr double minBarWidth = 24;
    if (camera.scale < minMagnification * Camera::fitToRect(camera.getArenaSize(), camera.availableRect).scale)
        return;
    const double barLength = units.fromDisplay(
        computeNiceStep(units.toDisplay(minBarWidth * theme.scale / camera.scale, dimensions::length)),
        dimensions::length);
    const QString text = units.formatQuantity(barLength, dimensions::length);
    const double padding = 8 * theme.scale;
    const double barWidth = barLength * camera.scale;
    painter.setFont(theme.makeFont(14, true));
    QRectF rect(0, 0, barWidth + painter.fontMetrics().horizontalAdvance(text) + 3 * padding, 3 * padding);
    rect.moveBottomLeft(camera.viewRect.bottomLeft() + QPointF(padding, -padding));
    painter.setPen(theme.borderColor);
    painter.setBrush(theme.panelColor);
    painter.drawRoundedRect(rect, 4, 4);
    painter.fillRect(QRectF(rect.left() + padding, rect.center().y() - padding / 4, barWidth, padding / 2),
                     theme.textColor);
    painter.setPen(theme.textColor);
    painter.drawText(rect.adjusted(0, 0, -padding, 0), Qt::AlignRight | Qt::AlignVCenter, text);
}

} // namespace carom
