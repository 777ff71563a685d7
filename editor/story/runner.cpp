#include "editor/story/runner.h"

#include "editor/story/graph.h"
#include "runtime/base/hash.h"

namespace playbench::editor::story {

bool isPassedBy(const Model& model, int step, const Goal& goal, const std::vector<bool>& tracked) {
    const int first = model.steps[step].blockStart;
    if (first < 0 || goal.kind == Goal::Kind::Everything) {
        return false;
    }
    const auto inside = std::ranges::lower_bound(goal.steps, first);
    return (inside == goal.steps.end() || *inside > step) &&
           std::none_of(
               model.steps.begin() + first, model.steps.begin() + step,
               [&](const Step& one) { return one.variable >= 0 && tracked[one.variable]; });
}

Runner::Runner(const Model& model, Goal goal, std::vector<bool> tracked, Budget& budget)
    : model_(model), goal_(std::move(goal)), tracked_(std::move(tracked)), budget_(budget) {}

const Run& Runner::run(int move, const Values& values) {
    constexpr std::size_t mostNodes = 60'000;
    constexpr int workOfNode = 8;
    const auto [entry, isNew] = runs_.try_emplace(move);
    Run& run = entry->second;
    --budget_.left;
    if (!isNew && std::ranges::all_of(run.reads, [&](const auto& read) {
            return values[read.first] == read.second;
        })) {
        return run;
    }
    run = {};
    run_ = &run;
    values_ = &values;
    edges_.clear();
    known_.clear();
    follow({model_.moves[move].entry}, {-1});
    for (int at = 0; at < std::ssize(run.nodes) && !run.isCutShort; ++at) {
        expand(at);
        run.isCutShort = run.nodes.size() > mostNodes;
    }
    budget_.left -= workOfNode * std::ssize(run.nodes);
    if (goal_.kind == Goal::Kind::Trap && !run.isCutShort) {
        findTrap();
    } else if (goal_.kind == Goal::Kind::Repeat) {
        findRepeat();
    }
    return run;
}

bool Runner::wins(const Values& values) {
    Run scratch;
    run_ = &scratch;
    values_ = &values;
    const Truth truth = model_.win < 0 ? Truth::No : evaluate(model_.steps[model_.win].test, {});
    run_ = nullptr;
    return truth == Truth::Yes;
}

int Runner::read(int variable, const Changes& changes) {
    if (const auto changed = std::ranges::find(changes, variable, &Changes::value_type::first);
        changed != changes.end()) {
        return changed->second;
    }
    // A long list is not searched: noting a variable twice does no harm.
    constexpr std::ptrdiff_t recent = 16;
    Changes& reads = run_->reads;
    const std::pair value = {variable, (*values_)[variable]};
    if (std::find(reads.end() - std::min(recent, std::ssize(reads)), reads.end(), value) ==
        reads.end()) {
        reads.push_back(value);
    }
    return value.second;
}

Runner::Truth Runner::evaluate(const Test& test, const Changes& changes) {
    const auto truthOf = [](bool holds) { return holds ? Truth::Yes : Truth::No; };
    switch (test.kind) {
    case Test::Kind::Unknown:
        return Truth::Maybe;
    case Test::Kind::Not:
        return static_cast<Truth>(2 - static_cast<int>(evaluate(test.parts.front(), changes)));
    case Test::Kind::At:
        if (tracked_[model_.position]) {
            return truthOf(read(model_.position, changes) == test.low);
        }
        return tracked_[test.variable] ? truthOf(read(test.variable, changes) != 0) : Truth::Maybe;
    case Test::Kind::Between: {
        if (!tracked_[test.variable]) {
            return Truth::Maybe;
        }
        const int value = read(test.variable, changes);
        return truthOf(value >= test.low && value <= test.high);
    }
    default:
        break;
    }
    const Truth decisive = truthOf(test.kind == Test::Kind::Or);
    Truth result = truthOf(test.kind == Test::Kind::And);
    for (auto part = test.parts.begin(); part != test.parts.end() && result != decisive; ++part) {
        const Truth truth = evaluate(*part, changes);
        result = test.kind == Test::Kind::Or ? std::max(result, truth) : std::min(result, truth);
    }
    return result;
}

void Runner::expand(int at) {
    Run::Node node = run_->nodes[at];
    const int index = node.step;
    if (index < 0) {
        return run_->ends.push_back(at);
    }
    const Step& step = model_.steps[index];
    const Truth truth =
        isPassedBy(model_, index, goal_, tracked_) ? Truth::No : evaluate(step.test, node.changes);
    const int doubt = node.doubt == sure && truth == Truth::Maybe ? index : node.doubt;
    // A line that only speaks leaves no doubt behind, shown or not.
    const bool rejoins = step.blockStart == index;
    Edge edge = {.from = at, .isSure = truth != Truth::Maybe || rejoins};
    node.parent = at;
    node.doubt = rejoins ? node.doubt : doubt;
    if (truth != Truth::Yes) {
        Run::Node past = node;
        past.step = step.otherwise;
        past.cameThrough = false;
        follow(std::move(past), edge);
    }
    if (truth == Truth::No) {
        return;
    }
    if (onPassed && doubt == sure) {
        onPassed(index);
    }
    edge.isOfGoal = isGoal(index);
    edge.pays = step.pays;
    if (edge.isOfGoal && goal_.kind == Goal::Kind::Pass) {
        noteHit(at, doubt);
    }
    node.cameThrough = true;
    node.hasPassedGoal |= edge.isOfGoal && goal_.kind == Goal::Kind::Repeat;
    node.hasPaid |= step.pays && goal_.kind == Goal::Kind::Repeat;
    if (step.variable >= 0 && tracked_[step.variable]) {
        const Variable& variable = model_.variables[step.variable];
        const int before = read(step.variable, node.changes);
        const std::int64_t wanted = step.adds ? std::int64_t{before} + step.amount : step.amount;
        const int value = static_cast<int>(std::clamp<std::int64_t>(wanted, 0, variable.most));
        if (variable.isCapped && wanted > variable.most && !variable.onlyRises) {
            node.doubt = node.doubt == sure ? index : node.doubt;
            edge.isSure = false;
        }
        std::erase_if(node.changes,
                      [&](const auto& change) { return change.first == step.variable; });
        if (const std::pair change = {step.variable, value}; value != (*values_)[step.variable]) {
            node.changes.insert(std::ranges::lower_bound(node.changes, change), change);
        }
    }
    for (const int next : step.next) {
        node.step = next;
        follow(node, edge);
    }
}

void Runner::follow(Run::Node node, Edge edge) {
    if (node.step == blocked) {
        return;
    }
    const auto keyOf = [](const Run::Node& one) {
        return std::make_tuple(one.step, one.doubt == sure, one.hasPassedGoal, one.hasPaid,
                               std::cref(one.changes));
    };
    std::uint64_t hash = node.step;
    for (const auto& [variable, value] : node.changes) {
        hash = mixBits(hash * 31 + variable) + value;
    }
    const auto [first, last] = known_.equal_range(hash);
    const auto same = std::find_if(first, last, [&](const auto& entry) {
        return keyOf(run_->nodes[entry.second]) == keyOf(node);
    });
    edge.to = same != last ? same->second : static_cast<int>(run_->nodes.size());
    if (same == last) {
        known_.emplace(hash, edge.to);
        run_->nodes.push_back(std::move(node));
    }
    if (edge.from >= 0) {
        edges_.push_back(edge);
    }
}

void Runner::noteHit(int node, int doubt) {
    if (run_->hit.node < 0 || (run_->hit.doubt != sure && doubt == sure)) {
        run_->hit = {node, doubt};
    }
}

void Runner::findTrap() {
    const std::size_t count = run_->nodes.size();
    std::array<Graph, 2> graphs = {Graph(count), Graph(count)};
    for (const Edge& edge : edges_) {
        graphs[0][edge.from].push_back(edge.to);
        if (edge.isSure) {
            graphs[1][edge.from].push_back(edge.to);
        }
    }
    std::vector<bool> mayLeave(count);
    for (const int end : run_->ends) {
        mayLeave[end] = true;
    }
    std::vector<bool> canLeave = mayLeave;
    markAncestors(graphs[0], mayLeave);
    // Where every way that it may go ends, a doubt about which one does no harm.
    for (bool grew = true; std::exchange(grew, false);) {
        markAncestors(graphs[1], canLeave);
        for (std::size_t at = 0; at < count; ++at) {
            const bool forks =
                graphs[0][at].size() > 1 && model_.steps[run_->nodes[at].step].otherwise != blocked;
            if (forks && !canLeave[at] &&
                std::ranges::all_of(graphs[0][at], [&](int next) { return canLeave[next]; })) {
                canLeave[at] = grew = true;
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
            if (edge.isOfGoal && components[edge.from] == components[edge.to]) {
                noteHit(edge.from, onlySure || node.doubt != sure ? node.doubt : node.step);
            }
        }
    }
}

} // namespace playbench::editor::story
