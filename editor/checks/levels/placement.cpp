#include "editor/checks/levels/cell_set.h"
#include "editor/checks/levels/level_checks.h"
#include "editor/checks/survey/topics.h"
#include "editor/levels/entity_edits.h"
#include "editor/levels/world_map.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

bool isOneOf(const Entity& entity, std::initializer_list<std::string_view> kinds) {
    return std::ranges::count(kinds, entity.kind) != 0;
}

std::string describe(const Entity& entity) {
    std::string kind = entity.kind == "npc" ? "NPC" : entity.kind;
    std::ranges::replace(kind, '_', ' ');
    const std::string name = textOf(*entity.value, "name");
    return name.empty() ? "This " + kind : "The " + kind + " " + inQuotes(name);
}

std::optional<std::string> modeThatPlays(const InspectedLevel& subject) {
    for (const RecordKey& user : subject.record.usersOf(subject.level.key)) {
        const Json* mode = user.type == "modes" ? subject.record.valueOf(user) : nullptr;
        if (mode != nullptr && textOf(*mode, "level") == subject.level.key.id) {
            return user.id;
        }
    }
    return std::nullopt;
}

/// The walls as play has them. A start room has none, and a room's doors open theirs.
sim::Solids solidsInPlay(const InspectedLevel& subject, bool isEntered) {
    const Level& level = subject.level;
    Inspection& record = subject.record;
    if (!isEntered && record.holds(about(Topic::IsStartRoom, level.key))) {
        return {level.size.x, level.size.y};
    }
    sim::Solids solids = level.solids(subject.tilesets);
    subject.forEachEntity([&](const Entity& entity, const std::string& /*pointer*/) {
        const Cell cell = level.cellAt(entity.area.centre());
        if (!isEntered && entity.kind == "room_door" && solids.holds(cell)) {
            solids.set(cell, false);
        }
    });
    return solids;
}

/// The regions in which players arrive. Empty if that is not known.
std::set<int> regionsOfPlayers(const InspectedLevel& subject, const sim::Walls& walls) {
    // Finding the way out of a wall may search the whole level.
    constexpr int mostInWalls = 16;
    std::set<int> regions;
    int inWalls = 0;
    const auto arriveAt = [&](Vec2 spot) {
        if (walls.regionAt(spot) != 0 || ++inWalls <= mostInWalls) {
            regions.insert(walls.regionAt(walls.nearestOpen(spot)));
        }
    };
    const bool usesDoors = subject.record.holds(about(Topic::IsRoom, subject.level.key)) ||
                           !subject.record.holds(about(Topic::Entered, subject.level.key));
    const Entity* start = findArrival(subject.level, "");
    subject.forEachEntity([&](const Entity& entity, const std::string& /*pointer*/) {
        if (&entity == start || entity.kind == "spawn_point" ||
            (usesDoors && entity.kind == "room_door") ||
            (entity.kind == "player_start" && !textOf(*entity.value, "name").empty())) {
            arriveAt(entity.area.centre());
        }
    });
    if (start == nullptr && subject.record.holds(about(Topic::EnteredAtStart, subject.level.key))) {
        arriveAt(subject.level.pixelSize() * 0.5F);
    }
    return inWalls <= mostInWalls ? regions : std::set<int>();
}

bool mustBeWalkedTo(const Entity& entity) {
    return isOneOf(entity, {"exit", "chest", "npc", "trigger_area"}) ||
           (entity.kind == "pickup" && !entity.roleText("item").empty());
}

} // namespace

void checkPlayerStart(const InspectedLevel& subject) {
    const Level& level = subject.level;
    const auto mode = findArrival(level, "") == nullptr ? modeThatPlays(subject) : std::nullopt;
    if (!mode) {
        return;
    }
    const sim::Walls walls(level.solids(subject.tilesets), level.cellSize);
    const Json start = withArea({{"role", {{"kind", "player_start"}}}},
                                {walls.nearestOpen(level.pixelSize() * 0.5F)});
    const auto layer = std::ranges::find(level.layers, Layer::Kind::Entities, &Layer::kind);
    Fix fix = {"Add one at the centre", Fix::Kind::Append, level.key,
               layerPointer(static_cast<int>(layer - level.layers.begin())) + "/entities",
               start.dump()};
    if (layer == level.layers.end()) {
        fix.pointer = "/layers";
        fix.text =
            Json{{"kind", "entities"}, {"name", "Entities"}, {"entities", Json::array({start})}}
                .dump();
    }
    subject.record.warning(
        "no-player-start", "",
        "The mode " + inQuotes(*mode) +
            " plays this level, which has no player start. Players begin at its centre.",
        fix);
}

void checkPlacement(const InspectedLevel& subject) {
    const Level& level = subject.level;
    if (std::ranges::all_of(level.layers,
                            [](const Layer& layer) { return layer.entities.empty(); })) {
        return;
    }
    const sim::Solids solids =
        solidsInPlay(subject, subject.record.holds(about(Topic::Entered, level.key)));
    const sim::Walls walls(solids, level.cellSize);
    const std::set<int> regions = regionsOfPlayers(subject, walls);
    const auto isOpen = [&](Cell cell) { return !solids.isSolid(cell); };
    CellSet inside(level, [&](Cell cell) { return solids.holds(cell); });
    CellSet open(level, isOpen);
    CellSet reached(
        level, [&](Cell cell) { return isOpen(cell) && regions.contains(walls.regionOf(cell)); });
    subject.forEachEntity([&](const Entity& entity, const std::string& pointer) {
        const bool standsOnItsCentre =
            isOneOf(entity, {"player_start", "spawn_point", "enemy", "hazard", "npc", "pickup"});
        if (entity.kind != "marker" && !inside.meets(entity)) {
            subject.record.warning("outside-level", pointer,
                                   describe(entity) + " lies outside the level.");
        } else if (standsOnItsCentre
                       ? !isOpen(level.cellAt(entity.area.centre()))
                       : isOneOf(entity, {"chest", "exit", "spawn_zone", "trigger_area"}) &&
                             !open.meets(entity)) {
            subject.record.warning("inside-wall", pointer,
                                   describe(entity) + " lies inside a wall.");
        } else if (mustBeWalkedTo(entity) && !regions.empty() && !reached.meets(entity)) {
            subject.record.warning("unreachable", pointer,
                                   describe(entity) +
                                       " cannot be walked to from where players arrive.");
        }
    });
}

} // namespace playbench::editor
