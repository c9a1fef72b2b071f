#pragma once

#include "ui/model/document.h"

namespace carom {

/// An open chapter or scene file, with its input log. Every change to either is made here, and can be undone.
///
/// A change counts as unsaved work if the document has a file or is in edit mode. An edit that discards recorded inputs
/// emits `messageRaised()`.
class SceneDocument : public Document {
    Q_OBJECT

public:
    /// `sourceFactory` is injected so that this layer links no solver.
    explicit SceneDocument(SourceFactory sourceFactory);

    /// `source` is a chapter id, a path, or empty for work that has no file yet and so counts as modified.
    void openScene(SceneFile sceneFile, const QString& source);
    /// Returns the document at `getTargetFrame()`, with every checkpoint that it has.
    SceneFile toSceneFile() const;

    bool isModified() const override;
    Serializer createSerializer(bool mayReplay) const override;
    std::unique_ptr<FrameSource> createSource() const override;
    void setPresentedFrame(std::shared_ptr<const Frame> frame) override;
    int getLoopFrame() const override;
    void restartLoop() override;

    const Chapter& getChapter() const { return *state_.chapter; }
    const InputLog& getInputs() const { return inputs_; }
    /// Returns the last presented world of the first run, with any newer edit but no newer undo applied. An edit
    /// invalidates the reference.
    const World& getWorld() const { return *world_; }
    /// Returns the world at frame 0, with that frame's inputs applied. An edit invalidates the reference.
    const World& getFirstFrameWorld() const { return *firstFrameWorld_; }
    /// Returns the highest frame that has been simulated or has an input.
    int getLastKnownFrame() const override;
    int getPreferredLength() const override { return getChapter().loopFrame; }
    bool hasInputBetween(int firstFrame, int lastFrame) const override {
        return countInputsThrough(inputs_, lastFrame) > countInputsThrough(inputs_, firstFrame - 1);
    }
    QString getTitle() const override { return getChapter().title; }
    const Bookmarks& getBookmarks() const override { return getChapter().bookmarks; }
    void setBookmarks(const Bookmarks& bookmarks, const QString& undoText) override {
        editChapterMetadata([&bookmarks](Chapter& chapter) { chapter.bookmarks = bookmarks; }, undoText);
    }

    /// Returns the visible overlays, of the chapter's available ones and `instrumentOverlays`.
    OverlayFlags getOverlays() const;
    void setOverlayVisible(Overlay overlay, bool visible);
    const Instruments& getInstruments() const { return viewSettings_.instruments; }
    void setInstruments(const Instruments& instruments);
    std::optional<CollisionRule> getComparisonRule() const { return viewSettings_.comparisonRule; }
    void setComparisonRule(std::optional<CollisionRule> rule);

    bool isEditMode() const { return editMode_; }
    void setEditMode(bool enabled);

    /// The changes between these two calls form one undo step.
    void beginGesture();
    void endGesture();

    // The edits below are in scene_document_edits.cpp. `undoText` labels the undo command.

    /// Logs `input` at the current frame, in place of any later inputs.
    void recordInput(Input input, const QString& undoText);
    /// Calls `applyToInitialScene()` at frame 0 in edit mode, and otherwise logs `inputs` like `recordInput()`.
    bool applyEdits(std::vector<Input> inputs, const QString& undoText);
    /// Restarts with `inputs` applied to the scene itself, whose random bodies are generated for good. Returns false if
    /// nothing changed, because all of `inputs` are redundant or together they exceed a limit.
    bool applyToInitialScene(std::vector<Input> inputs, const QString& undoText);
    /// Changes the name or color of the bodies `bodyIds`, in all frames for those that exist at frame 0. `mutator` must
    /// not affect a step.
    void restyleBodies(std::vector<int> bodyIds, const std::function<void(Body&)>& mutator, const QString& undoText);
    /// Returns `std::nullopt` if the control's body or wall does not exist.
    std::optional<double> getControlValue(const ParameterControl& control) const;
    void setControlValue(const ParameterControl& control, double value);
    /// Logs the pointer's position, with no undo step. Does nothing while a recorded future is being replayed.
    void movePointer(Vec2 point);
    /// `mutator` must leave the chapter's scene unchanged.
    void editChapterMetadata(const std::function<void(Chapter&)>& mutator, const QString& undoText);

