#include "runtime/sim/core/state/actors.h"

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {
namespace {

template <class Value>
void fillGapWithLast(std::vector<Value>& values, int gap) {
    if (&values[gap] != &values.back()) {
        values[gap] = std::move(values.back());
    }
    values.pop_back();
}

Handle takeHandle(Handles& handles, Row row) {
    if (handles.unused.empty()) {
        handles.unused.push_back(static_cast<int>(handles.slots.size()));
        handles.slots.emplace_back();
    }
    const int index = handles.unused.back();
    handles.unused.pop_back();
    handles.slots[index].row = row;
    return {index, handles.slots[index].generation};
}

} // namespace

Row addActor(State& state, Team team, Vec2 position) {
    Columns& actors = state.actors;
    const Row row = actors.size();
    Columns::walk(actors, [](const char*, auto&... column) { (column.emplace_back(), ...); });
    actors.place(row, position);
    actors.team[row] = team;
    actors.alive[row] = 1;
    actors.identity[row].handle = takeHandle(state.handles, row);
    actors.identity[row].wave = state.wave.number;
    actors.identity[row].since = state.tick;
    return row;
}

void removeActor(World& world, Row row) {
    Columns& actors = world.actors;
    if (const int kit = actors.identity[row].kit; kit >= 0) {
        actors.identity[rowOf(world, world.kits.back().owner)].kit = kit;
        world.scratch.spareHoldings.takeBack(world.kits[kit].holdings);
        fillGapWithLast(world.kits, kit);
    }
    const Handle handle = actors.identity[row].handle;
    world.handles.slots[actors.identity.back().handle.index].row = row;
    world.handles.slots[handle.index] = {nobody, handle.generation + 1};
    world.handles.unused.push_back(handle.index);
    Columns::walk(actors,
                  [&](const char*, auto&... column) { (fillGapWithLast(column, row), ...); });
}

Kit& kitOf(World& world, Row row) {
    Identity& identity = world.actors.identity[row];
    if (identity.kit < 0) {
        identity.kit = static_cast<int>(world.kits.size());
        world.kits.push_back({identity.handle});
    }
    return world.kits[identity.kit];
}

} // namespace playbench::sim
