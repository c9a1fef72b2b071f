#pragma once

#include "core/geometry/vec2.h"

#include <QCoreApplication>

#include <expected>

namespace carom {

/// The exponents of mass, length and time in a physical quantity.
struct Dimension {
    int mass = 0;
    int length = 0;
    int time = 0;

    friend constexpr bool operator==(Dimension, Dimension) = default;

    constexpr Dimension multiplyByTime(int exponent) const { return {mass, length, time + exponent}; }
};

namespace dimensions {
constexpr Dimension mass{1, 0, 0};
constexpr Dimension length{0, 1, 0};
constexpr Dimension time{0, 0, 1};
constexpr Dimension velocity{0, 1, -1};
constexpr Dimension acceleration{0, 1, -2};
constexpr Dimension momentum{1, 1, -1};
constexpr Dimension force{1, 1, -2};
constexpr Dimension energy{1, 2, -2};
} // namespace dimensions

/// Converts between the engine's values, in kg, px and frames, and those that people read and type. Every `value`
/// parameter is an engine value.
struct Units {
    Q_DECLARE_TR_FUNCTIONS(Units)

public:
    static constexpr double framesPerSecond = 60;
    static constexpr double minPixelsPerMeter = 1e-3;
    static constexpr double maxPixelsPerMeter = 1e6;

    double pixelsPerMeter = 0; ///< If positive, values are shown in SI units; if 0, as they are.

    friend bool operator==(const Units&, const Units&) = default;

    bool isSi() const { return pixelsPerMeter > 0; }
    double toDisplay(double value, Dimension dimension) const;
    Vec2 toDisplay(Vec2 value, Dimension dimension) const {
        return {toDisplay(value.x, dimension), toDisplay(value.y, dimension)};
    }
    double fromDisplay(double displayValue, Dimension dimension) const;

    /// Returns a symbol such as "kg·m/s", which is empty for a pure number.
    QString formatSymbol(Dimension dimension) const;
    /// Returns "`name` (symbol)", or `name` alone for a pure number.
    QString formatHeading(const QString& name, Dimension dimension) const;
    /// Returns the rounded, localized number, without its symbol.
    QString formatNumber(double value, Dimension dimension) const;
    QString formatQuantity(double value, Dimension dimension) const;
    QString formatQuantity(Vec2 value, Dimension dimension) const;
    /// Rounds `length` to 0.1 px first, for a label on the canvas.
    QString formatRoundedLength(double length) const;
    /// Returns "frame 12" or "0.2 s". `dt` is the duration of one step, in frames.
    QString formatFrameTime(double frameTime, double dt) const;

    /// Parses a number with an optional unit, such as "1,5 m/s" or "250 g", into an engine value. Without a unit, the
    /// number is in display units. The error is a translated message, which is empty if `text` does not start with a
    /// number.
    std::expected<double, QString> parseQuantity(const QString& text, Dimension dimension) const;
};

} // namespace carom
