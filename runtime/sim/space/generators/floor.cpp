#include "runtime/sim/api/map/area.h"
#include "runtime/sim/space/generators/carving.h"

namespace playbench::sim {

namespace {

struct Reach {
    Cell cell;
    int distance = 0;
};

/// The open cells that can be walked to, nearest first.
std::vector<Reach> reachFrom(Solids solids, Cell start) {
    std::vector<Reach> reached = {{start}};
    solids.set(start, true);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Reach from = reached[next];
        for (const Cell way : fourWays) {
            if (!solids.isSolid(from.cell + way)) {
                solids.set(from.cell + way, true);
                reached.push_back({from.cell + way, from.distance + 1});
            }
        }
    }
    return reached;
}

/// A door on a wall opens it.
std::optional<Room> roomOf(const content::Content& all, content::Ref<content::LevelDef> level) {
    Room room{level, all[level].weight, solidsOf(all, all[level])};
    const Walls grid(room.solids, cellSizeOf(all[level]));
    for (const content::LayerDef& any : all[level].layers) {
        const auto* layer = std::get_if<content::EntitiesDef>(&any);
        for (const content::EntityDef& entity : layer != nullptr
                                                    ? std::span(layer->entities)
                                                    : std::span<const content::EntityDef>()) {
            if (std::holds_alternative<content::RoomDoorDef>(entity.role)) {
                room.solids.set(room.doors.emplace_back(grid.cellOf(Area::of(entity).centre())),
                                false);
            }
        }
    }
    if (room.doors.empty()) {
        return std::nullopt;
    }
    const Walls opened(room.solids, {1, 1});
    const int region = opened.regionOf(room.doors.front());
    std::erase_if(room.doors, [&](Cell door) { return opened.regionOf(door) != region; });
    return room;
}

/// Opens all of the room, as near to the start as the floor's edge allows. One that is too large is
/// left out.
void digStartRoom(Floor& floor, const Room& room) {
    const Cell size = {room.solids.width, room.solids.height};
    const Cell last = Cell{floor.solids.width - 1, floor.solids.height - 1} - size;
    if (last.x < 1 || last.y < 1) {
        return;
    }
    const Cell corner = {std::clamp(floor.start.x - size.x / 2, 1, last.x),
                         std::clamp(floor.start.y - size.y / 2, 1, last.y)};
    for (int index = 0; index < size.x * size.y; ++index) {
        floor.solids.set(corner + Cell{index % size.x, index / size.x}, false);
    }
    floor.rooms.push_back({room.level, corner});
}

} // namespace

std::vector<Room> roomsFor(const content::Content& all, const content::GeneratorDef& generator) {
    const auto* bsp = std::get_if<content::BspDef>(&generator.method);
    std::vector<Room> rooms;
    for (const auto level : all.all<content::LevelDef>()) {
        const auto& tags = all[level].tags;
        if (bsp != nullptr && std::ranges::find_first_of(tags, bsp->roomTags) != tags.end()) {
            if (auto room = roomOf(all, level)) {
                rooms.push_back(std::move(*room));
            }
        }
    }
    if (generator.startRoom) {
        rooms.push_back(
            {*generator.startRoom, 0, solidsOf(all, all[*generator.startRoom]), {}, true});
    }
    return rooms;
}

Floor generateFloor(const content::GeneratorDef& generator, const std::vector<Room>& rooms,
                    std::uint64_t seed) {
    Floor floor{Solids(generator.width, generator.height, true)};
    RandomStream random = RandomStream::derive(seed, "floor");
    floor.start = std::visit([&](const auto& def) { return carve(floor, def, rooms, random); },
                             generator.method);
    if (!rooms.empty() && rooms.back().isStart) {
        digStartRoom(floor, rooms.back());
    }
    std::vector<Reach> reached = reachFrom(floor.solids, floor.start);
    // This closes what a hand-made room has shut off.
    floor.solids = Solids(generator.width, generator.height, true);
    for (const Reach& reach : reached) {
        floor.solids.set(reach.cell, false);
    }
    floor.area = static_cast<int>(reached.size());
    floor.exit = reached.back().cell;
    floor.distance = reached.back().distance;
    std::erase_if(reached, [&](const Reach& reach) {
        return reach.distance < generator.spawnDistance || reach.cell == floor.exit;
    });
    while (std::ssize(floor.spawns) < generator.spawns && !reached.empty()) {
        Reach& picked = reached[random.below(static_cast<int>(reached.size()))];
        floor.spawns.push_back(picked.cell);
        picked = reached.back();
        reached.pop_back();
    }
    return floor;
}

} // namespace playbench::sim
