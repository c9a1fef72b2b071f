#include "ui/render/decoration_painter.h"

#include "core/lesson/display_text.h"
#include "ui/render/pane_layout.h"
#include "ui/render/scale_bar.h"

namespace carom {
namespace {

constexpr double textSpacing = 10;
constexpr int headlineSize = 17;
constexpr int minHeadlineSize = 12;

void paintPaneBackground(QPainter& painter, const QRectF& paneRect, const QRectF& viewRect, const Theme& theme) {
    for (const QRect& marginRect : QRegion(paneRect.toAlignedRect()).subtracted(viewRect.toRect()))
        painter.fillRect(marginRect, theme.backgroundColor);
    painter.setPen(QPen(mixColors(theme.borderColor, theme.textColor, 0.35), 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(viewRect.toRect()).adjusted(-0.5, -0.5, 0.5, 0.5));
}

/// Returns an empty string for a correct rule in a chapter that has no bug to show.
QString formatRuleLabel(const RenderState& state, const Settings& settings) {
    if (state.startsWithBug || std::ranges::any_of(state.frame->panes, hasBug))
        return (DisplayText::hasIntentionalBug(settings) ? "⚠ " : "✓ ") + DisplayText::formatActiveRule(settings);
    return settings.rule != CollisionRule::Exact || state.panes.size() > 1 ? getEnumEntry(settings.rule).getLabel()
                                                                           : QString();
}

double measureText(const QString& text, const QFont& font) {
    return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

double computeBadgeWidth(const QString& label, const Theme& theme) {
    return label.isEmpty() ? 0 : measureText(label, theme.makeFont(14, true)) + 2 * textSpacing * theme.scale;
}

/// Returns the row above `viewRect`. It is as wide as that, or as `minWidth` as far as `bounds` allows.
QRectF computeHeaderRect(const QRectF& viewRect, double minWidth, const QRectF& bounds, const Theme& theme) {
    const double width = std::min(std::max(viewRect.width(), minWidth), bounds.width());
    return {viewRect.center().x() - width / 2, viewRect.top() - (headerRowHeight - 3) * theme.scale, width,
            (headerRowHeight - 8) * theme.scale};
}

/// Paints the headline at the left of `rowRect`, in a smaller font if it needs one, and the hint at the right if there
/// is space for it. Without a headline, a hint that is too long is elided.
void paintHeadline(QPainter& painter, QRectF rowRect, const RenderState& state) {
    const Theme& theme = state.theme;
    if (!state.bookmarkName.isEmpty())
        rowRect = paintBookmarkName(painter, rowRect, state.bookmarkName, state.headline.isEmpty() ? 1 : 0.4, theme);
    int fontSize = headlineSize;
    while (fontSize > minHeadlineSize && measureText(state.headline, theme.makeFont(fontSize, true)) > rowRect.width())
        --fontSize;
    painter.setFont(theme.makeFont(fontSize, true));
    painter.setPen(theme.textColor);
    painter.drawText(rowRect, Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(state.headline, Qt::ElideRight, qCeil(rowRect.width()) + 1));
    if (!state.bookmarkName.isEmpty())
        return;
    if (!state.headline.isEmpty())
        rowRect.setLeft(rowRect.left() + measureText(state.headline, painter.font()) + 2 * textSpacing * theme.scale);

    painter.setFont(theme.makeFont(13));
    painter.setPen(theme.secondaryTextColor);
    if (state.headline.isEmpty() || measureText(state.hint, painter.font()) <= rowRect.width())
        painter.drawText(rowRect, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(state.hint, Qt::ElideMiddle, qCeil(rowRect.width()) + 1));
}

/// Paints `text` below `arenaBottom`, or just above it if the space below is at most 0.8 × `noticeHeight`.
void paintNotice(QPainter& painter, const QRectF& targetRect, double arenaBottom, const QString& text,
                 const Theme& theme) {
    const QMarginsF padding = QMarginsF(12, 5, 12, 5) * theme.scale;
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    painter.setFont(theme.makeFont(14, true));
    QRectF textRect = painter.boundingRect(targetRect.marginsRemoved(padding * 1.5), flags, text);
    const bool fitsBelowArena = targetRect.bottom() - arenaBottom > 0.8 * noticeHeight * theme.scale;
    textRect.moveBottom(fitsBelowArena ? std::min(arenaBottom + textRect.height() + 4.4 * padding.top(),
                                                  targetRect.bottom() - 1.8 * padding.bottom())
                                       : arenaBottom - 2.2 * padding.bottom());
    painter.setPen(QPen(theme.highlightColor, 1.5));
    painter.setBrush(replaceAlpha(theme.panelColor, 0.95));
    painter.drawRoundedRect(textRect.marginsAdded(padding), 8, 8);
    painter.setPen(theme.textColor);
    painter.drawText(textRect, flags | Qt::TextDontClip, text);
}

} // namespace

QRectF paintBadge(QPainter& painter, QRectF rowRect, const QString& label, bool isBug, const Theme& theme) {
    const QRectF badgeRect(rowRect.topLeft(),
                           QSizeF(std::min(computeBadgeWidth(label, theme), rowRect.width()), rowRect.height()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isBug ? theme.errorColor : theme.successColor);
    painter.drawRoundedRect(badgeRect, badgeRect.height() / 2, badgeRect.height() / 2);
    painter.setFont(theme.makeFont(14, true));
    painter.setPen(theme.panelColor);
    painter.drawText(badgeRect, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(label, Qt::ElideRight, qRound(badgeRect.width() - textSpacing)));
    rowRect.setLeft(std::min(badgeRect.right() + textSpacing * theme.scale, rowRect.right()));
    return rowRect;
}

QRectF paintBookmarkName(QPainter& painter, QRectF rowRect, const QString& name, double maxFraction,
                         const Theme& theme) {
    painter.setFont(theme.makeFont(14, true));
    painter.setPen(theme.highlightColor);
    const QString text =
        painter.fontMetrics().elidedText("⚑ " + name, Qt::ElideRight, qRound(maxFraction * rowRect.width()));
    painter.drawText(rowRect, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text);
    rowRect.setRight(rowRect.right() - measureText(text, painter.font()) - textSpacing * theme.scale);
    return rowRect;
}

void paintDecorations(QPainter& painter, const QRectF& targetRect, const RenderState& state) {
    const Theme& theme = state.theme;
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<Camera> cameras = computePaneCameras(state, targetRect);
    const double spacing = textSpacing * theme.scale;
    const double textWidth =
        (state.headline.isEmpty() ? measureText(state.hint, theme.makeFont(13))
                                  : measureText(state.headline, theme.makeFont(headlineSize, true))) +
        (state.bookmarkName.isEmpty() ? 0 : measureText(state.bookmarkName, theme.makeFont(14, true)) + 4 * spacing);
    QRectF textRect;
    for (const auto& [paneIndex, pane] : std::views::enumerate(state.frame->panes)) {
        const QRectF paneRect = computePaneRect(state, targetRect, paneIndex);
        const QRectF viewRect = cameras[paneIndex].viewRect;
        paintPaneBackground(painter, paneRect, viewRect, theme);
        paintScaleBar(painter, cameras[paneIndex], state.frame->options.units, theme);
        const QString label = formatRuleLabel(state, pane.world->settings);
        const double badgeWidth = computeBadgeWidth(label, theme);
        QRectF headerRect = computeHeaderRect(viewRect, badgeWidth + (hasHeadlineRow(state) ? 0 : spacing + textWidth),
                                              paneRect.marginsRemoved(computePaneMargins(state)), theme);
        if (!label.isEmpty())
            headerRect = paintBadge(painter, headerRect, label, hasBug(pane), theme);
        if (headerRect.width() >= textRect.width())
            textRect = headerRect;
    }
    if (hasHeadlineRow(state))
        textRect = computeHeaderRect(cameras.front().viewRect | cameras.back().viewRect, textWidth,
                                     targetRect.marginsRemoved(computePaneMargins(state)), theme)
                       .translated(0, -headerRowHeight * theme.scale);
    paintHeadline(painter, textRect, state);
    if (!state.notice.isEmpty())
        paintNotice(painter, targetRect, cameras.front().viewRect.bottom(), state.notice, theme);
}

} // namespace carom
