#include "core/lesson/display_text.h"

#include "core/lesson/parameters.h"

#include <QLocale>
#include <QStringList>

namespace carom {

QString formatCodeNumber(double value, int minSignificantDigits) {
    if (std::abs(value) < 1e-9)
        return QStringLiteral("0");
    if (std::abs(value) >= 1e9 || !std::isfinite(value))
        return QString::number(value, 'g', 4);
    int decimalCount =
        std::clamp(minSignificantDigits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 2, 9);
    if (std::abs(value) < 10 && std::abs(std::remainder(value, 1e-4)) < 1e-11)
        decimalCount = std::max(decimalCount, 4);
    const double distanceToInteger = std::abs(value - std::round(value));
    while (distanceToInteger > 1e-6 && distanceToInteger < 0.5 * std::pow(10, -decimalCount))
        ++decimalCount;
    // Values that differ only by rounding error must not fall on both sides of a tie.
    QString text = QString::number(QString::number(value, 'g', 13).toDouble(), 'f', decimalCount);
    while (text.endsWith(u'0'))
        text.chop(1);
    return text.endsWith(u'.') ? text.chopped(1) : text;
}

QString formatLocalizedNumber(double value, int minSignificantDigits) {
    return formatCodeNumber(value, minSignificantDigits).replace(u'.', QLocale().decimalPoint()).replace(u'-', u'−');
}

QString DisplayText::formatName(const Body& body) {
    if (!body.getProperties().name.empty())
        return QString::fromStdString(body.getProperties().name);
    if (body.isSensor())
        return tr("Sensor %1").arg(body.id);
    if (body.followsPointer())
        return tr("Paddle %1").arg(body.id);
    if (body.isFixed && body.hitsUntilBreak > 0 && body.shape.kind == ShapeKind::Box)
        return tr("Brick %1").arg(body.id);
    switch (body.shape.kind) {
    case ShapeKind::Circle: return (body.isFixed ? tr("Peg %1") : tr("Ball %1")).arg(body.id);
    case ShapeKind::Box: return tr("Box %1").arg(body.id);
    case ShapeKind::Ellipse: return tr("Ellipse %1").arg(body.id);
    case ShapeKind::Polygon: break;
    }
    return tr("Polygon %1").arg(body.id);
}

QString DisplayText::formatName(const World& world, EntityRef entity) {
    switch (entity.kind) {
    case EntityRef::Kind::None: break;
    case EntityRef::Kind::Body:
        return world.hasEntity(entity) ? formatName(*world.findBody(entity.index)) : tr("Body %1").arg(entity.index);
    case EntityRef::Kind::Border:
        return QStringList{tr("the left border"), tr("the top border"), tr("the right border"), tr("the bottom border")}
            .value(entity.index);
    case EntityRef::Kind::Wall:
        return (world.hasEntity(entity) && world.walls[entity.index].isArc() ? tr("Arc %1") : tr("Wall %1"))
            .arg(entity.index + 1);
    case EntityRef::Kind::Tile: {
        const int columnCount = std::max(world.tileMap.columnCount, 1);
        return tr("Tile %1, %2").arg(entity.index % columnCount).arg(entity.index / columnCount);
    }
    }
    return {};
}

QString DisplayText::formatVector(Vec2 v) {
    const QString pattern = QLocale().decimalPoint() == u"," ? QStringLiteral("(%1; %2)") : QStringLiteral("(%1, %2)");
    return pattern.arg(formatLocalizedNumber(v.x), formatLocalizedNumber(v.y));
}

bool DisplayText::hasIntentionalBug(const Settings& settings) {
    const bool isCorrectedRule =
        settings.rule == CollisionRule::DirectionCheck || settings.rule == CollisionRule::ElapsedTime;
    return (settings.rule != CollisionRule::Exact && !isCorrectedRule) || settings.hitTestBug != HitTestBug::None ||
           settings.keepAcceleration || !settings.copyPositions;
}

QString DisplayText::formatActiveRule(const Settings& settings) {
    QStringList labels;
    if (settings.rule != CollisionRule::Exact)
        labels << getEnumEntry(settings.rule).getLabel();
    if (settings.hitTestBug != HitTestBug::None)
        labels << getEnumEntry(settings.hitTestBug).getLabel();
    if (settings.keepAcceleration)
        labels << tr("Acceleration never cleared");
    if (!settings.copyPositions)
        labels << tr("Positions not copied");
    if (labels.isEmpty())
        labels << getEnumEntry(CollisionRule::Exact).getLabel();
    return (hasIntentionalBug(settings) ? tr("Bug: %1") : tr("Fix: %1")).arg(labels.join(u" · "));
}

QString DisplayText::formatDivergence(const Divergence& divergence, const World& world, const Units& units) {
    const QString bodyName = formatName(divergence.body);
    const QString otherName = formatName(world, divergence.other);
    const QString amountText = units.formatQuantity(divergence.errorDistance, dimensions::length);
    switch (divergence.kind) {
    case Divergence::Kind::Tunneling:
        return tr("%1 moved %2 in one frame. It is %3 wide, and never overlapped %4 at the end of a frame.")
            .arg(bodyName, units.formatQuantity(divergence.stepDistance, dimensions::length),
                 units.formatQuantity(2 * divergence.body.computeBounds().halfExtents.x, dimensions::length),
                 otherName);
    case Divergence::Kind::MissedGraze:
        return tr("The rim of %1 touched %2, but the path of its centre did not cross it, so it did not bounce.")
            .arg(bodyName, otherName);
    case Divergence::Kind::MissedBounce:
        return tr("%1 reached %2 during this frame, and did not bounce.").arg(bodyName, otherName);
    case Divergence::Kind::LateBounce:
        return tr("%1 bounced late: it was already %2 inside %3.").arg(bodyName, amountText, otherName);
    case Divergence::Kind::EarlyBounce:
        return tr("%1 turned %2 short of %3, without touching it.").arg(bodyName, amountText, otherName);
    case Divergence::Kind::Stuck:
        return tr("%1 was already leaving %2, but still %3 inside it, so it was turned back in.")
            .arg(bodyName, otherName, amountText);
    case Divergence::Kind::WrongVelocity:
        return tr("%1 bounced off %2 at %3. It should be %4.")
            .arg(bodyName, otherName, units.formatQuantity(divergence.body.velocity, dimensions::velocity),
                 units.formatQuantity(divergence.expectedVelocity, dimensions::velocity));
    case Divergence::Kind::Removal:
        return tr("%1 is gone under one rule, and still there under the other.").arg(bodyName);
    case Divergence::Kind::Drift: break;
    }
    return tr("%1 is already %2 from where the other rule has it.").arg(bodyName, amountText);
}

QString DisplayText::formatMismatch(const ReplayMismatch& mismatch) {
    return tr("By frame %1, this version of Carom differs from the saved run. The saved state resumes at frame %2.")
        .arg(mismatch.frame)
        .arg(mismatch.checkpointFrame);
}

QString DisplayText::formatWarning(const SolverWarning& warning, const World& world) {
    switch (warning.kind) {
    case SolverWarning::Kind::None: break;
    case SolverWarning::Kind::Jammed:
        return tr("%1 is wedged in a space too small for it.")
            .arg(formatName(world, EntityRef::fromBody(warning.bodyId)));
    case SolverWarning::Kind::BudgetExceeded:
        return tr("This frame holds too many collisions to follow each one exactly.");
    }
    return {};
}

} // namespace carom
