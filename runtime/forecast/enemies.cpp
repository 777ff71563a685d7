#include "runtime/forecast/enemies.h"

#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/replay/run_log.h"

#include <algorithm>
#include <limits>
#include <map>

namespace playbench::forecast {
namespace {

constexpr int mostFights = 16;

std::string describeContribution(const content::Content& all, const sim::StatContribution& part) {
    const std::string name =
        sim::visitSource(all, part.source, [](const auto& def) { return def.name; });
    if (part.operation == content::Operation::Multiply) {
        return "× " + brief(part.value) + " from " + name;
    }
    const bool isFlat = part.operation == content::Operation::Flat;
    return (part.value < 0 ? "" : "+") + (isFlat ? brief(part.value) : percent(part.value)) +
           " from " + name;
}

std::string describeFight(const content::Content& all, const sim::Fight& fight) {
    std::map<std::string, sim::Fight::DamageSource> byName;
    for (const sim::Fight::DamageSource& source : fight.damageSources) {
        sim::Fight::DamageSource& sum = byName[replay::damageSourceOf(all, source.firstHit)];
        sum.hits += source.hits;
        sum.damage += source.damage;
    }
    std::string text = "Played with the enemy held " +
                       brief(length(fight.placement.target - fight.placement.attacker)) +
                       " px away, and the player never hit.";
    for (const auto& [name, sum] : byName) {
        text +=
            "\n" + name + ": " + countOf(sum.hits, "hit") + " for " + brief(sum.damage) + " damage";
    }
    return text + (fight.minions > 0
                       ? "\nThe fight includes " + countOf(fight.minions, "minion") + "."
                       : "");
}

} // namespace

Derived enemyStat(sim::Sandbox& sandbox, const sim::EnemyVariant& variant,
                  content::EngineStat stat) {
    const sim::StatExplanation parts = sandbox.explainStat(variant, stat);
    std::string working = brief(parts.base) + " for " + sandbox.content()[variant.enemy].name +
                          " at wave " + std::to_string(variant.wave);
    if (stat == content::EngineStat::XpValue && variant.elite) {
        working +=
            ", with the mode's × " + brief(sandbox.rules().waves.eliteXpFactor) + " for elites";
    }
    for (const sim::StatContribution& part : parts.contributions) {
        working += "\n" + describeContribution(sandbox.content(), part);
    }
    return {parts.value, working + (parts.value == parts.base ? "" : "\n= " + brief(parts.value))};
}

Derived timeToKill(sim::Sandbox& sandbox, const sim::EnemyVariant& variant) {
    const sim::Fight first = sandbox.bestFight(variant);
    const std::string played = brief(secondsFor(first.ticks)) + " s";
    if (first.isOver ? !first.isWon() : first.damage == 0) {
        return {std::numeric_limits<double>::infinity(),
                first.isOver ? "It vanishes after " + played + ", before it is killed."
                             : "This character deals it no damage in " + played + "."};
    }
    std::vector<int> lengths = {first.ticks};
    double ticks = first.ticks;
    bool areAllOver = first.isOver;
    for (std::size_t work = first.work; first.isRandom && areAllOver &&
                                        work < sim::fightWorkLimit &&
                                        std::ssize(lengths) < mostFights;) {
        const sim::Fight fight =
            sandbox.fight(variant, first.placement, static_cast<int>(lengths.size()));
        lengths.push_back(fight.ticks);
        ticks += fight.ticks;
        work += fight.work;
        areAllOver = fight.isOver;
    }
    const double seconds = ticks / ticksPerSecond / static_cast<double>(lengths.size());
    std::string working = describeFight(sandbox.content(), first);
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
