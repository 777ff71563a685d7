#include "runtime/base/wording.h"
#include "runtime/forecast/probe.h"
#include "runtime/replay/chronicle.h"
#include "runtime/sim/combat/weapons/weapons.h"

#include <limits>
#include <map>

namespace playbench::forecast {
namespace {

constexpr int longestFight = 600 * ticksPerSecond;
/// A fight in which nothing has been hurt by then is given up.
constexpr int longestWaitForAHit = 60 * ticksPerSecond;
/// Actors, shots and events, summed over the ticks: some tens of milliseconds.
constexpr std::size_t mostFightWork = 400'000;
constexpr int mostFights = 16;

/// Where an enemy is held, and the spot that the player aims from.
struct Stance {
    Vec2 from;
    Vec2 spot;
};

struct Fight {
    struct Share {
        int hits = 0;
        double damage = 0;
    };

    int ticks = 0;
    bool isOver = false;
    bool tookLuck = false;
    int deaths = 0;
    std::int64_t minions = 0;
    double damage = 0;
    std::size_t work = 0;
    std::map<std::string, Share> bySource;

    void note(const sim::World& world) {
        work += world.actors.size() + world.projectiles.size() + world.hazards.size();
        for (const sim::Event& event : world.events) {
            work += event.kind == sim::EventKind::LimitReached ? mostFightWork / 8 : 1;
            deaths += event.kind == sim::EventKind::Death && event.enemy ? 1 : 0;
            if (event.kind == sim::EventKind::Hit && event.enemy) {
                Share& share = bySource[replay::culpritOf(world, event)];
                ++share.hits;
                share.damage += event.amount;
                damage += event.amount;
            }
        }
    }

