#include "runtime/sim/levels/stage.h"

#include "runtime/base/hash.h"

namespace playbench::sim {

bool Stage::update(const content::Content& all, const content::LevelDef& level) {
    std::vector<const void*> wanted = {&level};
    for (const auto tileset : level.tilesets) {
        wanted.push_back(&all[tileset]);
    }
    if (wanted == sources) {
        return false;
    }
    *this = {};
    sources = std::move(wanted);
    if (level.layers.empty()) {
        return true;
    }
    walls = Walls(solidsOf(all, level), cellSizeOf(level));
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const auto* layer = std::get_if<content::EntitiesDef>(&level.layers[index]);
        for (std::size_t entry = 0; layer != nullptr && entry < layer->entities.size(); ++entry) {
            const content::EntityDef& entity = layer->entities[entry];
            const std::string name = layer->id.value_or(std::to_string(index)) + "/" +
                                     entity.id.value_or(std::to_string(entry));
            const Placed& placed =
                entities.emplace_back(Placed{&entity, Area::of(entity), hashBytes(name)});
            if (placed.as<content::SpawnZoneDef>() != nullptr) {
                spawnZones.push_back(placed);
            } else if (placed.as<content::ChestDef>() != nullptr ||
                       placed.as<content::TriggerAreaDef>() != nullptr) {
                touchables.push_back(placed);
            }
        }
    }
    return true;
}

} // namespace playbench::sim
