#include "core/sketch/sketch_runner.h"

#include "core/geometry/assertion.h"
#include "core/sketch/canvas_requests.h"

#include <QTextStream>
#include <QUrl>

#include <utility>

namespace carom {

using Failure = ScriptProcess::Failure;

SketchRunner::SketchRunner(const SketchRecording& recording, VariableQuery query, CanvasBackend& backend,
                           MessageHandler messageHandler, Analysis analysis, ScriptProcess::Mode mode)
    : recording_(recording), query_(std::move(query)), backend_(backend),
      messageHandler_(messageHandler ? std::move(messageHandler) : [](MessageKind, const QString&) {}),
      analysis_(analysis), mode_(mode), process_(mode) {}

bool SketchRunner::advanceFrame(const StopCondition& shouldStop) {
    if (!std::exchange(isBusy_, true)) {
        QJsonArray events;
        for (const SketchInput& input : std::ranges::equal_range(recording_.inputs, frame_, {}, &SketchInput::frame))
            events << input.event;
        process_.resetTimeout();
        process_.sendReply({{{"inputs", events}, {"maxStepCount", maxStepCount_}}});
    }
    const std::optional<ScriptMessage> request = serveRequests(shouldStop);
    if (!request)
        return false;
    const QJsonObject& header = request->header;
    ++frame_;
    isBusy_ = false;
    isStopped_ = header["isStopped"].toBool();
    canvasId_ = header["canvasId"].toInt();
    tickCount_ = header["tickCount"].toInt();
    if (header.contains("controls"))
        controls_ = std::make_shared<const SketchControls>(readSketchControls(header["controls"].toArray()));
    return true;
}

bool SketchRunner::advanceToFrame(int frame, const ProgressCallback& progressCallback,
                                  const StopCondition& shouldStop) {
    while (frame_ < frame && !isStopped_) {
        if (!advanceFrame(shouldStop) || (progressCallback && !progressCallback(frame_)))
            return false;
    }
    frame_ = std::max(frame_, frame);
    return true;
}

std::optional<ScriptMessage> SketchRunner::exchangeQuery(const ScriptMessage& query, const StopCondition& shouldStop) {
    CAROM_ASSERT(!isBusy_);
    process_.resetTimeout();
    process_.sendReply(query);
    return serveRequests(shouldStop);
}

void SketchRunner::startFork() {
    if (const std::expected<void, Failure> result = process_.startFork(); !result)
        throwFailure(result.error());
    serveRequests({});
}

std::optional<QJsonObject> SketchRunner::queryFork(const ScriptMessage& query, const StopCondition& shouldStop) {
    return exchangeQuery(query, shouldStop).transform([](const ScriptMessage& request) {
        return request.header["answer"].toObject();
    });
}

VariableSnapshot SketchRunner::collectVariables(VariableReader& reader) {
    std::optional<VariableSnapshot> snapshot = reader.readSnapshot(sendQuery("variables"));
    if (!snapshot)
        throwFailure(Failure::InvalidMessage);
    return *std::move(snapshot);
}

std::optional<ScriptMessage> SketchRunner::serveRequests(const StopCondition& shouldStop) {
    for (;;) {
        const auto request = process_.receiveRequest(shouldStop);
        if (!request && request.error() == Failure::Interrupted)
            return {};
        if (!request)
            throwFailure(request.error());
        const auto& [header, payload] = *request;
        if (header["type"] == "finishFrame")
            return *request;
        if (header["type"] == "timeout")
            throwFailure(Failure::Timeout, payload);
        if (header["type"] == "fail")
            throwError(SketchDiagnostics::formatDiagnostic(header["code"].toString(), header["detail"].toString()),
                       header["stack"].toString());
        try {
            if (const ScriptMessage reply = handleRequest(*request); header["type"] != "draw")
                process_.sendReply(reply);
        } catch (const FileError& error) {
            throwError(error.message);
        }
    }
}

ScriptMessage SketchRunner::handleRequest(const ScriptMessage& request) {
    const auto& [header, payload] = request;
    const QString type = header["type"].toString();
    if (type == u"getConfiguration")
        return {makeConfiguration()};
    if (type == u"readFile")
        return readFile(header["path"].toString());
    if (type == u"readP5")
        return {{{"text", QString::fromUtf8(ScriptProcess::readRuntimeFile(header["version"] == 2 ? "p5-v2.min.js"
                                                                                                  : "p5-v1.min.js"))}}};
    if (type == u"decodeText")
        return {{{"text", QTextStream(payload).readAll()}}};
    if (type == u"log")
        messageHandler_(MessageKind::Console, header["text"].toString());
    else if (type == u"warn")
        messageHandler_(MessageKind::Warning,
                        SketchDiagnostics::formatDiagnostic(header["code"].toString(), header["detail"].toString()));
    else if (std::optional<ScriptMessage> reply = handleCanvasRequest(backend_, request))
        return *std::move(reply);
    else
        throw FileError(SketchDiagnostics::formatFailure(Failure::InvalidMessage));
    return {};
}

ScriptMessage SketchRunner::readFile(const QString& encodedPath) const {
    const QString path = QUrl::fromPercentEncoding(encodedPath.toUtf8());
    const std::optional<QByteArray> bytes = recording_.sketch.readFile(path);
    // p5.js decodes a GIF itself. No other type matters to it.
    const QString mimeType = bytes && bytes->startsWith("GIF8") ? "image/gif" : "application/octet-stream";
    return {{{"isFound", bytes.has_value()}, {"mimeType", mimeType}}, bytes.value_or(QByteArray())};
}

QJsonObject SketchRunner::makeConfiguration() const {
    return {{"pagePath", recording_.sketch.pagePath},
            {"scriptPaths", QJsonArray::fromStringList(recording_.sketch.scriptPaths)},
            {"seed", recording_.settings.seed},
            {"p5Version", recording_.settings.p5Version},
            {"windowWidth", recording_.settings.windowSize.width()},
            {"windowHeight", recording_.settings.windowSize.height()},
            {"inputs", recording_.tickInputs},
            {"isInteractive", recording_.isInteractive},
            {"watchExpressions", QJsonArray::fromStringList(query_.watchExpressions)},
            {"maxArrayLength", query_.maxArrayLength},
            {"maxVariableCount", query_.maxValueCount},
            {"listsArrayLengths", query_.listsArrayLengths},
            {"analysis", std::array{"none", "trace", "diagnosis"}[std::to_underlying(analysis_)]},
            {"maxStepCount", maxStepCount_},
            {"servesAnswers", mode_ == ScriptProcess::Mode::ForkServer},
            {"maxShapeCount", maxShapeCount}};
}

void SketchRunner::throwError(const QString& cause, const QString& stack) const {
    throw SketchError(recording_.sketch.source, getNextInputFrame(), cause, stack);
}

void SketchRunner::throwFailure(Failure failure, const QString& stack) const {
    SketchError error(recording_.sketch.source, getNextInputFrame(), SketchDiagnostics::formatFailure(failure), stack);
    error.failure = failure;
    throw error;
}

std::optional<SketchError> findPlainError(const SketchRecording& recording, CanvasBackend& backend, int lastFrame,
                                          const StopCondition& shouldStop) {
    try {
        SketchRunner(recording, {}, backend, {}).advanceToFrame(lastFrame, {}, shouldStop);
    } catch (const SketchError& error) {
        return error;
    }
    return {};
}

} // namespace carom
