#include "ui/panels/edit_tool_bar.h"

#include "core/sim/limits.h"
#include "ui/model/edit_actions.h"
#include "ui/model/selection_actions.h"
#include "ui/panels/chapter_dialog.h"
#include "ui/panels/repeat_dialog.h"
#include "ui/widgets/actions.h"

#include <QComboBox>
#include <QGridLayout>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>

namespace carom {
namespace {

constexpr int columnCount = 6;

} // namespace

EditToolBar::EditToolBar(EditorSession& session) : session_(session), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(8, 0, 8, 4);
    grid_->setSpacing(0);
    addToolButtons();
    QAction* snapAction =
        makeToggleAction(this, tr("Snap"), Qt::Key_G, [this](bool checked) { session_.snapEnabled = checked; }, "snap");
    addAction(snapAction);
    grid_->addWidget(makeToolButton(snapAction), 1, columnCount - 1);
    addTeamComboBox();

    QAction* scatterAction = makeAction(this, tr("Scatter…"), {}, [this] { promptForBallCount(); }, "scatter");
    QAction* repeatAction = makeAction(
        this, tr("Repeat…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
        [this] { RepeatDialog::repeatSelection(session_, this); }, "repeat");
    QAction* textAction = makeAction(
        this, tr("Title and Controls…"), Qt::CTRL | Qt::Key_T,
        [this] { ChapterDialog::editChapter(session_.document, this); }, "words");
    addActions({scatterAction, repeatAction, textAction});
    addCommandButton(scatterAction, 2, 0, 3);
    addCommandButton(repeatAction, 2, 3, 3);
    addArrangeButton();
    addCommandButton(textAction, 4, 0, columnCount);
}

QList<QAction*> EditToolBar::getArrangeActions() const {
    return arrangeMenu_->actions();
}

void EditToolBar::addArrangeButton() {
    arrangeMenu_ = new QMenu(this);
    const auto addItem = [this](const QString& text, QKeyCombination shortcut, auto editFunction, auto... arguments) {
        arrangeMenu_->addAction(makeAction(this, text, shortcut, [=, this] { editFunction(session_, arguments...); }));
    };
    constexpr double step = SelectionActions::rotationStep;
    addItem(tr("Rotate 15° Clockwise"), Qt::CTRL | Qt::Key_R, SelectionActions::rotateSelection, step);
    addItem(tr("Rotate 15° Anticlockwise"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, SelectionActions::rotateSelection, -step);
    arrangeMenu_->addSeparator();
    addItem(tr("Align &Left"), Qt::SHIFT | Qt::Key_L, SelectionActions::alignSelection, 0, Alignment::Min);
    addItem(tr("Align &Centre"), Qt::SHIFT | Qt::Key_C, SelectionActions::alignSelection, 0, Alignment::Center);
    addItem(tr("Align &Right"), Qt::SHIFT | Qt::Key_R, SelectionActions::alignSelection, 0, Alignment::Max);
    addItem(tr("Align &Top"), Qt::SHIFT | Qt::Key_T, SelectionActions::alignSelection, 1, Alignment::Min);
    addItem(tr("Align &Middle"), Qt::SHIFT | Qt::Key_M, SelectionActions::alignSelection, 1, Alignment::Center);
    addItem(tr("Align &Bottom"), Qt::SHIFT | Qt::Key_B, SelectionActions::alignSelection, 1, Alignment::Max);
    arrangeMenu_->addSeparator();
    addItem(tr("Distribute &Horizontally"), Qt::SHIFT | Qt::Key_H, SelectionActions::distributeSelection, 0);
    addItem(tr("Distribute &Vertically"), Qt::SHIFT | Qt::Key_V, SelectionActions::distributeSelection, 1);

    attachPopupMenu(addCommandButton(new QAction(loadIcon("arrange"), tr("Arrange"), this), 3, 0, 3), arrangeMenu_);
}

void EditToolBar::addToolButtons() {
    const std::array<std::pair<QString, const char*>, 9> tools{{{tr("Select and Drag"), "pointer"},
                                                                {tr("Ball"), "ball"},
                                                                {tr("Box"), "box"},
                                                                {tr("Ellipse"), "ellipse"},
                                                                {tr("Polygon"), "polygon"},
                                                                {tr("Wall"), "wall"},
                                                                {tr("Tiles"), "tile"},
                                                                {tr("Circle Wall"), "circle-wall"},
                                                                {tr("Arc Wall"), "arc-wall"}}};
    for (int i = 0; i < std::ssize(tools); ++i) {
        const auto kind = static_cast<ToolKind>(i);
        const auto selectTool = [this, kind](bool) {
            if (kind != ToolKind::Pointer)
                session_.document.setEditMode(true);
            session_.setTool(kind);
        };
        QAction* action = makeToggleAction(this, tools[i].first, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i),
                                           selectTool, tools[i].second);
        connect(&session_, &EditorSession::sessionChanged, action,
                [=, this] { action->setChecked(session_.getTool() == kind); });
        addAction(action);
        grid_->addWidget(makeToolButton(action), i / columnCount, i % columnCount);
    }
}

void EditToolBar::addTeamComboBox() {
    auto* teamComboBox = new QComboBox;
    teamComboBox->setAccessibleName(tr("Team of new tiles"));
    for (const char team : selectableTeams)
        teamComboBox->addItem(tr("Team %1").arg(QLatin1Char(team)));
    connect(teamComboBox, &QComboBox::activated, this,
            [this](int index) { session_.tileTeam = selectableTeams[index]; });
    connect(&session_, &EditorSession::sessionChanged, teamComboBox,
            [=, this] { teamComboBox->setVisible(session_.getTool() == ToolKind::Tile); });
    grid_->addWidget(teamComboBox, 3, 3, 1, 3);
}

QToolButton* EditToolBar::addCommandButton(QAction* action, int row, int column, int columnSpan) {
    QToolButton* button = makeToolButton(action, Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->addWidget(button, row, column, 1, columnSpan);
    return button;
}

void EditToolBar::promptForBallCount() {
    bool accepted = false;
    const int count =
        QInputDialog::getInt(this, tr("Scatter"), tr("How many balls?"), 50, 1, limits::maxBodyCount, 10, &accepted);
    if (accepted)
        EditActions::spawnRandomBalls(session_, count);
}

} // namespace carom
