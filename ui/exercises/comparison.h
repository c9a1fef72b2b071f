#pragma once

#include "core/practice/preview.h"
#include "ui/render/world_painter.h"

namespace carom::practice {

/// The output of the student's function (`actual`) and of the reference solution (`expected`) for one `testCase`.
struct Comparison {
    Q_DECLARE_TR_FUNCTIONS(Comparison)

public:
    TestCase testCase;
    PreviewData expected;
    std::optional<PreviewData> actual; ///< Empty until the student's code has run without error.
    bool isExample = false;            ///< True for the failing example, false for the default case.
    bool isHitTest = false;

    /// Returns true if `actual` is present and differs from `expected`.
    bool hasMismatch() const;

    /// Returns one sentence that describes the preview.
    QString formatCaption() const;
};

void paintHitComparison(QPainter& painter, const QRectF& availableRect, const Comparison& comparison,
                        const Theme& theme);
/// `frame` must be in [0, `animationFrameCount`).
void paintMotionComparison(QPainter& painter, const QRectF& availableRect, const Comparison& comparison, int frame,
                           const Theme& theme);

/// Paints the arena's border and background, calls `paintContent` clipped to the arena, then paints the labels.
void paintArena(WorldPainter worldPainter, const std::function<void(WorldPainter&)>& paintContent);

/// Paints `text` on one line, elided on the right to fit `rect`.
void paintElidedText(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color,
                     const QFont& font);

} // namespace carom::practice
