#include "editor/checks/levels/level_checks.h"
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

/// Whether any cell that the entity covers passes the test.
template <class Test>
bool coversAny(const Level& level, const Entity& entity, Test test) {
    if (test(level.cellAt(entity.area.centre()))) {
        return true;
    }
    const auto [least, greatest] = extentOf({entity});
    const Vec2 inset = {0.01F, 0.01F};
    const float reach = std::min(level.cellSize.x, level.cellSize.y) * 0.49F;
    return !entity.area.isPoint() &&
           std::ranges::any_of(
               CellBox::spanning(level.cellAt(least + inset), level.cellAt(greatest - inset))
                   .within(level.bounds())
                   .cells(),
               [&](Cell cell) {
                   return test(cell) &&
                          entity.area.touches(level.cornerOf(cell) + level.cellSize * 0.5F, reach);
               });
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

std::set<int> regionsOfPlayers(const InspectedLevel& subject, const sim::Walls& walls) {
    std::set<int> regions;
    const Entity* start = findArrival(subject.level, "");
    subject.forEachEntity([&](const Entity& entity, const std::string& /*pointer*/) {
        if (&entity == start || entity.kind == "spawn_point" ||
            (entity.kind == "player_start" && !textOf(*entity.value, "name").empty())) {
            regions.insert(walls.regionAt(walls.nearestOpen(entity.area.centre())));
        }
    });
    if (start == nullptr && modeThatPlays(subject)) {
        regions.insert(walls.regionAt(walls.nearestOpen(subject.level.pixelSize() * 0.5F)));
    }
    return regions;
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
    const sim::Solids solids = level.solids(subject.tilesets);
    const sim::Walls walls(solids, level.cellSize);
    const std::set<int> regions = regionsOfPlayers(subject, walls);
    const auto isInside = [&](Cell cell) { return solids.holds(cell); };
    const auto isOpen = [&](Cell cell) { return !solids.isSolid(cell); };
    const auto isReached = [&](Cell cell) {
        return isOpen(cell) && regions.contains(walls.regionOf(cell));
    };
    subject.forEachEntity([&](const Entity& entity, const std::string& pointer) {
        const bool standsOnItsCentre =
            isOneOf(entity, {"player_start", "spawn_point", "enemy", "hazard", "npc", "pickup"});
        if (entity.kind != "marker" && !coversAny(level, entity, isInside)) {
            subject.record.warning("outside-level", pointer,
                                   describe(entity) + " lies outside the level.");
        } else if (standsOnItsCentre
                       ? !isOpen(level.cellAt(entity.area.centre()))
                       : isOneOf(entity, {"chest", "exit", "spawn_zone", "trigger_area"}) &&
                             !coversAny(level, entity, isOpen)) {
            subject.record.warning("inside-wall", pointer,
                                   describe(entity) + " lies inside a wall.");
        } else if (isOneOf(entity, {"exit", "chest", "npc"}) && !regions.empty() &&
                   !coversAny(level, entity, isReached)) {
            subject.record.warning("unreachable", pointer,
                                   describe(entity) +
                                       " cannot be walked to from where players arrive.");
        }
    });
}

} // namespace playbench::editor
