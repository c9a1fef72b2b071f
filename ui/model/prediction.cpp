#include "ui/model/prediction.h"

#include "core/lesson/display_text.h"

namespace carom {
namespace {

constexpr double leadDistanceFraction = 0.08; // Pause distance before the impact, as a fraction of `minArenaExtent`.
constexpr double arrowLengthFraction = 0.3;
constexpr double maxLeadFrames = 15;

int getFasterBodyId(const Impact& impact) {
    const bool isSecondFaster =
        impact.other.isBody() && length(impact.second.velocityBefore) > length(impact.first.velocityBefore);
    return isSecondFaster ? impact.other.index : impact.bodyId;
}

} // namespace

Prediction::Prediction(SceneDocument& document, Playback& playback) : document_(document), playback_(playback) {
    connect(&document, &SceneDocument::frameRequested, this, &Prediction::stopPrediction);
    connect(&playback, &Playback::playbackChanged, this, [this] {
        if (playback_.isPlaying() || playback_.getTargetTime() != pausedTime_)
            stopPrediction();
    });
}

void Prediction::startPrediction(int bodyId, std::function<void()> onNotFound) {
    const std::size_t runIndex = document_.getComparisonRule() == CollisionRule::Exact ? 1 : 0;
    playback_.findNextCollision(runIndex,
                                [this, bodyId, onNotFound = std::move(onNotFound)](const std::optional<Event>& event) {
                                    if (!event || !prepareGuess(*event, bodyId))
                                        onNotFound();
                                });
}

bool Prediction::prepareGuess(const Event& event, int bodyId) {
    const World& world = playback_.getDisplayedWorld(event.runIndex);
    const Body* targetBody = world.findBody(bodyId > 0 ? bodyId : getFasterBodyId(*event.impact));
    if (!targetBody || !event.impact->hasBody(targetBody->id))
        return false;

    const Settings& settings = world.settings;
    const double minArenaExtent = std::min(settings.arenaSize.x, settings.arenaSize.y);
    body_ = *targetBody;
    impactState_ = event.impact->getBodyState(targetBody->id);
    impactTime_ = event.time;
    const double speed =
        std::max({length(impactState_.velocityBefore),
                  length(impactState_.velocityBefore) > 0 ? 0 : length(impactState_.velocityAfter), 1e-9});
    arrowScale_ = arrowLengthFraction * minArenaExtent / speed;
    guessedVelocity_ = {};
    const double leadFrames = std::min(leadDistanceFraction * minArenaExtent / speed / settings.dt, maxLeadFrames);
    enterPhase(Phase::Guessing, std::max(playback_.getFrameTime(), impactTime_ - leadFrames));
    return true;
}

void Prediction::setGuess(Vec2 arrowTip) {
    guessedVelocity_ = (arrowTip - impactState_.position) / arrowScale_;
    Q_EMIT predictionChanged();
}

void Prediction::revealAnswer() {
    enterPhase(Phase::Revealed, impactTime_);
}

void Prediction::stopPrediction() {
    if (phase_ == Phase::Off)
        return;
    phase_ = Phase::Off;
    Q_EMIT predictionChanged();
}

Annotations Prediction::makeAnnotations() const {
    if (phase_ == Phase::Off)
        return {};
    const double velocityScale = arrowScale_ / playback_.getDisplayedWorld().settings.arrowScale;
    Annotations annotations{
        Annotation::makeVelocity(impactState_.position, guessedVelocity_ * velocityScale, tr("guess")),
        Annotation::makeOutline(body_.shape, impactState_.position)};
    if (phase_ == Phase::Revealed)
        annotations.push_back(
            Annotation::makeVelocity(impactState_.position, impactState_.velocityAfter * velocityScale, tr("true")));
    return annotations;
}

QString Prediction::formatMessage() const {
    const QString name = DisplayText::formatName(body_);
    if (phase_ == Phase::Guessing)
        return tr("Which way will %1 go? Drag an arrow, then press Reveal.").arg(name);
    if (length(impactState_.velocityAfter) < 1e-9)
        return tr("%1 stops dead.").arg(name);
    QString resultText =
        tr("%1 leaves at %2.")
            .arg(name, document_.getChapter().units.formatQuantity(impactState_.velocityAfter, dimensions::velocity));
    if (guessedVelocity_ == Vec2{})
        return resultText;
    const double errorDegrees = std::abs(computeAngleDegrees(
        {dot(guessedVelocity_, impactState_.velocityAfter), cross(guessedVelocity_, impactState_.velocityAfter)}));
    return resultText + u' ' + tr("The guess was %1° off.").arg(qRound(errorDegrees));
}

void Prediction::enterPhase(Phase phase, double frameTime) {
    phase_ = Phase::Off;
    playback_.seekTo(frameTime);
    pausedTime_ = playback_.getTargetTime();
    phase_ = phase;
    Q_EMIT predictionChanged();
}

} // namespace carom
