#pragma once

#include "runtime/sim/api/questions/sandbox.h"

#include <functional>

namespace playbench::forecast {

/// Averages what kills bring in one wave over a sandbox's trials. All of its estimates share one
/// limit on work, so that no content makes it slow.
class KillEstimator {
public:
    /// `estimates` is about how many will be asked for.
    KillEstimator(sim::Sandbox& sandbox, int wave, std::size_t estimates);

    sim::KillTotals ofEnemy(content::Ref<content::EnemyDef> enemy,
                            content::Ref<content::EliteDef> elite = {});
    /// What the triggers of the mode, the level and the character spawn and give in a wave this
    /// long.
    sim::KillTotals ofWaveTriggers(int ticks);

private:
    sim::KillTotals average(const std::function<sim::KillTrial(int trial, int workLimit)>& play);

    sim::Sandbox& sandbox_;
    int wave_;
    int workLeft_;
    int workEach_;
};

} // namespace playbench::forecast
