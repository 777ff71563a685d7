#include "runtime/forecast/waves.h"

#include "runtime/base/wording.h"
#include "runtime/forecast/crowding.h"
#include "runtime/forecast/kill_estimator.h"
#include "runtime/forecast/spawn_counts.h"
#include "runtime/sim/api/wave_table.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

using EliteShares = content::NumbersById<content::EliteDef>;

/// Drops what has no weight, and scales the rest to add up to `total`.
template <class Def>
content::NumbersById<Def> scaledTo(content::NumbersById<Def> weights, double total) {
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
    const MostSpawns most = mostSpawns(mode, wave);
    if (most.spawns == 0) {
        return {0, most.inAGroup > 0 ? "No enemy has a weight."
                                     : "The group size or max alive lets nothing spawn."};
    }
    if (most.reachesTotal) {
        return {most.spawns, "The wave's total is " + std::to_string(wave.total) + "."};
    }
    std::string working = brief(most.groups) + " groups (one every " + brief(wave.spawnInterval) +
                          " s for " + brief(wave.duration) + " s" +
                          (mode.director.enabled ? ", at the director's fastest" : "") + ") × " +
                          std::to_string(most.inAGroup);
    if (most.inAGroup != wave.groupSize) {
        working += most.inAGroup > wave.groupSize ? " to reach min alive" : " under max alive";
    }
    return {most.spawns, working + " = " + brief(most.spawns) +
                             "\nThis is for a player who kills each group before the next."};
}

/// Every elite, or a systematic sample of `most` of them if there are more: one at each of `most`
/// even steps through the running sum of their shares. `offset`, from 0 to 1, shifts the steps.
EliteShares sampleElites(const EliteShares& shares, const std::vector<double>& runningSums,
                         std::size_t most, double offset) {
    if (shares.size() <= most) {
        return shares;
    }
    EliteShares sample;
    const double step = 1 / static_cast<double>(most);
    for (std::size_t index = 0; index < most; ++index) {
        const auto place = std::lower_bound(runningSums.begin(), runningSums.end() - 1,
                                            (static_cast<double>(index) + offset) * step);
        sample.push_back({shares[place - runningSums.begin()].record, step});
    }
    return sample;
}

/// A wave's totals, with a line for each kind of enemy and how many of it come.
class Breakdown {
public:
    void add(const std::string& name, double count, const sim::KillTotals& each) {
        sum_.add(each, count);
        if (lines_.size() < mostLines) {
            lines_.push_back({name, count, each});
        } else {
            others_.add(each, count);
        }
    }

    const sim::KillTotals& sum() const { return sum_; }

    Derived total(double sim::KillTotals::* figure, const std::string& note) const {
        std::string working;
        for (const auto& [name, count, each] : lines_) {
            if (each.*figure != 0) {
                working += brief(count) + " × " + brief(each.*figure) + " for " + name + "\n";
            }
        }
        if (others_.*figure != 0) {
            working += brief(others_.*figure) + " for all others\n";
        }
        working += "= " + brief(sum_.*figure) + note;
        if (sum_.isOpenEnded) {
            working += "\nPlay can bring more: minions come as a fight goes on, or are too many to "
                       "follow.";
        }
        return {sum_.*figure, working, sum_.isOpenEnded ? Bound::AtLeast : Bound::None};
    }

private:
    static constexpr std::size_t mostLines = 16;

    struct Line {
        std::string name;
        double count = 0;
        sim::KillTotals each;
    };

    std::vector<Line> lines_;
    sim::KillTotals sum_;
    sim::KillTotals others_;
};

