#pragma once

#include "ui/render/world_painter.h"

/// Text and panels at fixed positions, which labels avoid. In an `alignment`, x is 0 for the left of the view and 1 for
/// its right, and y is 0 for its top and 1 for its bottom.
namespace carom {

struct ReadoutCell {
    QString text;
    QColor color;
    bool isBold = false;
};

using ReadoutRow = std::vector<ReadoutCell>;

/// Returns the part of the view that the content of a readout may cover.
QRectF computeReadoutBounds(const WorldPainter& painter);

/// Paints a background for content of `size`, and returns the content rectangle.
QRectF paintReadoutBackground(WorldPainter& painter, QSizeF size, QPointF alignment);

/// Paints `rows` as a table, in a smaller font if it is too wide for the view. `minColumnWidth`, in logical px before
/// `theme.scale`, keeps the columns still while their values change.
void paintReadoutTable(WorldPainter& painter, const std::vector<ReadoutRow>& rows, QPointF alignment,
                       double minColumnWidth = 0);

/// Paints `title` above `detail`, centered in `rect`, in smaller fonts if they are too wide for it.
void paintCaption(WorldPainter& painter, const QRectF& rect, const QString& title, const QString& detail,
                  const QFont& detailFont);

} // namespace carom
