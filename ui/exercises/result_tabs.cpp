#include "ui/exercises/result_tabs.h"

#include "ui/widgets/containers.h"
#include "ui/widgets/style.h"

#include <QTabBar>

namespace carom::practice {

ResultTabs::ResultTabs()
    : traceLabel_(makeLabel()), tracePage_(createColumn({traceLabel_, traceList_}, 1, {10, 8, 10, 0})) {
    tabBar()->setAccessibleName(tr("Results"));
    traceLabel_->setContentsMargins(2, 0, 0, 8);
    traceLabel_->setWordWrap(true);
    traceList_->setAccessibleName(tr("Trace"));
    addTab(preview_, tr("Picture"));
    addTab(caseTable_, tr("Cases"));
    addTab(tracePage_, tr("Trace"));
    connect(traceList_, &TraceList::currentItemChanged, this,
            [this](const QTreeWidgetItem* item) { Q_EMIT lineSelected(TraceList::getLine(item)); });
}

void ResultTabs::setTheme(const Theme& theme) {
    theme_ = theme;
    preview_->setTheme(theme);
    traceList_->setFont(theme.makeCodeFont());
    setSamples(samples_);
    setTrace(caseTrace_);
}

void ResultTabs::startExercise(bool hasScene) {
    setTabVisible(indexOf(preview_), hasScene);
    setCurrentWidget(hasScene ? static_cast<QWidget*>(preview_) : caseTable_);
    setSamples({});
    setTrace({});
}

void ResultTabs::setSamples(const QList<CaseSample>& samples) {
    samples_ = samples;
    caseTable_->setSamples(samples, theme_);
}

void ResultTabs::setTrace(const std::optional<CaseTrace>& caseTrace) {
    caseTrace_ = caseTrace;
    traceList_->clear();
    Q_EMIT lineSelected(0);
    if (!caseTrace)
        return traceLabel_->setText(
            tr("Each condition and assignment appears here, with its values, once the code runs."));
    const CaseSample& sample = caseTrace->sample;
    traceLabel_->setText(
        (sample.isPassed ? tr("The first case: %1") : tr("The first failing case: %1")).arg(sample.argumentsText));
    traceList_->addSteps(caseTrace->trace, theme_);
    auto* resultItem = new QTreeWidgetItem(
        traceList_, {{},
                     tr("The result"),
                     sample.isPassed ? sample.actualText
                                     : tr("%1, but %2 is expected").arg(sample.actualText, sample.expectedText)});
    resultItem->setForeground(2, sample.isPassed ? theme_.successColor : theme_.errorColor);
}

} // namespace carom::practice
