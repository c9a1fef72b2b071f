#pragma once

#include "ui/render/camera.h"
#include "ui/render/theme.h"

#include <QPainter>

namespace carom {

enum class MarkerMode : std::uint8_t { None, Pen, Spotlight };

/// A teacher's pen strokes and spotlight over a canvas. Strokes are in world px, so they follow the camera.
class PresenterMarks {
public:
    MarkerMode mode = MarkerMode::None;
    std::optional<QPointF> spotlightCenter; ///< In widget coordinates. The first pane's center if unset.

    void beginStroke(std::size_t paneIndex, Vec2 point) { strokes_.push_back({paneIndex, {point}}); }
    /// Extends the last stroke, if there is one, to the widget coordinates `position`.
    void extendStroke(QPointF position, std::span<const Camera> cameras);
    void clearStrokes() { strokes_.clear(); }

    void paintMarks(QPainter& painter, const QRectF& canvasRect, std::span<const Camera> cameras,
                    const Theme& theme) const;

private:
    struct Stroke {
        std::size_t paneIndex = 0;
        std::vector<Vec2> points;
    };

    std::vector<Stroke> strokes_;
};

} // namespace carom
