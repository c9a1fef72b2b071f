#include "core/solvers/body_clusters.h"

#include "core/geometry/overlap.h"
#include "core/geometry/uniform_grid.h"

#include <algorithm>

namespace carom {
namespace {

constexpr double maxStuckDepth = 0.05; // px

bool areStuck(const Body& first, const Body& second) {
    if (first.velocity != second.velocity)
        return false;
    // Bodies that overlap must first be pushed apart.
    const double depth = computeOverlap(first.shape, first.position, second.shape, second.position).depth;
    return depth >= -maxContactGap && depth <= maxStuckDepth;
}

} // namespace

BodyClusters::BodyClusters(const World& world) {
    for (const Body& body : world.bodies) {
        rootIndices_.push_back(static_cast<int>(bodyIds_.size()));
        bodyIds_.push_back(body.id);
        memberIds_.push_back({body.id});
    }
    UniformGrid grid(world.settings.arenaSize, world.bodies.size());
    for (int index = 0; index < std::ssize(world.bodies); ++index) {
        const Body& body = world.bodies[index];
        if (body.isFixed)
            continue;
        Box bounds = body.computeBounds();
        bounds.halfExtents += Vec2{maxContactGap, maxContactGap};
        for (const int otherIndex : grid.queryCandidates(bounds))
            if (areStuck(world.bodies[otherIndex], body))
                mergeClusters(bodyIds_[otherIndex], body.id);
        grid.insertItem(index, bounds);
    }
}

std::vector<int> BodyClusters::listCompoundClusters() const {
    std::vector<int> bodyIds;
    for (const std::vector<int>& members : memberIds_)
        if (members.size() > 1)
            bodyIds.push_back(members.front());
    return bodyIds;
}

void BodyClusters::mergeClusters(int firstBodyId, int secondBodyId) {
    int keptRoot = findRoot(firstBodyId);
    int mergedRoot = findRoot(secondBodyId);
    if (keptRoot == mergedRoot)
        return;
    if (memberIds_[keptRoot].size() < memberIds_[mergedRoot].size())
        std::swap(keptRoot, mergedRoot);
    for (const int bodyId : std::exchange(memberIds_[mergedRoot], {})) {
        rootIndices_[findIndex(bodyId)] = keptRoot;
        memberIds_[keptRoot].push_back(bodyId);
    }
}

int BodyClusters::findIndex(int bodyId) const {
    return static_cast<int>(std::ranges::lower_bound(bodyIds_, bodyId) - bodyIds_.begin());
}

} // namespace carom
