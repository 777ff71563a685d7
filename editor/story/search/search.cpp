#include "editor/story/search/search.h"

#include "editor/story/search/slice.h"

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
                --budget.left;
            }
        }
    }
    std::erase(seeds_, model.opening);
    // An end that can be undone must be seen whenever it holds, so all that touches it is always
    // tried.
    if (const Test& end = model.steps[model.end].test; !model.isStable(end)) {
        model.forEachVariable(end, [&](int variable) {
            std::ranges::copy_if(model.variables[variable].writers, std::back_inserter(seeds_),
                                 [&](int move) { return matters_[move]; });
        });
    }
    for (int move = 0; move < std::ssize(model.moves); ++move) {
        const bool isForced = model.moves[move].kind == Move::Kind::Forced;
        if ((isForced || !reduces) && matters_[move]) {
            seeds_.push_back(move);
        }
        if (isForced && matters_[move]) {
            forced_.push_back(move);
        }
    }
    budget.left -= (std::ssize(model.variables) + std::ssize(model.moves)) / 4;
}

bool Search::explore(bool stopsAtHit) {
    const Run& opening = runner_.run(model_.opening, values_);
    isCutShort_ = opening.isCutShort;
    addEdges(-1, model_.opening, opening, sure);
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

std::vector<int> Search::pressingMoves() {
    std::vector<int> pressing;
    for (const int move : forced_) {
        const Run& run = runner_.run(move, values_);
        if (pressing.size() < 2 && std::ranges::any_of(run.ends, [&](int end) {
                return !run.nodes[end].changes.empty();
            })) {
            pressing.push_back(move);
        }
    }
    return pressing;
}

void Search::expand(int state) {
    load(state);
    const bool isOver = states_[state].isOver = runner_.isOver(values_);
    const std::vector<int> pressing = pressingMoves();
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
                --budget_.left;
            }
        }
    };
    std::ranges::for_each(seeds_, include);
    // The set grows as its moves are run.
    for (std::size_t next = 0; next != set.size();) {
        const int move = set[next++];
        const bool onlyLooks = model_.moves[move].onlyLooks();
        if (isOver && !onlyLooks && (!states_[state].lingers || runner_.isGoal(model_.win))) {
            continue;
        }
        const auto rival = std::ranges::find_if(pressing, [&](int one) { return one != move; });
        int doubt = rival != pressing.end() && !onlyLooks ? model_.moves[*rival].entry : sure;
        doubt = isOver && !onlyLooks ? model_.end : doubt;
        const Run& run = runner_.run(move, values_);
        isCutShort_ = isCutShort_ || run.isCutShort;
        if (State& own = states_[state];
            run.hit.node >= 0 && (own.hitMove < 0 || own.hit.doubt != sure)) {
            own.hitMove = move;
            own.hit = {run.hit.node, doubt != sure ? doubt : run.hit.doubt};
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
            addFlows(state, move, run, doubt);
        }
    }
}

int Search::valueIn(int state, int variable) const {
    return static_cast<int>(
        (*states_[state]
              .values)[std::ranges::lower_bound(variables_, variable) - variables_.begin()]);
}

int Search::stateAfter(int state, const Changes& changes) {
    std::u32string key = state < 0 ? std::u32string(variables_.size(), 0) : *states_[state].values;
    for (const auto& [variable, value] : changes) {
        key[std::ranges::lower_bound(variables_, variable) - variables_.begin()] =
            static_cast<char32_t>(value);
    }
    // The size of a state counts, so that the budget bounds memory too.
    budget_.left -= 16 + std::ssize(key) / 2;
    const auto [entry, isNew] = index_.try_emplace(std::move(key), states_.size());
    if (isNew) {
        states_.push_back({.values = &entry->first, .vertex = vertices_++});
    }
    return entry->second;
}

void Search::addEdges(int state, int move, const Run& run, int doubt) {
    for (const int end : run.ends) {
        const Run::Node& node = run.nodes[end];
        if (node.changes.empty() && !node.hasPassedGoal && state >= 0) {
            continue;
        }
        if (budget_.isSpent()) {
            isCutShort_ = true;
            return;
        }
        const int edge = static_cast<int>(edges_.size());
        edges_.push_back({state, stateAfter(state, node.changes), move, end,
                          doubt != sure ? doubt : node.doubt, node.hasPassedGoal, node.hasPaid});
        State& reached = states_[edges_.back().to];
        reached.lingers = reached.lingers || node.step == lingers || doubt == model_.end;
        reached.firstEdge = reached.firstEdge < 0 ? edge : reached.firstEdge;
        if (reached.sureEdge < 0 && edges_.back().doubt == sure &&
            (state < 0 || states_[state].sureEdge >= 0)) {
            reached.sureEdge = edge;
        }
    }
}

/// A state that was first come to through a doubt may have turned out to be sure.
void Search::findSureWays() {
    std::vector<int> open;
    for (int state = 0; state < std::ssize(states_); ++state) {
        if (states_[state].sureEdge >= 0) {
            open.push_back(state);
        }
    }
    // The edges are in the order of the states that they leave.
    for (std::size_t next = 0; next != open.size(); ++next) {
        for (const Edge& edge : std::ranges::equal_range(edges_, open[next], {}, &Edge::from)) {
            if (edge.doubt == sure && states_[edge.to].sureEdge < 0) {
                states_[edge.to].sureEdge = static_cast<int>(&edge - edges_.data());
                open.push_back(edge.to);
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
        step = any != edges_.end() ? any->doubt : model_.end;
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

std::vector<Leg> Search::findWay() {
    explore(true);
    findSureWays();
    auto goal = std::ranges::find_if(states_, [](const State& one) {
        return one.hitMove >= 0 && one.hit.doubt == sure && one.sureEdge >= 0;
    });
    const bool isSure = goal != states_.end();
    if (!isSure) {
        goal = std::ranges::find_if(states_, [](const State& one) { return one.hitMove >= 0; });
    }
    std::vector<Leg> way;
    for (auto state = goal != states_.end() ? goal - states_.begin() : -1; state >= 0;) {
        const Edge& edge = edges_[isSure ? states_[state].sureEdge : states_[state].firstEdge];
        way.push_back({edge.move, {}});
        for (const int variable : variables_) {
            if (const int value = valueIn(edge.to, variable);
                value != (edge.from < 0 ? 0 : valueIn(edge.from, variable))) {
                way.back().changes.emplace_back(variable, value);
            }
        }
        state = edge.from;
    }
    std::ranges::reverse(way);
    return way;
}

Verdict Search::verdictAt(int state, int move, int node) {
    // The moves are run again, which must not be cut short.
    const Budget granted = std::exchange(budget_, {std::numeric_limits<std::int32_t>::max()});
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
    budget_ = {granted.left - (std::numeric_limits<std::int32_t>::max() - budget_.left),
               granted.isCancelled};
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
