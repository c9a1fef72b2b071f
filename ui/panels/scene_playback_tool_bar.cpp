#include "ui/panels/scene_playback_tool_bar.h"

#include "ui/widgets/actions.h"

#include <QLayout>
#include <QToolButton>

namespace carom {
namespace {

bool isAtRest(const World& world) {
    const auto isMoving = [](const Body& body) {
        return body.velocity != Vec2{} || body.acceleration != Vec2{} || body.getProperties().pulseAmplitude != 0;
    };
    return world.settings.gravity == Vec2{} && !world.usesPointer() && world.settings.maxButtonForce == 0 &&
           std::ranges::none_of(world.bodies, isMoving);
}

} // namespace

ScenePlaybackToolBar::ScenePlaybackToolBar(EditorSession& session) : PlaybackToolBar(session), session_(session) {
    addCollisionButtons();
    addOptionActions();
    connect(&session, &Session::sessionChanged, this, &ScenePlaybackToolBar::syncWithScene);
}

void ScenePlaybackToolBar::addCollisionButtons() {
    const auto seekToPreviousCollision = [this] {
        session_.playback.seekToPreviousCollision([this] {
            session_.showMessage(session_.getSelection().isBody()
                                     ? tr("The selected body has had no collision before this.")
                                     : tr("There was no collision before this."));
        });
    };
    const auto seekToNextCollision = [this] { session_.playback.seekToNextCollision([this] { reportNoCollision(); }); };
    // These surround Step Back, Play and Step Forward.
    insertButton(1, makeAction(this, tr("Previous Collision"), Qt::SHIFT | Qt::Key_Left, seekToPreviousCollision,
                               "previous-collision"));
    insertButton(
        5, makeAction(this, tr("Next &Collision"), Qt::SHIFT | Qt::Key_Right, seekToNextCollision, "next-collision"));
    insertButton(6, makeAction(
                        this, tr("Step &Inside the Frame"), Qt::Key_I,
                        [this] { session_.playback.seekToNextStepPhase(); }, "inside"));
    for (const int index : {1, 5, 6})
        collisionButtons_ << layout()->itemAt(index)->widget();
}

void ScenePlaybackToolBar::addOptionActions() {
    addAction(makeToggleAction(this, tr("Pause on Collision"), Qt::Key_C, [this](bool checked) {
        session_.playback.setPauseOnCollision(checked);
        session_.showMessage(checked ? tr("Playback will pause at each collision.")
                                     : tr("Playback will not pause at collisions."));
    }));
    addAction(makeToggleAction(this, tr("Pause Where the Compared Rules Part"), {},
                               [this](bool checked) { session_.playback.setPauseOnDivergence(checked); }));
    predictAction_ = makeAction(this, tr("Predict"), Qt::Key_P, [this] { advancePrediction(); });
    addAction(predictAction_);
    layout()->addWidget(collisionButtons_.emplace_back(makeToolButton(predictAction_, Qt::ToolButtonTextOnly)));
    addSeparator();
    addAction(makeAction(this, tr("Reset the Parameters"), Qt::SHIFT | Qt::Key_Home,
                         [this] { session_.document.resetToBaseline(); }));
}

/// A still scene shows no clock, and a chapter about a test of shapes no collision buttons. Their keys still work.
void ScenePlaybackToolBar::syncWithScene() {
    const SceneDocument& document = session_.document;
    const Chapter& chapter = document.getChapter();
    const bool isShapeTest = chapter.topic == Topic::Hit || chapter.topic == Topic::Overlap;
    const bool mayStartMoving = document.isEditMode() || chapter.clickAction == ClickAction::Add ||
                                chapter.clickAction == ClickAction::Shoot ||
                                (!isShapeTest && !document.getInputs().empty());
    const bool isStill = !mayStartMoving && isAtRest(document.getFirstFrameWorld()) && isAtRest(session_.getWorld());
    setClockVisible(!isStill);
    for (QWidget* button : std::as_const(collisionButtons_))
        button->setVisible(!isStill && (!isShapeTest || document.isEditMode()));
    predictAction_->setText(session_.hidesFuture() ? tr("Reveal") : tr("Predict"));
}

void ScenePlaybackToolBar::advancePrediction() {
    Prediction& prediction = session_.prediction;
    if (prediction.getPhase() == Prediction::Phase::Guessing)
        prediction.revealAnswer();
    else
        prediction.startPrediction(session_.getSelectedBodyId(), [this] { reportNoCollision(); });
}

void ScenePlaybackToolBar::reportNoCollision() {
    session_.showMessage(tr("No collision is coming soon."));
}

} // namespace carom
