#include "ui/panels/table_panel.h"

#include "core/frame/lab_tables.h"
#include "core/recording/frame_time.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/style.h"

#include <QToolButton>

#include <ranges>

namespace carom {
namespace {

constexpr int minVisibleBodyRowCount = 3;
constexpr int labelColumnIndex = 1;

/// Returns an empty string unless there are collisions, and all have one label.
QString findCommonLabel(const std::vector<Trial>& trials) {
    auto labels = trials | std::views::join | std::views::transform(&CollisionRecord::label);
    return labels.empty() || std::ranges::adjacent_find(labels, std::ranges::not_equal_to()) != labels.end()
               ? QString()
               : labels.front();
}

QString formatTotals(const World& world, const Units& units) {
    const WorldStatistics totals = computeStatistics(world);
    return TablePanel::tr("Total: %1 · %2 · %3")
        .arg(units.formatQuantity(totals.mass, dimensions::mass),
             units.formatQuantity(totals.momentum, dimensions::momentum),
             units.formatQuantity(totals.kineticEnergy, dimensions::energy));
}

QWidget* createToolBar(const QString& heading, QLabel* hintLabel, const QList<QAction*>& actions) {
    auto* toolBar = new QWidget;
    auto* rowLayout = new QHBoxLayout(toolBar);
    rowLayout->setContentsMargins(10, 1, 6, 1);
    rowLayout->setSpacing(2);
    rowLayout->addWidget(makeLabel(heading, "heading"));
    rowLayout->addSpacing(10);
    hintLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    rowLayout->addWidget(hintLabel, 1);
    for (QAction* action : actions) {
        QToolButton* button = makeToolButton(action, Qt::ToolButtonTextOnly);
        if (action->property("primary").toBool()) {
            button->setProperty("primary", true);
            button->setAutoRaise(false);
        }
        rowLayout->addWidget(button);
    }
    return toolBar;
}

} // namespace

TablePanel::TablePanel(EditorSession& session)
    : session_(session), bodyModel_(new BodyTableModel(session)), collisionModel_(new DataTableModel),
      bodyView_(new DataTableView(bodyModel_, tr("Bodies"))),
      collisionView_(new DataTableView(collisionModel_, tr("Collisions"))), bodyHintLabel_(makeLabel({}, "secondary")),
      collisionHintLabel_(makeLabel({}, "secondary")) {
    setAccessibleName(tr("Table"));
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addWidget(bodySection_ = createColumn({createBodyToolBar(), bodyView_}, 1));
    columnLayout->addWidget(createCollisionToolBar());
    columnLayout->addWidget(collisionView_, 1);

    connect(&session, &EditorSession::sessionChanged, this, &TablePanel::refreshTables);
    connect(&session.document, &SceneDocument::chapterChanged, this, [this] { keptCount_.reset(); });
    connect(collisionView_, &QAbstractItemView::clicked, this,
            [this](const QModelIndex& index) { seekToCollision(index.row()); });
    connect(bodyView_, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (const Body* body = bodyModel_->findBody(index.row()); body && index.column() == 0)
            session_.setSelection(EntityRef::fromBody(body->id));
    });
}

QWidget* TablePanel::createBodyToolBar() {
    editStartAction_ = makeAction(this, tr("Edit the Start"), {}, [this] {
        session_.playback.setPlaying(false);
        session_.document.restartSimulation();
    });
    editStartAction_->setProperty("primary", true);
    return createToolBar(tr("Bodies"), bodyHintLabel_,
                         {editStartAction_, createCopyAction(tr("Copy the bodies"), bodyView_)});
}

QWidget* TablePanel::createCollisionToolBar() {
    keepAction_ = makeAction(this, tr("&Keep This Trial"), Qt::Key_K, [this] { keepTrial(); });
    keepAction_->setProperty("primary", true);
    discardAction_ = makeAction(this, tr("&Discard Trials"), {}, [this] {
        session_.document.editChapterMetadata([](Chapter& chapter) { chapter.trials.clear(); }, tr("Discard Trials"));
    });
    for (QAction* action : getTrialActions())
        action->setEnabled(false);
    outputActions_ = {createCopyAction(tr("Copy the collisions"), collisionView_),
                      makeAction(this, tr("Export…"), {}, [this] { Q_EMIT tableExportRequested(); }),
                      makeAction(this, tr("Worksheet…"), {}, [this] { Q_EMIT worksheetExportRequested(); })};
    return createToolBar(tr("Collisions"), collisionHintLabel_, getTrialActions() + outputActions_);
}

