#include "runtime/forecast/crowding.h"

#include "runtime/forecast/spawn_counts.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/waves/waves.h"

namespace playbench::forecast {
namespace {

/// Ticks, spawns and scripts, weighed to come to a few milliseconds a wave.
constexpr std::int64_t mostCrowdWork = 1'500'000;
constexpr int workOfATick = 40;
constexpr int workOfASpawn = 400;

/// Plays only the wave's spawning and the scripts that need no fight. Empty if the work runs out.
std::optional<Crowding> playCrowding(Rehearsal& rehearsal, const content::WaveDef& wave, int number,
                                     int take, std::int64_t& workLeft) {
    sim::World& world = rehearsal.begin(number, take);
    const std::int64_t inAGroup = mostSpawns(world.rules(), wave).inAGroup;
    if (!sim::hasWaves(world) || inAGroup * workOfASpawn > workLeft) {
        return std::nullopt;
    }
    const bool byTotal = goesByTotal(world.rules(), wave);
    world.wave.phase = sim::WavePhase::Combat;
    sim::raiseForPlayers(world, script::TriggerEvent::WaveStart);
    rehearsal.runScripts();
    Crowding crowding;
    while (byTotal ? world.wave.came < wave.total : world.wave.elapsed < ticksFor(wave.duration)) {
        ++world.tick;
        const std::int64_t before = world.wave.spawned;
        sim::spawnWave(world);
        int scripts = rehearsal.runScripts();
        sim::raiseIntervalTriggers(world);
        scripts += rehearsal.runScripts();
        world.events.clear();
        workLeft -= workOfATick + std::ssize(world.kits) +
                    workOfASpawn * (world.wave.spawned - before + scripts);
        if (world.wave.skipped > 0 && !crowding.firstSkip) {
            crowding.firstSkip = secondsFor(world.wave.elapsed);
        }
        if (crowding.firstSkip && world.livingEnemies >= wave.maxAlive) {
            break;
        }
        ++world.wave.elapsed;
        if (workLeft < 0) {
            return std::nullopt;
        }
    }
    crowding.spawns = world.wave.came;
    return crowding;
}

/// Which enemies come is left to chance, so it averages a few takes.
std::optional<Crowding> averageCrowding(Rehearsal& rehearsal, const content::WaveDef& wave,
                                        int number) {
    constexpr int mostTakes = 8;
    std::int64_t workLeft = mostCrowdWork;
    double spawns = 0;
    double seconds = 0;
    int skips = 0;
    int takes = 0;
    for (; takes < mostTakes; ++takes) {
        const auto played = playCrowding(rehearsal, wave, number, takes, workLeft);
        if (!played) {
            break;
        }
        spawns += played->spawns;
        seconds += played->firstSkip.value_or(0);
        skips += played->firstSkip ? 1 : 0;
    }
    if (takes == 0) {
        return std::nullopt;
    }
    return Crowding{spawns / takes, skips > 0 ? std::optional(seconds / skips) : std::nullopt};
}

} // namespace

void forecastCrowding(Rehearsal& rehearsal, const content::WaveDef& wave, int number,
                      const Bounty& summoners, WaveForecast& result) {
    const content::ModeDef& mode = rehearsal.world().rules();
    const auto played = summoners.summonsUnprovoked && !mode.director.enabled
                            ? averageCrowding(rehearsal, wave, number)
                            : std::nullopt;
    const Crowding crowding = played.value_or(crowdingOf(mode, wave));
    const bool lacksMinions = summoners.summonsByMoves || (summoners.summonsUnprovoked && !played);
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
