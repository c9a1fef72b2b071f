#pragma once

#include <QColor>
#include <QColorSpace>
#include <QColorTransform>

namespace carom {

/// As defined by WCAG 2.
inline double computeContrastRatio(const QColor& first, const QColor& second) {
    const auto computeLuminance = [](const QColor& color) {
        const QColor linear = QColorSpace(QColorSpace::SRgb)
                                  .transformationToColorSpace(QColorSpace::SRgbLinear)
                                  .map(QColor::fromRgba64(color.rgba64()));
        return 0.2126 * linear.redF() + 0.7152 * linear.greenF() + 0.0722 * linear.blueF() + 0.05;
    };
    const double ratio = computeLuminance(first) / computeLuminance(second);
    return std::max(ratio, 1 / ratio);
}

} // namespace carom
