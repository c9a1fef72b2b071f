#pragma once

#include "core/io/file_error.h"
#include "core/script/script_process.h"

namespace carom {

/// Returns the path, within a sketch, of a script's URL in the worker.
QString decodeScriptUrl(const QString& url);

/// What ended a sketch's run. `message` has the location, the frame and the cause.
struct SketchError : FileError {
    /// Takes the location from the innermost frame of `stack` that is in the sketch's own code.
    SketchError(const QString& source, int failedFrame, QString errorCause, const QString& stack = {});

    int frame; ///< The frame that could not be finished.
    QString cause;
    QString path; ///< Empty if the location is unknown.
    int line = 0;
    std::optional<ScriptProcess::Failure> failure; ///< Unset if the sketch's code reported the error.
};

/// Turns the worker's reports into sentences for a beginner.
class SketchDiagnostics {
    Q_DECLARE_TR_FUNCTIONS(SketchDiagnostics)

public:
    /// `code` and `detail` are those of a `Diagnostic` in host.ts.
    static QString formatDiagnostic(const QString& code, const QString& detail);
    static QString formatFailure(ScriptProcess::Failure failure);

private:
    static QString formatException(const QString& text);
};

} // namespace carom
