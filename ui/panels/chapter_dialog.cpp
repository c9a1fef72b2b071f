#include "ui/panels/chapter_dialog.h"

#include "core/io/catalog.h"
#include "core/io/scene_file_reader.h"
#include "core/lesson/display_text.h"
#include "ui/panels/control_row.h"
#include "ui/widgets/style.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace carom {
namespace {

constexpr std::size_t maxListedBodies = 4;

QComboBox* createEnumComboBox(std::span<const EnumEntry> entries, auto current) {
    auto* comboBox = new QComboBox;
    for (const EnumEntry& entry : entries)
        comboBox->addItem(entry.getLabel());
    comboBox->setCurrentIndex(static_cast<int>(current));
    return comboBox;
}

void addCheckableItem(QListWidget* list, const QString& text, bool checked) {
    (new QListWidgetItem(text, list))->setCheckState(checked ? Qt::Checked : Qt::Unchecked);
}

bool isItemChecked(const QListWidget* list, std::size_t row) {
    return list->item(static_cast<int>(row))->checkState() == Qt::Checked;
}

QPushButton* createClearButton(QListWidget* list) {
    auto* button = new QPushButton(ChapterDialog::tr("Clear the list"));
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, list, [list] {
        for (int row = 0; row < list->count(); ++row)
            list->item(row)->setCheckState(Qt::Unchecked);
    });
    return button;
}

/// Returns a slider for the initial value of parameter `key` of `body`. Its range extends to at least twice the value
/// in `initialWorld`, within the parameter's limits.
ParameterControl makeBodyControl(const Body& body, QStringView key, const World& initialWorld) {
    ParameterControl control =
        ParameterControl::fromParameter(*findParameter(EntityRef::Kind::Body, key), EntityRef::fromBody(body.id));
    control.label = QStringLiteral("%1: %2").arg(DisplayText::formatName(body).left(60), control.parameter->getLabel());
    control.range.max = std::clamp(2 * std::ceil(*control.findValue(initialWorld)), control.range.max,
                                   control.parameter->validRange.max);
    control.restartsRun = true;
    return control;
}

} // namespace

void ChapterDialog::editChapter(SceneDocument& document, QWidget* parent) {
    ChapterDialog dialog(document.getChapter(), document.getFirstFrameWorld(), parent);
    // Clear the blank chapter's instructions, so that they do not end up in a user's lesson.
    if (document.getChapter().description == loadSource(getBlankChapterId()).chapter.description) {
        dialog.titleEdit_->clear();
        dialog.descriptionEdit_->clear();
        dialog.suggestionsEdit_->clear();
    }
    if (dialog.exec() == QDialog::Accepted)
        document.editChapterMetadata([&dialog](Chapter& chapter) { dialog.writeToChapter(chapter); },
                                     tr("Title and Controls"));
}

