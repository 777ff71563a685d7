#pragma once

#include "runtime/sim/api/map/area.h"
#include "runtime/sim/api/map/flow_field.h"

#include <functional>
#include <span>

namespace playbench::sim {

/// An entity of the level that is being played.
struct PlacedEntity {
    const content::EntityDef* entity = nullptr;
    Area area;
    /// Stays the same while the level is edited, if the entity and its layer have ids.
    std::uint64_t key = 0;

    template <class Role>
    const Role* as() const {
        return std::get_if<Role>(&entity->role);
    }
};

/// What follows from the level's record and its open gates, and so is not part of a run's state.
struct LevelMap {
    Walls walls;
    FlowField flow;
    /// In the order of the file.
    std::vector<PlacedEntity> entities;
    std::vector<PlacedEntity> spawnZones;
    /// Those with two points or more.
    std::vector<PlacedEntity> lanes;
    std::vector<PlacedEntity> defendedWalls;
    /// Chests, trigger areas, exits and gates.
    std::vector<PlacedEntity> touchables;
    /// The definitions that it was made from. An edit of one gives it another address.
    std::vector<const void*> sources;
    /// The keys of the gates that are part of the walls.
    std::vector<std::uint64_t> closedGates;
    /// Counts the changes, for whoever keeps something that follows from the walls.
    int revision = 0;

    /// Returns whether the level, one of its tilesets or a gate was another. `spent` is sorted.
    bool update(const content::Content& all, content::Ref<content::LevelDef> record,
                std::span<const std::uint64_t> spent);
    /// The same for a level that is no record. `name` stands for its id in the keys.
    bool update(const content::Content& all, const content::LevelDef& level,
                const std::string& name, std::span<const std::uint64_t> spent);
};

/// Calls `visit` for each entity, with the name that its key is the hash of: "town/things/chest".
void forEachEntity(const content::LevelDef& level, const std::string& name,
                   const std::function<void(const content::EntityDef&, const std::string&)>& visit);

/// The cells that a closed gate makes solid.
std::vector<Cell> cellsOfGate(const Area& area, const content::LevelDef& level);

/// The spawn point or player start of that name, or else the first player start, or else null.
const PlacedEntity* findStart(const LevelMap& map, const std::string& spawn);

} // namespace playbench::sim
