#include "core/io/bookmark_json.h"

#include "core/sim/limits.h"

namespace carom {

Bookmarks readBookmarks(const JsonNode& node) {
    Bookmarks bookmarks;
    node.visitItems(maxBookmarkCount, [&](const JsonNode& item) {
        item.validateKeys({"frame", "name"});
        const int frame = item["frame"].readInt(0, limits::maxFrameCount);
        if (!bookmarks.emplace(frame, item["name"].readString(maxBookmarkNameLength)).second)
            item.throwError(JsonNode::tr("frame %1 already has a bookmark").arg(frame));
    });
    return bookmarks;
}

QJsonArray serializeBookmarks(const Bookmarks& bookmarks) {
    QJsonArray array;
    for (const auto& [frame, name] : bookmarks)
        array.append(QJsonObject{{"frame", frame}, {"name", name}});
    return array;
}

} // namespace carom
