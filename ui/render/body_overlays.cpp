#include "core/lesson/display_text.h"
#include "ui/render/overlays.h"
#include "ui/render/readout_painter.h"

#include <ranges>

/// Overlays that annotate the free bodies.
namespace carom::overlay {
namespace {

constexpr std::size_t maxLabeledBodyCount = 6;

/// Returns the first `maxCount` annotated bodies that are not fixed.
std::vector<const AnnotatedBody*> collectFreeBodies(const Pane& pane,
                                                    std::size_t maxCount = Pane::maxAnnotatedBodyCount) {
    std::vector<const AnnotatedBody*> freeBodies;
    for (const AnnotatedBody& annotated : pane.annotatedBodies)
        if (!annotated.body->isFixed && freeBodies.size() < maxCount)
            freeBodies.push_back(&annotated);
    return freeBodies;
}

/// Returns the lightest and the heaviest of `bodies`, which must not be empty, or one body if all have one mass.
std::vector<const AnnotatedBody*> findMassExtremes(const std::vector<const AnnotatedBody*>& bodies) {
    const auto [lightest, heaviest] =
        std::ranges::minmax(bodies, {}, [](const AnnotatedBody* annotated) { return annotated->body->mass; });
    return lightest->body->mass == heaviest->body->mass ? std::vector{lightest} : std::vector{lightest, heaviest};
}

/// Groups the digits of a large `mass`.
QString formatMass(double mass, const Units& units) {
    return mass < 1e4 ? units.formatQuantity(mass, dimensions::mass)
                      : OverlayContext::tr("%L1 %2").arg(mass, 0, 'f', 0).arg(units.formatSymbol(dimensions::mass));
}

/// Draws a mouse pointer whose hot spot is `point`.
void paintCursor(const WorldPainter& painter, Vec2 point) {
    std::vector<Vec2> vertices{{0, 0}, {0, 17}, {4, 13.4}, {7, 20}, {10, 18.6}, {7, 12.4}, {12.4, 12.4}};
    for (Vec2& vertex : vertices)
        vertex *= painter.toWorldLength(1.15);
    painter.drawShape(Shape::makePolygon(vertices), point, painter.makePen(painter.theme.arenaColor, 1.2),
                      painter.theme.textColor);
}

} // namespace

void paintMasses(const OverlayContext& context, const QPen& pen) {
    std::vector<const AnnotatedBody*> bodies = collectFreeBodies(context.pane);
    if (bodies.size() > maxLabeledBodyCount)
        bodies = findMassExtremes(bodies);
    for (const AnnotatedBody* annotated : bodies) {
        const Box bounds = annotated->body->computeBounds();
        // A name is above its body.
        const double side = annotated->body->getProperties().name.empty() ? -1 : 1;
        context.painter.addLabel(bounds.center + Vec2{0, side * bounds.halfExtents.y},
                                 formatMass(annotated->body->mass, context.units), pen.color(), {0, side});
    }
}

void paintAcceleration(const OverlayContext& context, const QPen& pen) {
    const std::vector<const AnnotatedBody*> bodies = collectFreeBodies(context.pane);
    if (bodies.empty())
        return;
    const Theme& theme = context.painter.theme;
    std::vector<ReadoutRow> rows{{{OverlayContext::tr("Force"), theme.forceColor},
                                  {OverlayContext::tr("÷ mass"), theme.secondaryTextColor},
                                  {context.world.settings.keepAcceleration ? OverlayContext::tr("= acceleration added")
                                                                           : OverlayContext::tr("= acceleration"),
                                   theme.secondaryTextColor}}};
    const std::vector<const AnnotatedBody*> extremes = findMassExtremes(bodies);
    const std::array massFormats{extremes.size() > 1 ? OverlayContext::tr("%1, lightest") : QStringLiteral("%1"),
                                 OverlayContext::tr("%1, heaviest")};
    for (const auto& [annotated, massFormat] : std::views::zip(extremes, massFormats)) {
        const double force = length(annotated->force);
        const double mass = annotated->body->mass;
        rows.push_back({{context.units.formatQuantity(force, dimensions::force), theme.forceColor, true},
                        {massFormat.arg(context.units.formatQuantity(mass, dimensions::mass)), pen.color(), true},
                        {context.units.formatQuantity(force / mass, dimensions::acceleration), pen.color(), true}});
    }
    paintReadoutTable(context.painter, rows, {0.5, 0}, 166);
}

void paintTurningLine(const OverlayContext& context, const QPen& pen) {
    const Body* body = context.pane.primaryBody;
    const Settings& settings = context.world.settings;
    if (!body || !settings.hasSolidBorder() || settings.rule == CollisionRule::None)
        return;
    WorldPainter& painter = context.painter;
    const Vec2 inset = body->computeBorderInset(settings.borderContact);
    const Vec2 size = clampComponents(settings.arenaSize - inset * 2, {1, 1}, settings.arenaSize);
    const bool testsRim = settings.borderContact == BorderContact::Edge;
    painter.drawShape(Shape::makeBox(size), settings.arenaSize / 2, pen);
    painter.addLabel(
        {settings.arenaSize.x / 2, inset.y},
        OverlayContext::tr("centres stay %1 inside").arg(context.units.formatQuantity(inset.y, dimensions::length)),
        pen.color());
    for (const Impact& impact : context.world.recentImpacts | std::views::reverse) {
        const Body* bouncedBody = context.world.findBody(impact.bodyId);
        if (impact.other.kind != EntityRef::Kind::Border || !bouncedBody)
            continue;
        const QColor color = painter.theme.errorColor;
        painter.drawShape(bouncedBody->shape, impact.first.position, painter.makePen(color, 1.4));
        painter.drawDot(impact.first.position, color, 4);
        const Vec2 halfSide = computePerpendicular(impact.normal) * painter.toWorldLength(18);
        painter.drawLine(impact.point - halfSide, impact.point + halfSide, painter.makePen(color, 9));
        painter.labelLayout.addLabel(painter.mapToScreen(impact.point),
                                     testsRim ? OverlayContext::tr("bounce: edge touched")
                                              : OverlayContext::tr("bounce: centre touched"),
                                     color, toQPointF(impact.normal), true);
        break;
    }
}

void paintRace(const OverlayContext& context, const QPen& pen) {
    WorldPainter& painter = context.painter;
    const double arenaWidth = context.world.settings.arenaSize.x;
    for (const AnnotatedBody* annotated : collectFreeBodies(context.pane, maxLabeledBodyCount)) {
        const Box bounds = annotated->body->computeBounds();
        const auto fillLane = [&](double endX, const QColor& color) {
            painter.qtPainter.fillRect(
                painter.camera.mapToScreen(Box::fromMinMax({0, bounds.getMin().y}, {endX, bounds.getMax().y})) &
                    painter.camera.viewRect,
                color);
        };
        fillLane(arenaWidth, replaceAlpha(painter.theme.secondaryTextColor, 0.1));
        fillLane(bounds.center.x, replaceAlpha(painter.theme.getBodyColor(*annotated->body), 0.45));
        const double side = bounds.center.x < 0.6 * arenaWidth ? 1 : -1;
        painter.addLabel(bounds.center + Vec2{side * (bounds.halfExtents.x + painter.toWorldLength(5)), 0},
                         OverlayContext::tr("x = %1").arg(
                             context.units.formatQuantity(std::round(bounds.center.x), dimensions::length)),
                         pen.color(), {side, 0});
    }
}

/// Shows a near and a far click, each with the velocity that it would add to the body that a click shoots.
void paintAim(const OverlayContext& context, const QPen& pen) {
    const Body* body = context.world.findFirstFreeBody();
    if (!body || context.state.frame->options.clickAction != ClickAction::Shoot)
        return;
    WorldPainter& painter = context.painter;
    const Settings& settings = context.world.settings;
    const Vec2 arenaSize = settings.arenaSize;
    const Vec2 farSide{body->position.x < arenaSize.x / 2 ? arenaSize.x : 0, arenaSize.y / 2};
    const Vec2 direction = normalize(farSide - body->position);
    const double sideSign = direction.x > 0 ? 1 : -1;
    for (const auto& [widthFraction, degrees] : {std::pair{1.0 / 6, -32.0}, {0.4, 10.0}}) {
        const Vec2 offset = rotateVector(direction, sideSign * degrees) * (widthFraction * arenaSize.x);
        const Vec2 target = body->position + offset;
        const Vec2 arrow = offset * (settings.shotFraction * settings.arrowScale);
        const Vec2 rimOffset = normalize(offset) * std::min(body->computeBounds().halfExtents.x, length(arrow) / 2);
        painter.drawLine(body->position + rimOffset, target, painter.makePen(pen.color(), 1.4, Qt::DotLine));
        painter.drawArrow(body->position + rimOffset, arrow - rimOffset, pen);
        paintCursor(painter, target);
        const Box cursorBounds = Box::fromMinMax(target, target + Vec2{15, 24} * painter.toWorldLength(1));
        painter.labelLayout.reserveRect(painter.camera.mapToScreen(cursorBounds));
        painter.addLabel(
            degrees < 0 ? target : cursorBounds.getMax(),
            (degrees < 0 ? OverlayContext::tr("near click: %1") : OverlayContext::tr("far click: %1"))
                .arg(context.units.formatQuantity(length(offset) * settings.shotFraction, dimensions::velocity)),
            pen.color(), {0, degrees < 0 ? -1.0 : 1.0});
    }
}

} // namespace carom::overlay
