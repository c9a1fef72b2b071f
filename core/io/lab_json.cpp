#include "core/io/lab_json.h"

namespace carom {
namespace {

/// A run can produce values far past the limits on input.
constexpr Range<double> measuredRange{-1e100, 1e100};
constexpr Range<double> nonNegativeRange{0, measuredRange.max};
constexpr int maxLabelLength = 1000;
constexpr std::array participantKeys{"first", "second"};

CollisionRecord readCollision(const JsonNode& node) {
    node.validateKeys({"bodies", "time", "restitution", "impulse", "first", "second"});
    CollisionRecord record;
    record.label = node["bodies"].readString(maxLabelLength);
    record.time = node["time"].readNumber(measuredRange);
    record.restitution = node["restitution"].readNumber({0, 1});
    record.impulse = node["impulse"].readNumber(measuredRange);
    for (auto [key, participant] : std::views::zip(participantKeys, record.participants)) {
        const JsonNode item = node[key];
        item.validateKeys({"mass", "before", "after"});
        participant = {item["mass"].readNumber(nonNegativeRange), item["before"].readVec2(measuredRange),
                       item["after"].readVec2(measuredRange)};
    }
    return record;
}

QJsonObject serializeCollision(const CollisionRecord& record) {
    QJsonObject json{{"bodies", record.label},
                     {"time", record.time},
                     {"restitution", record.restitution},
                     {"impulse", record.impulse}};
    for (const auto [key, participant] : std::views::zip(participantKeys, record.participants))
        json[key] = QJsonObject{{"mass", participant.mass},
                                {"before", toJson(participant.velocityBefore)},
                                {"after", toJson(participant.velocityAfter)}};
    return json;
}

Instruments readInstruments(const JsonNode& node) {
    node.validateKeys({"ruler", "protractor", "stopwatch"});
    Instruments instruments;
    if (const JsonNode ruler = node["ruler"]) {
        ruler.validateKeys({"from", "to"});
        instruments.ruler = {ruler["from"].readVec2(coordinateRange), ruler["to"].readVec2(coordinateRange)};
    }
    if (const JsonNode protractor = node["protractor"]) {
        protractor.validateKeys({"centre", "base", "arm"});
        instruments.protractor = {protractor["centre"].readVec2(coordinateRange),
                                  protractor["base"].readNumber(arcAngleRange),
                                  protractor["arm"].readNumber(arcAngleRange)};
    }
    if (const JsonNode stopwatch = node["stopwatch"]) {
        stopwatch.validateKeys({"start", "stop"});
        const double startTime = stopwatch["start"].readNumber(nonNegativeRange);
        instruments.stopwatch.startTime = startTime;
        if (const JsonNode stopNode = stopwatch["stop"])
            instruments.stopwatch.stopTime = stopNode.readNumber({startTime, measuredRange.max});
    }
    return instruments;
}

QJsonObject serializeInstruments(const Instruments& instruments) {
    const auto& [ruler, protractor, stopwatch] = instruments;
    QJsonObject json;
    if (ruler)
        json["ruler"] = QJsonObject{{"from", toJson(ruler->front())}, {"to", toJson(ruler->back())}};
    if (protractor)
        json["protractor"] = QJsonObject{
            {"centre", toJson(protractor->center)}, {"base", protractor->baseAngle}, {"arm", protractor->armAngle}};
    if (stopwatch.stopTime)
        json["stopwatch"] = QJsonObject{{"start", *stopwatch.startTime}, {"stop", *stopwatch.stopTime}};
    else if (stopwatch.startTime)
        json["stopwatch"] = QJsonObject{{"start", *stopwatch.startTime}};
    return json;
}

} // namespace

void readLab(const JsonNode& root, Chapter& chapter) {
    if (const JsonNode scaleNode = root["pixelsPerMetre"])
        chapter.units.pixelsPerMeter = scaleNode.readNumber({Units::minPixelsPerMeter, Units::maxPixelsPerMeter});
    if (const JsonNode instrumentsNode = root["instruments"])
        chapter.instruments = readInstruments(instrumentsNode);
    root["trials"].visitItems(maxTrialCount, [&](const JsonNode& trialNode) {
        Trial& trial = chapter.trials.emplace_back();
        trialNode.visitItems(maxTrialCollisionCount,
                             [&](const JsonNode& item) { trial.push_back(readCollision(item)); });
    });
}

void writeLab(const Chapter& chapter, QJsonObject& root) {
    if (chapter.units.isSi())
        root["pixelsPerMetre"] = chapter.units.pixelsPerMeter;
    if (chapter.instruments != Instruments{})
        root["instruments"] = serializeInstruments(chapter.instruments);
    QJsonArray trials;
    for (const Trial& trial : chapter.trials) {
        QJsonArray records;
        for (const CollisionRecord& record : trial)
            records.append(serializeCollision(record));
        trials.append(records);
    }
    if (!trials.isEmpty())
        root["trials"] = trials;
}

} // namespace carom
