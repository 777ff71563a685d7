#include "editor/story/builder.h"
#include "editor/story/places.h"
#include "runtime/sim/players/loot.h"
#include "runtime/sim/players/pickups.h"
#include "runtime/sim/waves/waves.h"

namespace playbench::editor::story {

namespace {

using content::Ref;
using script::TriggerEvent;
using Level = Ref<content::LevelDef>;
using Enemy = Ref<content::EnemyDef>;
using Item = Builder::Item;
using Thing = Places::Thing;

/// Makes a move of everything that a player can do in a mode's levels.
class World {
public:
    World(const content::Content& all, Ref<content::ModeDef> mode)
        : all_(all), rules_(all[mode]), builder_(all, mode), places_(all, rules_),
          model_(builder_.model) {
        model_.position = builder_.variable(INT_MAX);
        for (std::size_t place = 0; place < places_.levels.size(); ++place) {
            reached_.push_back(builder_.variable());
            model_.variables.back().isPlace = true;
        }
    }

    Model build() {
        addOpening();
        for (const Thing& thing : places_.things) {
            std::visit([&](const auto& role) { add(thing, role); }, thing.entity->role);
        }
        addGuards();
        addWaves();
        addFloors();
        addNpcs();
        addItems();
        addWhatIsLeft();
        addQuestions(builder_);
        model_.index();
        model_.isOpenWorld = std::ranges::all_of(exits_, [&](const Exit& exit) {
            return model_.isStable(exit.condition) && hasFreeWay(exit.to, exit.from);
        });
        return std::move(model_);
    }

private:
    struct Exit {
        int from = 0;
        int to = 0;
        Test condition;
    };

    Test at(const std::vector<int>& places) const {
        Test any = Test::constant(false);
        for (const int place : places) {
            any.parts.push_back({Test::Kind::At, reached_[place], place});
        }
        return any;
    }

    Test in(Level level) const {
        std::vector<int> places;
        for (int place = 0; place < std::ssize(places_.levels); ++place) {
            if (places_.levels[place] == level) {
                places.push_back(place);
            }
        }
        return at(places);
    }

    static Test both(Test left, Test right) {
        return Test::of(Test::Kind::And, {std::move(left), std::move(right)});
    }

    int siteOf(const Thing& thing, const std::string& deed) {
        return builder_.site(thing.location, deed + " in " + all_[thing.level].name);
    }

    /// The mode's and the level's triggers.
    int raise(Level level, TriggerEvent event, const Occasion& occasion, int next) {
        if (level) {
            next = builder_.triggers(all_[level].triggers, {"levels", all_.idOf(level)}, event,
                                     occasion, next);
        }
        return builder_.triggers(rules_.triggers, {"modes", all_.idOf(builder_.mode)}, event,
                                 occasion, next);
    }

    int goTo(int place, int next) {
        return builder_.change(reached_[place], 1, false,
                               builder_.change(model_.position, place, false, next));
    }

    void addOpening() {
        const int site = builder_.site({{"modes", all_.idOf(builder_.mode)}}, "");
        Step pick;
        for (const auto character : all_.poolOf(rules_.characters)) {
            int next = done;
            for (const Item item : all_[character].items) {
                next = builder_.giveItem(item, 1, {}, site, next);
            }
            next = builder_.triggers(all_[character].triggers, {"characters", all_.idOf(character)},
                                     TriggerEvent::Gain, {}, next);
            pick.next.push_back(
                raise(rules_.level.value_or(Level()), TriggerEvent::Gain, {}, next));
        }
        pick.next.resize(std::max<std::size_t>(pick.next.size(), 1), done);
        const int entry = goTo(places_.start, builder_.add(std::move(pick)));
        model_.opening = static_cast<int>(model_.moves.size());
        model_.moves.push_back({Move::Kind::Opening, entry});
    }

    /// A move that can be made `times` times.
    void limited(int times, const Test& guard, int site, int body) {
        if (body != done) {
            const int used = builder_.variable(times);
            builder_.move(both(Test::between(used, 0, times - 1), guard), site,
                          builder_.change(used, 1, true, body, site));
        }
    }

