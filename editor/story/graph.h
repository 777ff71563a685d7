#pragma once

#include <vector>

namespace playbench::editor::story {

/// For each node, the nodes that it leads to.
using Graph = std::vector<std::vector<int>>;

/// Marks the nodes from which one that is marked can be reached.
void markAncestors(const Graph& graph, std::vector<bool>& marked);

/// A number for each node, which is the same for two only if each can be reached from the other.
std::vector<int> componentsOf(const Graph& graph);

} // namespace playbench::editor::story
