#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Runs each enemy's behavior, then moves all actors by their steering and knockback.
void moveEnemies(World& world);

/// A behavior sets the enemy's `approach`, and may move it besides. `target` is the nearest one.
/// A new kind is a branch in enemies.schema.json, a line here and a file beside this one.
void behave(World& world, Row row, Row target, const content::ChaseDef& def);
void behave(World& world, Row row, Row target, const content::KeepDistanceDef& def);
void behave(World& world, Row row, Row target, const content::ChargeDef& def);
void behave(World& world, Row row, Row target, const content::AdvanceDef& def);

} // namespace playbench::sim
