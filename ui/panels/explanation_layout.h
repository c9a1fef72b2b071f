#pragma once

#include "ui/panels/code_layout.h"
#include "ui/render/theme.h"

#include <QRect>

namespace carom {

/// One run's part of the Why panel: a header, and code below it. Rectangles are in viewport px.
struct ExplanationSection {
    QString heading; ///< The rule or the step phase, before `summary`. May be empty.
    QString summary;
    std::vector<LineText> lines;

    QFont headerFont;
    QRect headingRect;
    QRect summaryRect;
    QRect codeRect; ///< A whole number of rows.
    CodeLayout code;
    int visibleRowCount = 0;
    int firstRowIndex = 0; ///< The scroll position.

    int getMaxFirstRowIndex() const { return std::max(code.rowCount - visibleRowCount, 0); }
    /// Returns the first row of the key lines and the row after their last; both are 0 if there are none.
    std::pair<int, int> findKeyRows() const;
    /// Scrolls as little as shows rows [`beginRowIndex`, `endRowIndex`), or else their start.
    void scrollToRows(int beginRowIndex, int endRowIndex);
};

/// Stacks the sections of the Why panel, in the largest type and the most detail that fit. If nothing shows every line,
/// it chooses a style that shows the key lines, and the sections scroll.
class ExplanationLayout {
public:
    ExplanationLayout() = default;
    /// `sectionTexts` need only their texts. The first header leaves `buttonWidth` free, and the code leaves
    /// `scrollBarWidth` free if it scrolls.
    ExplanationLayout(std::vector<ExplanationSection> sectionTexts, const Theme& theme, QSize size, int buttonWidth,
                      int scrollBarWidth);

    std::vector<ExplanationSection> sections;
    QFont codeFont;

    /// Returns the width of the margin left of the code, which holds the marks of a comparison.
    int getMarginWidth() const { return marginWidth_; }
    /// These return an empty rectangle for what is scrolled out of view. A line's includes only its visible rows.
    QRect computeRunRect(const ExplanationSection& section, const TextRun& run) const;
    QRect computeLineRect(const ExplanationSection& section, int lineIndex) const;

private:
    struct Style {
        double fontSize;
        EvaluationDetail detail;
    };

    /// Returns the height that is left for code.
    int layOutHeaders(const Theme& theme, QSize size, int buttonWidth);
    void layOutCodeRows(const Theme& theme, Style style, QSize codeSize);
    void stackSections(int codeHeight);
    QRect computeCellRect(const ExplanationSection& section, const LineArea& area) const;

    int marginWidth_ = 0;
    int rowHeight_ = 1;
    double characterWidth_ = 1;
};

} // namespace carom
