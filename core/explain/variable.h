#pragma once

#include "core/lesson/units.h"

namespace carom {

/// A variable of an explanation's code. Its dimension is fixed by its first use, so later uses need only the name.
struct Variable {
    Variable(QString identifier, Dimension ownDimension = {}) : name(std::move(identifier)), dimension(ownDimension) {}
    Variable(const char* identifier) : name(identifier) {}

    QString name;
    Dimension dimension;
};

inline Variable asLength(QString name) {
    return {std::move(name), dimensions::length};
}
inline Variable asVelocity(QString name) {
    return {std::move(name), dimensions::velocity};
}
inline Variable asTime(QString name) {
    return {std::move(name), dimensions::time};
}

/// Returns "x" for axis 0 and "y" for axis 1, after `stem` in camel case: "normalX".
inline QString makeAxisName(int axis, const QString& stem = {}) {
    const QString letter = axis == 0 ? "x" : "y";
    return stem + (stem.size() > 1 ? letter.toUpper() : letter);
}

} // namespace carom
