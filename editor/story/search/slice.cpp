#include "editor/story/search/slice.h"

namespace playbench::editor::story {

namespace {

/// Calls `visit` with the variables of the tests that decide what the move does to what is tracked.
void forEachDeciding(const Model& model, int move, const Goal& goal,
                     const std::vector<bool>& tracked, Budget& budget,
                     const std::function<void(int)>& visit) {
    std::vector<int> steps = model.moves[move].steps;
    budget.left -= 8 + 4 * std::ssize(steps);
    std::ranges::sort(steps, std::greater());
    int passedFrom = INT_MAX;
    for (const int step : steps) {
        if (step < passedFrom && isPassedBy(model, step, goal, tracked)) {
            passedFrom = model.steps[step].blockStart;
        } else if (step < passedFrom) {
            model.forEachVariable(model.steps[step].test, visit);
        }
    }
}

std::vector<bool> closure(const Model& model, const Goal& goal, bool followsPlayer, int onlyQuest,
                          Budget& budget) {
    std::vector<bool> tracked(model.variables.size());
    std::vector<int> open = movesOf(model, goal);
    std::vector<bool> isOpen(model.moves.size());

    const auto track = [&](int variable) {
        if (tracked[variable] || (variable == model.position && !followsPlayer) ||
            (model.variables[variable].isPlace && followsPlayer)) {
            return;
        }
        tracked[variable] = true;
        for (const int move : model.variables[variable].writers) {
            if (!isOpen[move]) {
                isOpen[move] = true;
                open.push_back(move);
            }
        }
    };
    // An end of the game that only ever draws nearer is farthest while moves outside the slice are
    // not made, so of its variables only those count that a move inside can change.
    const Test& end = model.steps[model.end].test;
    std::vector<bool> isOfEnd(model.variables.size());
    budget.left -= std::ssize(model.variables) / 8 + static_cast<std::int64_t>(end.size());
    if (model.isStable(end)) {
        model.forEachVariable(end, [&](int variable) { isOfEnd[variable] = true; });
        open.push_back(model.opening);
    } else {
        model.forEachVariable(end, track);
    }
    while (!open.empty() && !budget.isSpent()) {
        const int move = open.back();
        open.pop_back();
        isOpen[move] = false;
        for (const int step : model.moves[move].steps) {
            if (const int changed = model.steps[step].variable; changed >= 0 && isOfEnd[changed]) {
                track(changed);
            }
        }
        forEachDeciding(model, move, goal, tracked, budget, [&](int variable) {
            if (onlyQuest < 0 || variable == onlyQuest ||
                model.variables[variable].key.type != "quests") {
                track(variable);
            }
        });
    }
    return tracked;
}

} // namespace

std::vector<int> movesOf(const Model& model, const Goal& goal) {
    std::vector<int> moves;
    for (const int step : goal.steps) {
        moves.insert(moves.end(), model.movesOfStep[step].begin(), model.movesOfStep[step].end());
    }
    std::ranges::sort(moves);
    moves.erase(std::ranges::unique(moves).begin(), moves.end());
    return moves;
}

std::vector<bool> nearVariables(const Model& model, const Goal& goal, Budget& budget) {
    std::vector<bool> tracked(model.variables.size());
    // Twice, because a block counts once the variable that it changes is tracked.
    for (int pass = 0; pass < 2; ++pass) {
        for (const int move : budget.isSpent() ? std::vector<int>() : movesOf(model, goal)) {
            forEachDeciding(model, move, goal, tracked, budget, [&](int variable) {
                tracked[variable] =
                    variable != model.position && !model.variables[variable].isPlace;
            });
        }
    }
    return tracked;
}

std::vector<bool> allVariables(const Model& model, const Goal& goal, Budget& budget) {
    return variablesOfQuest(model, goal, -1, budget);
}

std::vector<bool> variablesOfQuest(const Model& model, const Goal& goal, int stage,
                                   Budget& budget) {
    std::vector<bool> tracked = closure(model, goal, !model.isOpenWorld, stage, budget);
    for (std::size_t variable = 0; model.isOpenWorld && variable < tracked.size(); ++variable) {
        if (tracked[variable] && model.variables[variable].changesOnArrival) {
            return closure(model, goal, true, stage, budget);
        }
    }
    return tracked;
}

} // namespace playbench::editor::story
