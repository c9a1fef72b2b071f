#include "ui/exercises/exercise_dialog.h"

#include "core/io/file_io.h"
#include "core/practice/exercise_file.h"
#include "core/practice/test_suite.h"
#include "ui/exercises/practice_settings.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/style.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

namespace carom::practice {
namespace {

constexpr std::chrono::milliseconds previewDelay{500};
constexpr std::size_t sampleCount = 50;

QList<CaseSample> listSamples(const TestSuite& suite) {
    QList<CaseSample> samples;
    for (std::size_t index = 0; index < std::min(sampleCount, suite.calls.size()); ++index)
        samples << CaseSample{formatArguments(suite.calls[index]), formatValue(suite.expectedValues[index])};
    return samples;
}

QString describeSuite(const TestSuite& suite) {
    const Value& firstValue = suite.expectedValues.front();
    if (std::ranges::all_of(suite.expectedValues, std::bind_front(areApproximatelyEqual, firstValue)))
        return ExerciseDialog::tr("Every case expects %1. Check the ranges and the model answer.")
            .arg(formatValue(firstValue));
    return ExerciseDialog::tr("✓ The model answer runs. Answers are graded on %L1 cases, such as these.")
        .arg(suite.calls.size());
}

/// A new exercise must not take the id, and with it the answers, of one in the list.
QString makeUnusedId(const QString& id) {
    const std::vector<Exercise> exercises = listExercises();
    QString candidate = id;
    for (int number = 2;
         std::ranges::any_of(exercises, [&](const Exercise& exercise) { return exercise.spec.id == candidate; });
         ++number)
        candidate = id + u'-' + QString::number(number);
    return candidate;
}

} // namespace

ExerciseDialog::ExerciseDialog(const Exercise& exercise, const Theme& theme, QWidget* parent)
    : QDialog(parent), theme_(theme), isNew_(exercise.spec.id.isEmpty()),
      draftKey_(isNew_ ? "practiceDraft" : makeSettingsKey(exercise, "draft")),
      form_(new ExerciseForm(exercise, theme)),
      statusLabel_(makeLabel(tr("The cases appear here once every field is filled in."))) {
    setWindowTitle(isNew_ ? tr("Write an exercise") : tr("Edit the exercise"));
    resize(scaleToFont(1000), scaleToFont(580));
    createLayout();
    debounceTimer_.setSingleShot(true);
    form_->restoreState(QSettings().value(draftKey_).toStringList());
    connect(form_, &ExerciseForm::edited, this, &ExerciseDialog::handleEdit);
    connect(&debounceTimer_, &QTimer::timeout, this, [this] { tryExercise(false); });
    if (!isNew_ || QSettings().contains(draftKey_))
        debounceTimer_.start(0);
}

void ExerciseDialog::createLayout() {
    statusLabel_->setObjectName("statusLabel");
    statusLabel_->setContentsMargins(0, 0, 0, 8);
    statusLabel_->setWordWrap(true);
    caseTable_->hideColumn(CaseTable::actualColumn);
    auto* scrollArea = new QScrollArea;
    scrollArea->setFrameShape(QFrame::NoFrame);
    scrollArea->setFocusPolicy(Qt::NoFocus);
    scrollArea->setWidgetResizable(true);
    scrollArea->setWidget(form_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Discard | QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Save)->setText(tr("Save and try…"));
    buttons->button(QDialogButtonBox::Discard)->setText(tr("Discard the draft"));
    auto* gridLayout = new QGridLayout(this);
    gridLayout->addWidget(scrollArea, 0, 0);
    gridLayout->addWidget(createColumn({statusLabel_, caseTable_}, 1, {0, 10, 0, 10}), 0, 1);
    gridLayout->addWidget(buttons, 1, 0, 1, 2);
    gridLayout->setColumnStretch(0, 3);
    gridLayout->setColumnStretch(1, 2);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { tryExercise(true); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::Discard), &QPushButton::clicked, this, &ExerciseDialog::discardDraft);
}

void ExerciseDialog::handleEdit() {
    task_.cancelTask();
    QSettings().setValue(draftKey_, form_->saveState());
    debounceTimer_.start(previewDelay);
}

void ExerciseDialog::tryExercise(bool savesFile) {
    debounceTimer_.stop();
    task_.startTask(
        [this, savesFile, bytes = serializeExercise(form_->getExercise())](const StopCondition& shouldStop) {
            try {
                const Exercise exercise = parseExercise(QString::fromUtf8(bytes));
                task_.postCallback([=, this, suite = buildTestSuite(exercise, shouldStop)] {
                    showStatus(describeSuite(suite), theme_.textColor, listSamples(suite));
                    if (savesFile)
                        Dialogs::runAndReportErrors(this, [&] { saveExercise(exercise); });
                });
            } catch (const FileError& error) {
                task_.postCallback([this, savesFile, message = error.message] {
                    showStatus(savesFile ? tr("Not saved. %1").arg(message) : message, theme_.errorColor);
                });
            }
        });
}

void ExerciseDialog::showStatus(const QString& text, const QColor& color, const QList<CaseSample>& samples) {
    QPalette statusPalette;
    statusPalette.setColor(QPalette::WindowText, color);
    statusLabel_->setPalette(statusPalette);
    statusLabel_->setText(text);
    caseTable_->setSamples(samples, theme_);
}

void ExerciseDialog::saveExercise(Exercise exercise) {
    if (isNew_)
        exercise.spec.id = makeUnusedId(exercise.spec.id);
    QSettings settings;
    const QString path =
        Dialogs::promptForSavePath(this, settings.value(makeSettingsKey(exercise, "path"), exercise.spec.id).toString(),
                                   {tr("Exercise") + " (*.json)"});
    if (path.isEmpty())
        return;
    writeAtomically(path, serializeExercise(exercise));
    storeExercise(exercise, path);
    settings.remove(draftKey_);
    savedId_ = exercise.spec.id;
    accept();
}

void ExerciseDialog::discardDraft() {
    if (QSettings().contains(draftKey_) &&
        Dialogs::showMessageBox(this, tr("Discard what you have typed? Close keeps it for next time."),
                                QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
        return;
    QSettings().remove(draftKey_);
    reject();
}

} // namespace carom::practice
