#pragma once

#include "core/practice/grade_report.h"
#include "ui/render/theme.h"

#include <QTreeWidget>

namespace carom::practice {

/// Lists test cases: the arguments, the expected value and the actual one.
class CaseTable : public QTreeWidget {
    Q_OBJECT

public:
    static constexpr int actualColumn = 2;

    CaseTable();

    void setSamples(const QList<CaseSample>& samples, const Theme& theme);
};

} // namespace carom::practice
