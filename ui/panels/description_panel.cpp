#include "ui/panels/description_panel.h"

#include "ui/widgets/style.h"

#include <QLabel>
#include <QRegularExpression>

namespace carom {

QLabel* createMarkupLabel(const QString& html, const char* role) {
    QLabel* label = makeLabel(html, role);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QString convertMarkupToHtml(const QString& markup) {
    static const QString codeFontFamily = Theme().makeCodeFont().families().join("', '");
    static const QRegularExpression emphasisPattern(QStringLiteral(R"((?<![\w*])\*(\w[^*]*)(?<=\S)\*(?![\w*]))"));
    QStringList segments = markup.toHtmlEscaped().replace(u'\n', "<br>").split(u'`');
    if (segments.size() % 2 == 0)
        return segments.join(u'`');
    for (qsizetype i = 0; i < segments.size(); ++i)
        segments[i] =
            i % 2 == 0 ? segments[i].replace(emphasisPattern, R"(<i>\1</i>)")
                       : QStringLiteral("<span style=\"font-family: '%1'\">%2</span>").arg(codeFontFamily, segments[i]);
    return segments.join(QString());
}

DescriptionPanel::DescriptionPanel(const SceneDocument& document) {
    connect(&document, &SceneDocument::chapterChanged, this,
            [this, &document] { rebuildContent(document.getChapter()); });
}

void DescriptionPanel::rebuildContent(const Chapter& chapter) {
    QVBoxLayout* columnLayout = resetContent();
    columnLayout->addWidget(createMarkupLabel("<big>" + chapter.title.toHtmlEscaped() + "</big>", "heading"));
    columnLayout->addWidget(createMarkupLabel(convertMarkupToHtml(chapter.description)));
    if (!chapter.suggestions.isEmpty()) {
        columnLayout->addSpacing(2);
        columnLayout->addWidget(makeLabel(tr("Try"), "heading"));
    }
    for (const QString& suggestion : chapter.suggestions)
        columnLayout->addWidget(createMarkupLabel("<table><tr><td>•&nbsp;</td><td>" + convertMarkupToHtml(suggestion) +
                                                  "</td></tr></table>"));
    columnLayout->addStretch();
}

} // namespace carom
