#pragma once

#include "core/sim/world.h"

#include <span>

namespace carom {

constexpr double maxContactGap = 1e-3; ///< The distance, in px, within which a cluster's member touches something.

/// A partition of a world's bodies into sets that are stuck together. Free bodies are stuck if they touch and have the
/// same velocity, so the partition needs no state of its own in `World`.
class BodyClusters {
public:
    explicit BodyClusters(const World& world);

    /// Returns the index in `World::bodies`, at construction, of a body that stands for the cluster of `bodyId`.
    int findRoot(int bodyId) const { return rootIndices_[findIndex(bodyId)]; }
    /// Returns the ids of the cluster that holds `bodyId`.
    std::span<const int> getMembers(int bodyId) const { return memberIds_[findRoot(bodyId)]; }
    /// Returns the first id of each cluster that has several bodies.
    std::vector<int> listCompoundClusters() const;
    void mergeClusters(int firstBodyId, int secondBodyId);

private:
    int findIndex(int bodyId) const;

    std::vector<int> bodyIds_;
    std::vector<int> rootIndices_;            ///< Per body.
    std::vector<std::vector<int>> memberIds_; ///< Per body; empty unless it is a root.
};

} // namespace carom
