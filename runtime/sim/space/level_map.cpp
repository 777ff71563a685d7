#include "runtime/sim/api/map/level_map.h"

#include "runtime/base/hash.h"
#include "runtime/base/local_memory.h"

#include <algorithm>

namespace playbench::sim {

bool LevelMap::update(const content::Content& all, content::Ref<content::LevelDef> record,
                      std::span<const std::uint64_t> spent) {
    return update(all, all[record], all.idOf(record), spent);
}

bool LevelMap::update(const content::Content& all, const content::LevelDef& level,
                      const std::string& name, std::span<const std::uint64_t> spent) {
    LocalMemory memory;
    std::pmr::vector<const void*> wanted({&level}, &memory);
    for (const auto tileset : level.tilesets) {
        wanted.push_back(&all[tileset]);
    }
    const auto gatesIn = [&](const std::vector<PlacedEntity>& list) {
        std::pmr::vector<std::uint64_t> keys(&memory);
        for (const PlacedEntity& placed : list) {
            if (placed.as<content::GateDef>() != nullptr &&
                !std::ranges::binary_search(spent, placed.key)) {
                keys.push_back(placed.key);
            }
        }
        return keys;
    };
    if (std::ranges::equal(wanted, sources) &&
        std::ranges::equal(gatesIn(touchables), closedGates)) {
        return false;
    }
    const int next = revision + 1;
    *this = {};
    revision = next;
    sources.assign(wanted.begin(), wanted.end());
    if (level.layers.empty()) {
        return true;
    }
    forEachEntity(level, name, [&](const content::EntityDef& entity, const std::string& path) {
        const PlacedEntity& placed =
            entities.emplace_back(PlacedEntity{&entity, Area::of(entity), hashBytes(path)});
        if (placed.as<content::SpawnZoneDef>() != nullptr) {
            spawnZones.push_back(placed);
        } else if (placed.as<content::LaneDef>() != nullptr && placed.area.points.size() > 1) {
            lanes.push_back(placed);
        } else if (placed.as<content::WallDef>() != nullptr) {
            defendedWalls.push_back(placed);
        } else if (placed.as<content::ChestDef>() != nullptr ||
                   placed.as<content::TriggerAreaDef>() != nullptr ||
                   placed.as<content::ExitDef>() != nullptr ||
                   placed.as<content::GateDef>() != nullptr) {
            touchables.push_back(placed);
        }
    });
    std::ranges::copy(gatesIn(touchables), std::back_inserter(closedGates));
    Solids solids = solidsOf(all, level);
    for (const PlacedEntity& placed : touchables) {
        if (std::ranges::count(closedGates, placed.key) != 0) {
            for (const Cell cell : cellsOfGate(placed.area, level)) {
                solids.set(cell, true);
            }
        }
    }
    walls = Walls(solids, cellSizeOf(level));
    return true;
}

void forEachEntity(
    const content::LevelDef& level, const std::string& name,
    const std::function<void(const content::EntityDef&, const std::string&)>& visit) {
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const auto* layer = std::get_if<content::EntitiesDef>(&level.layers[index]);
        for (std::size_t entry = 0; layer != nullptr && entry < layer->entities.size(); ++entry) {
            const content::EntityDef& entity = layer->entities[entry];
            visit(entity, name + "/" + layer->id.value_or(std::to_string(index)) + "/" +
                              entity.id.value_or(std::to_string(entry)));
        }
    }
}

std::vector<Cell> cellsOfGate(const Area& area, const content::LevelDef& level) {
    const Vec2 size = cellSizeOf(level);
    const auto cellAt = [&](Vec2 spot) {
        return Cell{static_cast<int>(
                        std::clamp(spot.x / size.x, 0.0F, static_cast<float>(level.width - 1))),
                    static_cast<int>(
                        std::clamp(spot.y / size.y, 0.0F, static_cast<float>(level.height - 1)))};
    };
    const auto [least, greatest] = area.extent();
    const float reach = length(greatest - least);
    const Cell middle = cellAt(area.centre());
    const Cell first = cellAt(area.centre() - Vec2{reach, reach});
    const Cell last = cellAt(area.centre() + Vec2{reach, reach});
    std::vector<Cell> cells;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Vec2 centre = {(static_cast<float>(x) + 0.5F) * size.x,
                                 (static_cast<float>(y) + 0.5F) * size.y};
            if (Cell{x, y} == middle || area.touches(centre, 0.49F * std::min(size.x, size.y))) {
                cells.push_back({x, y});
            }
        }
    }
    return cells;
}

const PlacedEntity* findStart(const LevelMap& map, const std::string& spawn) {
    const PlacedEntity* first = nullptr;
    for (const PlacedEntity& placed : map.entities) {
        const bool isStart = placed.as<content::PlayerStartDef>() != nullptr;
        if (!spawn.empty() && placed.entity->name == spawn &&
            (isStart || placed.as<content::SpawnPointDef>() != nullptr)) {
            return &placed;
        }
        first = first == nullptr && isStart ? &placed : first;
    }
    return first;
}

} // namespace playbench::sim
