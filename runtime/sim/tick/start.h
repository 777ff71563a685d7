#pragma once

#include "runtime/sim/api/setup.h"
#include "runtime/sim/core/state/world.h"

/// How a run begins.
namespace playbench::sim {

/// Fills a new world that has only its content.
Status startRun(World& world, const RunSetup& wanted);

} // namespace playbench::sim
