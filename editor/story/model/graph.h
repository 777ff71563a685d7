#pragma once

#include <cstdint>
#include <vector>

namespace playbench::editor::story {

/// For each node, the nodes that it leads to.
using Graph = std::vector<std::vector<int>>;

/// Marks the nodes from which one that is marked can be reached.
void markAncestors(const Graph& graph, std::vector<bool>& marked);

/// A number for each node, which is the same for two only if each can be reached from the other.
std::vector<int> componentsOf(const Graph& graph);

struct WeightedEdge {
    int from = 0;
    int to = 0;
    int weight = 0;
};

/// The positions in `edges` of a cycle whose weights add up to more than 0. Empty if there is none,
/// or if `work` runs out first.
std::vector<int> gainingCycle(int nodes, const std::vector<WeightedEdge>& edges,
                              std::int64_t& work);

} // namespace playbench::editor::story
