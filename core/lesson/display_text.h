#pragma once

#include "core/lesson/units.h"
#include "core/recording/checkpoint.h"
#include "core/sim/step_log.h"
#include "core/sim/world.h"

#include <QCoreApplication>
#include <QString>

namespace carom {

/// Formats `value` as a JavaScript literal, with at least two decimals of precision and no trailing zeros. Adds
/// decimals so that a value more than 1e-6 from an integer never prints as one. Magnitudes below 1e-9 give "0", and
/// those from 1e9 use exponent notation. A magnitude below 10 that is exact in four decimals keeps them.
QString formatCodeNumber(double value, int minSignificantDigits = 3);

/// Formats `value` like `formatCodeNumber()`, but with the locale's decimal separator and a Unicode minus sign.
QString formatLocalizedNumber(double value, int minSignificantDigits = 3);

/// Formats simulation state as translated text for the UI.
class DisplayText {
    Q_DECLARE_TR_FUNCTIONS(DisplayText)

public:
    /// Returns the custom name of `body`, or else its shape and id, such as "Ball 2".
    static QString formatName(const Body& body);
    /// Returns the display name of `entity`, or an empty string if `entity` is null.
    static QString formatName(const World& world, EntityRef entity);
    /// Returns "(x, y)", or "(x; y)" if the locale's decimal separator is a comma.
    static QString formatVector(Vec2 v);

    /// Returns "Bug: " and the intentional bugs in `settings`, or else "Fix: " and its collision rule.
    static QString formatActiveRule(const Settings& settings);
    /// Returns true if `settings` enables an intentional bug. The naive rules `DirectionCheck` and `ElapsedTime`
    /// demonstrate fixes, and do not count.
    static bool hasIntentionalBug(const Settings& settings);

    static QString formatDivergence(const Divergence& divergence, const World& world, const Units& units = {});
    static QString formatMismatch(const ReplayMismatch& mismatch);
    /// Returns an empty string if the kind of `warning` is `None`.
    static QString formatWarning(const SolverWarning& warning, const World& world);
};

} // namespace carom
