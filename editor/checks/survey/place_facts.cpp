#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

void addEntrance(Facts& facts, const RecordKey& level, const std::string& spawn, Atom when) {
    facts.add(about(Topic::Entered, level), when);
    facts.add(about(Topic::EnteredAtStart, level), spawn.empty() ? always : never);
}

/// A chest, from the fields `loot` and `choices` of a level's chest or of a floor.
void addChestLoot(Facts& facts, const Json& chest, Atom when) {
    const RecordKey table = {"loot_tables", textOf(chest, "loot")};
    if (!table.id.empty()) {
        facts.add(
            about(numberAt(&chest, "/choices") > 0 ? Topic::OffersChoice : Topic::Drops, table),
            when);
    }
}

void addSystems(const Surveyed& mode) {
    const Json* value = &mode.value;
    const bool hasFloors = !listAt(value, "/floors").empty();
    const bool hasBag = numberAt(value, "/player/inventory_slots") > 0;
    const bool hasProfile = isSetAt(value, "/profile/enabled");
    for (const auto& [system, isOn] :
         {std::pair{Topic::Waves, !textAt(value, "/wave_table").empty()},
          {Topic::SecondWave, isSetAt(value, "/waves/endless") || hasFloors},
          {Topic::Floors, hasFloors},
          {Topic::Travel, hasFloors},
          {Topic::WallsDefended, isSetAt(value, "/defense/walls")},
          {Topic::Dashes,
           numberAt(value, "/dash/duration") > 0 && isSetAt(value, "/player/has_body") &&
               numberAt(value, "/dash/energy") <= numberAt(value, "/player/max_energy")},
          {Topic::Bag, hasBag},
          {Topic::Equipping, hasBag || hasProfile || isSetAt(value, "/pickups/equips")},
          {Topic::Profile, hasProfile},
          {Topic::Synergies, isSetAt(value, "/synergies")},
          {Topic::TwoWeapons, numberAt(value, "/level_ups/weapon_slots") != 1}}) {
        mode.facts.add(about(system), isOn ? appears(mode.key) : never);
    }
    mode.facts.add(about(Topic::EvolutionDelivery), appears(mode.key),
                   textAt(value, "/evolutions/delivery") == "chest" ? about(Topic::ChestDrops)
                                                                    : always);
}

void addPools(const Surveyed& mode) {
    Facts& facts = mode.facts;
    const Atom isPlayed = appears(mode.key);
    const auto list = [&](const std::string& type, std::string_view pointer, Atom needs) {
        facts.list(type, listAt(&mode.value, pointer), facts.both(isPlayed, needs));
    };
    list("characters", "/characters", always);
    list("elites", "/waves/elites", about(Topic::EliteRolls));
    list("hazards", "/waves/hazards", about(Topic::WaveHazards));
    list("upgrades", "/level_ups/upgrades",
         numberAt(&mode.value, "/level_ups/choices") > 0 ? always : never);
    list("evolutions", "/evolutions/recipes", always);
    list("skills", "/profile/skills", about(Topic::Profile));
}

void addCampAndLoadout(const Surveyed& mode) {
    Facts& facts = mode.facts;
    const Atom isPlayed = appears(mode.key);
    const Atom hasCamp = facts.both(isPlayed, about(Topic::Profile));
    for (const RecordKey& item : mode.allNamed("items", "/profile/armory")) {
        facts.give(item, Holder::Player, hasCamp);
    }
    const Atom loadout = about(Topic::Group, "loadout");
    const std::vector<RecordKey> open = mode.allNamed("weapons", "/loadout/weapons");
    for (const RecordKey& weapon : open) {
        facts.give(weapon, Holder::Player, isPlayed, 1, loadout);
    }
    for (const RecordKey& weapon : mode.allNamed("weapons", "/loadout/locked_weapons")) {
        facts.add(about(Topic::Locked, weapon), isPlayed);
        const Atom isUnlocked = facts.inAnyMode(about(Topic::Unlocked, weapon));
        facts.give(weapon, Holder::Player, open.empty() ? never : facts.both(hasCamp, isUnlocked),
                   1, loadout);
    }
}

