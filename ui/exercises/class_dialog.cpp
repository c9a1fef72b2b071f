#include "ui/exercises/class_dialog.h"

#include "core/io/file_io.h"
#include "core/practice/limits.h"
#include "ui/exercises/practice_settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/style.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>

namespace carom::practice {
namespace {

constexpr int meanColumn = 0;
constexpr int firstExerciseColumn = 1;
constexpr int maxWarningCount = 3;

} // namespace

ClassDialog::ClassDialog(const QString& directory, const QString& defaultExerciseId, const Theme& theme,
                         QWidget* parent)
    : QDialog(parent), theme_(theme), warningLabel_(makeLabel({}, "secondary")) {
    setWindowTitle(QFileInfo(directory).fileName());
    resize(scaleToFont(1100), scaleToFont(660));
    createLayout();
    connect(table_, &QTableWidget::currentCellChanged, this, &ClassDialog::showSelectedAnswer);
    connect(exportButton_, &QPushButton::clicked, this,
            [this] { Dialogs::runAndReportErrors(this, [this] { exportCsv(); }); });
    task_.startTask(std::bind_front(&ClassDialog::gradeInBackground, this, directory,
                                    ClassGrades{.exercises = listExercises(), .defaultExerciseId = defaultExerciseId}));
}

void ClassDialog::createLayout() {
    table_->setAccessibleName(tr("Scores"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->verticalHeader()->setMaximumWidth(scaleToFont(220));
    detailView_->setTheme(theme_);
    codeView_->setAccessibleName(tr("The student’s code"));
    codeView_->setTheme(theme_);
    codeView_->setReadOnly(true);
    warningLabel_->setWordWrap(true);
    progressBar_->setRange(0, 0);
    progressBar_->setFormat(tr("%v of %m students"));
    exportButton_->setEnabled(false);
    exportButton_->setAutoDefault(false);
    auto* gridLayout = new QGridLayout(this);
    gridLayout->addWidget(table_, 0, 0, 1, 2);
    gridLayout->addWidget(detailView_, 1, 0);
    gridLayout->addWidget(codeView_, 1, 1);
    gridLayout->addWidget(warningLabel_, 2, 0, 1, 2);
    gridLayout->addWidget(progressBar_, 3, 0);
    gridLayout->addWidget(exportButton_, 3, 1, Qt::AlignRight);
    gridLayout->setRowStretch(0, 2);
    gridLayout->setRowStretch(1, 1);
    gridLayout->setColumnStretch(0, 2);
    gridLayout->setColumnStretch(1, 3);
}

void ClassDialog::gradeInBackground(const QString& directory, ClassGrades grades, const StopCondition& shouldStop) {
    grades.submissions = Submission::loadAll(directory);
    grades.removeUnansweredExercises();
    task_.postCallback([this, grades] { showSubmissions(grades); });
    try {
        grades.gradeAll(shouldStop, [this](std::size_t studentIndex, const ClassGrades::Row& row) {
            task_.postCallback([=, this] { showRow(static_cast<int>(studentIndex), row); });
        });
    } catch (const FileError& error) {
        task_.postCallback([this, message = error.message] {
            Dialogs::showMessageBox(this, tr("Nothing was graded. %1").arg(message), QMessageBox::Ok,
                                    QMessageBox::Warning);
        });
    }
}

void ClassDialog::showSubmissions(const ClassGrades& grades) {
    grades_ = grades;
    grades_.rows.resize(grades.submissions.size());
    QStringList columnNames{tr("Mean")};
    for (const Exercise& exercise : grades.exercises)
        columnNames << exercise.spec.id;
    QStringList studentNames;
    QStringList warnings;
    for (const Submission& submission : grades.submissions) {
        studentNames << submission.student.simplified();
        warnings << submission.readError;
    }
    (warnings << grades.listUngradedAnswers()).removeAll(QString());
    if (warnings.size() > maxWarningCount)
        warnings = warnings.first(maxWarningCount)
                   << tr("Further warnings: %1.").arg(warnings.size() - maxWarningCount);
    warningLabel_->setText(warnings.join(u'\n'));
    table_->setColumnCount(static_cast<int>(columnNames.size()));
    table_->setRowCount(static_cast<int>(studentNames.size()));
    table_->setHorizontalHeaderLabels(columnNames);
    table_->setVerticalHeaderLabels(studentNames);
    progressBar_->setRange(0, table_->rowCount());
    progressBar_->setValue(0);
    showSelectedAnswer();
}

void ClassDialog::showRow(int studentIndex, const ClassGrades::Row& row) {
    grades_.rows[studentIndex] = row;
    const auto setCell = [&](int column, const QString& text, const QColor& color) {
        auto* item = new QTableWidgetItem(text);
        item->setTextAlignment(Qt::AlignCenter);
        item->setForeground(color);
        table_->setItem(studentIndex, column, item);
    };
    setCell(meanColumn, QString::number(ClassGrades::computeMeanScore(row)), theme_.textColor);
    for (int index = 0; index < std::ssize(row); ++index) {
        const int column = firstExerciseColumn + index;
        if (!grades_.findCode(grades_.submissions[studentIndex], grades_.exercises[index]))
            setCell(column, "–", theme_.secondaryTextColor);
        else if (row[index].verdict == Verdict::Error)
            setCell(column, tr("⚠ 0"), theme_.forceColor);
        else
            setCell(column, QString::number(row[index].computeScore()),
                    row[index].verdict == Verdict::Pass ? theme_.successColor : theme_.errorColor);
    }
    progressBar_->setValue(progressBar_->value() + 1);
    exportButton_->setEnabled(progressBar_->value() == progressBar_->maximum());
    if (studentIndex == table_->currentRow())
        showSelectedAnswer();
}

void ClassDialog::showSelectedAnswer() {
    const int studentIndex = table_->currentRow();
    const int exerciseIndex = table_->currentColumn() - firstExerciseColumn;
    detailView_->clear();
    codeView_->clear();
    if (studentIndex < 0 || exerciseIndex < 0 || grades_.rows[studentIndex].empty())
        return detailView_->addNote(tr("A score is the percentage of the cases that pass. Select one to see its code "
                                       "and its first failing case."));
    const Submission& submission = grades_.submissions[studentIndex];
    const Exercise& exercise = grades_.exercises[exerciseIndex];
    const GradeReport& report = grades_.rows[studentIndex][exerciseIndex];
    detailView_->addNote(tr("%1, in %2").arg(exercise.title, QFileInfo(submission.path).fileName()));
    if (!report.argumentsText.isEmpty())
        detailView_->addCode(report.argumentsText);
    detailView_->addText(report.verdict == Verdict::Pass ? tr("All %L1 cases pass.").arg(report.caseCount)
                                                         : report.formatMessage());
    codeView_->setPlainText(grades_.findCode(submission, exercise).value_or(QString()).left(maxCodeLength));
    codeView_->setErrorLine(report.line);
}

void ClassDialog::exportCsv() {
    const QString path = Dialogs::promptForSavePath(this, windowTitle(), {Dialogs::getCsvFilter()});
    if (!path.isEmpty())
        writeAtomically(path, grades_.formatTableCsv(CsvDialect::fromLocale()));
}

} // namespace carom::practice
