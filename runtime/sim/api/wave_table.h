#pragma once

#include "runtime/base/ticks.h"
#include "runtime/content/content.h"

#include <vector>

namespace playbench::sim {

/// A table's waves, whether they are rows or come from its rules.

/// An empty one for a mode that has none.
const content::WaveTableDef& tableOf(const content::Content& all, const content::ModeDef& mode);

/// At least 1.
int waveCount(const content::WaveTableDef& table);

/// For any number from 1: a row, or what the rules make, or else the last row again.
content::WaveDef waveAt(const content::WaveTableDef& table, int number);
/// The same without a copy. What the rules make is put in `made`, whose memory is used again.
const content::WaveDef& waveAt(const content::WaveTableDef& table, int number,
                               content::WaveDef& made);

/// From wave 1 to the table's last.
std::vector<content::WaveDef> wavesOf(const content::Content& all, const content::ModeDef& mode);

/// Whether the table's last wave is not the end. In a mode with floors, the last floor is.
inline bool isEndless(const content::ModeDef& mode) {
    return mode.waves.endless || !mode.floors.empty();
}

/// The first group comes as combat starts, and none on the tick at which it has ended.
inline int groupCount(double duration, double interval) {
    return (ticksFor(duration) - 1) / ticksFor(interval) + 1;
}

/// Whether a wave ends when its total has come and died, whatever its duration.
inline bool goesByTotal(const content::ModeDef& mode, const content::WaveDef& wave) {
    return wave.total > 0 && mode.waves.ends == content::Ends::WhenCleared;
}

inline bool bossesCome(const content::ModeDef& mode, const content::WaveDef& wave) {
    return mode.waves.ends == content::Ends::WhenCleared ||
           ticksOrNone(mode.waves.bossDelay) < ticksFor(wave.duration);
}

} // namespace playbench::sim
