#include "runtime/forecast/status.h"

#include <algorithm>

namespace playbench::forecast {

Result<sim::StatusTimeline> statusTimeline(const content::ContentPtr& all, sim::RunSetup setup,
                                           content::Ref<content::StatusEffectDef> status,
                                           int stacks, content::Ref<content::EnemyDef> enemy) {
    setup.isPractice = true;
    auto sandbox = sim::Sandbox::open(all, setup);
    if (!sandbox) {
        return sandbox.error();
    }
    sim::StatusTimeline real = sandbox->playStatus(status, stacks, enemy, false);
    if (!real.deathSecond) {
        return real;
    }
    // An immortal enemy shows the whole effect, which is used if it agrees with the real one up to
    // the death. Damage that is a share of the refilled health does not: it reaches the most that a
    // script can deal.
    constexpr double mostScriptedDamage = 1e8;
    sim::StatusTimeline whole = sandbox->playStatus(status, stacks, enemy, true);
    whole.deathSecond = real.deathSecond;
    const std::size_t last = real.damage.size() - 1;
    const bool agrees =
        whole.damage.size() > last &&
        std::equal(real.damage.begin(), real.damage.end() - 1, whole.damage.begin()) &&
        whole.damage[last] >= real.damage[last] && whole.damage[last] < mostScriptedDamage;
    return agrees ? whole : real;
}

} // namespace playbench::forecast
