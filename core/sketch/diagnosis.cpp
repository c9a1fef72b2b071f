#include "core/sketch/diagnosis.h"

#include "core/sketch/sketch_runner.h"

#include <QRegularExpression>

namespace carom {
namespace {

struct FindingEntry {
    const char* code; ///< That of a `Finding` in the runtime.
    const char* key;
    const char* chapterId;
    const char* title;
    const char* text; ///< `%1` is the line, and the others are the finding's values.
};

// clang-format off
constexpr std::array findingEntries{
    FindingEntry{"stuck", "stuck", "walls/sticking", QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape is stuck"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape is stuck: from here on it reverses on every frame, while it is still inside (%5). Line %1 turns %2 from %3 to %4, and does so again before it is out. Move it out when it bounces.")},
    FindingEntry{"tunnelling", "tunnelling", "walls/tunnelling", QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape passes through"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape passes right through: it moves %3 px in one frame, and so jumps over all the positions where %2 on line %1 would notice. Test its path, not only its position.")},
    FindingEntry{"escapeByEquality", "escape", "walls/wrap", QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape escapes"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape leaves for good: it steps from %3 to %4, so %2 on line %1 is never exactly true. Compare with > or < instead.")},
    FindingEntry{"escape", "escape", "walls/wrap", QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape escapes"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape leaves for good: %2 notices the edge, but line %1 gives %3 the value %4, which does not turn the shape back.")},
    FindingEntry{"cancelledBounce", "cancelled-bounce", "bounces/boxes", QT_TRANSLATE_NOOP("SketchDiagnosis", "A bounce is undone"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "One collision is handled twice in a frame: %2 goes from %3 to %4, and line %1 turns it back, so nothing bounces. Handle each pair only once.")},
    FindingEntry{"nan", "nan", "sketches/vanishing-ball", QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape is drawn at NaN"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "A shape is invisible, because line %5 draws %4. It starts on line %1, where %2 is %3 instead of a number.")},
    FindingEntry{"aliasing", "aliasing", "trails/history", QT_TRANSLATE_NOOP("SketchDiagnosis", "One object is stored many times"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "%2 holds the same object %3 times, so its items all change together. On line %1, store a copy instead.")},
    FindingEntry{"skippedElement", "skipped-element", "trails/particles", QT_TRANSLATE_NOOP("SketchDiagnosis", "A loop skips an item"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "An item is skipped: after line %1 removes from %2, the next item moves to index %3, but the loop goes on to %4. Loop backwards when you remove.")},
    FindingEntry{"unboundedArray", "unbounded-array", "trails/particles", QT_TRANSLATE_NOOP("SketchDiagnosis", "An array keeps growing"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "%2 keeps growing: line %1 adds items, and by frame %5 it has %3, of which %4 have left the canvas for good. Remove those.")},
    FindingEntry{"hitboxMismatch", "hitbox-mismatch", "hit-testing/invisible", QT_TRANSLATE_NOOP("SketchDiagnosis", "A mouse test does not fit its shape"),
                 QT_TRANSLATE_NOOP("SketchDiagnosis", "The mouse test does not fit the picture: line %1 tests %2 px centered on %3, but line %4 draws %5 px centered on %6. Check radius against diameter, and corner against center.")},
};
// clang-format on

/// Unlike a chain of `arg()`, this leaves a `%1` inside a value alone.
QString substituteValues(const QString& text, const QStringList& values) {
    static const QRegularExpression marker(R"(%(\d))");
    QString result;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : marker.globalMatch(text)) {
        result += text.sliced(end, match.capturedStart() - end) + values.value(match.captured(1).toInt() - 1);
        end = match.capturedEnd();
    }
    return result + text.sliced(end);
}

} // namespace

std::optional<SketchFinding> SketchDiagnosis::readFinding(const QJsonValue& json) {
    constexpr qsizetype maxValueLength = 120;
    const auto entry = std::ranges::find(findingEntries, json["code"].toString(), &FindingEntry::code);
    if (entry == findingEntries.end())
        return {};
    const int line = json["line"].toInt();
    QStringList values{QString::number(line)};
    for (const auto& value : json["values"].toArray())
        values << value.toString().simplified().left(maxValueLength);
    return SketchFinding{entry->key,
                         std::max(json["frame"].toInt(), 0),
                         decodeScriptUrl(json["url"].toString()),
                         line,
                         substituteValues(tr(entry->text), values),
                         entry->chapterId,
                         tr(entry->title)};
}

std::expected<QJsonObject, SketchError> SketchDiagnosis::runAnalysis(const SketchRecording& recording,
                                                                     CanvasBackend& backend, int lastFrame,
                                                                     const StopCondition& shouldStop,
                                                                     const std::function<void(int, int)>& onFrame) {
    try {
        SketchRunner runner(recording, {}, backend, {}, SketchRunner::Analysis::Diagnosis);
        const auto reportFrame = [&](int frame) {
            if (onFrame)
                onFrame(frame, runner.getCanvasId());
            return true;
        };
        return runner.advanceToFrame(lastFrame, reportFrame, shouldStop) ? runner.collectFindings() : QJsonObject();
    } catch (const SketchError& error) {
        return std::unexpected(error);
    }
}

SketchFindings SketchDiagnosis::diagnoseSketch(const SketchRecording& recording, CanvasBackend& backend, int lastFrame,
                                               const StopCondition& shouldStop,
                                               const std::function<void(int, int)>& onFrame) {
    std::expected<QJsonObject, SketchError> answer = runAnalysis(recording, backend, lastFrame, shouldStop, onFrame);
    std::optional<SketchError> plainError;
    int cutoffFrame = lastFrame;
    if (!answer) {
        plainError = findPlainError(recording, backend, answer.error().frame, shouldStop);
        // The findings are lost with the worker, so one more run ends before the failure.
        cutoffFrame = std::min(lastFrame, answer.error().frame) - 1;
        if (cutoffFrame > 0)
            answer = runAnalysis(recording, backend, cutoffFrame, shouldStop, {});
    }
    cutoffFrame = answer ? answer->value("cutoffFrame").toInt(cutoffFrame) : 0;
    SketchFindings findings;
    for (const auto& item : answer.value_or(QJsonObject()).value("findings").toArray())
        if (std::optional<SketchFinding> finding = readFinding(item))
            findings.push_back(*std::move(finding));
    if (plainError)
        findings.push_back({"error", plainError->frame, plainError->path, plainError->line, plainError->cause});
    if (findings.empty() && cutoffFrame < lastFrame)
        findings.push_back(
            {.key = "none",
             .frame = cutoffFrame,
             .message = tr("No bug shows up to this frame. The sketch does too much work to check further.")});
    return findings;
}

QByteArray SketchDiagnosis::formatCsvHeader(const CsvDialect& dialect) {
    return dialect.formatRow({"sketch", "finding", "frame", "file", "line", "message"});
}

QByteArray SketchDiagnosis::formatCsvRows(const QString& sketchName, const SketchFindings& findings,
                                          const CsvDialect& dialect) {
    QByteArray rows =
        findings.empty() ? dialect.formatRow({escapeCsvField(sketchName), "none", "", "", "", ""}) : QByteArray();
    for (const SketchFinding& finding : findings)
        rows +=
            dialect.formatRow({escapeCsvField(sketchName), finding.key.toLatin1(), QByteArray::number(finding.frame),
                               escapeCsvField(finding.path), finding.line > 0 ? QByteArray::number(finding.line) : "",
                               escapeCsvField(finding.message)});
    return rows;
}

} // namespace carom
