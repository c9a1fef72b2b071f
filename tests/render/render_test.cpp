#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "ui/export/export_source.h"
#include "ui/export/gif_export.h"
#include "ui/render/chart.h"
#include "ui/render/pane_layout.h"
#include "ui/render/rasterizer.h"

#include <QDir>
#include <QImageReader>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTest>

#ifdef Q_OS_UNIX
#include "tests/course/course_fixtures.h"

#include <csignal>
#include <sys/resource.h>
#endif

using namespace carom;

namespace {

const Theme lightTheme = Theme::fromKind(ThemeKind::Light);

/// Returns the mean absolute RGB channel difference (0 to 255) over the pixels that are non-white in `a` or `b`.
double computeMeanDifference(const QImage& a, const QImage& b) {
    double sum = 0;
    int nonWhitePixelCount = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb pixelA = a.pixel(x, y);
            const QRgb pixelB = b.pixel(x, y);
            sum += std::abs(qRed(pixelA) - qRed(pixelB)) + std::abs(qGreen(pixelA) - qGreen(pixelB)) +
                   std::abs(qBlue(pixelA) - qBlue(pixelB));
            nonWhitePixelCount += (pixelA & pixelB) != 0xFFFFFFFF;
        }
    }
    return sum / 3 / nonWhitePixelCount;
}

