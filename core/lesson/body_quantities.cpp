#include "core/lesson/body_quantities.h"

#include <limits>

namespace carom {
namespace {

double getMass(const BodyMotion& motion) {
    return motion.isFixed ? std::numeric_limits<double>::quiet_NaN() : motion.mass;
}

// clang-format off
constexpr std::array<BodyQuantity, 9> bodyQuantities{{
    {{"x", QT_TRANSLATE_NOOP("Terms", "Position x")}, dimensions::length, [](const BodyMotion& motion) { return motion.position.x; }},
    {{"y", QT_TRANSLATE_NOOP("Terms", "Position y")}, dimensions::length, [](const BodyMotion& motion) { return motion.position.y; }},
    {{"vx", QT_TRANSLATE_NOOP("Terms", "Velocity x")}, dimensions::velocity, [](const BodyMotion& motion) { return motion.velocity.x; }},
    {{"vy", QT_TRANSLATE_NOOP("Terms", "Velocity y")}, dimensions::velocity, [](const BodyMotion& motion) { return motion.velocity.y; }},
    {{"speed", QT_TRANSLATE_NOOP("Terms", "Speed")}, dimensions::velocity, [](const BodyMotion& motion) { return length(motion.velocity); }},
    {{"mass", QT_TRANSLATE_NOOP("Terms", "Mass")}, dimensions::mass, getMass, [](const WorldStatistics& totals) { return totals.mass; }},
    {{"px", QT_TRANSLATE_NOOP("Terms", "Momentum x")}, dimensions::momentum,
     [](const BodyMotion& motion) { return getMass(motion) * motion.velocity.x; },
     [](const WorldStatistics& totals) { return totals.momentum.x; }},
    {{"py", QT_TRANSLATE_NOOP("Terms", "Momentum y")}, dimensions::momentum,
     [](const BodyMotion& motion) { return getMass(motion) * motion.velocity.y; },
     [](const WorldStatistics& totals) { return totals.momentum.y; }},
    {{"energy", QT_TRANSLATE_NOOP("Terms", "Kinetic energy")}, dimensions::energy,
     [](const BodyMotion& motion) { return getMass(motion) * dot(motion.velocity, motion.velocity) / 2; },
     [](const WorldStatistics& totals) { return totals.kineticEnergy; }},
}};
// clang-format on

} // namespace

std::span<const BodyQuantity> getBodyQuantities() {
    return bodyQuantities;
}

const BodyQuantity* findBodyQuantity(std::string_view key) {
    const auto match = std::ranges::find(bodyQuantities, key, &BodyQuantity::key);
    return match == bodyQuantities.end() ? nullptr : &*match;
}

} // namespace carom
