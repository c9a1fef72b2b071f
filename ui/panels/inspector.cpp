#include "ui/panels/inspector.h"

#include "core/io/body_json.h"
#include "core/lesson/display_text.h"
#include "ui/model/edit_actions.h"
#include "ui/model/selection_actions.h"
#include "ui/panels/parameter_editor.h"
#include "ui/widgets/style.h"

#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <ranges>

namespace carom {
namespace {

/// Returns a label whose size is independent of its text, so that per-frame updates cause no relayout.
QLabel* createValueLabel(const char* role) {
    QLabel* label = makeLabel(QStringLiteral(" "), role);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return label;
}

bool isShortUnit(const QString& unit) {
    return unit.size() <= 2;
}

/// Whether `entity` has `parameter`, and its value has an effect.
bool isRelevant(const Parameter& parameter, const World& world, EntityRef entity) {
    if (!parameter.appliesToEntity(world, entity))
        return false;
    const Body* body = world.findBody(entity.getBodyId());
    if (!body)
        return true;
    const std::string_view key = parameter.key;
    if (body->isSensor() && (key == "ownRestitution" || key == "restitution" || key == "breaksAfter"))
        return false;
    if (world.settings.hasTrack && !body->isFixed && (key == "y" || key == "vy"))
        return false;
    if (key == "vx" || key == "vy" || key == "speed")
        return !body->isSensor() && !body->followsPointer();
    if (key == "mass")
        return !body->isFixed;
    return key != "restitution" || body->getProperties().restitution;
}

/// Returns a view of those of `entities` that are of `kind` and for which `parameter` is relevant.
auto filterRelevant(std::span<const EntityRef> entities, EntityRef::Kind kind, const Parameter& parameter,
                    const World& world) {
    return entities | std::views::filter([kind, &parameter, &world](EntityRef entity) {
               return entity.kind == kind && isRelevant(parameter, world, entity);
           });
}

/// Returns the value that `getValue` gives for all of `entities`, or `std::nullopt` if they differ or there is none.
std::optional<double> findCommonValue(auto&& entities, const auto& getValue) {
    std::optional<double> commonValue;
    for (const EntityRef entity : entities) {
        if (const double value = getValue(entity); std::exchange(commonValue, value).value_or(value) != value)
            return {};
    }
    return commonValue;
}

} // namespace

Inspector::Inspector(EditorSession& session) : session_(session) {
    connect(&session, &EditorSession::sessionChanged, this, &Inspector::refreshValues);
    connect(&session.document, &SceneDocument::opened, this, [this] { layoutKey_.reset(); });
}

void Inspector::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    layoutKey_.reset();
    refreshValues();
}

void Inspector::refreshValues() {
    const World& world = session_.getWorld();
    std::vector<EntityRef> entities = session_.findSelectedEntities(world);
    // The selection may have entities that an edit has just added.
    if (session_.playback.isFrameOutdated() &&
        entities.size() < std::max<std::size_t>(session_.getSelectedEntities().size(), 1))
        return;
    setVisible(static_cast<bool>(session_.getSelection()));
    const Body* body = world.findBody(session_.getSelection().getBodyId());
    const LayoutKey layoutKey{session_.getSelection(), body ? body->shape.kind : ShapeKind{},
                              session_.document.isEditMode(), showsHitHistory(), session_.getUnits()};
    if (layoutKey != layoutKey_ || entities != entities_) {
        layoutKey_ = layoutKey;
        entities_ = std::move(entities);
        rebuildRows();
    }
    for (const auto& callback : updateCallbacks_)
        callback(session_.getWorld());
}

/// The history is empty at frame 0, and edit mode needs its rows' space.
bool Inspector::showsHitHistory() const {
    return !isCompact_ && (!session_.document.isEditMode() || session_.getWorld().frame > 0);
}

