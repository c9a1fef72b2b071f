#include "core/practice/class_grading.h"

#include "core/io/json_node.h"
#include "core/practice/grading.h"

#include <atomic>
#include <set>
#include <thread>

namespace carom::practice {
namespace {

std::vector<TestSuite> buildTestSuites(const std::vector<Exercise>& exercises, const StopCondition& shouldStop) {
    std::vector<TestSuite> suites;
    for (const Exercise& exercise : exercises) {
        try {
            suites.push_back(buildTestSuite(exercise, shouldStop));
        } catch (const FileError& error) {
            throw FileError(exercise.spec.id + ": " + error.message);
        }
    }
    return suites;
}

ClassGrades::Row gradeSubmission(const ClassGrades& grades, const Submission& submission,
                                 const std::vector<TestSuite>& suites, AnswerWorker& worker) {
    const GradeReport missingReport = GradeReport::makeError(
        submission.readError.isEmpty() ? ClassGrades::tr("No answer was handed in.") : submission.readError);
    ClassGrades::Row row;
    for (const Exercise& exercise : grades.exercises) {
        const std::optional<QString> code = grades.findCode(submission, exercise);
        row.push_back(code && !worker.shouldStop() ? gradeCode(exercise, suites[row.size()], *code, worker)
                                                   : missingReport);
    }
    return row;
}

} // namespace

std::optional<QString> ClassGrades::findCode(const Submission& submission, const Exercise& exercise) const {
    if (submission.answers.contains(exercise.spec.id))
        return submission.answers[exercise.spec.id];
    return exercise.spec.id == defaultExerciseId ? submission.defaultCode : std::nullopt;
}

void ClassGrades::removeUnansweredExercises() {
    std::erase_if(exercises, [this](const Exercise& exercise) {
        return std::ranges::none_of(
            submissions, [&](const Submission& submission) { return findCode(submission, exercise).has_value(); });
    });
}

QStringList ClassGrades::listUngradedAnswers() const {
    QStringList warnings;
    std::set<QString> unknownIds;
    for (const Submission& submission : submissions) {
        unknownIds.insert(submission.answers.keyBegin(), submission.answers.keyEnd());
        if (submission.defaultCode && defaultExerciseId.isEmpty())
            warnings << tr("%1 is not graded, because its name does not say which exercise it answers.")
                            .arg(submission.path);
    }
    for (const Exercise& exercise : exercises)
        unknownIds.erase(exercise.spec.id);
    for (const QString& id : unknownIds)
        warnings << tr("The answers to %1 are not graded, because no open exercise has that id.").arg(quoteText(id));
    return warnings;
}

void ClassGrades::gradeAll(const StopCondition& shouldStop, const RowHandler& handleRow) {
    const std::vector<TestSuite> suites = buildTestSuites(exercises, shouldStop);
    rows.assign(submissions.size(), {});
    std::atomic_size_t nextIndex = 0;
    const auto gradeRemaining = [&] {
        AnswerWorker worker{shouldStop};
        for (std::size_t index = nextIndex++; index < submissions.size(); index = nextIndex++) {
            Row row = gradeSubmission(*this, submissions[index], suites, worker);
            if (shouldStop())
                return;
            rows[index] = std::move(row);
            if (handleRow)
                handleRow(index, rows[index]);
        }
    };
    std::vector<std::jthread> threads;
    while (threads.size() < std::min<std::size_t>(rows.size(), std::max(std::thread::hardware_concurrency(), 1U)))
        threads.emplace_back(gradeRemaining);
}

int ClassGrades::computeMeanScore(const Row& row) {
    const int total = std::ranges::fold_left(row | std::views::transform(&GradeReport::computeScore), 0, std::plus());
    return total / std::max(static_cast<int>(row.size()), 1);
}

} // namespace carom::practice
