#pragma once

#include "runtime/base/limits.h"
#include "runtime/sim/core/state/world.h"

/// Keeps the time and memory of one tick or command within bounds, whatever the content does.
namespace playbench::sim {

/// Says that something is left out, once in a tick or command.
void reportLimit(World& world);

/// Whether one more attack or area may look for its targets. If not, the limit is noted.
bool hasWorkLeft(World& world);

/// Starts the counts of the next tick or command.
void resetWork(World& world);

} // namespace playbench::sim
