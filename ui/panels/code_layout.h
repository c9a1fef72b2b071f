#pragma once

#include "core/frame/explanation.h"

#include <span>

/// Lays out lines of code and their evaluations on a grid of monospaced characters. No text is ever cut: what does not
/// fit continues on the next row.
namespace carom {

/// Returns the expression of `line` with its values substituted, then its result. May be empty.
QString formatEvaluation(const CodeLine& line);
/// Returns only the result of `line`, such as "→ 12 px" or "→ true". May be empty.
QString formatResult(const CodeLine& line);

/// The texts of one `CodeLine`.
struct LineText {
    QString code;
    QString evaluation;
    QString result;
    /// At least the length of `evaluation`. Layout uses it, so that changing values do not move the rows.
    int reservedLength = 0;
    bool isKey = false;
};

/// The lines whose evaluation gets its own row if it does not fit beside the code. The others then show their result.
enum class EvaluationDetail : std::uint8_t { AllLines, KeyLines, NoLines };

/// A piece of one line's code or evaluation, within one row.
struct TextRun {
    int lineIndex = 0;
    int rowIndex = 0;
    int columnIndex = 0;
    QString text;
    bool isEvaluation = false;
};

/// The cells of one line.
struct LineArea {
    int firstRowIndex = 0;
    int rowCount = 0;
    int firstColumnIndex = 0;
    int columnCount = 0;
};

struct CodeLayout {
    std::vector<TextRun> runs;
    std::vector<LineArea> lineAreas; ///< One per line.
    int rowCount = 0;
};

CodeLayout layOutCode(std::span<const LineText> lines, int columnCount, EvaluationDetail detail);

/// Flows `lines` into two blocks side by side, of at most `maxRowCount` lines each. Returns nothing if that would split
/// a condition, or if a line would need a second row.
std::optional<CodeLayout> layOutCodeInTwoBlocks(std::span<const LineText> lines, int columnCount, int maxRowCount,
                                                EvaluationDetail detail);

} // namespace carom
