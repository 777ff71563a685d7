#include "editor/story/building/world.h"
#include "runtime/base/limits.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/wave_table.h"

namespace playbench::editor::story {

namespace {

template <class Visit>
void forEachMember(const content::WaveDef& wave, Visit visit) {
    for (const auto& [enemy, weight] : wave.enemyWeights) {
        if (weight > 0 && wave.maxAlive > 0 && wave.groupSize + wave.minAlive > 0) {
            visit(enemy);
        }
    }
}

/// By slot, the enemies of a mode's waves, and whether each keeps coming after the table's end.
std::map<int, bool> enemiesOfWaves(const content::Content& all, const content::ModeDef& mode) {
    const content::WaveTableDef& table = sim::tableOf(all, mode);
    std::map<int, bool> enemies;
    const auto comes = [&](auto enemy) { enemies.try_emplace(enemy.slot, false); };
    const auto keepsComing = [&](auto enemy) { enemies[enemy.slot] = true; };
    content::WaveDef made;
    for (int number = 1; number <= sim::waveCount(table); ++number) {
        const content::WaveDef& wave = sim::waveAt(table, number, made);
        forEachMember(wave, comes);
        std::ranges::for_each(wave.bosses, comes);
    }
    if (!sim::isEndless(mode)) {
        return enemies;
    }
    const content::WaveDef& late = sim::waveAt(table, 2 * limits::waves, made);
    forEachMember(late, keepsComing);
    if (!table.rules) {
        std::ranges::for_each(late.bosses, keepsComing);
        return enemies;
    }
    for (const content::MemberDef& member : table.rules->members) {
        comes(member.enemy);
    }
    for (const content::BossRuleDef& boss : table.rules->bossRules) {
        boss.every > 0 ? keepsComing(boss.enemy) : comes(boss.enemy);
    }
    return enemies;
}

bool dropsGold(const content::Content& all, const content::EnemyDef& enemy) {
    return sim::averageGold(enemy) > 0 || (enemy.loot && all[*enemy.loot].goldMax > 0);
}

} // namespace

/// What a kill sets off. Only the level's triggers count one that is not the player's own.
int World::kill(Level level, const Occasion& victim, bool isByPlayer, int next) {
    const auto raise = [&](int end) {
        Occasion occasion = victim;
        occasion.self = Party::Victim;
        occasion.other = Party::Player;
        constexpr auto death = script::TriggerEvent::Death;
        end =
            victim.elite ? builder_.raiseOwn(keyOf(all_, victim.elite), death, occasion, end) : end;
        end = builder_.raiseOwn(keyOf(all_, victim.enemy), death, occasion, end);
        std::swap(occasion.self, occasion.other);
        return isByPlayer ? builder_.raise(level, script::TriggerEvent::Kill, occasion, end)
                          : builder_.raiseIn(level, script::TriggerEvent::Kill, occasion, end);
    };
    return builder_.settled(raise, next);
}

Test World::addGuards(const Guards& guards) {
    const content::EnemyDef& enemy = all_[guards.victim.enemy];
    const std::string where = guards.level ? " in " + all_[guards.level].name : "";
    const int site = builder_.site(guards.location, "kill " + enemy.name + where);
    const auto drop = [&](Item item, int count) {
        const int lying = builder_.dropVariable(item, count, INT_MAX / 2);
        const int taken = builder_.site(guards.location, "pick up " + all_[item].name + where);
        const auto take = [&](int end) {
            return builder_.change(lying, -1, true,
                                   builder_.pickUp(guards.level, item, count, taken, end), taken);
        };
        builder_.move(Test::all({Test::between(lying, 1), guards.reach, builder_.hasRoomFor(item)}),
                      taken, builder_.earn(builder_.settled(take, done)));
        return builder_.change(lying, 1, true, done, site);
    };
    const int loot = enemy.loot ? roll(*enemy.loot, false, drop, done) : done;
    const int body = kill(guards.level, guards.victim, true, loot);
    if (body == done) {
        return {};
    }
    needsKills_ = true;
    const int dead = builder_.variable(guards.count);
    model_.spends[dead] = guards.keys;
    const Test isLeft = Test::between(dead, 0, guards.count - 1);
    const auto add = [&](const Test& guard, int rest) {
        builder_.move(Test::all({isLeft, guards.reach, guard}), site,
                      builder_.change(dead, 1, true, builder_.earn(rest), site));
    };
    add(rules_.player.hasBody ? Test() : Test::unknown(), body);
    if (hasOtherKillers_ || selfHarmers_.contains(keyOf(all_, guards.victim.enemy)) ||
        (guards.victim.elite && selfHarmers_.contains(keyOf(all_, guards.victim.elite)))) {
        add(Test::unknown(), kill(guards.level, guards.victim, false, loot));
    }
    if (canAnyVanish_ || vanishers_.contains(keyOf(all_, guards.victim.enemy)) ||
        (guards.victim.elite && vanishers_.contains(keyOf(all_, guards.victim.elite)))) {
        add(Test::unknown(), done);
    }
    return Test::between(dead, guards.count);
}

void World::addPlacedEnemies(const Things& things) {
    const Thing& thing = *things.front();
    const auto& role = std::get<content::EnemyRoleDef>(thing.entity->role);
    Guards guards = {{.enemy = role.enemy, .elite = role.elite.value_or(Elite())},
                     levelOf(thing),
                     at(thing.places, thing.possiblePlaces),
                     thing.location,
                     static_cast<int>(things.size())};
    if (thing.mayRecur) {
        return addCrowd({}, guards.victim, guards.reach, guards.location);
    }
    for (const Thing* one : things) {
        guards.keys.push_back(one->key);
    }
    addGuards(guards);
}

/// Any number of one enemy.
void World::addCrowd(Level level, const Occasion& victim, const Test& guard,
                     const Location& source) {
    if (guard.isNever() || builder_.isFull()) {
        return;
    }
    const content::EnemyDef& enemy = all_[victim.enemy];
    const int site =
        builder_.site(source, "kill " + enemy.name + (level ? " in " + all_[level].name : ""));
    const auto drop = [&](Item item, int count) {
        const auto take = [&](int end) { return builder_.pickUp(level, item, count, site, end); };
        const int taken = builder_.block(
            builder_.hasRoomFor(item), [&](int end) { return builder_.settled(take, end); }, done);
        return builder_.add({.next = {done, taken}});
    };
    const int body =
        kill(level, victim, true, enemy.loot ? roll(*enemy.loot, false, drop, done) : done);
    needsKills_ = needsKills_ || body != done;
    builder_.move(Test::all({guard, rules_.player.hasBody ? Test() : Test::unknown()}), site,
                  builder_.earn(body));
}

bool World::hasWaves(int place) const {
    const Level level = places_.list[place].level;
    const auto& levels = rules_.waves.levels;
    return rules_.waveTable &&
           (!level ||
            (levels.empty() ? rules_.floors.empty() : std::ranges::count(levels, level) != 0));
}

bool World::wavesGoOn(int place) const {
    return place < std::ssize(places_.floors) ? rules_.floors[place].wavesToOutlive == 0
                                              : sim::isEndless(rules_);
}

void World::addWaves() {
    if (!rules_.waveTable) {
        return;
    }
    waved_ = enemiesOfWaves(all_, rules_);
    std::set<int> named;
    bool asksForTags = false;
    for (const Script* script : builder_.cast.scripts) {
        for (const script::Mention& mention : script->condition.expression.mentions) {
            named.insert(mention.type == "elites" ? mention.slot : -1);
            asksForTags = asksForTags || mention.type.empty();
        }
        if (script->owner().type == "elites" && movesStory(script->action)) {
            named.insert(all_.find<content::EliteDef>(script->owner().id).slot);
        }
    }
    const content::WaveTableDef& table = all_[*rules_.waveTable];
    const bool mayBring = table.rules || std::ranges::any_of(table.waves, [](const auto& wave) {
                              return wave.eliteChance > 0;
                          });
    for (const Elite elite : all_.poolOf(rules_.waves.elites)) {
        if (mayBring && all_[elite].weight > 0 &&
            (named.contains(elite.slot) || (asksForTags && !all_[elite].tags.empty()))) {
            elites_.push_back(elite);
        }
    }
    addWavesIn({}, places_.floors);
    for (const auto& [slot, places] : places_.ofLevel) {
        addWavesIn({slot}, places);
    }
}

void World::addWavesIn(Level level, const std::vector<int>& places) {
    if (places.empty() || !hasWaves(places.front())) {
        return;
    }
    wavePlaces_.insert(wavePlaces_.end(), places.begin(), places.end());
    // By whether an enemy keeps coming: where there is no end of it.
    std::array<std::vector<int>, 2> endless;
    for (const int place : places) {
        if (canReturnTo(place)) {
            endless[0].push_back(place);
        }
        if (canReturnTo(place) || wavesGoOn(place)) {
            endless[1].push_back(place);
        }
    }
    const Location table = {key_, "/wave_table"};
    const bool elitesGoOn = sim::waveAt(all_[*rules_.waveTable], 2 * limits::waves).eliteChance > 0;
    std::array<bool, 2> paysGold = {};
    for (auto entry = waved_.begin(); entry != waved_.end() && !builder_.isFull(); ++entry) {
        const Enemy enemy{entry->first};
        const std::vector<int>& sure = endless.at(entry->second ? 1 : 0);
        addCrowd(level, {.enemy = enemy}, at(sure, places), table);
        for (const Elite elite : elites_) {
            addCrowd(level, {.enemy = enemy, .elite = elite},
                     at(elitesGoOn && entry->second ? sure : std::vector<int>(), places), table);
        }
        paysGold.at(entry->second ? 1 : 0) |= dropsGold(all_, all_[enemy]);
    }
    if (paysGold[0] || paysGold[1]) {
        const int site =
            builder_.site(table, "earn gold" + (level ? " in " + all_[level].name : ""));
        builder_.move(at(endless.at(paysGold[1] ? 1 : 0)), site,
                      builder_.change(builder_.wealthVariable, 1, false, done));
    }
}

/// An enemy that a script spawns may turn up anywhere, any number of times.
void World::addSummoned() {
    std::map<int, Location> summoned;
    for (const Script* script : builder_.cast.scripts) {
        for (const script::Action& action : script->action) {
            if (action.verb == script::Verb::Spawn) {
                summoned.emplace(action.target.slot, script->link.place);
            }
        }
    }
    for (const auto& [enemy, source] : summoned) {
        addCrowd({}, {.enemy = {enemy}}, at({}, places_.floors), source);
        for (auto level = places_.ofLevel.begin();
             level != places_.ofLevel.end() && !builder_.isFull(); ++level) {
            addCrowd({level->first}, {.enemy = {enemy}}, at({}, level->second), source);
        }
    }
}

} // namespace playbench::editor::story
