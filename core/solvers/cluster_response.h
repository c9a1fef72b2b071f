#pragma once

#include "core/solvers/body_clusters.h"

namespace carom {

/// Whether `impact` is between two bodies of one cluster.
bool isInternalImpact(const Impact& impact, const BodyClusters& clusters);

/// Whether `impact` joins two clusters, or bounces one that has several bodies.
bool isClusterImpact(const Impact& impact, const BodyClusters& clusters);

/// Resolves `impact`, for which `isClusterImpact()` holds, between whole clusters: updates the velocities in `world`
/// and merges `clusters`. Rewrites `impact` with the clusters' masses and velocities. Returns false if they were not
/// approaching.
bool resolveClusterImpact(Impact& impact, BodyClusters& clusters, World& world);

/// Gives the members of each cluster one displacement and one velocity over the `duration` frames from `startWorld` to
/// `world`: those of the member that a resting contact held back most, or else their mean.
void alignClusterMembers(const BodyClusters& clusters, const World& startWorld, double duration, World& world);

} // namespace carom
