#pragma once

#include "runtime/sim/api/map/level_map.h"

#include <map>
#include <set>

namespace playbench::editor::story {

/// A level cut into zones, between which one cannot walk without passing a gate or the edge of a
/// trigger area. An area that can be walked round, and has nothing in it, cuts nothing.
class Zones {
public:
    Zones(const content::Content& all, content::Ref<content::LevelDef> level);

    /// In the order of the file.
    const std::vector<sim::PlacedEntity>& entities() const { return stage_.entities; }
    int zoneOfArrival(const std::string& spawn) const;
    /// Those that an entity can be touched from.
    std::set<int> zonesOf(const sim::PlacedEntity& placed) const;
    /// Two zones have the same region if no wall or gate is between them.
    int regionOf(int zone) const { return zones_.empty() ? zone : zones_[zone].region; }
    /// The positions among the entities of the areas that cover a zone.
    std::vector<int> areasOver(int zone) const;
    /// Whether the area at this position among the entities has zones of its own.
    bool cuts(int entity) const { return cutting_.contains(entity); }
    /// Each pair of zones that touch, both ways round.
    const std::set<std::pair<int, int>>& borders() const { return borders_; }
    /// How many cells were looked at.
    std::size_t work() const { return work_; }

private:
    struct Zone {
        int region = 0;
        /// A position in `covers_`.
        int cover = 0;
        /// The zone that it counts as, if not itself.
        int partOf = 0;
    };

    std::size_t indexOf(sim::Cell cell) const;
    sim::Cell openCellAt(Vec2 spot) const;
    /// 0 in a wall or outside.
    int zoneOf(sim::Cell cell) const;
    /// By cell, a position in `covers_`. Empty if no area matters.
    std::vector<int> coverCells();
    void fill(sim::Cell start, const std::vector<int>& covers);
    void joinAvoidableAreas();

    const content::LevelDef& level_;
    sim::LevelMap stage_;
    /// Lists of areas that cover the same cells.
    std::vector<std::vector<int>> covers_ = {{}};
    /// Both are empty where the zones are just the regions.
    std::vector<int> cells_;
    std::vector<Zone> zones_;
    std::set<int> cutting_;
    std::set<std::pair<int, int>> borders_;
    std::size_t work_ = 0;
};

/// Whether the story check has any use for an entity.
bool isOfStory(const content::EntityDef& entity);

} // namespace playbench::editor::story
