#pragma once

#include "runtime/content/content.h"

#include <map>
#include <string_view>
#include <vector>

namespace playbench::bots {

enum class Choosing : std::uint8_t {
    Anything,  ///< Takes whatever it can.
    ToRecipes, ///< Leans towards evolutions and synergies.
    TheBest,   ///< Also weighs what each option does to its stats, and rerolls.
    Blindly,   ///< Any command at all, to find faults.
};

/// Factors on how much a bot wants something, by "upgrades/might" or "tag:fire". With 0 it takes
/// that only when it must.
using Preferences = std::map<std::string, double>;

struct Skill {
    std::string_view name;
    /// Ticks between decisions about where to go. 0 never moves.
    int reactionTicks = 0;
    /// Whether it minds shots, hazards and the warnings of attacks, and not only bodies.
    bool dodges = false;
    /// It dashes when its best way out is this bad; touching one enemy is 4.
    float dashesAt = 1e9;
    Choosing choosing = Choosing::Anything;
    Preferences preferences = {};
};

/// The first is the default.
const std::vector<Skill>& skills();
Result<Skill> findSkill(std::string_view name);

/// From words such as "upgrades/might=3", which must name what the content has.
Result<Preferences> readPreferences(const content::Content& all,
                                    const std::vector<std::string>& words);

} // namespace playbench::bots
