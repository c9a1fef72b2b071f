#include "core/source/shot_annotations.h"

#include "core/lesson/display_text.h"

#include <ranges>

namespace carom {
namespace {

constexpr std::size_t maxOutlineCount = 36;
constexpr std::array labeledSteps{1UZ, 2UZ, 10UZ};

/// Whether the first two steps are those of a shot from rest that hits nothing.
bool isUnobstructedShotFromRest(std::span<const Vec2> points, Vec2 target, const Settings& settings) {
    const Vec2 step = (target - points.front()) * settings.shotFraction;
    return points.size() > 2 && distance(points[2], points[0] + step * (2 - settings.linearDamping)) < 0.05;
}

/// `points` are the positions of `body` at each frame, from that of the shot.
Annotations annotateShot(const Body& body, std::span<const Vec2> points, Vec2 target, const Settings& settings,
                         const Units& units) {
    const auto formatDistance = [&units](Vec2 from, Vec2 to) { return units.formatRoundedLength(distance(from, to)); };
    const Vec2 direction = normalize(target - points.front());
    const Vec2 side = computePerpendicular(direction) * (length(body.computeBounds().halfExtents) * 1.3);
    Annotations annotations{
        Annotation::makePoint(target, DisplayText::tr("click")),
        Annotation::makeLength(target + side, points.front() + side,
                               DisplayText::tr("start to click: %1").arg(formatDistance(points.front(), target)))};
    const QStringList causes{
        DisplayText::tr("%1% of the way").arg(formatLocalizedNumber(100 * settings.shotFraction)),
        DisplayText::tr("friction: %1% less").arg(formatLocalizedNumber(100 * settings.linearDamping))};
    for (const auto [index, step] : std::views::enumerate(labeledSteps)) {
        if (step >= points.size())
            break;
        const QString label =
            DisplayText::tr("step %1: %2").arg(step).arg(formatDistance(points[step - 1], points[step]));
        const bool showsCause = isUnobstructedShotFromRest(points, target, settings) && index < causes.size();
        annotations.push_back(Annotation::makeLength(points[step - 1] - side, points[step] - side,
                                                     showsCause ? label + u'\n' + causes[index] : label));
    }
    for (const Vec2 point : points | std::views::take(maxOutlineCount))
        annotations.push_back(Annotation::makeOutline(body.shape, point));
    if (length(body.velocity) < displayedRestSpeed)
        annotations.front().label =
            DisplayText::tr("click\nball stops %1 away").arg(formatDistance(body.position, target));
    return annotations;
}

} // namespace

Annotations makeShotAnnotations(const World& world, const InputLog& inputs, const Units& units) {
    for (const auto& [frame, input] :
         std::span(inputs).first(countInputsThrough(inputs, world.frame)) | std::views::reverse) {
        const auto* shot = std::get_if<input::ShootBody>(&input);
        if (!shot)
            continue;
        const Trail* trail = world.findTrail(shot->bodyId);
        const auto pointCount = static_cast<std::size_t>(world.frame - frame) + 1;
        if (!trail || trail->points.size() < pointCount)
            return {};
        return annotateShot(*world.findBody(shot->bodyId), std::span(trail->points).last(pointCount),
                            shot->targetPosition, world.settings, units);
    }
    return {};
}

} // namespace carom
