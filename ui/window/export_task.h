#pragma once

#include "ui/model/session.h"

class QWidget;

namespace carom {

/// What the exports of scenes and of sketches share.
class ExportTask {
    Q_DECLARE_TR_FUNCTIONS(ExportTask)

public:
    /// Prompts for a path, and calls `writer` on another thread, with a progress dialog that counts to
    /// `progressMaximum`. `writer` returns false if canceled.
    static void runExport(QWidget* window, Session& session, const QStringList& filters, int progressMaximum,
                          const std::function<bool(const QString&, const ProgressCallback&)>& writer);

    /// Returns the three values, or none if canceled.
    static std::vector<int> promptForGifRange(QWidget* window, int firstFrame, int frameCount, int width);

    static QStringList getImageFilters();
    static QString getGifFilter() { return tr("GIF animation") + " (*.gif)"; }
};

} // namespace carom
