#include "ui/panels/playback_tool_bar.h"

#include "core/lesson/display_text.h"
#include "ui/panels/bookmark_menu.h"
#include "ui/panels/timeline_slider.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QApplication>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace carom {

PlaybackToolBar::PlaybackToolBar(Session& session) : session_(session) {
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins(2, 2, 2, 2);
    rowLayout->setSpacing(0);
    addPlaybackButtons();
    auto* timeline = new TimelineSlider(session);
    rowLayout->addWidget(timeline, 1);
    rowLayout->addStretch();
    frameLabel_ = makeLabel();
    frameLabel_->setAccessibleDescription(tr("Frame"));
    rowLayout->addWidget(frameLabel_);
    addBookmarkButton();
    addSpeedControls();
    clockWidgets_ << timeline << frameLabel_ << speedComboBox_;
    connect(&session, &Session::sessionChanged, this, &PlaybackToolBar::syncWithPlayback);
    connect(&session, &Session::themeChanged, this, &PlaybackToolBar::updateWidgetSizes);
}

void PlaybackToolBar::setClockVisible(bool isVisible) {
    for (QWidget* widget : std::as_const(clockWidgets_))
        widget->setVisible(isVisible);
}

QAction* PlaybackToolBar::addButton(QAction* action) {
    return insertButton(layout()->count(), action);
}

QAction* PlaybackToolBar::insertButton(int index, QAction* action) {
    insertAction(actions().value(index), action);
    static_cast<QHBoxLayout*>(layout())->insertWidget(index, makeToolButton(action));
    return action;
}

void PlaybackToolBar::addSeparator() {
    addAction(QString())->setSeparator(true);
}

void PlaybackToolBar::addPlaybackButtons() {
    Playback& playback = session_.getPlayback();
    addButton(makeAction(
        this, tr("&Restart"), Qt::Key_Home, [this] { session_.getDocument().restartSimulation(); }, "restart"));
    addButton(makeAction(this, tr("Step &Back"), Qt::Key_Left, [&playback] { playback.stepFrames(-1); }, "step-back"));
    playAction_ = addButton(makeAction(
        this, tr("&Play or Pause"), Qt::Key_Space, [&playback] { playback.setPlaying(!playback.isPlaying()); },
        "play"));
    playAction_->setAutoRepeat(false);
    addButton(
        makeAction(this, tr("Step &Forward"), Qt::Key_Right, [&playback] { playback.stepFrames(1); }, "step-forward"));
    clockWidgets_ << layout()->itemAt(1)->widget() << layout()->itemAt(3)->widget();
    addSeparator();
}

void PlaybackToolBar::addBookmarkButton() {
    bookmarkMenu_ = new BookmarkMenu(session_, this);
    QToolButton* button = makeToolButton(new QAction(loadIcon("bookmark"), tr("Bookmarks"), this));
    attachPopupMenu(button, bookmarkMenu_);
    layout()->addWidget(button);
    clockWidgets_ << button;
    addActions(bookmarkMenu_->getCommandActions());
    addSeparator();
}

void PlaybackToolBar::addSpeedControls() {
    speedComboBox_ = new QComboBox;
    speedComboBox_->setAccessibleName(tr("Playback speed"));
    speedComboBox_->setToolTip(speedComboBox_->accessibleName());
    for (const double speed : playbackSpeeds)
        speedComboBox_->addItem(formatLocalizedNumber(speed) + u'×', speed);
    connect(speedComboBox_, &QComboBox::activated, this,
            [this](int index) { session_.getPlayback().setSpeed(playbackSpeeds[index]); });
    layout()->addWidget(speedComboBox_);
    addAction(makeAction(this, tr("Slower"), Qt::Key_Minus, [this] { changeSpeed(-1); }));
    QAction* fasterAction = makeAction(this, tr("Faster"), {}, [this] { changeSpeed(1); });
    fasterAction->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    addAction(fasterAction);
    addSeparator();
}

void PlaybackToolBar::changeSpeed(int steps) {
    session_.getPlayback().setSpeed(
        playbackSpeeds[std::clamp(speedComboBox_->currentIndex() + steps, 0, speedComboBox_->count() - 1)]);
}

void PlaybackToolBar::syncWithPlayback() {
    const Playback& playback = session_.getPlayback();
    if (playAction_->data() != playback.isPlaying()) {
        playAction_->setData(playback.isPlaying());
        playAction_->setIcon(loadIcon(playback.isPlaying() ? "pause" : "play"));
    }
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    // A sketch has nothing between its frames.
    const bool isContinuous = !playback.getFrame()->panes.empty();
    const double frameTime = isContinuous ? playback.getFrameTime() : playback.getFrame()->index;
    const bool hasFraction = isContinuous && (frameTime != std::floor(frameTime) || playback.getSpeed() < 1);
    if (const Units& units = playback.getFrame()->options.units; units.isSi())
        frameLabel_->setText(tr("%1 s").arg(locale.toString(
            units.toDisplay(frameTime * playback.getDisplayedWorld().settings.dt, dimensions::time), 'f', 3)));
    else
        frameLabel_->setText(tr("frame %1").arg(locale.toString(frameTime, 'f', hasFraction ? 2 : 0)));
    speedComboBox_->setCurrentIndex(speedComboBox_->findData(playback.getSpeed()));
}

void PlaybackToolBar::updateWidgetSizes() {
    const QFontMetrics metrics(QApplication::font());
    frameLabel_->setFixedSize(metrics.horizontalAdvance(tr("frame %1").arg(QStringLiteral("0000.00"))) + 4,
                              metrics.height());
    // Set the size explicitly: otherwise `speedComboBox_` keeps the size that it had with a larger font.
    speedComboBox_->setFixedSize(metrics.horizontalAdvance(QStringLiteral("0.00×")) + scaleToFont(18) + 16,
                                 scaleToFont(27));
}

} // namespace carom
