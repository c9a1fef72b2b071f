#include "ui/window/export_controller.h"

#include "core/io/file_io.h"
#include "core/sim/limits.h"
#include "ui/export/chart_export.h"
#include "ui/export/gif_export.h"
#include "ui/export/lab_export.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/export_task.h"
#include "ui/window/modal_task.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace carom {
namespace {

constexpr int defaultFrameCount = 180;

RenderState makeExportState(const EditorSession& session) {
    RenderState state = session.makeRenderState();
    state.theme.scale = 1;
    state.hovered = {};
    state.headline.clear();
    state.notice = state.frame->notice;
    return state;
}

} // namespace

void ExportController::populateMenu(QMenu* menu) {
    const auto addExportAction = [&](const QString& text, const QKeySequence& shortcut,
                                     const std::function<void()>& exporter) {
        menu->addAction(makeAction(window_, text, shortcut, [this, exporter] {
            session_.playback.setPlaying(false);
            exporter();
        }));
    };
    addExportAction(tr("&Picture (PNG, SVG, PDF)…"), Qt::CTRL | Qt::Key_E, [this] { exportImage(); });
    addExportAction(tr("&Strobe Picture…"), {}, [this] { exportStrobeImage(); });
    addExportAction(tr("&Animation (GIF)…"), {}, [this] { exportGif(); });
    addExportAction(tr("S&tates (CSV)…"), {}, [this] { exportCsv(false); });
    addExportAction(tr("&Collisions (CSV)…"), {}, [this] { exportCsv(true); });
    addExportAction(tr("Table of T&rials (CSV)…"), {}, [this] { exportCollisionTable(); });
    addExportAction(tr("&Worksheet (PDF)…"), {}, [this] { exportWorksheet(); });
}

void ExportController::copyImage() {
    const RenderState state = makeExportState(session_);
    QImage image;
    const auto renderClipboardImage = [&](const ProgressCallback& progress) {
        image = renderImage(state);
        return progress(1);
    };
    if (!runModalTask(window_, tr("Copying…"), 1, renderClipboardImage))
        return;
    QGuiApplication::clipboard()->setImage(image);
    session_.showMessage(tr("The picture is on the clipboard."));
}

void ExportController::exportImage() {
    const RenderState state = makeExportState(session_);
    ExportTask::runExport(
        window_, session_, ExportTask::getImageFilters(), 1,
        [&](const QString& path, const ProgressCallback& progress) { return saveImage(state, path, 0, progress); });
}

void ExportController::exportChart(const Chart& chart) {
    session_.playback.setPlaying(false);
    if (chart.series.empty())
        return session_.showMessage(chart.emptyText);
    if (!session_.playback.getFrame()->isChartComplete)
        return session_.showMessage(tr("The graph is still being computed. Try again in a moment."));
    const QString title = session_.document.getTitle();
    const Theme theme = Theme::fromKind(session_.getTheme().kind);
    ExportTask::runExport(window_, session_, ExportTask::getImageFilters() << Dialogs::getCsvFilter(), 1,
                          [&](const QString& path, const ProgressCallback&) {
                              saveChart(chart, title, theme, path);
                              return true;
                          });
}

void ExportController::exportCollisionTable() {
    exportLabFile(Dialogs::getCsvFilter(), saveCollisionTable);
}

void ExportController::exportWorksheet() {
    exportLabFile(tr("PDF document") + " (*.pdf)", saveWorksheet);
}

void ExportController::exportLabFile(const QString& filter,
                                     bool (*saveFile)(const SceneFile&, int, const QString&, const ProgressCallback&)) {
    session_.playback.setPlaying(false);
    const SceneFile sceneFile = makeSceneFile();
    const int lastFrame = std::max(session_.document.getLastKnownFrame(), session_.document.getChapter().loopFrame);
    ExportTask::runExport(window_, session_, {filter}, std::max(lastFrame, 1),
                          [&](const QString& path, const ProgressCallback& progress) {
                              return saveFile(sceneFile, lastFrame, path, progress);
                          });
}

