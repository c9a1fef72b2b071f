#include "ui/canvas/instrument_gestures.h"

#include "core/sim/picking.h"
#include "ui/render/instrument_layout.h"

namespace carom {
namespace {

constexpr double angleSnapTolerance = 4; // degrees

/// Returns the world length of one logical px.
double getPixelLength(const PointerEvent& event) {
    return event.pickRadius / screenPickRadius;
}

bool isNear(const PointerEvent& event, Vec2 point) {
    return distance(event.position, point) <= 1.5 * event.pickRadius;
}

Vec2 clampToArena(Vec2 point, const World& world) {
    return clampComponents(point, {}, world.settings.arenaSize);
}

/// Applies `mutator` to the instruments at the press, or else at each move.
class InstrumentGesture : public Tool {
public:
    using Mutator = std::function<void(Instruments&, const World&, const PointerEvent&)>;

    InstrumentGesture(EditorSession& editorSession, QString hint, Mutator mutator, bool actsOnPress = false)
        : Tool(editorSession), hint_(std::move(hint)), mutator_(std::move(mutator)), actsOnPress_(actsOnPress) {}

    void handlePress(const PointerEvent& event) override {
        if (actsOnPress_)
            applyMutator(event);
    }

    void handleDrag(const PointerEvent& event) override {
        if (!actsOnPress_)
            applyMutator(event);
    }

    QString getHint() const override { return hint_; }

private:
    void applyMutator(const PointerEvent& event) {
        Instruments instruments = session.document.getInstruments();
        mutator_(instruments, session.getWorld(), event);
        session.document.setInstruments(instruments);
    }

    QString hint_;
    Mutator mutator_;
    bool actsOnPress_;
};

Vec2 snapRulerEnd(const World& world, const PointerEvent& event, Vec2 otherEnd) {
    Vec2 point = clampToArena(event.position, world);
    if (event.isShiftDown)
        return point;
    if (const Body* body = world.findBody(pickEntity(world, event.position, event.pickRadius).getBodyId());
        body && isNear(event, body->position))
        return clampToArena(body->position, world);
    for (const int axis : {0, 1})
        if (std::abs(point[axis] - otherEnd[axis]) < event.pickRadius)
            point[axis] = otherEnd[axis];
    return point;
}

std::unique_ptr<Tool> makeRulerGesture(EditorSession& session, const PointerEvent& press) {
    const std::array<Vec2, 2> ends = session.document.getInstruments().resolveRuler(session.getWorld());
    for (const int endIndex : {1, 0})
        if (isNear(press, ends[endIndex]))
            return std::make_unique<InstrumentGesture>(
                session,
                QCoreApplication::translate("Instruments", "The end snaps to a body’s centre. Shift frees it."),
                [=](Instruments& instruments, const World& world, const PointerEvent& event) {
                    instruments.ruler.emplace(ends)[endIndex] = snapRulerEnd(world, event, ends[1 - endIndex]);
                });

    const Vec2 direction = normalize(ends[1] - ends[0]);
    const Vec2 localPoint{dot(direction, press.position - ends[0]), cross(direction, press.position - ends[0])};
    if (localPoint != clampComponents(localPoint, {}, {distance(ends[0], ends[1]), rulerWidth * getPixelLength(press)}))
        return nullptr;
    return std::make_unique<InstrumentGesture>(
        session, QCoreApplication::translate("Instruments", "Drag an end to turn or stretch the ruler."),
        [=](Instruments& instruments, const World& world, const PointerEvent& event) {
            const Vec2 zero = clampToArena(ends[0] + event.position - press.position, world);
            instruments.ruler = {zero, clampSymmetric(zero + ends[1] - ends[0], limits::maxCoordinate)};
        });
}

/// Snaps to the nearest point of contact, or center at contact, with the base along that contact's normal.
Protractor moveProtractor(Protractor protractor, const World& world, const PointerEvent& event) {
    protractor.center = clampToArena(event.position, world);
    double maxDistance = event.isShiftDown ? -1 : 3 * event.pickRadius;
    for (const Impact& impact : world.recentImpacts) {
        for (const int bodyId : {impact.bodyId, impact.other.isBody() ? impact.other.index : impact.bodyId}) {
            const Protractor aligned = Protractor::fromImpact(impact, bodyId);
            for (const Vec2 point : {impact.point, aligned.center}) {
                if (distance(point, event.position) > maxDistance)
                    continue;
                maxDistance = distance(point, event.position);
                protractor = {clampToArena(point, world), aligned.baseAngle, aligned.armAngle};
            }
        }
    }
    return protractor;
}

/// Snaps to the directions in which a body arrived at `center` or left it, or else to whole degrees.
double snapArmAngle(Vec2 center, const World& world, const PointerEvent& event) {
    const double angle = computeAngleDegrees(event.position - center);
    if (event.isShiftDown)
        return angle;
    for (const Impact& impact : world.recentImpacts)
        for (const ImpactBodyState& state : {impact.first, impact.second})
            for (const Vec2 direction : {-state.velocityBefore, state.velocityAfter})
                if ((center == state.position || center == impact.point) && direction != Vec2{} &&
                    std::abs(std::remainder(computeAngleDegrees(direction) - angle, 360)) < angleSnapTolerance)
                    return computeAngleDegrees(direction);
    return std::round(angle);
}

std::unique_ptr<Tool> makeProtractorGesture(EditorSession& session, const PointerEvent& press) {
    const Protractor protractor = session.document.getInstruments().resolveProtractor(session.getWorld());
    if (isNear(press, protractor.center))
        return std::make_unique<InstrumentGesture>(
            session,
            QCoreApplication::translate("Instruments", "It snaps to a contact and its normal. Shift frees it."),
            [=](Instruments& instruments, const World& world, const PointerEvent& event) {
                instruments.protractor = moveProtractor(protractor, world, event);
            });
    for (const auto angle : {&Protractor::armAngle, &Protractor::baseAngle})
        if (isNear(press, protractor.center +
                              computeDirection(protractor.*angle) * (protractorArmLength * getPixelLength(press))))
            return std::make_unique<InstrumentGesture>(
                session,
                QCoreApplication::translate("Instruments", "The arm snaps to the body’s path. Shift frees it."),
                [=](Instruments& instruments, const World& world, const PointerEvent& event) {
                    instruments.protractor = protractor;
                    instruments.protractor->center = clampToArena(protractor.center, world);
                    (*instruments.protractor).*angle = snapArmAngle(protractor.center, world, event);
                });
    return nullptr;
}

} // namespace

std::unique_ptr<Tool> makeInstrumentGesture(EditorSession& session, const PointerEvent& event) {
    const OverlayFlags& overlays = session.playback.getFrame()->options.overlays;
    const Box stopwatchBounds = computeStopwatchBounds(event.visibleBounds, getPixelLength(event));
    if (overlays.hasOverlay(Overlay::Stopwatch) &&
        event.position == clampComponents(event.position, stopwatchBounds.getMin(), stopwatchBounds.getMax()))
        return std::make_unique<InstrumentGesture>(
            session, QString(),
            [](Instruments& instruments, const World& world, const PointerEvent&) {
                instruments.stopwatch.pressButton(world.time);
            },
            true);
    std::unique_ptr<Tool> gesture =
        overlays.hasOverlay(Overlay::Protractor) ? makeProtractorGesture(session, event) : nullptr;
    return gesture || !overlays.hasOverlay(Overlay::Ruler) ? std::move(gesture) : makeRulerGesture(session, event);
}

} // namespace carom
