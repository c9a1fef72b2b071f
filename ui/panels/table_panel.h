#pragma once

#include "ui/panels/body_table_model.h"
#include "ui/widgets/data_table_view.h"

class QLabel;

namespace carom {

/// The lab's tables: the bodies now, and each collision of this run and of the kept trials.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    explicit TablePanel(EditorSession& session);

    /// Returns the actions that keep and discard trials. They work only while the panel is visible.
    QList<QAction*> getTrialActions() const { return {keepAction_, discardAction_}; }

    /// Hides the table of bodies, the details of collisions and the export buttons, to leave room for the canvas and
    /// for large type.
    void setCompact(bool isCompact);

Q_SIGNALS:
    void tableExportRequested();
    void worksheetExportRequested();

protected:
    void showEvent(QShowEvent*) override;
    void hideEvent(QHideEvent*) override;
    void resizeEvent(QResizeEvent*) override { refreshTables(); }

private:
    QWidget* createBodyToolBar();
    QWidget* createCollisionToolBar();
    QAction* createCopyAction(const QString& name, const DataTableView* view);
    void refreshTables();
    void refreshCollisions();
    void keepTrial();
    void seekToCollision(int row);

    EditorSession& session_;
    BodyTableModel* bodyModel_;
    DataTableModel* collisionModel_;
    DataTableView* bodyView_;
    DataTableView* collisionView_;
    QWidget* bodySection_ = nullptr;
    QLabel* bodyHintLabel_;
    QLabel* collisionHintLabel_;
    QAction* editStartAction_ = nullptr;
    QAction* keepAction_ = nullptr;
    QAction* discardAction_ = nullptr;
    QList<QAction*> outputActions_;        ///< Those that copy or export the collisions.
    QString commonLabel_;                  ///< The names of the colliding bodies, if every row has the same.
    std::vector<Trial> trials_;            ///< Those shown.
    std::optional<std::size_t> keptCount_; ///< Of `trials_`; unset if the table must be rebuilt.
};

} // namespace carom
