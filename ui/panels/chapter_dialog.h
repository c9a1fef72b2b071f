#pragma once

#include "ui/model/scene_document.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace carom {

/// Edits a chapter's text, click action and topic, and which parameters and overlays it exposes.
class ChapterDialog : public QDialog {
    Q_OBJECT

public:
    /// Runs the dialog modally and, if it is accepted, applies the changes to `document` as one undo command.
    static void editChapter(SceneDocument& document, QWidget* parent);

    /// Shows a warning and stays open if a text or the suggestion count exceeds the file format's limit.
    void accept() override;

private:
    ChapterDialog(const Chapter& chapter, const World& initialWorld, QWidget* parent);

    void populateControlList(const Chapter& chapter, const World& initialWorld);
    QStringList getSuggestions() const;
    /// Keeps empty lines, which skip a suggestion, except at the end.
    QStringList getAnswers() const;
    void writeToChapter(Chapter& chapter) const;

    QLineEdit* titleEdit_;
    QLineEdit* headlineEdit_;
    QPlainTextEdit* descriptionEdit_;
    QPlainTextEdit* suggestionsEdit_;
    QPlainTextEdit* answersEdit_;
    QComboBox* clickActionComboBox_;
    QComboBox* topicComboBox_;
    QListWidget* controlList_;
    QListWidget* overlayList_;
    std::vector<ParameterControl> controls_;
};

} // namespace carom
