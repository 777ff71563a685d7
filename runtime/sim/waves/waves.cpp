#include "runtime/sim/waves/waves.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/levels/placed.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/scripts/world_context.h"
#include "runtime/sim/shop/shop.h"
#include "runtime/sim/waves/hazards.h"
#include "runtime/sim/waves/spawning.h"

#include <algorithm>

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
    const auto pool = world.content->poolOf(world.rules().waves.elites);
    const int picked =
        world.random.elites.weighted(pool, [&](auto elite) { return world[elite].weight; });
    return picked < 0 ? Ref<content::EliteDef>{} : pool[picked];
}

void spawnGroup(World& world) {
    const content::WaveDef& wave = currentWave(world);
    const auto weightOf = [](const auto& entry) { return entry.number; };
    if (std::ranges::none_of(wave.enemyWeights,
                             [](const auto& entry) { return entry.number > 0; })) {
        return;
    }
    const int wanted = std::max(wave.groupSize, wave.minAlive - world.livingEnemies);
    for (int left = takeRoom(world, wanted); left > 0; --left) {
        Spawn spawn{
            wave.enemyWeights[world.random.waves.weighted(wave.enemyWeights, weightOf)].record};
        spawn.position = spawnSpot(world);
        spawn.elite = rollElite(world);
        spawnEnemy(world, spawn);
    }
}

void enter(World& world, WavePhase phase) {
    world.wave.phase = phase;
    world.wave.elapsed = 0;
}

void beginCombat(World& world) {
    enter(world, WavePhase::Combat);
    world.wave.lastGroup = -1;
    world.wave.bossesCame = false;
    placeWaveHazards(world, currentWave(world).hazards);
    emitEvent(world, EventKind::CombatStart);
    raiseForPlayers(world, TriggerEvent::WaveStart);
}

void clearField(World& world) {
    for (Row row = 0; row < world.actors.size(); ++row) {
        // A guard that nobody has met yet belongs to the level, not to the wave.
        if (const Identity& who = world.actors.identity[row];
            who.placedBy == 0 || who.wakeRange == 0) {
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
    if (world.rules().shop) {
        enter(world, WavePhase::Shop);
        openShop(world);
    } else {
        beginNextWave(world);
    }
}

void endCombat(World& world) {
    const content::WavesDef& rules = world.rules().waves;
    const int gold = clearGold(world);
    for (const Player& player : world.players) {
        giveGold(world, rowOf(world, player.body), gold);
    }
    emitEvent(world, EventKind::WaveEnd, nobody, gold);
    raiseForPlayers(world, TriggerEvent::WaveEnd);
    // Now, so that they see the wave that ended and what they spawn is cleared with it.
    runTriggers(world);
    removeWaveHazards(world);
    enter(world, WavePhase::Clear);
    if (rules.clearTime > 0 || world.rules().shop) {
        clearField(world);
    }
    if (world.wave.number >= waveCount(world) && !rules.endless) {
        world.outcome = Outcome::Victory;
    } else if (rules.clearTime <= 0) {
        visitShop(world);
    }
}

} // namespace

const std::vector<content::WaveDef>& wavesOf(const content::Content& all,
                                             const content::ModeDef& mode) {
    static const std::vector<content::WaveDef> quiet(1);
    return mode.waveTable ? all[*mode.waveTable].waves : quiet;
}

bool hasWaves(const World& world) {
    const auto& levels = world.rules().waves.levels;
    return world.rules().waveTable &&
           (levels.empty() || std::ranges::count(levels, world.here()) != 0);
}

int waveCount(const World& world) {
    return static_cast<int>(wavesOf(*world.content, world.rules()).size());
}

const content::WaveDef& currentWave(const World& world) {
    return wavesOf(*world.content,
                   world.rules())[std::min(world.wave.number, waveCount(world)) - 1];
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

void spawnWave(World& world) {
    WaveState& state = world.wave;
    if (state.phase != WavePhase::Combat) {
        return;
    }
    const content::WaveDef& wave = currentWave(world);
    if (state.lastGroup < 0 || state.elapsed - state.lastGroup >= ticksFor(wave.spawnInterval)) {
        state.lastGroup = state.elapsed;
        spawnGroup(world);
    }
    if (!state.bossesCame && state.elapsed >= ticksOrNone(world.rules().waves.bossDelay)) {
        state.bossesCame = true;
        for (const auto boss : wave.bosses) {
            spawnEnemy(world, {boss, spawnSpot(world)});
        }
    }
}

void advanceWaveClock(World& world) {
    if (world.outcome != Outcome::Playing || ++world.wave.elapsed < phaseTicks(world)) {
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
    }
}

} // namespace playbench::sim
