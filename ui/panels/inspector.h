#pragma once

#include "ui/model/editor_session.h"
#include "ui/widgets/scroll_panel.h"

class QGridLayout;
class QLabel;

namespace carom {

/// Shows the current properties of the selected entities in editable fields. A change applies to all of them. It hides
/// itself while nothing is selected.
class Inspector : public ScrollPanel {
    Q_OBJECT

public:
    explicit Inspector(EditorSession& session);

    /// The compact layout has two numbers in a row, and no history of hits.
    void setCompact(bool isCompact);

private:
    /// The rows are rebuilt when this changes: the first selected entity, its shape kind, edit mode,
    /// `showsHitHistory()` and the units.
    using LayoutKey = std::tuple<EntityRef, ShapeKind, bool, bool, Units>;

    void refreshValues();
    bool showsHitHistory() const;
    void rebuildRows();
    void addParameterRows(QGridLayout* grid, EntityRef::Kind kind);
    void addParameterRow(QGridLayout* grid, const Parameter& parameter, EntityRef::Kind kind);
    void addAppearanceRows(QGridLayout* grid);
    void addReadOnlyRows(QGridLayout* grid, EntityRef entity);
    void addReadOnlyRow(QGridLayout* grid, const QString& name, const std::function<QString(const World&)>& formatter);
    QLayout* createButtonRow();

    EditorSession& session_;
    bool isCompact_ = false;
    QLabel* unpairedUnitLabel_ = nullptr; ///< While rows are added, that of a number with no other beside it yet.
    std::optional<LayoutKey> layoutKey_;
    std::vector<EntityRef> entities_; ///< The selected entities that exist in the displayed world.
    std::vector<std::function<void(const World&)>> updateCallbacks_;
};

} // namespace carom
