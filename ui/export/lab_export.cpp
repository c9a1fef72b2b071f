#include "ui/export/lab_export.h"

#include "core/io/file_io.h"
#include "ui/export/export_source.h"
#include "ui/export/image_export.h"
#include "ui/export/worksheet_html.h"
#include "ui/render/render_state_painter.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>
#include <QUrl>

namespace carom {
namespace {

constexpr int pageWidth = 680; // Logical px.
constexpr QSize maxPictureSize{660, 250};

/// Returns the kept trials or, if there are none, the run up to `lastFrame`.
std::optional<std::vector<Trial>> computeTrials(SceneFile sceneFile, int lastFrame,
                                                const ProgressCallback& progressCallback) {
    if (!sceneFile.chapter.trials.empty())
        return sceneFile.chapter.trials;
    sceneFile.chapter.visibleOverlays = {};
    ExportSource source(sceneFile, {});
    source.needsImpacts = true;
    return source.computeRenderState(lastFrame, progressCallback).transform([&](const RenderState& state) {
        return LabTables::collectTrials(sceneFile.chapter, *state.frame);
    });
}

/// Returns the start, without the overlays that would give away answers.
RenderState computeSetupState(SceneFile sceneFile) {
    for (const Overlay overlay : {Overlay::Momentum, Overlay::Statistics, Overlay::Stopwatch})
        sceneFile.chapter.visibleOverlays.setOverlay(overlay, false);
    sceneFile.chapter.comparisonRule.reset();
    sceneFile.selectionOverride = EntityRef{};
    return *ExportSource(sceneFile, Theme::fromKind(ThemeKind::Light)).computeRenderState(0);
}

QImage renderArena(const RenderState& state) {
    constexpr int pixelRatio = 3;
    const Vec2 arenaSize = state.frame->panes.front().world->settings.arenaSize;
    const QSize size =
        Camera::fitToRect(arenaSize, QRect({}, maxPictureSize)).arenaRect.size().toSize().expandedTo({1, 1});
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintArena(painter, Camera::fitToRect(arenaSize, QRect({}, size)), state, 0);
    painter.setPen(state.theme.secondaryTextColor);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRect({}, size));
    return image;
}

QByteArray encodePages(QTextDocument& document, const QString& title) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(title);
        pdf.setCreator(QStringLiteral("Carom"));
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins({16, 14, 16, 14}, QPageLayout::Millimeter);
        document.setPageSize(QSizeF(pageWidth, 1.0 * pageWidth * pdf.height() / pdf.width()));
        document.print(&pdf);
    }
    return buffer.data();
}

} // namespace

bool saveCollisionTable(const SceneFile& sceneFile, int lastFrame, const QString& path,
                        const ProgressCallback& progressCallback) {
    const std::optional<std::vector<Trial>> trials = computeTrials(sceneFile, lastFrame, progressCallback);
    if (trials)
        writeAtomically(path, LabTables::createCollisionTable(*trials, trials->size(), sceneFile.chapter.units)
                                  .formatCsv(CsvDialect::fromLocale()));
    return trials.has_value();
}

bool saveWorksheet(const SceneFile& sceneFile, int lastFrame, const QString& path,
                   const ProgressCallback& progressCallback) {
    const std::optional<std::vector<Trial>> trials = computeTrials(sceneFile, lastFrame, progressCallback);
    if (!trials)
        return false;
    const RenderState state = computeSetupState(sceneFile);
    const QImage picture = renderArena(state);

    QTextDocument document;
    document.setDefaultFont(state.theme.makeFont(12));
    document.setDefaultStyleSheet(QStringLiteral("h2 { margin-bottom: 4px } td { border: 1px solid #8a94a6 }"));
    document.setHtml(WorksheetHtml::formatDocument(sceneFile.chapter, state.frame->panes.front().world, *trials,
                                                   picture.deviceIndependentSize().toSize()));
    document.addResource(QTextDocument::ImageResource, QUrl(WorksheetHtml::pictureUrl), picture);
    writeAtomically(path, encodePages(document, sceneFile.chapter.title));
    return true;
}

} // namespace carom
