#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/tick/experiments/sandbox_run.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace playbench::sim {
namespace {

constexpr int longestFight = 600 * ticksPerSecond;
/// A fight in which nothing has been hurt by then is given up.
constexpr int longestWaitForAHit = 60 * ticksPerSecond;

/// Adds each tick's events to a fight.
class FightTally {
public:
    explicit FightTally(Fight& fight) : fight_(fight) {}

    void add(const World& world, std::span<const Event> events) {
        fight_.work += world.actors.size() + world.projectiles.size() + world.hazards.size();
        for (const Event& event : events) {
            fight_.work += event.kind == EventKind::LimitReached ? fightWorkLimit / 8 : 1;
            fight_.deaths += event.kind == EventKind::Death && event.enemy ? 1 : 0;
            if (event.kind == EventKind::Hit && event.enemy) {
                addHit(event);
            }
        }
    }

private:
    void addHit(const Event& hit) {
        const auto [entry, isNew] =
            positions_.try_emplace({static_cast<int>(hit.source.kind), hit.source.slot,
                                    hit.attacker.slot, hit.hazard.slot},
                                   fight_.damageSources.size());
        if (isNew) {
            fight_.damageSources.push_back({hit});
        }
        Fight::DamageSource& source = fight_.damageSources[entry->second];
        ++source.hits;
        source.damage += hit.amount;
        fight_.damage += hit.amount;
    }

    Fight& fight_;
    /// Where each source is in the fight's `damageSources`.
    std::map<std::tuple<int, int, int, int>, std::size_t> positions_;
};

bool isBetter(const Fight& fight, const Fight& other) {
    if (fight.isWon() || other.isWon()) {
        return fight.isWon() && (!other.isWon() || fight.ticks < other.ticks);
    }
    return fight.damage > other.damage;
}

FightPlacement placementAt(const World& world, Row fighter, float distance) {
    constexpr int directions = 8;
    const Vec2 from = world.actors.position(fighter);
    for (int turn = 0; turn < directions; ++turn) {
        const Vec2 spot = from + directionOfTurns(static_cast<float>(turn) / directions) * distance;
        if (length(openSpot(world, spot) - spot) == 0 && !world.map.walls.hides(from, spot)) {
            return {from, spot};
        }
    }
    return {from, from + Vec2{1, 0}};
}

/// With the enemy touching each armed body on the players' side, or on the orbit of its weapon.
std::vector<FightPlacement> placementsFor(const World& world, Row body, float radius) {
    constexpr std::size_t mostPlacements = 8;
    std::vector<FightPlacement> placements;
    const auto add = [&](Row fighter, float distance) {
        const FightPlacement placement = placementAt(world, fighter, distance);
        if (placements.size() < mostPlacements &&
            std::ranges::none_of(placements, [&](const FightPlacement& one) {
                return length(one.target - placement.target) == 0;
            })) {
            placements.push_back(placement);
        }
    };
    for (const Kit& kit : world.kits) {
        const Row row = rowOf(world, kit.owner);
        for (const Holding& held : kit.holdings) {
            if (world.actors.team[row] != Team::Players || held.source.kind != SourceKind::Weapon) {
                continue;
            }
            const Wielded wielded(world, row, held);
            const auto* orbital = std::get_if<content::OrbitalDef>(&world[wielded.weapon].attack);
            add(row, orbital != nullptr ? orbitOf(world, wielded, *orbital).distance
                                        : world.actors.radius[row] + radius);
        }
    }
    if (placements.empty()) {
        add(body, world.actors.radius[body] + radius);
    }
    return placements;
}

void holdEnemies(World& world, Vec2 spot) {
    Columns& actors = world.actors;
    for (Row row = 0; row < actors.size(); ++row) {
        if (actors.identity[row].enemy) {
            actors.place(row, spot);
            actors.speed[row] = actors.pushX[row] = actors.pushY[row] = 0;
        }
    }
    world.scratch.grid.invalidate();
}

Fight playFight(SandboxRun& run, const EnemyVariant& variant, const FightPlacement& placement,
                int trial, int mostTicks = longestFight) {
    World& world = run.reset(variant.wave, trial);
    const auto randomDraws = [&random = world.random] {
        return std::tuple(random.criticals.position, random.weapons.position,
                          random.scripts.position, random.hazards.position);
    };
    const auto drawsBefore = randomDraws();
    world.players.front().input = {
        .aim = Stick::of(normalised(placement.target - placement.attacker)), .attack = true};
    run.spawn(variant, placement.target);
    run.runScripts();
    Fight fight = {placement};
    FightTally tally(fight);
    tally.add(world, run.events());
    while (world.livingEnemies > 0 && fight.work < fightWorkLimit &&
           fight.ticks <
               std::min(mostTicks, fight.damage > 0 ? longestFight : longestWaitForAHit)) {
        holdEnemies(world, placement.target);
        run.step();
        tally.add(world, run.events());
        ++fight.ticks;
    }
    fight.isOver = world.livingEnemies == 0;
    fight.minions = world.wave.spawned - 1;
    fight.isRandom = randomDraws() != drawsBefore;
    return fight;
}

} // namespace

Fight Sandbox::fight(const EnemyVariant& variant, const FightPlacement& placement, int trial) {
    return playFight(*run_, variant, placement, trial);
}

Fight Sandbox::bestFight(const EnemyVariant& variant) {
    const World& world = run_->reset(variant.wave);
    const Row enemy = run_->spawn(variant, world.level.start);
    const auto placements = placementsFor(world, run_->body(), world.actors.radius[enemy]);
    Fight best = playFight(*run_, variant, placements.front(), 0);
    const auto attempt = [&](const FightPlacement& placement) {
        Fight played =
            playFight(*run_, variant, placement, 0, best.isWon() ? best.ticks : longestFight);
        if (isBetter(played, best)) {
            best = std::move(played);
        }
    };
    std::for_each(placements.begin() + 1, placements.end(), attempt);
    // A weapon's range may be less than a large enemy's radius.
    if (const Vec2 from = placements.front().attacker; best.damage == 0) {
        attempt({from, from + Vec2{1, 0}});
    }
    return best;
}

} // namespace playbench::sim
