#include "runtime/sim/rules/waves/waves.h"

#include "runtime/sim/api/simulation.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/space/lanes.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace playbench::sim {
namespace {

Vec2 spawnSpot(World& world) {
    if (const auto spot = spotInSpawnZones(world, world.random.waves)) {
        return *spot;
    }
    const content::WavesDef& rules = world.rules().waves;
    const Vec2 centre = rules.spawnAround == content::SpawnAround::Center
                            ? levelSize(world) * 0.5F
                            : somePlayerPosition(world, world.random.waves);
    return spotInRing(world, world.random.waves, centre, rules.spawnDistanceMin,
                      rules.spawnDistanceMax);
}

Ref<content::EliteDef> rollElite(World& world) {
    if (!world.random.elites.chance(currentWave(world).eliteChance)) {
        return {};
    }
    const auto& listed = world.rules().waves.elites;
    const auto weightOf = [&](int slot) {
        const Ref<content::EliteDef> elite{slot};
        const bool isInPool =
            listed.empty() ? world.content->exists(elite) : std::ranges::count(listed, elite) != 0;
        return isInPool ? world[elite].weight : 0;
    };
    return {world.random.elites.weighted(
        std::views::iota(0, world.content->slotCount<content::EliteDef>()), weightOf)};
}

/// Brings an enemy in where the level and the mode have waves appear.
void bringIn(World& world, Ref<content::EnemyDef> enemy, bool mayBeElite) {
    const int lane =
        usesLanes(world) ? world.random.waves.below(static_cast<int>(world.map.lanes.size())) : -1;
    Spawn spawn{enemy, lane >= 0 ? startOfLane(world, lane) : spawnSpot(world)};
    spawn.elite = mayBeElite ? rollElite(world) : spawn.elite;
    if (const Row row = spawnEnemy(world, spawn); row != nobody) {
        world.actors.identity[row].lane = lane;
    }
}

bool hasMoreToSpawn(const World& world) {
    const content::WaveDef& wave = currentWave(world);
    return (wave.total == 0 || world.wave.came < wave.total) &&
           (goesByTotal(world.rules(), wave)
                ? wave.maxAlive > 0 && wave.groupSize + wave.minAlive > 0
                : world.wave.elapsed < ticksFor(wave.duration)) &&
           std::ranges::any_of(wave.enemyWeights,
                               [](const auto& entry) { return entry.number > 0; });
}

void spawnGroup(World& world) {
    const content::WaveDef& wave = currentWave(world);
    const auto weightOf = [](const auto& entry) { return entry.number; };
    int wanted = std::max(wave.groupSize, wave.minAlive - world.livingEnemies);
    wanted = wave.total > 0 ? std::min(wanted, wave.total - world.wave.came) : wanted;
    for (int left = admitSpawns(world, wanted); left > 0; --left) {
        bringIn(world,
                wave.enemyWeights[world.random.waves.weighted(wave.enemyWeights, weightOf)].record,
                true);
        ++world.wave.came;
    }
}

/// A guard that nobody has met yet belongs to the level, not to the wave.
bool isActive(const World& world, Row row) {
    const Identity& who = world.actors.identity[row];
    return who.enemy && world.actors.isAlive(row) && (!who.staysUntilKilled() || !who.isWaiting());
}

bool isCombatOver(const World& world) {
    if (world.rules().waves.ends == content::Ends::OnTimer) {
        return world.wave.elapsed >= phaseTicks(world);
    }
    return !hasMoreToSpawn(world) && (world.wave.bossesCame || currentWave(world).bosses.empty()) &&
           activeEnemyCount(world) == 0;
}

/// Of the player or wall that is worst off.
double lowestHealthShare(const World& world) {
    double lowest = 1;
    forEachTarget(world, [&](Row row) {
        if (!world.actors.identity[row].defender) {
            lowest = std::min(lowest, world.actors.health[row] / world.actors.maxHealth[row]);
        }
    });
    return lowest;
}

int lastWaveOf(const content::FloorDef& floor) {
    return floor.wavesToOutlive > 0 ? floor.firstWave + floor.wavesToOutlive - 1
                                    : std::numeric_limits<int>::max();
}

void enter(World& world, WavePhase phase) {
    world.wave.phase = phase;
    world.wave.elapsed = 0;
}

void beginCombat(World& world) {
    enter(world, WavePhase::Combat);
    world.wave.sinceGroup = -1;
    world.wave.came = 0;
    world.wave.bossesCame = false;
    placeWaveHazards(world, currentWave(world).hazards);
    emitEvent(world, EventKind::CombatStart);
    raiseForPlayers(world, TriggerEvent::WaveStart);
}

void clearField(World& world) {
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (!world.actors.identity[row].staysUntilKilled()) {
            vanish(world, row);
        }
    }
    std::erase_if(world.projectiles, [](const auto& shot) { return shot.team == Team::Enemies; });
}

void beginNextWave(World& world) {
    ++world.wave.number;
    beginWave(world);
}

/// Play waits while a shop is open, so the next tick after it starts the next wave.
void visitShop(World& world) {
    for (Player& player : world.players) {
        player.owedPicks += world.rules().waves.picks;
    }
    if (world.rules().shop) {
        enter(world, WavePhase::Shop);
        openShop(world, *world.rules().shop);
    } else {
        beginNextWave(world);
    }
}

