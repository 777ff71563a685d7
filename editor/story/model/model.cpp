#include "editor/story/model/model.h"

namespace playbench::editor::story {

namespace {

Test joinedTests(Test::Kind kind, std::vector<Test> parts) {
    Test joined = {kind};
    for (Test& part : parts) {
        if (part.kind == kind) {
            std::ranges::move(part.parts, std::back_inserter(joined.parts));
        } else if (part.isAlways() || part.isNever()) {
            return part;
        } else {
            joined.parts.push_back(std::move(part));
        }
    }
    return joined.parts.size() == 1 ? std::move(joined.parts.front()) : std::move(joined);
}

} // namespace

Test Test::all(std::vector<Test> parts) {
    return joinedTests(Kind::And, std::move(parts));
}

Test Test::any(std::vector<Test> parts) {
    return joinedTests(Kind::Or, std::move(parts));
}

Test Test::negated(Test test) {
    if (test.isAlways() || test.isNever()) {
        return constant(test.isNever());
    }
    return {.kind = Kind::Not, .parts = {std::move(test)}};
}

bool Test::isExact() const {
    return kind != Kind::Affords && kind != Kind::Unknown &&
           std::ranges::all_of(parts, &Test::isExact);
}

Test Test::surely(bool wanted) const {
    if (isExact()) {
        return wanted ? *this : negated(*this);
    }
    if (kind == Kind::Not) {
        return parts.front().surely(!wanted);
    }
    if (kind != Kind::And && kind != Kind::Or) {
        return constant(false);
    }
    std::vector<Test> sure;
    sure.reserve(parts.size());
    for (const Test& part : parts) {
        sure.push_back(part.surely(wanted));
    }
    return (kind == Kind::And) == wanted ? all(std::move(sure)) : any(std::move(sure));
}

std::size_t Test::size() const {
    std::size_t count = 1;
    for (const Test& part : parts) {
        count += part.size();
    }
    return count;
}

bool Model::isStable(const Test& test, bool wanted) const {
    switch (test.kind) {
    case Test::Kind::Not:
        return isStable(test.parts.front(), !wanted);
    case Test::Kind::Between:
        return variables[test.variable].onlyRises &&
               (wanted ? test.high >= variables[test.variable].most : test.low <= 0);
    case Test::Kind::And:
    case Test::Kind::Or:
    case Test::Kind::AtLeast:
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

std::int64_t Model::index() {
    constexpr std::int64_t mostEntries = 10'000'000;
    std::int64_t entries = 0;
    movesOfStep.resize(steps.size());
    for (int move = 0; move < std::ssize(moves) && isWhole; ++move) {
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
            if (moves[move].onlyLooks()) {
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
        entries += std::ssize(moves[move].steps);
        isWhole = entries < mostEntries;
    }
    return entries;
}

} // namespace playbench::editor::story
