#pragma once

#include "ui/model/editor_session.h"
#include "ui/widgets/scroll_panel.h"

namespace carom {

/// Shows the chapter's controls, the comparison rule selector, and a checkbox for each of the chapter's overlays.
class ParameterPanel : public ScrollPanel {
    Q_OBJECT

public:
    explicit ParameterPanel(EditorSession& session);

    /// The compact layout is wide, and has no headings.
    void setCompact(bool isCompact);

private:
    void rebuildContent();
    QLayout* createComparisonRow();
    QWidget* createOverlayCheckBox(Overlay overlay);

    EditorSession& session_;
    bool isCompact_ = false;
};

} // namespace carom
