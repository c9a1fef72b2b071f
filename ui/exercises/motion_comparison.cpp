#include "ui/exercises/comparison.h"

namespace carom::practice {
namespace {

constexpr double paneSpacing = 14;
constexpr double lineHeight = 26;
constexpr double velocityArrowFrames = 12;

std::vector<TestBody> collectBalls(const TestCase& testCase) {
    return testCase.other ? std::vector{testCase.subject, *testCase.other} : std::vector{testCase.subject};
}

bool isFinite(Vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

void paintWall(WorldPainter& worldPainter, const TestCase& testCase) {
    if (!testCase.wall)
        return;
    worldPainter.drawLine(testCase.wall->from, testCase.wall->to,
                          worldPainter.makePen(worldPainter.theme.textColor, 4));
    if (testCase.normal != Vec2{})
        worldPainter.drawAnnotation(
            Annotation::makeNormal(computeNearestPoint(*testCase.wall, testCase.subject.position), testCase.normal), 1,
            worldPainter.makePen(worldPainter.theme.secondaryTextColor));
}

/// Paints each ball's position at every second frame before `frame`, so that the dot spacing shows its speed.
void paintPaths(const WorldPainter& worldPainter, const Animation& animation, int frame) {
    for (int pastFrame = 0; pastFrame < frame; pastFrame += 2)
        for (int ballIndex = 0; ballIndex < animation.ballPositions[pastFrame].size(); ++ballIndex)
            worldPainter.drawShape(Shape::makeCircle(worldPainter.toWorldLength(1.6)),
                                   animation.ballPositions[pastFrame][ballIndex], Qt::NoPen,
                                   worldPainter.theme.getSeriesColor(ballIndex));
}

void paintTrail(WorldPainter& worldPainter, const Points& trail) {
    for (const Vec2 point : trail)
        worldPainter.drawDot(point, worldPainter.theme.getSeriesColor(0), 3.5);
    if (!trail.isEmpty())
        worldPainter.addLabel(trail.first(), Comparison::tr("first of %1").arg(trail.size()),
                              worldPainter.theme.textColor);
}

void paintBalls(WorldPainter& worldPainter, const TestCase& testCase, const Animation& animation, int frame) {
    const std::vector<TestBody> balls = collectBalls(testCase);
    const int previousFrame = std::max(frame, 1) - 1;
    for (int ballIndex = 0; ballIndex < std::ssize(balls); ++ballIndex) {
        const Vec2 position = animation.ballPositions[frame][ballIndex];
        const Vec2 velocity =
            animation.ballPositions[previousFrame + 1][ballIndex] - animation.ballPositions[previousFrame][ballIndex];
        if (!isFinite(position) || !isFinite(velocity))
            continue;
        const QColor color = worldPainter.theme.getSeriesColor(ballIndex);
        worldPainter.drawShape(balls[ballIndex].shape, position,
                               worldPainter.makePen(worldPainter.theme.computeOutlineColor(color), 1.5),
                               replaceAlpha(color, 0.8));
        if (animation.trails.isEmpty())
            worldPainter.drawArrow(position, velocity * velocityArrowFrames,
                                   worldPainter.makePen(worldPainter.theme.textColor, 1.5));
        if (testCase.other && testCase.other->shape.kind == ShapeKind::Circle)
            worldPainter.addLabel(position, ballIndex == 0 ? "a" : "b", worldPainter.theme.textColor,
                                  -normalize(velocity));
    }
}

void paintAnimationFrame(WorldPainter& worldPainter, const TestCase& testCase, const Animation& animation, int frame) {
    if (animation.trails.isEmpty())
        paintPaths(worldPainter, animation, frame);
    paintBalls(worldPainter, testCase, animation, frame);
    paintTrail(worldPainter, animation.trails.value(frame));
}

/// Paints dashed outlines at the reference solution's ball positions for `frame`.
void paintExpectedOutlines(const WorldPainter& worldPainter, const Comparison& comparison, int frame) {
    const std::vector<TestBody> balls = collectBalls(comparison.testCase);
    for (int ballIndex = 0; ballIndex < std::ssize(balls); ++ballIndex)
        worldPainter.drawShape(balls[ballIndex].shape, comparison.expected.animation.ballPositions[frame][ballIndex],
                               worldPainter.makePen(worldPainter.theme.secondaryTextColor, 1.5, Qt::DashLine));
}

} // namespace

void paintMotionComparison(QPainter& painter, const QRectF& availableRect, const Comparison& comparison, int frame,
                           const Theme& theme) {
    const double rowHeight = lineHeight * theme.scale;
    const double spacing = paneSpacing * theme.scale;
    const Camera combinedCamera = Camera::fitToRect({2 * arenaSize.x + spacing, arenaSize.y},
                                                    availableRect.adjusted(0, 2 * rowHeight, 0, -rowHeight));
    const QRectF& combinedRect = combinedCamera.arenaRect;
    const auto makeRowRect = [&](double left, double top) {
        return QRectF(left, top, combinedRect.right() - left, rowHeight);
    };
    const auto paintPane = [&](double left, const QString& title, const QColor& color, const PreviewData* previewData) {
        paintElidedText(painter, makeRowRect(left, combinedRect.top() - rowHeight), title, color,
                        theme.makeFont(13, true));
        const QRectF arenaRect(std::round(left), combinedRect.top(), arenaSize.x * combinedCamera.scale,
                               combinedRect.height());
        paintArena({painter, {arenaRect, combinedCamera.scale}, theme}, [&](WorldPainter& worldPainter) {
            paintWall(worldPainter, comparison.testCase);
            paintExpectedOutlines(worldPainter, comparison, frame);
            if (previewData)
                paintAnimationFrame(worldPainter, comparison.testCase, previewData->animation, frame);
        });
    };
    paintElidedText(painter, makeRowRect(combinedRect.left(), combinedRect.top() - 2 * rowHeight),
                    comparison.formatCaption(), theme.textColor, theme.makeFont(13, true));
    paintPane(combinedRect.left(), Comparison::tr("Your rule"),
              comparison.hasMismatch() ? theme.errorColor : theme.secondaryTextColor,
              comparison.actual ? &*comparison.actual : nullptr);
    paintPane(combinedRect.right() - arenaSize.x * combinedCamera.scale, Comparison::tr("The exact rule"),
              theme.successColor, &comparison.expected);
    paintElidedText(painter, makeRowRect(combinedRect.left(), combinedRect.bottom()),
                    Comparison::tr("The dashed outline follows the exact rule. Click to play again."),
                    theme.secondaryTextColor, theme.makeFont());
}

} // namespace carom::practice
