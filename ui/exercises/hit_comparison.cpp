#include "core/lesson/display_text.h"
#include "core/practice/preview.h"
#include "ui/exercises/comparison.h"

namespace carom::practice {
namespace {

constexpr double legendWidth = 230;
constexpr double legendSpacing = 20;
constexpr double textLineHeight = 28;

/// The grid cells of one result class (true positive, false positive or false negative), and their style.
struct MaskLayer {
    QBitArray mask;
    QColor color;
    Qt::BrushStyle brushStyle;
    QString legendText;
};

std::array<MaskLayer, 3> createMaskLayers(const QBitArray& actualMask, const QBitArray& expectedMask,
                                          const Theme& theme) {
    return {{{actualMask & expectedMask, theme.successColor, Qt::NoBrush, Comparison::tr("Rightly a hit")},
             {actualMask & ~expectedMask, theme.errorColor, Qt::BDiagPattern,
              Comparison::tr("You say hit, but it is a miss")},
             {~actualMask & expectedMask, theme.accentColor, Qt::Dense6Pattern,
              Comparison::tr("You say miss, but it is a hit")}}};
}

void fillLayerRect(QPainter& painter, const QRect& rect, const MaskLayer& layer) {
    painter.fillRect(rect, replaceAlpha(layer.color, 0.22));
    painter.fillRect(rect, QBrush(layer.color, layer.brushStyle));
}

/// Fills each horizontal run of set cells as one rectangle.
void paintMaskLayer(const WorldPainter& worldPainter, const MaskLayer& layer) {
    const auto mapCellCorner = [&worldPainter](double column, double row) {
        return worldPainter.mapToScreen(Vec2{column, row} * maskCellSize).toPoint();
    };
    for (int row = 0; row < maskRowCount; ++row) {
        const auto isCellSet = [&](int column) {
            return column < maskColumnCount && layer.mask[row * maskColumnCount + column];
        };
        for (int column = 0; column < maskColumnCount; ++column) {
            const int startColumn = column;
            while (isCellSet(column))
                ++column;
            if (column > startColumn)
                fillLayerRect(worldPainter.qtPainter,
                              {mapCellCorner(startColumn, row), mapCellCorner(column, row + 1) - QPoint(1, 1)}, layer);
        }
    }
}

/// Returns the points that the student's function receives as arguments: a polygon's vertices, an unrotated box's top
/// left corner, or otherwise the center.
Points computeArgumentPoints(const TestBody& body) {
    const Shape& shape = body.shape;
    if (shape.kind != ShapeKind::Polygon)
        return {shape.kind == ShapeKind::Box && shape.angle == 0 ? body.position - shape.halfExtents : body.position};
    Points vertices;
    for (const Vec2 vertex : shape.getVertices())
        vertices << body.position + vertex;
    return vertices;
}

void paintTestBody(WorldPainter& worldPainter, const TestBody& body, Vec2 origin, const QPen& outlinePen) {
    worldPainter.drawShape(body.shape, body.position, outlinePen);
    for (const Vec2 point : computeArgumentPoints(body)) {
        worldPainter.drawDot(point, outlinePen.color(), body.isPoint() ? 6 : 3.5);
        worldPainter.addLabel(point, DisplayText::formatVector(origin + point), outlinePen.color());
    }
}

void paintTestCase(WorldPainter& worldPainter, const Comparison& comparison) {
    const TestCase& testCase = comparison.testCase;
    const TestBody& subject = testCase.subject;
    if (!subject.isPoint()) {
        worldPainter.drawDot(subject.position, worldPainter.theme.highlightColor, 5);
        worldPainter.addLabel(subject.position, Comparison::tr("centre"), worldPainter.theme.highlightColor, {0, 1});
    }
    if (comparison.isExample || !subject.isPoint())
        paintTestBody(worldPainter, subject, testCase.origin, worldPainter.makePen(worldPainter.theme.highlightColor));
    paintTestBody(worldPainter, *testCase.other, testCase.origin, worldPainter.makePen(worldPainter.theme.textColor));
}

void paintLegend(QPainter& painter, QRectF availableRect, const std::array<MaskLayer, 3>& layers, bool isPoint,
                 const Theme& theme) {
    const double rowHeight = textLineHeight * theme.scale;
    for (const MaskLayer& layer : layers) {
        const QRectF rowRect(availableRect.topLeft(), QSizeF(availableRect.width(), rowHeight));
        const QRect swatch =
            QRectF(rowRect.left(), rowRect.top() + rowHeight / 6, rowHeight, rowHeight * 2 / 3).toRect();
        painter.fillRect(swatch, theme.arenaColor);
        fillLayerRect(painter, swatch, layer);
        paintElidedText(painter, rowRect.adjusted(1.3 * rowHeight, 0, 0, 0), layer.legendText, theme.textColor,
                        theme.makeFont());
        availableRect.setTop(rowRect.bottom());
    }
    painter.setPen(theme.secondaryTextColor);
    painter.drawText(availableRect.adjusted(0, rowHeight / 3, 0, 0), Qt::TextWordWrap,
                     isPoint ? Comparison::tr("Your function is asked about every point of the picture.")
                             : Comparison::tr("Your function is asked with the first shape’s centre at every point "
                                              "of the picture."));
}

} // namespace

void paintHitComparison(QPainter& painter, const QRectF& availableRect, const Comparison& comparison,
                        const Theme& theme) {
    const double legendMargin = (legendWidth + legendSpacing) * theme.scale;
    const Camera camera =
        Camera::fitToRect(arenaSize, availableRect.adjusted(0, textLineHeight * theme.scale, -legendMargin, 0));
    const QRectF& arenaRect = camera.arenaRect;
    const std::array layers =
        createMaskLayers(comparison.actual.value_or(comparison.expected).hitMask, comparison.expected.hitMask, theme);
    paintArena({painter, camera, theme}, [&](WorldPainter& worldPainter) {
        if (comparison.actual)
            for (const MaskLayer& layer : layers)
                paintMaskLayer(worldPainter, layer);
        paintTestCase(worldPainter, comparison);
    });
    paintElidedText(painter,
                    {arenaRect.topLeft() - QPointF(0, textLineHeight * theme.scale),
                     QPointF(availableRect.right(), arenaRect.top())},
                    comparison.formatCaption(), theme.textColor, theme.makeFont(13, true));
    paintLegend(painter,
                {arenaRect.right() + legendSpacing * theme.scale, arenaRect.top(), legendWidth * theme.scale,
                 arenaRect.height()},
                layers, comparison.testCase.subject.isPoint(), theme);
}

} // namespace carom::practice
