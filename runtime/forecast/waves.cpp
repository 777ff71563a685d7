#include "runtime/forecast/waves.h"

#include "runtime/sim/players/pickups.h"
#include "runtime/sim/waves/schedule.h"
#include "runtime/sim/waves/waves.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

using content::EngineStat;

/// Drops what has no weight, and scales the rest to add up to `total`.
template <class Def>
content::NumbersById<Def> sharedOut(content::NumbersById<Def> weights, double total) {
    std::erase_if(weights, [](const auto& entry) { return entry.number <= 0; });
    double sum = 0;
    for (const auto& entry : weights) {
        sum += entry.number;
    }
    for (auto& entry : weights) {
        entry.number *= total / sum;
    }
    return weights;
}

Derived spawnsOf(const content::ModeDef& mode, const content::WaveDef& wave) {
    if (sharedOut(wave.enemyWeights, 1).empty()) {
        return {0, "No enemy has a weight."};
    }
    const int groups = sim::groupCount(wave.duration, wave.spawnInterval);
    const int topUp = std::max(0, wave.minAlive - wave.groupSize);
    const double spawns = static_cast<double>(groups) * wave.groupSize + topUp;
    if (wave.total > 0 && spawns > 0 &&
        (wave.total < spawns || mode.waves.ends == content::Ends::WhenCleared)) {
        return {static_cast<double>(wave.total),
                "The wave's total is " + std::to_string(wave.total) + "."};
    }
    return {spawns,
            std::to_string(groups) + " groups (one every " + brief(wave.spawnInterval) + " s for " +
                brief(wave.duration) + " s) × " + std::to_string(wave.groupSize) +
                (topUp == 0 ? "" : " + " + std::to_string(topUp) + " to reach min alive") + " = " +
                brief(spawns) +
                (wave.minAlive == 0 ? "" : "\nKills can add more, as min alive is topped up.")};
}

std::optional<Derived> capOf(const content::WaveDef& wave, double spawns) {
    if (spawns <= wave.maxAlive) {
        return std::nullopt;
    }
    const int room = wave.maxAlive - std::max(wave.groupSize, wave.minAlive);
    const int wholeGroups = room < 0 ? 0 : 1 + room / std::max(1, wave.groupSize);
    const double second = wholeGroups * secondsFor(ticksFor(wave.spawnInterval));
    return Derived{second, "If nothing dies, max alive (" + std::to_string(wave.maxAlive) +
                               ") cuts group " + std::to_string(wholeGroups + 1) + " short at " +
                               brief(second) + " s.\nTo see all " + brief(spawns) +
                               " spawns, the player must kill " + brief(spawns - wave.maxAlive) +
                               " in time."};
}

/// Adds up something that each enemy of the wave has.
class Tally {
public:
    void add(const std::string& name, double count, double each) {
        sum_.value += count * each;
        sum_.working += brief(count) + " × " + brief(each) + " for " + name + "\n";
    }

    Derived total(const std::string& note = {}) const {
        return {sum_.value, sum_.working + "= " + brief(sum_.value) + note};
    }

private:
    Derived sum_;
};

} // namespace

WaveForecast forecastWave(Probe& probe, const content::WaveDef& wave, int number) {
    WaveForecast result;
    result.spawns = spawnsOf(probe.world().rules(), wave);
    result.capReached = capOf(wave, result.spawns.value);
    result.spawnsByEnemy = sharedOut(wave.enemyWeights, result.spawns.value);
    const auto elites = eliteShares(probe.world());
    const double chance = elites.empty() ? 0 : wave.eliteChance;
    result.elites = {result.spawns.value * chance, brief(result.spawns.value) + " spawns × " +
                                                       percent(chance) + " = " +
                                                       brief(result.spawns.value * chance)};
    Tally health;
    Tally xp;
    Tally gold;
    const auto count = [&](Ref<content::EnemyDef> enemy, double howMany, double eliteChance) {
        const auto average = [&](EngineStat stat) {
            double mean = (1 - eliteChance) * probe.measure({enemy, number}, stat);
            for (const auto& [elite, share] : elites) {
                mean += eliteChance > 0
                            ? eliteChance * share * probe.measure({enemy, number, elite}, stat)
                            : 0;
            }
            return mean;
        };
        const content::EnemyDef& def = probe.world()[enemy];
        health.add(def.name, howMany, average(EngineStat::MaxHealth));
        xp.add(def.name, howMany, average(EngineStat::XpValue));
        gold.add(def.name, howMany, sim::averageGold(def));
    };
    for (const auto& [enemy, howMany] : result.spawnsByEnemy) {
        count(enemy, howMany, chance);
    }
    if (sim::bossesCome(probe.world().rules(), wave)) {
        for (const auto boss : wave.bosses) {
            count(boss, 1, 0);
        }
    }
    gold.add("clearing the wave", 1, sim::clearGold(probe.worldAt(number)));
    const std::string note = chance > 0 ? ", with " + percent(chance) + " elites averaged in" : "";
    result.health = health.total(note);
    result.xp = xp.total(note);
    result.gold = gold.total(", if all die and every coin is picked up");
    const double seconds = secondsFor(ticksFor(wave.duration));
    result.damagePerSecond = {result.health.value / seconds,
                              brief(result.health.value) + " health / " + brief(seconds) + " s = " +
                                  brief(result.health.value / seconds) + " damage a second"};
    return result;
}

content::NumbersById<content::EliteDef> eliteShares(const sim::World& world) {
    content::NumbersById<content::EliteDef> weights;
    for (const auto elite : world.content->poolOf(world.rules().waves.elites)) {
        weights.push_back({elite, world[elite].weight});
    }
    return sharedOut(std::move(weights), 1);
}

} // namespace playbench::forecast
