#pragma once

#include "core/frame/chart_data.h"
#include "core/frame/explanation.h"
#include "core/frame/frame_options.h"
#include "core/frame/measurements.h"
#include "core/geometry/separating_axis.h"
#include "core/sim/hit_test_shape.h"
#include "core/sim/world_statistics.h"

namespace carom {

/// What the overlays show of one body.
struct AnnotatedBody {
    const Body* body = nullptr; ///< Points into the pane's world.
    Vec2 force;                 ///< The net force, in kg·px/frame².
    HitTestShape hitTestShape;
    std::vector<Vec2> stepPath; ///< The path of its center in the last step, not wrapped. Empty at frame 0.
};

/// The separating-axis test of two bodies, which point into the pane's world.
struct ProjectedPair {
    std::array<const Body*, 2> bodies{};
    SeparatingAxisResult result;
};

/// One run at the frame's time. A member that no enabled overlay needs keeps its default value.
struct Pane {
    /// The draw items: bodies, walls, tiles and trails, each named by an `EntityRef`, and the recent impacts.
    std::shared_ptr<const World> world;
    /// The bodies under the pointer, or those that overlap. `std::nullopt` if the chapter shows neither test.
    std::optional<std::vector<int>> hitBodyIds;

    /// The selected body, else the default selection, else the first free body, else the first. Points into `world`;
    /// null if it is empty.
    const Body* primaryBody = nullptr;
    /// Every body, or only `primaryBody` if there are more than `maxAnnotatedBodyCount`.
    std::vector<AnnotatedBody> annotatedBodies;
    /// The unit normal along which the velocity of `primaryBody` is split: of its nearest wall or its last impact.
    std::optional<Vec2> contactNormal;
    std::optional<ProjectedPair> projectedPair;
    WorldStatistics statistics;
    std::map<char, int> tileCountByTeam;
    Explanation explanation;
    std::vector<Vec2> centerOfMassTrail; ///< Recent positions at equal intervals of time. First pane only.
    WorldStatistics initialStatistics;   ///< At frame 0, for a scale that stays constant during the run.

    std::optional<Impact> wallImpact;       ///< The latest of `primaryBody` against a wall or a fixed body.
    std::optional<BodyCollision> collision; ///< The latest between free bodies; before the first, the next.
    std::vector<BounceSeries> bounceSeries; ///< One per body whose trail has a peak.
    std::optional<BellCurve> bellCurve;
    RestCount restCount;
    Chart speedChart;
    Chart energyChart; ///< First pane only.

    static constexpr std::size_t maxAnnotatedBodyCount = 150;
};

/// Everything that widgets and painters read about one instant. It is immutable once made, and shares nothing mutable
/// with its source, so any thread may read it.
struct Frame {
    double time = 0; ///< A frame time.
    int index = 0;   ///< The whole frame that ends the step containing `time`.
    FrameOptions options;
    Vec2 pointer;            ///< The point that the hit tests used, in world px.
    std::vector<Pane> panes; ///< One per run of a scene; none for a sketch.
    std::optional<StepPhase> phase;
    QString notice; ///< A solver warning, a replay mismatch, a spawn without space, or the compared rules' divergence.
    Chart chart;    ///< The channels of `options.plotType`.

    std::vector<Impact> impacts;               ///< The earliest of the first run, as far as that has been simulated.
    bool hasMoreImpacts = false;               ///< The run has more than `impacts` holds.
    std::shared_ptr<const RunSummary> summary; ///< Never null.
    std::optional<ReplayMismatch> mismatch;
    std::optional<Checkpoint> checkpoint; ///< The state at `index`, unless that is 0.

    double framesPerTick = 1;    ///< At normal speed.
    bool isLast = false;         ///< The run cannot continue.
    bool isTargetReached = true; ///< False if the seek was stopped on its way to the requested time.
    bool isChartComplete = true; ///< False if samples are missing, which repeating the request collects.
    std::optional<std::size_t> breakpointRunIndex; ///< Set if a breakpoint ended the seek, to the run that met it.
};

} // namespace carom
