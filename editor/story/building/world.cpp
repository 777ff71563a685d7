#include "editor/story/building/world.h"

#include "editor/story/building/talking.h"
#include "runtime/sim/api/content_rules.h"

#include <ranges>

namespace playbench::editor::story {

namespace {

template <class Def>
int slotOf(const std::optional<content::Ref<Def>>& record) {
    return record ? record->slot : -1;
}

/// The same for two entities only if it makes no difference which of them is used first. Empty for
/// roles that are not counted together.
std::vector<int> likenessOf(const content::RoleDef& role) {
    if (const auto* enemy = std::get_if<content::EnemyRoleDef>(&role)) {
        return {0, enemy->enemy.slot, slotOf(enemy->elite)};
    }
    if (const auto* chest = std::get_if<content::ChestDef>(&role)) {
        return {1, slotOf(chest->item), slotOf(chest->loot), std::min(chest->choices, 1)};
    }
    if (const auto* pickup = std::get_if<content::PickupDef>(&role)) {
        return {2, slotOf(pickup->item)};
    }
    return {};
}

bool hurtsItsHolder(const Script& script) {
    using script::TriggerEvent;
    const bool hasOther = script.trigger != nullptr && script.trigger->on != TriggerEvent::Gain &&
                          script.trigger->on != TriggerEvent::Interval;
    return std::ranges::any_of(script.action, [&](const script::Action& action) {
        return action.verb == script::Verb::Damage &&
               (action.subject == script::Subject::Self ||
                (action.subject == script::Subject::OtherOrSelf && !hasOther));
    });
}

} // namespace

World::World(const Survey& survey, content::Ref<content::ModeDef> mode, const Scope& scope)
    : all_(survey.all), rules_(all_[mode]), key_(keyOf(all_, mode)), builder_(survey, mode, scope),
      places_(all_, rules_), model_(builder_.model),
      hasOtherKillers_(!builder_.cast.those<content::DefenderDef>().empty() ||
                       !builder_.cast.those<content::HazardDef>().empty()) {
    model_.position = builder_.variable(INT_MAX);
    for (std::size_t place = 0; place < places_.list.size(); ++place) {
        reached_.push_back(builder_.variable());
        model_.variables.back().isPlace = true;
    }
    for (const Script* script : builder_.cast.scripts) {
        if (const RecordKey& owner = script->owner(); does(script->action, script::Verb::Vanish)) {
            vanishers_.insert(owner);
            canAnyVanish_ = canAnyVanish_ || (owner.type != "enemies" && owner.type != "elites");
        }
        if (hurtsItsHolder(*script)) {
            selfHarmers_.insert(script->owner());
        }
    }
}

Model World::build(std::int64_t& work) {
    if (places_.isWhole()) {
        findFreeWays();
        addOpening();
        addThings();
        addBorders();
        addWaves();
        addSummoned();
        addFloors();
        addNpcs();
        addGoods();
        addUnprompted();
        addLooseEnds();
        addEndings();
        addCaveats();
    }
    model_.isWhole = places_.isWhole() && !builder_.isFull();
    work += 16 * builder_.work() + static_cast<std::int64_t>(places_.work / 2) + 4 * model_.index();
    model_.isOpenWorld =
        places_.floors.empty() && std::ranges::all_of(ways_, [&](const Way& way) {
            return model_.isStable(way.condition) &&
                   (districts_[way.from] == districts_[way.to] ||
                    freeWays_.contains({districts_[way.to], districts_[way.from]}));
        });
    return std::move(model_);
}

Test World::at(const std::vector<int>& places) const {
    std::vector<Test> any;
    any.reserve(places.size());
    for (const int place : places) {
        any.push_back({Test::Kind::At, reached_[place], place});
    }
    return Test::any(std::move(any));
}

Test World::at(const std::vector<int>& places, const std::vector<int>& possiblePlaces) const {
    return Test::any({at(places), Test::all({at(possiblePlaces), Test::unknown()})});
}

Test World::touches(const Thing& thing) const {
    return Test::all(
        {at(thing.places, thing.possiblePlaces), rules_.player.hasBody ? Test() : Test::unknown()});
}

int World::siteOf(const Thing& thing, const std::string& deed) {
    return builder_.site(thing.location, deed + " in " + all_[thing.level].name);
}

/// A player picks a character and enters the run.
int World::join(int site, int next) {
    Step pick;
    for (int index = 0; index < std::ssize(builder_.characters) && !builder_.isFull(); ++index) {
        const auto character = builder_.characters[index];
        const auto embody = [&](int end) {
            constexpr auto gain = script::TriggerEvent::Gain;
            end = rules_.level ? builder_.raiseOwn(keyOf(all_, *rules_.level), gain, {}, end) : end;
            end = builder_.raiseOwn(keyOf(all_, character), gain, {}, end);
            end = builder_.raiseOwn(key_, gain, {}, end);
            for (const Item item : std::views::reverse(all_[character].items)) {
                end = builder_.giveItem(item, 1, site, end);
            }
            return builder_.change(builder_.characterVariable, index, false, end);
        };
        const int own = builder_.site({keyOf(all_, character)}, "play as " + all_[character].name);
        pick.next.push_back(builder_.add({.next = {builder_.queued(embody, next)},
                                          .isBeat = builder_.characters.size() > 1,
                                          .site = own}));
    }
    return pick.next.empty() ? next : builder_.add(std::move(pick));
}

void World::addOpening() {
    const int site = builder_.site({key_}, "");
    int next = builder_.updateSynergies(
        builder_.settled([&](int end) { return cross(-1, places_.start, end); }, done));
    for (int player = 1; player < rules_.player.mostPlayers; ++player) {
        next = builder_.block(
            Test::unknown(), [&](int end) { return join(site, end); }, next,
            builder_.site({key_, "/player/most_players"}, ""));
    }
    next = goTo(places_.start, join(site, next));
    if (!rules_.level && !places_.floors.empty()) {
        next = builder_.change(floorVariable(), 1, false, next);
    }
    model_.opening = static_cast<int>(model_.moves.size());
    model_.moves.push_back({Move::Kind::Opening, builder_.add({.next = {next}, .isEarned = true})});
}

void World::addThings() {
    using Group = std::tuple<std::vector<int>, int, std::vector<int>, std::vector<int>>;
    std::map<Group, Things> groups;
    for (const Thing& thing : places_.things) {
        const content::RoleDef& role = thing.entity->role;
        if (builder_.isFull()) {
            return;
        }
        if (std::vector<int> likeness = likenessOf(role); !likeness.empty()) {
            groups[{std::move(likeness), thing.level.slot, thing.places, thing.possiblePlaces}]
                .push_back(&thing);
        } else if (const auto* npc = std::get_if<content::NpcRoleDef>(&role)) {
            npcs_[npc->npc.slot].push_back(&thing);
        } else if (std::holds_alternative<content::GateDef>(role)) {
            addGate(thing);
        } else if (std::holds_alternative<content::ExitDef>(role)) {
            addExit(thing);
        } else if (!thing.isPlace) {
            addArea(thing);
        }
    }
    for (const auto& [group, things] : groups) {
        if (const content::RoleDef& role = things.front()->entity->role;
            std::holds_alternative<content::EnemyRoleDef>(role)) {
            addPlacedEnemies(things);
        } else if (std::holds_alternative<content::ChestDef>(role)) {
            addChests(things);
        } else {
            addPickups(things);
        }
    }
}

void World::useUp(const Things& things, const Test& guard, int site, int body, Move::Kind kind) {
    if (body == done || things.front()->mayRecur) {
        return builder_.move(guard, site, builder_.earn(body), kind);
    }
    const int times = static_cast<int>(things.size());
    const int used = builder_.variable(times);
    for (const Thing* thing : things) {
        model_.spends[used].push_back(thing->key);
    }
    builder_.move(Test::all({Test::between(used, 0, times - 1), guard}), site,
                  builder_.change(used, 1, true, builder_.earn(body), site), kind);
}

/// One roll, or with `isChosen` the pick of one entry.
int World::roll(content::Ref<content::LootTableDef> table, bool isChosen, const Give& give,
                int next) {
    const std::vector<double> chances = sim::dropChances(all_[table]);
    std::set<int> results;
    double total = 0;
    builder_.charge(chances.size() / 8);
    for (std::size_t index = 0; index < chances.size() && !builder_.isFull(); ++index) {
        const content::EntryDef& entry = all_[table].entries[index];
        if ((isChosen ? entry.weight : chances[index]) <= 0) {
            continue;
        }
        total += isChosen ? 1 : chances[index];
        for (const int count : std::set{entry.minCount, std::max(entry.minCount, entry.maxCount)}) {
            results.insert(builder_.itemVariable(entry.item) < 0 || count == 0
                               ? next
                               : give(entry.item, count));
        }
    }
    if (total < 1 - 1e-9) {
        results.insert(next);
    }
    return results.size() == 1 ? *results.begin()
                               : builder_.add({.next = {results.begin(), results.end()}});
}

void World::addChests(const Things& things) {
    const auto& chest = std::get<content::ChestDef>(things.front()->entity->role);
    const int site = siteOf(*things.front(), "open a chest");
    const auto open = [&](int end) {
        const auto give = [&](Item item, int count) {
            return builder_.giveItem(item, count, site, end);
        };
        const int rolled = chest.loot ? roll(*chest.loot, chest.choices > 0, give, end) : end;
        return chest.item ? builder_.giveItem(*chest.item, 1, site, rolled) : rolled;
    };
    useUp(things, touches(*things.front()), site, builder_.settled(open, done));
}

/// Gold and health are left to the triggers that any orb may set off.
void World::addPickups(const Things& things) {
    const Thing& thing = *things.front();
    if (const auto item = std::get<content::PickupDef>(thing.entity->role).item) {
        const int site = siteOf(thing, "pick up " + all_[*item].name);
        const auto take = [&](int end) {
            return builder_.pickUp(levelOf(thing), *item, 1, site, end);
        };
        useUp(things, Test::all({touches(thing), builder_.hasRoomFor(*item)}), site,
              builder_.settled(take, done));
    }
}

/// One that can be walked round, or lies in a room, where that is not known.
void World::addArea(const Thing& thing) {
    const auto& area = std::get<content::TriggerAreaDef>(thing.entity->role);
    const int site = siteOf(thing, "walk through " + nameOfArea(thing));
    const Test guard = Test::all({touches(thing), builder_.test(area.condition)});
    const Occasion occasion = {.checksGold =
                                   area.condition.expression.reads(script::Variable::Gold)};
    const int body = builder_.settled(
        [&](int end) { return builder_.actions(area.action, occasion, site, end); }, done);
    const Move::Kind kind = thing.isInRoom ? Move::Kind::Forced : Move::Kind::Ordinary;
    area.once ? useUp({&thing}, guard, site, body, kind) : builder_.move(guard, site, body, kind);
}

void World::addNpcs() {
    Talks talks(builder_);
    for (const auto& [slot, things] : npcs_) {
        std::vector<Test> beside;
        for (const Thing* thing : things) {
            beside.push_back(touches(*thing));
        }
        talks.addNpc({slot}, Test::any(std::move(beside)));
    }
    talks.addUnplayedDialogues();
}

/// Consumables, and what shops and the camp sell.
void World::addGoods() {
    const auto offer = [&](Item item, const Test& guard, const Location& place) {
        if (builder_.itemVariable(item) >= 0) {
            const int site = builder_.site(place, "buy " + all_[item].name);
            const auto buy = [&](int end) { return builder_.giveItem(item, 1, site, end); };
            builder_.move(Test::all({guard, builder_.hasRoomFor(item), Test::unknown()}), site,
                          builder_.earn(builder_.settled(buy, done)));
        }
    };
    std::map<int, std::vector<int>> shops;
    if (rules_.shop) {
        shops[rules_.shop->slot] = wavePlaces_;
    }
    for (std::size_t floor = 0; floor < places_.floors.size(); ++floor) {
        if (const auto shop = rules_.floors[floor].shop) {
            shops[shop->slot].push_back(places_.floors[floor]);
        }
    }
    for (const auto& [slot, places] : shops) {
        const content::Ref<content::ShopDef> shop{slot};
        for (const Item item : stockOf(all_, shop)) {
            offer(item, Test::all({at(places), builder_.test(all_[item].condition)}),
                  {keyOf(all_, shop)});
        }
    }
    const content::ProfileDef& profile = rules_.profile;
    const std::vector<Item> items = builder_.cast.those<content::ItemDef>();
    // Gear that is kept may be from any earlier run.
    for (const Item item : profile.keepsGear ? items : profile.armory) {
        if (profile.enabled && sim::isEquipment(all_[item])) {
            offer(item, {}, {key_, "/profile"});
        }
    }
    for (const Item item : items) {
        if (const int held = builder_.itemVariable(item);
            held >= 0 && all_[item].itemType == content::ItemType::Consumable &&
            rules_.player.inventorySlots > 0) {
            const int site =
                builder_.site({keyOf(all_, item), "/item_type"}, "use " + all_[item].name);
            const int effect = builder_.site({keyOf(all_, item), "/action"}, "");
            const auto use = [&](int end) {
                return builder_.change(held, -1, true,
                                       builder_.actions(all_[item].action, {}, effect, end), site);
            };
            builder_.move(Test::between(held, 1), site, builder_.settled(use, done));
        }
    }
}

/// Copies that did not fit lie where they were given. Only that they lie somewhere is followed.
void World::addSurplus(int lying) {
    const Item item = model_.drops[lying].item;
    const int site = builder_.site({keyOf(all_, item)}, "pick up a spare " + all_[item].name);
    const bool isAtHand =
        places_.floors.empty() && !travelChangesStory_ &&
        std::ranges::count(districts_, districts_.front()) == std::ssize(districts_);
    const auto addIn = [&](Level level, const Test& guard) {
        const auto take = [&](int end) {
            return builder_.change(lying, -1, true, builder_.pickUp(level, item, 1, site, end),
                                   site);
        };
        builder_.move(Test::all({Test::between(lying, 1), builder_.hasRoomFor(item), guard}), site,
                      builder_.settled(take, done));
    };
    std::vector<Level> listening;
    for (const auto& [slot, places] : places_.ofLevel) {
        builder_.charge(1);
        if (builder_.listens({slot}, item)) {
            listening.push_back({slot});
        }
    }
    if (isAtHand && places_.ofLevel.size() == 1) {
        return addIn(*rules_.level, {});
    }
    addIn({}, isAtHand && listening.empty() ? Test() : Test::unknown());
    for (const Level level : listening) {
        addIn(level, Test::unknown());
    }
}

} // namespace playbench::editor::story
