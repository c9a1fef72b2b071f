#pragma once

#include "core/practice/exercise_spec.h"
#include "core/sim/scene.h"

#include <QStringList>

namespace carom::practice {

/// The values that an exercise file allows for one argument.
struct ArgumentRange {
    enum class Type : std::uint8_t { Number, Integer, Vector };

    QString name;
    Type type = Type::Number;
    Range<double> range; ///< Inclusive. For a vector, of each component.
};

/// An exercise's text and code. Its cases come from `spec` if that has a scene, and otherwise from `argumentRanges`.
struct Exercise {
    ExerciseSpec spec;
    QString title;
    QStringList chapterIds;
    QString task; ///< Markdown, as is each of `hints`.
    QStringList hints;
    QString starterCode;
    QString modelAnswer;
    std::vector<ArgumentRange> argumentRanges;

    QStringList getParameterNames() const;
    /// Returns a function with the parameters and an empty body.
    QString formatEmptyFunction() const;
};

/// Returns the built-in exercises in course order. They are loaded on the first call and live until the program exits.
const std::vector<Exercise>& getExercises();

/// Returns the element of `getExercises()` with this `id`, or null if there is none.
const Exercise* findExercise(const QString& id);

} // namespace carom::practice
