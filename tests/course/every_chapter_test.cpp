#include "core/io/file_io.h"
#include "tests/course/contrast_ratio.h"
#include "tests/course/course_fixtures.h"
#include "ui/export/image_export.h"
#include "ui/render/render_state_painter.h"
#include "ui/render/screen_geometry.h"
#include "ui/render/world_painter.h"

using namespace carom;

namespace {

constexpr int frameCount = 600;

std::vector<double> getBoundaryValues(const ParameterControl& control) {
    if (control.choiceIndices.empty())
        return {control.range.min, control.range.max};
    return {control.choiceIndices.begin(), control.choiceIndices.end()};
}

RenderState runWithParameter(Chapter chapter, const ParameterControl& control, double value) {
    const input::SetProperty setInput{control.parameter, control.target, value};
    if (control.parameter->requiresRestart)
        applyInput(setInput, chapter.scene.world);
    return computeRenderState(
        {chapter, control.parameter->requiresRestart ? InputLog{} : InputLog{{0, setInput}}, frameCount},
        ThemeKind::Dark);
}

void compareStates(const RenderState& actual, const RenderState& expected) {
    QCOMPARE(computeHash(*actual.frame->panes[0].world), computeHash(*expected.frame->panes[0].world));
    QCOMPARE(renderImage(actual, 800), renderImage(expected, 800));
}

bool isWorldValid(const World& world) {
    return std::ranges::all_of(world.bodies, [&](const Body& body) {
        // A body stays until it is wholly beyond an open side.
        const Vec2 margin = std::ranges::contains(world.settings.borderModes, BorderMode::Open)
                                ? body.computeBounds().halfExtents
                                : Vec2{1e-6, 1e-6};
        const bool isInsideArena =
            body.position == clampComponents(body.position, -margin, world.settings.arenaSize + margin);
        return std::isfinite(length(body.position) + length(body.velocity)) &&
               (isInsideArena || world.settings.rule != CollisionRule::Exact);
    });
}

/// The canvas in the window, and while presenting at 1366×768 and at 1920×1080.
struct CanvasSize {
    QSize size;
    QSize comparisonSize;
    double themeScale;
};

constexpr std::array canvasSizes{CanvasSize{{816, 566}, {892, 560}, 1}, CanvasSize{{822, 570}, {984, 598}, 1.35},
                                 CanvasSize{{1160, 808}, {1380, 840}, 1.9}};

/// Whether a body that `label` does not describe is nearer to it than its own.
bool isNearerToOtherBody(const PlacedLabel& label, const Pane& pane, const Camera& camera) {
    const Vec2 drawingOffset = Vec2{1, 1} * pane.world->settings.drawingOffset;
    return label.ownerRect && std::ranges::any_of(pane.annotatedBodies, [&](const AnnotatedBody& annotated) {
               const Body& body = *annotated.body;
               const QRectF bodyRect = camera.mapToScreen(computeBounds(body.shape, body.position + drawingOffset));
               return !body.isSensor() && computeGap(label.rect, bodyRect) < computeGap(label.rect, *label.ownerRect);
           });
}

/// Returns a description of the first faulty label of the pane at `paneIndex`, or an empty string.
QString findLabelFault(QImage& image, const Camera& camera, const RenderState& state, std::size_t paneIndex) {
    QPainter painter(&image);
    const LabelReport report = paintArena(painter, camera, state, paneIndex);
    if (!report.droppedTexts.empty())
        return report.droppedTexts.front() + " is dropped";
    for (const PlacedLabel& label : report.labels) {
        const auto overlapsLabel = [&](const PlacedLabel& other) { return other.rect.intersects(label.rect); };
        const QColor paintedBackground =
            image.pixelColor(qRound(label.rect.left() + 1), qRound(label.rect.center().y()));
        if (!camera.viewRect.contains(label.rect))
            return label.text + " is outside the view";
        if (std::ranges::count_if(report.labels, overlapsLabel) > 1)
            return label.text + " overlaps another label";
        if (!label.leader && (computeGap(label.rect, {label.anchor, label.anchor}) > 16 * state.theme.scale ||
                              isNearerToOtherBody(label, state.frame->panes[paneIndex], camera)))
            return label.text + " needs a leader line";
        if (computeContrastRatio(label.textColor, paintedBackground) < 4.49)
            return label.text + " has too little contrast";
    }
    return {};
}

QString findLabelFault(RenderState state, const CanvasSize& canvas, ThemeKind themeKind) {
    state.theme = Theme::fromKind(themeKind, canvas.themeScale);
    QImage image(state.panes.size() > 1 ? canvas.comparisonSize : canvas.size, QImage::Format_RGB32);
    for (std::size_t paneIndex = 0; const Camera& camera : computePaneCameras(state, image.rect()))
        if (const QString fault = findLabelFault(image, camera, state, paneIndex++); !fault.isEmpty())
            return QStringLiteral("frame %1, scale %2, theme %3: %4")
                .arg(state.frame->index)
                .arg(canvas.themeScale)
                .arg(themeEntries[std::to_underlying(themeKind)].key, fault);
    return {};
}

} // namespace

class EveryChapterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void chapterRunsAtParameterBoundaryValues_data() { addChapterRows(); }

    void chapterRunsAtParameterBoundaryValues() {
        QFETCH(QString, id);
        const Chapter chapter = loadChapterFixture(id);
        QVERIFY(!chapter.title.isEmpty() && !chapter.description.isEmpty() && !chapter.suggestions.isEmpty() &&
                !chapter.controls.empty());
        for (const ParameterControl& control : chapter.controls) {
            QVERIFY2(control.findValue(buildWorld(chapter.scene)), control.parameter->key);
            for (const double value : getBoundaryValues(control)) {
                const RenderState state = runWithParameter(chapter, control, value);
                QVERIFY2(isWorldValid(*state.frame->panes[0].world), control.parameter->key);
                QVERIFY(!renderImage(state, 800).isNull());
            }
        }
    }

    void chapterReplaysDeterministically_data() { addChapterRows(); }

    void chapterReplaysDeterministically() {
        QFETCH(QString, id);
        const SceneFile sceneFile{loadChapterFixture(id), {}, frameCount};
        ExportSource rewoundSource(sceneFile, Theme::fromKind(ThemeKind::Light));
        rewoundSource.computeRenderState(frameCount + 50);
        compareStates(*rewoundSource.computeRenderState(frameCount), computeRenderState(sceneFile));
    }

    void savedChapterMatchesReplay_data() { addChapterRows(); }

    void savedChapterMatchesReplay() {
        QFETCH(QString, id);
        SceneFile replayedFile{loadChapterFixture(id), {}, 97};
        replayedFile.chapter.visibleOverlays.bits.set();
        SceneFile savedFile = replayedFile;
        QVERIFY(prepareCheckpoints(savedFile, SimulationSource::createSource));
        savedFile = parseSceneFile(serializeSceneFile(savedFile));
        QCOMPARE(savedFile.checkpoints.size(), 1U);
        for (const int frame : {97, 96, 130}) {
            savedFile.frame = replayedFile.frame = frame;
            compareStates(computeRenderState(savedFile), computeRenderState(replayedFile));
        }
    }

    void headlineIsShort_data() { addChapterRows(); }

    void headlineIsShort() {
        QFETCH(QString, id);
        const QString headline = loadChapterFixture(id).headline;
        QVERIFY2(id == u"sandbox" || (!headline.isEmpty() && headline.size() <= 60), qPrintable(headline));
    }

    void labelsAreLegibleAndUnambiguous_data() { addChapterRows(); }

    /// Each size meets each theme, at a different frame; then every offered overlay is on at once.
    void labelsAreLegibleAndUnambiguous() {
        QFETCH(QString, id);
        SceneFile sceneFile = loadSource(id);
        ExportSource source(sceneFile, {});
        for (const auto [frameIndex, frame] : std::views::enumerate(std::array{7, 50, 130})) {
            RenderState state = *source.computeRenderState(frame);
            state.headline = sceneFile.chapter.headline;
            for (const auto& [sizeIndex, canvas] : std::views::enumerate(canvasSizes))
                QCOMPARE(findLabelFault(state, canvas, static_cast<ThemeKind>((frameIndex + sizeIndex) % 3)),
                         QString());
        }
        sceneFile.chapter.visibleOverlays = sceneFile.chapter.availableOverlays;
        QCOMPARE(findLabelFault(*source.computeRenderState(140), canvasSizes[1], ThemeKind::Light), QString());
    }

    void rectangleLabelsGiveEachCondition() {
        const RenderState state = computeRenderState(
            {.chapter = loadChapterFixture("hit-testing/rectangle"), .pointerOverride = Vec2{400, 100}});
        QImage image(800, 560, QImage::Format_RGB32);
        QPainter painter(&image);
        QStringList texts;
        for (const PlacedLabel& label :
             paintArena(painter, computePaneCameras(state, image.rect())[0], state, 0).labels)
            texts << label.text;
        QVERIFY(texts.contains("mouseX < x + w\n400 < 200 + 150: false"));
        QVERIFY(texts.contains("pointer (400, 100) px\ntrue && false && true && true\nhit: false"));
    }

    void arrowLabelStaysWithItsBody() {
        QImage image(400, 200, QImage::Format_RGB32);
        QPainter painter(&image);
        const QRectF ownRect(60, 80, 60, 40);
        const QRectF otherRect(200, 80, 60, 40);
        LabelLayout layout;
        for (const QRectF& rect : {ownRect, otherRect}) {
            layout.addBodyRect(rect);
            layout.reserveRect(rect);
        }
        layout.addArrowLabel({ownRect.center(), QPointF(195, 100)}, "2 m/s", Qt::yellow);
        const PlacedLabel label =
            layout.paintLabels(painter, image.rect(), Theme::fromKind(ThemeKind::Light)).labels.at(0);
        QVERIFY(computeGap(label.rect, ownRect) < computeGap(label.rect, otherRect));
        QVERIFY(computeContrastRatio(label.textColor, Qt::white) >= 4.49);
    }

    void zoomedCircleIsAccurateAndCheap() {
        QImage image(400, 400, QImage::Format_RGB32);
        QPainter qtPainter(&image);
        constexpr double scale = 400;
        const Vec2 center{200, 200};
        const Vec2 rimPoint = center + computeDirection(20) * 75;
        const QRectF arenaRect(QPointF(200, 200) - toQPointF(rimPoint * scale), QSizeF(600, 400) * scale);
        const WorldPainter painter{qtPainter, {arenaRect, scale, image.rect()}, {}};
        const QPainterPath path = painter.makeScreenPath(Shape::makeCircle(75), center);
        const QPointF normal = toQPointF(computeDirection(20));
        QVERIFY(path.contains(QPointF(200, 200) - normal * 0.3) && !path.contains(QPointF(200, 200) + normal * 0.3));
        QVERIFY(path.elementCount() < 100);
    }
};

QTEST_MAIN(EveryChapterTest)
#include "every_chapter_test.moc"
