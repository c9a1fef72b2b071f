#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"

namespace carom::overlay {
namespace {

constexpr std::size_t maxArrowCount = 6;
// In logical px.
constexpr double rowPitch = 24;
constexpr double rowTextWidth = 262;

struct MomentumArrow {
    QString name;
    Vec2 momentum;
    QColor color;
    QString shortName; ///< The body's number.
};

/// Returns an arrow for each of the first free bodies, and one for all the others.
std::vector<MomentumArrow> collectArrows(const World& world, const Theme& theme) {
    std::vector<MomentumArrow> arrows;
    for (const Body& body : world.bodies) {
        if (body.isFixed)
            continue;
        if (arrows.size() < maxArrowCount)
            arrows.push_back({DisplayText::formatName(body),
                              {},
                              replaceAlpha(theme.getBodyColor(body), 1),
                              QString::number(body.id)});
        else if (arrows.size() == maxArrowCount)
            arrows.push_back({OverlayContext::tr("the others"), {}, theme.secondaryTextColor});
        arrows.back().momentum += body.velocity * body.mass;
    }
    return arrows;
}

/// Returns the limit that the energy puts on the length of the chain of arrows. The larger of now and the start keeps
/// the scale constant while energy is lost.
double computeMaxChainLength(const Pane& pane) {
    const auto computeBound = [](const WorldStatistics& statistics) {
        return std::sqrt(2 * statistics.mass * std::max(statistics.getTotalEnergy(), statistics.kineticEnergy));
    };
    return std::max(computeBound(pane.statistics), computeBound(pane.initialStatistics));
}

/// Collinear arrows would hide each other, so each has its own row, with its name and value at the left.
void paintRows(const OverlayContext& context, const std::vector<MomentumArrow>& arrows, double maxChainLength,
               const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Box view = painter.camera.getVisibleBounds();
    const double pitch = painter.toWorldLength(rowPitch);
    const double textRight = view.getMin().x + painter.toWorldLength(rowTextWidth);
    const Range<double> arrowSpan{textRight + pitch / 2, std::max(view.getMax().x - pitch / 2, textRight + 2 * pitch)};
    const double scale = (arrowSpan.max - arrowSpan.min) / maxChainLength;
    const Vec2 origin{(arrowSpan.min + arrowSpan.max - arrows.back().momentum.x * scale) / 2,
                      view.getMin().y + 0.85 * pitch};
    const QPen guidePen = painter.makePen(painter.theme.secondaryTextColor, 1, Qt::DotLine);
    Vec2 tail = origin;
    for (const MomentumArrow& arrow : arrows) {
        const bool isTotal = &arrow == &arrows.back();
        if (isTotal) {
            tail.x = origin.x;
            painter.drawLine(origin, tail, guidePen);
        }
        const Vec2 tip = tail + Vec2{arrow.momentum.x * scale, 0};
        if (!isTotal)
            painter.drawLine(tip, tip + Vec2{0, pitch}, guidePen);
        painter.drawArrow(tail, tip - tail, painter.makePen(arrow.color, pen.widthF() / painter.theme.scale + 1));
        painter.drawDot(tail, arrow.color, 3.5);

        const QRectF rowRect = painter.camera.mapToScreen(
            Box::fromMinMax({view.getMin().x + pitch / 2, tail.y - pitch / 2}, {textRight, tail.y + pitch / 2}));
        painter.qtPainter.setFont(painter.theme.makeFont(14, isTotal));
        painter.qtPainter.setPen(isTotal ? arrow.color : painter.theme.textColor);
        painter.qtPainter.drawText(
            rowRect, Qt::AlignVCenter,
            painter.qtPainter.fontMetrics().elidedText(arrow.name, Qt::ElideRight, qRound(0.52 * rowRect.width())));
        painter.qtPainter.drawText(rowRect, Qt::AlignVCenter | Qt::AlignRight,
                                   context.units.formatQuantity(arrow.momentum.x, dimensions::momentum));
        painter.labelLayout.reserveRect(
            {rowRect.topLeft(), QPointF(painter.camera.viewRect.right(), rowRect.bottom())});
        tail = tip + Vec2{0, pitch};
    }
}

/// Paints the chain in an inset at the top right, with the total from its first tail to its last tip.
void paintChain(const OverlayContext& context, const std::vector<MomentumArrow>& arrows, double maxChainLength,
                const QPen& pen) {
    WorldPainter& painter = context.painter;
    const Box view = painter.camera.getVisibleBounds();
    const double side = 0.92 * std::min(view.halfExtents.x, view.halfExtents.y);
    const double centerInset = painter.toWorldLength(8) + side / 2;
    const Box inset{{view.getMax().x - centerInset, view.getMin().y + centerInset}, {side / 2, side / 2}};
    const QRectF insetRect = painter.camera.mapToScreen(inset);
    painter.qtPainter.setPen(QPen(painter.theme.borderColor, 1));
    painter.qtPainter.setBrush(replaceAlpha(painter.theme.arenaColor, 0.86));
    painter.qtPainter.drawRoundedRect(insetRect, 6, 6);
    painter.labelLayout.reserveRect(insetRect);

    const double scale = 0.92 * side / maxChainLength;
    const MomentumArrow& total = arrows.back();
    Vec2 tail = inset.center - total.momentum * (scale / 2);
    painter.drawArrow(tail, total.momentum * scale, painter.makePen(total.color, 2, Qt::DashLine));
    for (const MomentumArrow& arrow : std::span(arrows).first(arrows.size() - 1)) {
        painter.drawArrow(tail, arrow.momentum * scale,
                          painter.makePen(arrow.color, pen.widthF() / painter.theme.scale));
        if (const Vec2 vector = arrow.momentum * scale; length(vector) > painter.toWorldLength(14)) {
            const Vec2 labelPoint =
                tail + vector / 2 - computePerpendicular(normalize(vector)) * painter.toWorldLength(10);
            painter.qtPainter.setFont(painter.theme.makeFont(12, true));
            painter.qtPainter.setPen(painter.theme.textColor);
            painter.qtPainter.drawText(QRectF(painter.mapToScreen(labelPoint), QSizeF(0, 0)),
                                       Qt::AlignCenter | Qt::TextDontClip, arrow.shortName);
        }
        tail += arrow.momentum * scale;
    }
    painter.addLabel(
        {inset.center.x, inset.getMax().y},
        OverlayContext::tr("total %1").arg(context.units.formatQuantity(total.momentum, dimensions::momentum)),
        total.color, {0, 1});
}

} // namespace

void paintMomenta(const OverlayContext& context, const QPen& pen) {
    std::vector<MomentumArrow> arrows = collectArrows(context.world, context.painter.theme);
    if (arrows.empty())
        return;
    arrows.push_back({OverlayContext::tr("Total momentum"), context.pane.statistics.momentum, pen.color()});
    const double maxChainLength = std::max(computeMaxChainLength(context.pane), 1e-12);
    (context.world.settings.hasTrack ? paintRows : paintChain)(context, arrows, maxChainLength, pen);
}

} // namespace carom::overlay
