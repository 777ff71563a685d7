#include "editor/story/search/runner.h"

#include "runtime/base/hash.h"

namespace playbench::editor::story {

namespace {

/// In `skips_`, for a step whose test may still hold.
constexpr int notSkipped = INT_MIN;

} // namespace

bool isPassedBy(const Model& model, int step, const Goal& goal, const std::vector<bool>& tracked) {
    const int first = model.steps[step].blockStart;
    if (first < 0 || (goal.kind == Goal::Kind::Everything && first == step)) {
        return false;
    }
    // Gold counts towards a profit, but for deals that the player need not make.
    const bool countsGold = goal.kind == Goal::Kind::Profit && !model.steps[step].isBeat;
    const auto inside = std::ranges::lower_bound(goal.steps, first);
    return (inside == goal.steps.end() || *inside > step) &&
           std::none_of(model.steps.begin() + first, model.steps.begin() + step,
                        [&](const Step& one) {
                            return (one.variable >= 0 && tracked[one.variable]) ||
                                   (countsGold && one.gold != 0);
                        });
}

Runner::Runner(const Model& model, Goal goal, std::vector<bool> tracked, Budget& budget)
    : model_(model), goal_(std::move(goal)), tracked_(std::move(tracked)), budget_(budget) {
    if (goal_.kind == Goal::Kind::Everything) {
        stretchOf_.resize(model.steps.size());
        startOver();
    }
}

void Runner::startOver() {
    runs_.clear();
    skips_.assign(model_.steps.size(), notSkipped);
    budget_.left -= std::ssize(skips_) / 8;
}

const Run& Runner::run(int move, const Values& values) {
    constexpr std::size_t mostNodes = 60'000;
    const auto [entry, isNew] = runs_.try_emplace(move);
    Run& run = entry->second;
    budget_.left -= 2 + std::ssize(run.reads) / 4;
    if (!isNew && !run.isOutOfBudget && std::ranges::all_of(run.reads, [&](const auto& read) {
            return values[read.first] == read.second;
        })) {
        return run;
    }
    run = {};
    run_ = &run;
    isQuestion_ = model_.moves[move].kind == Move::Kind::Question;
    values_ = &values;
    edges_.clear();
    // Not `clear`, which takes as long as the largest run so far.
    known_ = decltype(known_)();
    follow({model_.moves[move].entry}, {-1});
    for (int at = 0; at < std::ssize(run.nodes) && !run.isCutShort; ++at) {
        expand(at);
        run.isOutOfBudget = budget_.isSpent();
        run.isCutShort = run.nodes.size() > mostNodes || run.isOutOfBudget;
    }
    if (goal_.kind == Goal::Kind::Trap && !run.isCutShort) {
        findTrap();
    } else if (goal_.kind == Goal::Kind::Repeat) {
        findRepeat();
    } else if (goal_.kind == Goal::Kind::Profit) {
        run.edges = edges_;
    }
    return run;
}

Runner::Truth Runner::truthOfEnd(const Values& values) {
    Run scratch;
    run_ = &scratch;
    values_ = &values;
    const Truth truth = evaluate(model_.steps[model_.end].test, {});
    run_ = nullptr;
    return truth;
}

int Runner::read(int variable, const Changes& changes) {
    if (const auto changed =
            std::ranges::lower_bound(changes, variable, {}, &Changes::value_type::first);
        changed != changes.end() && changed->first == variable) {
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
    const auto truthIf = [](bool holds) { return holds ? Truth::Yes : Truth::No; };
    --budget_.left;
    switch (test.kind) {
    case Test::Kind::Unknown:
        return Truth::Maybe;
    case Test::Kind::Affords:
        return goal_.kind == Goal::Kind::Profit ? Truth::Yes : Truth::Maybe;
    case Test::Kind::AtLeast:
        return evaluateAtLeast(test, changes);
    case Test::Kind::Not: {
        const Truth truth = evaluate(test.parts.front(), changes);
        return truth == Truth::Maybe ? truth : truthIf(truth == Truth::No);
    }
    case Test::Kind::At:
        if (tracked_[model_.position]) {
            return truthIf(read(model_.position, changes) == test.low);
        }
        return tracked_[test.variable] ? truthIf(read(test.variable, changes) != 0) : Truth::Maybe;
    case Test::Kind::Between: {
        if (!tracked_[test.variable]) {
            return Truth::Maybe;
        }
        const int value = read(test.variable, changes);
        return truthIf(value >= test.low && value <= test.high);
    }
    default:
        break;
    }
    const Truth decisive = truthIf(test.kind == Test::Kind::Or);
    Truth result = truthIf(test.kind == Test::Kind::And);
    for (auto part = test.parts.begin(); part != test.parts.end() && result != decisive; ++part) {
        const Truth truth = evaluate(*part, changes);
        result = truth == decisive || truth == Truth::Maybe ? truth : result;
    }
    return result;
}

Runner::Truth Runner::evaluateAtLeast(const Test& test, const Changes& changes) {
    int holding = 0;
    int possible = 0;
    for (const Test& part : test.parts) {
        const Truth truth = evaluate(part, changes);
        holding += truth == Truth::Yes ? 1 : 0;
        possible += truth != Truth::No ? 1 : 0;
    }
    if (holding >= test.low) {
        return Truth::Yes;
    }
    return possible >= test.low ? Truth::Maybe : Truth::No;
}

Runner::Truth Runner::truthOf(int step, const Changes& changes) {
    const Step& own = model_.steps[step];
    budget_.left -= own.blockStart < 0 ? 0 : (step - own.blockStart) / 8;
    return (own.isAnotherDeal && goal_.kind == Goal::Kind::Everything) ||
                   isPassedBy(model_, step, goal_, tracked_)
               ? Truth::No
               : evaluate(own.test, changes);
}

bool Runner::failsForGood(const Test& test) const {
    const bool isNegated = test.kind == Test::Kind::Not;
    const Test& inner = isNegated ? test.parts.front() : test;
    if (inner.kind != Test::Kind::Between) {
        return test.kind == Test::Kind::And &&
               std::ranges::any_of(test.parts,
                                   [&](const Test& part) { return failsForGood(part); });
    }
    const Variable& variable = model_.variables[inner.variable];
    const int value = (*values_)[inner.variable];
    return tracked_[inner.variable] && variable.onlyRises &&
           (isNegated ? value >= inner.low && inner.high >= variable.most : value > inner.high);
}

int Runner::skipFailed(int step) {
    int last = step;
    while (last >= 0 && (skips_[last] != notSkipped || failsForGood(model_.steps[last].test))) {
        if (skips_[last] == notSkipped) {
            skips_[last] = model_.steps[last].otherwise;
        }
        last = skips_[last];
    }
    while (step != last) {
        step = std::exchange(skips_[step], last);
    }
    return last;
}

void Runner::runAhead(Run::Node& node) {
    ++stretch_;
    while ((node.step = skipFailed(node.step)) >= 0 &&
           std::exchange(stretchOf_[node.step], stretch_) != stretch_) {
        const Step& step = model_.steps[node.step];
        const Truth truth = truthOf(node.step, node.changes);
        budget_.left -= 2;
        if (truth == Truth::No) {
            node.step = step.otherwise;
            continue;
        }
        if (truth == Truth::Maybe || step.next.size() != 1 ||
            (step.variable >= 0 && model_.variables[step.variable].isCapped)) {
            return;
        }
        if (onPassed && node.doubt == sure) {
            onPassed(node.step);
        }
        change(node, step);
        node.step = step.next.front();
    }
}

void Runner::set(Run::Node& node, int variable, int value) const {
    Changes& changes = node.changes;
    auto place = std::ranges::lower_bound(changes, variable, {}, &Changes::value_type::first);
    budget_.left -= (changes.end() - place) / 32;
    if (place != changes.end() && place->first == variable) {
        place = changes.erase(place);
    }
    if (value != (*values_)[variable]) {
        changes.insert(place, {variable, value});
    }
}

bool Runner::change(Run::Node& node, const Step& step) {
    if (step.variable < 0 || !tracked_[step.variable]) {
        return true;
    }
    const Variable& variable = model_.variables[step.variable];
    const int before = read(step.variable, node.changes);
    const std::int64_t wanted = step.adds ? std::int64_t{before} + step.amount : step.amount;
    set(node, step.variable, static_cast<int>(std::clamp<std::int64_t>(wanted, 0, variable.most)));
    // Having more than is counted does not stop a reward.
    return !variable.isCapped || wanted <= variable.most || variable.onlyRises ||
           variable.isSpare || goal_.kind == Goal::Kind::Repeat;
}

void Runner::expand(int at) {
    Run::Node node = run_->nodes[at];
    const int index = node.step;
    if (index < 0) {
        return run_->ends.push_back(at);
    }
    const Step& step = model_.steps[index];
    const Truth truth = truthOf(index, node.changes);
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
    edge.pays =
        step.isEarned || (step.isPrice && goal_.kind != Goal::Kind::Profit && !goal_.ignoresPrices);
    edge.gold = step.gold;
    if (edge.isOfGoal && goal_.kind == Goal::Kind::Pass) {
        noteHit(at, doubt);
    }
    node.cameThrough = true;
    node.hasPassedGoal |= edge.isOfGoal && goal_.kind == Goal::Kind::Repeat;
    node.hasPaid |= edge.pays && goal_.kind == Goal::Kind::Repeat;
    followChange(std::move(node), edge, index);
}

void Runner::followChange(Run::Node node, Edge edge, int index) {
    const Step& step = model_.steps[index];
    const auto goOn = [&] {
        for (const int next : step.next) {
            node.step = next;
            follow(node, edge);
        }
    };
    const auto doubtIt = [&] {
        node.doubt = node.doubt == sure ? index : node.doubt;
        edge.isSure = false;
    };
    const int most = step.variable >= 0 ? model_.variables[step.variable].most : 0;
    const bool mayHaveMore =
        step.amount < 0 && tracked_[step.variable] && model_.variables[step.variable].isCapped &&
        goal_.kind != Goal::Kind::Profit && read(step.variable, node.changes) == most;
    if (!change(node, step)) {
        doubtIt();
    }
    goOn();
    // What is taken from more than is counted may leave any number.
    for (int left = mayHaveMore ? std::max(most + step.amount, 0) : most; left < most;) {
        doubtIt();
        set(node, step.variable, ++left);
        goOn();
    }
}

void Runner::follow(Run::Node node, Edge edge) {
    constexpr int workOfNode = 12;
    // A question may be asked of a state that is then taken back.
    if (goal_.kind == Goal::Kind::Everything && !isQuestion_) {
        runAhead(node);
    }
    if (node.step == blocked) {
        return;
    }
    budget_.left -= workOfNode + std::ssize(node.changes);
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

} // namespace playbench::editor::story
