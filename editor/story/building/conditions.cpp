#include "editor/story/building/builder.h"
#include "editor/story/building/formulas.h"
#include "runtime/sim/api/content_rules.h"

namespace playbench::editor::story {

namespace {

using script::Operation;

/// What is known of the instruction at `end`, if it compares gold or time with a number.
Test comparisonAt(const std::vector<script::Instruction>& code, std::size_t end,
                  const Occasion& occasion) {
    const Operation operation = code[end].operation;
    if (end < 2 || (!script::testsLess(operation) && !script::testsGreater(operation))) {
        return Test::unknown();
    }
    const bool isNumberLast = code[end - 1].operation == Operation::Number;
    const script::Instruction& read = code[isNumberLast ? end - 2 : end - 1];
    if (read.operation != Operation::Variable ||
        code[isNumberLast ? end - 1 : end - 2].operation != Operation::Number) {
        return Test::unknown();
    }
    Test isLarge = Test::unknown();
    if (read.word == static_cast<int>(script::Variable::Gold)) {
        isLarge = {Test::Kind::Affords};
    } else if (read.word == static_cast<int>(script::Variable::Time) && occasion.hasWaited) {
        isLarge = Test::constant(true);
    }
    return script::testsGreater(operation) == isNumberLast ? isLarge : Test::negated(isLarge);
}

} // namespace

Party Occasion::partyOf(script::Subject subject) const {
    const bool isOther = subject == script::Subject::Other ||
                         (subject == script::Subject::OtherOrSelf && other != Party::Nobody);
    return isOther ? other : self;
}

Test Builder::works(const RecordKey& key) {
    if (!cast.records.contains(key)) {
        return Test::constant(false);
    }
    if (key.type == "modes") {
        return Test::constant(true);
    }
    if (key.type == "characters") {
        const auto played = std::ranges::find(characters, all.find<content::CharacterDef>(key.id));
        return characters.size() == 1
                   ? Test::constant(played != characters.end())
                   : Test::is(characterVariable, static_cast<int>(played - characters.begin()));
    }
    if (key.type == "items") {
        const Item item = all.find<content::ItemDef>(key.id);
        const int held = itemVariable(item);
        // What is worn is not followed.
        return Test::all({Test::constant(all[item].itemType != content::ItemType::Consumable),
                          held >= 0 ? Test::between(held, 1) : Test::unknown(),
                          sim::isEquipment(all[item]) ? Test::unknown() : Test()});
    }
    if (key.type == "synergies") {
        const Synergy synergy = all.find<content::SynergyDef>(key.id);
        return exactSynergies_.contains(synergy.slot)
                   ? Test::is(exactSynergies_[synergy.slot], 1)
                   : Test::all({needsAreMet(synergy), Test::unknown()});
    }
    return Test::unknown();
}

Test Builder::needsAreMet(Synergy synergy) {
    std::vector needs = {Test::constant(!all[synergy].needs.empty())};
    for (const content::NeedDef& need : all[synergy].needs) {
        Test enough = {.kind = Test::Kind::AtLeast, .low = need.count};
        for (const RecordKey& key : cast.bearersOf(need.tag)) {
            if (key.type != "synergies" && key.type != "status_effects" && !isFull()) {
                enough.parts.push_back(works(key));
                charge(1);
            }
        }
        needs.push_back(std::ssize(enough.parts) < need.count ? Test::constant(false) : enough);
    }
    return Test::all(std::move(needs));
}

Test Builder::hasRoomFor(Item item) {
    const int held = itemVariable(item);
    return held < 0 ? Test() : Test::between(held, 0, all[item].maxCount - 1);
}

Test Builder::hasTag(const std::string& tag, Party party, const Occasion& occasion) {
    constexpr std::size_t mostBearers = 32;
    const auto bearers = cast.bearersOf(tag);
    if (party == Party::Victim) {
        if (std::ranges::count(all[occasion.enemy].tags, tag) != 0 ||
            (occasion.elite && std::ranges::count(all[occasion.elite].tags, tag) != 0)) {
            return Test::constant(true);
        }
        // It may carry something that has the tag.
        return bearers.empty() ? Test::constant(false) : Test::unknown();
    }
    if (party != Party::Player || bearers.size() > mostBearers) {
        return Test::unknown();
    }
    std::vector<Test> any;
    for (const RecordKey& key : bearers) {
        any.push_back(works(key));
    }
    return Test::any(std::move(any));
}

Test Builder::ask(script::Question question, const script::Mention& about, Party party,
                  const Occasion& occasion) {
    using script::Question;
    const auto isVictim = [&](int slot) {
        return isUnidentified(party) ? Test::unknown()
                                     : Test::constant(party == Party::Victim && slot == about.slot);
    };
    const bool mayBeHeld =
        party == Party::Anyone ||
        (party != Party::Nobody && cast.records.contains({about.type, about.id}));
    switch (question) {
    case Question::QuestComplete:
        return Test::is(questVariable({about.slot}), complete);
    case Question::QuestActive:
        return Test::is(questVariable({about.slot}), active);
    case Question::Flag:
        return Test::is(named({"flags", about.id}, 1), 1);
    case Question::Item:
        return occasion.item ? Test::constant(occasion.item->slot == about.slot) : Test::unknown();
    case Question::Enemy:
        return isVictim(occasion.enemy.slot);
    case Question::Elite:
        return isVictim(occasion.elite.slot);
    case Question::Tag:
        return party == Party::Nobody ? Test::constant(false) : hasTag(about.id, party, occasion);
    case Question::HasItem:
        if (party == Party::Player && itemVariable({about.slot}) >= 0) {
            return Test::between(itemVariable({about.slot}), 1);
        }
        break;
    case Question::HasUpgrade:
    case Question::HasWeapon:
    case Question::HasStatus:
    case Question::HasDefender:
    case Question::HasSkill:
        break;
    }
    return mayBeHeld ? Test::unknown() : Test::constant(false);
}

Test Builder::test(const content::Condition& condition, const Occasion& occasion) {
    if (condition.isEmpty || isConstant(condition.expression)) {
        return Test::constant(condition(script::Bindings()));
    }
    const auto& code = condition.expression.code;
    charge(code.size());
    std::vector<Test> stack;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const script::Instruction& step = code[index];
        if (step.operation == Operation::Ask) {
            stack.push_back(ask(static_cast<script::Question>(step.word),
                                condition.expression.mentions[step.operand],
                                occasion.partyOf(step.subject), occasion));
        } else if (step.operation == Operation::Not) {
            stack.back() = Test::negated(std::move(stack.back()));
        } else if (script::joinsConditions(step.operation)) {
            std::vector<Test> sides(std::make_move_iterator(stack.end() - 2),
                                    std::make_move_iterator(stack.end()));
            stack.pop_back();
            stack.back() = step.operation == Operation::And ? Test::all(std::move(sides))
                                                            : Test::any(std::move(sides));
        } else {
            stack.resize(stack.size() - script::operandCount(step));
            stack.push_back(comparisonAt(code, index, occasion));
        }
    }
    return stack.front();
}

} // namespace playbench::editor::story
