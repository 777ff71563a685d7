#include "editor/story/playthroughs.h"

#include "runtime/base/random.h"

#include <set>

namespace playbench::editor::story {

namespace {

class Playthrough {
public:
    Playthrough(const Model& model, Runner& runner, RandomStream& random)
        : model_(model), runner_(runner), random_(random), values_(model.variables.size()),
          idleUses_(model.moves.size()), isReady_(model.moves.size()) {}

    void play(const Budget& budget) {
        if (!make(model_.opening)) {
            return;
        }
        for (int move = 0; move < std::ssize(model_.moves); ++move) {
            look(move);
        }
        while (!ready_.empty() && !budget.isSpent()) {
            std::swap(ready_[random_.below(static_cast<int>(ready_.size()))], ready_.back());
            const int move = ready_.back();
            ready_.pop_back();
            isReady_[move] = false;
            if (make(move)) {
                look(move);
            }
        }
    }

private:
    std::vector<const Changes*> resultsOf(int move) {
        const Run& run = runner_.run(move, values_);
        std::vector<const Changes*> results;
        for (const int end : run.ends) {
            if (run.nodes[end].doubt == sure &&
                (move == model_.opening || !run.nodes[end].changes.empty())) {
                results.push_back(&run.nodes[end].changes);
            }
        }
        return results;
    }

    void look(int move) {
        constexpr int mostIdleUses = 12;
        const Move::Kind kind = model_.moves[move].kind;
        if (kind != Move::Kind::Opening && kind != Move::Kind::Unplayed &&
            !resultsOf(move).empty() && idleUses_[move] < mostIdleUses && !isReady_[move]) {
            isReady_[move] = true;
            ready_.push_back(move);
        }
    }

    /// A move that wins is only looked at and taken back, so that the rest gets played too.
    bool make(int move) {
        const auto results = resultsOf(move);
        if (results.empty()) {
            return false;
        }
        Changes changes = *results[random_.below(static_cast<int>(results.size()))];
        const auto swapIn = [&] {
            for (auto& [variable, value] : changes) {
                std::swap(values_[variable], value);
            }
        };
        swapIn();
        const bool hasWon = runner_.wins(values_);
        const bool advances = std::ranges::any_of(
            changes, [&](const auto& change) { return model_.variables[change.first].onlyRises; });
        idleUses_[move] += advances && !hasWon ? 0 : 1;
        for (const auto& change : changes) {
            for (const int asker : model_.variables[change.first].askers) {
                runner_.run(asker, values_);
            }
            for (const int reader :
                 hasWon ? std::vector<int>() : model_.variables[change.first].readers) {
                look(reader);
            }
        }
        if (hasWon) {
            swapIn();
        }
        return !hasWon || move != model_.opening;
    }

    const Model& model_;
    Runner& runner_;
    RandomStream& random_;
    Values values_;
    /// By move: how often it was made without getting anywhere.
    std::vector<int> idleUses_;
    std::vector<bool> isReady_;
    std::vector<int> ready_;
};

} // namespace

std::vector<bool> passedInPlaythroughs(const Model& model, Budget& budget) {
    constexpr int mostInVain = 3;
    std::vector<bool> passed(model.steps.size());
    std::vector<bool> tracked(model.variables.size());
    for (std::size_t index = 0; index < tracked.size(); ++index) {
        tracked[index] = !model.variables[index].isPlace;
    }
    Runner runner(model, {Goal::Kind::Everything}, tracked, budget);
    int inVain = 0;
    runner.onPassed = [&](int step) {
        inVain = passed[step] ? inVain : -1;
        passed[step] = true;
    };
    for (RandomStream random; inVain < mostInVain && !budget.isSpent(); ++inVain) {
        Playthrough(model, runner, random).play(budget);
    }
    return passed;
}

} // namespace playbench::editor::story