    /// One roll. `give` makes the steps that hand out a number of an item.
    int roll(Ref<content::LootTableDef> table, const std::function<int(Item, int)>& give,
             int next) {
        const std::vector<double> chances = sim::dropChances(all_[table]);
        std::set<int> results;
        double total = 0;
        for (std::size_t index = 0; index < chances.size(); ++index) {
            const content::EntryDef& entry = all_[table].entries[index];
            total += chances[index];
            for (const int count : {entry.minCount, std::max(entry.minCount, entry.maxCount)}) {
                if (chances[index] > 0) {
                    results.insert(builder_.itemVariable(entry.item) < 0 ? next
                                                                         : give(entry.item, count));
                }
            }
        }
        if (total < 1 - 1e-9) {
            results.insert(next);
        }
        return results.size() == 1 ? *results.begin()
                                   : builder_.add({.next = {results.begin(), results.end()}});
    }

    int pickUp(Level level, Item item, int count, int site, int next) {
        return builder_.giveItem(item, count, {}, site,
                                 raise(level, TriggerEvent::Pickup, {.item = item}, next));
    }

    /// What a kill sets off. `drop` makes the steps for its loot.
    int kill(Level level, Occasion occasion, const std::function<int(Item, int)>& drop) {
        const content::EnemyDef& enemy = all_[occasion.victim];
        int next = enemy.loot ? roll(*enemy.loot, drop, done) : done;
        occasion.isVictims = true;
        next = builder_.triggers(enemy.triggers, {"enemies", all_.idOf(occasion.victim)},
                                 TriggerEvent::Death, occasion, next);
        occasion.isVictims = false;
        return raise(level, TriggerEvent::Kill, occasion, next);
    }

    void add(const Thing& /*thing*/, const auto& /*role*/) {}

    void add(const Thing& thing, const content::NpcRoleDef& role) {
        npcs_[role.npc.slot].insert(npcs_[role.npc.slot].end(), thing.places.begin(),
                                    thing.places.end());
    }

    void add(const Thing& thing, const content::EnemyRoleDef& role) {
        if (!thing.places.empty()) {
            guards_[{thing.places.front(), role.enemy.slot, role.elite ? role.elite->slot : -1}]
                .push_back(&thing);
        }
    }

    void add(const Thing& thing, const content::ChestDef& chest) {
        const int site = siteOf(thing, "open a chest");
        const int rolled = chest.loot
                               ? roll(
                                     *chest.loot,
                                     [&](Item item, int count) {
                                         return builder_.giveItem(item, count, {}, site, done);
                                     },
                                     done)
                               : done;
        limited(1, at(thing.places), site,
                chest.item ? builder_.giveItem(*chest.item, 1, {}, site, rolled) : rolled);
    }

    void add(const Thing& thing, const content::PickupDef& pickup) {
        const int site =
            siteOf(thing, "pick up " + (pickup.item ? all_[*pickup.item].name : "something"));
        limited(1, at(thing.places), site,
                pickup.item ? pickUp(thing.level, *pickup.item, 1, site, done)
                            : raise(thing.level, TriggerEvent::Pickup, {}, done));
    }

    void add(const Thing& thing, const content::TriggerAreaDef& area) {
        const int site = siteOf(
            thing, "walk through " + (thing.entity->name.empty() ? "an area" : thing.entity->name));
        const Test guard = both(at(thing.places), builder_.test(area.condition));
        const int body = builder_.actions(
            area.action, {.checksGold = area.condition.expression.reads(script::Variable::Gold)},
            site, done);
        area.once ? limited(1, guard, site, body) : builder_.move(guard, site, body);
    }

    void add(const Thing& thing, const content::GateDef& gate) {
        const int site = siteOf(thing, "open a gate");
        const int open = builder_.variable();
        builder_.move(Test::of(Test::Kind::And, {Test::is(open, 0), at(thing.places),
                                                 builder_.test(gate.condition)}),
                      site, builder_.change(open, 1, false, done));
        for (const int side : thing.places) {
            builder_.move(both(Test::is(open, 1), at(thing.places)), siteOf(thing, "pass the gate"),
                          goTo(side, done));
        }
    }

    void add(const Thing& thing, const content::ExitDef& exit) {
        if (thing.leadsTo < 0) {
            return;
        }
        const Test condition = builder_.test(exit.condition);
        for (const int from : thing.places) {
            exits_.push_back({from, thing.leadsTo, condition});
        }
        const std::size_t first = model_.steps.size();
        const int arrival =
            builder_.triggers(all_[*exit.level].triggers, {"levels", all_.idOf(*exit.level)},
                              TriggerEvent::Gain, {}, done);
        for (std::size_t step = first; step < model_.steps.size(); ++step) {
            if (const int changed = model_.steps[step].variable; changed >= 0) {
                model_.variables[changed].changesOnArrival = true;
            }
        }
        builder_.move(both(at(thing.places), condition),
                      builder_.site(thing.location, "go to " + all_[*exit.level].name),
                      goTo(thing.leadsTo, arrival));
    }

