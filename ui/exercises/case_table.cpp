#include "ui/exercises/case_table.h"

#include <QHeaderView>

namespace carom::practice {

CaseTable::CaseTable() {
    setAccessibleName(tr("Cases"));
    setHeaderLabels({tr("Arguments"), tr("Expected"), tr("Your function")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

void CaseTable::setSamples(const QList<CaseSample>& samples, const Theme& theme) {
    clear();
    for (const CaseSample& sample : samples) {
        auto* item = new QTreeWidgetItem(this, {sample.argumentsText + "   ", sample.expectedText + "   ",
                                                (sample.isPassed ? "✓ " : "✗ ") + sample.actualText});
        for (int column = 0; column < columnCount(); ++column)
            item->setFont(column, theme.makeCodeFont());
        item->setForeground(actualColumn, sample.isPassed ? theme.successColor : theme.errorColor);
    }
}

} // namespace carom::practice
