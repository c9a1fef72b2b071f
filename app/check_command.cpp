#include "app/command.h"
#include "app/output.h"
#include "core/practice/class_grading.h"
#include "core/practice/exercise_file.h"

#include <QFileInfo>

namespace carom {
namespace {

using namespace practice;

void declareArguments(Arguments& arguments) {
    arguments.addExercise();
    arguments.addPositionalArgument("PATH...", Arguments::tr("The students' .js or .caromanswers files, or directories "
                                                             "of them."));
    arguments.addOption({"exercise",
                         Arguments::tr("With the EXERCISE \"all\", also grades this exercise file. May be repeated."),
                         "FILE"});
    arguments.addCsvDialectOption();
}

/// A name that is neither an id nor like a path is a usage error, which lists the ids.
Exercise loadExercise(const Arguments& arguments) {
    const QString name = arguments.positionalArguments().first();
    const bool isPath = !findExercise(name) && (QFileInfo(name).isFile() || name.contains(u'.'));
    return isPath ? loadExerciseFile(name) : arguments.getExercise();
}

std::vector<Exercise> loadAllExercises(const Arguments& arguments) {
    std::vector<Exercise> exercises = getExercises();
    for (const QString& path : arguments.values("exercise")) {
        Exercise exercise = loadExerciseFile(path);
        if (std::ranges::any_of(exercises, [&](const Exercise& other) { return other.spec.id == exercise.spec.id; }))
            throw FileError(Arguments::tr("%1: id: another exercise has the id \"%2\"").arg(path, exercise.spec.id));
        exercises.push_back(std::move(exercise));
    }
    return exercises;
}

void executeCheckCommand(const Arguments& arguments) {
    const QStringList operands = arguments.requireOperands(2, std::numeric_limits<int>::max());
    const bool isTable = operands.first() == u"all";
    if (!isTable && arguments.isSet("exercise"))
        throw UsageError(Arguments::tr("--exercise requires the EXERCISE \"all\""));
    ClassGrades grades{isTable ? loadAllExercises(arguments) : std::vector{loadExercise(arguments)}};
    for (const QString& path : operands.mid(1))
        grades.submissions.append_range(Submission::loadAll(path));
    if (isTable) {
        grades.removeUnansweredExercises();
        std::ranges::for_each(grades.listUngradedAnswers(), printError);
    } else {
        grades.defaultExerciseId = grades.exercises.front().spec.id;
    }
    grades.gradeAll();
    const CsvDialect dialect = arguments.getCsvDialect();
    writeOutput([&](QIODevice& device) {
        device.write(isTable ? grades.formatTableCsv(dialect) : grades.formatResultCsv(dialect));
    });

    QStringList readErrors;
    for (const Submission& submission : grades.submissions)
        if (!submission.readError.isEmpty())
            readErrors << submission.readError;
    if (!readErrors.isEmpty())
        throw FileError(readErrors.join(u'\n'));
}

} // namespace

const Command checkCommand{"check", QT_TRANSLATE_NOOP("Arguments", "Marks students' answers to exercises, as CSV."),
                           Command::ApplicationType::Core, declareArguments, executeCheckCommand};

} // namespace carom
