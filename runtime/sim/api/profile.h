#pragma once

#include <map>
#include <set>
#include <string>

namespace playbench::sim {

/// What one player keeps between runs. It names content by id, so it outlives changes to the
/// content.
struct Profile {
    int bank = 0;
    /// Those that have been settled.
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

} // namespace playbench::sim
