#include "tests/editor/story/brute_force.h"

#include "editor/dialogue/flow.h"
#include "editor/story/model/graph.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/tick/script_runner.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/projects.h"

#include <map>

namespace playbench::tests {

namespace {

using editor::Location;

class BruteForce {
public:
    explicit BruteForce(const content::ContentPtr& all)
        : all_(*all), simulation_(must(sim::Simulation::start(all, {.characters = {"hero"}}))) {}

    Playable play() {
        arrive(-1, {});
        for (int from = 0; from < std::ssize(states_); ++from) {
            if (states_[from].outcome == sim::Outcome::Playing) {
                states_[from].offers.empty() ? roam(from) : answer(from);
            }
        }
        noteEnds();
        return found_;
    }

private:
    /// By state: whether one that passes the test can be reached from it.
    template <class Test>
    std::vector<bool> leadTo(Test test) const {
        std::vector<bool> marked(states_.size());
        std::transform(states_.begin(), states_.end(), marked.begin(), test);
        editor::story::markAncestors(next_, marked);
        return marked;
    }

    void noteEnds() {
        const auto leave = leadTo([](const sim::State& one) { return one.offers.empty(); });
        const auto win =
            leadTo([](const sim::State& one) { return one.outcome == sim::Outcome::Victory; });
        found_.canBeWon = win.front();
        for (std::size_t state = 0; state < states_.size(); ++state) {
            if (!leave[state]) {
                found_.traps.insert(all_.idOf(states_[state].offers.front().dialogue));
            }
            found_.hasDeadEnd = found_.hasDeadEnd || (!win[state] && goesOn(states_[state]));
        }
        for (const auto quest : all_.all<content::QuestDef>()) {
            const auto isAt = [&](const sim::State& state, bool isComplete) {
                return std::ranges::any_of(state.quests, [&](const sim::QuestState& one) {
                    return one.quest == quest && one.complete == isComplete;
                });
            };
            const auto complete = leadTo(
                [&](const sim::State& one) { return one.offers.empty() && isAt(one, true); });
            for (std::size_t state = 0; state < states_.size(); ++state) {
                if (!complete[state] && goesOn(states_[state]) && isAt(states_[state], false)) {
                    found_.stuckQuests.insert(all_.idOf(quest));
                }
            }
        }
        const std::vector<int> loops = editor::story::componentsOf(next_);
        for (const auto& [from, to, place] : rewards_) {
            if (loops[from] == loops[to]) {
                found_.endlessRewards.insert(place);
            }
        }
    }

    static bool goesOn(const sim::State& state) {
        return state.offers.empty() && state.outcome == sim::Outcome::Playing;
    }

    /// -1, 0 or 1 for left of a barrier, in it, or right of it. 1 in a level without one.
    static int sideOf(const content::LevelDef& level, Vec2 spot) {
        const bool hasBarrier = std::ranges::count(level.tags, "barrier") != 0;
        return hasBarrier ? std::clamp(static_cast<int>(spot.x / 50) - barrierColumn, -1, 1) : 1;
    }
    int sideOf(Vec2 spot) { return sideOf(world().place(), spot); }
    int side() { return sideOf(world().actors.position(body())); }

    /// Where nothing is in reach.
    void rest(int side) {
        world().actors.place(body(), {static_cast<float>(barrierColumn + 2 * side) * 50 + 25, 875});
    }

    /// Puts what lies on the ground out of the way, so that picking it up is a move of its own.
    void sweep() {
        for (sim::Pickup& pickup : world().pickups) {
            pickup.position.y = 975;
        }
    }

    sim::World& world() { return sim::worldOf(simulation_); }
    sim::Row body() { return sim::rowOf(world(), world().players.front().body); }
    void load(int state) {
        static_cast<sim::State&>(world()) = states_[state];
        sim::updateMap(world());
        world().scratch.grid.invalidate();
        world().events.clear();
    }

    void roam(int from) {
        load(from);
        const int here = side();
        const std::vector<sim::PlacedEntity> entities = world().map.entities;
        for (const sim::PlacedEntity& placed : entities) {
            if (here != 0 && sideOf(placed.area.centre()) == here) {
                visit(placed);
                arrive(from, {});
                load(from);
            }
        }
        for (std::size_t index = 0; index < states_[from].pickups.size(); ++index) {
            if (sideOf(world().pickups[index].position) == here) {
                sim::Pickup one = world().pickups[index];
                one.amount = 1;
                one.position = world().actors.position(body());
                --world().pickups[index].amount;
                world().pickups.push_back(one);
                simulation_.step();
                arrive(from, {});
                load(from);
            }
        }
        for (const int to : {here - 1, here + 1}) {
            if (std::abs(to) <= 1 && sideOf({}) < 0) {
                rest(to);
                arrive(from, {});
                load(from);
            }
        }
        must(simulation_.apply(sim::OpenInventory{0}));
        arrive(from, {});
    }

    void visit(const sim::PlacedEntity& placed) {
        const auto& who = world().actors.identity;
        if (const auto enemy = std::ranges::find(who, placed.key, &sim::Identity::placedBy);
            enemy != who.end()) {
            sim::strike(world(), static_cast<sim::Row>(enemy - who.begin()),
                        {sim::Cause::Weapon, body(), 100});
            return sim::runTriggers(world());
        }
        world().actors.place(body(), placed.area.centre());
        if (placed.as<content::NpcRoleDef>() != nullptr) {
            must(simulation_.apply(sim::Interact{0}));
        } else {
            simulation_.step();
        }
    }

