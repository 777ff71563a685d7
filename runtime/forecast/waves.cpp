#include "runtime/forecast/waves.h"

#include "runtime/forecast/bounty.h"
#include "runtime/forecast/crowding.h"
#include "runtime/forecast/spawn_counts.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/waves/schedule.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

using EliteShares = content::NumbersById<content::EliteDef>;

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

/// Every elite, or if there are more than `most` that many at even steps through their shares.
/// `offset`, from 0 to 1, shifts the steps.
EliteShares someOf(const EliteShares& shares, const std::vector<double>& runningSums,
                   std::size_t most, double offset) {
    if (shares.size() <= most) {
        return shares;
    }
    EliteShares some;
    const double step = 1 / static_cast<double>(most);
    for (std::size_t index = 0; index < most; ++index) {
        const auto place = std::lower_bound(runningSums.begin(), runningSums.end() - 1,
                                            (static_cast<double>(index) + offset) * step);
        some.push_back({shares[place - runningSums.begin()].record, step});
    }
    return some;
}

/// The bounties of a wave, each with how often it comes.
class Ledger {
public:
    void add(const std::string& name, double count, const Bounty& each) {
        sum_.add(each, count);
        if (lines_.size() < mostLines) {
            lines_.push_back({name, count, each});
        } else {
            others_.add(each, count);
        }
    }

    const Bounty& sum() const { return sum_; }

    Derived total(double Bounty::* figure, const std::string& note) const {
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
        Bounty each;
    };

    std::vector<Line> lines_;
    Bounty sum_;
    Bounty others_;
};

Ledger ledgerOf(Rehearsal& rehearsal, const content::WaveDef& wave, int number,
                const content::NumbersById<content::EnemyDef>& spawns) {
    constexpr std::size_t mostElitePairs = 1000;
    const sim::World& world = rehearsal.world();
    const EliteShares elites = wave.eliteChance > 0 ? eliteShares(world) : EliteShares();
    std::vector<double> runningSums;
    runningSums.reserve(elites.size());
    for (const auto& [elite, share] : elites) {
        runningSums.push_back(share + (runningSums.empty() ? 0 : runningSums.back()));
    }
    const double chance = elites.empty() ? 0 : wave.eliteChance;
    const std::size_t elitesEach =
        std::min(elites.size(), 1 + mostElitePairs / (spawns.size() + 1));
    Appraiser appraiser(rehearsal, number, spawns.size() * (1 + elitesEach) + wave.bosses.size());
    Ledger ledger;
    const int ticks = ticksFor(mostSpawns(world.rules(), wave).seconds);
    ledger.add("the player's triggers", 1, appraiser.ofPlayerScripts(ticks));
    ledger.add("clearing the wave", 1, {.gold = 1.0 * sim::clearGold(rehearsal.begin(number))});
    if (sim::bossesCome(world.rules(), wave)) {
        for (const auto boss : wave.bosses) {
            ledger.add(world[boss].name, 1, appraiser.of(boss));
        }
    }
    RandomStream offsets;
    for (const auto& [enemy, count] : spawns) {
        Bounty mean;
        if (chance < 1) {
            mean.add(appraiser.of(enemy), 1 - chance);
        }
        for (const auto& [elite, share] : someOf(elites, runningSums, elitesEach, offsets.unit())) {
            mean.add(appraiser.of(enemy, elite), chance * share);
        }
        ledger.add(world[enemy].name, count, mean);
    }
    return ledger;
}

} // namespace

WaveForecast forecastWave(Probe& probe, const content::WaveDef& wave, int number) {
    const content::ModeDef& mode = probe.world().rules();
    WaveForecast result;
    result.spawns = spawnsOf(mode, wave);
    if (result.spawns.value > 0) {
        result.spawnsByEnemy = sharedOut(wave.enemyWeights, result.spawns.value);
    }
    result.elites = elitesIn(probe.world(), wave);
    probe.rehearsal().substitute(wave, number);
    const Ledger ledger = ledgerOf(probe.rehearsal(), wave, number, result.spawnsByEnemy);
    const std::string note =
        std::string(ledger.sum().minions > 0 ? ", with minions" : "") +
        (result.elites.value > 0 ? ", with " + percent(wave.eliteChance) + " elites averaged in"
                                 : "");
    result.minions = ledger.total(&Bounty::minions, " that scripts spawn even if all die at once");
    result.health = ledger.total(&Bounty::health, note);
    result.xp = ledger.total(&Bounty::xp, note);
    result.gold = ledger.total(&Bounty::gold, ", if all die at once and every coin is picked up");
    const double seconds = mostSpawns(mode, wave).seconds;
    const double pace = result.health.value / seconds;
    result.damagePerSecond = {pace,
                              brief(result.health.value) + " health / " + brief(seconds) + " s" +
                                  (goesByTotal(mode, wave) ? " in which the total comes" : "") +
                                  " = " + brief(pace) + " damage a second, after armor",
                              result.health.bound};
    forecastCrowding(probe.rehearsal(), wave, number, ledger.sum(), result);
    return result;
}

Derived elitesIn(const sim::World& world, const content::WaveDef& wave) {
    const double spawns = mostSpawns(world.rules(), wave).spawns;
    const auto& pool = world.content->poolOf(world.rules().waves.elites);
    const bool canRoll = std::ranges::any_of(pool, [&](auto one) { return world[one].weight > 0; });
    const double chance = canRoll ? wave.eliteChance : 0;
    return {spawns * chance, brief(spawns) + " spawns at most × " + percent(chance) + " = " +
                                 brief(spawns * chance) + " on average"};
}

content::NumbersById<content::EliteDef> eliteShares(const sim::World& world) {
    EliteShares weights;
    std::vector<bool> isListed(world.content->slotCount<content::EliteDef>());
    for (const auto elite : world.content->poolOf(world.rules().waves.elites)) {
        // One that the mode lists twice is rolled no more often.
        weights.push_back({elite, isListed[elite.slot] ? 0 : world[elite].weight});
        isListed[elite.slot] = true;
    }
    return sharedOut(std::move(weights), 1);
}

} // namespace playbench::forecast
