#include "ui/sketch_panels/findings_panel.h"

#include "ui/widgets/style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace carom {

FindingsPanel::FindingsPanel(SketchSession& session) : session_(session) {
    setAccessibleName(tr("Findings"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    connect(&session, &SketchSession::findingsChanged, this, &FindingsPanel::rebuildRows);
}

void FindingsPanel::rebuildRows() {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    const std::optional<SketchFindings>& findings = session_.getFindings();
    if (!findings || findings->empty())
        column->addWidget(makeLabel(findings ? tr("None of the bugs that Carom knows shows in the first %1 frames.")
                                                   .arg(session_.getDiagnosedFrame())
                                             : tr("Looking for bugs…"),
                                    "secondary"));
    for (const SketchFinding& finding : findings.value_or(SketchFindings()))
        column->addLayout(createRow(finding));
    column->addStretch();
    // One of its buttons may have caused this call.
    if (QWidget* oldContent = takeWidget())
        oldContent->deleteLater();
    setWidget(content);
}

QLayout* FindingsPanel::createRow(const SketchFinding& finding) {
    auto* row = new QHBoxLayout;
    auto* frameButton = new QPushButton(tr("Frame %1").arg(finding.frame));
    connect(frameButton, &QPushButton::clicked, this, [this, finding] { session_.showFinding(finding); });
    row->addWidget(frameButton, 0, Qt::AlignTop);
    QLabel* label = makeLabel(finding.path.isEmpty() ? finding.message : finding.path + ": " + finding.message);
    label->setWordWrap(true);
    row->addWidget(label, 1);
    if (!finding.chapterId.isEmpty()) {
        auto* chapterButton =
            new QPushButton(Sketch::isExample(finding.chapterId) ? tr("Open an Example") : tr("Open the Chapter"));
        connect(chapterButton, &QPushButton::clicked, this,
                [this, chapterId = finding.chapterId] { Q_EMIT session_.chapterRequested(chapterId); });
        row->addWidget(chapterButton, 0, Qt::AlignTop);
    }
    return row;
}

} // namespace carom
