#pragma once

#include "runtime/sim/core/state/world.h"

/// How a run begins and ends.
namespace playbench::sim {

RandomStreams streamsFor(std::uint64_t seed);

/// Fills a new world that has only its content.
Status startRun(World& world, const RunSetup& wanted);

/// Starts the first wave once every player is ready.
void beginWhenAllAreReady(World& world);

/// Ends the run when no player is alive, a wall has fallen or one of the mode's conditions holds.
/// Defeat comes first.
void decideOutcome(World& world);

} // namespace playbench::sim
