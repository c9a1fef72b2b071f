#include "core/sketch/input_json.h"

#include "core/sim/limits.h"

namespace carom {
namespace {

constexpr int maxKeyLength = 20;
constexpr Range<double> pointerRange{-1e6, 1e6};
constexpr std::array typeEntries{EnumEntry{"mousemove"}, EnumEntry{"mousedown"}, EnumEntry{"mouseup"},
                                 EnumEntry{"wheel"},     EnumEntry{"keydown"},   EnumEntry{"keyup"},
                                 EnumEntry{"control"}};

} // namespace

QJsonObject readSketchEvent(const JsonNode& node, const char* timeKey) {
    const QString type = typeEntries[node["type"].readEnumIndex(typeEntries)].key;
    QJsonObject event{{timeKey, node[timeKey].readInt(0, limits::maxFrameCount)}, {"type", type}};
    if (type.startsWith(u"key")) {
        node.validateKeys({timeKey, "type", "key"});
        event["key"] = node["key"].readString(maxKeyLength);
    } else if (type == u"control") {
        node.validateKeys({timeKey, "type", "control", "value"});
        event["control"] = node["control"].readInt(1, std::numeric_limits<int>::max());
        event["value"] = node["value"].readString(maxControlValueLength);
    } else {
        node.validateKeys({timeKey, "type", "x", "y", type == u"wheel" ? "deltaY" : "button"});
        if (node["x"] || node["y"] || type == u"mousemove")
            for (const char* key : {"x", "y"})
                event[key] = node[key].readNumber(pointerRange);
        if (type == u"wheel")
            event["deltaY"] = node["deltaY"].readNumber(pointerRange);
        else if (const JsonNode buttonNode = node["button"])
            event["button"] = buttonNode.readInt(0, 2);
    }
    return event;
}

} // namespace carom
