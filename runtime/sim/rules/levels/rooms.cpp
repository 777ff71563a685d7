#include "runtime/sim/rules/levels/rooms.h"

#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"

#include <algorithm>

namespace playbench::sim {
namespace {

/// Where rooms overlap, the one that was laid last counts.
int roomAt(const World& world, Vec2 spot) {
    const auto& rooms = world.floor.rooms;
    for (int index = world.level.isOnFloor ? static_cast<int>(rooms.size()) - 1 : -1; index >= 0;
         --index) {
        const content::LevelDef& room = world[rooms[index].level];
        const auto side = static_cast<float>(world.place().tileSize);
        const Cell cell = Cell{static_cast<int>(spot.x / side), static_cast<int>(spot.y / side)} -
                          rooms[index].corner;
        if (cell.x >= 0 && cell.y >= 0 && cell.x < room.width && cell.y < room.height) {
            return index;
        }
    }
    return -1;
}

} // namespace

bool findRoom(World& world, Row body) {
    Player& player = *playerOf(world, body);
    const int room = roomAt(world, world.actors.position(body));
    if (std::exchange(player.room, room) == room) {
        return false;
    }
    refreshStats(world, body, HealthChange::KeepAmount);
    world.scratch.holdingsChanged = true;
    const bool isNew = room >= 0 && std::ranges::count(player.roomsEntered, room) == 0;
    if (isNew) {
        player.roomsEntered.push_back(room);
    }
    return isNew;
}

void followRooms(World& world, Row body) {
    if (findRoom(world, body)) {
        raiseOwn(world, TriggerEvent::Gain, {.self = body, .happensOnce = true},
                 {SourceKind::Level, surroundingsOf(world, *playerOf(world, body)).slot});
    }
}

} // namespace playbench::sim
