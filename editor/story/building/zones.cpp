#include "editor/story/building/zones.h"

#include "editor/story/model/scripts.h"

namespace playbench::editor::story {

namespace {

template <class... Roles>
bool hasRole(const content::EntityDef& entity) {
    return (std::holds_alternative<Roles>(entity.role) || ...);
}

} // namespace

bool isOfStory(const content::EntityDef& entity) {
    if (const auto* area = std::get_if<content::TriggerAreaDef>(&entity.role)) {
        return movesStory(area->action) || pays(area->action);
    }
    return hasRole<content::EnemyRoleDef, content::NpcRoleDef, content::ChestDef,
                   content::PickupDef, content::ExitDef, content::GateDef>(entity);
}

Zones::Zones(const content::Content& all, content::Ref<content::LevelDef> level)
    : level_(all[level]), work_(static_cast<std::size_t>(level_.width) * level_.height) {
    stage_.update(all, level, {});
    const std::vector<int> covers = coverCells();
    if (covers.empty()) {
        return;
    }
    cells_.resize(covers.size());
    zones_.emplace_back();
    for (int y = 0; y < level_.height; ++y) {
        for (int x = 0; x < level_.width; ++x) {
            if (cells_[indexOf({x, y})] == 0 && !stage_.walls.isSolid({x, y})) {
                fill({x, y}, covers);
            }
        }
    }
    joinAvoidableAreas();
}

std::size_t Zones::indexOf(sim::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * level_.width + cell.x;
}

sim::Cell Zones::openCellAt(Vec2 spot) const {
    const Vec2 open = stage_.walls.nearestOpen(spot);
    const Vec2 size = sim::cellSizeOf(level_);
    return {
        static_cast<int>(std::clamp(open.x / size.x, 0.0F, static_cast<float>(level_.width - 1))),
        static_cast<int>(std::clamp(open.y / size.y, 0.0F, static_cast<float>(level_.height - 1)))};
}

int Zones::zoneOf(sim::Cell cell) const {
    if (cell.x < 0 || cell.y < 0 || cell.x >= level_.width || cell.y >= level_.height) {
        return 0;
    }
    if (cells_.empty()) {
        return stage_.walls.regionOf(cell);
    }
    const int zone = cells_[indexOf(cell)];
    return zones_[zone].partOf != 0 ? zones_[zone].partOf : zone;
}

std::vector<int> Zones::coverCells() {
    constexpr std::size_t mostWork = 200'000'000;
    std::vector<int> covers;
    for (int index = 0; index < std::ssize(entities()) && work_ < mostWork; ++index) {
        const sim::PlacedEntity& placed = entities()[index];
        if (placed.as<content::TriggerAreaDef>() == nullptr || !isOfStory(*placed.entity)) {
            continue;
        }
        covers.resize(static_cast<std::size_t>(level_.width) * level_.height);
        std::map<int, int> withThis;
        for (const sim::Cell cell : sim::cellsOfGate(placed.area, level_)) {
            int& cover = covers[indexOf(cell)];
            const auto [entry, isNew] = withThis.try_emplace(cover, covers_.size());
            if (isNew) {
                covers_.push_back(covers_[cover]);
                covers_.back().push_back(index);
                work_ += 16 * covers_.back().size();
            }
            cover = entry->second;
            work_ += 8;
        }
    }
    return covers;
}

void Zones::fill(sim::Cell start, const std::vector<int>& covers) {
    const int zone = static_cast<int>(zones_.size());
    zones_.push_back({stage_.walls.regionOf(start), covers[indexOf(start)]});
    cells_[indexOf(start)] = zone;
    for (std::vector open = {start}; !open.empty();) {
        const sim::Cell from = open.back();
        open.pop_back();
        for (const sim::Cell way : sim::fourWays) {
            const sim::Cell to = from + way;
            if (to.x < 0 || to.y < 0 || to.x >= level_.width || to.y >= level_.height ||
                stage_.walls.isSolid(to)) {
                continue;
            }
            int& other = cells_[indexOf(to)];
            if (other == 0 && covers[indexOf(to)] == zones_[zone].cover) {
                other = zone;
                open.push_back(to);
            } else if (other != 0 && other != zone) {
                borders_.insert({{zone, other}, {other, zone}});
            }
        }
    }
}

void Zones::joinAvoidableAreas() {
    std::set<int> occupied = {zoneOfArrival("")};
    for (const sim::PlacedEntity& placed : entities()) {
        if (hasRole<content::SpawnPointDef, content::PlayerStartDef>(*placed.entity) ||
            (isOfStory(*placed.entity) &&
             !hasRole<content::TriggerAreaDef, content::EnemyRoleDef>(*placed.entity))) {
            occupied.insert(zoneOf(openCellAt(placed.area.centre())));
        }
    }
    std::map<int, int> zoneCounts;
    for (const Zone& zone : zones_) {
        for (const int area : covers_[zone.cover]) {
            ++zoneCounts[area];
        }
    }
    for (int zone = 1; zone < std::ssize(zones_); ++zone) {
        const std::vector<int>& areas = covers_[zones_[zone].cover];
        const auto border = borders_.lower_bound({zone, 0});
        const bool hasOneNeighbour =
            std::distance(border, borders_.lower_bound({zone + 1, 0})) == 1;
        if (areas.size() == 1 && zoneCounts[areas.front()] == 1 && !occupied.contains(zone) &&
            hasOneNeighbour && zones_[border->second].cover == 0) {
            zones_[zone].partOf = border->second;
        } else {
            cutting_.insert(areas.begin(), areas.end());
        }
    }
    std::erase_if(borders_, [&](const auto& border) {
        return zones_[border.first].partOf != 0 || zones_[border.second].partOf != 0;
    });
}

int Zones::zoneOfArrival(const std::string& spawn) const {
    const sim::PlacedEntity* point = sim::findStart(stage_, spawn);
    const Vec2 cell = sim::cellSizeOf(level_);
    const Vec2 centre = {cell.x * static_cast<float>(level_.width) / 2,
                         cell.y * static_cast<float>(level_.height) / 2};
    return zoneOf(openCellAt(point != nullptr ? point->area.centre() : centre));
}

std::set<int> Zones::zonesOf(const sim::PlacedEntity& placed) const {
    const bool isGate = placed.as<content::GateDef>() != nullptr;
    if ((stage_.walls.isEmpty() && cells_.empty()) || (placed.area.isPoint() && !isGate) ||
        hasRole<content::EnemyRoleDef, content::NpcRoleDef, content::PickupDef>(*placed.entity)) {
        return {zoneOf(openCellAt(placed.area.centre()))};
    }
    std::set<int> zones;
    for (const sim::Cell cell : sim::cellsOfGate(placed.area, level_)) {
        zones.insert(zoneOf(cell));
        for (const sim::Cell way : sim::fourWays) {
            zones.insert(isGate ? zoneOf(cell + way) : 0);
        }
    }
    zones.erase(0);
    return zones;
}

std::vector<int> Zones::areasOver(int zone) const {
    return zones_.empty() ? std::vector<int>() : covers_[zones_[zone].cover];
}

} // namespace playbench::editor::story
