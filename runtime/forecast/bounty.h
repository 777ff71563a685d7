#pragma once

#include "runtime/forecast/rehearsal.h"

#include <functional>

namespace playbench::forecast {

/// What it takes and pays, on average, to kill something at once, with all that scripts spawn from
/// it. Every coin and orb is picked up.
struct Bounty {
    double health = 0;
    double xp = 0;
    double gold = 0;
    /// What the dropped items sell for.
    double itemValue = 0;
    double minions = 0;
    /// Whether play can bring more: minions come as a fight goes on, or too many came to follow.
    bool isOpenEnded = false;
    /// Whether minions come even if nothing dies: on arrival or by a timer, or by an enemy's moves.
    bool summonsUnprovoked = false;
    bool summonsByMoves = false;

    void add(const Bounty& other, double times);
};

/// Finds bounties in one wave by killing in a rehearsal. The work for all of them together has a
/// bound, so that no content makes it slow.
class Appraiser {
public:
    /// `appraisals` is about how many will be asked for.
    Appraiser(Rehearsal& rehearsal, int wave, std::size_t appraisals);

    Bounty of(Ref<content::EnemyDef> enemy, Ref<content::EliteDef> elite = {});
    /// What the triggers of the mode, the level and the character spawn and give in a wave this
    /// long.
    Bounty ofPlayerScripts(int ticks);

private:
    class Hunt;

    Bounty average(const std::function<void(Hunt&)>& play);

    Rehearsal& rehearsal_;
    int wave_;
    int workLeft_;
    int workEach_;
};

} // namespace playbench::forecast
