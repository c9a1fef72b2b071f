#pragma once

#include "ui/model/scene_document.h"
#include "ui/widgets/scroll_panel.h"

class QLabel;

namespace carom {

/// Converts `code` and *emphasis* spans to HTML, and escapes all other text. If the backticks in `markup` are
/// unbalanced, no span is converted.
QString convertMarkupToHtml(const QString& markup);
/// Creates a label that wraps `html`. See `applyTheme()` for `role`.
QLabel* createMarkupLabel(const QString& html = {}, const char* role = "");

/// Shows the chapter's title, description and suggestions.
class DescriptionPanel : public ScrollPanel {
    Q_OBJECT

public:
    explicit DescriptionPanel(const SceneDocument& document);

private:
    void rebuildContent(const Chapter& chapter);
};

} // namespace carom
