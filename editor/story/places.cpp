#include "editor/story/places.h"

#include "runtime/sim/generators/floor.h"
#include "runtime/sim/levels/placed.h"

#include <set>

namespace playbench::editor::story {

namespace {

using Level = content::Ref<content::LevelDef>;

std::set<int> regionsAround(const sim::Stage& stage, const content::LevelDef& level,
                            const sim::Placed& placed) {
    const sim::Walls& walls = stage.walls;
    const bool isGate = placed.as<content::GateDef>() != nullptr;
    if (walls.isEmpty() || (placed.area.isPoint() && !isGate)) {
        return {walls.regionAt(walls.nearestOpen(placed.area.centre()))};
    }
    std::set<int> regions;
    for (const sim::Cell cell : sim::cellsOfGate(placed.area, level)) {
        regions.insert(walls.regionOf(cell));
        for (const sim::Cell way : sim::fourWays) {
            regions.insert(isGate ? walls.regionOf(cell + way) : 0);
        }
    }
    regions.erase(0);
    return regions;
}

} // namespace

Places::Places(const content::Content& all, const content::ModeDef& mode) {
    std::map<int, sim::Stage> stages;
    std::vector<Level> found;
    std::map<std::pair<int, int>, int> byRegion;
    const auto placeOf = [&](Level level, int region) {
        const auto [entry, isNew] = byRegion.try_emplace({level.slot, region}, levels.size());
        if (isNew) {
            levels.push_back(level);
        }
        return entry->second;
    };
    const auto arrivalIn = [&](Level level, const std::string& spawn) {
        sim::Stage& stage = stages[level.slot];
        if (stage.update(all, level, {})) {
            found.push_back(level);
        }
        const sim::Placed* point = sim::findStart(stage, spawn);
        const Vec2 cell = sim::cellSizeOf(all[level]);
        const Vec2 centre = {cell.x * static_cast<float>(all[level].width) / 2,
                             cell.y * static_cast<float>(all[level].height) / 2};
        return placeOf(level, stage.walls.regionAt(stage.walls.nearestOpen(
                                  point != nullptr ? point->area.centre() : centre)));
    };
    start = mode.level ? arrivalIn(*mode.level, "") : 0;
    for (const content::FloorDef& floor : mode.floors) {
        for (const sim::Room& room : sim::roomsFor(all, all[floor.generator])) {
            const Vec2 cell = sim::cellSizeOf(all[room.level]);
            const int place = arrivalIn(room.level, "");
            const sim::Walls& walls = stages[room.level.slot].walls;
            const sim::Cell door = room.doors.empty() ? sim::Cell() : room.doors.front();
            const Vec2 entrance = {static_cast<float>(door.x) * cell.x,
                                   static_cast<float>(door.y) * cell.y};
            rooms.insert(room.isStart
                             ? place
                             : placeOf(room.level,
                                       walls.regionAt(walls.nearestOpen(entrance + cell * 0.5F))));
        }
    }
    if (levels.empty()) {
        // Bare floors.
        levels.emplace_back();
    }
    // The list grows as exits are followed.
    for (std::size_t next = 0; next != found.size();) {
        const Level level = found[next++];
        const sim::Stage& stage = stages[level.slot];
        std::size_t index = 0;
        forEachPlaced(
            all[level], [&](const content::EntityDef& entity, const std::string& pointer) {
                Thing thing{&entity, level, {{"levels", all.idOf(level)}, pointer}};
                for (const int region : regionsAround(stage, all[level], stage.entities[index++])) {
                    thing.places.push_back(placeOf(level, region));
                }
                if (const auto* exit = std::get_if<content::ExitDef>(&entity.role);
                    exit != nullptr && exit->level) {
                    thing.leadsTo = arrivalIn(*exit->level, exit->spawn);
                }
                things.push_back(std::move(thing));
            });
    }
}

} // namespace playbench::editor::story
