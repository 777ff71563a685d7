#pragma once

#include "runtime/sim/api/questions/experiment_results.h"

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

/// What `Sandbox::playSpawning` gives for a wave without minions.
sim::Crowding crowdingOf(const content::ModeDef& mode, const content::WaveDef& wave);

} // namespace playbench::forecast
