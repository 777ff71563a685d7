#include "editor/story/search.h"

#include "editor/story/slice.h"

#include <set>

namespace playbench::editor::story {

Search::Search(const Model& model, Goal goal, std::vector<bool> tracked, Budget& budget,
               bool reduces)
    : model_(model), budget_(budget), runner_(model, std::move(goal), std::move(tracked), budget),
      reduces_(reduces), seeds_(movesOf(model, runner_.goal())), matters_(model.moves.size()),
      values_(model.variables.size()), inSetOf_(model.moves.size()),
      takenBy_(model.variables.size()) {
    for (int variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (runner_.tracks(variable)) {
            variables_.push_back(variable);
            for (const int move : model.variables[variable].writers) {
                matters_[move] = move != model.opening;
            }
        }
    }
    std::erase(seeds_, model.opening);
    // A win that can be undone must be seen whenever it holds, so all that touches it is always
    // tried.
    if (model.win >= 0 && !model.isStable(model.steps[model.win].test)) {
        model.forEachVariable(model.steps[model.win].test, [&](int variable) {
            std::ranges::copy_if(model.variables[variable].writers, std::back_inserter(seeds_),
                                 [&](int move) { return matters_[move]; });
        });
    }
    for (int move = 0; !reduces && move < std::ssize(model.moves); ++move) {
        if (matters_[move]) {
            seeds_.push_back(move);
        }
    }
    budget.left -= std::ssize(model.variables) / 16;
}

bool Search::explore(bool stopsAtHit) {
    addEdges(-1, model_.opening, runner_.run(model_.opening, values_), sure);
    for (int state = 0; state < std::ssize(states_); ++state) {
        if (budget_.isSpent()) {
            return false;
        }
        expand(state);
        if (const State& seen = states_[state];
            stopsAtHit && seen.hitMove >= 0 && seen.hit.doubt == sure && seen.sureEdge >= 0) {
            return false;
        }
    }
    return !isCutShort_;
}

void Search::load(int state) {
    for (std::size_t index = 0; index < variables_.size(); ++index) {
        values_[variables_[index]] =
            state < 0 ? 0 : static_cast<int>((*states_[state].values)[index]);
    }
}

void Search::expand(int state) {
    load(state);
    const bool isWon = runner_.wins(values_);
    const int doubt = isWon ? model_.win : sure;
    std::vector<int> set;
    const auto include = [&](int move) {
        if (std::exchange(inSetOf_[move], state + 1) != state + 1) {
            set.push_back(move);
        }
    };
    const auto includeAll = [&](int variable, bool readers) {
        if (reduces_ &&
            std::exchange(takenBy_[variable].at(readers ? 1 : 0), state + 1) != state + 1) {
            for (const int move : readers ? model_.variables[variable].readers
                                          : model_.variables[variable].writers) {
                if (matters_[move]) {
                    include(move);
                }
            }
        }
    };
    std::ranges::for_each(seeds_, include);
    // The set grows as its moves are run.
    for (std::size_t next = 0; next != set.size();) {
        const int move = set[next++];
        const bool onlyLooks = model_.moves[move].kind >= Move::Kind::Question;
        const bool isOverFor = isWon && !onlyLooks;
        if (isOverFor && (!states_[state].lingers || runner_.isGoal(model_.win))) {
            continue;
        }
        const Run& run = runner_.run(move, values_);
        isCutShort_ = isCutShort_ || run.isCutShort;
        if (State& own = states_[state];
            run.hit.node >= 0 && (own.hitMove < 0 || own.hit.doubt != sure)) {
            own.hitMove = move;
            own.hit = {run.hit.node, isOverFor ? doubt : run.hit.doubt};
        }
        for (const auto& [variable, value] : run.reads) {
            if (const Variable& read = model_.variables[variable];
                !read.onlyRises || value < read.most) {
                includeAll(variable, false);
            }
        }
        for (const int end : onlyLooks ? std::vector<int>() : run.ends) {
            for (const auto& change : run.nodes[end].changes) {
                includeAll(change.first, true);
            }
        }
        if (!onlyLooks) {
            addEdges(state, move, run, doubt);
        }
    }
}

void Search::addEdges(int state, int move, const Run& run, int doubt) {
    for (const int end : run.ends) {
        const Run::Node& node = run.nodes[end];
        if (node.changes.empty() && !node.hasPassedGoal && state >= 0) {
            continue;
        }
        std::u32string key =
            state < 0 ? std::u32string(variables_.size(), 0) : *states_[state].values;
        for (const auto& [variable, value] : node.changes) {
            key[std::ranges::lower_bound(variables_, variable) - variables_.begin()] =
                static_cast<char32_t>(value);
        }
        // The size of a state counts, so that the budget bounds memory too.
        budget_.left -= 8 + std::ssize(key) / 2;
        const auto [entry, isNew] = index_.try_emplace(std::move(key), states_.size());
        if (isNew) {
            states_.push_back({&entry->first});
        }
        edges_.push_back({state, entry->second, move, end, doubt != sure ? doubt : node.doubt,
                          node.hasPassedGoal, node.hasPaid});
        State& reached = states_[entry->second];
        reached.lingers = reached.lingers || node.step == lingers || doubt != sure;
        if (reached.sureEdge < 0 && edges_.back().doubt == sure &&
            (state < 0 || states_[state].sureEdge >= 0)) {
            reached.sureEdge = static_cast<int>(edges_.size()) - 1;
        }
    }
}

/// A state that was first come to through a doubt may have turned out to be sure.
void Search::findSureWays() {
    for (bool grew = true; std::exchange(grew, false);) {
        for (int index = 0; index < std::ssize(edges_); ++index) {
            if (const Edge& edge = edges_[index]; edge.doubt == sure && edge.from >= 0 &&
                                                  states_[edge.from].sureEdge >= 0 &&
                                                  states_[edge.to].sureEdge < 0) {
                states_[edge.to].sureEdge = index;
                grew = true;
            }
        }
    }
}

Graph Search::graphOf(const std::function<bool(const Edge&)>& counts) const {
    Graph graph(states_.size());
    for (const Edge& edge : edges_) {
        if (edge.from >= 0 && counts(edge)) {
            graph[edge.from].push_back(edge.to);
        }
    }
    return graph;
}

Verdict Search::doubtAt(int step) const {
    if (step == sure) {
        const auto edge = std::ranges::find_if(edges_, [&](const Edge& one) {
            return one.doubt != sure && states_[one.to].sureEdge < 0;
        });
        const auto any =
            edge != edges_.end()
                ? edge
                : std::ranges::find_if(edges_, [](const Edge& one) { return one.doubt != sure; });
        step = any != edges_.end() ? any->doubt : model_.win;
    }
    const int site = step >= 0 ? model_.steps[step].site : -1;
    return {Verdict::Kind::Doubt, site >= 0 ? model_.sites[site].place : Location()};
}

Verdict Search::find() {
    const bool isWhole = explore(true);
    findSureWays();
    Verdict verdict = {isWhole ? Verdict::Kind::No : Verdict::Kind::OutOfBudget};
    for (int state = 0; state < std::ssize(states_); ++state) {
        if (const State& one = states_[state];
            one.hitMove >= 0 && one.hit.doubt == sure && one.sureEdge >= 0) {
            return verdictAt(state, one.hitMove, one.hit.node);
        }
        if (states_[state].hitMove >= 0 && verdict.kind == Verdict::Kind::No) {
            verdict = doubtAt(states_[state].hit.doubt);
        }
    }
    const Verdict cycle = runner_.goal().kind == Goal::Kind::Repeat ? findCycle() : Verdict();
    return cycle.kind != Verdict::Kind::No ? cycle : verdict;
}

Verdict Search::findCycle() {
    for (const bool onlySure : {true, false}) {
        const auto counts = [&](const Edge& edge) {
            return !edge.pays && (!onlySure || edge.doubt == sure);
        };
        const std::vector<int> components = componentsOf(graphOf(counts));
        for (const Edge& edge : edges_) {
            if (edge.isOfGoal && edge.from >= 0 && counts(edge) &&
                components[edge.from] == components[edge.to] &&
                (!onlySure || states_[edge.from].sureEdge >= 0)) {
                return onlySure ? verdictAt(edge.from, edge.move, edge.node) : doubtAt(edge.doubt);
            }
        }
    }
    return {};
}

std::vector<Verdict> Search::findDeadEnds() {
    constexpr std::size_t mostReported = 10;
    if (!explore(false)) {
        return {{Verdict::Kind::OutOfBudget}};
    }
    findSureWays();
    std::vector<bool> mayWin(states_.size());
    std::vector<bool> canWin(states_.size());
    for (std::size_t state = 0; state < states_.size(); ++state) {
        mayWin[state] = states_[state].hitMove >= 0;
        canWin[state] = mayWin[state] && states_[state].hit.doubt == sure;
    }
    markAncestors(graphOf([](const Edge& /*edge*/) { return true; }), mayWin);
    markAncestors(graphOf([](const Edge& edge) { return edge.doubt == sure; }), canWin);
    std::vector<Verdict> found;
    std::set<std::pair<int, int>> culprits;
    for (const Edge& edge : edges_) {
        const bool wasAlive =
            edge.from < 0 || (mayWin[edge.from] && states_[edge.from].sureEdge >= 0);
        if (wasAlive && edge.doubt == sure && !mayWin[edge.to] && found.size() < mostReported &&
            culprits.emplace(edge.move, edge.node).second) {
            Verdict verdict = verdictAt(edge.from, edge.move, edge.node);
            if (std::ranges::count(found, verdict.place, &Verdict::place) == 0) {
                found.push_back(std::move(verdict));
            }
        }
    }
    return found.empty() && std::ranges::count(canWin, false) != 0 ? std::vector{doubtAt(sure)}
                                                                   : found;
}

Verdict Search::verdictAt(int state, int move, int node) {
    Verdict verdict = {Verdict::Kind::Yes};
    verdict.path.push_back(beatOf(state, move, node, verdict.place));
    if (const int step = runner_.run(move, values_).nodes[node].step;
        step >= 0 && model_.steps[step].site >= 0) {
        verdict.hitPlace = model_.sites[model_.steps[step].site].place;
    }
    for (Location ignored; state >= 0;) {
        const Edge& edge = edges_[states_[state].sureEdge];
        verdict.path.push_back(beatOf(edge.from, edge.move, edge.node, ignored));
        state = edge.from;
    }
    std::ranges::reverse(verdict.path);
    return verdict;
}

/// `last` becomes the last place at which the move changed anything.
Beat Search::beatOf(int state, int move, int node, Location& last) {
    load(state);
    const Run& run = runner_.run(move, values_);
    Beat beat;
    for (const auto& [variable, value] : run.nodes[node].changes) {
        if (const RecordKey& key = model_.variables[variable].key; !key.id.empty()) {
            beat.changes.emplace_back(key, value);
        }
    }
    std::optional<Location> changedAt;
    for (int at = node; run.nodes[at].parent >= 0; at = run.nodes[at].parent) {
        const Run::Node& parent = run.nodes[run.nodes[at].parent];
        const Step& step = model_.steps[parent.step];
        if (!run.nodes[at].cameThrough || step.site < 0) {
            continue;
        }
        const Site& site = model_.sites[step.site];
        if (!changedAt && parent.changes != run.nodes[at].changes) {
            changedAt = site.place;
        }
        if (step.isBeat) {
            beat.deed = site.deed + (beat.deed.empty() ? "" : ", ") + beat.deed;
        }
        if (site.place.key.type == "dialogues" || beat.place.key.type != "dialogues") {
            beat.place = site.place;
        }
    }
    last = changedAt.value_or(beat.place);
    beat.place = beat.place.key.type == "dialogues" ? beat.place : last;
    return beat;
}

} // namespace playbench::editor::story
