#pragma once

#include "runtime/content/definitions.h"

#include <vector>

namespace playbench::forecast {

/// A made-up player for the director to judge.
struct Pupil {
    /// Shares of full health: what they start with, and what one blow takes.
    double health = 1;
    double blow = 0;
    /// The tick of combat, from 0, in which the blow lands.
    int blowTick = 0;
};

/// What the spawn rate is multiplied by in each of the first ticks of combat.
std::vector<double> directorRates(const content::DirectorDef& def, const Pupil& pupil, int ticks);

/// The highest sum of the rates over this many ticks in a row, wherever in the director's cycle
/// they begin and whatever happens to the players.
double mostProgress(const content::DirectorDef& def, double ticks);

} // namespace playbench::forecast