    bool hasFreeWay(int from, int to) const {
        std::set<int> seen = {from};
        for (std::size_t before = 0; before != seen.size() && !seen.contains(to);) {
            before = seen.size();
            for (const Exit& exit : exits_) {
                if (exit.condition.isAlways() && seen.contains(exit.from)) {
                    seen.insert(exit.to);
                }
            }
        }
        return seen.contains(to);
    }

    void addGuards() {
        for (const auto& [kind, things] : guards_) {
            const Thing& thing = *things.front();
            const Enemy enemy{std::get<1>(kind)};
            const int site = siteOf(thing, "kill " + all_[enemy].name);
            const auto drop = [&](Item item, int count) {
                const int lying = builder_.variable(INT_MAX / 2);
                const int taken = siteOf(thing, "pick up " + all_[item].name);
                builder_.move(both(Test::between(lying, 1), at(thing.places)), taken,
                              builder_.change(lying, -1, true,
                                              pickUp(thing.level, item, count, taken, done),
                                              taken));
                return builder_.change(lying, 1, true, done, site);
            };
            limited(static_cast<int>(things.size()), at(thing.places), site,
                    kill(thing.level, {enemy, Ref<content::EliteDef>{std::get<2>(kind)}}, drop));
        }
    }

    void addEndless(Level level, const Occasion& occasion, bool isSure, const Location& source) {
        const int site = builder_.site(source, "kill " + all_[occasion.victim].name +
                                                   (level ? " in " + all_[level].name : ""));
        const int body = kill(level, occasion, [&](Item item, int count) {
            return builder_.add({.next = {pickUp(level, item, count, site, done), done}});
        });
        builder_.move(both(in(level), {isSure ? Test::Kind::And : Test::Kind::Unknown}), site,
                      body == done ? done : builder_.pay(body));
    }

    void addWaves() {
        std::set<int> levels;
        for (const Level level : places_.levels) {
            levels.insert(level.slot);
        }
        // Whether each can be met any number of times, and what brings it.
        std::map<int, std::pair<bool, Location>> waved;
        std::optional<Ref<content::EliteDef>> elite = Ref<content::EliteDef>();
        const auto waves = sim::wavesOf(all_, rules_);
        const Location table = {{"modes", all_.idOf(builder_.mode)}, "/wave_table"};
        for (const content::WaveDef& wave : waves) {
            const bool goesOn = &wave == &waves.back() || sim::tableOf(all_, rules_).rules;
            const bool repeats = (sim::isEndless(rules_) && goesOn) || levels.size() > 1;
            const auto note = [&](Enemy enemy) {
                waved[enemy.slot] = {waved[enemy.slot].first || repeats, table};
                goldIsEndless_ =
                    goldIsEndless_ ||
                    (repeats && (sim::averageGold(all_[enemy]) > 0 ||
                                 (all_[enemy].loot && all_[*all_[enemy].loot].goldMax > 0)));
            };
            std::ranges::for_each(wave.bosses, note);
            for (const auto& [enemy, weight] : wave.enemyWeights) {
                if (weight > 0 && wave.maxAlive > 0 && wave.groupSize + wave.minAlive > 0) {
                    note(enemy);
                }
            }
            elite = wave.eliteChance > 0 ? std::nullopt : elite;
        }
        std::map<int, Location> summoned;
        forEachScript(all_, [&](const Script& script) {
            for (const script::Action& action : script.action) {
                if (action.verb == script::Verb::Spawn) {
                    summoned.emplace(action.target.slot, script.link.place);
                }
            }
        });
        for (const content::FloorDef& floor : rules_.floors) {
            for (const Enemy boss : floor.bosses) {
                summoned.emplace(boss.slot, Location{table.key, "/floors"});
            }
        }
        for (const int slot : levels) {
            const Level level{slot};
            const bool hasWaves =
                rules_.waves.levels.empty() || std::ranges::count(rules_.waves.levels, level) != 0;
            for (const auto& [enemy, source] : hasWaves ? waved : decltype(waved)()) {
                addEndless(level, {{enemy}, elite}, source.first, source.second);
            }
            for (const auto& [enemy, source] : summoned) {
                addEndless(level, {{enemy}}, false, source);
            }
        }
    }

