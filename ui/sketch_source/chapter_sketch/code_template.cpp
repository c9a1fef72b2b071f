#include "ui/sketch_source/chapter_sketch/code_template.h"

#include <QStringList>

namespace carom {
namespace {

constexpr QLatin1String conditionMarker("//?");

bool isLineSelected(const QString& line, const QSet<QString>& flags) {
    const auto holds = [&](const QString& flag) {
        return flag.startsWith(u'!') ? !flags.contains(flag.sliced(1)) : flags.contains(flag);
    };
    return std::ranges::all_of(line.section(conditionMarker, 1).split(u' ', Qt::SkipEmptyParts),
                               [&](const QString& term) { return std::ranges::any_of(term.split(u'|'), holds); });
}

QString substituteValues(const QString& code, const QHash<QString, QString>& values) {
    QStringList parts = code.split(u'@');
    for (qsizetype index = 1; index < parts.size(); index += 2)
        parts[index] = values.value(parts[index]);
    return parts.join(QString());
}

} // namespace

QString expandTemplate(const QString& text, const TemplateArguments& arguments) {
    QStringList paragraphs;
    for (const QString& paragraph : QString(text).remove(u'\r').trimmed().split("\n\n")) {
        QStringList lines = paragraph.split(u'\n');
        if (lines.first().startsWith(conditionMarker) && !isLineSelected(lines.takeFirst(), arguments.flags))
            continue;
        QString& code = paragraphs.emplace_back();
        for (const QString& line : lines)
            if (isLineSelected(line, arguments.flags))
                code += substituteValues(line.section(u' ' + conditionMarker, 0, 0), arguments.values) + u'\n';
    }
    return paragraphs.join(u'\n');
}

} // namespace carom