void Inspector::rebuildRows() {
    updateCallbacks_.clear();
    QVBoxLayout* columnLayout = resetContent();
    const EntityRef entity = entities_.empty() ? session_.getSelection() : entities_.front();
    QLabel* heading = createValueLabel("heading");
    columnLayout->addWidget(heading);
    updateCallbacks_.emplace_back([=, this](const World& currentWorld) {
        if (entities_.size() > 1)
            heading->setText(tr("%1 selected").arg(entities_.size()));
        else if (entity)
            heading->setText(DisplayText::formatName(currentWorld, entity));
    });
    if (entities_.empty()) {
        QLabel* placeholderLabel = makeLabel(tr("It is not there at this frame."), "secondary");
        placeholderLabel->setWordWrap(true);
        columnLayout->addWidget(placeholderLabel);
        columnLayout->addStretch();
        return;
    }

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(isCompact_ ? 5 : 2, 1);
    grid->setHorizontalSpacing(scaleToFont(isCompact_ ? 4 : 6));
    columnLayout->addLayout(grid);
    addParameterRows(grid, entity.kind);
    if (entity.isBody() && session_.document.isEditMode())
        addAppearanceRows(grid);
    if (entities_.size() == 1 && (!entity.isBody() || showsHitHistory()))
        addReadOnlyRows(grid, entity);
    if (entities_.back().kind != entity.kind) {
        grid->addWidget(makeLabel(tr("Walls"), "heading"), grid->rowCount(), 0, 1, 3);
        addParameterRows(grid, EntityRef::Kind::Wall);
    }
    columnLayout->insertLayout(1, createButtonRow());
    columnLayout->addStretch();
}

/// Outside edit mode, a checkbox, choice or count has a row only if it is in use, which leaves room for the chapter's
/// controls.
void Inspector::addParameterRows(QGridLayout* grid, EntityRef::Kind kind) {
    const World& world = session_.getWorld();
    unpairedUnitLabel_ = nullptr;
    for (const Parameter& parameter : getParameters(kind)) {
        // A hidden field would leave a gap beside its neighbor.
        if (isCompact_ && filterRelevant(entities_, kind, parameter, world).empty())
            continue;
        const auto isInUse = [&](EntityRef entity) { return parameter.getValue(world, entity) != 0; };
        if (!parameter.isDerived && (parameter.kind == Parameter::Kind::Real || session_.document.isEditMode() ||
                                     std::ranges::any_of(filterRelevant(entities_, kind, parameter, world), isInUse)))
            addParameterRow(grid, parameter, kind);
    }
}

