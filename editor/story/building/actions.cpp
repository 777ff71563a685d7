#include "editor/story/building/builder.h"
#include "editor/story/building/formulas.h"
#include "runtime/sim/api/content_rules.h"

#include <ranges>

namespace playbench::editor::story {

namespace {

using script::Verb;

/// More gold than anybody has.
constexpr int allGold = 1'000'000'000;

/// The sign of the gold that the actions give, less what they take.
int netGoldOf(const script::Actions& list, const Occasion& occasion) {
    std::int64_t net = 0;
    for (const script::Action& action : list) {
        if ((action.verb == Verb::GiveGold || action.verb == Verb::TakeGold) &&
            occasion.partyOf(action.subject) == Party::Player) {
            net += (action.verb == Verb::GiveGold ? 1 : -1) *
                   std::int64_t{wholeValueOf(*action.amount).value_or(allGold)};
        }
    }
    return static_cast<int>(std::clamp<std::int64_t>(net, -1, 1));
}

} // namespace

int Builder::startQuest(Quest quest, int site, int next) {
    std::vector ready = {Test::is(questVariable(quest), 0)};
    for (const Quest before : all[quest].prerequisites) {
        ready.push_back(Test::is(questVariable(before), complete));
    }
    return block(
        Test::all(std::move(ready)),
        [&](int end) {
            return change(questVariable(quest), all[quest].objectives.empty() ? complete : active,
                          true, end, site);
        },
        next, site);
}

int Builder::progress(const script::Action& action, int count, int site, int next) {
    const Quest quest{action.target.slot};
    return block(
        Test::is(questVariable(quest), active),
        [&](int end) {
            Test met;
            int advanced = -1;
            for (std::size_t index = 0; index < all[quest].objectives.size(); ++index) {
                const int reached = objectiveVariable(quest, index);
                met.parts.push_back(Test::between(reached, all[quest].objectives[index].target));
                advanced = sim::objectiveName(all[quest], index) == action.target.part ? reached
                                                                                       : advanced;
            }
            const auto finish = [&](int last) {
                return change(questVariable(quest), complete, false, last, site);
            };
            return change(advanced, count, true, block(met, finish, end, site), site);
        },
        next, site);
}

int Builder::surplusVariable(Item item) {
    // More than this on the ground are not told apart.
    constexpr int mostSpares = 2;
    if (!cast.losableItems.contains(item.slot) || model.variables[itemVariable(item)].isCapped) {
        return -1;
    }
    const auto [entry, isNew] = surplusByItem_.try_emplace(item.slot);
    if (isNew) {
        entry->second = dropVariable(item, 1, mostSpares);
        model.variables[entry->second].isCapped = true;
        surpluses.push_back(entry->second);
    }
    return entry->second;
}

void Builder::loseTrackOf(Item item) {
    if (untraced_.insert(item.slot).second) {
        untracedItems.push_back(item);
    }
}

int Builder::giveCopy(Item item, int site, int next) {
    const auto stow = [&](int end) {
        if (isQueueTooLong_ && hasGainTriggers(keyOf(all, item))) {
            loseTrackOf(item);
        } else {
            end = queueGain(keyOf(all, item), end);
        }
        return change(itemVariable(item), 1, true, end, site);
    };
    const auto drop = [&](int end) { return change(surplusVariable(item), 1, true, end, site); };
    return block(Test::negated(hasRoomFor(item)), drop, block(hasRoomFor(item), stow, next, site),
                 site);
}

int Builder::giveItem(Item item, int count, int site, int next) {
    constexpr int mostCopies = 16;
    const int held = itemVariable(item);
    if (held < 0) {
        return next;
    }
    const bool hasTriggers = hasGainTriggers(keyOf(all, item));
    if (!hasTriggers && surplusVariable(item) < 0) {
        return change(held, count, true, next, site);
    }
    if (count > mostCopies && model.variables[held].isCapped) {
        loseTrackOf(item);
    }
    for (int copy = 0; copy < std::min(count, mostCopies); ++copy) {
        next = giveCopy(item, site, next);
    }
    return next;
}

/// `net` is the sign of what the whole list of actions does to the player's gold.
int Builder::gold(const script::Action& action, int net, const Occasion& occasion, int site,
                  int next) {
    const std::optional<int> amount = wholeValueOf(*action.amount);
    if (action.verb == Verb::TakeGold) {
        model.hasPrices = true;
        return add({.next = {next},
                    .gold = -amount.value_or(allGold),
                    .isPrice = occasion.checksGold && net <= 0,
                    .site = site});
    }
    next = add({.next = {next}, .gold = amount.value_or(0), .site = site});
    if (net > 0) {
        model.rewards[model.sites[site].place].push_back(next);
        model.payments[model.sites[site].place].push_back(next);
    }
    return next;
}

int Builder::countedAction(const script::Action& action, int count, const Occasion& occasion,
                           int site, int next) {
    if (action.verb == Verb::Progress) {
        return progress(action, count, site, next);
    }
    const Item item{action.target.slot};
    const Party party = occasion.partyOf(action.subject);
    if (action.verb == Verb::GiveItem && isUnidentified(party)) {
        loseTrackOf(item);
    }
    const auto give = [&](int end) {
        if (count > 0) {
            end = when({}, end, site);
            model.rewards[model.sites[site].place].push_back(end);
            model.gifts[keyOf(all, item)].insert(model.sites[site].place);
        }
        return giveItem(item, count, site, end);
    };
    const auto handle = [&](int end) {
        return action.verb == Verb::GiveItem ? give(end)
                                             : change(itemVariable(item), -count, true, end, site);
    };
    return party == Party::Player
               ? handle(next)
               : block(party == Party::Anyone ? Test::unknown() : Test::constant(false), handle,
                       next, site);
}

int Builder::action(const script::Action& action, const Occasion& occasion, int site, int next) {
    switch (action.verb) {
    case Verb::SetFlag:
    case Verb::ClearFlag:
        return change(named({"flags", action.target.id}, 1), action.verb == Verb::SetFlag ? 1 : 0,
                      false, next, site);
    case Verb::StartQuest:
        return startQuest({action.target.slot}, site, next);
    case Verb::Trade:
        return change(occasion.trading, 1, false, next, site);
    case Verb::GiveXp:
        if (occasion.partyOf(action.subject) == Party::Player &&
            wholeValueOf(*action.amount) != 0) {
            next = when({}, next, site);
            model.rewards[model.sites[site].place].push_back(next);
        }
        return next;
    case Verb::Progress:
    case Verb::GiveItem:
    case Verb::TakeItem:
        break;
    default:
        return next;
    }
    if (const std::optional<int> count = wholeValueOf(action.option("count"))) {
        return countedAction(action, *count, occasion, site, next);
    }
    // A count that only play can work out may be anything: it is done any number of times.
    if (action.verb == Verb::GiveItem) {
        loseTrackOf({action.target.slot});
    }
    const int again = add({.test = Test::unknown(), .otherwise = next, .site = site});
    const int once = earn(countedAction(action, 1, occasion, site, again));
    model.steps[again].next = {once};
    return again;
}

int Builder::actions(const script::Actions& list, const Occasion& occasion, int site, int next) {
    const int net = netGoldOf(list, occasion);
    for (const script::Action& one : std::views::reverse(list)) {
        const Party party = occasion.partyOf(one.subject);
        if (one.verb == Verb::GiveGold || one.verb == Verb::TakeGold) {
            next = party == Party::Player ? gold(one, net, occasion, site, next) : next;
        } else if (party != Party::Nobody && !isFull()) {
            next = action(one, occasion, site, next);
        }
    }
    return next;
}

} // namespace playbench::editor::story
