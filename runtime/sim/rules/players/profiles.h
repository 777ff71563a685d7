#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// From a profile into a run, and back.

/// Without what the content lacks.
LinkedProfile linkProfile(const content::Content& all, const Profile& profile);

/// Gives a new body its player's skills and gear, and puts on the loadout.
void applyProfile(World& world, int player);

/// The skills and the gear that a body has now.
std::vector<ProfileEntry> keptOf(const World& world, Row body);

/// Does nothing unless `body` is a player's.
void unlock(World& world, Row body, Ref<content::WeaponDef> weapon);

/// Works out the payout, once, for each player who has died, and for all when the run is over.
void settleProfiles(World& world);

/// The player's profile as it stands without this run. It keeps what `former` names and the content
/// lacks.
Profile profileOf(const World& world, int player, const Profile& former);

/// The same with the payout of the run, or as it would be if it ended now.
Profile settledProfileOf(const World& world, int player, const Profile& former);

} // namespace playbench::sim
