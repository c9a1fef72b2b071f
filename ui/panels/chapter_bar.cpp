#include "ui/panels/chapter_bar.h"

#include "ui/panels/description_panel.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace carom {

ChapterBar::ChapterBar(const SceneDocument& document, QAction* previousAction, QAction* nextAction, QMenu* chapterMenu)
    : document_(document), suggestionRow_(new QWidget), suggestionLabel_(createMarkupLabel()) {
    titleButton_ = new QToolButton;
    titleButton_->setAccessibleName(tr("Chapter menu"));
    titleButton_->setIcon(loadIcon("menu"));
    titleButton_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    titleButton_->setProperty("role", "heading");
    titleButton_->setAutoRaise(true);
    titleButton_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    attachPopupMenu(titleButton_, chapterMenu);
    auto* titleLayout = new QHBoxLayout;
    titleLayout->addWidget(titleButton_, 1);
    titleLayout->addWidget(makeToolButton(previousAction));
    titleLayout->addWidget(makeToolButton(nextAction));

    suggestionButton_ = makeToolButton(makeAction(this, {}, {}, [this] { showSuggestion(suggestionIndex_ + 1); }),
                                       Qt::ToolButtonTextOnly);
    suggestionButton_->defaultAction()->setToolTip(tr("The next thing to try"));
    suggestionLabel_->setAccessibleDescription(tr("Try"));
    suggestionRow_->setAutoFillBackground(true);
    suggestionRow_->setBackgroundRole(QPalette::AlternateBase);
    auto* suggestionLayout = new QHBoxLayout(suggestionRow_);
    suggestionLayout->setContentsMargins(8, 5, 2, 5);
    suggestionLayout->addWidget(suggestionLabel_, 1);
    suggestionLayout->addWidget(suggestionButton_);

    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(6, 4, 6, 0);
    columnLayout->setSpacing(2);
    columnLayout->addLayout(titleLayout);
    columnLayout->addWidget(suggestionRow_);
    connect(&document, &SceneDocument::opened, this, [this] { suggestionIndex_ = 0; });
    connect(&document, &SceneDocument::chapterChanged, this, [this] { showSuggestion(suggestionIndex_); });
    showSuggestion(0);
}

void ChapterBar::setTitle(const QString& title) {
    titleButton_->setText(escapeMnemonics(title));
}

void ChapterBar::showSuggestion(qsizetype index) {
    constexpr qsizetype maxLength = 300;
    const QStringList& suggestions = document_.getChapter().suggestions;
    suggestionIndex_ = index < suggestions.size() ? index : 0;
    suggestionRow_->setHidden(suggestions.isEmpty());
    // The label does not scroll, so a very long text would push the parameters out of the window.
    const QString text = suggestions.value(suggestionIndex_).simplified();
    suggestionLabel_->setText("<b>" + tr("Try:") + "</b> " +
                              convertMarkupToHtml(text.size() > maxLength ? text.left(maxLength) + u'…' : text));
    suggestionButton_->defaultAction()->setText(tr("%1/%2 ›").arg(suggestionIndex_ + 1).arg(suggestions.size()));
    suggestionButton_->setVisible(suggestions.size() > 1);
}

} // namespace carom
