#pragma once

#include "core/lesson/bookmarks.h"
#include "core/lesson/chapter_options.h"
#include "core/lesson/instruments.h"
#include "core/lesson/parameters.h"
#include "core/lesson/trial.h"
#include "core/lesson/viewport.h"
#include "core/recording/checkpoint.h"

#include <QStringList>

namespace carom {

/// The supported multiples of normal playback speed, in ascending order.
inline constexpr std::array playbackSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

/// One chapter's UI configuration of a `Parameter`.
struct ParameterControl {
    const Parameter* parameter = nullptr; ///< Not owned: points into the static parameter table.
    EntityRef target;                     ///< Null for a scene setting; body id 0 for every body.
    QString label;                        ///< Overrides the parameter's label unless empty.
    Range<double> range;
    double step = 1;
    bool isLogarithmic = false;
    bool restartsRun = false;       ///< Changing the value edits the initial state and restarts the run.
    std::vector<int> choiceIndices; ///< The selectable subset of `parameter->choices`.

    /// Returns a control with the defaults of `parameter`, which must outlive it.
    static ParameterControl fromParameter(const Parameter& parameter, EntityRef target = {});

    /// Returns the parameter's value in `world`, or `std::nullopt` if `target` does not exist there. A `target` of
    /// every body reads the first body.
    std::optional<double> findValue(const World& world) const;
    bool matchesInput(const input::SetProperty& setInput) const {
        return setInput.accessor == parameter && setInput.target == target;
    }
};

/// The contents of a `.carom` file, excluding the recorded inputs and the current frame.
struct Chapter {
    QString title;
    QString headline; ///< The chapter's one point, which stays above the arena.
    QString description;
    QStringList suggestions;

    Scene scene;
    std::vector<ParameterControl> controls;
    OverlayFlags visibleOverlays;   ///< Enabled when the chapter opens.
    OverlayFlags availableOverlays; ///< Have a checkbox; a superset of `visibleOverlays`.

    ClickAction clickAction = ClickAction::None;
    Spawner clickSpawner{.count = 1};  ///< Creates the bodies for `ClickAction::Add`.
    bool canSplitBodies = false;       ///< The inspector has a button that splits a box into four.
    bool tintsBackgroundOnHit = false; ///< A pointer hit sets the background to the shape's color.
    bool hasDarkArena = false;
    bool startsInEditMode = false; ///< The chapter opens with the edit toolbar visible.

    Topic topic = Topic::Collision;
    std::optional<PlotType> initialPlot; ///< If set, initially shown instead of the Why panel.
    std::optional<CollisionRule> comparisonRule;
    int initialBodyId = 0;    ///< The initially selected body, or 0 for none.
    int loopFrame = 0;        ///< The frame at which playback restarts, or 0 for no looping.
    double playbackSpeed = 1; ///< The initial speed: one of `playbackSpeeds`.
    Viewport viewport;        ///< The initial one.
    Bookmarks bookmarks;

    Units units;
    QStringList answers;       ///< To `suggestions`, in order, for the worksheet's key. May be shorter.
    bool opensOnTable = false; ///< The data table is initially shown instead of the Why panel.
    Instruments instruments;
    std::vector<Trial> trials; ///< Those that the user has kept.

    EntityRef getInitialSelection() const {
        return initialBodyId > 0 ? EntityRef::fromBody(initialBodyId) : EntityRef{};
    }
};

/// The complete contents of a `.carom` file: a chapter, its recorded inputs and the current frame.
struct SceneFile {
    Chapter chapter;
    InputLog inputs;
    int frame = 0;
    Checkpoints checkpoints;
    QString loadWarning; ///< Set by the reader if it had to ignore an irreproducible checkpoint.
    /// These replace the chapter's selection and the world's pointer in exported images. Not serialized.
    std::optional<EntityRef> selectionOverride;
    std::optional<Vec2> pointerOverride;
};

Recording makeRecording(const SceneFile& sceneFile);

/// Whether `input` sets a parameter, other than a position or velocity that has no control in `chapter`.
bool isPreservedOnRestart(const Chapter& chapter, const Input& input);

/// Returns the input log for a restart: the inputs of frame 0, then the latest value of each parameter set up to
/// `frame`, moved to frame 0. Omits pointer inputs, shots, and later changes to position or velocity that have no
/// control in `chapter`.
InputLog computeRestartInputs(const Chapter& chapter, const InputLog& inputs, int frame);

/// Returns an equivalent `sceneFile` with the edits of frame 0 applied to its scene and removed from its inputs, which
/// makes the JSON easier to read. A scene with spawners is returned unchanged, so that its seed and count still take
/// effect.
SceneFile mergeEditsIntoScene(SceneFile sceneFile);

} // namespace carom
