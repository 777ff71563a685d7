#include "runtime/sim/api/questions/saving.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/tick/world_access.h"

namespace playbench::sim {

SavedGame savedGameOf(const Simulation& simulation) {
    return savedGameOf(worldOf(simulation));
}

Profile profileOf(const Simulation& simulation, int player, const Profile& former) {
    return profileOf(worldOf(simulation), player, former);
}

Profile settledProfileOf(const Simulation& simulation, int player, const Profile& former) {
    return settledProfileOf(worldOf(simulation), player, former);
}

} // namespace playbench::sim
