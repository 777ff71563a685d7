#pragma once

#include "runtime/sim/api/simulation.h"

#include <vector>

/// What a screen tells a player about the options of an offer, before they choose.

namespace playbench::sim {

/// A player's holdings and stats at one moment.
struct CharacterSheet {
    struct Stat {
        Ref<content::StatDef> stat;
        double value = 0;
    };

    std::vector<HoldingView> holdings;
    /// In the order of `Content::all`.
    std::vector<Stat> stats;
};

/// The player as they would be with an option of the camp bought or put on, whatever it costs. Any
/// other option leaves them as they are. The player must have a body.
CharacterSheet previewCampOption(const Simulation& simulation, int player, const Option& option);

/// Whether the body has all that must come before the source.
bool meetsPrerequisites(const Simulation& simulation, Row row, Source source);

/// What the weapon has evolved into in this body's hands, or else the weapon itself.
Source presentFormOf(const Simulation& simulation, Row row, Ref<content::WeaponDef> weapon);

/// Of the bag of a player's body.
int slotsInUse(const Simulation& simulation, Row row);

} // namespace playbench::sim
