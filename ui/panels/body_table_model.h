#pragma once

#include "ui/model/editor_session.h"
#include "ui/widgets/data_table_model.h"

namespace carom {

/// The displayed world's bodies. Their masses, positions and velocities are editable while paused at the start.
class BodyTableModel : public DataTableModel {
    Q_OBJECT

public:
    explicit BodyTableModel(EditorSession& session) : session_(session) {}

    void refreshTable();
    bool isAtStart() const { return !session_.playback.isPlaying() && session_.playback.getFrameTime() == 0; }
    /// Returns null for the row of totals.
    const Body* findBody(int row) const;

    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// Returns the parameter that the cell shows, or null if it has none.
    const Parameter* findCellParameter(const QModelIndex& index) const;

    EditorSession& session_;
    std::shared_ptr<const World> world_;
};

} // namespace carom
