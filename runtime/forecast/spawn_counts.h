#pragma once

#include "runtime/content/definitions.h"

#include <optional>

/// How many enemies a wave brings by itself, without bosses and minions. These take a few steps
/// whatever the wave's size, so a check can ask about thousands. A director is taken at its
/// fastest.
namespace playbench::forecast {

/// When each enemy dies before the next group. No play brings more.
struct MostSpawns {
    double spawns = 0;
    double groups = 0;
    int inAGroup = 0;
    /// Whether the wave's total is what ends them.
    bool reachesTotal = false;
    /// The wave's duration or, if it goes by its total, an interval for each group.
    double seconds = 0;
};

MostSpawns mostSpawns(const content::ModeDef& mode, const content::WaveDef& wave);

/// When the field starts empty and nothing dies.
struct Crowding {
    double spawns = 0;
    /// The second of combat at which `max_alive` first skips a spawn, if it does.
    std::optional<double> firstSkip;
};

Crowding crowdingOf(const content::ModeDef& mode, const content::WaveDef& wave);

/// Whether it ends when its total has come and died, whatever its duration.
bool goesByTotal(const content::ModeDef& mode, const content::WaveDef& wave);

} // namespace playbench::forecast
