#include "editor/story/model/graph.h"

#include <ranges>
#include <utility>

namespace playbench::editor::story {

namespace {

Graph reversed(const Graph& graph) {
    Graph result(graph.size());
    for (int from = 0; from < std::ssize(graph); ++from) {
        for (const int to : graph[from]) {
            result[to].push_back(from);
        }
    }
    return result;
}

/// Calls `claim` for the nodes that `start` leads to, and goes on from those that it takes.
template <class Claim>
void flood(const Graph& graph, int start, Claim claim) {
    for (std::vector open = {start}; !open.empty();) {
        const int from = open.back();
        open.pop_back();
        for (const int to : graph[from]) {
            if (claim(to)) {
                open.push_back(to);
            }
        }
    }
}

/// A cycle among the edges by which the nodes were last reached.
std::vector<int> cycleAmong(const std::vector<int>& reachedBy,
                            const std::vector<WeightedEdge>& edges) {
    std::vector<int> walkOf(reachedBy.size(), -1);
    for (int start = 0; start < std::ssize(reachedBy); ++start) {
        int node = start;
        for (; walkOf[node] < 0 && reachedBy[node] >= 0; node = edges[reachedBy[node]].from) {
            walkOf[node] = start;
        }
        if (walkOf[node] == start) {
            std::vector cycle = {reachedBy[node]};
            while (edges[cycle.back()].from != node) {
                cycle.push_back(reachedBy[edges[cycle.back()].from]);
            }
            return cycle;
        }
    }
    return {};
}

} // namespace

void markAncestors(const Graph& graph, std::vector<bool>& marked) {
    const Graph back = reversed(graph);
    const std::vector<bool> goals = marked;
    for (int node = 0; node < std::ssize(graph); ++node) {
        if (goals[node]) {
            flood(back, node, [&](int other) {
                const bool isNew = !marked[other];
                marked[other] = true;
                return isNew;
            });
        }
    }
}

std::vector<int> componentsOf(const Graph& graph) {
    // Kosaraju: the order in which a depth-first walk is done with the nodes, then floods
    // backwards.
    std::vector<int> order;
    std::vector<std::size_t> tried(graph.size());
    std::vector<bool> seen(graph.size());
    for (int root = 0; root < std::ssize(graph); ++root) {
        for (std::vector<int> path(seen[root] ? 0 : 1, root); !path.empty();) {
            const int node = path.back();
            seen[node] = true;
            if (tried[node] == graph[node].size()) {
                order.push_back(node);
                path.pop_back();
            } else if (const int next = graph[node][tried[node]++]; !seen[next]) {
                path.push_back(next);
            }
        }
    }
    const Graph back = reversed(graph);
    std::vector<int> components(graph.size(), -1);
    for (const int root : std::views::reverse(order)) {
        if (components[root] < 0) {
            components[root] = root;
            flood(back, root, [&](int other) {
                return components[other] < 0 && (components[other] = root) >= 0;
            });
        }
    }
    return components;
}

std::vector<int> gainingCycle(int nodes, const std::vector<WeightedEdge>& edges,
                              std::int64_t& work) {
    // Bellman-Ford, for the longest ways.
    std::vector<std::int64_t> best(nodes);
    std::vector<int> reachedBy(nodes, -1);
    for (bool grew = true; std::exchange(grew, false) && work > 0;) {
        for (int index = 0; index < std::ssize(edges); ++index) {
            if (const WeightedEdge& edge = edges[index];
                best[edge.from] + edge.weight > best[edge.to]) {
                best[edge.to] = best[edge.from] + edge.weight;
                reachedBy[edge.to] = index;
                grew = true;
            }
        }
        work -= nodes + std::ssize(edges);
        if (std::vector<int> cycle = cycleAmong(reachedBy, edges); !cycle.empty()) {
            return cycle;
        }
    }
    return {};
}

} // namespace playbench::editor::story