void ExportController::exportStrobeImage() {
    const std::vector<int> values = Dialogs::promptForIntegers(
        window_, tr("Strobe Picture"),
        {{tr("Up to frame"), getDefaultEndFrame(), {1, limits::maxFrameCount}},
         {tr("Frames between flashes"), std::max(1, getDefaultEndFrame() / 15), {1, limits::maxFrameCount}}});
    if (values.empty())
        return;
    SceneFile sceneFile = makeSceneFile();
    sceneFile.frame = values[0];
    const Theme theme = Theme::fromKind(session_.getTheme().kind);
    ExportTask::runExport(window_, session_, ExportTask::getImageFilters(), values[0],
                          [&](const QString& path, const ProgressCallback& progress) {
                              return saveFrame(sceneFile, theme, path, 0, values[1], progress);
                          });
}

void ExportController::exportGif() {
    const int firstFrame = std::max(0, getDefaultEndFrame() - 10 * defaultFrameCount);
    const std::vector<int> values =
        ExportTask::promptForGifRange(window_, firstFrame, getDefaultEndFrame() - firstFrame, 800);
    if (values.empty())
        return;
    SceneFile sceneFile = makeSceneFile();
    sceneFile.frame = values[0];
    const Theme theme = Theme::fromKind(session_.getTheme().kind);
    ExportTask::runExport(window_, session_, {ExportTask::getGifFilter()}, values[1],
                          [&](const QString& path, const ProgressCallback& progress) {
                              return saveGif(sceneFile, theme, path, values[2], values[1], 0, progress);
                          });
}

void ExportController::exportCsv(bool exportsImpacts) {
    std::vector<Dialogs::IntegerField> fields{{tr("Up to frame"), getDefaultEndFrame(), {0, limits::maxFrameCount}}};
    if (!exportsImpacts)
        fields.push_back({tr("Frames between rows"), 1, {1, limits::maxFrameCount}});
    const std::vector<int> values =
        Dialogs::promptForIntegers(window_, exportsImpacts ? tr("Collisions") : tr("States"), fields);
    if (values.empty())
        return;
    const SceneFile sceneFile = makeSceneFile();
    const Units& units = sceneFile.chapter.units;
    const RunCsvFormat format =
        units.isSi() ? RunCsvFormat{units, CsvDialect::fromLocale(), listStateColumns()} : RunCsvFormat{};
    ExportTask::runExport(
        window_, session_, {Dialogs::getCsvFilter()}, values[0],
        [&](const QString& path, const ProgressCallback& progress) {
            return writeAtomically(path, [&](QIODevice& file) {
                Replay replay =
                    Replay::fromStart(buildWorld(sceneFile.chapter.scene), sceneFile.inputs, {}, sceneFile.checkpoints);
                return exportsImpacts
                           ? writeImpactsCsv(file, replay, sceneFile.inputs, values[0], progress, format)
                           : writeStatesCsv(file, replay, sceneFile.inputs, values[0], values[1], progress, format);
            });
        });
}

SceneFile ExportController::makeSceneFile() const {
    SceneFile sceneFile = session_.document.toSceneFile();
    sceneFile.selectionOverride = session_.getSelection();
    Chapter& chapter = sceneFile.chapter;
    chapter.playbackSpeed = session_.playback.getSpeed();
    if (chapter.clickAction == ClickAction::HitTest)
        sceneFile.pointerOverride = session_.getTestPoint();
    return sceneFile;
}

int ExportController::getDefaultEndFrame() const {
    const int loopFrameCount = session_.document.getChapter().loopFrame;
    const int frame = session_.document.getTargetFrame();
    return loopFrameCount > 0 ? loopFrameCount : frame < defaultFrameCount / 6 ? defaultFrameCount : frame;
}

} // namespace carom
