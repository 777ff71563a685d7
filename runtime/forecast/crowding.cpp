#include "runtime/forecast/crowding.h"

#include "runtime/base/wording.h"
#include "runtime/forecast/spawn_counts.h"

namespace playbench::forecast {
namespace {

/// A few milliseconds a wave.
constexpr std::int64_t mostCrowdWork = 1'500'000;

/// Which enemies come is left to chance, so it averages a few trials.
std::optional<sim::Crowding> averageCrowding(sim::Sandbox& sandbox, const content::WaveDef& wave,
                                             int number) {
    constexpr int mostTrials = 8;
    std::int64_t workLeft = mostCrowdWork;
    double spawns = 0;
    double seconds = 0;
    int skips = 0;
    int trials = 0;
    // A trial cannot stop within a group, so it begins only if there is work left for a whole one.
    const std::int64_t inAGroup = mostSpawns(sandbox.rules(), wave).inAGroup;
    for (; trials < mostTrials && inAGroup * sim::workOfASpawn <= workLeft; ++trials) {
        const auto played = sandbox.playSpawning(wave, number, trials, workLeft);
        if (!played) {
            break;
        }
        spawns += played->spawns;
        seconds += played->firstSkip.value_or(0);
        skips += played->firstSkip ? 1 : 0;
    }
    if (trials == 0) {
        return std::nullopt;
    }
    return sim::Crowding{spawns / trials,
                         skips > 0 ? std::optional(seconds / skips) : std::nullopt};
}

} // namespace

void forecastCrowding(sim::Sandbox& sandbox, const content::WaveDef& wave, int number,
                      const sim::KillTotals& totals, WaveForecast& result) {
    const content::ModeDef& mode = sandbox.rules();
    const auto played = totals.summonsUnprovoked && !mode.director.enabled
                            ? averageCrowding(sandbox, wave, number)
                            : std::nullopt;
    const sim::Crowding crowding = played.value_or(crowdingOf(mode, wave));
    const bool lacksMinions = totals.summonsByMoves || (totals.summonsUnprovoked && !played);
    const std::string notes =
        std::string(played ? "\nThis is the average of a few plays, as minions take room too."
                           : "") +
        (lacksMinions ? "\nMinions that are not counted here take room too." : "") +
        (mode.director.enabled ? "\nThis is with the director at its fastest." : "") +
        (mode.waves.clearTime <= 0 && !mode.shop && number > 1
             ? "\nEnemies that are left from the wave before take room too."
             : "");
    const std::string cap = "max alive (" + std::to_string(wave.maxAlive) + ")";
    result.spawnsIfNoneDie = {crowding.spawns,
                              "On an empty field where nothing dies, " + brief(crowding.spawns) +
                                  " come under " + cap + "." + notes,
                              lacksMinions || mode.director.enabled ? Bound::AtMost : Bound::None};
    if (crowding.firstSkip) {
        result.capReached = {*crowding.firstSkip,
                             "On an empty field where nothing dies, " + cap +
                                 " first holds a spawn back at " + brief(*crowding.firstSkip) +
                                 " s." + notes,
                             lacksMinions ? Bound::AtMost : Bound::None};
    }
}

} // namespace playbench::forecast