void endCombat(World& world) {
    const int gold = clearGold(world);
    for (const Player& player : world.players) {
        giveGold(world, rowOf(world, player.body), gold);
    }
    emitEvent(world, EventKind::WaveEnd, nobody, gold);
    raiseForPlayers(world, TriggerEvent::WaveEnd);
    world.scratch.isWaveClosing = true;
}

} // namespace

bool hasWaves(const World& world) {
    const content::ModeDef& rules = world.rules();
    if (const content::FloorDef* floor = presentFloor(world)) {
        return rules.waveTable && world.wave.number <= lastWaveOf(*floor);
    }
    const auto& levels = rules.waves.levels;
    return rules.waveTable &&
           (levels.empty() ? rules.floors.empty() : std::ranges::count(levels, world.here()) != 0);
}

int waveReached(const World& world) {
    const content::FloorDef* floor = presentFloor(world);
    return floor != nullptr ? std::min(world.wave.number, lastWaveOf(*floor)) : world.wave.number;
}

int waveCount(const World& world) {
    return waveCount(tableOf(*world.content, world.rules()));
}

const content::WaveDef& currentWave(const World& world) {
    CachedWave& made = world.madeWave;
    if (made.number != world.wave.number || made.contentVersion != world.content->version()) {
        made.contentVersion = world.content->version();
        made.number = world.wave.number;
        made.wave = waveAt(tableOf(*world.content, world.rules()), made.number, made.wave);
    }
    return made.wave;
}

int activeEnemyCount(const World& world) {
    int count = 0;
    for (Row row = 0; row < world.actors.size(); ++row) {
        count += isActive(world, row) ? 1 : 0;
    }
    return count;
}

void advanceDirector(World& world) {
    if (world.rules().director.enabled && world.wave.phase == WavePhase::Combat) {
        world.director.advance(world.rules().director);
    } else {
        world.director.stress = 0;
    }
}

int phaseTicks(const World& world) {
    switch (world.wave.phase) {
    case WavePhase::Announcement:
        return ticksOrNone(world.rules().waves.announceTime);
    case WavePhase::Combat:
        return ticksFor(currentWave(world).duration);
    case WavePhase::Clear:
        return ticksOrNone(world.rules().waves.clearTime);
    case WavePhase::Waiting:
    case WavePhase::Shop:
    case WavePhase::Aftermath:
        break;
    }
    return 0;
}

int clearGold(const World& world) {
    return wholePart(world.rules().waves.clearGold(WorldContext(world, {})));
}

void beginWave(World& world) {
    if (!hasWaves(world)) {
        enter(world, WavePhase::Waiting);
        return;
    }
    enter(world, WavePhase::Announcement);
    if (phaseTicks(world) == 0) {
        beginCombat(world);
    }
}

void skipToWave(World& world, int number) {
    clearField(world);
    removeWaveHazards(world);
    world.wave.number = number;
    beginWave(world);
}

void spawnWave(World& world) {
    WaveState& state = world.wave;
    if (state.phase != WavePhase::Combat) {
        return;
    }
    const content::WaveDef& wave = currentWave(world);
    const content::DirectorDef& director = world.rules().director;
    if (state.sinceGroup >= 0) {
        state.sinceGroup +=
            director.enabled ? world.director.rate(director, lowestHealthShare(world)) : 1;
    }
    if ((state.sinceGroup < 0 || state.sinceGroup >= ticksFor(wave.spawnInterval)) &&
        hasMoreToSpawn(world)) {
        state.sinceGroup = 0;
        spawnGroup(world);
    }
    if (!state.bossesCame && state.elapsed >= ticksOrNone(world.rules().waves.bossDelay)) {
        state.bossesCame = true;
        for (const auto boss : wave.bosses) {
            bringIn(world, boss, false);
        }
    }
}

void advanceWaveClock(World& world) {
    if (world.outcome != Outcome::Playing) {
        return;
    }
    ++world.wave.elapsed;
    if (world.wave.phase == WavePhase::Combat ? !isCombatOver(world)
                                              : world.wave.elapsed < phaseTicks(world)) {
        return;
    }
    if (world.wave.phase == WavePhase::Announcement) {
        beginCombat(world);
    } else if (world.wave.phase == WavePhase::Combat) {
        endCombat(world);
    } else if (world.wave.phase == WavePhase::Clear) {
        visitShop(world);
    } else if (world.wave.phase == WavePhase::Shop) {
        beginNextWave(world);
    } else if (world.wave.phase == WavePhase::Aftermath && activeEnemyCount(world) == 0) {
        world.outcome = Outcome::Victory;
    }
}

void beginWhenAllAreReady(World& world) {
    if (std::ranges::all_of(world.players, &Player::isReady)) {
        beginWave(world);
    }
}

void closeWave(World& world) {
    if (!std::exchange(world.scratch.isWaveClosing, false)) {
        return;
    }
    const content::WavesDef& rules = world.rules().waves;
    removeWaveHazards(world);
    const bool isLast = world.wave.number >= waveCount(world) && !isEndless(world.rules());
    if (isLast && rules.mustClear && activeEnemyCount(world) > 0) {
        return enter(world, WavePhase::Aftermath);
    }
    enter(world, WavePhase::Clear);
    if (rules.clearTime > 0 || world.rules().shop) {
        clearField(world);
    }
    if (isLast) {
        world.outcome = Outcome::Victory;
    } else if (rules.clearTime <= 0) {
        visitShop(world);
    }
}

} // namespace playbench::sim
