#pragma once

#include "runtime/content/definitions.h"

#include <vector>

namespace playbench::forecast {

/// A made-up player for the director to judge.
struct ExamplePlayer {
    /// Shares of full health: what they start with, and what one hit takes.
    double health = 1;
    double hit = 0;
    /// The tick of combat, from 0, in which the hit lands.
    int hitTick = 0;
};

/// What the spawn rate is multiplied by in each of the first ticks of combat.
std::vector<double> directorRates(const content::DirectorDef& def, const ExamplePlayer& player,
                                  int ticks);

/// The highest sum of the rates over this many ticks in a row, wherever in the director's cycle
/// they begin and whatever happens to the players.
double mostProgress(const content::DirectorDef& def, double ticks);

} // namespace playbench::forecast
