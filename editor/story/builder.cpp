#include "editor/story/builder.h"

#include "runtime/sim/story/story.h"

#include <ranges>

namespace playbench::editor::story {

namespace {

using script::Operation;
using script::Verb;

/// More of one item than this are not told apart.
constexpr int mostItems = 12;

bool movesStory(const script::Action& action) {
    return (action.verb >= Verb::SetFlag && action.verb <= Verb::Progress) ||
           action.verb == Verb::GiveItem || action.verb == Verb::TakeItem;
}

bool isReward(Verb verb) {
    return verb == Verb::GiveGold || verb == Verb::GiveXp || verb == Verb::GiveItem;
}

bool isConstant(const script::Expression& formula) {
    return std::ranges::none_of(formula.code, [](const script::Instruction& step) {
        return step.operation >= Operation::Variable && step.operation <= Operation::Ask;
    });
}

Test negated(Test test) {
    return test.isAlways() || test.isNever() ? Test::constant(test.isNever())
                                             : Test::of(Test::Kind::Not, {std::move(test)});
}

Test joined(Test::Kind kind, Test left, Test right) {
    for (const Test* side : {&left, &right}) {
        if (side->isAlways() || side->isNever()) {
            return side->kind != kind ? *side : (side == &left ? right : left);
        }
    }
    if (left.kind != kind) {
        left = Test::of(kind, {std::move(left)});
    }
    left.parts.push_back(std::move(right));
    return left;
}

} // namespace

Builder::Builder(const content::Content& content, content::Ref<content::ModeDef> played)
    : all(content), mode(played) {
    forEachScript(all, [&](const Script& script) {
        for (const script::Mention& mention : script.condition.expression.mentions) {
            if (mention.type == "items") {
                storyItems_.insert(mention.slot);
            }
        }
        if (script.link.place.key.type == "items" &&
            std::ranges::any_of(script.action, movesStory)) {
            storyItems_.insert(all.find<content::ItemDef>(script.link.place.key.id).slot);
        }
    });
    for (const Item item : all.all<content::ItemDef>()) {
        if (all[item].itemType == content::ItemType::KeyItem) {
            storyItems_.insert(item.slot);
        }
    }
}

int Builder::add(Step step) {
    model.steps.push_back(std::move(step));
    return static_cast<int>(model.steps.size()) - 1;
}

int Builder::site(Location place, std::string deed) {
    model.sites.push_back({std::move(place), std::move(deed)});
    return static_cast<int>(model.sites.size()) - 1;
}

int Builder::variable(int most) {
    model.variables.push_back({.most = most});
    return static_cast<int>(model.variables.size()) - 1;
}

int Builder::named(const RecordKey& key, int most) {
    const auto [entry, isNew] = variables_.try_emplace(key);
    if (isNew) {
        entry->second = variable(most);
        model.variables.back().key = key;
    }
    return entry->second;
}

int Builder::questVariable(Quest quest) {
    return named({"quests", all.idOf(quest)}, complete);
}

int Builder::objectiveVariable(Quest quest, std::size_t objective) {
    const auto [entry, isNew] = objectives_.try_emplace({quest.slot, objective});
    return isNew ? entry->second = variable(all[quest].objectives[objective].target)
                 : entry->second;
}

int Builder::itemVariable(Item item) {
    if (!storyItems_.contains(item.slot)) {
        return -1;
    }
    const int held = named({"items", all.idOf(item)}, std::min(all[item].maxCount, mostItems));
    model.variables[held].isCapped = model.variables[held].most < all[item].maxCount;
    return held;
}

Test Builder::ask(script::Question question, const script::Mention& about, script::Subject subject,
                  const Occasion& occasion) {
    using script::Question;
    const bool isOfPlayer = (subject == script::Subject::Self) != occasion.isVictims;
    const bool isOfVictim = occasion.victim && !isOfPlayer;
    switch (question) {
    case Question::QuestComplete:
        return Test::is(questVariable({about.slot}), complete);
    case Question::QuestActive:
        return Test::is(questVariable({about.slot}), active);
    case Question::Flag:
        return Test::is(named({"flags", about.id}, 1), 1);
    case Question::HasItem:
        return isOfPlayer ? Test::between(itemVariable({about.slot}), 1)
                          : Test{Test::Kind::Unknown};
    case Question::Item:
        return Test::constant(occasion.item.slot == about.slot);
    case Question::Enemy:
        return Test::constant(isOfVictim && occasion.victim.slot == about.slot);
    case Question::Elite:
        return occasion.elite ? Test::constant(isOfVictim && occasion.elite->slot == about.slot)
                              : Test{Test::Kind::Unknown};
    case Question::Tag:
        if (isOfVictim && std::ranges::count(all[occasion.victim].tags, about.id) != 0) {
            return {};
        }
        break;
    default:
        break;
    }
    return {Test::Kind::Unknown};
}

Test Builder::test(const content::Condition& condition, const Occasion& occasion) {
    if (condition.isEmpty || isConstant(condition.expression)) {
        return Test::constant(condition(script::Bindings()));
    }
    std::vector<Test> stack;
    for (const script::Instruction& step : condition.expression.code) {
        if (step.operation == Operation::Ask) {
            stack.push_back(ask(static_cast<script::Question>(step.word),
                                condition.expression.mentions[step.operand], step.subject,
                                occasion));
        } else if (step.operation == Operation::Not) {
            stack.back() = negated(std::move(stack.back()));
        } else if (step.operation >= Operation::And) {
            Test right = std::move(stack.back());
            stack.pop_back();
            stack.back() =
                joined(step.operation == Operation::And ? Test::Kind::And : Test::Kind::Or,
                       std::move(stack.back()), std::move(right));
        } else {
            const int taken = step.operation == Operation::Call
                                  ? step.operand
                                  : (step.operation >= Operation::Add
                                         ? 2
                                         : (step.operation == Operation::Negate ? 1 : 0));
            stack.resize(stack.size() - taken);
            stack.push_back({Test::Kind::Unknown});
        }
    }
    return stack.front();
}

int Builder::when(Test test, int next, int site) {
    return add({.test = std::move(test), .next = {next}, .site = site});
}

int Builder::change(int variable, int amount, bool adds, int next, int site) {
    return variable < 0 ? next
                        : add({.next = {next},
                               .variable = variable,
                               .amount = amount,
                               .adds = adds,
                               .site = site});
}

int Builder::block(Test test, const std::function<int(int)>& body, int next, int site) {
    const int first = static_cast<int>(model.steps.size());
    const int inner = test.isNever() ? next : body(next);
    return inner == next ? next
                         : add({.test = std::move(test),
                                .next = {inner},
                                .otherwise = next,
                                .blockStart = first,
                                .site = site});
}

int Builder::pay(int next) {
    return add({.next = {next}, .pays = true});
}

int Builder::startQuest(Quest quest, int site, int next) {
    Test ready = Test::of(Test::Kind::And, {Test::is(questVariable(quest), 0)});
    for (const Quest before : all[quest].prerequisites) {
        ready.parts.push_back(Test::is(questVariable(before), complete));
    }
    return block(
        ready,
        [&](int end) {
            return change(questVariable(quest), all[quest].objectives.empty() ? complete : active,
                          true, end, site);
        },
        next, site);
}

int Builder::progress(const script::Action& action, int count, int site, int next) {
    const Quest quest{action.target.slot};
    Test met;
    int advanced = -1;
    for (std::size_t index = 0; index < all[quest].objectives.size(); ++index) {
        met.parts.push_back(
            Test::between(objectiveVariable(quest, index), all[quest].objectives[index].target));
        advanced = sim::objectiveName(all[quest], index) == action.target.part
                       ? objectiveVariable(quest, index)
                       : advanced;
    }
    const auto finish = [&](int end) {
        return change(questVariable(quest), complete, false, end, site);
    };
    return block(
        Test::is(questVariable(quest), active),
        [&](int end) { return change(advanced, count, true, block(met, finish, end, site), site); },
        next, site);
}

int Builder::giveItem(Item item, int count, const Occasion& occasion, int site, int next) {
    constexpr int deepest = 2;
    const int held = itemVariable(item);
    if (held < 0 || occasion.depth > deepest ||
        std::ranges::count(all[item].triggers, script::TriggerEvent::Gain,
                           &content::TriggerDef::on) == 0) {
        return change(held, count, true, next, site);
    }
    const auto one = [&](int end) {
        return change(held, 1, true,
                      triggers(all[item].triggers, {"items", all.idOf(item)},
                               script::TriggerEvent::Gain, {.depth = occasion.depth + 1}, end),
                      site);
    };
    for (int copy = 0; copy < std::min(count, mostItems + 1); ++copy) {
        next = block(Test::between(held, 0, all[item].maxCount - 1), one, next, site);
    }
    return next;
}

int Builder::action(const script::Action& action, const Occasion& occasion, int site, int next) {
    const bool isToPlayer = (action.subject == script::Subject::Other) == occasion.isVictims;
    const script::Expression* formula = action.options.empty() ? nullptr : &action.options.front();
    const bool isCounted = formula == nullptr || isConstant(*formula);
    const int count = formula != nullptr && isCounted
                          ? wholePart(std::clamp(formula->evaluate(script::Bindings()), 0.0, 1e9))
                          : 1;
    // A count that only play can work out may be anything: it is done any number of times.
    if (!isCounted && movesStory(action) && !occasion.isRepeated) {
        const int again = add({.test = {Test::Kind::Unknown}, .otherwise = next, .site = site});
        Occasion repeated = occasion;
        repeated.isRepeated = true;
        const int once = pay(this->action(action, repeated, site, again));
        model.steps[again].next = {once};
        return again;
    }
    if (isToPlayer && isReward(action.verb) && count > 0) {
        next = when({}, next, site);
        model.rewards[model.sites[site].place].push_back(next);
    }
    switch (action.verb) {
    case Verb::SetFlag:
    case Verb::ClearFlag:
        return change(named({"flags", action.target.id}, 1), action.verb == Verb::SetFlag ? 1 : 0,
                      false, next, site);
    case Verb::StartQuest:
        return startQuest({action.target.slot}, site, next);
    case Verb::Trade:
        return change(occasion.trading, 1, false, next, site);
    case Verb::TakeGold:
        return occasion.checksGold ? pay(next) : next;
    case Verb::Progress:
        return progress(action, count, site, next);
    case Verb::GiveItem:
        return isToPlayer ? giveItem({action.target.slot}, count, occasion, site, next) : next;
    case Verb::TakeItem:
        return isToPlayer ? change(itemVariable({action.target.slot}), -count, true, next, site)
                          : next;
    default:
        return next;
    }
}

int Builder::actions(const script::Actions& list, const Occasion& occasion, int site, int next) {
    Occasion own = occasion;
    own.checksGold =
        occasion.checksGold && std::ranges::count(list, Verb::GiveGold, &script::Action::verb) == 0;
    for (const script::Action& one : std::views::reverse(list)) {
        next = action(one, own, site, next);
    }
    return next;
}

int Builder::triggers(const std::vector<content::TriggerDef>& list, const RecordKey& owner,
                      script::TriggerEvent event, const Occasion& occasion, int next) {
    for (std::size_t index = list.size(); index-- > 0;) {
        const content::TriggerDef& trigger = list[index];
        if (trigger.on != event || trigger.chance <= 0) {
            continue;
        }
        followed.insert(&trigger);
        const int place = site({owner, childPointer("/triggers", index)}, "");
        next = block(
            test(trigger.condition, occasion),
            [&](int end) {
                const int first = actions(trigger.action, occasion, place, end);
                return trigger.chance < 1 && first != end ? add({.next = {first, end}}) : first;
            },
            next, place);
    }
    return next;
}

void Builder::move(Test guard, int site, int body) {
    if (body != done) {
        model.moves.push_back(
            {.entry =
                 add({.test = std::move(guard), .next = {body}, .isBeat = true, .site = site})});
    }
}

int Builder::question(Test test) {
    model.moves.push_back({Move::Kind::Question, when(std::move(test), done)});
    return model.moves.back().entry;
}

} // namespace playbench::editor::story
