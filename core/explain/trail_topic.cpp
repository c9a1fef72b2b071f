#include "core/explain/topics.h"
#include "core/lesson/display_text.h"

namespace carom {
namespace {

/// Explains the move of one stored point, from `from` to `to`.
void writeEasing(ExplanationBuilder& builder, Vec2 from, Vec2 to, const World& worldBefore) {
    const Vec2 pointer = worldBefore.pointerPosition;
    builder.addComment(ExplanationBuilder::tr("For each stored point, in each frame. Each share is a new random(%1).")
                           .arg(formatCodeNumber(worldBefore.settings.maxEasingFraction)));
    for (const int axis : {0, 1}) {
        const QString name = makeAxisName(axis, "point");
        const QString mouseName = makeAxisName(axis, "mouse");
        const QString shareName = makeAxisName(axis, "share");
        const double offset = pointer[axis] - from[axis];
        builder.declareInput(asLength(name), asLength(mouseName), {from[axis], pointer[axis]});
        builder.declareInput(shareName, offset == 0 ? 0 : (to[axis] - from[axis]) / offset);
        builder.markNextStatement();
        builder.addUpdate(name, '+', QStringLiteral("(%1 - %2) * %3").arg(mouseName, name, shareName), to[axis],
                          {Annotation::makeLine(from, pointer), Annotation::makePoint(to, "pointX, pointY")});
    }
    builder.setSummary(
        ExplanationBuilder::tr("Each point of the trail moves a random share of the way to the pointer."));
}

void writeTrailArray(ExplanationBuilder& builder, const Trail& trail, std::size_t previousLength,
                     const Settings& settings) {
    const auto lengthAfterPush = static_cast<double>(previousLength + 1);
    declarePosition(builder, trail.points.back());
    builder.declareInput("maxLength", settings.trailLength);
    builder.addDefinition("let position = createVector(x, y);");
    builder.addDefinition(
        QStringLiteral("let trail = Array.from({length: %1}, () => position.copy());").arg(previousLength));
    builder.markNextStatement();
    builder.addCall(settings.copyPositions ? "trail.push(position.copy())" : "trail.push(position)",
                    {Annotation::makePoint(trail.points.back(), ExplanationBuilder::tr("newest"))});
    builder.setPropertyValue("trail.length", lengthAfterPush);
    builder.addIfAll({{"trail.length > maxLength", lengthAfterPush > settings.trailLength}}, [&] {
        builder.addCall("trail.shift()",
                        {Annotation::makePoint(trail.points.front(), ExplanationBuilder::tr("oldest"))});
    });
    builder.setSummary(
        (settings.copyPositions
             ? ExplanationBuilder::tr("push() adds the newest position and shift() drops the oldest. Stored: %1.")
             : ExplanationBuilder::tr("All %1 entries are the same vector, so they all move with the ball."))
            .arg(trail.points.size()));
}

void writeBackground(ExplanationBuilder& builder, double fadeOpacity, bool isCanvasDark) {
    builder.declareInput("backgroundGrey", "opacity", {isCanvasDark ? 0.0 : 255.0, fadeOpacity});
    builder.markNextStatement();
    builder.addCall("background(backgroundGrey, opacity * 255)");
    builder.setSummary(ExplanationBuilder::tr("Each frame paints a see-through background over the old drawings."));
}

} // namespace

void explainTrail(ExplanationBuilder& builder, const Body& bodyAfter, const ExplanationRequest& request) {
    const World& worldBefore = request.run.getPreviousWorld();
    const Settings& settings = worldBefore.settings;
    const Trail* trail = request.run.getWorld().findTrail(bodyAfter.id);
    if (!trail || trail->points.empty())
        return builder.setSummary(ExplanationBuilder::tr("%1 has no trail.").arg(DisplayText::formatName(bodyAfter)));
    if (trail->style == TrailStyle::Line || trail->style == TrailStyle::Dots) {
        const Trail* previousTrail = worldBefore.findTrail(bodyAfter.id);
        if (settings.maxEasingFraction > 0 && previousTrail && trail->points.size() > 1 && settings.copyPositions)
            return writeEasing(builder, previousTrail->points.back(), trail->points.end()[-2], worldBefore);
        return writeTrailArray(builder, *trail, previousTrail ? previousTrail->points.size() : 0, settings);
    }

    declarePosition(builder, bodyAfter.position);
    builder.declareInput(asLength("diameter"), 2 * bodyAfter.computeBounds().halfExtents.x);
    if (trail->style == TrailStyle::Fade) {
        writeBackground(builder, settings.fadeOpacity, request.isCanvasDark);
    } else {
        builder.addComment(ExplanationBuilder::tr("No background() in draw()."));
        builder.setSummary(ExplanationBuilder::tr("Nothing ever covers the old drawings, so they all stay."));
    }
    builder.addCall("circle(x, y, diameter)", {Annotation::makeOutline(bodyAfter.shape, bodyAfter.position)});
    if (trail->style == TrailStyle::Fade && settings.fadeOpacity < 0.5) {
        builder.addComment(
            ExplanationBuilder::tr("In p5.js a faint ghost stays for ever: colours are whole numbers, so"));
        builder.addComment(ExplanationBuilder::tr("the last small changes round to nothing. Carom fades all the way."));
    }
}

} // namespace carom