/// A row is hidden, not removed, while it is irrelevant, so that toggling a checkbox keeps the keyboard focus.
void Inspector::addParameterRow(QGridLayout* grid, const Parameter& parameter, EntityRef::Kind kind) {
    const QString unit = parameter.formatUnit(session_.getUnits());
    const bool isPairable = isCompact_ && parameter.kind == Parameter::Kind::Real;
    QLabel* previousUnitLabel = std::exchange(unpairedUnitLabel_, nullptr);
    // A number shares the row of the one before, if it can share its unit too or that unit is short.
    const bool isSecond = isPairable && previousUnitLabel &&
                          (previousUnitLabel->text() == unit || isShortUnit(previousUnitLabel->text()));
    if (isSecond && previousUnitLabel->text() == unit) {
        previousUnitLabel->clear();
        grid->removeWidget(previousUnitLabel);
        grid->addWidget(previousUnitLabel, grid->rowCount() - 1, 2);
    }
    const int firstColumn = isSecond ? 3 : 0;
    const int row = grid->rowCount() - (isSecond ? 1 : 0);
    auto* editor = new ParameterEditor(parameter, session_.getUnits());
    QWidgetList rowWidgets{editor};
    const auto addLabel = [&](QLabel* label, int column, int columnSpan = 1) {
        grid->addWidget(label, row, firstColumn + column, 1, columnSpan);
        rowWidgets << label;
        return label;
    };
    if (parameter.kind == Parameter::Kind::Boolean) {
        grid->addWidget(editor, row, 0, 1, 3);
    } else {
        const bool isChoice = parameter.kind == Parameter::Kind::Choice;
        addLabel(makeLabel(parameter.getLabel()), 0);
        grid->addWidget(editor, row, firstColumn + 1, 1, isChoice ? 2 : 1);
        if (isPairable && !isSecond)
            unpairedUnitLabel_ = addLabel(makeLabel(unit, "secondary"), 2, isShortUnit(unit) ? 1 : 3);
        else if (!isChoice)
            addLabel(makeLabel(unit, "secondary"), 2);
    }
    updateCallbacks_.emplace_back([=, this, &parameter](const World& currentWorld) {
        auto entities = filterRelevant(entities_, kind, parameter, currentWorld);
        for (QWidget* widget : rowWidgets)
            widget->setVisible(!entities.empty());
        editor->showValue(
            findCommonValue(entities, [&](EntityRef entity) { return parameter.getValue(currentWorld, entity); }));
    });
    connect(editor, &ParameterEditor::inputRejected, &session_, &EditorSession::showMessage);
    // Queued, because `editor` also commits while a selection change is removing it.
    connect(
        editor, &ParameterEditor::valueEntered, this,
        [this, &parameter, kind, entities = entities_](double value) {
            const World& world = session_.document.getWorld();
            std::vector<EntityRef> targets = entities;
            std::erase_if(targets, [&](EntityRef entity) {
                return entity.kind != kind || !world.hasEntity(entity) || !isRelevant(parameter, world, entity);
            });
            SelectionActions::setParameter(session_, targets, parameter, value);
        },
        Qt::QueuedConnection);
}

void Inspector::addAppearanceRows(QGridLayout* grid) {
    const EntityRef entity = entities_.front();
    auto* nameEdit = new QLineEdit;
    nameEdit->setMaxLength(maxNameLength);
    nameEdit->setEnabled(entities_.size() == 1);
    auto* teamComboBox = new QComboBox;
    teamComboBox->addItem(tr("None"), noTeam);
    for (const char team : selectableTeams)
        teamComboBox->addItem(QString(QLatin1Char(team)), team);
    teamComboBox->setPlaceholderText(tr("mixed"));
    auto* colorButton = new QPushButton(tr("Choose…"));
    for (const auto& [label, widget] : {std::pair<QString, QWidget*>{tr("Name"), nameEdit},
                                        {tr("Team"), teamComboBox},
                                        {tr("Colour"), colorButton}}) {
        const int row = grid->rowCount();
        widget->setAccessibleName(label);
        grid->addWidget(makeLabel(label), row, 0);
        grid->addWidget(widget, row, 1, 1, 2);
    }

    updateCallbacks_.emplace_back([=, this](const World& currentWorld) {
        const Body& body = *currentWorld.findBody(entity.index);
        if (const QString text = QString::fromStdString(body.getProperties().name);
            nameEdit->isEnabled() && !nameEdit->hasFocus() && text != nameEdit->text())
            nameEdit->setText(text);
        const std::optional<double> team =
            findCommonValue(entities_ | std::views::filter(&EntityRef::isBody),
                            [&](EntityRef member) { return currentWorld.findBody(member.index)->team; });
        teamComboBox->setCurrentIndex(team ? teamComboBox->findData(static_cast<char>(*team)) : -1);
    });
    connect(nameEdit, &QLineEdit::editingFinished, nameEdit, [=, this] {
        const auto renameBody = [text = nameEdit->text()](Body& body) {
            BodyProperties properties = body.getProperties();
            properties.name = text.toStdString();
            body.setProperties(std::move(properties));
        };
        if (nameEdit->isModified() && session_.findSelectedEntities(session_.getWorld()) == std::vector{entity}) {
            nameEdit->setModified(false);
            EditActions::restyleSelectedBodies(session_, renameBody, tr("Rename"));
        }
    });
    connect(teamComboBox, &QComboBox::activated, this, [=, this] {
        const auto selectedTeam = static_cast<char>(teamComboBox->currentData().toInt());
        EditActions::modifySelectedBodies(
            session_, [selectedTeam](Body& body) { body.team = selectedTeam; }, tr("Set Team"));
    });
    connect(colorButton, &QPushButton::clicked, this, [=, this] {
        const QColor selectedColor =
            QColorDialog::getColor(session_.getTheme().getBodyColor(*session_.getWorld().findBody(entity.index)), this);
        if (selectedColor.isValid())
            EditActions::restyleSelectedBodies(
                session_, [selectedColor](Body& body) { body.color = selectedColor.rgba(); }, tr("Set Colour"));
    });
}

