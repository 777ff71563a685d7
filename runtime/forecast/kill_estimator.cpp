#include "runtime/forecast/kill_estimator.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

/// In the units of sim::KillTrial::work.
constexpr int workInAWave = 16'000;
constexpr int leastWorkInATrial = 64;

} // namespace

KillEstimator::KillEstimator(sim::Sandbox& sandbox, int wave, std::size_t estimates)
    : sandbox_(sandbox), wave_(wave), workLeft_(workInAWave),
      workEach_(static_cast<int>(workInAWave / (estimates + 1))) {}

sim::KillTotals KillEstimator::ofEnemy(content::Ref<content::EnemyDef> enemy,
                                       content::Ref<content::EliteDef> elite) {
    return average([&](int trial, int workLimit) {
        return sandbox_.kill({enemy, wave_, elite}, trial, workLimit);
    });
}

sim::KillTotals KillEstimator::ofWaveTriggers(int ticks) {
    return average([&](int trial, int workLimit) {
        return sandbox_.playWaveTriggers(wave_, ticks, trial, workLimit);
    });
}

sim::KillTotals
KillEstimator::average(const std::function<sim::KillTrial(int trial, int workLimit)>& play) {
    sim::KillTotals sum;
    int trials = 0;
    for (int work = 0; trials < sim::Sandbox::trials;) {
        const sim::KillTrial trial = play(trials++, std::max(leastWorkInATrial, workLeft_ / 2));
        sum.add(trial.totals, 1);
        work += trial.work;
        workLeft_ -= trial.work;
        if (!trial.isRandom || trial.isCutShort || work > workEach_) {
            break;
        }
    }
    sim::KillTotals mean;
    mean.add(sum, 1.0 / trials);
    return mean;
}

} // namespace playbench::forecast
