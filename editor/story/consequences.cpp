#include "editor/story/mode_check.h"
#include "editor/story/search/playthroughs.h"

namespace playbench::editor::story {

// One fault can cut off most of a story. To tell it from its consequences, a copy of the model is
// played in which the fault is bridged: whatever happens then was only waiting for it.

namespace {

/// Adds a move that can always change the variable from one value to another.
void addBridge(Model& model, int variable, int from, int to) {
    model.moves.push_back({.entry = static_cast<int>(model.steps.size())});
    model.steps.push_back(
        {.test = Test::is(variable, from), .next = {done}, .variable = variable, .amount = to});
}

std::vector<bool> passedWithBridges(Model model, Budget& budget) {
    model.movesOfStep.clear();
    for (Move& move : model.moves) {
        move.steps.clear();
    }
    for (Variable& variable : model.variables) {
        variable.readers = variable.writers = variable.askers = {};
    }
    budget.left -= model.index();
    return model.isWhole ? passedInPlaythroughs(model, budget)
                         : std::vector<bool>(model.steps.size());
}

} // namespace

bool ModeCheck::isCause(const Location& place) const {
    const auto outlook = outlooks.find(place);
    return outlook != outlooks.end() && !outlook->second.finding.isConsequence &&
           (outlook->second.kind == Outlook::Kind::Never ||
            outlook->second.kind == Outlook::Kind::FallsShort);
}

void ModeCheck::bridgeQuests(Model& model) const {
    for (const Quest quest : quests_) {
        const RecordKey key = keyOf(all_, quest);
        bool isFaulty = isCause({key});
        for (std::size_t index = 0; index < all_[quest].objectives.size(); ++index) {
            isFaulty = isFaulty || isCause({key, childPointer("/objectives", index)});
        }
        if (isCause({key})) {
            addBridge(model, model.quests.at(quest.slot).stage, 0, active);
        }
        if (isFaulty) {
            addBridge(model, model.quests.at(quest.slot).stage, active, complete);
        }
    }
}

void ModeCheck::markPassed(const Model& bridged, const Model::Marks& marks) {
    if (bridged.moves.size() == model_.moves.size()) {
        return;
    }
    const std::vector<bool> passed =
        withShare(share_, [&](Budget& own) { return passedWithBridges(bridged, own); });
    for (const auto& [place, steps] : marks) {
        if (std::ranges::any_of(steps, [&](int step) { return passed[step]; })) {
            outlooks[place].finding.isConsequence = true;
        }
    }
}

void ModeCheck::markConsequences() {
    Model::Marks lines;
    std::vector<int> cutOff;
    for (const auto& [id, speeches] : model_.speeches) {
        for (const auto& [place, steps] : speeches) {
            if (isCause(place) && model_.movesOfStep[steps.front()].empty()) {
                cutOff.push_back(steps.front());
            } else if (isCause(place)) {
                lines[place] = steps;
            }
        }
    }
    Model::Marks all = lines;
    std::ranges::copy_if(model_.facts, std::inserter(all, all.end()), [&](const auto& fact) {
        return fact.first.key.type == "items" && isCause(fact.first);
    });
    if (all.empty()) {
        return;
    }
    Model bridged = model_;
    for (const int entry : cutOff) {
        bridged.moves.push_back({.entry = entry});
    }
    bridgeQuests(bridged);
    markPassed(bridged, all);

    // The key items that are still out of reach are causes of their own.
    const std::size_t bridges = bridged.moves.size();
    for (int variable = 0; variable < std::ssize(model_.variables); ++variable) {
        if (const RecordKey& key = model_.variables[variable].key;
            key.type == "items" && isCause({key})) {
            addBridge(bridged, variable, 0, 1);
        }
    }
    if (bridged.moves.size() != bridges) {
        markPassed(bridged, lines);
    }
}

} // namespace playbench::editor::story
