#include "ui/window/export_task.h"

#include "core/sim/limits.h"
#include "ui/export/gif_export.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/modal_task.h"

#include <QFileInfo>

namespace carom {

void ExportTask::runExport(QWidget* window, Session& session, const QStringList& filters, int progressMaximum,
                           const std::function<bool(const QString&, const ProgressCallback&)>& writer) {
    const QString path = Dialogs::promptForSavePath(window, session.getDocument().getDisplayName(), filters);
    if (path.isEmpty())
        return;
    Dialogs::runAndReportErrors(window, [&] {
        const bool isComplete = runModalTask(window, tr("Exporting…"), progressMaximum, std::bind_front(writer, path));
        session.showMessage(isComplete ? tr("Exported %1.").arg(QFileInfo(path).fileName())
                                       : tr("The export was cancelled."));
    });
}

std::vector<int> ExportTask::promptForGifRange(QWidget* window, int firstFrame, int frameCount, int width) {
    return Dialogs::promptForIntegers(window, tr("Animation"),
                                      {{tr("First frame"), firstFrame, {0, limits::maxFrameCount}},
                                       {tr("Number of frames"), frameCount, {1, maxGifFrames}},
                                       {tr("Width in pixels"), width, {imageWidthRange.min, maxGifWidth}}});
}

QStringList ExportTask::getImageFilters() {
    return {tr("PNG picture") + " (*.png)", tr("SVG drawing") + " (*.svg)", tr("PDF page") + " (*.pdf)"};
}

} // namespace carom
