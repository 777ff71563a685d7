#include "editor/levels/world_map.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {

namespace {

Vec2 shareOf(const Level& level, const Entity& entity) {
    const Vec2 spot = entity.area.centre();
    return {std::clamp(spot.x / level.pixelSize().x, 0.0F, 1.0F),
            std::clamp(spot.y / level.pixelSize().y, 0.0F, 1.0F)};
}

WorldMap::Link linkOf(const std::vector<Level>& levels, int from, const Entity& exit,
                      std::string pointer) {
    const std::string id = exit.roleText("level");
    const std::string spawn = exit.roleText("spawn");
    WorldMap::Link link{from,
                        -1,
                        std::move(pointer),
                        shareOf(levels[from], exit),
                        {0.5F, 0.5F},
                        true,
                        spawn.empty() ? id : id + " at " + spawn};
    if (const auto target = std::ranges::find(levels, RecordKey{"levels", id}, &Level::key);
        target != levels.end()) {
        const Entity* arrival = findArrival(*target, spawn);
        link.to = static_cast<int>(target - levels.begin());
        link.arrival = arrival != nullptr ? shareOf(*target, *arrival) : link.arrival;
        link.isBroken = arrival == nullptr && !spawn.empty();
    }
    return link;
}

Cell sideOf(Vec2 share) {
    const Vec2 away = share - Vec2{0.5F, 0.5F};
    return std::fabs(away.x) >= std::fabs(away.y) ? Cell{away.x < 0 ? -1 : 1, 0}
                                                  : Cell{0, away.y < 0 ? -1 : 1};
}

/// The levels that are linked to `first`, each with a place, from (0, 0).
std::map<int, Cell> placeGroup(const std::vector<WorldMap::Link>& links, int first) {
    std::map<int, Cell> places = {{first, {}}};
    std::set<Cell> taken = {{}};
    for (std::vector<int> open = {first}; !open.empty(); open.erase(open.begin())) {
        const int level = open.front();
        for (const WorldMap::Link& link : links) {
            const int other = link.from == level ? link.to : link.to == level ? link.from : -1;
            if (other < 0 || places.contains(other)) {
                continue;
            }
            const Cell side = link.from == level ? sideOf(link.exit) : Cell() - sideOf(link.exit);
            Cell place = places[level] + side;
            while (!taken.insert(place).second) {
                place = place + Cell{std::abs(side.y), std::abs(side.x)};
            }
            places[other] = place;
            open.push_back(other);
        }
    }
    const Cell least = {taken.begin()->x, std::ranges::min(taken, {}, &Cell::y).y};
    for (auto& [level, place] : places) {
        place = place - least;
    }
    return places;
}

/// Groups stand side by side, in bands.
std::vector<Cell> placeAll(const std::vector<WorldMap::Link>& links, int count) {
    const int widest = std::max(4, static_cast<int>(std::sqrt(count * 2)));
    std::vector<Cell> places(count, {-1, -1});
    Cell next;
    int bottom = 0;
    for (int first = 0; first < count; ++first) {
        if (places[first].x >= 0) {
            continue;
        }
        const Cell corner = next.x < widest ? next : Cell{0, bottom};
        next = corner;
        for (const auto& [level, place] : placeGroup(links, first)) {
            places[level] = corner + place;
            next.x = std::max(next.x, places[level].x + 1);
            bottom = std::max(bottom, places[level].y + 1);
        }
    }
    return places;
}

} // namespace

WorldMap mapWorld(const std::vector<Level>& levels) {
    WorldMap map;
    for (int from = 0; from < std::ssize(levels); ++from) {
        for (int layer = 0; layer < std::ssize(levels[from].layers); ++layer) {
            const std::vector<Entity>& entities = levels[from].layers[layer].entities;
            for (int index = 0; index < std::ssize(entities); ++index) {
                if (entities[index].kind == "exit" && entities[index].role("level") != nullptr) {
                    map.links.push_back(
                        linkOf(levels, from, entities[index], entityPointer(layer, index)));
                }
            }
        }
    }
    map.places = placeAll(map.links, static_cast<int>(levels.size()));
    return map;
}

const Entity* findArrival(const Level& level, const std::string& name) {
    for (const Layer& layer : level.layers) {
        for (const Entity& entity : layer.entities) {
            if (name.empty() ? entity.kind == "player_start"
                             : (entity.kind == "player_start" || entity.kind == "spawn_point") &&
                                   textOf(*entity.value, "name") == name) {
                return &entity;
            }
        }
    }
    return nullptr;
}

} // namespace playbench::editor
