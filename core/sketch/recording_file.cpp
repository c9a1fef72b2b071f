#include "core/sketch/recording_file.h"

#include "core/io/bookmark_json.h"
#include "core/io/file_io.h"
#include "core/io/json_text.h"
#include "core/io/text_encoding.h"
#include "core/sim/limits.h"
#include "core/sketch/input_json.h"

#include <QFileInfo>
#include <QTextStream>

namespace carom {
namespace {

constexpr int formatVersion = 1;
constexpr int maxFileCount = 20'000;
constexpr int maxPathLength = 4096;
constexpr int maxInteger = std::numeric_limits<int>::max();

template <class Reader>
auto readJsonFile(const QString& path, Reader reader) {
    const QByteArray bytes = readFileBytes(path, maxSceneFileBytes);
    try {
        return reader(JsonNode(parseJsonValue(decodeText(bytes))));
    } catch (const FileError& error) {
        throw FileError(path + ": " + error.message);
    }
}

QJsonArray readTickInputs(const JsonNode& node) {
    QJsonArray inputs;
    node.visitItems(maxSketchInputCount, [&](const JsonNode& item) { inputs << readSketchEvent(item, "tick"); });
    return inputs;
}

Sketch readSketch(const JsonNode& root) {
    Sketch sketch;
    SketchFiles::Contents contents;
    root["files"].visitItems(maxFileCount, [&](const JsonNode& item) {
        item.validateKeys({"path", "text", "base64", "editedText"});
        if (const JsonNode editNode = item["editedText"])
            sketch.edits[item["path"].readString(maxPathLength)] = editNode.readString(maxInteger).toUtf8();
        contents[item["path"].readString(maxPathLength)] =
            item["text"] ? item["text"].readString(maxInteger).toUtf8()
                         : QByteArray::fromBase64(item["base64"].readString(maxInteger).toLatin1());
    });
    sketch.files = std::make_shared<SketchFiles>(std::move(contents));
    sketch.pagePath = root["page"].readString(maxPathLength);
    root["scripts"].visitItems(maxFileCount,
                               [&](const JsonNode& item) { sketch.scriptPaths << item.readString(maxPathLength); });
    return sketch;
}

SketchRecording readRecording(const JsonNode& root) {
    if (root["caromSketch"].readInt(1, maxInteger) > formatVersion)
        root["caromSketch"].throwError(Sketch::tr("this recording needs a later version of Carom"));
    root.validateKeys({"caromSketch", "page", "scripts", "seed", "p5", "window", "frame", "files", "inputs",
                       "tickInputs", "bookmarks"});
    SketchRecording recording;
    recording.sketch = readSketch(root);
    const Vec2 windowSize =
        root["window"].readVec2({SketchSettings::windowSideRange.min, SketchSettings::windowSideRange.max});
    recording.settings = {
        root["seed"].readInt(0, maxInteger), root["p5"].readInt(0, 2), {qRound(windowSize.x), qRound(windowSize.y)}};
    recording.tickInputs = readTickInputs(root["tickInputs"]);
    root["inputs"].visitItems(maxSketchInputCount, [&](const JsonNode& item) {
        QJsonObject event = readSketchEvent(item, "frame");
        const int frame = event.take("frame").toInt();
        recording.inputs.push_back({frame, event});
    });
    std::ranges::stable_sort(recording.inputs, {}, &SketchInput::frame);
    recording.isInteractive = true;
    recording.frame = root["frame"].readInt(0, limits::maxFrameCount);
    recording.bookmarks = readBookmarks(root["bookmarks"]);
    return recording;
}

QJsonArray serializeFiles(const Sketch& sketch) {
    // A run that has not started has read none of these.
    for (const QString& path : sketch.pagePath.isEmpty() ? sketch.scriptPaths : QStringList{sketch.pagePath})
        sketch.files->readFile(path);
    QJsonArray files;
    for (const auto& [path, bytes] : sketch.files->getContents()) {
        const QString text = QString::fromUtf8(bytes);
        QJsonObject file = text.toUtf8() == bytes
                               ? QJsonObject{{"path", path}, {"text", text}}
                               : QJsonObject{{"path", path}, {"base64", QString::fromLatin1(bytes.toBase64())}};
        if (sketch.edits.contains(path))
            file["editedText"] = QTextStream(sketch.edits.at(path)).readAll();
        files << file;
    }
    return files;
}

} // namespace

bool isRecordingPath(const QString& path) {
    return QFileInfo(path).suffix().compare(recordingSuffix, Qt::CaseInsensitive) == 0;
}

bool isSketchSource(const QString& source) {
    const QFileInfo fileInfo(source);
    if (Sketch::isExample(source) || isBuiltInChapter(source))
        return Sketch::isExample(source);
    if (fileInfo.isDir())
        return scanLessonDirectory(source).chapters.empty();
    return isRecordingPath(source) ||
           QStringList{"js", "html", "htm", "zip"}.contains(fileInfo.suffix(), Qt::CaseInsensitive);
}

SketchRecording loadSketchRecording(const QString& source) {
    SketchRecording recording;
    if (isRecordingPath(source))
        recording = readJsonFile(source, readRecording);
    else
        recording.sketch = Sketch::fromSource(source);
    recording.sketch.source = source;
    return recording;
}

QByteArray serializeSketchRecording(const SketchRecording& recording) {
    const auto& [seed, p5Version, windowSize] = recording.settings;
    QJsonArray inputs;
    for (auto [frame, event] : recording.inputs) {
        event["frame"] = frame;
        inputs << event;
    }
    const QByteArray bytes = formatJson({{"caromSketch", formatVersion},
                                         {"page", recording.sketch.pagePath},
                                         {"scripts", QJsonArray::fromStringList(recording.sketch.scriptPaths)},
                                         {"seed", seed},
                                         {"p5", p5Version},
                                         {"window", QJsonArray{windowSize.width(), windowSize.height()}},
                                         {"frame", recording.frame},
                                         {"bookmarks", serializeBookmarks(recording.bookmarks)},
                                         {"files", serializeFiles(recording.sketch)},
                                         {"inputs", inputs},
                                         {"tickInputs", recording.tickInputs}});
    if (bytes.size() > maxSceneFileBytes)
        throw FileError(Sketch::tr("the recording exceeds the limit of %1 MB").arg(maxSceneFileBytes >> 20));
    readRecording(JsonNode(parseJson(decodeText(bytes))));
    return bytes;
}

QJsonArray loadTickInputs(const QString& path) {
    return readJsonFile(path, readTickInputs);
}

} // namespace carom
