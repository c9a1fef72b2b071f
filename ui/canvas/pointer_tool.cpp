#include "core/sim/picking.h"
#include "ui/canvas/instrument_gestures.h"
#include "ui/canvas/selection_gestures.h"
#include "ui/model/selection_actions.h"

#include <utility>

namespace carom {
namespace {

/// Selects and drags entities, and runs the chapter's `ClickAction` for a click on empty space.
class PointerTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PointerTool)

public:
    explicit PointerTool(EditorSession& editorSession) : Tool(editorSession) {
        // Records at most one pointer input per step, so that the log grows with the frame count, not the mouse event
        // rate.
        QObject::connect(&session.playback, &Playback::aboutToStep, &connectionContext_, [this] {
            if (pendingPointerPosition_ && session.getWorld().usesPointer())
                session.document.movePointer(*std::exchange(pendingPointerPosition_, {}));
        });
    }

    void handleHover(const PointerEvent& event) override {
        const World& world = session.playback.getDisplayedWorld(event.runIndex);
        hoveredEntity_ = event.isInArena ? pickEntity(world, event.position, event.pickRadius) : EntityRef{};
        isOverHandle_ = event.isInArena &&
                        (findHandle(event) || isOverRotationHandle(event) || makeInstrumentGesture(session, event));
        session.setHoveredEntity(hoveredEntity_);
        trackPointer(event);
    }

    void handlePress(const PointerEvent& event) override {
        const std::vector<EntityRef> entities =
            findEntitiesAt(session.playback.getDisplayedWorld(event.runIndex), event.position, event.pickRadius);
        const bool isRepeatClick = pressPosition_ && distance(*pressPosition_, event.position) <= event.pickRadius;
        pressPosition_ = event.position;
        draggedHandle_ = findHandle(event);
        clickResult_ = ClickResult::None;
        hasDragged_ = false;
        if (getClickAction() == ClickAction::HitTest && event.isInArena)
            togglePin(event);
        if (draggedHandle_)
            draggedEntity_ = session.getSelection();
        else if (std::unique_ptr<Tool> gesture = makeInstrumentGesture(session, event))
            startGesture(std::move(gesture), event);
        else if (isOverRotationHandle(event))
            startGesture(makeRotationGesture(session), event);
        else if (entities.empty())
            pressEmptySpace(event);
        else if (event.isShiftDown)
            toggleSelection(entities.front());
        else
            pressEntities(entities, isRepeatClick);
    }

    void handleDrag(const PointerEvent& event) override {
        hasDragged_ = hasDragged_ || distance(*pressPosition_, event.position) > event.pickRadius / 2;
        trackPointer(event);
        if (gesture_ && hasDragged_)
            return gesture_->handleDrag(event);
        const World& world = session.document.getWorld();
        // A shortcut can change the selection, or undo the entity's creation, during a drag.
        if (!session.isSelected(draggedEntity_) || !world.hasEntity(draggedEntity_))
            draggedHandle_.reset();
        if (!draggedHandle_ || !hasDragged_)
            return;
        const bool translates = draggedHandle_->kind == Handle::Kind::Translate;
        Vec2 targetPosition =
            snapPoint(event, translates ? draggedHandle_->position + event.position - *pressPosition_ : event.position);
        if (draggedHandle_->kind != Handle::Kind::Velocity)
            targetPosition = clampComponents(targetPosition, {}, world.settings.arenaSize);
        if (translates && session.getSelectedEntities().size() > 1) {
            const Vec2 offset = targetPosition - getTranslateHandle(world, draggedEntity_).position;
            SelectionActions::updateGroup(session, translateGroup(session.copySelection(), offset), tr("Drag"));
        } else {
            session.document.applyEdits({makeDragInput(world, draggedEntity_, *draggedHandle_, targetPosition)},
                                        tr("Drag"));
        }
    }

