#include "runtime/replay/inspection.h"

#include "runtime/base/wording.h"
#include "runtime/forecast/derived.h"
#include "runtime/sim/api/source.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/story/quests.h"

#include <algorithm>
#include <array>

namespace playbench::replay {

namespace {

using forecast::brief;
using sim::Row;
using sim::World;

std::string recordOf(const content::Content& all, sim::Source source) {
    return sim::visitSource(all, source, [&]<class Def>(const Def& /*def*/) {
        return std::string(content::typeName(Def::typeIndex)) + "/" +
               all.idOf(content::Ref<Def>{source.slot});
    });
}

std::string spotText(Vec2 spot) {
    return brief(spot.x) + ", " + brief(spot.y);
}

std::string secondsText(int ticks) {
    return brief(secondsFor(ticks)) + " s";
}

Detail seenNow(const World& world) {
    return {"Seen at tick", std::to_string(world.tick)};
}

Detail statsOf(const World& world, Row row) {
    Detail stats{"Stats"};
    for (int slot = 0; slot < world.content->slotCount<content::StatDef>(); ++slot) {
        const content::Ref<content::StatDef> stat{slot};
        const sim::StatExplanation parts = sim::explainStat(world, row, stat);
        if (parts.value == 0 && parts.contributions.empty()) {
            continue;
        }
        Detail line{world[stat].name,
                    brief(parts.value),
                    world.content->exists(stat) ? "stats/" + world.content->idOf(stat) : "",
                    {{"Base", brief(parts.base)}}};
        for (const auto& [source, operation, value] : parts.contributions) {
            const std::string sign =
                operation == content::Operation::Multiply ? "×" : (value < 0 ? "" : "+");
            line.children.push_back(
                {nameOf(*world.content, source),
                 sign + (operation == content::Operation::Percent ? forecast::percent(value)
                                                                  : brief(value)),
                 recordOf(*world.content, source)});
        }
        stats.children.push_back(std::move(line));
    }
    return stats;
}

Detail holdingsOf(const World& world, const sim::Kit& kit) {
    Detail holdings{"Holds"};
    for (const sim::Holding& held : kit.holdings) {
        std::string state = (held.source.kind == sim::SourceKind::Item ||
                                     held.source.kind == sim::SourceKind::Status
                                 ? "×"
                                 : "level ") +
                            std::to_string(held.level) + (held.isWorn ? ", worn" : "");
        if (held.until > world.tick) {
            state += (held.source.kind == sim::SourceKind::Status ? ", ends in " : ", ready in ") +
                     secondsText(held.until - world.tick);
        }
        holdings.children.push_back(
            {nameOf(*world.content, held.source), state, recordOf(*world.content, held.source)});
    }
    return holdings;
}

Detail describeActor(const World& world, Row row) {
    const content::Content& all = *world.content;
    const sim::Identity& who = world.actors.identity[row];
    Detail actor{
        nameOf(world, row),
        {},
        {},
        {{"Health", brief(world.actors.health[row]) + " of " + brief(world.actors.maxHealth[row])},
         {"Position", spotText(world.actors.position(row))},
         {"Radius", brief(world.actors.radius[row])}}};
    std::vector<Detail>& lines = actor.children;
    if (const sim::Player* player = sim::playerOf(world, row)) {
        actor.record = "characters/" + all.idOf(player->character);
        lines.insert(lines.end(), {{"Level", std::to_string(player->level)},
                                   {"XP", brief(player->xp)},
                                   {"Gold", std::to_string(player->gold)},
                                   {"Kills", std::to_string(player->kills)}});
    } else if (who.enemy) {
        actor.record = "enemies/" + all.idOf(who.enemy);
        lines.insert(lines.end(), {{"Behavior", behaviorOf(world, row)},
                                   {"Spawned", "wave " + std::to_string(who.wave) + ", " +
                                                   secondsText(world.tick - who.since) + " ago"}});
    } else if (who.defender) {
        actor.record = "defenders/" + all.idOf(who.defender);
    } else if (world.here()) {
        actor.record = "levels/" + all.idOf(world.here());
    }
    if (who.elite) {
        lines.push_back({"Elite", world[who.elite].name, "elites/" + all.idOf(who.elite)});
    }
    if (const sim::Kit* kit = sim::findKit(world, row); kit != nullptr && !kit->holdings.empty()) {
        lines.push_back(holdingsOf(world, *kit));
    }
    if (!who.isWall) {
        lines.push_back(statsOf(world, row));
    }
    return actor;
}

Detail describePlace(const World& world) {
    constexpr std::array phases = {"waiting", "announcement", "combat",
                                   "clear",   "shop",         "aftermath"};
    const content::Content& all = *world.content;
    const std::string mode = "modes/" + all.idOf(world.mode);
    Detail place{world.place().name,
                 {},
                 world.here() ? "levels/" + all.idOf(world.here()) : mode,
                 {{"Mode", world.rules().name, mode},
                  {"Seed", std::to_string(world.seed)},
                  {"Tick", std::to_string(world.tick)},
                  {"Wave", std::to_string(world.wave.number) + ", " +
                               phases.at(static_cast<std::size_t>(world.wave.phase))},
                  {"Enemies", std::to_string(world.livingEnemies)},
                  {"Skipped spawns", std::to_string(world.wave.skipped)}}};
    if (world.rules().director.enabled) {
        constexpr std::array moods = {"build-up", "peak", "rest"};
        place.children.push_back(
            {"Director", std::string(moods.at(static_cast<std::size_t>(world.director.phase))) +
                             ", stress " + brief(world.director.stress)});
    }
    for (const sim::QuestState& state : world.quests) {
        place.children.push_back({world[state.quest].title, state.complete ? "complete" : "active",
                                  "quests/" + all.idOf(state.quest)});
    }
    for (const std::string& flag : world.flags) {
        place.children.push_back({"Flag", flag});
    }
    return place;
}

Detail describeEntity(const World& world, const sim::PlacedEntity& placed) {
    constexpr std::array roles = {"Marker", "Player start", "Spawn point", "Spawn zone",
                                  "Enemy",  "Hazard",       "NPC",         "Chest",
                                  "Pickup", "Exit",         "Gate",        "Trigger area",
                                  "Lane",   "Wall",         "Post",        "Room door"};
    static_assert(roles.size() == std::variant_size_v<content::RoleDef>);
    Detail entity = {placed.entity->name.empty()
                         ? placed.entity->id.value_or(roles.at(placed.entity->role.index()))
                         : placed.entity->name,
                     {},
                     describePlace(world).record,
                     {{"Position", spotText(placed.area.centre())},
                      {"Used up", sim::isSpent(world, placed) ? "yes" : "no"}}};
    if (const auto* role = placed.as<content::NpcRoleDef>()) {
        entity.label = world[role->npc].name;
        entity.record = "npcs/" + world.content->idOf(role->npc);
        entity.children.pop_back();
    }
    return entity;
}

} // namespace

Detail describe(const World& world, const sim::Projectile& shot) {
    return {world[shot.weapon].name,
            {},
            "weapons/" + world.content->idOf(shot.weapon),
            {seenNow(world),
             {"Damage", brief(shot.damage)},
             {"Speed", brief(length(shot.velocity))},
             {"Hits left", std::to_string(shot.hitsLeft)},
             {"Ends in", secondsText(shot.ticksLeft)}}};
}

Detail describe(const World& world, const sim::Pickup& pickup) {
    constexpr std::array kinds = {"Gold", "Health orb", "Chest", "XP orb", "Item"};
    return {pickup.item ? world[pickup.item].name : kinds.at(static_cast<std::size_t>(pickup.kind)),
            {},
            pickup.item ? "items/" + world.content->idOf(pickup.item) : "",
            {seenNow(world),
             {"Position", spotText(pickup.position)},
             {"Amount", brief(pickup.amount)}}};
}

Detail describe(const World& world, const sim::Hazard& hazard) {
    constexpr std::array teams = {"players", "enemies", "nobody"};
    return {world[hazard.type].name,
            {},
            "hazards/" + world.content->idOf(hazard.type),
            {seenNow(world),
             {"Position", spotText(hazard.position)},
             {"Age", secondsText(world.tick - hazard.since)},
             {"Spares", teams.at(static_cast<std::size_t>(hazard.team))}}};
}

Row pickedRow(const World& world, const Pick& pick) {
    // In the past its handle may not have been made yet.
    return pick.actor.index >= 0 && pick.actor.index < std::ssize(world.handles.slots)
               ? sim::rowOf(world, pick.actor)
               : sim::nobody;
}

Detail describe(const World& world, const Pick& pick) {
    if (pick.glimpse) {
        return *pick.glimpse;
    }
    if (pick.actor.index >= 0) {
        const Row row = pickedRow(world, pick);
        return row != sim::nobody ? describeActor(world, row) : Detail{"Not there at this moment"};
    }
    const auto placed = std::ranges::find(world.map.entities, pick.entity, &sim::PlacedEntity::key);
    return placed != world.map.entities.end() ? describeEntity(world, *placed)
                                              : describePlace(world);
}

std::string nameOf(const content::Content& all, sim::Source source) {
    return sim::visitSource(all, source, [](const auto& def) { return def.name; });
}

std::string nameOf(const World& world, Row row) {
    const sim::Identity& who = world.actors.identity[row];
    if (who.player >= 0) {
        return "Player " + std::to_string(who.player + 1);
    }
    if (who.isWall) {
        return "The wall";
    }
    return who.enemy ? world[who.enemy].name : world[who.defender].name;
}

std::string behaviorOf(const World& world, Row row) {
    constexpr std::array phases = {"", "warning", "charging", "recovering"};
    const sim::Kit* kit = sim::findKit(world, row);
    if (world.actors.identity[row].wakeRange > 0 || sim::isStunned(world, row)) {
        return sim::isStunned(world, row) ? "stunned" : "asleep";
    }
    if (const auto phase = kit != nullptr ? std::max(kit->attack.phase, kit->charge.phase)
                                          : sim::ChargePhase::Walking;
        phase != sim::ChargePhase::Walking) {
        return phases.at(static_cast<std::size_t>(phase));
    }
    if (world.actors.approach[row] <= 0) {
        return world.actors.approach[row] < 0 ? "backing off" : "holding";
    }
    return world.actors.identity[row].lane >= 0 ? "marching" : "chasing";
}

} // namespace playbench::replay
