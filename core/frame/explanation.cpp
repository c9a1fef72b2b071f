#include "core/frame/explanation.h"

#include <QLocale>

namespace carom {

QString Explanation::formatDeclarations() const {
    QString text;
    for (const auto& [name, value] : inputVariables)
        text += QStringLiteral("let %1 = %2;\n").arg(name, QString::number(value, 'g', QLocale::FloatingPointShortest));
    for (const QString& definition : definitions)
        text += definition + u'\n';
    return text;
}

QString Explanation::formatProgram() const {
    QString text = formatDeclarations();
    for (const CodeLine& line : lines)
        text += line.formatCode() + u'\n';
    return text;
}

} // namespace carom
