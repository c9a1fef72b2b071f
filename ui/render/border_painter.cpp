#include "core/lesson/display_text.h"
#include "ui/render/scene_painter.h"

namespace carom {
namespace {

/// Draws a row of chevrons that point along `direction`, just inside `edge`.
void paintChevrons(const WorldPainter& painter, const Segment& edge, Vec2 inward, Vec2 direction, const QColor& color) {
    const double edgeLength = distance(edge.from, edge.to);
    const double chevronCount = std::max(1.0, std::round(edgeLength / painter.toWorldLength(56)));
    const double spacing = edgeLength / chevronCount;
    const Vec2 depth = direction * painter.toWorldLength(3);
    for (const double index : painter.listVisibleSteps(edge, spacing)) {
        if (index >= chevronCount)
            break;
        const Vec2 center = lerp(edge.from, edge.to, (index + 0.5) / chevronCount) + inward * painter.toWorldLength(10);
        for (const double sign : {-2, 2})
            painter.drawLine(center + depth, center - depth + computePerpendicular(depth) * sign,
                             painter.makePen(color, 1.8));
    }
}

} // namespace

void paintBorder(WorldPainter& painter, const Settings& settings) {
    if (settings.hasSolidBorder())
        return;
    for (EntityRef side{EntityRef::Kind::Border}; side.index < 4; ++side.index) {
        const int axis = side.getAxis();
        const Segment edge =
            makeSpanningSegment(settings.getArenaBounds(), axis, side.isMaxSide() ? settings.arenaSize[axis] : 0);
        Vec2 inward;
        inward[axis] = side.isMaxSide() ? -1 : 1;
        const BorderMode mode = settings.borderModes[side.index];
        if (mode == BorderMode::Solid) {
            painter.drawLine(edge.from, edge.to, painter.makePen(painter.theme.textColor, 8));
            // A solid side is named only where it is the exception.
            if (std::ranges::count(settings.borderModes, BorderMode::Solid) == 1)
                painter.addLabel(lerp(edge.from, edge.to, 0.15), DisplayText::tr("solid side"), painter.theme.textColor,
                                 inward);
            continue;
        }
        const bool wraps = mode == BorderMode::Wrap;
        const QColor color = wraps ? painter.theme.accentColor : painter.theme.errorColor;
        if (wraps)
            painter.drawLine(edge.from, edge.to, {color, 6 * painter.theme.scale, Qt::DashLine, Qt::FlatCap});
        // Both sides of a seam point the same way: out by one, and in by the other.
        paintChevrons(painter, edge, inward, wraps && !side.isMaxSide() ? inward : -inward, color);
        painter.addLabel(lerp(edge.from, edge.to, 0.8) + inward * painter.toWorldLength(16),
                         wraps ? DisplayText::tr("wrapping side") : DisplayText::tr("open side"), color, inward);
    }
}

} // namespace carom
