#include "core/io/scene_file_writer.h"

#include "core/io/body_json.h"
#include "core/io/bookmark_json.h"
#include "core/io/checkpoint_json.h"
#include "core/io/input_json.h"
#include "core/io/lab_json.h"
#include "core/io/parameter_json.h"
#include "core/io/scene_file_reader.h"
#include "core/io/scene_json.h"

namespace carom {
namespace {

QJsonArray toJson(const OverlayFlags& overlays) {
    QJsonArray array;
    for (std::size_t i = 0; i < overlayEntries.size(); ++i)
        if (overlays.bits[i])
            array.append(overlayEntries[i].key);
    return array;
}

QJsonObject serializePresentation(const Chapter& chapter) {
    QJsonArray controls;
    for (const ParameterControl& control : chapter.controls)
        controls.append(toJson(control));
    QJsonObject json{{"title", chapter.title},
                     {"headline", chapter.headline},
                     {"text", chapter.description},
                     {"try", QJsonArray::fromStringList(chapter.suggestions)},
                     {"answers", QJsonArray::fromStringList(chapter.answers)},
                     {"controls", controls},
                     {"overlays", toJson(chapter.visibleOverlays)},
                     {"offer", toJson(OverlayFlags{chapter.availableOverlays.bits & ~chapter.visibleOverlays.bits})},
                     {"click", getEnumKey(chapter.clickAction, clickActionEntries)},
                     {"add", toJson(chapter.clickSpawner)},
                     {"why", getEnumKey(chapter.topic, topicEntries)},
                     {"select", chapter.initialBodyId},
                     {"bookmarks", serializeBookmarks(chapter.bookmarks)},
                     {"loop", chapter.loopFrame},
                     {"pace", chapter.playbackSpeed}};
    for (const auto& [key, flag] : chapterFlags)
        json[key] = chapter.*flag;
    if (const auto& [region, followsSelection] = chapter.viewport; region)
        json["view"] = QJsonObject{{"centre", toJson(region->center)},
                                   {"size", toJson(region->halfExtents * 2)},
                                   {"follow", followsSelection}};
    if (chapter.initialPlot)
        json["plot"] = getEnumKey(*chapter.initialPlot, plotTypeEntries);
    if (chapter.comparisonRule)
        json["compare"] = getEnumEntry(*chapter.comparisonRule).key;
    return json;
}

} // namespace

QJsonObject toJson(const SceneFile& sceneFile) {
    QJsonObject root = serializePresentation(sceneFile.chapter);
    const QJsonObject defaults = serializePresentation({});
    for (auto entry = defaults.begin(); entry != defaults.end(); ++entry)
        if (root.value(entry.key()) == entry.value())
            root.remove(entry.key());

    root["carom"] = formatVersion;
    writeScene(sceneFile.chapter.scene, root);
    writeLab(sceneFile.chapter, root);
    if (!sceneFile.inputs.empty())
        root["inputs"] = toJson(sceneFile.inputs);
    if (sceneFile.frame > 0)
        root["frame"] = sceneFile.frame;
    writeCheckpoints(sceneFile.checkpoints, root);
    return root;
}

} // namespace carom
