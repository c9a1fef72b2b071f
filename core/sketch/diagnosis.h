#pragma once

#include "core/frame/stop_condition.h"
#include "core/io/csv.h"
#include "core/sketch/canvas_backend.h"
#include "core/sketch/diagnostics.h"
#include "core/sketch/sketch.h"

#include <expected>

namespace carom {

/// A bug that a sketch's behavior shows, or the error that ended its run.
struct SketchFinding {
    QString key; ///< Such as `stuck` or `error`.
    int frame = 0;
    QString path; ///< Empty if the location is unknown.
    int line = 0;
    QString message;
    QString chapterId; ///< Of the chapter or the example sketch that explains it. Empty for an error.
    QString title;     ///< A few words for the kind of bug. Empty for an error or a note.

    /// False for the note, with the key `none`, that the diagnosis ended early.
    bool isFault() const { return key != u"none"; }

    friend bool operator==(const SketchFinding&, const SketchFinding&) = default;
};

using SketchFindings = std::vector<SketchFinding>;

class SketchDiagnosis {
    Q_DECLARE_TR_FUNCTIONS(SketchDiagnosis)

public:
    static constexpr int defaultFrameCount = 600;

    /// Runs `recording` up to `lastFrame`, or until it fails, and returns the findings in the order of their frames.
    /// `onFrame` receives each frame and its canvas's id. If `shouldStop` becomes true, the result is incomplete.
    static SketchFindings diagnoseSketch(const SketchRecording& recording, CanvasBackend& backend, int lastFrame,
                                         const StopCondition& shouldStop = {},
                                         const std::function<void(int frame, int canvasId)>& onFrame = {});

    static QByteArray formatCsvHeader(const CsvDialect& dialect);
    /// Returns a row for each finding, or one with `none`.
    static QByteArray formatCsvRows(const QString& sketchName, const SketchFindings& findings,
                                    const CsvDialect& dialect = {});

private:
    /// Returns the runtime's answer, which is empty if `shouldStop` became true.
    static std::expected<QJsonObject, SketchError> runAnalysis(const SketchRecording& recording, CanvasBackend& backend,
                                                               int lastFrame, const StopCondition& shouldStop,
                                                               const std::function<void(int, int)>& onFrame);
    static std::optional<SketchFinding> readFinding(const QJsonValue& json);
};

} // namespace carom