    /// Any room may come on any floor, so they all lead to each other. A floor's chests may give
    /// what they have, or not.
    void addFloors() {
        const int site =
            builder_.site({{"modes", all_.idOf(builder_.mode)}, "/floors"}, "search the floors");
        for (const int room : places_.rooms) {
            builder_.move({Test::Kind::And}, site, goTo(room, done));
        }
        for (const content::FloorDef& floor : rules_.floors) {
            const auto give = [&](Item item, int count) {
                return builder_.giveItem(item, count, {}, site, done);
            };
            if (floor.loot && floor.chests > 0) {
                builder_.move({Test::Kind::Unknown}, site, roll(*floor.loot, give, done));
            }
        }
    }

    void addNpcs() {
        std::set<int> played;
        for (const auto& [slot, places] : npcs_) {
            addNpc(builder_, {slot}, at(places), goldIsEndless_);
            played.insert(all_[Ref<content::NpcDef>{slot}]
                              .dialogue.value_or(Ref<content::DialogueDef>())
                              .slot);
        }
        for (const auto dialogue : all_.all<content::DialogueDef>()) {
            if (!played.contains(dialogue.slot)) {
                addUnplayedDialogue(builder_, dialogue);
            }
        }
    }

    void addItems() {
        for (const Item item : all_.all<content::ItemDef>()) {
            const int held = builder_.itemVariable(item);
            const RecordKey key = {"items", all_.idOf(item)};
            if (held >= 0 && all_[item].itemType == content::ItemType::Consumable &&
                rules_.player.inventorySlots > 0) {
                const int site = builder_.site({key, "/item_type"}, "use " + all_[item].name);
                builder_.move(Test::between(held, 1), site,
                              builder_.change(held, -1, true,
                                              builder_.actions(all_[item].action, {}, site, done),
                                              site));
            }
            if (held >= 0 && rules_.shop && all_[item].tier &&
                std::ranges::count(all_.poolOf(all_[*rules_.shop].items), item) != 0) {
                const int site =
                    builder_.site({{"shops", all_.idOf(*rules_.shop)}}, "buy " + all_[item].name);
                builder_.move({Test::Kind::Unknown}, site,
                              builder_.pay(builder_.giveItem(item, 1, {}, site, done)));
            }
        }
    }

    /// A script that is set off in a way which the model lacks may run at any time, or never.
    void addWhatIsLeft() {
        const std::set<const content::TriggerDef*> followed = builder_.followed;
        forEachScript(all_, [&](const Script& script) {
            const RecordKey& owner = script.link.place.key;
            const bool isOfFight = owner.type == "enemies" || owner.type == "status_effects";
            const bool isElsewhere =
                (owner.type == "modes" && owner.id != all_.idOf(builder_.mode)) ||
                (owner.type == "levels" &&
                 std::ranges::count(places_.levels, all_.find<content::LevelDef>(owner.id)) == 0);
            const auto isOn = [&](TriggerEvent event) {
                return script.trigger != nullptr && script.trigger->on == event;
            };
            // Gold and orbs set off `pickup` too, unless it asks for an item.
            const bool takesAnything =
                isOn(TriggerEvent::Pickup) && !builder_.test(script.condition).isNever();
            const bool isFollowed =
                (followed.contains(script.trigger) ||
                 (owner.type == "levels" && (isOn(TriggerEvent::Kill) || isOn(TriggerEvent::Gain) ||
                                             isOn(TriggerEvent::Pickup))) ||
                 (owner.type == "enemies" && isOn(TriggerEvent::Death)) ||
                 (owner.type == "items" && isOn(TriggerEvent::Gain))) &&
                !takesAnything;
            if (isElsewhere || isFollowed || (script.trigger == nullptr && !isOfFight)) {
                return;
            }
            const int site = builder_.site(script.link.place, "set off " + script.link.label);
            const int body =
                builder_.actions(script.action, {.isVictims = owner.type == "enemies"}, site, done);
            builder_.move({Test::Kind::Unknown}, site, body == done ? done : builder_.pay(body));
        });
    }

    const content::Content& all_;
    const content::ModeDef& rules_;
    Builder builder_;
    Places places_;
    Model& model_;
    /// By place.
    std::vector<int> reached_;
    std::vector<Exit> exits_;
    std::map<int, std::vector<int>> npcs_;
    /// By place, enemy and elite.
    std::map<std::tuple<int, int, int>, std::vector<const Thing*>> guards_;
    bool goldIsEndless_ = false;
};

} // namespace

Model buildModel(const content::Content& all, Ref<content::ModeDef> mode) {
    return World(all, mode).build();
}

} // namespace playbench::editor::story
