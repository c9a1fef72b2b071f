#pragma once

#include "ui/exercises/code_editor.h"
#include "ui/exercises/exercise_preview.h"
#include "ui/exercises/practice_panel.h"

#include <QTemporaryDir>
#include <QTest>

namespace carom::practice {

constexpr int timeoutMs = 60'000;

/// A valid exercise file. Its arguments are not in alphabetical order.
constexpr QByteArrayView limitExerciseJson = R"({"exercise": 1, "title": "Keep it on screen",
    "task": "Return `x`, limited to 0 to `w`.", "function": "limit", "arguments": {"x": [-100, 500], "w": [100, 400]},
    "answer": "function limit(x, w) { return constrain(x, 0, w); }"})";

/// Writes a file, with its parent directories, and returns its path.
QString writeTestFile(const QTemporaryDir& directory, const QString& relativePath, const QByteArray& bytes);

/// Redirects `QSettings` to `directory`, and turns the native dialogs off.
void useTemporarySettings(const QTemporaryDir& directory);

/// A `PracticePanel` below its preview widget, as in the main window.
struct PracticeFixture : QWidget {
    explicit PracticeFixture(const QString& chapterId);

    CodeEditor* getEditor() const { return findChild<CodeEditor*>("codeEditor"); }
    ExercisePreview* getPreview() const { return findChild<ExercisePreview*>(); }
    const Comparison& getComparison() const { return *getPreview()->getComparison(); }
    QString getVerdictText() const;
    QString getFeedbackText() const;

    /// Clicks the button with this object name or text.
    void clickButton(const QString& name) const;
    /// Replaces line 2, which is the entire function body of the starter code, with `body`.
    void typeFunctionBody(const QString& body) const;

    bool waitForText(const QString& expectedText) const;
    bool waitForComparison(const std::function<bool(const Comparison&)>& predicate) const;

    PracticePanel* panel = new PracticePanel;
};

} // namespace carom::practice
