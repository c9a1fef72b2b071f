#pragma once

#include "core/solvers/body_clusters.h"

namespace carom {

/// While it exists, all members of each cluster have one acceleration: their mean, less what the solids that they rest
/// on take up. A cluster then rests or slides as a whole, with no force between its members.
class ScopedClusterSupport {
public:
    /// Changes `Body::acceleration` in `world`, which must outlive this object, and stops clusters that are almost at
    /// rest.
    ScopedClusterSupport(const BodyClusters& clusters, World& world);
    ScopedClusterSupport(const ScopedClusterSupport&) = delete;
    ScopedClusterSupport& operator=(const ScopedClusterSupport&) = delete;
    ~ScopedClusterSupport();

private:
    World& world_;
    std::vector<std::pair<int, Vec2>> originalAccelerations_; ///< By body id.
};

} // namespace carom
