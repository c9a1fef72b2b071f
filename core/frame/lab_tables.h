#pragma once

#include "core/frame/frame.h"
#include "core/io/data_table.h"

namespace carom {

/// Creates the tables of the physics lab. Each owns or shares all its data.
class LabTables {
    Q_DECLARE_TR_FUNCTIONS(LabTables)

public:
    /// Returns a row for each body of `world`, in order, and then one of totals. On a track, it has no y components.
    static DataTable createBodyTable(const std::shared_ptr<const World>& world, const Units& units);

    /// Returns the kept trials of `chapter`, followed by the collisions of the run of `frame`, if it has any. If the
    /// run continues the last kept trial, only its further collisions are added.
    static std::vector<Trial> collectTrials(const Chapter& chapter, const Frame& frame);

    /// Returns a row for each collision of `trials`, of which the first `keptCount` are numbered. It has y components
    /// only if one is not 0.
    static DataTable createCollisionTable(std::vector<Trial> trials, std::size_t keptCount, const Units& units);

    /// Returns a column for x, and one for each series of `chart`. If x is time, the rows are whole frames.
    static DataTable createChartTable(const Chart& chart);
};

} // namespace carom