    void handleRelease(const PointerEvent& event) override {
        if (!hasDragged_)
            finishClick(event);
        else if (gesture_)
            gesture_->handleRelease(event);
        else if (draggedHandle_ && session.getSelectedEntities().size() > 1)
            SelectionActions::warnIfOutsideArena(session);
        if (std::exchange(isButtonHeld_, false))
            session.document.recordInput(input::SetButton{false}, tr("Hold"));
        if (hasDragged_)
            pressPosition_.reset();
        draggedHandle_.reset();
        gesture_.reset();
    }

    void decorateRenderState(RenderState& state, PaneState& pane) const override {
        if (gesture_)
            gesture_->decorateRenderState(state, pane);
    }

    QString getHint() const override {
        if (gesture_ && hasDragged_)
            return gesture_->getHint();
        const Settings& settings = session.getWorld().settings;
        switch (getClickAction()) {
        case ClickAction::HitTest:
            return settings.hitTestTrigger == HitTestTrigger::Hover
                       ? tr("Move the pointer to test it. Click to pin or unpin it.")
                       : tr("Click to test a point.");
        case ClickAction::Add:
            return settings.maxButtonForce > 0 ? tr("Click to add one. Hold the button to push them all.")
                                               : tr("Click to add one.");
        case ClickAction::Shoot: return tr("Click an empty place to shoot toward it.");
        case ClickAction::None: break;
        }
        if (session.document.isEditMode() && session.getWorld().bodies.empty())
            return tr("Pick a tool on the left to add something.");
        if (settings.maxEasingFraction > 0)
            return tr("Move the pointer to pull the trails.");
        if (session.document.isEditMode() && !session.playback.isPlaying())
            return tr("Click or drag a shape. Shift+click or drag a box to select several.");
        return session.playback.isPlaying() && session.document.getChapter().topic != Topic::Overlap
                   ? tr("Click a shape to inspect it.")
                   : tr("Click or drag a shape.");
    }

    Qt::CursorShape getCursorShape() const override {
        if (isOverHandle_ || (draggedHandle_ && hasDragged_))
            return Qt::SizeAllCursor;
        if (hoveredEntity_ && getClickAction() != ClickAction::HitTest)
            return Qt::PointingHandCursor;
        return getClickAction() == ClickAction::None ? Qt::ArrowCursor : Qt::CrossCursor;
    }

private:
    /// What releasing the button does if the pointer has not moved.
    enum class ClickResult : std::uint8_t { None, CycleSelection, SelectPressedEntity, RunClickAction };

    static Handle getTranslateHandle(const World& world, EntityRef entity) {
        return computeHandles(world, entity, 0).front();
    }

    void startGesture(std::unique_ptr<Tool> gesture, const PointerEvent& event) {
        gesture_ = std::move(gesture);
        gesture_->handlePress(event);
    }

    /// A press that acts on a running simulation takes effect at once, and so cannot start a rubber band.
    void pressEmptySpace(const PointerEvent& event) {
        const bool hasPressAction =
            getClickAction() != ClickAction::None || session.getWorld().settings.maxButtonForce > 0;
        if (!session.document.isEditMode() || (session.playback.isPlaying() && hasPressAction))
            return runClickAction(event);
        startGesture(makeRubberBandGesture(session), event);
        if (!event.isShiftDown)
            clickResult_ = ClickResult::RunClickAction;
    }

    /// Pins the test point at the pointer, or unpins it if it is already there.
    void togglePin(const PointerEvent& event) {
        const std::optional<Vec2> pinnedPoint = session.getPinnedTestPoint();
        const bool unpins = session.getWorld().settings.hitTestTrigger == HitTestTrigger::Hover && pinnedPoint &&
                            distance(*pinnedPoint, snapPoint(event)) <= event.pickRadius / 2;
        session.pinTestPoint(unpins ? std::nullopt : std::optional(snapPoint(event)));
    }

    void toggleSelection(EntityRef entity) {
        std::vector<EntityRef> entities = session.findSelectedEntities(session.getWorld());
        if (std::erase(entities, entity) == 0)
            entities.push_back(entity);
        session.setSelectedEntities(std::move(entities));
    }

