#pragma once

#include "core/frame/stop_condition.h"
#include "core/io/csv.h"
#include "core/practice/exercise.h"
#include "core/practice/grade_report.h"
#include "core/practice/submission.h"

namespace carom::practice {

/// The table of students by exercises.
struct ClassGrades {
    Q_DECLARE_TR_FUNCTIONS(ClassGrades)

public:
    /// One report for each exercise, or none while the student is not graded.
    using Row = std::vector<GradeReport>;
    using RowHandler = std::function<void(std::size_t studentIndex, const Row& row)>;

    std::vector<Exercise> exercises;
    std::vector<Submission> submissions;
    QString defaultExerciseId; ///< What a `Submission::defaultCode` answers. May be empty.
    std::vector<Row> rows;     ///< One for each submission, once grading has started.

    std::optional<QString> findCode(const Submission& submission, const Exercise& exercise) const;
    void removeUnansweredExercises();
    /// Returns a warning for each id that has answers but is not in `exercises`, and for a script with no exercise.
    QStringList listUngradedAnswers() const;

    /// Fills `rows`, on a thread for each core. Those threads also call
    /// `handleRow`, if it is set. Throws `FileError` if a model answer fails.
    void gradeAll(const StopCondition& shouldStop = {}, const RowHandler& handleRow = {});

    /// Returns the mean score of a graded `row`, rounded down.
    static int computeMeanScore(const Row& row);
    /// Returns `file,result,reason,example,score` for the first exercise.
    QByteArray formatResultCsv(const CsvDialect& dialect) const;
    /// Returns each graded student's scores, their mean, and then the first failing case of each exercise.
    QByteArray formatTableCsv(const CsvDialect& dialect) const;
};

} // namespace carom::practice