Breakdown breakdownOf(sim::Sandbox& sandbox, const content::WaveDef& wave, int number,
                      const content::NumbersById<content::EnemyDef>& spawns) {
    constexpr std::size_t mostElitePairs = 1000;
    const content::Content& all = sandbox.content();
    const content::ModeDef& mode = sandbox.rules();
    const EliteShares elites = wave.eliteChance > 0 ? eliteShares(all, mode) : EliteShares();
    std::vector<double> runningSums;
    runningSums.reserve(elites.size());
    for (const auto& [elite, share] : elites) {
        runningSums.push_back(share + (runningSums.empty() ? 0 : runningSums.back()));
    }
    const double chance = elites.empty() ? 0 : wave.eliteChance;
    const std::size_t elitesEach =
        std::min(elites.size(), 1 + mostElitePairs / (spawns.size() + 1));
    KillEstimator estimator(sandbox, number, spawns.size() * (1 + elitesEach) + wave.bosses.size());
    Breakdown breakdown;
    const int ticks = ticksFor(mostSpawns(mode, wave).seconds);
    breakdown.add("the player's triggers", 1, estimator.ofWaveTriggers(ticks));
    breakdown.add("clearing the wave", 1, {.gold = 1.0 * sandbox.clearGoldAt(number)});
    if (sim::bossesCome(mode, wave)) {
        for (const auto boss : wave.bosses) {
            breakdown.add(all[boss].name, 1, estimator.ofEnemy(boss));
        }
    }
    RandomStream offsets;
    for (const auto& [enemy, count] : spawns) {
        sim::KillTotals mean;
        if (chance < 1) {
            mean.add(estimator.ofEnemy(enemy), 1 - chance);
        }
        for (const auto& [elite, share] :
             sampleElites(elites, runningSums, elitesEach, offsets.unit())) {
            mean.add(estimator.ofEnemy(enemy, elite), chance * share);
        }
        breakdown.add(all[enemy].name, count, mean);
    }
    return breakdown;
}

} // namespace

WaveForecast forecastWave(sim::Sandbox& sandbox, const content::WaveDef& wave, int number) {
    const content::ModeDef& mode = sandbox.rules();
    WaveForecast result;
    result.spawns = spawnsOf(mode, wave);
    if (result.spawns.value > 0) {
        result.spawnsByEnemy = scaledTo(wave.enemyWeights, result.spawns.value);
    }
    result.elites = elitesIn(sandbox.content(), mode, wave);
    sandbox.overrideWave(wave, number);
    const Breakdown breakdown = breakdownOf(sandbox, wave, number, result.spawnsByEnemy);
    const std::string note =
        std::string(breakdown.sum().minions > 0 ? ", with minions" : "") +
        (result.elites.value > 0 ? ", with " + percent(wave.eliteChance) + " elites averaged in"
                                 : "");
    result.minions =
        breakdown.total(&sim::KillTotals::minions, " that scripts spawn even if all die at once");
    result.health = breakdown.total(&sim::KillTotals::health, note);
    result.xp = breakdown.total(&sim::KillTotals::xp, note);
    result.gold =
        breakdown.total(&sim::KillTotals::gold, ", if all die at once and every coin is picked up");
    const double seconds = mostSpawns(mode, wave).seconds;
    const double pace = result.health.value / seconds;
    result.damagePerSecond = {
        pace,
        brief(result.health.value) + " health / " + brief(seconds) + " s" +
            (sim::goesByTotal(mode, wave) ? " in which the total comes" : "") + " = " +
            brief(pace) + " damage a second, after armor",
        result.health.bound};
    forecastCrowding(sandbox, wave, number, breakdown.sum(), result);
    return result;
}

Derived elitesIn(const content::Content& all, const content::ModeDef& mode,
                 const content::WaveDef& wave) {
    const double spawns = mostSpawns(mode, wave).spawns;
    const auto& pool = all.poolOf(mode.waves.elites);
    const bool canRoll = std::ranges::any_of(pool, [&](auto one) { return all[one].weight > 0; });
    const double chance = canRoll ? wave.eliteChance : 0;
    return {spawns * chance, brief(spawns) + " spawns at most × " + percent(chance) + " = " +
                                 brief(spawns * chance) + " on average"};
}

content::NumbersById<content::EliteDef> eliteShares(const content::Content& all,
                                                    const content::ModeDef& mode) {
    EliteShares weights;
    std::vector<bool> isListed(all.slotCount<content::EliteDef>());
    for (const auto elite : all.poolOf(mode.waves.elites)) {
        // One that the mode lists twice is rolled no more often.
        weights.push_back({elite, isListed[elite.slot] ? 0 : all[elite].weight});
        isListed[elite.slot] = true;
    }
    return scaledTo(std::move(weights), 1);
}

} // namespace playbench::forecast