void Inspector::addReadOnlyRows(QGridLayout* grid, EntityRef entity) {
    const Units units = session_.getUnits();
    if (entity.isBody()) {
        addReadOnlyRow(grid, tr("Last hit"), [entity](const World& currentWorld) {
            const EntityRef lastHit = currentWorld.findBody(entity.index)->lastHitEntity;
            return lastHit ? DisplayText::formatName(currentWorld, lastHit) : tr("none yet");
        });
        addReadOnlyRow(grid, units.isSi() ? tr("At time") : tr("At frame"), [=](const World& currentWorld) {
            const Body& body = *currentWorld.findBody(entity.index);
            if (!body.lastHitEntity)
                return QStringLiteral("–");
            return units.isSi() ? units.formatQuantity(body.lastHitTime, dimensions::time)
                                : formatLocalizedNumber(body.lastHitTime / currentWorld.settings.dt);
        });
    } else if (entity.isWall()) {
        addReadOnlyRow(grid, tr("Length"), [=](const World& currentWorld) {
            return units.formatQuantity(computeLength(currentWorld.walls[entity.index]), dimensions::length);
        });
    } else {
        addReadOnlyRow(grid, tr("Team"), [entity](const World& currentWorld) {
            return QString(QLatin1Char(currentWorld.tileMap.teams[entity.index]));
        });
        addReadOnlyRow(grid, tr("Corner"), [=](const World& currentWorld) {
            return units.formatQuantity(currentWorld.tileMap.computeCellBounds(entity.index).getMin(),
                                        dimensions::length);
        });
        addReadOnlyRow(grid, tr("Size"), [=](const World& currentWorld) {
            return units.formatQuantity(currentWorld.tileMap.tileSize, dimensions::length);
        });
    }
}

void Inspector::addReadOnlyRow(QGridLayout* grid, const QString& name,
                               const std::function<QString(const World&)>& formatter) {
    const int row = grid->rowCount();
    QLabel* valueLabel = createValueLabel("secondary");
    valueLabel->setAccessibleDescription(name);
    grid->addWidget(makeLabel(name), row, 0);
    grid->addWidget(valueLabel, row, 1, 1, -1);
    updateCallbacks_.emplace_back([=](const World& currentWorld) { valueLabel->setText(formatter(currentWorld)); });
}

QLayout* Inspector::createButtonRow() {
    const EntityRef entity = entities_.front();
    auto* rowLayout = new QHBoxLayout;
    const auto addButton = [&](const QString& text, void (*editFunction)(EditorSession&)) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, [this, editFunction] { editFunction(session_); });
        rowLayout->addWidget(button);
    };
    if (session_.document.getChapter().canSplitBodies && entities_.size() == 1 && entity.isBody() &&
        canSplitBody(*session_.getWorld().findBody(entity.index)))
        addButton(tr("Burst into four"), EditActions::splitSelectedBody);
    if (session_.document.isEditMode() && (entity.isBody() || entity.isWall()))
        addButton(tr("Duplicate"), SelectionActions::duplicateSelection);
    if (session_.document.isEditMode())
        addButton(tr("Delete"), SelectionActions::removeSelection);
    return rowLayout;
}

} // namespace carom
