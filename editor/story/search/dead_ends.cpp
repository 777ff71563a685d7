#include "editor/story/search/search.h"

#include <set>

namespace playbench::editor::story {

DeadEnds Search::findDeadEnds(int stage) {
    if (!explore(false)) {
        return {{{Verdict::Kind::OutOfBudget}}};
    }
    findSureWays();
    std::vector<bool> mayWin(states_.size());
    std::vector<bool> canWin(states_.size());
    for (std::size_t state = 0; state < states_.size(); ++state) {
        mayWin[state] = states_[state].hitMove >= 0;
        canWin[state] = mayWin[state] && states_[state].hit.doubt == sure;
    }
    if (std::ranges::count(mayWin, true) == 0) {
        return {.isImpossible = true};
    }
    const Graph sureWays = graphOf([](const Edge& edge) { return edge.doubt == sure; });
    markAncestors(graphOf([](const Edge& /*edge*/) { return true; }), mayWin);
    markAncestors(sureWays, canWin);
    DeadEnds found = {.isAlwaysPossible = true};
    std::vector<bool> getsStuck(states_.size());
    bool isInDoubt = false;
    for (int state = 0; state < std::ssize(states_); ++state) {
        if (!canWin[state] && !states_[state].isOver) {
            const bool counts = stage < 0 || valueIn(state, stage) == active;
            found.isAlwaysPossible = false;
            getsStuck[state] = counts && !mayWin[state];
            isInDoubt = isInDoubt || counts;
        }
    }
    markAncestors(sureWays, getsStuck);
    found.list = culpritsOf(mayWin, getsStuck);
    if (found.list.empty() && isInDoubt) {
        found.list = {doubtAt(sure)};
    }
    return found;
}

std::vector<Verdict> Search::culpritsOf(const std::vector<bool>& mayWin,
                                        const std::vector<bool>& getsStuck) {
    constexpr std::size_t mostReported = 10;
    constexpr std::size_t mostTried = 100;
    std::vector<Verdict> found;
    std::set<std::pair<int, int>> tried;
    for (const Edge& edge : edges_) {
        const bool wasAlive =
            edge.from < 0 || (mayWin[edge.from] && states_[edge.from].sureEdge >= 0);
        if (wasAlive && edge.doubt == sure && !mayWin[edge.to] && getsStuck[edge.to] &&
            found.size() < mostReported && tried.size() < mostTried &&
            (found.empty() || !budget_.isSpent()) && tried.emplace(edge.move, edge.node).second) {
            Verdict verdict = verdictAt(edge.from, edge.move, edge.node);
            if (std::ranges::count(found, verdict.place, &Verdict::place) == 0) {
                found.push_back(std::move(verdict));
            }
        }
    }
    return found;
}

} // namespace playbench::editor::story
