#pragma once

#include "core/sketch/canvas_backend.h"

#include <QJsonObject>

namespace carom::practice {

/// Discards all drawing, so that grading needs no GUI. Every pixel is transparent, and every text has no width.
class NullCanvasBackend final : public CanvasBackend {
public:
    void resetCanvas(int, QSize) override {}
    void drawDisplayList(int, DisplayList, std::span<const int>) override {}
    QByteArray readPixels(int, QRect rect) override { return {qsizetype{4} * rect.width() * rect.height(), '\0'}; }
    void writePixels(int, QRect, const QByteArray&) override {}
    QByteArray encodePng(int) override { return {}; }
    QSize decodeImage(int, const QByteArray&) override { return {0, 0}; }
    void releaseCanvas(int) override {}
    void addFont(const QString&, const QByteArray&) override {}
    QJsonObject measureText(const CanvasStyle&, const QString&) override { return {{"width", 0}}; }
};

} // namespace carom::practice
