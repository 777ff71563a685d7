#include "editor/story/model/graph.h"
#include "editor/story/search/runner.h"

namespace playbench::editor::story {

// Loops within one move.

void Runner::findTrap() {
    const std::size_t count = run_->nodes.size();
    Graph graph(count);
    std::vector<std::vector<const Edge*>> into(count);
    for (const Edge& edge : edges_) {
        graph[edge.from].push_back(edge.to);
        into[edge.to].push_back(&edge);
    }
    std::vector<bool> mayLeave(count);
    for (const int end : run_->ends) {
        mayLeave[end] = true;
    }
    std::vector<bool> canLeave = mayLeave;
    markAncestors(graph, mayLeave);
    // Where every way that it may go ends, a doubt about which one does no harm.
    std::vector<std::size_t> waysOut(count);
    for (std::vector<int> open = run_->ends; !open.empty();) {
        const int to = open.back();
        open.pop_back();
        for (const Edge* edge : into[to]) {
            const int at = edge->from;
            const bool allEnd = ++waysOut[at] == graph[at].size() && graph[at].size() > 1 &&
                                model_.steps[run_->nodes[at].step].otherwise != blocked;
            if (!canLeave[at] && (edge->isSure || allEnd)) {
                canLeave[at] = true;
                open.push_back(at);
            }
        }
    }
    for (int at = 0; at < std::ssize(run_->nodes); ++at) {
        if (const Run::Node& node = run_->nodes[at]; !canLeave[at] && isGoal(node.step)) {
            noteHit(at, mayLeave[at] ? node.step : node.doubt);
        }
    }
}

void Runner::findRepeat() {
    if (std::ranges::none_of(edges_, &Edge::isOfGoal)) {
        return;
    }
    for (const bool onlySure : {true, false}) {
        const auto counts = [&](const Edge& edge) {
            return !edge.pays && (edge.isSure || !onlySure);
        };
        Graph graph(run_->nodes.size());
        for (const Edge& edge : edges_) {
            if (counts(edge)) {
                graph[edge.from].push_back(edge.to);
            }
        }
        const std::vector<int> components = componentsOf(graph);
        for (const Edge& edge : edges_) {
            const Run::Node& node = run_->nodes[edge.from];
            if (edge.isOfGoal && counts(edge) && components[edge.from] == components[edge.to]) {
                noteHit(edge.from, onlySure || node.doubt != sure ? node.doubt : node.step);
            }
        }
    }
}

} // namespace playbench::editor::story
