#include "runtime/sim/actors/actors.h"

#include "runtime/sim/state.h"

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

void removeActor(State& state, Row row) {
    Columns& actors = state.actors;
    if (const int kit = actors.identity[row].kit; kit >= 0) {
        actors.identity[rowOf(state, state.kits.back().owner)].kit = kit;
        fillGapWithLast(state.kits, kit);
    }
    const Handle handle = actors.identity[row].handle;
    state.handles.slots[actors.identity.back().handle.index].row = row;
    state.handles.slots[handle.index] = {nobody, handle.generation + 1};
    state.handles.unused.push_back(handle.index);
    Columns::walk(actors,
                  [&](const char*, auto&... column) { (fillGapWithLast(column, row), ...); });
}

Row rowOf(const State& state, Handle handle) {
    if (handle.index < 0) {
        return nobody;
    }
    const HandleSlot& slot = state.handles.slots[handle.index];
    return slot.generation == handle.generation ? slot.row : nobody;
}

Handle handleOf(const State& state, Row row) {
    return row == nobody ? Handle{} : state.actors.identity[row].handle;
}

const Kit* findKit(const State& state, Row row) {
    const int kit = state.actors.identity[row].kit;
    return kit < 0 ? nullptr : &state.kits[kit];
}

Kit& kitOf(State& state, Row row) {
    Identity& identity = state.actors.identity[row];
    if (identity.kit < 0) {
        identity.kit = static_cast<int>(state.kits.size());
        state.kits.push_back({identity.handle});
    }
    return state.kits[identity.kit];
}

} // namespace playbench::sim