QImage renderTestImage(const std::function<void(WorldPainter&)>& drawContent) {
    QImage image(600, 600, QImage::Format_RGB32);
    image.setDevicePixelRatio(1.5);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    WorldPainter worldPainter{painter, Camera::fitToRect({400, 400}, {0, 0, 400, 400}), lightTheme};
    drawContent(worldPainter);
    painter.end();
    return image;
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

    QTemporaryDir outputDirectory_;

private Q_SLOTS:
    void rasterizedBallsMatchQPainter() {
        const QColor fillColor = lightTheme.getSeriesColor(0);
        const QColor outlineColor = lightTheme.computeOutlineColor(fillColor);
        const auto drawRandomBalls = [](const std::function<void(Vec2, double)>& drawBall) {
            Rng rng;
            for (int i = 0; i < 400; ++i) {
                const Vec2 center = rng.generateInRange({-20, -20}, {420, 420});
                drawBall(center, rng.generateInRange(3, 9));
            }
        };
        const QImage expectedImage = renderTestImage([&](WorldPainter& worldPainter) {
            drawRandomBalls([&](Vec2 position, double radius) {
                worldPainter.drawShape(Shape::makeCircle(radius - 0.5), position, QPen(outlineColor, 1), fillColor);
            });
        });
        const QImage actualImage = renderTestImage([&](WorldPainter& worldPainter) {
            drawRandomBalls([&](Vec2 position, double radius) {
                Rasterizer::tryCreate(worldPainter)
                    ->drawSolidShape(Shape::makeCircle(radius), position, fillColor.rgba(), outlineColor.rgba(), 1);
            });
        });
        QVERIFY2(computeMeanDifference(expectedImage, actualImage) < 3,
                 qPrintable(QString::number(computeMeanDifference(expectedImage, actualImage))));
    }

    void rasterizedPolylineMatchesQPainter() {
        std::vector<Vec2> points(700);
        QPolygonF polyline;
        for (int step = 0; Vec2& point : points) {
            point = Vec2{200, 200} + computeDirection(step * 2.0) * (20 + step * 0.35);
            polyline << toQPointF(point);
            ++step;
        }
        const QImage expectedImage = renderTestImage([&](WorldPainter& worldPainter) {
            worldPainter.qtPainter.setPen(QPen(lightTheme.getSeriesColor(0), 2));
            worldPainter.qtPainter.drawPolyline(polyline);
        });
        const QImage actualImage = renderTestImage([&](WorldPainter& worldPainter) {
            Rasterizer::tryCreate(worldPainter)->drawPolyline(points, lightTheme.getSeriesColor(0).rgba(), 2, 1);
        });
        QVERIFY2(computeMeanDifference(expectedImage, actualImage) < 6,
                 qPrintable(QString::number(computeMeanDifference(expectedImage, actualImage))));
    }

    void arrowStartingJustOutsideArenaIsVisible() {
        const auto renderArrow = [](Vec2 origin, Vec2 vector) {
            return renderTestImage([&](WorldPainter& worldPainter) {
                worldPainter.drawArrow(origin, vector, worldPainter.makePen(Qt::black));
            });
        };
        const QImage blankImage = renderTestImage([](WorldPainter&) {});
        for (const Vec2 axisDirection : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
            const Vec2 outsidePosition = Vec2{200, 200} + axisDirection * 203;
            QVERIFY(renderArrow(outsidePosition, axisDirection * 60) != blankImage);
            QCOMPARE(renderArrow(outsidePosition + axisDirection * 100, axisDirection * 60), blankImage);
        }
    }

    void distanceFieldDoesNotOccludeCapsule() {
        Chapter chapter = loadSource("walls/capsule").chapter;
        const auto renderWithOverlays = [&](std::initializer_list<Overlay> overlays) {
            chapter.visibleOverlays = {};
            for (const Overlay overlay : overlays)
                chapter.visibleOverlays.setOverlay(overlay, true);
            return renderImage(computeRenderState({chapter}), 1000);
        };
        QVERIFY(renderWithOverlays({Overlay::DistanceField, Overlay::Capsule}) !=
                renderWithOverlays({Overlay::DistanceField}));
    }

    void hitCountDefaultsToChapterBody() {
        SceneFile sceneFile = loadSource("bounces/pi");
        sceneFile.chapter.initialBodyId = 1;
        sceneFile.chapter.visibleOverlays.setOverlay(Overlay::HitCount, true);
        sceneFile.frame = 300;
        const auto exportSvg = [&](EntityRef selectedEntity) {
            sceneFile.selectionOverride = selectedEntity;
            const QString path = outputDirectory_.filePath("pi.svg");
            saveFrame(sceneFile, lightTheme, path, 0, 0);
            return readTextFile(path, maxSceneFileBytes);
        };
        QVERIFY(exportSvg({}).contains("Hits of Light block: 3141"));
        QVERIFY(exportSvg(EntityRef::fromWall(0)).contains("Hits of Light block: 3141"));
        QVERIFY(exportSvg(EntityRef::fromBody(2)).contains("Hits of Heavy block: 1571"));
    }

    void overlayShowsMeasuredValues_data() {
        QTest::addColumn<QString>("chapterId");
        QTest::addColumn<int>("frame");
        QTest::addColumn<QStringList>("expectedTexts");
        const auto addRow = [](const char* chapterId, int frame, const QStringList& expectedTexts) {
            QTest::addRow("%s at %d", chapterId, frame) << chapterId << frame << expectedTexts;
        };
        addRow("trails/particles", 200, {"0.05 kg, lightest", "0.099 kg, heaviest"});
        addRow("trails/history", 200, {"trail.length = 100", "trail[99]", "[98]"});
        addRow("trails/easing", 200, {"up to 20% closer"});
        addRow("trails/fading", 200, {"background(255, 10);", "Keep 100 positions"});
        addRow("bounces/boxes", 200, {"stay 45 px inside", "edge touched"});
        addRow("bounces/frame-rate", 120, {"x = 60 px", "x = 90 px", "x = 174 px"});
        addRow("bounces/reflection", 100, {"in: 2 px/frame", "out: 1.2 px/frame", "along: 1.5 px/frame"});
        addRow("bounces/two-balls", 100, {"= kept", "≠ changed", "impulse 2.037 kg·m/s", "impulse 6 kg·m/s"});
        addRow("bounces/two-balls", 1, {"coming impulse", "2.037 kg·m/s"});
        addRow("bounces/table", 200, {"near click: 5 px/frame", "far click: 12 px/frame"});
        addRow("bounces/drop", 200, {"100 px", "81 px", "49 px", "0.7² = 49%"});
        addRow("bounces/momentum-lab", 10, {"Next hit", "= kept"});
        addRow("bounces/momentum-lab", 100, {"Last hit", "56.25% lost at restitution 0.5"});
        addRow("bounces/drop", 363, {"53 px", "43 px", "24 px"});
        addRow("hit-testing/ellipse", 370, {"hit: true (wrong)"});
        addRow("walls/moving-squares", 10, {"(113, 144) px", "+ (99, −63) px", "= (212, 81) px"});
        addRow("bounces/cradle", 90, {"bounced off the border"});
        addRow("bounces/cradle", 60, {"3 px/frame", "4 at rest"});
    }

    void overlayShowsMeasuredValues() {
        QFETCH(QString, chapterId);
        QFETCH(int, frame);
        QFETCH(QStringList, expectedTexts);
        SceneFile sceneFile = loadSource(chapterId);
        sceneFile.frame = frame;
        const QString path = outputDirectory_.filePath("overlay.svg");
        QVERIFY(saveFrame(sceneFile, lightTheme, path, 0, 0));
        const QString svg = readTextFile(path, maxSceneFileBytes);
        for (const QString& expectedText : expectedTexts)
            QVERIFY2(svg.contains(expectedText), qPrintable(expectedText));
    }

    void overlayOmitsClaimThatIsFalse_data() {
        QTest::addColumn<QByteArray>("keysJson");
        QTest::addColumn<int>("frame");
        QTest::addColumn<QString>("falseText");
        const QByteArray ballJson =
            R"("bodies": [{"shape": "circle", "position": [560, 300], "radius": 10, "velocity": [9, 0]}])";
        const auto addRow = [&ballJson](const char* keysJson, int frame, const char* falseText) {
            QTest::newRow(falseText) << keysJson + (", " + ballJson) << frame << falseText;
        };
        addRow(R"("overlays": ["path"], "gravity": [0, 1], "wallRestitution": 0.6)", 57, "stuck");
        addRow(R"("overlays": ["path"], "rule": "overlap-only", "trail": "dots", "border": "wrap",)"
               R"("walls": [{"from": [300, 0], "to": [300, 400]}])",
               8, "in one frame");
        addRow(R"("overlays": ["acceleration"])", 1, "heaviest");
        addRow(R"("overlays": ["next"], "gravity": [0, 1])", 1, "next position");
        addRow(R"("overlays": ["path"], "why": "border", "rule": "none")", 1, "bounces back");
        addRow(R"("overlays": ["turning-line"], "border": "wrap")", 1, "centres stay");
        addRow(R"("overlays": ["peaks"], "trail": "line", "gravity": [0, 1], "friction": 0.05)", 60, "of the height");
        QTest::newRow("changed")
            << QByteArray(
                   R"("overlays": ["before-after"], "bodies": [)"
                   R"({"shape": "box", "position": [10.2, 200], "size": [20, 20]},)"
                   R"({"shape": "box", "position": [30.5, 200], "size": [20, 20], "velocity": [-1, 0], "mass": 100}])")
            << 1 << "changed";
    }

    void overlayOmitsClaimThatIsFalse() {
        QFETCH(QByteArray, keysJson);
        QFETCH(int, frame);
        QFETCH(QString, falseText);
        SceneFile sceneFile = parseSceneFile(R"({"carom": 2, "size": [600, 400],)" + keysJson + '}');
        sceneFile.frame = frame;
        const QString path = outputDirectory_.filePath("overlay.svg");
        QVERIFY(saveFrame(sceneFile, lightTheme, path, 0, 0));
        QVERIFY(!readTextFile(path, maxSceneFileBytes).contains(falseText));
    }

    void magnifiedViewFarFromOriginShowsBodyAndWall() {
        const SceneFile sceneFile = parseSceneFile(
            R"({"carom": 2, "size": [100000, 100000], "border": "wrap",)"
            R"("view": {"centre": [90000, 45000], "size": [0.001, 0.001]},)"
            R"("walls": [{"from": [0, 0], "to": [100000, 50000]}],)"
            R"("bodies": [{"shape": "box", "position": [90000, 44995], "size": [9, 9], "colour": "crimson"}]})");
        const RenderState state = *ExportSource(sceneFile, lightTheme).computeRenderState(0);
        const QImage image = renderImage(state, computePreferredSize(state).width());
        const Camera camera = computePaneCameras(state, image.rect()).front();
        QCOMPARE(camera.scale, Camera::maxScale);
        const QColor bodyColor = image.pixelColor(camera.mapToScreen(Vec2{90000, 44999.3}).toPoint());
        QVERIFY(bodyColor.red() > 200 && bodyColor.green() < 100);
        QCOMPARE_LT(image.pixelColor(camera.mapToScreen(Vec2{90000.5, 45000.25}).toPoint()).lightness(), 100);
    }

    void axisRangeIgnoresRoundingNoise() {
        const AxisRange axis = computeYAxisRange({.series = {{{}, {{0, 11.12}, {1, 11.12 + 1e-13}}}}}, 5);
        QCOMPARE(axis.min, 0.0);
        QCOMPARE(axis.max, 15.0);
        QCOMPARE(axis.tickStep, 5.0);
        QVERIFY(computeYAxisRange({.series = {{{}, {{0, -1e-14}, {1, 1e-14}}}}}, 5).max >= 1e-3);
    }

    void svgExportEscapesNames() {
        SceneFile sceneFile = loadSource("hit-testing/rectangle");
        sceneFile.chapter.title = "</title><script/>";
        sceneFile.chapter.scene.world.bodies[0].setProperties({.name = "<script/> & co"});
        const QString path = outputDirectory_.filePath("name.svg");
        QVERIFY(saveFrame(sceneFile, lightTheme, path, 0, 0));
        QVERIFY(QSvgRenderer(path).isValid());
        const QString svg = readTextFile(path, maxSceneFileBytes);
        QVERIFY(svg.contains("&lt;script/&gt; &amp; co") && !svg.contains("<script"));
    }

    void gifMatchesRunDurationAndLastFrame() {
        const SceneFile sceneFile = loadSource("bounces/table");
        const QString path = outputDirectory_.filePath("table.gif");
        QVERIFY(saveGif(sceneFile, lightTheme, path, 0, 60, 0));
        QImageReader reader(path);
        QCOMPARE(reader.imageCount(), 30);
        QImage lastImage;
        int totalMilliseconds = 0;
        for (int imageIndex = 0; imageIndex < 30; ++imageIndex) {
            lastImage = reader.read();
            totalMilliseconds += reader.nextImageDelay();
        }
        QCOMPARE(totalMilliseconds, 1000);
        const RenderState lastState = computeRenderState({sceneFile.chapter, {}, 58});
        QVERIFY(computeMeanDifference(lastImage, renderImage(lastState, lastImage.width())) < 0.5);
    }

    void writeFailureThrowsAndLeavesNoFile() {
#ifdef Q_OS_UNIX
        const QTemporaryDir outputDirectory;
        const SceneFile sceneFile = loadSource("bounces/gas");
        rlimit originalLimit{};
        getrlimit(RLIMIT_FSIZE, &originalLimit);
        const rlimit reducedLimit{1000, originalLimit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &reducedLimit);
        int errorCount = 0;
        for (const QString fileName : {"a.png", "a.svg", "a.pdf", "a.gif", "a.carom"}) {
            try {
                if (!findImageFormat(fileName))
                    saveSceneFile({{.scene = makeScene(buildWorld(sceneFile.chapter.scene)) }},
                                  outputDirectory.filePath(fileName));
                else if (findImageFormat(fileName) == ImageFormat::Gif)
                    saveGif(sceneFile, lightTheme, outputDirectory.filePath(fileName), 0, 2, 0);
                else
                    saveFrame(sceneFile, lightTheme, outputDirectory.filePath(fileName), 0, 0);
            } catch (const FileError&) {
                ++errorCount;
            }
        }
        setrlimit(RLIMIT_FSIZE, &originalLimit);
        QCOMPARE(errorCount, 5);
        QVERIFY(QDir(outputDirectory.path()).isEmpty());
#else
        QSKIP("Requires RLIMIT_FSIZE");
#endif
    }

    void canceledExportLeavesNoFile() {
        const QTemporaryDir outputDirectory;
        SceneFile sceneFile = loadSource("bounces/table");
        for (const int cancelThreshold : {0, 20}) {
            const ProgressCallback progressCallback = [cancelThreshold](int completedCount) {
                return completedCount < cancelThreshold;
            };
            sceneFile.frame = 0;
            QVERIFY(!saveGif(sceneFile, lightTheme, outputDirectory.filePath("a.gif"), 0, 60, 0, progressCallback));
            sceneFile.frame = 100;
            QVERIFY(!saveFrame(sceneFile, lightTheme, outputDirectory.filePath("a.pdf"), 0, 5, progressCallback));
        }
        QVERIFY(QDir(outputDirectory.path()).isEmpty());
    }
};

QTEST_MAIN(RenderTest)
#include "render_test.moc"