ChapterDialog::ChapterDialog(const Chapter& chapter, const World& initialWorld, QWidget* parent)
    : QDialog(parent), titleEdit_(new QLineEdit(chapter.title)), headlineEdit_(new QLineEdit(chapter.headline)),
      descriptionEdit_(new QPlainTextEdit(chapter.description)),
      suggestionsEdit_(new QPlainTextEdit(chapter.suggestions.join(u'\n'))),
      answersEdit_(new QPlainTextEdit(chapter.answers.join(u'\n'))),
      clickActionComboBox_(createEnumComboBox(clickActionEntries, chapter.clickAction)),
      topicComboBox_(createEnumComboBox(topicEntries, chapter.topic)), controlList_(new QListWidget),
      overlayList_(new QListWidget) {
    setWindowTitle(tr("Title and Controls"));
    titleEdit_->setMaxLength(maxTitleLength);
    headlineEdit_->setMaxLength(maxTitleLength);
    headlineEdit_->setPlaceholderText(tr("The one point, shown above the arena"));
    descriptionEdit_->setTabChangesFocus(true);
    suggestionsEdit_->setTabChangesFocus(true);
    suggestionsEdit_->setPlaceholderText(tr("One on each line"));
    answersEdit_->setTabChangesFocus(true);
    answersEdit_->setPlaceholderText(tr("One on each line, in the same order, for the worksheet’s key"));
    populateControlList(chapter, initialWorld);
    for (std::size_t i = 0; i < overlayEntries.size(); ++i)
        addCheckableItem(overlayList_, overlayEntries[i].getLabel(), chapter.availableOverlays.bits[i]);

    auto* form = new QFormLayout;
    form->setSpacing(8);
    form->addRow(tr("&Title"), titleEdit_);
    form->addRow(tr("&Headline"), headlineEdit_);
    form->addRow(tr("The &idea"), descriptionEdit_);
    form->addRow(tr("Things to t&ry"), suggestionsEdit_);
    form->addRow(tr("&Answers"), answersEdit_);
    form->addRow(tr("A &click"), clickActionComboBox_);
    form->addRow(tr("&Why explains"), topicComboBox_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addLayout(form, 0, 0, 3, 1);
    int column = 0;
    for (const auto& [heading, list] :
         {std::pair{tr("Parameters for the class"), controlList_}, {tr("Overlays for the class"), overlayList_}}) {
        list->setAccessibleName(heading);
        grid->addWidget(makeLabel(heading, "heading"), 0, ++column);
        grid->addWidget(list, 1, column);
        grid->addWidget(createClearButton(list), 2, column);
    }
    grid->addWidget(buttons, 3, 0, 1, 3);
    grid->setColumnStretch(0, 1);
    titleEdit_->setFocus();
    resize(960, 480);
}

void ChapterDialog::populateControlList(const Chapter& chapter, const World& initialWorld) {
    controls_ = chapter.controls;
    const auto addUniqueControl = [this](const ParameterControl& control) {
        if (std::ranges::none_of(controls_, [&](const ParameterControl& existing) {
                return existing.matchesInput({control.parameter, control.target});
            }))
            controls_.push_back(control);
    };
    for (const Body& body : std::span(initialWorld.bodies).first(std::min(initialWorld.bodies.size(), maxListedBodies)))
        for (const QStringView key : {u"mass", u"speed"})
            addUniqueControl(makeBodyControl(body, key, initialWorld));
    for (const Parameter& parameter : getParameters(EntityRef::Kind::None))
        addUniqueControl(ParameterControl::fromParameter(parameter));
    for (std::size_t i = 0; i < controls_.size(); ++i)
        addCheckableItem(controlList_, getControlLabel(controls_[i]), i < chapter.controls.size());
}

QStringList ChapterDialog::getSuggestions() const {
    return suggestionsEdit_->toPlainText().split(u'\n', Qt::SkipEmptyParts);
}

QStringList ChapterDialog::getAnswers() const {
    QStringList answers = answersEdit_->toPlainText().split(u'\n');
    while (!answers.isEmpty() && answers.back().isEmpty())
        answers.removeLast();
    return answers;
}

void ChapterDialog::accept() {
    if (std::max({descriptionEdit_->toPlainText().size(), suggestionsEdit_->toPlainText().size(),
                  answersEdit_->toPlainText().size()}) <= maxTextLength &&
        std::max(getSuggestions().size(), getAnswers().size()) <= maxSuggestionCount)
        return QDialog::accept();
    QMessageBox::warning(this, windowTitle(),
                         tr("A text may have up to %1 characters, and there may be up to %2 things to try.")
                             .arg(maxTextLength)
                             .arg(maxSuggestionCount));
}

void ChapterDialog::writeToChapter(Chapter& chapter) const {
    chapter.title = titleEdit_->text();
    chapter.headline = headlineEdit_->text();
    chapter.description = descriptionEdit_->toPlainText();
    chapter.suggestions = getSuggestions();
    chapter.answers = getAnswers();
    chapter.clickAction = static_cast<ClickAction>(clickActionComboBox_->currentIndex());
    chapter.topic = static_cast<Topic>(topicComboBox_->currentIndex());
    chapter.controls.clear();
    for (std::size_t i = 0; i < controls_.size(); ++i)
        if (isItemChecked(controlList_, i))
            chapter.controls.push_back(controls_[i]);
    for (std::size_t i = 0; i < overlayEntries.size(); ++i)
        chapter.availableOverlays.bits[i] = isItemChecked(overlayList_, i);
}

} // namespace carom
