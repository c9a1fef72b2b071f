#include "ui/panels/timeline_slider.h"

#include "core/lesson/display_text.h"
#include "ui/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QTextDocument>
#include <QToolTip>

#include <ranges>

namespace carom {
namespace {

constexpr int defaultFrameRange = 600;
constexpr int markerSpacing = 3; // px

} // namespace

TimelineSlider::TimelineSlider(Session& session) : session_(session) {
    setAccessibleName(tr("Timeline"));
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::TabFocus);
    setSingleStep(10);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&session, &Session::sessionChanged, this, &TimelineSlider::syncWithPlayback);
    connect(this, &QAbstractSlider::actionTriggered, this,
            [this] { session_.getPlayback().pauseAtTime(sliderPosition()); });
}

QSize TimelineSlider::sizeHint() const {
    return {scaleToFont(80), scaleToFont(32)};
}

void TimelineSlider::syncWithPlayback() {
    const int preferredLength = session_.getDocument().getPreferredLength();
    const Bookmarks& bookmarks = session_.getDocument().getBookmarks();
    setRange(0, std::max({session_.getDocument().getLastKnownFrame(), bookmarks.empty() ? 0 : bookmarks.rbegin()->first,
                          preferredLength > 0 ? preferredLength : defaultFrameRange}));
    setValue(qRound(session_.getPlayback().getTargetTime()));
    const std::optional<ReplayMismatch>& mismatch = session_.getPlayback().getFrame()->mismatch;
    setToolTip(mismatch ? DisplayText::formatMismatch(*mismatch)
                        : tr("Drag to go to any frame. Ticks mark collisions, dots inputs, and flags bookmarks."));
    update();
}

QRectF TimelineSlider::getGrooveRect() const {
    const double inset = scaleToFont(9);
    return {inset, height() / 2.0 - 2, std::max(width() - 2 * inset, 1.0), 4};
}

double TimelineSlider::mapFrameToX(double frame) const {
    return getGrooveRect().left() + getGrooveRect().width() * frame / maximum();
}

double TimelineSlider::mapXToFrame(double x) const {
    return std::clamp((x - getGrooveRect().left()) / getGrooveRect().width() * maximum(), -1.0, maximum() + 1.0);
}

void TimelineSlider::paintEvent(QPaintEvent*) {
    const Theme& theme = session_.getTheme();
    const Playback& playback = session_.getPlayback();
    QPainter painter(this);
    if (!session_.hidesFuture())
        paintMarkers(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    paintBookmarks(painter);
    const auto fillGrooveTo = [&](double frame, const QColor& color) {
        painter.setBrush(color);
        painter.drawRoundedRect(
            QRectF(getGrooveRect().topLeft(), QPointF(mapFrameToX(frame), getGrooveRect().bottom())), 2, 2);
    };
    fillGrooveTo(maximum(), theme.borderColor);
    fillGrooveTo(session_.getDocument().getLastKnownFrame(), mixColors(theme.borderColor, theme.accentColor, 0.35));
    fillGrooveTo(playback.getFrameTime(), theme.accentColor);
    if (const std::optional<ReplayMismatch>& mismatch = playback.getFrame()->mismatch) {
        const QPointF topLeft(mapFrameToX(mismatch->frame), getGrooveRect().top() - 2);
        const QRectF span(topLeft, QPointF(mapFrameToX(mismatch->checkpointFrame), getGrooveRect().bottom() + 2));
        painter.fillRect(span, theme.panelColor);
        painter.fillRect(span, QBrush(theme.errorColor, Qt::DiagCrossPattern));
    }
    painter.setPen(QPen(hasFocus() ? theme.textColor : theme.panelColor, 1.5));
    const double radius = scaleToFont(15) / 2.0;
    painter.drawEllipse(QPointF(mapFrameToX(playback.getTargetTime()), getGrooveRect().center().y()), radius, radius);
}

void TimelineSlider::paintMarkers(QPainter& painter) const {
    const Theme& theme = session_.getTheme();
    const Frame& frame = *session_.getPlayback().getFrame();
    const QRect grooveRect = getGrooveRect().toRect();
    for (const int markedFrame : session_.listMarkedFrames()) {
        const QPointF tip(mapFrameToX(markedFrame), grooveRect.top() - 3);
        QPainterPath triangle;
        triangle.addPolygon({{tip, tip + QPointF(-5, -9), tip + QPointF(5, -9)}});
        painter.fillPath(triangle, theme.errorColor);
    }
    for (int x = grooveRect.left(); x <= grooveRect.right() + markerSpacing; x += markerSpacing) {
        const auto firstFrame = static_cast<int>(std::ceil(mapXToFrame(x - markerSpacing / 2.0)));
        const auto lastFrame = static_cast<int>(std::ceil(mapXToFrame(x + markerSpacing / 2.0))) - 1;
        if (firstFrame > lastFrame)
            continue;
        if (frame.summary->hasImpactBetween(firstFrame, lastFrame))
            painter.fillRect(x - 1, grooveRect.top() - 9, 2, 6, theme.errorColor);
        if (session_.getDocument().hasInputBetween(firstFrame, lastFrame))
            painter.fillRect(x - 2, grooveRect.bottom() + 5, 4, 4, theme.highlightColor);
    }
}

void TimelineSlider::paintBookmarks(QPainter& painter) const {
    const double size = scaleToFont(8);
    painter.setBrush(session_.getTheme().highlightColor);
    for (const int frame : session_.getDocument().getBookmarks() | std::views::keys) {
        const QPointF top(mapFrameToX(frame) - 1, 0);
        painter.drawRect(QRectF(top, QSizeF(2, getGrooveRect().top())));
        painter.drawPolygon(QPolygonF({top, top + QPointF(size + 2, size / 2), top + QPointF(0, size)}));
    }
}

const Bookmarks::value_type* TimelineSlider::findBookmarkAt(QPointF position) const {
    const Bookmarks& bookmarks = session_.getDocument().getBookmarks();
    const auto computeDistance = [&](const auto& bookmark) {
        return std::abs(mapFrameToX(bookmark.first) + scaleToFont(2) - position.x());
    };
    const auto nearest = std::ranges::min_element(bookmarks, {}, computeDistance);
    return nearest != bookmarks.end() && computeDistance(*nearest) <= scaleToFont(7) &&
                   position.y() < getGrooveRect().top()
               ? &*nearest
               : nullptr;
}

bool TimelineSlider::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractSlider::event(event);
    const auto& helpEvent = static_cast<const QHelpEvent&>(*event);
    const auto* bookmark = findBookmarkAt(helpEvent.pos());
    QToolTip::showText(helpEvent.globalPos(), bookmark ? Qt::convertFromPlainText(bookmark->second) : toolTip(), this);
    return true;
}

void TimelineSlider::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimelineSlider::mouseMoveEvent(QMouseEvent* event) {
    const auto* bookmark = findBookmarkAt(event->position());
    session_.getPlayback().pauseAtTime(
        bookmark ? bookmark->first : std::clamp<double>(std::round(mapXToFrame(event->position().x())), 0, maximum()));
}

} // namespace carom
