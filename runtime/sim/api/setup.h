#pragma once

#include "runtime/sim/api/profile.h"
#include "runtime/sim/api/saved_game.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::sim {

/// A weapon, upgrade or item at a level. Level 0 takes away a weapon that the character has.
struct BuildPart {
    /// "weapons", "upgrades", "items" or "defenders".
    std::string type;
    std::string id;
    int level = 1;

    friend bool operator==(const BuildPart&, const BuildPart&) = default;
};

/// What a player has on joining a run midway.
struct HeadStart {
    int level = 1;
    int gold = 0;
    std::vector<BuildPart> build = {};
};

struct RunSetup {
    std::uint64_t seed = 1;
    /// Empty plays the project's default mode.
    std::string mode = {};
    /// One entry a player, for one to four. An empty entry is offered a choice.
    std::vector<std::string> characters = {""};
    int firstWave = 1;
    /// For each player whose character is named.
    HeadStart headStart = {};
    /// These enemies are there from the start, within sight.
    std::vector<std::string> enemies = {};
    bool isInvulnerable = false;
    /// No wave comes, and the players have no weapons.
    bool isPractice = false;
    /// Empty plays the mode's level, from its player start.
    std::string level = {};
    std::optional<Vec2> start = {};
    /// The first player goes on from here. Its mode, level and character replace those above.
    std::optional<SavedGame> saved = {};
    /// This quest's prerequisites, and theirs, are complete from the start.
    std::string readyQuest = {};
    /// By player. A player without one has a new profile.
    std::vector<Profile> profiles = {};
    /// Begins on this floor; with 0, where the mode does.
    int floor = 0;
    /// For trying something out: no camp, the first loadout, and no change to any profile.
    bool isTrial = false;
};

} // namespace playbench::sim
