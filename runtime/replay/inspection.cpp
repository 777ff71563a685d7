#include "runtime/replay/inspection.h"

#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"
#include "runtime/replay/labels.h"
#include "runtime/sim/api/questions/inspection.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>
#include <array>

namespace playbench::replay {

namespace {

using sim::Row;
using sim::Simulation;

std::string recordOf(const content::Content& all, sim::Source source) {
    return std::string(sim::typeOf(source.kind)) + "/" + sim::idOf(all, source);
}

std::string spotText(Vec2 spot) {
    return brief(spot.x) + ", " + brief(spot.y);
}

std::string secondsText(int ticks) {
    return brief(secondsFor(ticks)) + " s";
}

Detail seenNow(const sim::Frame& frame) {
    return {"Seen at tick", std::to_string(frame.tick)};
}

Detail statsOf(const Simulation& simulation, Row row) {
    const content::Content& all = *simulation.content();
    Detail stats{"Stats"};
    for (int slot = 0; slot < all.slotCount<content::StatDef>(); ++slot) {
        const content::Ref<content::StatDef> stat{slot};
        const sim::StatExplanation parts = sim::explainStat(simulation, row, stat);
        if (parts.value == 0 && parts.contributions.empty()) {
            continue;
        }
        Detail line{all[stat].name,
                    brief(parts.value),
                    all.exists(stat) ? "stats/" + all.idOf(stat) : "",
                    {{"Base", brief(parts.base)}}};
        for (const auto& [source, operation, value] : parts.contributions) {
            const std::string sign =
                operation == content::Operation::Multiply ? "×" : (value < 0 ? "" : "+");
            line.children.push_back(
                {nameOf(all, source),
                 sign + (operation == content::Operation::Percent ? percent(value) : brief(value)),
                 recordOf(all, source)});
        }
        stats.children.push_back(std::move(line));
    }
    return stats;
}

Detail holdingsOf(const content::Content& all, const sim::ActorDetails& details) {
    Detail holdings{"Holds"};
    for (const sim::HoldingDetails& held : details.holdings) {
        const bool isStatus = held.source.kind == sim::SourceKind::Status;
        std::string state =
            (isStatus || held.source.kind == sim::SourceKind::Item ? "×" : "level ") +
            std::to_string(held.level) + (held.isWorn ? ", worn" : "");
        if (held.ticksLeft > 0) {
            state += (isStatus ? ", ends in " : ", ready in ") + secondsText(held.ticksLeft);
        }
        holdings.children.push_back({nameOf(all, held.source), state, recordOf(all, held.source)});
    }
    return holdings;
}

Detail describeActor(const Simulation& simulation, Row row) {
    const sim::Frame& frame = simulation.frame();
    const content::Content& all = *frame.content;
    const sim::Bodies& bodies = frame.bodies;
    const sim::ActorDetails details = sim::inspectActor(simulation, row);
    Detail actor{nameOf(simulation, row),
                 {},
                 {},
                 {{"Health", brief(bodies.health[row]) + " of " + brief(bodies.maxHealth[row])},
                  {"Position", spotText(bodies.position(row))},
                  {"Radius", brief(bodies.radius[row])}}};
    std::vector<Detail>& lines = actor.children;
    if (bodies.player[row] >= 0) {
        const sim::PlayerView& player = frame.players[bodies.player[row]];
        actor.record = "characters/" + all.idOf(player.character);
        lines.insert(lines.end(), {{"Level", std::to_string(player.level)},
                                   {"XP", brief(player.xp)},
                                   {"Gold", std::to_string(player.gold)},
                                   {"Kills", std::to_string(player.kills)}});
    } else if (bodies.enemy[row]) {
        actor.record = "enemies/" + all.idOf(bodies.enemy[row]);
        lines.insert(lines.end(),
                     {{"Behavior", labelOf(details.activity)},
                      {"Spawned", "wave " + std::to_string(details.spawnWave) + ", " +
                                      secondsText(frame.tick - bodies.since[row]) + " ago"}});
    } else if (bodies.defender[row]) {
        actor.record = "defenders/" + all.idOf(bodies.defender[row]);
    } else if (frame.level.record) {
        actor.record = "levels/" + all.idOf(frame.level.record);
    }
    if (const auto elite = bodies.elite[row]) {
        lines.push_back({"Elite", all[elite].name, "elites/" + all.idOf(elite)});
    }
    if (!details.holdings.empty()) {
        lines.push_back(holdingsOf(all, details));
    }
    if (!bodies.isWall[row]) {
        lines.push_back(statsOf(simulation, row));
    }
    return actor;
}

Detail describeLevel(const Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const content::Content& all = *frame.content;
    const std::string mode = "modes/" + all.idOf(frame.mode);
    Detail level{frame.level.def->name,
                 {},
                 frame.level.record ? "levels/" + all.idOf(frame.level.record) : mode,
                 {{"Mode", frame.rules().name, mode},
                  {"Seed", std::to_string(frame.seed)},
                  {"Tick", std::to_string(frame.tick)},
                  {"Wave", std::to_string(frame.wave.number) + ", " + labelOf(frame.wave.phase)},
                  {"Enemies", std::to_string(frame.livingEnemies)},
                  {"Skipped spawns", std::to_string(frame.wave.skipped)}}};
    if (frame.rules().director.enabled) {
        const sim::DirectorState director = sim::inspectDirector(simulation);
        level.children.push_back(
            {"Director", labelOf(director.phase) + (", stress " + brief(director.stress))});
    }
    for (const auto& [quest, isComplete] : frame.quests) {
        level.children.push_back(
            {all[quest].title, isComplete ? "complete" : "active", "quests/" + all.idOf(quest)});
    }
    for (const std::string& flag : frame.flags) {
        level.children.push_back({"Flag", flag});
    }
    return level;
}

Detail describeEntity(const Simulation& simulation, const sim::PlacedEntity& placed) {
    const std::string kind(content::kindTitles<content::RoleDef>.at(placed.entity->role.index()));
    const content::Content& all = *simulation.content();
    Detail entity = {placed.entity->name.empty() ? placed.entity->id.value_or(kind)
                                                 : placed.entity->name,
                     {},
                     describeLevel(simulation).record,
                     {{"Position", spotText(placed.area.centre())},
                      {"Used up", sim::isSpent(simulation, placed) ? "yes" : "no"}}};
    if (const auto* role = placed.as<content::NpcRoleDef>()) {
        entity.label = all[role->npc].name;
        entity.record = "npcs/" + all.idOf(role->npc);
        entity.children.pop_back();
    }
    return entity;
}

} // namespace

Detail describe(const Simulation& simulation, const sim::ShotView& shot) {
    const sim::Frame& frame = simulation.frame();
    const sim::ShotDetails details =
        sim::inspectShot(simulation, static_cast<std::size_t>(&shot - frame.shots.data()));
    return {frame[shot.weapon].name,
            {},
            "weapons/" + frame.content->idOf(shot.weapon),
            {seenNow(frame),
             {"Damage", brief(details.damage)},
             {"Speed", brief(length(shot.velocity))},
             {"Hits left", std::to_string(details.hitsLeft)},
             {"Ends in", secondsText(details.ticksLeft)}}};
}

Detail describe(const Simulation& simulation, const sim::PickupView& pickup) {
    const sim::Frame& frame = simulation.frame();
    return {pickup.item ? frame[pickup.item].name : labelOf(pickup.kind),
            {},
            pickup.item ? "items/" + frame.content->idOf(pickup.item) : "",
            {seenNow(frame),
             {"Position", spotText(pickup.position)},
             {"Amount", brief(pickup.amount)}}};
}

Detail describe(const Simulation& simulation, const sim::HazardView& hazard) {
    const sim::Frame& frame = simulation.frame();
    return {frame[hazard.type].name,
            {},
            "hazards/" + frame.content->idOf(hazard.type),
            {seenNow(frame),
             {"Position", spotText(hazard.position)},
             {"Age", secondsText(frame.tick - hazard.since)},
             {"Spares", labelOf(hazard.team)}}};
}

Row pickedRow(const Simulation& simulation, const Pick& pick) {
    if (pick.actor.index < 0) {
        return sim::nobody;
    }
    // Not sim::rowOf: after a seek into the past, the handle may not have been issued yet.
    const sim::Bodies& bodies = simulation.frame().bodies;
    for (Row row = 0; row < bodies.count; ++row) {
        if (bodies.handle[row] == pick.actor) {
            return row;
        }
    }
    return sim::nobody;
}

Detail describe(const Simulation& simulation, const Pick& pick) {
    if (pick.description) {
        return *pick.description;
    }
    if (pick.actor.index >= 0) {
        const Row row = pickedRow(simulation, pick);
        return row != sim::nobody ? describeActor(simulation, row)
                                  : Detail{"Not there at this moment"};
    }
    const std::vector<sim::PlacedEntity>& entities = simulation.frame().level.map->entities;
    const auto placed = std::ranges::find(entities, pick.entity, &sim::PlacedEntity::key);
    return placed != entities.end() ? describeEntity(simulation, *placed)
                                    : describeLevel(simulation);
}

std::string nameOf(const content::Content& all, sim::Source source) {
    return sim::visitSource(all, source, [](const auto& def) { return def.name; });
}

std::string nameOf(const Simulation& simulation, Row row) {
    const sim::Frame& frame = simulation.frame();
    const sim::Bodies& bodies = frame.bodies;
    if (bodies.player[row] >= 0) {
        return "Player " + std::to_string(bodies.player[row] + 1);
    }
    if (bodies.isWall[row]) {
        return "The wall";
    }
    return bodies.enemy[row] ? frame[bodies.enemy[row]].name : frame[bodies.defender[row]].name;
}

std::string behaviorOf(const Simulation& simulation, Row row) {
    return labelOf(sim::inspectActor(simulation, row).activity);
}

} // namespace playbench::replay