    /// `entities` are those under the pointer, topmost first.
    void pressEntities(const std::vector<EntityRef>& entities, bool isRepeatClick) {
        draggedEntity_ = entities.front();
        if (session.getSelectedEntities().size() > 1 && session.isSelected(draggedEntity_)) {
            clickResult_ = ClickResult::SelectPressedEntity;
        } else if (isRepeatClick && session.getSelectedEntities().size() == 1 &&
                   std::ranges::contains(entities, session.getSelection())) {
            clickResult_ = ClickResult::CycleSelection;
            draggedEntity_ = session.getSelection();
        } else {
            session.setSelection(draggedEntity_);
        }
        if (session.canDragSelection() && session.canDrag(draggedEntity_))
            draggedHandle_ = getTranslateHandle(session.getWorld(), draggedEntity_);
    }

    void finishClick(const PointerEvent& event) {
        switch (clickResult_) {
        case ClickResult::None: break;
        case ClickResult::CycleSelection:
            return session.setSelection(
                pickEntity(session.getWorld(), event.position, event.pickRadius, session.getSelection()));
        case ClickResult::SelectPressedEntity: return session.setSelection(draggedEntity_);
        case ClickResult::RunClickAction: return runClickAction(event);
        }
    }

    bool isOverRotationHandle(const PointerEvent& event) const {
        const std::optional<RotationHandle> handle = session.computeRotationHandle(event.pickRadius);
        return handle && distance(handle->position, event.position) <= 1.5 * event.pickRadius;
    }

    ClickAction getClickAction() const { return session.document.getChapter().clickAction; }

    std::optional<Handle> findHandle(const PointerEvent& event) const {
        for (const Handle& handle : session.computeHandles(event.pickRadius))
            if (handle.kind != Handle::Kind::Translate &&
                distance(handle.position, event.position) <= 1.5 * event.pickRadius)
                return handle;
        return {};
    }

    void trackPointer(const PointerEvent& event) {
        const bool testsOnHover = getClickAction() == ClickAction::HitTest &&
                                  session.getWorld().settings.hitTestTrigger == HitTestTrigger::Hover;
        session.setTestPoint(testsOnHover && event.isInArena ? std::optional(snapPoint(event)) : std::nullopt);
        pendingPointerPosition_ = event.isInArena ? std::optional(snapPoint(event)) : std::nullopt;
    }

    void runClickAction(const PointerEvent& event) {
        SceneDocument& document = session.document;
        const Body* freeBody = document.getWorld().findFirstFreeBody();
        if (getClickAction() == ClickAction::Add && event.isInArena) {
            Spawner spawner = document.getChapter().clickSpawner;
            spawner.position = snapPoint(event);
            document.recordInput(input::SpawnBodies{std::make_shared<const Spawner>(std::move(spawner))}, tr("Add"));
        } else if (getClickAction() == ClickAction::Shoot && freeBody) {
            document.recordInput(input::ShootBody{freeBody->id, snapPoint(event)}, tr("Shoot"));
        } else {
            session.setSelection({});
        }
        isButtonHeld_ = event.isInArena && session.getWorld().settings.maxButtonForce > 0;
        if (isButtonHeld_)
            document.recordInput(input::SetButton{true}, tr("Hold"));
    }

    QObject connectionContext_;
    EntityRef hoveredEntity_;
    bool isOverHandle_ = false;
    std::optional<Vec2> pendingPointerPosition_;
    std::optional<Vec2> pressPosition_;
    std::optional<Handle> draggedHandle_;
    EntityRef draggedEntity_;
    bool hasDragged_ = false;
    ClickResult clickResult_ = ClickResult::None;
    std::unique_ptr<Tool> gesture_; ///< If set, it handles the current press.
    bool isButtonHeld_ = false;
};

} // namespace

std::unique_ptr<Tool> makePointerTool(EditorSession& session) {
    return std::make_unique<PointerTool>(session);
}

} // namespace carom
