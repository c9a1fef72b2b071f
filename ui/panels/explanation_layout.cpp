#include "ui/panels/explanation_layout.h"

#include <QFontMetrics>
#include <QtMath>

namespace carom {
namespace {

/// In px at theme scale 1.
constexpr int textMargin = 8;
constexpr int markMargin = 20;
constexpr int headerPadding = 4;
constexpr int minFontSize = 11;
constexpr int maxTwoBlockFontSize = 12; ///< One block reads better, so it is kept down to this size.

/// In font sizes.
constexpr double minRowHeight = 1.2;
constexpr double maxRowHeight = 1.5;

bool showsAllRows(const ExplanationSection& section) {
    return section.getMaxFirstRowIndex() == 0;
}

bool showsEachLineInOneRow(const ExplanationSection& section) {
    return showsAllRows(section) && section.code.rowCount <= std::ssize(section.lines);
}

bool showsKeyRows(const ExplanationSection& section) {
    const auto [beginRowIndex, endRowIndex] = section.findKeyRows();
    return endRowIndex - beginRowIndex <= section.visibleRowCount;
}

} // namespace

std::pair<int, int> ExplanationSection::findKeyRows() const {
    int beginRowIndex = code.rowCount;
    int endRowIndex = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!lines[i].isKey)
            continue;
        beginRowIndex = std::min(beginRowIndex, code.lineAreas[i].firstRowIndex);
        endRowIndex = std::max(endRowIndex, code.lineAreas[i].firstRowIndex + code.lineAreas[i].rowCount);
    }
    return {std::min(beginRowIndex, endRowIndex), endRowIndex};
}

void ExplanationSection::scrollToRows(int beginRowIndex, int endRowIndex) {
    firstRowIndex =
        std::min({std::max(firstRowIndex, endRowIndex - visibleRowCount), beginRowIndex, getMaxFirstRowIndex()});
    // A value is not left at the top without its statement.
    const auto nextLine =
        std::ranges::find_if(code.lineAreas, [&](const LineArea& area) { return area.firstRowIndex >= firstRowIndex; });
    if (nextLine != code.lineAreas.end() && nextLine->firstRowIndex <= getMaxFirstRowIndex())
        firstRowIndex = nextLine->firstRowIndex;
}

ExplanationLayout::ExplanationLayout(std::vector<ExplanationSection> sectionTexts, const Theme& theme, QSize size,
                                     int buttonWidth, int scrollBarWidth)
    : sections(std::move(sectionTexts)),
      marginWidth_(qRound((sections.size() > 1 ? markMargin : textMargin) * theme.scale)) {
    using enum EvaluationDetail;
    static constexpr std::array<Style, 9> completeStyles{{{15, AllLines},
                                                          {14, AllLines},
                                                          {13, AllLines},
                                                          {12, AllLines},
                                                          {13, KeyLines},
                                                          {12, KeyLines},
                                                          {12, NoLines},
                                                          {minFontSize, KeyLines},
                                                          {minFontSize, NoLines}}};
    static constexpr std::array<Style, 3> scrollingStyles{{{12, KeyLines}, {12, NoLines}, {minFontSize, NoLines}}};
    const auto tryStyles = [&](std::span<const Style> styles, int width, auto isAcceptable) {
        const int codeHeight = layOutHeaders(theme, {width, size.height()}, buttonWidth);
        const bool isFound = std::ranges::any_of(styles, [&](Style style) {
            layOutCodeRows(theme, style, {width - marginWidth_ - qRound(textMargin * theme.scale), codeHeight});
            return std::ranges::all_of(sections, isAcceptable);
        });
        stackSections(codeHeight);
        return isFound;
    };
    if (!tryStyles(std::span(completeStyles).first(3), size.width(), showsEachLineInOneRow) &&
        !tryStyles(completeStyles, size.width(), showsAllRows))
        tryStyles(scrollingStyles, size.width() - scrollBarWidth, showsKeyRows);
}

