#pragma once

#include "runtime/base/walk.h"
#include "runtime/content/content.h"

#include <map>
#include <set>
#include <string>

namespace playbench::sim {

/// What one player keeps between runs. It names content by id, so it outlives changes to the
/// content.
struct Profile {
    int bank = 0;
    /// How many runs have ended and been paid out.
    int runs = 0;
    /// Copies by item, and the items that are worn.
    std::map<std::string, int> gear = {};
    std::set<std::string> worn = {};
    /// Levels by skill.
    std::map<std::string, int> skills = {};
    /// Weapons.
    std::set<std::string> unlocked = {};

    friend bool operator==(const Profile&, const Profile&) = default;
};

/// The payout at the end of a run: what the player had then, and their bank after it.
struct Settlement {
    bool isFinal = false;
    int gold = 0;
    int gear = 0;
    int bank = 0;
    PLAYBENCH_STATE(isFinal, gold, gear, bank)
};

inline Profile newProfile(const content::ModeDef& mode) {
    return {.bank = mode.profile.startingBank};
}

} // namespace playbench::sim