void addMode(const Surveyed& mode) {
    Facts& facts = mode.facts;
    const Atom isPlayed = appears(mode.key);
    const RecordKey table = mode.named("wave_tables", "/wave_table");
    facts.names.emplace_back(about(Topic::ModeIds), mode.key.id);
    if (numberAt(&mode.value, "/player/most_players") <= 1) {
        facts.names.emplace_back(about(Topic::SoloModes), mode.key.id);
    }
    for (const RecordKey& character : mode.allNamed("characters", "/characters")) {
        facts.names.emplace_back(about(Topic::Cast, mode.key.id), character.id);
    }
    addSystems(mode);
    addPools(mode);
    addCampAndLoadout(mode);
    addEntrance(facts, mode.named("levels", "/level"), "", isPlayed);
    facts.add(appears(table), isPlayed);
    if (isSetAt(&mode.value, "/waves/endless") || !listAt(&mode.value, "/floors").empty()) {
        facts.add(about(Topic::PlayedEndlessly, table), isPlayed);
    }
    facts.add(appears(mode.named("shops", "/shop")), facts.both(isPlayed, about(Topic::Waves)),
              about(Topic::SecondWave));
    for (const Json& floor : listAt(&mode.value, "/floors")) {
        facts.add(appears({"generators", textOf(floor, "generator")}), isPlayed);
        facts.add(appears({"shops", textOf(floor, "shop")}), isPlayed);
        facts.add(about(Topic::PostsGuards, table),
                  numberAt(&floor, "/guards") > 0 ? isPlayed : never);
        addChestLoot(facts, floor, numberAt(&floor, "/chests") > 0 ? isPlayed : never);
        for (const Json& boss : listAt(&floor, "/bosses")) {
            facts.add(appears({"enemies", textAt(&boss, "")}), isPlayed);
        }
    }
}

/// What a row and the rules of a wave table have in common. Returns when its weights are used.
Atom addSpawning(const Surveyed& table, const Json& wave, Atom when) {
    Facts& facts = table.facts;
    const bool spawns = mayBePositive(&wave, "/max_alive") &&
                        (mayBePositive(&wave, "/group_size") || mayBePositive(&wave, "/min_alive"));
    facts.add(about(Topic::EliteRolls),
              spawns && mayBePositive(&wave, "/elite_chance") ? when : never);
    facts.add(about(Topic::WaveHazards), mayBePositive(&wave, "/hazards") ? when : never);
    return spawns ? when : facts.both(when, about(Topic::PostsGuards, table.key));
}

void addWaveRules(const Surveyed& table, const Json& rules, std::size_t rows) {
    Facts& facts = table.facts;
    const Atom isPlayed = appears(table.key);
    const auto reaches = [&](double wave) {
        return std::max(wave, static_cast<double>(rows + 1)) <= numberAt(&rules, "/last_wave")
                   ? isPlayed
                   : about(Topic::PlayedEndlessly, table.key);
    };
    const Atom draws = addSpawning(table, rules, reaches(1));
    for (const Json& member : listAt(&rules, "/members")) {
        facts.add(appears({"enemies", textOf(member, "enemy")}),
                  mayBePositive(&member, "/weight") ? draws : never,
                  reaches(numberAt(&member, "/from_wave")));
    }
    for (const Json& boss : listAt(&rules, "/boss_rules")) {
        const double first = numberAt(&boss, "/from_wave");
        const bool comes = first > static_cast<double>(rows) || numberAt(&boss, "/every") > 0;
        facts.add(appears({"enemies", textOf(boss, "enemy")}), comes ? reaches(first) : never);
    }
}

void addWaveTable(const Surveyed& table) {
    Facts& facts = table.facts;
    const Atom isPlayed = appears(table.key);
    const Json& rows = listAt(&table.value, "/waves");
    for (const Json& row : rows) {
        const Atom draws = addSpawning(table, row, isPlayed);
        for (const auto& weight : membersAt(&row, "/enemy_weights").items()) {
            facts.add(appears({"enemies", weight.key()}),
                      mayBePositive(&weight.value(), "") ? draws : never);
        }
        for (const Json& boss : listAt(&row, "/bosses")) {
            facts.add(appears({"enemies", textAt(&boss, "")}), isPlayed);
        }
    }
    if (const Json* rules = findChild(table.value, "rules")) {
        addWaveRules(table, *rules, rows.size());
    }
    if (rows.size() > 1 || numberAt(&table.value, "/rules/last_wave") > 1) {
        facts.add(about(Topic::SecondWave), isPlayed);
    }
}

/// Odds are left aside: a tier that has run out is replaced by any other.
void addShop(const Surveyed& shop) {
    const std::vector<RecordKey> items = shop.allNamed("items", "/items");
    for (const RecordKey& tier : shop.allNamed("tiers", "/tiers")) {
        shop.facts.add(about(items.empty() ? Topic::FullyShelved : Topic::Shelved, tier),
                       appears(shop.key));
    }
    for (const RecordKey& item : items) {
        shop.facts.add(about(Topic::Listed, item), appears(shop.key));
    }
}

