#include "core/io/scene_file_reader.h"

#include "core/io/body_json.h"
#include "core/io/bookmark_json.h"
#include "core/io/capacity_validation.h"
#include "core/io/checkpoint_json.h"
#include "core/io/input_json.h"
#include "core/io/lab_json.h"
#include "core/io/parameter_json.h"
#include "core/io/scene_json.h"
#include "core/sim/limits.h"

#include <format>

namespace carom {
namespace {

constexpr int maxControlCount = 60;
constexpr Range<double> viewSizeRange{0.001, 1e8};

/// Must run before other validation, so that a newer format is reported as such and not as unknown keys.
void validateVersion(const JsonNode& root) {
    const JsonNode versionNode = root["carom"];
    if (!versionNode)
        versionNode.throwError(
            JsonNode::tr("missing required key; expected the format version, as in \"carom\": %1").arg(formatVersion));
    if (const int fileVersion = versionNode.readInt(1, std::numeric_limits<int>::max()); fileVersion > formatVersion)
        versionNode.throwError(
            JsonNode::tr("format version %1 is from a newer Carom; the latest supported version is %2")
                .arg(fileVersion)
                .arg(formatVersion));
}

void validateKeys(const JsonNode& root) {
    JsonNode::Keys keys = collectSceneKeys();
    keys.insert(keys.end(), {"carom",  "title",    "text",   "try",      "answers", "controls",       "overlays",
                             "offer",  "click",    "add",    "why",      "plot",    "compare",        "select",
                             "loop",   "pace",     "inputs", "frame",    "states",  "pixelsPerMetre", "instruments",
                             "trials", "headline", "view",   "bookmarks"});
    for (const auto& [key, flag] : chapterFlags)
        keys.push_back(key);
    root.validateKeys(keys);
}

OverlayFlags readOverlays(const JsonNode& node) {
    OverlayFlags overlays;
    node.visitItems(overlayEntries.size(),
                    [&](const JsonNode& item) { overlays.bits.set(item.readEnumIndex(overlayEntries)); });
    return overlays;
}

Viewport readViewport(const JsonNode& node) {
    node.validateKeys({"centre", "size", "follow"});
    return {Box{node["centre"].readVec2(coordinateRange), node["size"].readVec2(viewSizeRange) / 2},
            node["follow"] && node["follow"].readBool()};
}

void readChapterText(const JsonNode& root, Chapter& chapter) {
    if (const JsonNode titleNode = root["title"])
        chapter.title = titleNode.readString(maxTitleLength);
    if (const JsonNode headlineNode = root["headline"])
        chapter.headline = headlineNode.readString(maxTitleLength);
    if (const JsonNode textNode = root["text"])
        chapter.description = textNode.readString(maxTextLength);
    root["try"].visitItems(maxSuggestionCount,
                           [&](const JsonNode& item) { chapter.suggestions << item.readString(maxTextLength); });
    root["answers"].visitItems(maxSuggestionCount,
                               [&](const JsonNode& item) { chapter.answers << item.readString(maxTextLength); });
}

void readPresentation(const JsonNode& root, Chapter& chapter) {
    root["controls"].visitItems(maxControlCount,
                                [&](const JsonNode& item) { chapter.controls.push_back(readControl(item)); });
    chapter.visibleOverlays = readOverlays(root["overlays"]);
    chapter.availableOverlays.bits = chapter.visibleOverlays.bits | readOverlays(root["offer"]).bits;
    for (const auto& [key, flag] : chapterFlags)
        chapter.*flag = root[key] && root[key].readBool();
    if (const JsonNode clickNode = root["click"])
        chapter.clickAction = static_cast<ClickAction>(clickNode.readEnumIndex(clickActionEntries));
    if (const JsonNode spawnerNode = root["add"])
        chapter.clickSpawner = readSpawner(spawnerNode);
    chapter.clickSpawner.count = chapter.clickSpawner.count.value_or(1);
    if (const JsonNode topicNode = root["why"])
        chapter.topic = static_cast<Topic>(topicNode.readEnumIndex(topicEntries));
    if (const JsonNode plotNode = root["plot"])
        chapter.initialPlot = static_cast<PlotType>(plotNode.readEnumIndex(plotTypeEntries));
    if (const JsonNode comparisonRuleNode = root["compare"])
        chapter.comparisonRule =
            static_cast<CollisionRule>(comparisonRuleNode.readEnumIndex(getSceneParameter(u"rule").choices));
    if (const JsonNode selectionNode = root["select"])
        chapter.initialBodyId = selectionNode.readInt(1, maxBodyId);
    if (const JsonNode viewNode = root["view"])
        chapter.viewport = readViewport(viewNode);
    chapter.bookmarks = readBookmarks(root["bookmarks"]);
    if (const JsonNode loopNode = root["loop"])
        chapter.loopFrame = loopNode.readInt(0, limits::maxFrameCount);
    if (const JsonNode speedNode = root["pace"]) {
        chapter.playbackSpeed = speedNode.readNumber({playbackSpeeds.front(), playbackSpeeds.back()});
        if (!std::ranges::contains(playbackSpeeds, chapter.playbackSpeed))
            speedNode.throwMismatch(
                JsonNode::tr("one of %1").arg(QString::fromStdString(std::format("{}", playbackSpeeds))));
    }
}

} // namespace

SceneFile readSceneFile(const QJsonObject& json) {
    const JsonNode root(json);
    validateVersion(root);
    validateKeys(root);
    // Not one nested aggregate initializer: GCC 16 destroys the scene twice if a later member's initializer throws.
    SceneFile sceneFile;
    sceneFile.chapter.scene = readScene(root);
    sceneFile.inputs = readInputs(root["inputs"]);
    validateInputCapacity(root["inputs"], sceneFile.chapter.scene, sceneFile.inputs);
    readChapterText(root, sceneFile.chapter);
    readPresentation(root, sceneFile.chapter);
    readLab(root, sceneFile.chapter);
    if (const JsonNode frameNode = root["frame"])
        sceneFile.frame = frameNode.readInt(0, limits::maxFrameCount);
    readCheckpoints(root, sceneFile);
    return sceneFile;
}

} // namespace carom
