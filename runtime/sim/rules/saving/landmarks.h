#pragma once

#include "runtime/sim/api/saved_game.h"
#include "runtime/sim/core/state/world.h"

#include <set>

/// The state knows a level's entity by a key that is made from its level, layer and id or position.
/// An update of the game can change all of those, so a save also notes how to recognise the entity.
namespace playbench::sim {

/// For the entities that the run has used up, placed or is standing in.
std::vector<SavedGame::Landmark> landmarksOf(const World& world);

/// The saved names of those that this content still has, by whatever name.
std::set<std::string> recognisedIn(const content::Content& all,
                                   const std::vector<SavedGame::Landmark>& landmarks);

/// Gives the state the keys that those entities have in this content.
void followLandmarks(const content::Content& all, const std::vector<SavedGame::Landmark>& landmarks,
                     State& state);

} // namespace playbench::sim