    /// Goes to frame 0, and keeps only the parameters' current values of the inputs after it.
    void restartSimulation() override;
    /// Also restores the parameters' values of the last edit to the scene.
    void resetToBaseline();
    void startFromCurrentFrame();

Q_SIGNALS:
    /// Its text, controls or available overlays changed.
    void chapterChanged();

private:
    class ChangeCommand;

    /// The undoable state, other than the input log.
    struct State {
        std::shared_ptr<const Chapter> chapter;
        std::shared_ptr<const Chapter> baseline;   ///< What `resetToBaseline()` restores.
        std::shared_ptr<const World> initialWorld; ///< Built from `chapter`; replaced only if its scene changes.
        int metadataVersion = 0;                   ///< Differs whenever the chapter's text or controls do.
        int revision = 0;                          ///< Differs whenever any content does.
        bool hasAuthoredWork = false;              ///< Some change counts as work even without a file.
        int lastKnownFrame = 0;
        int frame = 0;
        bool hasSavedRecording = false; ///< Some input after frame 0 is in the file.
    };

    /// Swapping a change with the document applies it, and swapping again undoes it.
    struct Change {
        State state;
        InputEdit inputEdit;
    };

    /// Saved with the document, but not undoable.
    struct ViewSettings {
        OverlayFlags overlays;
        std::optional<CollisionRule> comparisonRule;
        Instruments instruments;

        friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
    };

    /// The last edit of the current gesture, which the next one may replace.
    struct CoalescibleEdit {
        std::vector<Input> inputs;
        int frame;
        std::size_t keptInputCount;
        std::shared_ptr<const Scene> baseScene; ///< The scene before `inputs`, if they were applied to the scene.
    };

    void clearModified() override;
    Checkpoints collectCheckpoints() const;

    /// Returns a change that goes to `frame`, and replaces the inputs from `keptInputCount` on with `inputTail`.
    Change makeChange(int frame, std::size_t keptInputCount, InputLog inputTail = {});
    /// Returns a change that goes to frame 0 with `inputs` as the whole log.
    Change makeRestartChange(InputLog inputs = {});
    static void setChapter(State& state, Chapter chapter);
    /// Makes `scene` the start and the baseline, and marks the document as modified.
    void setScene(State& state, Scene scene);
    void pushChange(Change change, const QString& undoText);
    void swapState(Change& change);
    void updateFirstFrameWorld();
    /// Calls `requestFrame()`, and updates `world_` as far as is possible without the source.
    void moveToFrame(int frame);

    bool logInputs(std::vector<Input> inputs, bool keepsLaterInputs, const QString& undoText);
    /// For both, `bodyIds` must be sorted. They exist at frame 0, or were added later, respectively.
    void restyleInitialBodies(std::span<const int> bodyIds, const std::function<void(Body&)>& mutator,
                              const QString& undoText);
    void restyleSpawnedBodies(std::span<const int> bodyIds, const std::function<void(Body&)>& mutator,
                              const QString& undoText);
    /// Whether `inputs` overwrite all that the gesture's last edit set.
    bool supersedesLastEdit(std::span<const Input> inputs) const;
    void setInitialValue(const ParameterControl& control, double value, const QString& undoText);
    /// Emits `messageRaised()` and returns false if `inputs` would take `world` past a limit.
    bool validateCapacity(std::span<const Input> inputs, const World& world);
    /// Emits `messageRaised()` and returns false unless `isWorldCurrent_`.
    bool requireCurrentWorld();
    /// Like `pushChange()`, but tells the user how many inputs after `change.state.frame` it discards.
    void pushDiscardingChange(Change change, const QString& undoText);
    void pushRestart(Change change, const QString& undoText);

    SourceFactory sourceFactory_;
    State state_;
    InputLog inputs_;
    Checkpoints checkpoints_;
    std::shared_ptr<const World> firstFrameWorld_;
    std::shared_ptr<const World> world_;
    bool isWorldCurrent_ = true;                    ///< False after an undo or a jump, until its frame is presented.
    std::optional<Checkpoint> presentedCheckpoint_; ///< Cleared by any edit to the run.
    int savedRevision_ = 0;
    int lastVersion_ = 0;
    ViewSettings viewSettings_;
    ViewSettings savedViewSettings_;
    bool editMode_ = false;
    int gestureId_ = 0;
    std::optional<CoalescibleEdit> coalescible_;
};

} // namespace carom
