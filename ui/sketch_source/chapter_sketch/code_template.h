#pragma once

#include <QHash>
#include <QSet>
#include <QString>

namespace carom {

/// What selects the lines of a template, and fills them in.
struct TemplateArguments {
    QSet<QString> flags;
    QHash<QString, QString> values;
};

/// Replaces each `@name@` of `text` with its value. A line that ends in `//? condition` is kept only if that holds, and
/// a line with nothing else decides for its paragraph. In a condition, a space is AND, `|` is OR and binds more
/// tightly, and `!` negates a flag.
QString expandTemplate(const QString& text, const TemplateArguments& arguments);

} // namespace carom
