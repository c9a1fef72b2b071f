#pragma once

#include "ui/export/sketch_export.h"
#include "ui/model/sketch_session.h"

class QMenu;
class QWidget;

namespace carom {

/// The Export menu's items for a sketch.
class SketchExportController {
    Q_DECLARE_TR_FUNCTIONS(SketchExportController)

public:
    SketchExportController(SketchSession& session, QWidget* window) : session_(session), window_(window) {}

    QList<QAction*> createActions();
    void copyImage();

private:
    void exportImage();
    void exportGif();
    void exportCsv();
    /// Writes the file whose tab is shown, with its edits.
    void exportCode();
    /// `writer` gets a request for `frame`, whose progress counts to `lastFrame`.
    void runSketchExport(const QStringList& filters, int frame, int lastFrame,
                         const std::function<bool(SketchExport, const QString&)>& writer);

    SketchSession& session_;
    QWidget* window_;
};

} // namespace carom