int ExplanationLayout::layOutHeaders(const Theme& theme, QSize size, int buttonWidth) {
    const int margin = qRound(textMargin * theme.scale);
    int codeHeight = size.height();
    for (ExplanationSection& section : sections) {
        const int right = size.width() - margin - (&section == &sections.front() ? buttonWidth : 0);
        const int maxFontSize = sections.size() > 1 ? 13 : 14;
        const int minHeight = QFontMetrics(theme.makeFont(maxFontSize, true)).height();
        for (int fontSize = maxFontSize; fontSize >= minFontSize; --fontSize) {
            section.headerFont = theme.makeFont(fontSize, true);
            const QFontMetrics metrics(section.headerFont);
            const int headingWidth =
                section.heading.isEmpty() ? 0 : metrics.horizontalAdvance(section.heading) + margin;
            const int summaryWidth = std::max(right - margin - headingWidth, 1);
            const int textHeight =
                metrics.boundingRect(0, 0, summaryWidth, 0, Qt::TextWordWrap, section.summary).height();
            const int height = std::max(textHeight, minHeight) + qRound(headerPadding * theme.scale);
            section.headingRect = {margin, 0, headingWidth, height};
            section.summaryRect = {margin + headingWidth, 0, summaryWidth, height};
            if (metrics.horizontalAdvance(section.summary) < summaryWidth)
                break;
        }
        codeHeight -= section.summaryRect.height();
    }
    return std::max(codeHeight, 0);
}

void ExplanationLayout::layOutCodeRows(const Theme& theme, Style style, QSize codeSize) {
    codeFont = theme.makeCodeFont(style.fontSize);
    characterWidth_ = QFontMetricsF(codeFont).horizontalAdvance(u'0');
    rowHeight_ = qCeil(minRowHeight * codeFont.pixelSize());
    const int columnCount = qFloor(codeSize.width() / characterWidth_);
    int freeRowCount = codeSize.height() / rowHeight_;
    for (ExplanationSection& section : sections) {
        section.code = layOutCode(section.lines, columnCount, style.detail);
        if (sections.size() == 1 && style.fontSize <= maxTwoBlockFontSize && section.code.rowCount > freeRowCount)
            if (auto code = layOutCodeInTwoBlocks(section.lines, columnCount, freeRowCount, style.detail))
                section.code = std::move(*code);
        section.codeRect = {marginWidth_, 0, codeSize.width(), 0};
        section.visibleRowCount = 0;
    }
    // The sections take rows in turn: first for their key lines, then for the rest.
    for (const auto isSatisfied : {showsKeyRows, showsAllRows})
        while (freeRowCount > 0 && !std::ranges::all_of(sections, isSatisfied))
            for (ExplanationSection& section : sections)
                if (freeRowCount > 0 && !isSatisfied(section)) {
                    ++section.visibleRowCount;
                    --freeRowCount;
                }
}

void ExplanationLayout::stackSections(int codeHeight) {
    int rowCount = 0;
    for (const ExplanationSection& section : sections)
        rowCount += section.visibleRowCount;
    rowHeight_ = std::clamp(codeHeight / std::max(rowCount, 1), 1, qRound(maxRowHeight * codeFont.pixelSize()));
    for (int top = 0; ExplanationSection& section : sections) {
        section.headingRect.moveTop(top);
        section.summaryRect.moveTop(top);
        section.codeRect.moveTop(top + section.summaryRect.height());
        section.codeRect.setHeight(section.visibleRowCount * rowHeight_);
        top = section.codeRect.top() + section.codeRect.height();
    }
}

QRect ExplanationLayout::computeCellRect(const ExplanationSection& section, const LineArea& area) const {
    const int beginRowIndex = std::max(area.firstRowIndex - section.firstRowIndex, 0);
    const int endRowIndex =
        std::min(area.firstRowIndex + area.rowCount - section.firstRowIndex, section.visibleRowCount);
    if (endRowIndex <= beginRowIndex)
        return {};
    return {section.codeRect.left() + qRound(area.firstColumnIndex * characterWidth_),
            section.codeRect.top() + beginRowIndex * rowHeight_, qCeil(area.columnCount * characterWidth_),
            (endRowIndex - beginRowIndex) * rowHeight_};
}

QRect ExplanationLayout::computeRunRect(const ExplanationSection& section, const TextRun& run) const {
    return computeCellRect(section, {run.rowIndex, 1, run.columnIndex, static_cast<int>(run.text.size())});
}

QRect ExplanationLayout::computeLineRect(const ExplanationSection& section, int lineIndex) const {
    return lineIndex >= 0 && lineIndex < std::ssize(section.lines)
               ? computeCellRect(section, section.code.lineAreas[lineIndex])
               : QRect();
}

} // namespace carom
