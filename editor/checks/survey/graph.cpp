#include "editor/checks/survey/graph.h"

#include <algorithm>
#include <limits>

namespace playbench::editor {
namespace {

/// Tarjan's algorithm, with the path on a stack of its own.
class ComponentSearch {
public:
    explicit ComponentSearch(const Successors& graph)
        : graph_(graph), lowest_(graph.size(), unseen) {
        for (int root = 0; root < std::ssize(graph); ++root) {
            if (lowest_[root] == unseen) {
                searchFrom(root);
            }
        }
    }

    std::vector<std::vector<int>> takeComponents() { return std::move(components_); }

private:
    static constexpr int unseen = -1;
    static constexpr int finished = std::numeric_limits<int>::max();

    struct Visit {
        int node = 0;
        /// Its position in `open_`.
        int position = 0;
        std::size_t nextEdge = 0;
    };

    void enter(int node) {
        lowest_[node] = static_cast<int>(open_.size());
        path_.push_back({node, lowest_[node]});
        open_.push_back(node);
    }

    void searchFrom(int root) {
        for (enter(root); !path_.empty();) {
            Visit& visit = path_.back();
            if (visit.nextEdge == graph_[visit.node].size()) {
                leave();
            } else if (const int next = graph_[visit.node][visit.nextEdge];
                       lowest_[next] == unseen) {
                enter(next);
            } else {
                lowest_[visit.node] = std::min(lowest_[visit.node], lowest_[next]);
                ++visit.nextEdge;
            }
        }
    }

    void leave() {
        const Visit visit = path_.back();
        path_.pop_back();
        if (lowest_[visit.node] == visit.position) {
            for (const int node :
                 components_.emplace_back(open_.begin() + visit.position, open_.end())) {
                lowest_[node] = finished;
            }
            open_.resize(visit.position);
        }
    }

    const Successors& graph_;
    /// By node, the lowest position in `open_` that it is known to lead to.
    std::vector<int> lowest_;
    /// The nodes that are seen and in no component yet.
    std::vector<int> open_;
    std::vector<Visit> path_;
    std::vector<std::vector<int>> components_;
};

} // namespace

std::vector<std::vector<int>> componentsOf(const Successors& graph) {
    return ComponentSearch(graph).takeComponents();
}

} // namespace playbench::editor
