#include "editor/story/search/search.h"

#include <set>

namespace playbench::editor::story {

// A loop that gains gold may lie within one move, as at a trader, or span several. So the states
// and the steps of the moves between them make up one graph, whose edges are flows of gold.

void Search::addFlows(int state, int move, const Run& run, int doubt) {
    if (run.edges.empty() || budget_.isSpent()) {
        return;
    }
    const int first = std::exchange(vertices_, vertices_ + static_cast<int>(run.nodes.size()));
    const auto add = [&](WeightedEdge edge, int node, int own, bool isOfGoal) {
        flows_.push_back({edge, state, move, node, doubt != sure ? doubt : own, isOfGoal});
        budget_.left -= 16;
    };
    add({states_[state].vertex, first}, 0, sure, false);
    for (const Run::Edge& edge : run.edges) {
        const Run::Node& from = run.nodes[edge.from];
        if (!edge.pays) {
            add({first + edge.from, first + edge.to, edge.gold}, edge.from,
                edge.isSure || from.doubt != sure ? from.doubt : from.step, edge.isOfGoal);
        }
    }
    for (const int end : run.ends) {
        const int after = stateAfter(state, run.nodes[end].changes);
        add({first + end, states_[after].vertex}, end, run.nodes[end].doubt, false);
    }
}

Verdict Search::findProfit() {
    const bool isWhole = explore(false);
    findSureWays();
    // What was seen before the budget ran out may hold a loop too.
    const std::int64_t left =
        std::exchange(budget_.left, 64 * (std::ssize(flows_) + vertices_ + 1));
    Verdict verdict = findProfit(true);
    if (verdict.kind == Verdict::Kind::No) {
        verdict = isWhole ? findProfit(false) : Verdict{Verdict::Kind::OutOfBudget};
    }
    budget_.left = left - 4 * std::ssize(flows_);
    return verdict;
}

Verdict Search::findProfit(bool onlySure) {
    std::vector<const Flow*> flows;
    Graph graph(vertices_);
    for (const Flow& flow : flows_) {
        if (!onlySure || (flow.doubt == sure && states_[flow.state].sureEdge >= 0)) {
            flows.push_back(&flow);
            graph[flow.edge.from].push_back(flow.edge.to);
        }
    }
    const std::vector<int> components = componentsOf(graph);
    std::erase_if(flows, [&](const Flow* flow) {
        return components[flow->edge.from] != components[flow->edge.to];
    });
    std::set<int> withGoal;
    for (const Flow* flow : flows) {
        withGoal.insert(flow->isOfGoal ? components[flow->edge.from] : -1);
    }
    std::erase_if(
        flows, [&](const Flow* flow) { return !withGoal.contains(components[flow->edge.from]); });
    std::vector<WeightedEdge> edges(flows.size());
    std::ranges::transform(flows, edges.begin(), &Flow::edge);
    const std::vector<int> cycle = gainingCycle(vertices_, edges, budget_.left);
    if (cycle.empty()) {
        return {budget_.isSpent() ? Verdict::Kind::OutOfBudget : Verdict::Kind::No};
    }
    if (!onlySure) {
        return doubtAt(
            flows[std::ranges::max(cycle, {}, [&](int one) { return flows[one]->doubt; })]->doubt);
    }
    const Flow& best =
        *flows[std::ranges::max(cycle, {}, [&](int one) { return edges[one].weight; })];
    return verdictAt(best.state, best.move, best.node);
}

} // namespace playbench::editor::story
