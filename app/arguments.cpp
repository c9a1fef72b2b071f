#include "app/arguments.h"

#include "app/output.h"
#include "core/io/catalog.h"
#include "core/io/file_error.h"
#include "core/io/json_keys.h"
#include "core/lesson/capacity.h"
#include "core/timeline/replay.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace carom {
namespace {

/// Parses `text` as a JSON value, or as an array if it is comma-separated JSON values. Anything else is a string, so
/// that it needs no shell quoting.
QJsonValue parseOverrideValue(const QString& text) {
    const QJsonArray items = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    if (items.isEmpty())
        return text;
    return items.size() == 1 ? items.first() : QJsonValue(items);
}

bool isRandomlyPlacedSpawn(const TimedInput& timedInput) {
    const auto* spawn = std::get_if<input::SpawnBodies>(&timedInput.input);
    return spawn && !spawn->spawner->position;
}

/// Prints a warning for each spawn input through `lastFrame` that lacks free space. Free space depends on the bodies'
/// positions, so this replays the run as far as the last such input.
void printFreeSpaceWarnings(const SceneFile& sceneFile, int lastFrame) {
    const auto inputs = std::span(sceneFile.inputs).first(countInputsThrough(sceneFile.inputs, lastFrame));
    const auto lastSpawn = std::ranges::find_last_if(inputs, isRandomlyPlacedSpawn);
    if (lastSpawn.empty())
        return;
    Replay replay(buildWorld(sceneFile.chapter.scene));
    for (const TimedInput& timedInput : std::span(inputs.begin(), lastSpawn.begin() + 1)) {
        const auto& [frame, input] = timedInput;
        while (replay.getWorld().frame < frame)
            replay.stepForward({});
        if (const auto result = checkFreeSpace(replay.getWorld(), input); !result)
            printError(Arguments::tr("frame %1: %2").arg(frame).arg(result.error()));
        replay.applyToWorld({&timedInput, 1});
    }
}

QString formatExerciseIds() {
    QStringList ids;
    for (const practice::Exercise& exercise : practice::getExercises())
        ids << exercise.spec.id;
    return ids.join(", ");
}

} // namespace

void Arguments::addSource(bool allowsSketch) {
    addPositionalArgument("SOURCE", allowsSketch ? tr("A scene file, a chapter id from \"carom list\", or a sketch: a "
                                                      ".js, .html or .zip file, or a directory.")
                                                 : tr("A scene file, or a chapter id from \"carom list\"."));
    addOption({"set", tr("Overrides a top-level key of the scene. May be repeated."), "KEY=VALUE"});
}

SceneFile Arguments::loadSource() const {
    SceneFile sceneFile = loadSourceWithOverrides();
    if (!sceneFile.loadWarning.isEmpty())
        printError(sceneFile.loadWarning);
    const auto readFrameOption = [this](const QString& option, int defaultValue) {
        return optionNames().contains(option) ? std::clamp(value(option).toInt(), 0, limits::maxFrameCount)
                                              : defaultValue;
    };
    printFreeSpaceWarnings(sceneFile, readFrameOption("frame", sceneFile.frame) + readFrameOption("frames", 0));
    return sceneFile;
}

SceneFile Arguments::loadSourceWithOverrides() const {
    QJsonObject overrides;
    for (const QString& assignment : values("set")) {
        if (assignment.indexOf(u'=') < 1)
            throw UsageError(tr("--set: expected KEY=VALUE, got \"%1\"").arg(assignment));
        replaceMember(overrides, assignment.section(u'=', 0, 0), parseOverrideValue(assignment.section(u'=', 1)));
    }
    const QString source = positionalArguments().first();
    try {
        return carom::loadSource(source, overrides);
    } catch (const FileError& error) {
        if (overrides.isEmpty())
            throw;
        // Throws `FileError` if the source is invalid without the overrides; otherwise `--set` caused the error.
        carom::loadSource(source);
        throw UsageError(tr("--set: %1").arg(error.message));
    }
}

void Arguments::addCsvDialectOption() {
    addOption({"decimal-comma", tr("Writes a decimal comma, and \";\" between fields.")});
}

CsvDialect Arguments::getCsvDialect() const {
    return isSet("decimal-comma") ? CsvDialect::makeDecimalComma() : CsvDialect{};
}

void Arguments::addExercise() {
    addPositionalArgument("EXERCISE", tr("An exercise file, \"all\", or one of: %1.").arg(formatExerciseIds()));
}

const practice::Exercise& Arguments::getExercise() const {
    const QString id = positionalArguments().first();
    const practice::Exercise* exercise = practice::findExercise(id);
    if (!exercise)
        throw UsageError(tr("unknown exercise \"%1\"; expected one of: %2").arg(id, formatExerciseIds()));
    return *exercise;
}

QStringList Arguments::requireOperands(int minCount, int maxCount) const {
    QStringList operands = positionalArguments();
    if (operands.size() < minCount)
        throw UsageError(tr("too few arguments: expected at least %1, got %2").arg(minCount).arg(operands.size()));
    if (operands.size() > maxCount)
        throw UsageError(tr("unexpected argument \"%1\"").arg(operands[maxCount].trimmed()));
    return operands;
}

int Arguments::parseIntegerOption(const QString& option, Range<int> range, std::optional<int> defaultValue) const {
    if (!isSet(option) && !defaultValue)
        throw UsageError(tr("missing required option --%1").arg(option));
    if (!isSet(option))
        return *defaultValue;
    bool isNumber = false;
    const int number = value(option).toInt(&isNumber);
    if (!isNumber || number < range.min || number > range.max)
        throw UsageError(
            tr("--%1: expected an integer from %2 to %3, got \"%4\"")
                .arg(option, QString::number(range.min), QString::number(range.max), value(option).trimmed()));
    return number;
}

} // namespace carom
