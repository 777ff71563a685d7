#pragma once

#include "runtime/base/maths.h"
#include "runtime/sim/api/column.h"
#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/kinds.h"
#include "runtime/sim/api/source.h"

#include <span>

namespace playbench::sim {

/// Players, enemies, defenders and walls to defend: one array a field, one row a body. A horde is
/// too large to copy for each frame, so these are views.
///
/// A row names a body until the next step or command. What lasts longer keeps its handle.
struct Bodies {
    int count = 0;
    std::span<const float> x;
    std::span<const float> y;
    /// Of the circle that can be hit.
    std::span<const float> radius;
    /// In pixels a second.
    std::span<const float> speed;
    /// 1 heads for the nearest target, 0 stands, -1 backs away.
    std::span<const float> approach;
    std::span<const double> health;
    std::span<const double> maxHealth;
    std::span<const Team> team;
    /// A dead player and a fallen wall stay, with 0 here.
    std::span<const std::uint8_t> alive;
    Column<Handle> handle;
    /// What it is: a player's number or -1, an enemy and maybe an elite, a defender, or a wall.
    Column<int> player;
    Column<Ref<content::EnemyDef>> enemy;
    Column<Ref<content::EliteDef>> elite;
    Column<Ref<content::DefenderDef>> defender;
    Column<bool> isWall;
    /// The tick of its spawn.
    Column<int> since;
    /// How many of its record's phases it has entered.
    Column<int> phases;
    /// While above 0 it is asleep, until it is hurt or sees a player this near.
    Column<float> wakeRange;
    /// The key of the level's entity that placed it, or 0.
    Column<std::uint64_t> placedBy;
    /// Whether a script spawned it for good.
    Column<bool> isLasting;

    Vec2 position(Row row) const { return {x[row], y[row]}; }
    bool isAlive(Row row) const { return row != nobody && alive[row] != 0; }
    bool isAsleep(Row row) const { return wakeRange[row] > 0; }
};

} // namespace playbench::sim
