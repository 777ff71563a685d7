#pragma once

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/profile.h"
#include "runtime/sim/api/source.h"

#include <vector>

namespace playbench::sim {

/// A skill or a piece of gear that outlasts a run.
struct ProfileEntry {
    Source source;
    int level = 1;
    bool isWorn = false;
    PLAYBENCH_STATE(source, level, isWorn)
};

/// A player's Profile with its ids resolved, as of leaving the camp. A run adds only unlocks to it.
struct LinkedProfile {
    int bank = 0;
    int runs = 0;
    std::vector<ProfileEntry> kept;
    std::vector<Ref<content::WeaponDef>> unlocked;
    PLAYBENCH_STATE(bank, runs, kept, unlocked)
};

struct Player {
    /// Empty until a character is chosen. The body stays after death, no longer alive.
    Handle body;
    Ref<content::CharacterDef> character;
    Input input;
    Vec2 facing = {1, 0};
    int level = 1;
    double xp = 0;
    int gold = 0;
    int kills = 0;
    /// Level-ups whose choice has not been offered yet.
    int owedChoices = 0;
    /// The same for picks between waves.
    int owedPicks = 0;
    Vec2 dashDirection;
    int dashEndsAt = 0;
    int dashReadyAt = 0;
    /// What is missing from the mode's `max_energy`.
    double spentEnergy = 0;
    /// The recipes that have been offered or made.
    std::vector<Ref<content::EvolutionDef>> spentRecipes;
    /// Whether the character, the camp and the loadout are behind them.
    bool isReady = false;
    LinkedProfile profile;
    Settlement settlement;
    /// Among the floor's rooms: the one that the player is in, or -1, and those entered so far.
    int room = -1;
    std::vector<int> roomsEntered;
    PLAYBENCH_STATE(body, character, input, facing, level, xp, gold, kills, owedChoices, owedPicks,
                    dashDirection, dashEndsAt, dashReadyAt, spentEnergy, spentRecipes, isReady,
                    profile, settlement, room, roomsEntered)
};

} // namespace playbench::sim
