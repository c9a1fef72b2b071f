#include "ui/exercises/exercise_editor.h"

#include "core/practice/limits.h"
#include "ui/exercises/practice_settings.h"

#include <QBoxLayout>

#include <utility>

namespace carom::practice {
namespace {

constexpr std::chrono::milliseconds debounceInterval{500};
constexpr int maxVisibleExerciseCount = 24;

QString formatItemTitle(const Exercise& exercise) {
    return QSettings().value(makeSettingsKey(exercise, "solved")).toBool() ? exercise.title + "  ✓" : exercise.title;
}

} // namespace

ExerciseEditor::ExerciseEditor(ResultTabs& resultTabs, const Theme& theme, QWidget* parent)
    : QWidget(parent), resultTabs_(resultTabs) {
    exerciseComboBox_->setAccessibleName(tr("Exercise"));
    exerciseComboBox_->setMaxVisibleItems(maxVisibleExerciseCount);
    exerciseComboBox_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    resultTabs_.setCornerWidget(commands_);
    commands_->show();
    debounceTimer_.setSingleShot(true);
    createLayout();
    setTheme(theme);
    reloadExercises({});

    connect(commands_, &PracticeCommands::exercisesChanged, this, &ExerciseEditor::reloadExercises);
    connect(&resultTabs_, &ResultTabs::lineSelected, answerPane_, &AnswerPane::markLine);
    connect(feedbackPane_, &FeedbackPane::traceRequested, &resultTabs_, &ResultTabs::showTrace);
    connect(exerciseComboBox_, &QComboBox::currentIndexChanged, this, &ExerciseEditor::openExercise);
    connect(&debounceTimer_, &QTimer::timeout, this, &ExerciseEditor::startGrading);
    connect(answerPane_, &AnswerPane::codeEdited, this, [this] { scheduleGrading(debounceInterval); });
    connect(answerPane_, &AnswerPane::pasteRejected, this, [this] {
        feedbackPane_->setReport(GradeReport::makeError(
            tr("Cannot paste: the text exceeds the limit of %L1 characters.").arg(maxCodeLength)));
    });
    connect(feedbackPane_, &FeedbackPane::lineRequested, answerPane_, &AnswerPane::goToLine);
    connect(feedbackPane_, &FeedbackPane::exampleToggled, this, &ExerciseEditor::toggleExample);
    connect(feedbackPane_, &FeedbackPane::nextExerciseRequested, this,
            [this] { exerciseComboBox_->setCurrentIndex(exerciseComboBox_->currentIndex() + 1); });
}

void ExerciseEditor::setTheme(const Theme& theme) {
    resultTabs_.setTheme(theme);
    commands_->setTheme(theme);
    taskPane_->setTheme(theme);
    answerPane_->setTheme(theme);
    feedbackPane_->setTheme(theme);
}

void ExerciseEditor::selectChapterExercise(const QString& chapterId) {
    const auto isInChapter = [&chapterId](const Exercise& exercise) { return exercise.chapterIds.contains(chapterId); };
    const auto found = std::ranges::find_if(exercises_, isInChapter);
    if (found != exercises_.end() && !isInChapter(getCurrentExercise()))
        exerciseComboBox_->setCurrentIndex(static_cast<int>(found - exercises_.begin()));
}

void ExerciseEditor::showEvent(QShowEvent*) {
    scheduleGrading({});
}

void ExerciseEditor::hideEvent(QHideEvent*) {
    debounceTimer_.stop();
    gradingTask_.cancelTask();
}

const Exercise& ExerciseEditor::getCurrentExercise() const {
    return exercises_[exerciseComboBox_->currentIndex()];
}

void ExerciseEditor::createLayout() {
    auto* leftLayout = new QVBoxLayout;
    leftLayout->setSpacing(6);
    leftLayout->addWidget(exerciseComboBox_);
    leftLayout->addWidget(taskPane_, 1);
    auto* mainLayout = new QHBoxLayout(this);
    mainLayout->setContentsMargins(10, 8, 10, 8);
    mainLayout->setSpacing(12);
    mainLayout->addLayout(leftLayout, 26);
    mainLayout->addWidget(answerPane_, 47);
    mainLayout->addWidget(feedbackPane_, 27);
}

void ExerciseEditor::reloadExercises(const QString& selectedId) {
    const QSignalBlocker blocker(exerciseComboBox_);
    // The panes refer to the previous exercises until `openExercise()` returns.
    const std::vector<Exercise> previousExercises = std::exchange(exercises_, listExercises());
    exerciseComboBox_->clear();
    for (const Exercise& exercise : exercises_)
        exerciseComboBox_->addItem(formatItemTitle(exercise), exercise.spec.id);
    exerciseComboBox_->setCurrentIndex(std::max(exerciseComboBox_->findData(selectedId), 0));
    openExercise();
}

void ExerciseEditor::openExercise() {
    taskPane_->setExercise(getCurrentExercise());
    answerPane_->setExercise(getCurrentExercise());
    feedbackPane_->setIsLastExercise(&getCurrentExercise() == &exercises_.back());
    feedbackPane_->setHasScene(getCurrentExercise().spec.hasScene());
    commands_->setCurrentExercise(getCurrentExercise());
    resultTabs_.startExercise(getCurrentExercise().spec.hasScene());
    suite_.reset();
    feedbackPane_->setReport({});
    isExampleRequested_ = false;
    setPreviews({});
    scheduleGrading({});
}

void ExerciseEditor::scheduleGrading(std::chrono::milliseconds delay) {
    gradingTask_.cancelTask();
    if (isVisible())
        debounceTimer_.start(delay);
}

void ExerciseEditor::startGrading() {
    gradingTask_.startTask(std::bind_front(&ExerciseEditor::gradeInBackground, this, getCurrentExercise(), suite_,
                                           answerPane_->getCode()));
}

void ExerciseEditor::gradeInBackground(const Exercise& exercise, std::shared_ptr<const TestSuite> suite,
                                       const QString& code, const StopCondition& shouldStop) {
    try {
        if (!suite)
            suite = std::make_shared<const TestSuite>(buildTestSuite(exercise, shouldStop));
    } catch (const FileError& error) {
        const auto report = GradeReport::makeError(tr("The exercise file is invalid: %1").arg(error.message));
        return gradingTask_.postCallback([this, report] { showReport(report); });
    }
    AnswerWorker worker{shouldStop};
    const GradeReport report = gradeCode(exercise, *suite, code, worker);
    gradingTask_.postCallback([this, suite, report] {
        suite_ = suite;
        showReport(report);
    });
    const bool hasRun = report.verdict != Verdict::Error || report.exampleIndex >= 0;
    const auto trace =
        hasRun ? traceCase(exercise, *suite, std::max(report.exampleIndex, 0), code, worker) : std::nullopt;
    gradingTask_.postCallback([this, trace] { resultTabs_.setTrace(trace); });
    PreviewList previews;
    if (exercise.spec.hasScene() && report.verdict != Verdict::Error) {
        std::vector scenes{exercise.spec.defaultCase};
        if (report.exampleIndex >= 0)
            scenes.push_back(suite->scenes[report.exampleIndex]);
        previews = computePreviews(exercise, scenes, code, worker);
    }
    gradingTask_.postCallback([this, previews] { setPreviews(previews); });
}

void ExerciseEditor::showReport(const GradeReport& report) {
    exampleIndex_ = report.failureCount > 0 ? report.exampleIndex : -1;
    previews_.clear();
    feedbackPane_->setReport(report);
    resultTabs_.setSamples(report.samples);
    answerPane_->setErrorLine(report.line);
    if (report.verdict == Verdict::Pass) {
        QSettings().setValue(makeSettingsKey(getCurrentExercise(), "solved"), true);
        exerciseComboBox_->setItemText(exerciseComboBox_->currentIndex(), formatItemTitle(getCurrentExercise()));
    }
}

void ExerciseEditor::setPreviews(const PreviewList& previews) {
    previews_ = previews;
    updatePreview();
}

void ExerciseEditor::toggleExample() {
    isExampleRequested_ = !isExampleRequested_;
    resultTabs_.showPicture();
    updatePreview();
}

void ExerciseEditor::updatePreview() {
    const ExerciseSpec& spec = getCurrentExercise().spec;
    if (!spec.hasScene())
        return;
    const bool isExample = isExampleRequested_ && exampleIndex_ >= 0;
    const TestCase testCase = isExample ? suite_->scenes[exampleIndex_] : spec.defaultCase;
    Comparison comparison{testCase, computeExpectedPreview(spec, testCase), {}, isExample, spec.isHitTest()};
    if (!previews_.isEmpty())
        comparison.actual = isExample ? previews_.last() : previews_.first();
    resultTabs_.setComparison(std::move(comparison));
    feedbackPane_->setExampleShown(isExample);
}

} // namespace carom::practice
