#pragma once

#include "core/practice/answer_runner.h"
#include "core/practice/test_suite.h"

namespace carom::practice {

/// Runs `code` on the cases of `suite`, and blocks until it has a report.
GradeReport gradeCode(const Exercise& exercise, const TestSuite& suite, const QString& code, AnswerWorker& worker);

/// What the code does in one test case.
struct CaseTrace {
    CaseSample sample;
    FrameTrace trace;
};

/// Runs the instrumented `code` on one case of `suite`. Returns nothing if it does not load or exceeds a limit.
std::optional<CaseTrace> traceCase(const Exercise& exercise, const TestSuite& suite, int caseIndex, const QString& code,
                                   AnswerWorker& worker);

} // namespace carom::practice
