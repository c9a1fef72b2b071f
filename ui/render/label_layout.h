#pragma once

#include "ui/render/theme.h"

#include <QPainter>

namespace carom {

/// A label as painted, in logical px.
struct PlacedLabel {
    QString text;
    QRectF rect;
    QPointF anchor;
    std::optional<QRectF> ownerRect; ///< The bounds of the body that it describes, if any.
    std::optional<QLineF> leader;
    QColor textColor;
    QColor backgroundColor;
};

struct LabelReport {
    std::vector<PlacedLabel> labels;
    QStringList droppedTexts; ///< Of the labels whose anchor is in view, but for which there was no room.
};

/// Collects text labels and places them greedily, each at the cheapest candidate position. Labels never overlap each
/// other or leave the view. A label that is far from its anchor, or no nearer to its own body than to another, gets a
/// leader line. Coordinates are in logical px.
class LabelLayout {
public:
    /// Queues a label, which belongs to the body that `anchor` is on. `preferredDirection` is the side of `anchor` to
    /// try first, and earlier labels have priority. `hasLeader` forces a leader line. Ignores an empty `text` and a
    /// duplicate.
    void addLabel(QPointF anchor, const QString& text, const QColor& color, QPointF preferredDirection = {0, -1},
                  bool hasLeader = false);
    /// Queues a label at the tip of `arrow`, which belongs to the body that the tail is on.
    void addArrowLabel(const QLineF& arrow, const QString& text, const QColor& color);

    /// Registers the bounds of a body, for deciding which body a label appears to describe.
    void addBodyRect(const QRectF& rect) { bodyRects_.push_back(rect); }
    /// Keeps labels off `rect`, unless the view has no other room.
    void reserveRect(const QRectF& rect) { reservedRects_.push_back(rect); }
    /// Keeps labels off `line` where a position nearly as good exists.
    void avoidLine(const QLineF& line) { avoidedLines_.push_back(line); }

    /// Paints the labels on `theme.arenaColor`, each in a shade of its color with a contrast ratio of at least 4.5.
    /// Skips a label whose anchor is more than 20 px outside `bounds`.
    LabelReport paintLabels(QPainter& painter, const QRectF& bounds, const Theme& theme);

private:
    struct Label {
        QPointF anchor;
        QString text;
        QColor color;
        QPointF preferredDirection;
        bool hasLeader;
        QPointF ownerPoint; ///< A point on the body that the label describes.
    };

    void queueLabel(Label label);
    const QRectF* findOwnerRect(QPointF point) const;
    bool isAmbiguous(const QRectF& rect, const QRectF* ownerRect) const;
    /// Returns the penalty for what `rect` would cover, which is infinite for one of `placedLabels`.
    double computeOcclusionCost(const QRectF& rect, const std::vector<PlacedLabel>& placedLabels) const;
    std::optional<PlacedLabel> placeLabel(const Label& label, QSizeF size, double lineHeight, const QRectF& bounds,
                                          const std::vector<PlacedLabel>& placedLabels) const;

    std::vector<Label> labels_;
    std::vector<QRectF> bodyRects_;
    std::vector<QRectF> reservedRects_;
    std::vector<QLineF> avoidedLines_;
};

} // namespace carom
