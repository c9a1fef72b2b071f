#pragma once

#include "core/practice/grading.h"
#include "ui/exercises/case_table.h"
#include "ui/exercises/exercise_preview.h"
#include "ui/exercises/trace_list.h"

#include <QLabel>
#include <QTabWidget>

namespace carom::practice {

/// What an answer does: as a picture, as a table of cases, and as the trace of one case.
class ResultTabs : public QTabWidget {
    Q_OBJECT

public:
    ResultTabs();

    void setTheme(const Theme& theme);
    /// Clears the results. Only an exercise with a scene has a picture.
    void startExercise(bool hasScene);
    void setComparison(Comparison comparison) { preview_->setComparison(std::move(comparison)); }
    void setSamples(const QList<CaseSample>& samples);
    void setTrace(const std::optional<CaseTrace>& caseTrace);

    void showPicture() { setCurrentWidget(preview_); }
    void showTrace() { setCurrentWidget(tracePage_); }

Q_SIGNALS:
    /// The source line of the trace's selected step, or 0.
    void lineSelected(int line);

private:
    ExercisePreview* preview_ = new ExercisePreview;
    CaseTable* caseTable_ = new CaseTable;
    QLabel* traceLabel_;
    TraceList* traceList_ = new TraceList;
    QWidget* tracePage_;
    Theme theme_;
    QList<CaseSample> samples_;
    std::optional<CaseTrace> caseTrace_;
};

} // namespace carom::practice
