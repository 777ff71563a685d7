#include "editor/story/building/builder.h"
#include "editor/story/building/formulas.h"
#include "runtime/content/definition_traits.h"

#include <ranges>

namespace playbench::editor::story {

namespace {

using script::TriggerEvent;

/// The order in which play goes through a player's triggers. -1 for records that are not followed
/// as the player's.
int rankOf(const RecordKey& owner) {
    constexpr std::array<std::string_view, 5> types = {"modes", "characters", "levels", "items",
                                                       "synergies"};
    const auto rank = std::ranges::find(types, owner.type) - types.begin();
    return rank < std::ssize(types) ? static_cast<int>(rank) : -1;
}

/// Gold and XP count where they cost no fight, as they may then be had without end.
bool matters(const Script& script) {
    return script.trigger != nullptr && script.trigger->chance > 0 &&
           (movesStory(script.action) ||
            (pays(script.action) && (script.trigger->on == TriggerEvent::Gain ||
                                     script.trigger->on == TriggerEvent::Arrive)));
}

/// Whether a condition fails unless one of its questions of this kind holds.
bool requiresOne(const content::Condition& condition, script::Question question) {
    using script::Operation;
    std::vector<bool> stack;
    for (const script::Instruction& step : condition.expression.code) {
        if (step.operation == Operation::Ask) {
            stack.push_back(step.word == static_cast<int>(question));
        } else if (step.operation == Operation::Not) {
            stack.back() = false;
        } else if (script::joinsConditions(step.operation)) {
            const bool right = stack.back();
            stack.pop_back();
            stack.back() =
                step.operation == Operation::And ? stack.back() || right : stack.back() && right;
        } else {
            stack.resize(stack.size() - script::operandCount(step));
            stack.push_back(false);
        }
    }
    return !condition.isEmpty && stack.front();
}

/// The slots of the only enemies or items that a trigger answers to, or else -1.
std::set<int> subjectsOf(const Script& script) {
    const bool isKill = script.trigger->on == TriggerEvent::Kill;
    if ((!isKill && script.trigger->on != TriggerEvent::Pickup) ||
        !requiresOne(script.condition, isKill ? script::Question::Enemy : script::Question::Item)) {
        return {-1};
    }
    std::set<int> slots;
    for (const script::Mention& mention : script.condition.expression.mentions) {
        if (mention.type == (isKill ? "enemies" : "items")) {
            slots.insert(mention.slot);
        }
    }
    return slots;
}

} // namespace

bool Builder::isFollowed(const Script& script) const {
    const RecordKey& owner = script.owner();
    const TriggerEvent event = script.trigger->on;
    if (content::holderOfType(owner.type) == content::RecordHolder::Enemy) {
        return event == TriggerEvent::Death;
    }
    if (event == TriggerEvent::Gain && owner.type == "synergies") {
        return exactSynergies_.contains(all.find<content::SynergyDef>(owner.id).slot);
    }
    // Gold and orbs set off `pickup` too, unless it asks for an item.
    return rankOf(owner) >= 0 &&
           (event == TriggerEvent::Gain || event == TriggerEvent::Kill ||
            event == TriggerEvent::Arrive ||
            (event == TriggerEvent::Pickup && !subjectsOf(script).contains(-1)));
}

void Builder::indexTriggers() {
    for (const Script* script : cast.scripts) {
        const RecordKey& owner = script->owner();
        if (matters(*script) && rankOf(owner) >= 0) {
            const int level =
                owner.type == "levels" ? all.find<content::LevelDef>(owner.id).slot : -1;
            for (const int subject : subjectsOf(*script)) {
                audiences_[{script->trigger->on, level, subject}].push_back(script);
            }
        }
    }
}

int Builder::trigger(const Script& script, const Test& guard, const Occasion& occasion, int next) {
    const Test condition = Test::all({guard, test(script.condition, occasion)});
    if (condition.isNever()) {
        return next;
    }
    const int place = site(script.link.place, "");
    Occasion own = occasion;
    own.checksGold = script.condition.expression.reads(script::Variable::Gold);
    return block(
        condition,
        [&](int end) {
            const int first = actions(script.action, own, place, end);
            const bool mayFail = script.trigger != nullptr && script.trigger->chance < 1;
            return mayFail && first != end ? add({.next = {first, end}}) : first;
        },
        next, place);
}

int Builder::raiseOwn(const RecordKey& owner, TriggerEvent event, const Occasion& occasion,
                      int next) {
    charge(survey.scriptsOf(owner).size() / 8);
    for (const Script& script : std::views::reverse(survey.scriptsOf(owner))) {
        if (matters(script) && script.trigger->on == event) {
            next = trigger(script, {}, occasion, next);
        }
    }
    return next;
}

int Builder::raiseAmong(const std::vector<int>& levels, TriggerEvent event,
                        const Occasion& occasion, int next) {
    const int subject = event == TriggerEvent::Kill ? occasion.enemy.slot : occasion.item->slot;
    std::vector<const Script*> scripts;
    for (const int level : levels) {
        for (const int about : std::set{-1, subject}) {
            if (const auto found = audiences_.find({event, level, about});
                found != audiences_.end() && !isFull()) {
                scripts.insert(scripts.end(), found->second.begin(), found->second.end());
            }
        }
    }
    // A record's scripts lie in one array, in their order.
    std::ranges::sort(scripts, {}, [](const Script* one) {
        return std::make_tuple(rankOf(one->owner()), std::cref(one->owner()), one);
    });
    charge(scripts.size());
    for (const Script* script : std::views::reverse(scripts)) {
        next = trigger(*script, script->owner().type == "levels" ? Test() : works(script->owner()),
                       occasion, next);
    }
    return next;
}

int Builder::raise(Level level, TriggerEvent event, const Occasion& occasion, int next) {
    return raiseAmong(level ? std::vector{-1, level.slot} : std::vector{-1}, event, occasion, next);
}

int Builder::raiseIn(Level level, TriggerEvent event, const Occasion& occasion, int next) {
    return level ? raiseAmong({level.slot}, event, occasion, next) : next;
}

bool Builder::listens(Level level, Item item) const {
    return audiences_.contains({TriggerEvent::Pickup, level.slot, item.slot}) ||
           audiences_.contains({TriggerEvent::Pickup, level.slot, -1});
}

int Builder::pickUp(Level level, Item item, int count, int site, int next) {
    queue_.emplace_back([this, level, item](int end) {
        return raise(level, TriggerEvent::Pickup, {.item = item}, end);
    });
    return giveItem(item, count, site, next);
}

bool Builder::hasGainTriggers(const RecordKey& owner) const {
    return std::ranges::any_of(survey.scriptsOf(owner), [](const Script& script) {
        return matters(script) && script.trigger->on == TriggerEvent::Gain;
    });
}

int Builder::queueGain(const RecordKey& owner, int next) {
    if (!hasGainTriggers(owner)) {
        return next;
    }
    const int isDue = variable();
    queue_.emplace_back([this, owner, isDue](int after) {
        const auto run = [&](int end) {
            return change(isDue, 0, false, raiseOwn(owner, TriggerEvent::Gain, {}, end));
        };
        return block(Test::is(isDue, 1), run, after);
    });
    return change(isDue, 1, false, next);
}

void Builder::redirect(std::size_t first, std::size_t last, int& entry, int from, int to) {
    entry = entry == from ? to : entry;
    for (Step& step : std::span(model.steps).subspan(first, last - first)) {
        std::ranges::replace(step.next, from, to);
        step.otherwise = step.otherwise == from ? to : step.otherwise;
    }
}

int Builder::queued(const Body& body, int next) {
    constexpr int deepest = 8;
    constexpr std::size_t mostWaiting = 64;
    std::vector<Body> outer = std::exchange(queue_, {});
    const bool wasTooLong = std::exchange(isQueueTooLong_, false);
    std::size_t first = model.steps.size();
    int entry = body(next);
    for (int depth = 1; !queue_.empty(); ++depth) {
        isQueueTooLong_ = depth >= deepest || queue_.size() > mostWaiting;
        const std::size_t last = model.steps.size();
        int round = next;
        for (const Body& waiting : std::exchange(queue_, {})) {
            round = waiting(round);
        }
        redirect(std::exchange(first, last), last, entry, next, round);
    }
    queue_ = std::move(outer);
    isQueueTooLong_ = wasTooLong;
    return entry;
}

int Builder::settled(const Body& body, int next) {
    const bool hadChangedTags = std::exchange(hasChangedTags_, false);
    const std::size_t first = model.steps.size();
    int entry = queued(body, next);
    if (hasChangedTags_) {
        const std::size_t last = model.steps.size();
        redirect(first, last, entry, next, updateSynergies(next));
    }
    hasChangedTags_ = hadChangedTags;
    return entry;
}

int Builder::updateSynergies(int next) {
    if (exactSynergies_.empty() || isFull()) {
        return next;
    }
    // A loop, as one synergy's triggers may complete another.
    const auto loop = [&](int end) {
        const int again = add({.otherwise = end});
        std::vector<Test> changes;
        const auto update = [&](int last) {
            for (const auto& [slot, holds] : std::views::reverse(exactSynergies_)) {
                const Test met = needsAreMet({slot});
                const auto gain = [&](int after) {
                    return change(holds, 1, false, queueGain(keyOf(all, Synergy{slot}), after));
                };
                const auto lose = [&](int after) { return change(holds, 0, false, after); };
                changes.push_back(Test::all({met, Test::is(holds, 0)}));
                last = block(changes.back(), gain, last);
                changes.push_back(Test::all({Test::negated(met), Test::is(holds, 1)}));
                last = block(changes.back(), lose, last);
            }
            return last;
        };
        const int round = queued(update, again);
        model.steps[again].test = Test::any(std::move(changes));
        model.steps[again].next = {round};
        return again;
    };
    return block({}, loop, next);
}

} // namespace playbench::editor::story
