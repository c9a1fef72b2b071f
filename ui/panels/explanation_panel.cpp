#include "ui/panels/explanation_panel.h"

#include "core/lesson/display_text.h"
#include "ui/widgets/actions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>
#include <QToolTip>

#include <utility>

namespace carom {
namespace {

constexpr int maxReservedLengthCount = 256;

QString getStepPhaseLabel(StepPhase::Kind stepPhase) {
    return QStringList{ExplanationPanel::tr("1 · Move"), ExplanationPanel::tr("2 · Detect"),
                       ExplanationPanel::tr("3 · Time of contact"), ExplanationPanel::tr("4 · Reflect"),
                       ExplanationPanel::tr("5 · The rest of the move")}[static_cast<int>(stepPhase)];
}

QColor getEvaluationColor(const CodeLine& line, const Theme& theme) {
    const bool* condition = std::get_if<bool>(&line.value);
    return !condition ? theme.accentColor : *condition ? theme.successColor : theme.errorColor;
}

/// Whether the scroll position of `previous` still applies to `section`.
bool hasSameRows(const ExplanationSection& section, const ExplanationSection& previous) {
    return section.visibleRowCount == previous.visibleRowCount &&
           std::ranges::equal(section.lines, previous.lines, [](const LineText& a, const LineText& b) {
               return a.code == b.code && a.isKey == b.isKey;
           });
}

} // namespace

ExplanationPanel::ExplanationPanel(EditorSession& session) : session_(session) {
    setAccessibleName(tr("Why"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    viewport()->setMouseTracking(true);
    const auto copyCode = [this] {
        QGuiApplication::clipboard()->setText(session_.getExplanation(session_.getActiveRunIndex()).formatProgram());
        session_.showMessage(tr("The code is on the clipboard."));
    };
    copyButton_ = makeToolButton(makeAction(this, tr("Copy the Code"), {}, copyCode, "copy"));
    copyButton_->setParent(this);
    connect(&session, &EditorSession::sessionChanged, this, &ExplanationPanel::refreshView);
    // The lines move from under the pointer.
    connect(&session, &Session::themeChanged, this, [this] { setHoveredLine({}); });
    connect(&session.document, &SceneDocument::opened, this, [this] {
        hoveredLine_.reset();
        reservedLengths_.clear();
        layout_ = {};
        refreshView();
    });
}

QAction* ExplanationPanel::getCopyAction() const {
    return copyButton_->defaultAction();
}

QRect ExplanationPanel::findLineRect(int lineIndex) const {
    const std::size_t runIndex = session_.getActiveRunIndex();
    return runIndex < layout_.sections.size() ? layout_.computeLineRect(layout_.sections[runIndex], lineIndex)
                                              : QRect();
}

bool ExplanationPanel::isDifferingLine(std::size_t runIndex, int lineIndex) const {
    if (layout_.sections.size() != 2)
        return false;
    const LineText& line = layout_.sections[runIndex].lines[lineIndex];
    return line.isKey && std::ranges::none_of(layout_.sections[1 - runIndex].lines, [&](const LineText& otherLine) {
               return otherLine.code.trimmed() == line.code.trimmed();
           });
}

std::optional<StepPhase::Kind> ExplanationPanel::getStepPhaseKind(std::size_t runIndex) const {
    const std::optional<StepPhase>& stepPhase = session_.playback.getStepPhase();
    return stepPhase && runIndex == session_.getActiveRunIndex() ? std::optional(stepPhase->kind) : std::nullopt;
}

QString ExplanationPanel::formatHeading(std::size_t runIndex) const {
    const std::vector<Pane>& panes = session_.playback.getFrame()->panes;
    const Settings& settings = panes[runIndex].world->settings;
    QStringList labels;
    if (std::ranges::any_of(panes, hasBug))
        labels << DisplayText::formatActiveRule(settings);
    else if (panes.size() > 1)
        labels << getEnumEntry(settings.rule).getLabel();
    if (const std::optional<StepPhase::Kind> kind = getStepPhaseKind(runIndex))
        labels << getStepPhaseLabel(*kind);
    return labels.join(u"   ");
}

/// A walkthrough gives the whole height to its own run, and the lines of its phase are the key lines.
ExplanationSection ExplanationPanel::makeSection(std::size_t runIndex) {
    const Explanation& explanation = session_.getExplanation(runIndex);
    const std::optional<StepPhase::Kind> phaseKind = getStepPhaseKind(runIndex);
    ExplanationSection section{formatHeading(runIndex), explanation.summary};
    if (session_.playback.getStepPhase() && !phaseKind)
        return section;
    if (reservedLengths_.size() > maxReservedLengthCount)
        reservedLengths_.clear();
    for (const CodeLine& line : explanation.lines) {
        LineText text{line.formatCode(), formatEvaluation(line), formatResult(line)};
        int& reservedLength = reservedLengths_[text.code];
        text.reservedLength = reservedLength = std::max(reservedLength, static_cast<int>(text.evaluation.size()));
        text.isKey = phaseKind ? line.phase == phaseKind && !line.isSkipped && text.code.trimmed() != u"}" : line.isKey;
        section.lines.push_back(std::move(text));
    }
    return section;
}

const CodeLine* ExplanationPanel::findLine(LineRef line) const {
    if (line.runIndex >= getRunCount())
        return nullptr;
    const std::vector<CodeLine>& lines = session_.getExplanation(line.runIndex).lines;
    return line.lineIndex < std::ssize(lines) ? &lines[line.lineIndex] : nullptr;
}

std::optional<ExplanationPanel::LineRef> ExplanationPanel::findLineAt(QPoint point) const {
    for (std::size_t runIndex = 0; runIndex < layout_.sections.size(); ++runIndex)
        for (int lineIndex = 0; lineIndex < std::ssize(layout_.sections[runIndex].lines); ++lineIndex)
            if (layout_.computeLineRect(layout_.sections[runIndex], lineIndex).contains(point))
                return LineRef{runIndex, lineIndex};
    return {};
}

void ExplanationPanel::refreshView() {
    if (!isVisible())
        return;
    updateLayout();
    updateScrollBar();
    if (hoveredLine_) {
        const CodeLine* line =
            hoveredLine_->runIndex == session_.getActiveRunIndex() ? findLine(*hoveredLine_) : nullptr;
        session_.setHighlights(line ? line->annotations : Annotations{});
    }
    viewport()->update();
}

void ExplanationPanel::updateLayout() {
    std::vector<ExplanationSection> sections;
    sections.reserve(getRunCount());
    for (std::size_t runIndex = 0; runIndex < getRunCount(); ++runIndex)
        sections.push_back(makeSection(runIndex));
    const int buttonWidth = copyButton_->sizeHint().width();
    const ExplanationLayout previousLayout =
        std::exchange(layout_, {std::move(sections), session_.getTheme(), contentsRect().size(), buttonWidth,
                                verticalScrollBar()->sizeHint().width()});
    for (std::size_t runIndex = 0; runIndex < layout_.sections.size(); ++runIndex) {
        ExplanationSection& section = layout_.sections[runIndex];
        if (runIndex < previousLayout.sections.size() && hasSameRows(section, previousLayout.sections[runIndex])) {
            section.firstRowIndex =
                std::min(previousLayout.sections[runIndex].firstRowIndex, section.getMaxFirstRowIndex());
        } else {
            const auto [beginRowIndex, endRowIndex] = section.findKeyRows();
            section.scrollToRows(beginRowIndex, endRowIndex);
        }
        if (const QRect& rect = section.summaryRect; runIndex == 0)
            copyButton_->setGeometry(rect.right() + 1, rect.top(), buttonWidth, rect.height());
    }
}

/// The scroll bar's unit is one row, so that no text is partly clipped. It moves both sections.
void ExplanationPanel::updateScrollBar() {
    if (layout_.sections.empty())
        return;
    const QScopedValueRollback guard(isUpdatingScrollBar_, true);
    const ExplanationSection& section =
        *std::ranges::max_element(layout_.sections, {}, &ExplanationSection::getMaxFirstRowIndex);
    verticalScrollBar()->setRange(0, section.getMaxFirstRowIndex());
    verticalScrollBar()->setPageStep(section.visibleRowCount);
    verticalScrollBar()->setValue(section.firstRowIndex);
}

void ExplanationPanel::scrollContentsBy(int, int) {
    if (isUpdatingScrollBar_)
        return;
    for (ExplanationSection& section : layout_.sections)
        section.firstRowIndex = std::min(verticalScrollBar()->value(), section.getMaxFirstRowIndex());
    viewport()->update();
}

void ExplanationPanel::setHoveredLine(std::optional<LineRef> line) {
    if (std::exchange(hoveredLine_, line) == line)
        return;
    if (line)
        session_.playback.setActiveRun(line->runIndex);
    else
        session_.setHighlights({});
    refreshView();
}

void ExplanationPanel::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    for (std::size_t runIndex = 0; runIndex < std::min(layout_.sections.size(), getRunCount()); ++runIndex) {
        paintHeader(painter, runIndex);
        paintCode(painter, runIndex);
    }
}

void ExplanationPanel::paintHeader(QPainter& painter, std::size_t runIndex) const {
    const Theme& theme = session_.getTheme();
    const ExplanationSection& section = layout_.sections[runIndex];
    const std::vector<Pane>& panes = session_.playback.getFrame()->panes;
    if (runIndex > 0)
        painter.fillRect(0, section.summaryRect.top(), viewport()->width(), 1, theme.borderColor);
    painter.setFont(section.headerFont);
    painter.setPen(getStepPhaseKind(runIndex)            ? theme.highlightColor
                   : std::ranges::none_of(panes, hasBug) ? theme.secondaryTextColor
                   : hasBug(panes[runIndex])             ? theme.errorColor
                                                         : theme.successColor);
    painter.drawText(section.headingRect, Qt::AlignVCenter, section.heading);
    painter.setPen(theme.textColor);
    painter.drawText(section.summaryRect, Qt::AlignVCenter | Qt::TextWordWrap, section.summary);
}

void ExplanationPanel::paintCode(QPainter& painter, std::size_t runIndex) const {
    const Theme& theme = session_.getTheme();
    const ExplanationSection& section = layout_.sections[runIndex];
    const std::optional<StepPhase::Kind> phaseKind = getStepPhaseKind(runIndex);
    QFont boldFont = layout_.codeFont;
    boldFont.setBold(true);
    int previousLineIndex = -1;
    for (const TextRun& run : section.code.runs) {
        const QRect rect = layout_.computeRunRect(section, run);
        const CodeLine* line = findLine({runIndex, run.lineIndex});
        if (rect.isEmpty() || !line)
            continue;
        const bool isDiffering = !phaseKind && isDifferingLine(runIndex, run.lineIndex);
        painter.setFont(isDiffering && !run.isEvaluation ? boldFont : layout_.codeFont);
        if (std::exchange(previousLineIndex, run.lineIndex) != run.lineIndex) {
            const bool isHovered = hoveredLine_ == LineRef{runIndex, run.lineIndex} && !line->annotations.empty();
            if (isHovered || (phaseKind && section.lines[run.lineIndex].isKey))
                painter.fillRect(layout_.computeLineRect(section, run.lineIndex),
                                 mixColors(theme.panelColor, theme.highlightColor, 0.13));
            painter.setPen(theme.textColor);
            if (isDiffering)
                painter.drawText(0, rect.top(), layout_.getMarginWidth(), rect.height(), Qt::AlignCenter, "►");
        }
        const bool isInLaterPhase = phaseKind && line->phase > phaseKind;
        if (run.isEvaluation && isInLaterPhase)
            continue;
        painter.setPen(run.isEvaluation ? getEvaluationColor(*line, theme)
                       : line->isSkipped || isInLaterPhase || line->prefix.trimmed().startsWith(u"//")
                           ? theme.secondaryTextColor
                           : theme.textColor);
        painter.drawText(rect, Qt::AlignVCenter | Qt::TextDontClip, run.text);
    }
}

void ExplanationPanel::resizeEvent(QResizeEvent*) {
    refreshView();
}

bool ExplanationPanel::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
        setHoveredLine(findLineAt(static_cast<QMouseEvent*>(event)->position().toPoint()));
        return true;
    }
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        setHoveredLine({});
    } else if (event->type() == QEvent::Show) {
        refreshView();
    } else if (event->type() == QEvent::ToolTip) {
        // A line that has columns only for its result shows the substituted values here.
        const CodeLine* line = hoveredLine_ ? findLine(*hoveredLine_) : nullptr;
        const QString text = line ? formatEvaluation(*line) : QString();
        const auto isShown = [&](const TextRun& run) { return run.text == text; };
        if (line && !getStepPhaseKind(hoveredLine_->runIndex) &&
            std::ranges::none_of(layout_.sections[hoveredLine_->runIndex].code.runs, isShown))
            QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), text, viewport());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

