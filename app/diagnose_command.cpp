#include "app/command.h"
#include "app/output.h"
#include "app/sketch_arguments.h"
#include "core/sim/limits.h"
#include "ui/sketch_source/class_diagnosis.h"

namespace carom {
namespace {

void declareArguments(Arguments& arguments) {
    arguments.addPositionalArgument("SKETCH...", Arguments::tr("Sketches, or directories of sketches."));
    arguments.addOption({"frames", Arguments::tr("How many frames to watch. The default is 600."), "N"});
    arguments.addCsvDialectOption();
    addSketchOptions(arguments);
}

void executeDiagnoseCommand(const Arguments& arguments) {
    QStringList sources;
    for (const QString& operand : arguments.requireOperands(1, std::numeric_limits<int>::max()))
        if (const QStringList members = Sketch::listClassSources(operand); members.isEmpty())
            sources << operand;
        else
            sources << members;
    const int lastFrame =
        arguments.parseIntegerOption("frames", {1, limits::maxFrameCount}, SketchDiagnosis::defaultFrameCount);
    SketchRecording defaults;
    applySketchOptions(arguments, defaults); // Throws for an invalid option here, and so not on another thread.
    const CsvDialect dialect = arguments.getCsvDialect();
    std::vector<QByteArray> rows(sources.size());
    const auto getSource = [&](std::size_t index) { return sources.at(static_cast<qsizetype>(index)); };
    ClassDiagnosis(
        rows.size(), lastFrame, [&](std::size_t index) { return loadSketch(arguments, getSource(index)); },
        [&](std::size_t index, const ClassDiagnosis::Result& result) {
            rows[index] = SketchDiagnosis::formatCsvRows(getSource(index), result.findings, dialect);
        })
        .waitUntilFinished();
    writeOutput([&](QIODevice& out) {
        out.write(SketchDiagnosis::formatCsvHeader(dialect));
        for (const QByteArray& row : rows)
            out.write(row);
    });
}

} // namespace

const Command diagnoseCommand{"diagnose",
                              QT_TRANSLATE_NOOP("Arguments", "Prints the bugs that sketches' behavior shows, as CSV."),
                              Command::ApplicationType::Offscreen, declareArguments, executeDiagnoseCommand};

} // namespace carom
