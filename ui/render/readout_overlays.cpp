#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"
#include "ui/render/readout_painter.h"

/// Overlays that show numeric readouts at the top of the arena.
namespace carom::overlay {
namespace {

void paintTextReadout(WorldPainter& painter, const QString& text, const QFont& font, double horizontalAlignment,
                      const QPen& pen) {
    const QRectF contentRect =
        paintReadoutBackground(painter, QFontMetricsF(font).size(0, text), {horizontalAlignment, 0});
    painter.qtPainter.setFont(font);
    painter.qtPainter.setPen(pen);
    painter.qtPainter.drawText(contentRect, Qt::TextDontClip, text);
}

} // namespace

void paintScore(const OverlayContext& context, const QPen& pen) {
    std::map<char, int> tileCountByTeam = context.pane.tileCountByTeam;
    for (const AnnotatedBody& annotated : context.pane.annotatedBodies)
        if (annotated.body->team != noTeam)
            tileCountByTeam.try_emplace(annotated.body->team, 0);
    if (tileCountByTeam.empty())
        return;
    WorldPainter& painter = context.painter;
    const QString textTemplate = OverlayContext::tr("Team %1: %2");
    painter.qtPainter.setFont(painter.theme.makeFont(15, true));
    const QSizeF entrySize = QFontMetricsF(painter.qtPainter.font())
                                 .size(0, textTemplate.arg("m", QString::number(context.world.tileMap.teams.size())));
    // The entries are spread to the corners, since the tiles change in the middle.
    const double lastIndex = std::max(1.0, static_cast<double>(tileCountByTeam.size()) - 1);
    for (int index = 0; const auto& [team, tileCount] : tileCountByTeam) {
        const QRectF entryRect =
            paintReadoutBackground(painter, entrySize + QSizeF(1.2 * entrySize.height(), 0), {index++ / lastIndex, 0});
        painter.qtPainter.fillRect(
            QRectF(entryRect.topLeft(), QSizeF(1, 1) * entrySize.height()).adjusted(2, 2, -2, -2),
            painter.theme.getTeamColor(team));
        painter.qtPainter.setPen(pen);
        painter.qtPainter.drawText(entryRect.adjusted(1.2 * entrySize.height(), 0, 0, 0),
                                   textTemplate.arg(QLatin1Char(team)).arg(tileCount));
    }
}

void paintStatistics(const OverlayContext& context, const QPen& pen) {
    const WorldStatistics& statistics = context.pane.statistics;
    const QString text = OverlayContext::tr("momentum %1\nenergy %2");
    paintTextReadout(context.painter,
                     text.arg(context.units.formatQuantity(statistics.momentum, dimensions::momentum),
                              context.units.formatQuantity(statistics.getTotalEnergy(), dimensions::energy)),
                     context.painter.theme.makeFont(14, true), 0, pen);
}

void paintHitCount(const OverlayContext& context, const QPen& pen) {
    if (const Body* body = context.pane.primaryBody)
        paintTextReadout(
            context.painter,
            OverlayContext::tr("Hits of %1: %2").arg(DisplayText::formatName(*body), QString::number(body->hitCount)),
            context.painter.theme.makeFont(16, true), 1, pen);
}

} // namespace carom::overlay