/// Up and Down move through the lines of all sections.
void ExplanationPanel::keyPressEvent(QKeyEvent* event) {
    const int step = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up);
    std::vector<LineRef> lines;
    for (std::size_t runIndex = 0; runIndex < layout_.sections.size(); ++runIndex)
        for (int lineIndex = 0; lineIndex < std::ssize(layout_.sections[runIndex].lines); ++lineIndex)
            lines.push_back({runIndex, lineIndex});
    if (step == 0 || lines.empty())
        return QAbstractScrollArea::keyPressEvent(event);
    const std::ptrdiff_t index = hoveredLine_ ? std::ranges::find(lines, *hoveredLine_) - lines.begin() + step : 0;
    const LineRef line = lines[std::clamp(index, 0Z, std::ssize(lines) - 1)];
    ExplanationSection& section = layout_.sections[line.runIndex];
    const LineArea& area = section.code.lineAreas[line.lineIndex];
    section.scrollToRows(area.firstRowIndex, area.firstRowIndex + area.rowCount);
    setAccessibleDescription(section.lines[line.lineIndex].code + u' ' + section.lines[line.lineIndex].evaluation);
    setHoveredLine(line);
}

void ExplanationPanel::focusOutEvent(QFocusEvent*) {
    setHoveredLine({});
}

} // namespace carom