QAction* TablePanel::createCopyAction(const QString& name, const DataTableView* view) {
    QAction* action = makeAction(this, tr("Copy"), {}, [this, view] {
        view->copyTable();
        session_.showMessage(tr("The table is on the clipboard. Paste it into a spreadsheet."));
    });
    action->setToolTip(name);
    return action;
}

void TablePanel::setCompact(bool isCompact) {
    bodySection_->setHidden(isCompact);
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setHidden(isCompact && outputActions_.contains(button->defaultAction()));
    keptCount_.reset();
    refreshTables();
}

void TablePanel::showEvent(QShowEvent*) {
    session_.setNeedsImpacts(true);
    refreshTables();
}

void TablePanel::hideEvent(QHideEvent*) {
    for (QAction* action : getTrialActions())
        action->setEnabled(false);
    // Queued, as in `PlotPanel::hideEvent()`.
    QMetaObject::invokeMethod(this, [this] { session_.setNeedsImpacts(isVisible()); }, Qt::QueuedConnection);
}

void TablePanel::refreshTables() {
    if (!isVisible())
        return;
    const bool wasAtStart = !editStartAction_->isEnabled();
    bodyModel_->refreshTable();
    if (wasAtStart != bodyModel_->isAtStart())
        bodyView_->viewport()->update();
    const int fullHeight = bodyView_->computeHeight(bodyModel_->rowCount());
    const int maxHeight = std::max(bodyView_->computeHeight(minVisibleBodyRowCount), height() * 2 / 5);
    bodyView_->setFixedHeight(std::min(fullHeight, maxHeight));
    editStartAction_->setEnabled(!bodyModel_->isAtStart());
    // The row of totals is the last, so it may be scrolled out of view.
    if (fullHeight > maxHeight)
        bodyHintLabel_->setText(formatTotals(session_.playback.getDisplayedWorld(), session_.getUnits()));
    else
        bodyHintLabel_->setText(bodyModel_->isAtStart() ? tr("Click a shaded cell, and type a value.") : QString());
    refreshCollisions();
}

void TablePanel::refreshCollisions() {
    const Frame& frame = *session_.playback.getFrame();
    const Chapter& chapter = session_.document.getChapter();
    std::vector<Trial> trials = session_.hidesFuture() ? chapter.trials : LabTables::collectTrials(chapter, frame);
    if (keptCount_ != chapter.trials.size() || trials != trials_) {
        const bool hasNewTrial = trials.size() > trials_.size();
        keptCount_ = chapter.trials.size();
        trials_ = std::move(trials);
        collisionModel_->setTable(LabTables::createCollisionTable(trials_, *keptCount_, chapter.units));
        commonLabel_ = findCommonLabel(trials_);
        collisionView_->hideColumnsIf([this](int column) {
            return column == labelColumnIndex
                       ? !commonLabel_.isEmpty()
                       : bodySection_->isHidden() && collisionModel_->getTable().columns[column].isDetail;
        });
        if (hasNewTrial)
            collisionView_->scrollToBottom();
    }
    keepAction_->setEnabled(trials_.size() > *keptCount_ && frame.isChartComplete);
    discardAction_->setEnabled(*keptCount_ > 0);
    collisionView_->setEmptyText(session_.hidesFuture() ? tr("Hidden until the answer is revealed.")
                                                        : tr("Press play. Each collision adds a row."));
    collisionHintLabel_->setText(frame.hasMoreImpacts
                                     ? tr("The first %1. File ▸ Export has them all.").arg(frame.impacts.size())
                                     : commonLabel_);
}

/// A run that continues the last kept trial replaces it.
void TablePanel::keepTrial() {
    if (keptCount_ >= static_cast<std::size_t>(maxTrialCount))
        return session_.showMessage(tr("A file holds at most %1 trials.").arg(maxTrialCount));
    const Frame& frame = *session_.playback.getFrame();
    const auto addTrial = [trial = makeTrial(frame.impacts, *frame.panes.front().world)](Chapter& chapter) {
        if (!chapter.trials.empty() && std::ranges::starts_with(trial, chapter.trials.back()))
            chapter.trials.pop_back();
        chapter.trials.push_back(trial);
    };
    session_.document.editChapterMetadata(addTrial, tr("Keep Trial"));
}

/// The last rows are those of the current run, even if it has been kept.
void TablePanel::seekToCollision(int row) {
    const std::vector<Impact>& impacts = session_.playback.getFrame()->impacts;
    const std::ptrdiff_t index = row - (collisionModel_->rowCount() - std::ssize(impacts));
    if (index >= 0 && index < std::ssize(impacts) && !session_.hidesFuture())
        session_.playback.pauseAtTime(snapToFrame(impacts[index].time / session_.getWorld().settings.dt));
}

} // namespace carom