void addGenerator(const Surveyed& generator) {
    Facts& facts = generator.facts;
    const Json* value = &generator.value;
    const Atom digs = appears(generator.key);
    facts.add(digs, outside);
    const RecordKey start = generator.named("levels", "/start_room");
    facts.add(about(Topic::IsRoom, start), digs);
    facts.add(about(Topic::IsStartRoom, start), digs);
    // A part is shorter than two of the smallest. A room keeps a cell from the part's edges, and a
    // part a cell from the floor's.
    const double side =
        std::min(2 * numberAt(value, "/method/smallest_part") - 3,
                 std::max(numberAt(value, "/width"), numberAt(value, "/height")) - 4);
    for (const Json& entry : listAt(value, "/method/room_tags")) {
        const std::string tag = textAt(&entry, "");
        facts.names.emplace_back(about(Topic::Pickers, tag), generator.key.id);
        facts.add(about(Topic::RoomTag, tag),
                  numberAt(value, "/method/room_chance") > 0 ? digs : never);
        facts.supplies.push_back(
            {.total = about(Topic::RoomSide, tag), .group = about(Topic::Group), .amount = side});
    }
}

void addPlacedItem(const Surveyed& level, const Json& role) {
    const RecordKey item = {"items", textOf(role, "item")};
    level.facts.give(item, Holder::Player, appears(level.key), 1);
    // A room can come any number of times.
    level.facts.give(item, Holder::Player, about(Topic::IsRoom, level.key));
}

void addEntity(const Surveyed& level, const Json& entity, const Json& role) {
    Facts& facts = level.facts;
    const Atom isHere = appears(level.key);
    const std::string kind = textOf(role, "kind");
    if (kind == "enemy") {
        facts.add(appears({"enemies", textOf(role, "enemy")}), isHere);
        facts.add(appears({"elites", textOf(role, "elite")}), isHere);
    } else if (kind == "hazard" || kind == "npc") {
        facts.add(appears({kind + "s", textOf(role, kind)}), isHere);
    } else if (kind == "chest" || kind == "pickup") {
        addPlacedItem(level, role);
        addChestLoot(facts, role, isHere);
    } else if (kind == "exit" && role.contains("level")) {
        addEntrance(facts, {"levels", textOf(role, "level")}, textOf(role, "spawn"), isHere);
        facts.add(about(Topic::Travel), isHere);
    } else if (kind == "exit") {
        facts.add(about(Topic::WayDown), about(Topic::Entered, level.key));
    } else if (kind == "lane" || kind == "wall") {
        facts.add(about(kind == "lane" ? Topic::Lanes : Topic::WallsPlaced), isHere);
    } else if ((kind == "spawn_point" || kind == "player_start") &&
               !textOf(entity, "name").empty()) {
        facts.names.emplace_back(about(Topic::Arrivals, level.key), textOf(entity, "name"));
    }
}

void addLevel(const Surveyed& level) {
    Facts& facts = level.facts;
    facts.add(appears(level.key), about(Topic::Entered, level.key));
    facts.add(appears(level.key), about(Topic::IsRoom, level.key));
    bool hasDoor = false;
    for (const Json& layer : listAt(&level.value, "/layers")) {
        for (const Json& entity : listAt(&layer, "/entities")) {
            if (const Json* role = findChild(entity, "role")) {
                addEntity(level, entity, *role);
                hasDoor = hasDoor || textOf(*role, "kind") == "room_door";
            }
        }
    }
    for (const Json& entry : listAt(&level.value, "/tags")) {
        const std::string tag = textAt(&entry, "");
        facts.add(about(Topic::Needed, level.key), about(Topic::RoomTag, tag));
        if (hasDoor && numberAt(&level.value, "/weight") > 0) {
            facts.add(about(Topic::IsRoom, level.key), about(Topic::RoomTag, tag));
            facts.names.emplace_back(about(Topic::Rooms, tag), level.key.id);
        }
    }
}

/// The team's own game may have any system.
void addProject(const Surveyed& project) {
    for (const Topic system : {Topic::Waves, Topic::Floors, Topic::Travel, Topic::WallsDefended,
                               Topic::Dashes, Topic::Bag, Topic::Equipping}) {
        project.facts.add(about(system), outside);
    }
}

} // namespace

void addPlaceFacts(const Surveyed& record) {
    static const std::map<std::string, void (*)(const Surveyed&)> byType = {
        {"modes", addMode},           {"wave_tables", addWaveTable}, {"shops", addShop},
        {"generators", addGenerator}, {"levels", addLevel},          {"project", addProject}};
    if (const auto found = byType.find(record.key.type); found != byType.end()) {
        found->second(record);
    }
}

} // namespace playbench::editor
