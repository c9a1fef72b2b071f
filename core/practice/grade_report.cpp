#include "core/practice/grade_report.h"

#include "core/practice/exercise_spec.h"

namespace carom::practice {

QString GradeReport::formatMessage() const {
    return line > 0 ? ExerciseSpec::tr("Line %1: %2").arg(QString::number(line), message) : message;
}

QString GradeReport::formatFailure() const {
    return argumentsText.isEmpty() ? formatMessage()
                                   : ExerciseSpec::tr("%1 The arguments were %2.").arg(formatMessage(), argumentsText);
}

} // namespace carom::practice
