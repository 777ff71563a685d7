#include "runtime/sim/rules/saving/saved_game.h"

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/sim/core/defended_walls.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/head_start.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/items/synergies.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/rules/saving/landmarks.h"
#include "runtime/sim/rules/saving/resuming.h"
#include "runtime/sim/rules/saving/saved_state.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/space/placement.h"

#include <set>

namespace playbench::sim {

namespace {

using content::Content;
using Item = Ref<content::ItemDef>;

/// Unlike `find`, it passes over records that a live edit has deleted.
template <class Def>
Ref<Def> living(const Content& all, const std::string& id) {
    const auto record = all.find<Def>(id);
    return record && all.exists(record) ? record : Ref<Def>();
}

Source livingSource(const Content& all, const SavedGame::Held& held) {
    return findSource(all, held.type, held.id);
}

/// In the order of PickupKind.
constexpr std::array<std::string_view, 5> pickupKinds = {"gold", "health", "chest", "xp", "item"};

std::set<std::string> entityNames(const Content& all) {
    std::set<std::string> names;
    for (const auto level : all.all<content::LevelDef>()) {
        forEachEntity(all[level], all.idOf(level),
                      [&](const auto& /*entity*/, const std::string& name) { names.insert(name); });
    }
    return names;
}

void saveHoldings(const World& world, Row body, SavedGame& saved) {
    auto holdings = findKit(world, body)->holdings;
    // Equipment grants its weapon again on loading, whichever that is by then.
    for (const Holding& held : findKit(world, body)->holdings) {
        if (const auto weapon = held.isWorn ? world[Item{held.source.slot}].weapon : std::nullopt) {
            if (const auto granted = std::ranges::find(
                    holdings, presentFormOf(world, body, *weapon), &Holding::source);
                granted != holdings.end()) {
                --granted->level;
            }
        }
    }
    for (const Holding& held : holdings) {
        // Skills come from the profile, and synergies follow from the rest.
        if (held.source.kind != SourceKind::Status && held.source.kind != SourceKind::Skill &&
            held.source.kind != SourceKind::Synergy && held.level > 0) {
            const BuildPart part = buildPartOf(*world.content, held.source, held.level);
            saved.held.push_back({part.type, part.id, held.level, held.isWorn});
        }
    }
}

void restoreHoldings(World& world, Row body, const SavedGame& saved) {
    std::erase_if(kitOf(world, body).holdings,
                  [](const Holding& held) { return held.source.kind != SourceKind::Skill; });
    for (const SavedGame::Held& held : saved.held) {
        if (const Source source = livingSource(*world.content, held);
            source.slot >= 0 && levelOf(world, body, source) == 0) {
            kitOf(world, body)
                .holdings.push_back(
                    {source, std::clamp(held.count, 1, maxLevelOf(world, source)), world.tick});
        }
    }
    for (const SavedGame::Held& held : saved.held) {
        if (const Source source = livingSource(*world.content, held);
            held.isWorn && source.kind == SourceKind::Item && source.slot >= 0) {
            equip(world, body, {source.slot});
        }
    }
    updateSynergies(world);
    refreshStats(world, body, HealthChange::KeepAmount);
}

void restoreQuests(World& world, const SavedGame& saved) {
    for (const SavedGame::Quest& quest : saved.quests) {
        if (const auto record = living<content::QuestDef>(*world.content, quest.id)) {
            setQuestStage(world, record,
                          quest.isComplete ? QuestStage::Complete : QuestStage::Active);
            for (const auto& [objective, count] : quest.progress) {
                world.quests.back().progress.push_back({objective, count});
            }
        }
    }
    completeMetQuests(world);
}

/// What lies in the levels, and how the walls stand.
void restoreGround(World& world, const SavedGame& saved) {
    const Content& all = *world.content;
    for (const SavedGame::Dropped& dropped : saved.dropped) {
        const auto level = living<content::LevelDef>(all, dropped.level);
        const auto item = living<content::ItemDef>(all, dropped.item);
        const auto index = std::ranges::find(pickupKinds, dropped.kind) - pickupKinds.begin();
        const auto kind = static_cast<PickupKind>(index);
        if (index < std::ssize(pickupKinds) && (kind == PickupKind::Item) == bool(item) &&
            (level || (dropped.level.empty() && world.level.isOnFloor))) {
            world.level.left.push_back({level,
                                        {.kind = kind,
                                         .position = dropped.position,
                                         .amount = dropped.amount,
                                         .item = item}});
        }
    }
    recallPickups(world);
    spawnDefendedWalls(world);
    const std::vector<Row> walls = wallsOf(world);
    for (std::size_t index = 0; index < std::min(walls.size(), saved.wallHealth.size()); ++index) {
        world.actors.health[walls[index]] =
            std::min(saved.wallHealth[index], world.actors.maxHealth[walls[index]]);
    }
}

} // namespace

SavedGame savedGameOf(const World& world) {
    const Content& all = *world.content;
    const Player& player = world.players.front();
    const Row body = rowOf(world, player.body);
    SavedGame saved;
    saved.mode = all.idOf(world.mode);
    saved.character = all.idOf(player.character);
    saved.seed = world.seed;
    saved.level = world.here() ? all.idOf(world.here()) : "";
    saved.floor = world.level.floor;
    saved.wave = world.wave.number;
    saved.position = world.actors.position(body);
    saved.ticks = world.tick;
    saved.playerLevel = player.level;
    saved.owedChoices =
        player.owedChoices +
        static_cast<int>(std::ranges::count(world.offers, OfferKind::LevelUp, &Offer::kind));
    saved.owedPicks =
        player.owedPicks +
        static_cast<int>(std::ranges::count(world.offers, OfferKind::Pick, &Offer::kind));
    saved.xp = player.xp;
    saved.health = world.actors.health[body];
    saved.gold = player.gold;
    saved.kills = player.kills;
    saved.flags = world.flags;
    saveHoldings(world, body, saved);
    for (const QuestState& state : world.quests) {
        saved.quests.push_back({all.idOf(state.quest), state.complete});
        for (const auto& [objective, count] : state.progress) {
            saved.quests.back().progress[objective] = count;
        }
    }
    const std::vector<std::uint64_t> spent = spentForGood(world);
    std::set<std::string> names = entityNames(all);
    if (world.level.isOnFloor) {
        forEachEntity(world.place(), floorName(world.level.floor),
                      [&](const auto& /*entity*/, const std::string& name) { names.insert(name); });
    }
    for (const std::string& name : names) {
        if (std::ranges::binary_search(spent, hashBytes(name))) {
            saved.spent.push_back(name);
        }
    }
    std::vector<LeftPickup> lying = world.level.left;
    for (const Pickup& pickup : world.pickups) {
        lying.push_back({world.here(), pickup});
    }
    for (const auto& [level, pickup] : lying) {
        saved.dropped.push_back({level ? all.idOf(level) : "",
                                 std::string(pickupKinds.at(static_cast<std::size_t>(pickup.kind))),
                                 pickup.item ? all.idOf(pickup.item) : "", pickup.amount,
                                 pickup.position});
    }
    for (const Row wall : wallsOf(world)) {
        saved.wallHealth.push_back(world.actors.health[wall]);
    }
    if (world.outcome == Outcome::Playing && !firstUnsoundPart(world)) {
        saved.landmarks = landmarksOf(world);
        saved.state = std::make_shared<const SavedState>(savedStateOf(world));
    }
    return saved;
}

std::vector<std::string> missingFrom(const Content& all, const SavedGame& saved) {
    std::set<std::string> missing;
    const auto note = [&](bool exists, const std::string& type, const std::string& id) {
        if (!exists && !id.empty()) {
            missing.insert(type + "/" + id);
        }
    };
    note(bool(living<content::ModeDef>(all, saved.mode)), "modes", saved.mode);
    note(bool(living<content::CharacterDef>(all, saved.character)), "characters", saved.character);
    note(saved.level.empty() || living<content::LevelDef>(all, saved.level), "levels", saved.level);
    for (const SavedGame::Held& held : saved.held) {
        note(livingSource(all, held).slot >= 0, held.type, held.id);
    }
    for (const SavedGame::Quest& quest : saved.quests) {
        note(bool(living<content::QuestDef>(all, quest.id)), "quests", quest.id);
    }
    for (const SavedGame::Dropped& dropped : saved.dropped) {
        note(dropped.item.empty() || living<content::ItemDef>(all, dropped.item), "items",
             dropped.item);
        note(dropped.level.empty() || living<content::LevelDef>(all, dropped.level), "levels",
             dropped.level);
    }
    std::set<std::string> names = entityNames(all);
    names.merge(recognisedIn(all, saved.landmarks));
    for (const std::string& name : saved.spent) {
        note(names.contains(name) || name.starts_with(floorName(saved.floor) + "/"), "levels",
             name);
    }
    if (saved.state) {
        linkedRun(all, *saved.state, missing);
    }
    return {missing.begin(), missing.end()};
}

RunSetup setupFrom(const Content& all, RunSetup setup) {
    const SavedGame& saved = *setup.saved;
    const auto savedMode = living<content::ModeDef>(all, saved.mode);
    const auto mode = savedMode ? savedMode : all.project().defaultMode;
    const auto& pool = all.poolOf(all[mode].characters);
    const bool hasLevel = bool(living<content::LevelDef>(all, saved.level));
    setup.mode = all.idOf(mode);
    setup.level = hasLevel ? saved.level : "";
    setup.start = hasLevel ? std::optional(saved.position) : std::nullopt;
    setup.floor = std::min(saved.floor, static_cast<int>(all[mode].floors.size()));
    if (setup.isPractice) {
        // Practice takes the player's progress, and none of what was going on.
        setup.saved->state.reset();
    }
    // A whole run brings its own waves and entities, so it is put into an empty field.
    setup.isPractice = setup.isPractice || saved.state;
    // The floors have to be the same ones again.
    setup.seed = all[mode].floors.empty() && !saved.state ? setup.seed : saved.seed;
    const bool isOffered =
        std::ranges::count(pool, all.find<content::CharacterDef>(saved.character)) != 0;
    setup.characters = {isOffered || pool.empty() ? saved.character : all.idOf(pool.front())};
    return setup;
}

void restoreGame(World& world, const SavedGame& saved) {
    if (saved.state) {
        return resumeRun(world, saved);
    }
    const Content& all = *world.content;
    Player& player = world.players.front();
    const Row body = rowOf(world, player.body);
    world.tick = saved.ticks;
    // As after a change of level, so that an exit under the player's feet waits for the next step
    // onto it.
    world.level.arrivedAt = world.tick;
    player.level = std::clamp(saved.playerLevel, 1, limits::playerLevel);
    player.owedChoices = saved.owedChoices;
    player.owedPicks = saved.owedPicks;
    world.wave.number = saved.wave;
    player.xp = saved.xp;
    player.gold = saved.gold;
    player.kills = saved.kills;
    restoreHoldings(world, body, saved);
    // What these things do on being gained was done in the saved run.
    world.scratch.pending.clear();
    world.actors.health[body] =
        std::min(std::max(saved.health, 1e-9), world.actors.maxHealth[body]);
    for (const std::string& flag : saved.flags) {
        setFlag(world, flag, true);
    }
    restoreQuests(world, saved);
    for (const std::string& name : saved.spent) {
        world.level.spent.push_back(hashBytes(name));
    }
    std::ranges::sort(world.level.spent);
    updateMap(world);
    if (world.here() ? all.idOf(world.here()) == saved.level : world.level.floor == saved.floor) {
        world.actors.place(body, openSpot(world, saved.position));
    }
    restoreGround(world, saved);
}

} // namespace playbench::sim
