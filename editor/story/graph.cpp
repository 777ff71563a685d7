#include "editor/story/graph.h"

#include <ranges>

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

} // namespace playbench::editor::story
