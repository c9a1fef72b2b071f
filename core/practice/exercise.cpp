#include "core/practice/exercise.h"

#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/practice/exercise_file.h"
#include "core/practice/limits.h"

#include <ranges>

namespace carom::practice {
namespace {

Exercise loadBuiltInExercise(const ExerciseSpec& spec) {
    Exercise exercise =
        parseExercise(readTextFile(QStringLiteral(":/exercises/%1.json").arg(spec.id), maxSourceFileBytes), spec);
    exercise.title = translateCourseText(exercise.title);
    exercise.task = translateCourseText(exercise.task);
    std::ranges::transform(exercise.hints, exercise.hints.begin(), translateCourseText);
    return exercise;
}

} // namespace

QStringList Exercise::getParameterNames() const {
    if (spec.hasScene())
        return spec.makeArguments(spec.defaultCase) | std::views::transform(&NamedArgument::name) |
               std::ranges::to<QStringList>();
    return argumentRanges | std::views::transform(&ArgumentRange::name) | std::ranges::to<QStringList>();
}

QString Exercise::formatEmptyFunction() const {
    return QStringLiteral("function %1(%2) {\n  \n}").arg(spec.functionName, getParameterNames().join(", "));
}

const std::vector<Exercise>& getExercises() {
    static const std::vector<Exercise> exercises =
        std::array{createHitSpecs(), createMotionSpecs(), createBounceSpecs()} | std::views::join |
        std::views::transform(loadBuiltInExercise) | std::ranges::to<std::vector>();
    return exercises;
}

const Exercise* findExercise(const QString& id) {
    const auto found =
        std::ranges::find_if(getExercises(), [&id](const Exercise& exercise) { return id == exercise.spec.id; });
    return found == getExercises().end() ? nullptr : &*found;
}

} // namespace carom::practice
