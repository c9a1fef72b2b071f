#include "core/source/run_csv.h"

#include "core/lesson/display_text.h"
#include "core/source/csv_writer.h"

#include <limits>

namespace carom {
namespace {

void addStateRow(CsvWriter& writer, const World& world, const Body& body, const RunCsvFormat& format) {
    const BodyMotion motion = BodyMotion::fromBody(body);
    for (const StateColumn& column : format.columns) {
        switch (column.kind) {
        case StateColumn::Kind::Frame: writer.addNumber(world.frame); break;
        case StateColumn::Kind::Time: writer.addNumber(format.units.toDisplay(world.time, dimensions::time)); break;
        case StateColumn::Kind::BodyId: writer.addNumber(body.id); break;
        case StateColumn::Kind::Name: writer.addText(escapeCsvField(DisplayText::formatName(body))); break;
        case StateColumn::Kind::Quantity:
            writer.addNumber(format.units.toDisplay(column.quantity->computeValue(motion), column.quantity->dimension));
        }
    }
    writer.endRow();
}

void addImpactRow(CsvWriter& writer, const Impact& impact, const Units& units) {
    static constexpr std::array kindFields{"", "", "border", "wall", "tile"};
    writer.addNumber(units.toDisplay(impact.time, dimensions::time));
    writer.addNumber(impact.bodyId);
    if (impact.other.isBody())
        writer.addNumber(impact.other.index);
    else
        writer.addText(kindFields[static_cast<std::size_t>(impact.other.kind)]);
    const Vec2 point = units.toDisplay(impact.point, dimensions::length);
    for (const double number :
         {point.x, point.y, impact.normal.x, impact.normal.y, units.toDisplay(impact.impulse, dimensions::momentum)})
        writer.addNumber(number);
    writer.endRow();
}

template <class AddRows>
bool writeReplayRows(CsvWriter& writer, Replay& replay, const InputLog& inputs, int lastFrame,
                     const ProgressCallback& progressCallback, AddRows addRows) {
    addRows();
    while (replay.getWorld().frame < lastFrame && writer.isWritable()) {
        replay.stepForward(inputs);
        addRows();
        if (progressCallback && !progressCallback(replay.getWorld().frame))
            return false;
    }
    writer.flushBuffer();
    return true;
}

} // namespace

bool writeStatesCsv(QIODevice& device, Replay& replay, const InputLog& inputs, int lastFrame, int frameInterval,
                    const ProgressCallback& progressCallback, const RunCsvFormat& format) {
    CsvWriter writer(device, format.dialect);
    for (const StateColumn& column : format.columns)
        writer.addText(column.key);
    writer.endRow();
    return writeReplayRows(writer, replay, inputs, lastFrame, progressCallback, [&] {
        const World& world = replay.getWorld();
        if (world.frame % frameInterval == 0 || world.frame == lastFrame)
            for (const Body& body : world.bodies)
                addStateRow(writer, world, body, format);
        // No row is due before the next multiple of `frameInterval`.
        const int remainingFrames = std::min(frameInterval - world.frame % frameInterval, lastFrame - world.frame);
        replay.skipToCheckpoint(inputs, world.frame + remainingFrames - 1);
    });
}

bool writeImpactsCsv(QIODevice& device, Replay& replay, const InputLog& inputs, int lastFrame,
                     const ProgressCallback& progressCallback, const RunCsvFormat& format) {
    CsvWriter writer(device, format.dialect);
    for (const char* key : {"time", "body", "other", "x", "y", "nx", "ny", "impulse"})
        writer.addText(key);
    writer.endRow();
    return writeReplayRows(writer, replay, inputs, lastFrame, progressCallback, [&] {
        std::span entries(replay.getLog().sensorEntries);
        const auto addEntriesUntil = [&](double time) {
            for (; !entries.empty() && entries.front().time <= time; entries = entries.subspan(1)) {
                const SensorEntry& entry = entries.front();
                addImpactRow(writer, {entry.time, entry.bodyId, EntityRef::fromBody(entry.sensorId), entry.position},
                             format.units);
            }
        };
        for (const Impact& impact : replay.getLog().impacts) {
            addEntriesUntil(impact.time);
            addImpactRow(writer, impact, format.units);
        }
        addEntriesUntil(std::numeric_limits<double>::infinity());
    });
}

} // namespace carom
