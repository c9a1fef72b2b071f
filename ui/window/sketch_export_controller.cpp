#include "ui/window/sketch_export_controller.h"

#include "core/io/file_io.h"
#include "core/sim/limits.h"
#include "ui/export/gif_export.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/export_task.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace carom {

QList<QAction*> SketchExportController::createActions() {
    const auto createAction = [this](const QString& text, const QKeySequence& shortcut,
                                     void (SketchExportController::*exporter)()) {
        return makeAction(window_, text, shortcut, [this, exporter] {
            session_.playback.setPlaying(false);
            (this->*exporter)();
        });
    };
    return {createAction(tr("&Picture (PNG, SVG, PDF)…"), Qt::CTRL | Qt::Key_E, &SketchExportController::exportImage),
            createAction(tr("&Animation (GIF)…"), {}, &SketchExportController::exportGif),
            createAction(tr("&Variables (CSV)…"), {}, &SketchExportController::exportCsv),
            createAction(tr("&Code…"), {}, &SketchExportController::exportCode)};
}

void SketchExportController::copyImage() {
    QGuiApplication::clipboard()->setImage(session_.getFrame().image);
    session_.showMessage(tr("The picture is on the clipboard."));
}

void SketchExportController::exportImage() {
    runSketchExport(ExportTask::getImageFilters(), session_.getFrame().index, session_.getFrame().index,
                    saveSketchFrame);
}

void SketchExportController::exportGif() {
    constexpr int defaultFrameCount = 600;
    const int lastFrame = std::max(session_.getFrame().index, 1);
    const int firstFrame = std::max(1, lastFrame - defaultFrameCount + 1);
    const std::vector<int> values = ExportTask::promptForGifRange(window_, firstFrame, lastFrame - firstFrame + 1,
                                                                  session_.getFrame().canvasSize.width());
    if (values.empty())
        return;
    runSketchExport({ExportTask::getGifFilter()}, values[0], values[0] + values[1],
                    [&](SketchExport request, const QString& path) {
                        request.width = values[2];
                        return saveSketchGif(request, path, values[1], 0);
                    });
}

void SketchExportController::exportCsv() {
    const QStringList names = session_.getPlottedVariables();
    const std::vector<int> values =
        Dialogs::promptForIntegers(window_, names.isEmpty() ? tr("All Variables") : tr("Plotted Variables"),
                                   {{tr("Up to frame"), session_.getFrame().index, {0, limits::maxFrameCount}},
                                    {tr("Frames between rows"), 1, {1, limits::maxFrameCount}}});
    if (values.empty())
        return;
    runSketchExport({Dialogs::getCsvFilter()}, values[0], values[0],
                    [&](const SketchExport& request, const QString& path) {
                        return writeAtomically(path, [&](QIODevice& file) {
                            return writeSketchCsv(request, file, names, values[1], CsvDialect::fromLocale());
                        });
                    });
}

void SketchExportController::exportCode() {
    const QString sourcePath = session_.getShownPath();
    if (sourcePath.isEmpty())
        return;
    const QFileInfo sourceInfo(sourcePath);
    const QString path = Dialogs::promptForSavePath(window_, sourceInfo.completeBaseName(),
                                                    {tr("Code") + " (*." + sourceInfo.suffix() + u')'});
    const auto writeCode = [&] {
        writeAtomically(path, session_.document.getRecording().sketch.readFile(sourcePath).value_or(QByteArray()));
    };
    if (!path.isEmpty() && Dialogs::runAndReportErrors(window_, writeCode))
        session_.showMessage(tr("Saved %1.").arg(QFileInfo(path).fileName()));
}

void SketchExportController::runSketchExport(const QStringList& filters, int frame, int lastFrame,
                                             const std::function<bool(SketchExport, const QString&)>& writer) {
    SketchRecording recording = session_.document.makeSnapshot();
    recording.frame = frame;
    const QRectF region = session_.getFrame().options.sketchRegion;
    ExportTask::runExport(
        window_, session_, filters, lastFrame, [&](const QString& path, const ProgressCallback& progress) {
            return writer({.recording = recording, .region = region, .progressCallback = progress}, path);
        });
}

} // namespace carom
