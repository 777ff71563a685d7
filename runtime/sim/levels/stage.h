#pragma once

#include "runtime/sim/levels/area.h"
#include "runtime/sim/levels/flow_field.h"

namespace playbench::sim {

/// An entity of the level that is being played.
struct Placed {
    const content::EntityDef* entity = nullptr;
    Area area;
    /// Stays the same while the level is edited, if the entity and its layer have ids.
    std::uint64_t key = 0;

    template <class Role>
    const Role* as() const {
        return std::get_if<Role>(&entity->role);
    }
};

/// What follows from the level's record alone, and so is not part of a run's state.
struct Stage {
    Walls walls;
    FlowField flow;
    /// In the order of the file.
    std::vector<Placed> entities;
    std::vector<Placed> spawnZones;
    /// Chests and trigger areas.
    std::vector<Placed> touchables;
    /// The definitions that it was made from. An edit of one gives it another address.
    std::vector<const void*> sources;

    /// Returns whether the level or one of its tilesets was another.
    bool update(const content::Content& all, const content::LevelDef& level);
};

} // namespace playbench::sim
