#include "ui/exercises/feedback_pane.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace carom::practice {
namespace {

/// Prevents line breaks in `text` between a name and its value, and between the x and y of a vector.
QString insertNonBreakingSpaces(QString text) {
    static const QRegularExpression spacePattern(R"( (?==)|(?<=[=:]) (?=[-\d\[({])|(?<=\d,) (?=[-\d]))");
    return text.replace(spacePattern, QChar(QChar::Nbsp));
}

} // namespace

FeedbackPane::FeedbackPane(QWidget* parent) : QWidget(parent) {
    headingLabel_->setObjectName("verdictLabel");
    headingLabel_->setProperty("role", "heading");
    textView_->setObjectName("feedbackView");
    actionButton_->setObjectName("actionButton");
    actionButton_->setProperty("primary", true);
    traceButton_->setObjectName("traceButton");
    auto* mainLayout = new QVBoxLayout(this);
    mainLayout->setContentsMargins({});
    mainLayout->addWidget(headingLabel_);
    mainLayout->addWidget(textView_, 1);
    auto* buttonLayout = new QHBoxLayout;
    buttonLayout->addWidget(actionButton_);
    buttonLayout->addWidget(traceButton_);
    buttonLayout->addStretch();
    mainLayout->addLayout(buttonLayout);
    connect(traceButton_, &QPushButton::clicked, this, &FeedbackPane::traceRequested);
    connect(actionButton_, &QPushButton::clicked, this, [this] { selectAction().callback(); });
}

void FeedbackPane::setTheme(const Theme& theme) {
    theme_ = theme;
    textView_->setTheme(theme);
    updateContent();
}

void FeedbackPane::setReport(std::optional<GradeReport> report) {
    report_ = std::move(report);
    updateContent();
}

void FeedbackPane::setExampleShown(bool isShown) {
    isExampleShown_ = isShown;
    updateContent();
}

void FeedbackPane::updateContent() {
    textView_->clear();
    if (report_)
        appendReport(*report_);
    else
        setHeading(tr("Checking…"), theme_.secondaryTextColor);
    textView_->moveCursor(QTextCursor::Start);
    actionButton_->setText(selectAction().text);
    actionButton_->setHidden(actionButton_->text().isEmpty());
    traceButton_->setVisible(report_ && report_->exampleIndex >= 0);
}

void FeedbackPane::setHeading(const QString& text, const QColor& color) {
    headingLabel_->setText(text);
    QPalette headingPalette;
    headingPalette.setColor(QPalette::WindowText, color);
    headingLabel_->setPalette(headingPalette);
}

void FeedbackPane::appendReport(const GradeReport& report) {
    switch (report.verdict) {
    case Verdict::Pass: setHeading(tr("✓ Right"), theme_.successColor); break;
    case Verdict::Fail: setHeading(tr("✗ Not right yet"), theme_.errorColor); break;
    case Verdict::Error: setHeading(tr("⚠ No answer yet"), theme_.forceColor); break;
    }
    if (report.verdict == Verdict::Fail)
        textView_->addCode(insertNonBreakingSpaces(report.argumentsText));
    textView_->addText(report.verdict == Verdict::Pass
                           ? tr("Your function agrees with the exact rule in all %L1 cases.").arg(report.caseCount)
                           : insertNonBreakingSpaces(report.formatMessage()));
    if (report.verdict == Verdict::Error && !report.argumentsText.isEmpty())
        textView_->addNote(tr("The arguments were %1.").arg(insertNonBreakingSpaces(report.argumentsText)));
    if (report.failureCount > 0)
        textView_->addNote(tr("Wrong in %L1 of %L2 cases.").arg(report.failureCount).arg(report.caseCount));
    if (!report.consoleOutput.isEmpty()) {
        textView_->addNote(tr("Your code printed:"));
        textView_->addCode(report.consoleOutput.join(QChar::LineSeparator));
    }
}

FeedbackPane::Action FeedbackPane::selectAction() {
    if (!report_)
        return {};
    if (report_->verdict == Verdict::Pass)
        return isLastExercise_ ? Action{} : Action{tr("Next exercise"), [this] { Q_EMIT nextExerciseRequested(); }};
    if (const int line = report_->line; line > 0)
        return {tr("Go to line %1").arg(line), [this, line] { Q_EMIT lineRequested(line); }};
    if (report_->failureCount > 0 && hasScene_)
        return {isExampleShown_ ? tr("Back to the first scene") : tr("Show this example"),
                [this] { Q_EMIT exampleToggled(); }};
    return {};
}

} // namespace carom::practice
