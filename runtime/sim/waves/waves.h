#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

/// One empty wave for a mode without a table.
const std::vector<content::WaveDef>& wavesOf(const content::Content& all,
                                             const content::ModeDef& mode);

/// Whether waves come in the present level.
bool hasWaves(const World& world);

int waveCount(const World& world);

/// The table's last wave, if a live edit has removed the one being played.
const content::WaveDef& currentWave(const World& world);

/// The length of the present phase in ticks; 0 for a pause that the mode leaves out.
int phaseTicks(const World& world);

/// What each player gets for outliving the present wave.
int clearGold(const World& world);

/// Starts the announcement of `world.wave.number`, or its combat if there is none.
void beginWave(World& world);

/// Spawns the groups and bosses that are due.
void spawnWave(World& world);

/// Counts the tick, and moves on to the next phase when this one is over.
void advanceWaveClock(World& world);

} // namespace playbench::sim
