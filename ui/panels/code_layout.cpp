#include "ui/panels/code_layout.h"

#include "core/lesson/display_text.h"

namespace carom {
namespace {

constexpr int evaluationSpacing = 2;
constexpr int blockSpacing = 3;
constexpr int continuationIndent = 4;
constexpr int minColumnCount = 16;

int getLength(const QString& text) {
    return static_cast<int>(text.size());
}

int getIndent(const QString& code) {
    return getLength(code) - getLength(code.trimmed());
}

/// Appends `run` to `layout` from its next row on, broken at spaces where it exceeds `columnCount`.
void appendWrappedRun(CodeLayout& layout, TextRun run, int columnCount, int continuationColumnIndex) {
    for (QString rest = run.text; !rest.isEmpty(); run.columnIndex = continuationColumnIndex) {
        const int maxLength = columnCount - run.columnIndex;
        const qsizetype spaceIndex = rest.lastIndexOf(u' ', maxLength);
        run.text = rest.left(rest.size() <= maxLength || spaceIndex <= getIndent(rest) ? maxLength : spaceIndex);
        rest = rest.mid(run.text.size()).trimmed();
        run.rowIndex = layout.rowCount++;
        layout.runs.push_back(run);
    }
}

/// Returns the column at which the evaluations of `lines` are aligned: after the longest code, or else as far right as
/// leaves columns for each that fits beside its code.
int computeEvaluationColumn(std::span<const LineText> lines, int columnCount) {
    int columnIndex = 0;
    int maxColumnIndex = columnCount;
    for (const LineText& line : lines) {
        const int minColumnIndex = getLength(line.code) + evaluationSpacing;
        if (line.reservedLength == 0 || minColumnIndex + line.reservedLength > columnCount)
            continue;
        columnIndex = std::max(columnIndex, minColumnIndex);
        maxColumnIndex = std::min(maxColumnIndex, columnCount - line.reservedLength);
    }
    return std::min(columnIndex, maxColumnIndex);
}

/// Returns the least column count at which each of `lines` takes one row.
int computeNaturalWidth(std::span<const LineText> lines) {
    int width = minColumnCount;
    for (const LineText& line : lines)
        width = std::max(width, getLength(line.code) + evaluationSpacing + line.reservedLength);
    return width;
}

bool canStartBlock(const LineText& line) {
    const QString code = line.code.trimmed();
    return !code.startsWith(u"&&") && !code.startsWith(u"||") && !code.startsWith(u'}');
}

} // namespace

QString formatResult(const CodeLine& line) {
    if (const bool* condition = std::get_if<bool>(&line.value))
        return *condition ? "→ true" : "→ false";
    const double* value = std::get_if<double>(&line.value);
    return value ? QStringLiteral("→ %1 %2").arg(formatCodeNumber(*value), line.unit).trimmed() : QString();
}

QString formatEvaluation(const CodeLine& line) {
    const double* value = std::get_if<double>(&line.value);
    const bool isRedundant = line.substitutedExpression == line.expression ||
                             (value && line.substitutedExpression == formatCodeNumber(*value));
    return isRedundant ? formatResult(line) : (line.substitutedExpression + u' ' + formatResult(line)).trimmed();
}

CodeLayout layOutCode(std::span<const LineText> lines, int columnCount, EvaluationDetail detail) {
    columnCount = std::max(columnCount, minColumnCount);
    const int alignedColumnIndex = computeEvaluationColumn(lines, columnCount);
    CodeLayout layout;
    for (int lineIndex = 0; const LineText& line : lines) {
        const int firstRowIndex = layout.rowCount;
        const int indent = std::min(getIndent(line.code) + continuationIndent, columnCount / 2);
        appendWrappedRun(layout, {lineIndex, 0, 0, line.code}, columnCount, indent);

        const int minColumnIndex =
            layout.runs.back().columnIndex + getLength(layout.runs.back().text) + evaluationSpacing;
        const bool isComplete = minColumnIndex + line.reservedLength <= columnCount ||
                                detail == EvaluationDetail::AllLines ||
                                (detail == EvaluationDetail::KeyLines && line.isKey);
        const QString& text = isComplete ? line.evaluation : line.result;
        const int maxColumnIndex = columnCount - (isComplete ? line.reservedLength : getLength(text));
        if (!text.isEmpty() && minColumnIndex <= maxColumnIndex)
            layout.runs.push_back({lineIndex, layout.rowCount - 1,
                                   std::clamp(alignedColumnIndex, minColumnIndex, maxColumnIndex), text, true});
        else
            appendWrappedRun(layout, {lineIndex, 0, indent, text, true}, columnCount, indent);
        layout.lineAreas.push_back({firstRowIndex, layout.rowCount - firstRowIndex, 0, columnCount});
        ++lineIndex;
    }
    return layout;
}

std::optional<CodeLayout> layOutCodeInTwoBlocks(std::span<const LineText> lines, int columnCount, int maxRowCount,
                                                EvaluationDetail detail) {
    const auto lineCount = static_cast<int>(lines.size());
    for (int splitIndex = std::min(maxRowCount, lineCount - 1); splitIndex >= std::max(lineCount - maxRowCount, 1);
         --splitIndex) {
        const int leftWidth = computeNaturalWidth(lines.first(splitIndex));
        const int rightColumnIndex = leftWidth + blockSpacing;
        if (!canStartBlock(lines[splitIndex]) || columnCount - rightColumnIndex < minColumnCount)
            continue;
        const CodeLayout right = layOutCode(lines.subspan(splitIndex), columnCount - rightColumnIndex, detail);
        if (right.rowCount > lineCount - splitIndex)
            continue;
        CodeLayout layout = layOutCode(lines.first(splitIndex), leftWidth, detail);
        layout.rowCount = std::max(layout.rowCount, right.rowCount);
        for (TextRun run : right.runs) {
            run.lineIndex += splitIndex;
            run.columnIndex += rightColumnIndex;
            layout.runs.push_back(std::move(run));
        }
        for (LineArea area : right.lineAreas) {
            area.firstColumnIndex = rightColumnIndex;
            layout.lineAreas.push_back(area);
        }
        return layout;
    }
    return {};
}

} // namespace carom
