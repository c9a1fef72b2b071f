#include "app/command.h"
#include "app/output.h"
#include "app/sketch_arguments.h"
#include "core/lesson/display_text.h"
#include "core/source/run_csv.h"
#include "ui/export/sketch_export.h"

#include <utility>

namespace carom {
namespace {

constexpr int maxFrameCount = 1'000'000'000;

void declareArguments(Arguments& arguments) {
    arguments.addSource(true);
    arguments.addOptions(
        {{"frames", Arguments::tr("How many steps to take."), "N"},
         {"every", Arguments::tr("Prints only every Kth frame, and the last."), "K"},
         {"events", Arguments::tr("Prints the collisions instead of the states.")},
         {"columns",
          Arguments::tr(
              "The columns of the states, from frame, time, body, name, x, y, vx, vy, speed, mass, px, py and energy."),
          "LIST"},
         {"units",
          Arguments::tr("\"si\" for metres, seconds, kilograms and joules, by the scene's pixelsPerMetre. The default "
                        "is \"px\"."),
          "UNITS"},
         {"watch", Arguments::tr("Prints this expression instead of all of a sketch's variables. May be repeated."),
          "EXPRESSION"}});
    arguments.addCsvDialectOption();
    addSketchOptions(arguments);
}

void runSketch(const Arguments& arguments, int frameCount, int frameStride) {
    SketchExport request{.recording = loadSketch(arguments), .messageHandler = printSketchMessage};
    request.recording.frame = frameCount;
    writeOutput([&](QIODevice& out) {
        writeSketchCsv(request, out, arguments.values("watch"), frameStride, arguments.getCsvDialect());
    });
}

RunCsvFormat parseFormat(const Arguments& arguments, const Chapter& chapter) {
    RunCsvFormat format{.dialect = arguments.getCsvDialect()};
    if (const QString unitsName = arguments.value("units").toLower(); unitsName == u"si") {
        if (!chapter.units.isSi())
            throw UsageError(
                Arguments::tr("--units si: the scene has no pixelsPerMetre; add it, as in --set pixelsPerMetre=100"));
        format.units = chapter.units;
    } else if (arguments.isSet("units") && unitsName != u"px") {
        throw UsageError(Arguments::tr("--units: expected \"si\" or \"px\", got \"%1\"").arg(arguments.value("units")));
    }
    if (!arguments.isSet("columns"))
        return format;
    if (arguments.isSet("events"))
        throw UsageError(Arguments::tr("--columns does not apply to --events"));
    const auto columns = parseStateColumns(arguments.value("columns"));
    if (!columns)
        throw UsageError(Arguments::tr("--columns: %1").arg(columns.error()));
    format.columns = *columns;
    return format;
}

void executeRunCommand(const Arguments& arguments) {
    arguments.requireOperands(1, 1);
    const int frameCount = arguments.parseIntegerOption("frames", {0, maxFrameCount});
    const int frameStride = arguments.parseIntegerOption("every", {1, maxFrameCount}, 1);
    if (hasSketchSource(arguments, {"set", "events", "columns", "units"}))
        return runSketch(arguments, frameCount, frameStride);
    const SceneFile sceneFile = arguments.loadSource();
    const RunCsvFormat format = parseFormat(arguments, sceneFile.chapter);
    Replay replay = Replay::fromStart(buildWorld(sceneFile.chapter.scene), sceneFile.inputs, {}, sceneFile.checkpoints);

    bool hasWarned = false;
    const ProgressCallback printWarnings = [&](int frame) {
        if (replay.getLog().warning && !std::exchange(hasWarned, true))
            printError(Arguments::tr("frame %1: %2")
                           .arg(frame)
                           .arg(DisplayText::formatWarning(replay.getLog().warning, replay.getWorld())));
        if (replay.getLog().omittedImpactCount > 0 && arguments.isSet("events"))
            printError(
                Arguments::tr(
                    "frame %1: %2 more impacts are not listed; under the exact rule, a smaller dt lists them all")
                    .arg(frame)
                    .arg(replay.getLog().omittedImpactCount));
        return true;
    };
    writeOutput([&](QIODevice& out) {
        if (arguments.isSet("events"))
            writeImpactsCsv(out, replay, sceneFile.inputs, frameCount, printWarnings, format);
        else
            writeStatesCsv(out, replay, sceneFile.inputs, frameCount, frameStride, printWarnings, format);
    });
}

} // namespace

const Command runCommand{
    "run", QT_TRANSLATE_NOOP("Arguments", "Prints a scene's states or collisions, or a sketch's variables, as CSV."),
    Command::ApplicationType::OffscreenForSketch, declareArguments, executeRunCommand};

} // namespace carom
