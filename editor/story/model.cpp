#include "editor/story/model.h"

namespace playbench::editor::story {

bool Model::isStable(const Test& test, bool wanted) const {
    switch (test.kind) {
    case Test::Kind::Not:
        return isStable(test.parts.front(), !wanted);
    case Test::Kind::Between:
        return variables[test.variable].onlyRises &&
               (wanted ? test.high >= variables[test.variable].most : test.low <= 0);
    case Test::Kind::And:
    case Test::Kind::Or:
        return std::ranges::all_of(test.parts,
                                   [&](const Test& part) { return isStable(part, wanted); });
    default:
        return false;
    }
}

void Model::forEachVariable(const Test& test, const std::function<void(int)>& visit) const {
    if (test.variable >= 0) {
        visit(test.variable);
    }
    if (test.kind == Test::Kind::At) {
        visit(position);
    }
    for (const Test& part : test.parts) {
        forEachVariable(part, visit);
    }
}

void Model::index() {
    movesOfStep.resize(steps.size());
    for (int move = 0; move < std::ssize(moves); ++move) {
        const auto note = [&](std::vector<int>& list) {
            const bool isNew = list.empty() || list.back() != move;
            if (isNew) {
                list.push_back(move);
            }
            return isNew;
        };
        for (std::vector open = {moves[move].entry}; !open.empty();) {
            const int at = open.back();
            open.pop_back();
            if (at < 0 || !note(movesOfStep[at])) {
                continue;
            }
            const Step& step = steps[at];
            moves[move].steps.push_back(at);
            open.push_back(step.otherwise);
            open.insert(open.end(), step.next.begin(), step.next.end());
            if (moves[move].kind == Move::Kind::Question) {
                forEachVariable(step.test, [&](int variable) { note(variables[variable].askers); });
            }
            if (moves[move].kind > Move::Kind::Opening) {
                continue;
            }
            forEachVariable(step.test, [&](int variable) { note(variables[variable].readers); });
            if (step.variable >= 0) {
                Variable& changed = variables[step.variable];
                note(changed.readers);
                note(changed.writers);
                const bool rises = step.adds ? step.amount >= 0 : step.amount >= changed.most;
                changed.onlyRises = changed.onlyRises && rises;
            }
        }
    }
}

} // namespace playbench::editor::story
