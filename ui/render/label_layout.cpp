#include "ui/render/label_layout.h"

#include "ui/render/screen_geometry.h"

#include <ranges>

namespace carom {
namespace {

constexpr std::size_t maxLabelCount = 60;
constexpr double fontSize = 14;
constexpr double minContrastRatio = 4.5;
constexpr int textFlags = Qt::AlignCenter | Qt::TextWordWrap;

constexpr double ownerTolerance = 3;        ///< How far outside its body's bounds an anchor may be, in logical px.
constexpr double maxGapWithoutLeader = 0.8; ///< In line heights.

// The unit of cost is one line height of distance from the anchor.
constexpr double costPerDegree = 1.0 / 200;
constexpr double lineCost = 1.6;
constexpr double ambiguityCost = 3;
constexpr double ownerAnchorCost = 1.5;
constexpr double reservedRectCost = 14;

/// As defined by WCAG 2.
double computeRelativeLuminance(const QColor& color) {
    const auto linearize = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linearize(color.redF()) + 0.7152 * linearize(color.greenF()) + 0.0722 * linearize(color.blueF());
}

/// Returns `color`, opaque, and mixed with as much of the theme's text color as `minContrastRatio` needs.
QColor computeLegibleColor(const QColor& color, const Theme& theme) {
    const double background = computeRelativeLuminance(theme.arenaColor) + 0.05;
    for (int tenths = 0; tenths < 10; ++tenths) {
        const QColor mixedColor = mixColors(replaceAlpha(color, 1), theme.textColor, tenths / 10.0);
        const double foreground = computeRelativeLuminance(mixedColor) + 0.05;
        if (std::max(foreground / background, background / foreground) >= minContrastRatio)
            return mixedColor;
    }
    return theme.textColor;
}

/// Returns a rectangle of `size` within `bounds`, about `gap` from `target` along the unit vector `direction`.
QRectF makeCandidateRect(const QRectF& target, QSizeF size, Vec2 direction, double gap, const QRectF& bounds) {
    const Vec2 edgeOffset = direction / std::max(std::abs(direction.x), std::abs(direction.y));
    const QSizeF reach = (size + target.size()) / 2;
    QRectF rect({}, size);
    rect.moveCenter(target.center() + QPointF(edgeOffset.x * reach.width() + direction.x * gap,
                                              edgeOffset.y * reach.height() + direction.y * gap));
    rect.moveTopLeft(clampToRect(rect.topLeft(), bounds.adjusted(0, 0, -size.width(), -size.height())));
    return rect;
}

} // namespace

void LabelLayout::addLabel(QPointF anchor, const QString& text, const QColor& color, QPointF preferredDirection,
                           bool hasLeader) {
    queueLabel({anchor, text, color, preferredDirection, hasLeader, anchor});
}

void LabelLayout::addArrowLabel(const QLineF& arrow, const QString& text, const QColor& color) {
    queueLabel({arrow.p2(), text, color, arrow.p2() - arrow.p1(), false, arrow.p1()});
}

void LabelLayout::queueLabel(Label label) {
    const auto isDuplicate = [&](const Label& other) {
        return other.anchor == label.anchor && other.text == label.text;
    };
    if (!label.text.isEmpty() && std::ranges::none_of(labels_ | std::views::take(maxLabelCount), isDuplicate))
        labels_.push_back(std::move(label));
}

const QRectF* LabelLayout::findOwnerRect(QPointF point) const {
    const QRectF* ownerRect = nullptr;
    const auto measureCenterDistance = [point](const QRectF& rect) { return QLineF(rect.center(), point).length(); };
    for (const QRectF& rect : bodyRects_)
        if (computeGap(rect, {point, point}) <= ownerTolerance &&
            (!ownerRect || measureCenterDistance(rect) < measureCenterDistance(*ownerRect)))
            ownerRect = &rect;
    return ownerRect;
}

bool LabelLayout::isAmbiguous(const QRectF& rect, const QRectF* ownerRect) const {
    if (!ownerRect)
        return false;
    const double ownerGap = computeGap(rect, *ownerRect);
    return std::ranges::any_of(bodyRects_, [&](const QRectF& other) {
        return &other != ownerRect && computeGap(rect, other) <= 1.25 * ownerGap + 2;
    });
}

double LabelLayout::computeOcclusionCost(const QRectF& rect, const std::vector<PlacedLabel>& placedLabels) const {
    double cost = 0;
    for (const PlacedLabel& other : placedLabels) {
        if (other.rect.adjusted(-1, -1, 1, 1).intersects(rect))
            return std::numeric_limits<double>::infinity();
        if (other.leader && clipLine(*other.leader, rect))
            cost += 2 * lineCost;
    }
    for (const QRectF& reservedRect : reservedRects_)
        cost += reservedRect.intersects(rect) ? reservedRectCost : 0;
    for (const QLineF& line : avoidedLines_)
        cost += clipLine(line, rect) ? lineCost : 0;
    return cost;
}

std::optional<PlacedLabel> LabelLayout::placeLabel(const Label& label, QSizeF size, double lineHeight,
                                                   const QRectF& bounds,
                                                   const std::vector<PlacedLabel>& placedLabels) const {
    const QRectF* ownerRect = findOwnerRect(label.ownerPoint);
    std::optional<PlacedLabel> best;
    double bestCost = std::numeric_limits<double>::infinity();
    const auto searchAround = [&](const QRectF& target, Vec2 baseDirection, double baseCost) {
        for (const double spacing : {0.25, 0.7, 1.25, 2.25, 3.5, 5.0, 7.0, 10.0, 14.0}) {
            for (const double degrees : {0, 45, -45, 90, -90, 135, -135, 180}) {
                double cost = baseCost + spacing + std::abs(degrees) * costPerDegree;
                if (cost >= bestCost)
                    continue;
                const QRectF rect =
                    makeCandidateRect(target, size, rotateVector(baseDirection, degrees), spacing * lineHeight, bounds);
                const bool isRectAmbiguous = isAmbiguous(rect, ownerRect);
                const double gap = computeGap(rect, target);
                cost += computeOcclusionCost(rect, placedLabels) + (isRectAmbiguous ? ambiguityCost : 0) +
                        (gap == 0 ? reservedRectCost : 0);
                if (cost >= bestCost)
                    continue;
                bestCost = cost;
                best = {.rect = rect, .anchor = clampToRect(rect.center(), target)};
                if (label.hasLeader || isRectAmbiguous || gap > maxGapWithoutLeader * lineHeight)
                    best->leader = QLineF(best->anchor, clampToRect(best->anchor, rect));
            }
        }
    };
    const Vec2 direction = normalize({label.preferredDirection.x(), label.preferredDirection.y()});
    searchAround({label.anchor, label.anchor}, direction, 0);
    // The tip of an arrow may be at another body, so its label may instead go beside its own.
    if (ownerRect && label.ownerPoint != label.anchor)
        searchAround(*ownerRect, {0, -1}, ownerAnchorCost);
    if (best && ownerRect)
        best->ownerRect = *ownerRect;
    return best;
}

LabelReport LabelLayout::paintLabels(QPainter& painter, const QRectF& bounds, const Theme& theme) {
    painter.setFont(theme.makeFont(fontSize, true));
    const QFontMetricsF metrics(painter.font());
    const QMarginsF padding = QMarginsF(4.5, 1, 4.5, 1) * theme.scale;
    const QRectF innerBounds = bounds.adjusted(2, 2, -2, -2);
    LabelReport report;
    for (const Label& label : labels_) {
        if (!bounds.adjusted(-20, -20, 20, 20).contains(label.anchor))
            continue;
        const QSizeF size =
            metrics.boundingRect(innerBounds.marginsRemoved(padding), textFlags, label.text).size().grownBy(padding);
        const bool fitsInBounds = report.labels.size() < maxLabelCount && size.boundedTo(innerBounds.size()) == size;
        std::optional<PlacedLabel> placed =
            fitsInBounds ? placeLabel(label, size, metrics.height(), innerBounds, report.labels) : std::nullopt;
        if (!placed) {
            report.droppedTexts << label.text;
            continue;
        }
        placed->text = label.text;
        placed->textColor = computeLegibleColor(label.color, theme);
        placed->backgroundColor = theme.arenaColor;
        report.labels.push_back(std::move(*placed));
    }
    for (const PlacedLabel& label : report.labels) {
        painter.setPen(QPen(label.textColor, theme.scale));
        if (label.leader)
            painter.drawLine(*label.leader);
    }
    for (const PlacedLabel& label : report.labels) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(label.backgroundColor);
        painter.drawRoundedRect(label.rect, 4, 4);
        painter.setPen(label.textColor);
        painter.drawText(label.rect.marginsRemoved(padding).adjusted(-0.5, 0, 0.5, 0), textFlags | Qt::TextDontClip,
                         label.text);
    }
    return report;
}

} // namespace carom
