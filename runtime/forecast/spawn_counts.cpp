#include "runtime/forecast/spawn_counts.h"

#include "runtime/base/ticks.h"
#include "runtime/forecast/director.h"
#include "runtime/sim/api/wave_table.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

/// Ticks of combat, from 0. A wave that goes by its total can outlast an int.
using Tick = std::int64_t;

Tick lastTickOf(const content::ModeDef& mode, const content::WaveDef& wave) {
    constexpr Tick forever = 1'000'000'000'000'000;
    return sim::goesByTotal(mode, wave) ? forever : ticksFor(wave.duration) - 1;
}

/// The groups up to and with a tick. The first comes at once, and never two in one tick.
double groupsBy(const content::ModeDef& mode, const content::WaveDef& wave, Tick tick) {
    if (std::ranges::none_of(wave.enemyWeights, [](const auto& one) { return one.number > 0; })) {
        return 0;
    }
    const auto ticks = static_cast<double>(tick);
    const double progress = mode.director.enabled ? mostProgress(mode.director, ticks) : ticks;
    return 1 + std::min(ticks, std::floor(progress / ticksFor(wave.spawnInterval) + 1e-9));
}

/// The first tick up to `last` at which a test holds that then goes on holding; else `last + 1`.
template <class Test>
Tick firstTickWhen(Tick last, Test holds) {
    Tick low = 0;
    for (Tick high = last + 1; low < high;) {
        const Tick middle = low + (high - low) / 2;
        if (holds(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

} // namespace

MostSpawns mostSpawns(const content::ModeDef& mode, const content::WaveDef& wave) {
    MostSpawns most;
    most.inAGroup = std::min(std::max(wave.groupSize, wave.minAlive), wave.maxAlive);
    most.groups = most.inAGroup > 0 ? groupsBy(mode, wave, lastTickOf(mode, wave)) : 0;
    most.spawns = most.groups * most.inAGroup;
    most.reachesTotal = wave.total > 0 && most.spawns >= wave.total;
    if (most.reachesTotal) {
        most.spawns = wave.total;
        most.groups = std::ceil(most.spawns / most.inAGroup);
    }
    most.seconds = sim::goesByTotal(mode, wave)
                       ? std::max(1.0, most.groups) * secondsFor(ticksFor(wave.spawnInterval))
                       : secondsFor(ticksFor(wave.duration));
    return most;
}

sim::Crowding crowdingOf(const content::ModeDef& mode, const content::WaveDef& wave) {
    const Tick last = lastTickOf(mode, wave);
    // Only the first group has to make up for `min_alive`.
    const auto wantedBy = [&](Tick tick) {
        const double groups = groupsBy(mode, wave, tick);
        const double wanted =
            groups > 0 ? groups * wave.groupSize + std::max(0, wave.minAlive - wave.groupSize) : 0;
        return wave.total > 0 ? std::min<double>(wanted, wave.total) : wanted;
    };
    // Bosses take room from the tick after they come.
    const double room = wave.maxAlive;
    const double roomWithBosses = room - static_cast<double>(wave.bosses.size());
    const double beforeBosses = wantedBy(std::min<Tick>(last, ticksOrNone(mode.waves.bossDelay)));
    const double fitting = std::max(std::min(beforeBosses, room), roomWithBosses);
    const Tick skip = firstTickWhen(last, [&](Tick tick) { return wantedBy(tick) > fitting; });
    return {std::min(wantedBy(last), fitting),
            skip <= last ? std::optional(static_cast<double>(skip) / ticksPerSecond)
                         : std::nullopt};
}

} // namespace playbench::forecast
