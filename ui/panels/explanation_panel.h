#pragma once

#include "ui/model/editor_session.h"
#include "ui/panels/explanation_layout.h"

#include <QAbstractScrollArea>

class QToolButton;

namespace carom {

/// The Why tab: shows each run's explanation as code beside its evaluation. Hovering over a line highlights its
/// annotations in that run's pane.
class ExplanationPanel : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ExplanationPanel(EditorSession& session);

    QAction* getCopyAction() const;

    /// Returns the layout that is painted, with one section per run. It is updated only while the panel is visible.
    const ExplanationLayout& getLayout() const { return layout_; }
    /// Returns the rectangle of line `lineIndex` of the active run in viewport coordinates, or an empty one if that
    /// line is not visible.
    QRect findLineRect(int lineIndex) const;
    /// Whether line `lineIndex` of run `runIndex` is a key line that the run beside it lacks.
    bool isDifferingLine(std::size_t runIndex, int lineIndex) const;

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent*) override;
    void scrollContentsBy(int, int) override;

private:
    struct LineRef {
        std::size_t runIndex = 0;
        int lineIndex = 0;

        friend bool operator==(LineRef, LineRef) = default;
    };

    std::size_t getRunCount() const { return session_.playback.getFrame()->panes.size(); }
    /// Returns nothing unless run `runIndex` is being walked through.
    std::optional<StepPhase::Kind> getStepPhaseKind(std::size_t runIndex) const;
    QString formatHeading(std::size_t runIndex) const;
    ExplanationSection makeSection(std::size_t runIndex);
    /// Returns null if the current frame has no such line.
    const CodeLine* findLine(LineRef line) const;
    std::optional<LineRef> findLineAt(QPoint point) const;

    void refreshView();
    void updateLayout();
    void updateScrollBar();
    void setHoveredLine(std::optional<LineRef> line);
    void paintHeader(QPainter& painter, std::size_t runIndex) const;
    void paintCode(QPainter& painter, std::size_t runIndex) const;

    EditorSession& session_;
    QToolButton* copyButton_;
    ExplanationLayout layout_;
    /// By code, the longest evaluation shown since the scene was opened.
    QHash<QString, int> reservedLengths_;
    std::optional<LineRef> hoveredLine_;
    bool isUpdatingScrollBar_ = false;
};

} // namespace carom