    bool isWon() const { return isOver && deaths > 0; }
    bool isBetterThan(const Fight& other) const {
        if (isWon() || other.isWon()) {
            return isWon() && (!other.isWon() || ticks < other.ticks);
        }
        return damage > other.damage;
    }
};

Stance stanceAt(const sim::World& world, sim::Row fighter, float distance) {
    constexpr int directions = 8;
    const Vec2 from = world.actors.position(fighter);
    for (int turn = 0; turn < directions; ++turn) {
        const Vec2 spot = from + directionOfTurns(static_cast<float>(turn) / directions) * distance;
        if (length(sim::openSpot(world, spot) - spot) == 0 && !world.map.walls.hides(from, spot)) {
            return {from, spot};
        }
    }
    return {from, from + Vec2{1, 0}};
}

/// Touching each armed fighter, and on each of their orbits.
std::vector<Stance> stancesFor(const sim::World& world, sim::Row body, float radius) {
    constexpr std::size_t mostStances = 8;
    std::vector<Stance> stances;
    const auto add = [&](sim::Row fighter, float distance) {
        const Stance stance = stanceAt(world, fighter, distance);
        if (stances.size() < mostStances && std::ranges::none_of(stances, [&](const Stance& one) {
                return length(one.spot - stance.spot) == 0;
            })) {
            stances.push_back(stance);
        }
    };
    for (const sim::Kit& kit : world.kits) {
        const sim::Row row = sim::rowOf(world, kit.owner);
        for (const sim::Holding& held : kit.holdings) {
            if (world.actors.team[row] != sim::Team::Players ||
                held.source.kind != sim::SourceKind::Weapon) {
                continue;
            }
            const sim::Wielded wielded(world, row, held);
            const auto* orbital = std::get_if<content::OrbitalDef>(&world[wielded.weapon].attack);
            add(row, orbital != nullptr ? sim::orbitOf(world, wielded, *orbital).distance
                                        : world.actors.radius[row] + radius);
        }
    }
    if (stances.empty()) {
        add(body, world.actors.radius[body] + radius);
    }
    return stances;
}

void holdEnemies(sim::World& world, Vec2 spot) {
    sim::Columns& actors = world.actors;
    for (sim::Row row = 0; row < actors.size(); ++row) {
        if (actors.identity[row].enemy) {
            actors.place(row, spot);
            actors.speed[row] = actors.pushX[row] = actors.pushY[row] = 0;
        }
    }
    world.scratch.grid.invalidate();
}

Fight playFight(Rehearsal& rehearsal, const Specimen& specimen, const Stance& stance, int take,
                int mostTicks = longestFight) {
    sim::World& world = rehearsal.begin(specimen.wave, take);
    const auto luckUsed = [&random = world.random] {
        return std::tuple(random.criticals.position, random.weapons.position,
                          random.scripts.position, random.hazards.position);
    };
    const auto luckBefore = luckUsed();
    world.players.front().input = {.aim = sim::Stick::of(normalised(stance.spot - stance.from)),
                                   .attack = true};
    rehearsal.spawn(specimen, stance.spot);
    rehearsal.runScripts();
    Fight fight;
    fight.note(world);
    while (world.livingEnemies > 0 && fight.work < mostFightWork &&
           fight.ticks <
               std::min(mostTicks, fight.damage > 0 ? longestFight : longestWaitForAHit)) {
        holdEnemies(world, stance.spot);
        rehearsal.step();
        fight.note(world);
        ++fight.ticks;
    }
    fight.isOver = world.livingEnemies == 0;
    fight.minions = world.wave.spawned - 1;
    fight.tookLuck = luckUsed() != luckBefore;
    return fight;
}

std::pair<Stance, Fight> bestFight(Rehearsal& rehearsal, const Specimen& specimen) {
    const sim::World& world = rehearsal.begin(specimen.wave);
    const sim::Row enemy = rehearsal.spawn(specimen, world.level.start);
    const auto stances = stancesFor(world, rehearsal.body(), world.actors.radius[enemy]);
    std::pair best(stances.front(), playFight(rehearsal, specimen, stances.front(), 0));
    const auto attempt = [&](const Stance& stance) {
        Fight fight = playFight(rehearsal, specimen, stance, 0,
                                best.second.isWon() ? best.second.ticks : longestFight);
        if (fight.isBetterThan(best.second)) {
            best = {stance, std::move(fight)};
        }
    };
    std::for_each(stances.begin() + 1, stances.end(), attempt);
    // A weapon's range may be less than a large enemy's radius.
    if (const Vec2 from = stances.front().from; best.second.damage == 0) {
        attempt({from, from + Vec2{1, 0}});
    }
    return best;
}

std::string accountOf(const Fight& fight, const Stance& stance) {
    std::string text = "Played with the enemy held " + brief(length(stance.spot - stance.from)) +
                       " px away, and the player never hit.";
    for (const auto& [source, share] : fight.bySource) {
        text += "\n" + source + ": " + countOf(share.hits, "hit") + " for " + brief(share.damage) +
                " damage";
    }
    return text + (fight.minions > 0
                       ? "\nThe fight includes " + countOf(fight.minions, "minion") + "."
                       : "");
}

} // namespace

Derived Probe::timeToKill(const Specimen& specimen) {
    const auto [stance, first] = bestFight(rehearsal_, specimen);
    const std::string played = brief(secondsFor(first.ticks)) + " s";
    if (first.isOver ? !first.isWon() : first.damage == 0) {
        return {std::numeric_limits<double>::infinity(),
                first.isOver ? "It vanishes after " + played + ", before it is killed."
                             : "This character deals it no damage in " + played + "."};
    }
    std::vector<int> lengths = {first.ticks};
    double ticks = first.ticks;
    bool areAllOver = first.isOver;
    for (std::size_t work = first.work; first.tookLuck && areAllOver && work < mostFightWork &&
                                        std::ssize(lengths) < mostFights;) {
        const Fight fight =
            playFight(rehearsal_, specimen, stance, static_cast<int>(lengths.size()));
        lengths.push_back(fight.ticks);
        ticks += fight.ticks;
        work += fight.work;
        areAllOver = fight.isOver;
    }
    const double seconds = ticks / ticksPerSecond / static_cast<double>(lengths.size());
    std::string working = accountOf(first, stance);
    if (const auto [least, most] = std::ranges::minmax(lengths); least < most) {
        working += "\nBy luck, " + countOf(lengths.size(), "fight") + " took from " +
                   brief(secondsFor(least)) + " to " + brief(secondsFor(most)) + " s, and " +
                   brief(seconds) + " s on average.";
    }
    if (!areAllOver) {
        working += "\nThe fight was not over after " + brief(secondsFor(lengths.back())) + " s.";
    }
    return {seconds, working, areAllOver ? Bound::None : Bound::AtLeast};
}

} // namespace playbench::forecast