    void answer(int from) {
        const sim::Offer offer = states_[from].offers.front();
        for (int option = 0; option < std::ssize(offer.options); ++option) {
            if (!offer.options[option].isAvailable) {
                continue;
            }
            load(from);
            std::vector<Location> rewards;
            if (const int choice = offer.options[option].choice; choice >= 0) {
                rewards = rewardsIn(all_[offer.dialogue].lines[offer.line].choices[choice].action,
                                    placeOf(offer, choice));
            }
            must(simulation_.apply(sim::Choose{0, option}));
            arrive(from, rewards);
        }
    }

    Location placeOf(const sim::Offer& offer, int choice = -1) const {
        return {{"dialogues", all_.idOf(offer.dialogue)},
                editor::dialogue::Row{offer.line, choice}.pointer()};
    }

    static std::vector<Location> rewardsIn(const script::Actions& actions, const Location& place) {
        const auto gives = [](const script::Action& one) {
            return one.verb == script::Verb::GiveGold || one.verb == script::Verb::GiveItem;
        };
        return std::vector<Location>(std::ranges::any_of(actions, gives) ? 1 : 0, place);
    }

    void arrive(int from, std::vector<Location> rewards) {
        sweep();
        rest(side());
        // An exit waits two ticks after an arrival.
        for (int tick = 0; tick < 2; ++tick) {
            simulation_.step();
            sweep();
        }
        if (world().offers.empty()) {
            noteProgress();
        } else if (const sim::Offer& offer = world().offers.front();
                   offer.kind == sim::OfferKind::Dialogue) {
            const content::LineDef& line = all_[offer.dialogue].lines[offer.line];
            std::ranges::copy(rewardsIn(line.action, placeOf(offer)), std::back_inserter(rewards));
            found_.reached.insert(placeOf(offer));
            for (const sim::Option& option : offer.options) {
                found_.reached.insert(placeOf(offer, option.choice));
            }
            if (!line.choices.empty() && offer.options.front().choice < 0) {
                found_.emptyMenus.insert(placeOf(offer));
            }
        }
        const auto [known, isNew] = index_.try_emplace(key(), states_.size());
        if (isNew) {
            states_.push_back(world());
            next_.emplace_back();
        }
        if (from >= 0) {
            next_[from].push_back(known->second);
        }
        for (const Location& place : rewards) {
            rewards_.emplace(from, known->second, place);
        }
    }

    void noteProgress() {
        for (const sim::QuestState& state : world().quests) {
            const editor::RecordKey quest = {"quests", all_.idOf(state.quest)};
            found_.reached.insert({quest});
            if (state.complete) {
                found_.completedQuests.insert(quest.id);
            }
            for (std::size_t index = 0; index < all_[state.quest].objectives.size(); ++index) {
                const int progress = sim::progressOf(world(), state, index);
                if (progress > 0) {
                    found_.advancedObjectives.insert({quest, childPointer("/objectives", index)});
                }
                if (progress == all_[state.quest].objectives[index].target) {
                    found_.reached.insert({quest, childPointer("/objectives", index)});
                }
            }
        }
        for (const sim::Holding& held : sim::findKit(world(), body())->holdings) {
            if (held.source.kind == sim::SourceKind::Item) {
                found_.reached.insert(
                    {{"items", all_.idOf(content::Ref<content::ItemDef>{held.source.slot})}});
            }
        }
    }

    std::set<std::string> key() {
        std::set<std::string> facts(world().flags.begin(), world().flags.end());
        const auto add = [&](const std::string& name, auto... numbers) {
            facts.insert((name + ... + (" " + std::to_string(numbers))));
        };
        add("run", world().here().slot, side(), world().livingEnemies,
            static_cast<int>(world().outcome));
        for (const sim::QuestState& state : world().quests) {
            add("quest", state.quest.slot, static_cast<int>(state.complete));
            for (std::size_t index = 0; index < all_[state.quest].objectives.size(); ++index) {
                add("objective", state.quest.slot, index, sim::progressOf(world(), state, index));
            }
        }
        for (const sim::Holding& held : sim::findKit(world(), body())->holdings) {
            add("held", static_cast<int>(held.source.kind), held.source.slot, held.level);
        }
        std::vector<sim::LeftPickup> lying = world().level.left;
        for (const sim::Pickup& pickup : world().pickups) {
            lying.push_back({world().here(), pickup});
        }
        std::map<std::array<int, 3>, int> heaps;
        for (const auto& [level, pickup] : lying) {
            heaps[{level.slot, sideOf(all_[level], pickup.position), pickup.item.slot}] +=
                wholePart(pickup.amount);
        }
        for (const auto& [heap, count] : heaps) {
            // Or a giver that never stops would make states without end.
            add("lying", heap[0], heap[1], heap[2], std::min(count, 3));
        }
        for (const std::uint64_t spent : world().level.spent) {
            add("spent", spent);
        }
        for (const sim::Offer& offer : world().offers) {
            add("offer", static_cast<int>(offer.kind), offer.npc.slot, offer.line,
                static_cast<int>(offer.leadsToTrade));
        }
        return facts;
    }

    const content::Content& all_;
    sim::Simulation simulation_;
    std::vector<sim::State> states_;
    std::map<std::set<std::string>, int> index_;
    editor::story::Graph next_;
    /// The states before and after, and what gave it.
    std::set<std::tuple<int, int, Location>> rewards_;
    Playable found_;
};

} // namespace

Playable playEverything(const content::ContentPtr& all) {
    return BruteForce(all).play();
}

} // namespace playbench::tests
