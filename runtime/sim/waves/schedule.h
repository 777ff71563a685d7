#pragma once

#include "runtime/base/ticks.h"
#include "runtime/content/definitions.h"

/// What spawnWave will do over a whole wave, for forecasts and checks.
namespace playbench::sim {

/// The first group comes as combat starts, and none on the tick at which it has ended.
inline int groupCount(double duration, double interval) {
    return (ticksFor(duration) - 1) / ticksFor(interval) + 1;
}

inline bool bossesCome(const content::ModeDef& mode, const content::WaveDef& wave) {
    return mode.waves.ends == content::Ends::WhenCleared ||
           ticksOrNone(mode.waves.bossDelay) < ticksFor(wave.duration);
}

} // namespace playbench::sim
