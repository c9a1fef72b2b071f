#include "ui/export/worksheet_html.h"

#include "core/lesson/display_text.h"

namespace carom {
namespace {

constexpr int maxBodyRowCount = 10;
constexpr int maxCollisionCount = 12;
constexpr int collisionsPerTable = 4;
constexpr const char* pageBreak = R"(style="page-break-before: always")";
const auto* const tableStart =
    R"(<table width="100%" cellspacing="0" cellpadding="5" style="border-collapse: collapse; margin-top: 8px; margin-bottom: 8px">)";

QString formatElement(const char* tag, const QString& text, const char* attributes = "") {
    return QStringLiteral("<%1 %2>%3</%1>").arg(tag, attributes, text.toHtmlEscaped());
}

QString formatHeadingCell(const QString& text, bool isCentered) {
    return formatElement("td", text, isCentered ? R"(bgcolor="#edf0f5" align="center")" : R"(bgcolor="#edf0f5")");
}

QString formatValueCell(const DataTable& table, int row, int column, bool showsResults) {
    const bool isResult = table.columns[column].isResult;
    return formatElement("td", isResult && !showsResults ? QString() : table.formatCell(row, column),
                         isResult
                             ? R"(align="center" style="border: 1px solid #8a94a6; color: #1f62c9; font-weight: 600")"
                             : R"(align="center")");
}

/// Returns the given values of the first bodies.
QString formatBodyTable(const DataTable& table) {
    const int bodyCount = table.rowCount - 1;
    QString html = tableStart;
    for (int row = -1; row < std::min(bodyCount, maxBodyRowCount); ++row) {
        html += "<tr>";
        for (int column = 0; column < table.getColumnCount(); ++column)
            if (!table.columns[column].isResult)
                html += row < 0 ? formatHeadingCell(table.formatHeading(column), true)
                                : formatValueCell(table, row, column, false);
        html += "</tr>";
    }
    html += "</table>";
    return bodyCount > maxBodyRowCount
               ? html +
                     formatElement(
                         "p",
                         WorksheetHtml::tr("These are the first %1 of %2 bodies.").arg(maxBodyRowCount).arg(bodyCount))
               : html;
}

/// Lists the settings that act on the bodies between and in collisions, other than restitution.
QString formatSettings(const World& world, const Units& units) {
    QStringList items;
    for (const QStringView key : {u"gravity", u"gravityX", u"friction", u"stick"}) {
        const Parameter& parameter = getSceneParameter(key);
        if (const double value = parameter.getValue(world, {}); value != 0)
            items << (parameter.kind == Parameter::Kind::Boolean
                          ? parameter.getLabel() + u'.'
                          : WorksheetHtml::tr("%1: %2 %3.")
                                .arg(parameter.getLabel(), units.formatNumber(value, parameter.getDimension()),
                                     parameter.formatUnit(units)));
    }
    items << (world.settings.hasTrack ? WorksheetHtml::tr("Positive is to the right.")
                                      : WorksheetHtml::tr("Positive x is to the right, and positive y is down."));
    return formatElement("p", items.join(u' '));
}

/// Transposes `table`, to fit a portrait page: each collision is a column.
QString formatCollisionTables(const DataTable& table, bool showsResults) {
    QString html;
    const int rowCount = std::min(table.rowCount, maxCollisionCount);
    for (int firstRow = 0; firstRow < rowCount; firstRow += collisionsPerTable) {
        // Two tables fill a page, and so does one with the set-up.
        const bool startsPage = firstRow > 0 && (firstRow / collisionsPerTable % 2 == 0) == showsResults;
        html += QString(tableStart)
                    .replace("border-collapse:",
                             startsPage ? "page-break-before: always; border-collapse:" : "border-collapse:");
        for (int column = 0; column < table.getColumnCount(); ++column) {
            html += "<tr>" + formatHeadingCell(table.formatHeading(column), false).replace("<td", R"(<td width="40%")");
            for (int row = firstRow; row < std::min(rowCount, firstRow + collisionsPerTable); ++row)
                html += column == 0 ? formatHeadingCell(table.formatCell(row, column), true)
                                    : formatValueCell(table, row, column, showsResults);
            html += "</tr>";
        }
        html += "</table>";
    }
    return table.rowCount > rowCount
               ? html + formatElement("p", WorksheetHtml::tr("These are the first %1 of %2 collisions.")
                                               .arg(rowCount)
                                               .arg(table.rowCount))
               : html;
}

struct Question {
    QString text;
    QStringList answerLines;
};

/// Returns the questions that the table answers.
std::vector<Question> makeQuestions(const std::vector<Trial>& trials, const Units& units) {
    using Participant = CollisionRecord::Participant;
    Question momentum{WorksheetHtml::tr("By how much does the total momentum change in each collision?")};
    Question energy{WorksheetHtml::tr("What percentage of the kinetic energy is lost in each collision?")};
    for (int index = 0; index < std::ssize(trials); ++index) {
        for (const CollisionRecord& record :
             trials[index] | std::views::take(maxCollisionCount - momentum.answerLines.size())) {
            const QString line = WorksheetHtml::tr("Trial %1, at %2: %3")
                                     .arg(index + 1)
                                     .arg(units.formatQuantity(record.time, dimensions::time));
            const double momentumChange = distance(record.computeMomentum(&Participant::velocityAfter),
                                                   record.computeMomentum(&Participant::velocityBefore));
            momentum.answerLines << line.arg(momentumChange <= 1e-9 * record.impulse
                                                 ? WorksheetHtml::tr("no change")
                                                 : units.formatQuantity(momentumChange, dimensions::momentum));
            const double energyBefore = record.computeKineticEnergy(&Participant::velocityBefore);
            energy.answerLines << line.arg(energyBefore > 0 ? WorksheetHtml::tr("%1%").arg(formatLocalizedNumber(
                                                                  100 * record.computeEnergyLoss() / energyBefore))
                                                            : WorksheetHtml::tr("there is none to lose"));
        }
    }
    return trials.empty() ? std::vector<Question>{} : std::vector{momentum, energy};
}

/// Without answers, the questions start a page, and each leaves room to write.
QString formatQuestions(const std::vector<Question>& questions, bool showsAnswers) {
    QString html = questions.empty()
                       ? QString()
                       : formatElement("h2", WorksheetHtml::tr("Questions"), showsAnswers ? "" : pageBreak);
    for (int number = 1; const Question& question : questions) {
        const bool hasRoom = !showsAnswers && &question != &questions.back();
        html += formatElement("p", WorksheetHtml::tr("%1. %2").arg(QString::number(number++), question.text),
                              hasRoom ? R"(style="margin-bottom: 170px")" : R"(style="margin-bottom: 4px")");
        for (const QString& line : showsAnswers ? question.answerLines : QStringList())
            html += formatElement("p", line, R"(style="margin: 2px 18px; color: #1f62c9")");
    }
    return html;
}

} // namespace

QString WorksheetHtml::formatDocument(const Chapter& chapter, const std::shared_ptr<const World>& startWorld,
                                      const std::vector<Trial>& trials, QSize pictureSize) {
    const DataTable collisions = LabTables::createCollisionTable(trials, trials.size(), chapter.units);
    std::vector<Question> questions = makeQuestions(trials, chapter.units);
    for (qsizetype index = 0; index < chapter.suggestions.size(); ++index)
        questions.push_back({chapter.suggestions[index], chapter.answers.mid(index, 1)});
    const QString title = chapter.title.isEmpty() ? tr("Worksheet") : chapter.title;

    QString html = formatElement("h1", title) +
                   formatElement("p", tr("Name: %1 Date: %2").arg(QString(44, u'_'), QString(20, u'_')));
    html += formatElement("h2", tr("Set-up"));
    html += QStringLiteral(R"(<p align="center"><img src="%1" width="%2" height="%3"></p>)")
                .arg(pictureUrl)
                .arg(pictureSize.width())
                .arg(pictureSize.height());
    html += formatBodyTable(LabTables::createBodyTable(startWorld, chapter.units)) +
            formatSettings(*startWorld, chapter.units);
    if (!trials.empty())
        html += formatElement("h2", tr("Complete the table")) + formatCollisionTables(collisions, false);
    html += formatQuestions(questions, false);
    if (trials.empty() && chapter.answers.isEmpty())
        return html;

    html += formatElement("h1", tr("Answer key: %1").arg(title), pageBreak);
    return html + formatCollisionTables(collisions, true) + formatQuestions(questions, true);
}

} // namespace carom
