#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Whether waves come in the present level.
bool hasWaves(const World& world);

int waveCount(const World& world);

/// The present wave, or the floor's last once all of them are outlived.
int waveReached(const World& world);

/// Valid until the wave or the content changes.
const content::WaveDef& currentWave(const World& world);

/// The length of the present phase in ticks; 0 for a pause that the mode leaves out.
int phaseTicks(const World& world);

/// What each player gets for outliving the present wave.
int clearGold(const World& world);

/// Starts the announcement of `world.wave.number`, or its combat if there is none.
void beginWave(World& world);

/// Moves the director on by a tick.
void advanceDirector(World& world);

/// The living enemies, apart from the level's guards that nobody has met yet.
int activeEnemyCount(const World& world);

/// Clears the field, and begins that wave.
void skipToWave(World& world, int number);

/// Spawns the groups and bosses that are due.
void spawnWave(World& world);

/// Counts the tick, and moves on to the next phase when this one is over.
void advanceWaveClock(World& world);

/// Starts the first wave once every player is ready.
void beginWhenAllAreReady(World& world);

/// Follows the end of a wave's combat, once its `wave_end` scripts have run: they see the wave that
/// ended, and what they spawn is cleared with it. Then comes victory, a pause or the shop.
void closeWave(World& world);

} // namespace playbench::sim
