#pragma once

#include "core/source/run_csv.h"
#include "ui/model/editor_session.h"

class QMenu;

namespace carom {

/// Implements the Export menu: prompts for options and a path, and shows progress during long exports.
class ExportController {
    Q_DECLARE_TR_FUNCTIONS(ExportController)

public:
    ExportController(EditorSession& session, QWidget* window) : session_(session), window_(window) {}

    void populateMenu(QMenu* menu);
    void copyImage();
    void exportChart(const Chart& chart);
    void exportCollisionTable();
    void exportWorksheet();

private:
    void exportImage();
    void exportStrobeImage();
    void exportGif();
    void exportCsv(bool exportsImpacts);

    /// Calls `saveFile` with the document, and the later of its last known frame and its loop length.
    void exportLabFile(const QString& filter,
                       bool (*saveFile)(const SceneFile&, int, const QString&, const ProgressCallback&));

    /// Returns the document with the window's selection, playback speed and test point applied.
    SceneFile makeSceneFile() const;

    /// Returns the chapter's loop length if it has one; otherwise the current frame, or `defaultFrameCount` if the
    /// current frame is below a sixth of that.
    int getDefaultEndFrame() const;

    EditorSession& session_;
    QWidget* window_;
};

} // namespace carom
