#pragma once

#include "runtime/sim/api/simulation.h"

/// What of a run goes into a saved game or a profile. Both come back in through a RunSetup.

namespace playbench::sim {

/// The first player must have a character. A run that is under way is saved whole.
SavedGame savedGameOf(const Simulation& simulation);

/// The player's profile as it stands without this run. It keeps what `former` names and the content
/// lacks.
Profile profileOf(const Simulation& simulation, int player, const Profile& former);

/// The same with the run settled, or as it would be if it ended now.
Profile settledProfileOf(const Simulation& simulation, int player, const Profile& former);

} // namespace playbench::sim
