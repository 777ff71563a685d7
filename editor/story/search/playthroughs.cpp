#include "editor/story/search/playthroughs.h"

#include "runtime/base/random.h"

#include <set>

namespace playbench::editor::story {

namespace {

class Playthrough {
public:
    Playthrough(const Model& model, Runner& runner, RandomStream& random, Budget& budget)
        : model_(model), runner_(runner), random_(random), budget_(budget),
          values_(model.variables.size()), idleUses_(model.moves.size()),
          isReady_(model.moves.size()) {}

    void play() {
        runner_.startOver();
        if (!make(model_.opening)) {
            return;
        }
        for (int move = 0; move < std::ssize(model_.moves) && !budget_.isSpent(); ++move) {
            look(move);
        }
        while (!ready_.empty() && !budget_.isSpent()) {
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

    /// After any progress, it may be worth going everywhere again.
    void reopenWays() {
        for (const int move : std::exchange(walked_, {})) {
            idleUses_[move] = 0;
            look(move);
        }
    }

    /// A move that ends the game is only looked at and taken back, so that the rest gets played
    /// too.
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
        const bool isOver = runner_.mayBeOver(values_);
        const bool advances = std::ranges::any_of(
            changes, [&](const auto& change) { return model_.variables[change.first].onlyRises; });
        if (advances && !isOver) {
            reopenWays();
        } else if (++idleUses_[move] == 1 && model_.moves[move].kind == Move::Kind::Travel) {
            walked_.push_back(move);
        }
        std::set<int> askers;
        std::set<int> readers;
        for (const auto& change : changes) {
            const Variable& variable = model_.variables[change.first];
            askers.insert(variable.askers.begin(), variable.askers.end());
            readers.insert(variable.readers.begin(),
                           isOver ? variable.readers.begin() : variable.readers.end());
            budget_.left -= 4 * std::ssize(variable.readers);
        }
        for (const int asker : askers) {
            runner_.run(asker, values_);
        }
        for (const int reader : readers) {
            look(reader);
        }
        if (isOver) {
            swapIn();
        }
        return !isOver || move != model_.opening;
    }

    const Model& model_;
    Runner& runner_;
    RandomStream& random_;
    Budget& budget_;
    Values values_;
    /// By move: how often it was made without getting anywhere.
    std::vector<int> idleUses_;
    /// The travels that have been made since the last progress.
    std::vector<int> walked_;
    std::vector<bool> isReady_;
    std::vector<int> ready_;
};

/// All but the places, and what a script may change at a moment that only play decides.
std::vector<bool> variablesToPlayWith(const Model& model) {
    std::vector<bool> tracked(model.variables.size());
    for (std::size_t index = 0; index < tracked.size(); ++index) {
        const Variable& variable = model.variables[index];
        tracked[index] = !variable.isPlace && std::ranges::none_of(variable.writers, [&](int move) {
            return model.moves[move].kind == Move::Kind::Forced;
        });
    }
    return tracked;
}

} // namespace

std::vector<bool> passedInPlaythroughs(const Model& model, Budget& budget) {
    constexpr int mostInVain = 3;
    std::vector<bool> passed(model.steps.size());
    Runner runner(model, {Goal::Kind::Everything}, variablesToPlayWith(model), budget);
    int inVain = 0;
    runner.onPassed = [&](int step) {
        inVain = passed[step] ? inVain : -1;
        passed[step] = true;
    };
    for (RandomStream random; inVain < mostInVain && !budget.isSpent(); ++inVain) {
        Playthrough(model, runner, random, budget).play();
    }
    return passed;
}

} // namespace playbench::editor::story
