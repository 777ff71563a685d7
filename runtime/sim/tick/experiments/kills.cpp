#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/loot_odds.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/tick/experiments/sandbox_run.h"

#include <algorithm>

namespace playbench::sim {
namespace {

using script::TriggerEvent;
using script::Verb;

/// Working out the odds of this many loot entries is as much work as a spawn.
constexpr std::size_t entriesInAUnitOfWork = 100;

bool hasVerb(const script::Actions& actions, Verb verb) {
    return std::ranges::count(actions, verb, &script::Action::verb) != 0;
}

bool spawnsOrPays(const script::Actions& actions) {
    return hasVerb(actions, Verb::Spawn) || hasVerb(actions, Verb::GiveGold) ||
           hasVerb(actions, Verb::GiveXp);
}

/// One trial, in which the player kills every enemy at once.
class KillExperiment {
public:
    KillExperiment(SandboxRun& run, int workLimit)
        : run_(run), world_(run.world()), workLimit_(workLimit) {
        inspectScripts(run.body());
    }

    KillTotals totals;
    int work = 1;
    /// Whether the player has an interval trigger that spawns or pays.
    bool hasTimer = false;

    bool isCutShort() const { return work > workLimit_; }

    KillTrial result() const {
        KillTrial trial = {totals, work, isRandom_, isCutShort()};
        trial.totals.isOpenEnded = totals.isOpenEnded || isCutShort();
        return trial;
    }

    /// What scripts give is read from the player. What enemies drop counts at its average instead.
    void runScripts() {
        const Player& player = world_.players.front();
        const double xp = player.xp;
        const int gold = player.gold;
        work += run_.runScripts(std::max(1, workLimit_ - work));
        totals.xp += player.xp - xp;
        totals.gold += player.gold - gold;
        noteEvents(true);
    }

    void killAll() {
        runScripts();
        while (world_.livingEnemies > 0 && !isCutShort()) {
            for (Row row = world_.actors.size() - 1; row >= 0 && !isCutShort(); --row) {
                if (world_.actors.identity[row].enemy && world_.actors.isAlive(row)) {
                    kill(row);
                }
            }
            removeDeadEnemies(world_);
        }
    }

private:
    void kill(Row row) {
        const Row body = run_.body();
        const auto& holdings = findKit(world_, body)->holdings;
        const auto weapon = std::ranges::find(holdings, SourceKind::Weapon,
                                              [](const auto& held) { return held.source.kind; });
        const DamageInfo hit{Cause::Script,
                             body,
                             world_.actors.maxHealth[row],
                             world_.actors.position(body),
                             {weapon != holdings.end() ? weapon->source.slot : -1}};
        if (!world_[world_.actors.identity[row].enemy].phases.empty()) {
            world_.actors.health[row] = 0;
            enterPhases(world_, row, body);
            runScripts();
        }
        // So that it dies whatever the mode's formulas make of the hit.
        world_.actors.health[row] = 0;
        strike(world_, row, hit);
        ++work;
        noteEvents(false);
        runScripts();
    }

    void noteEvents(bool byScripts) {
        for (const Event& event : run_.events()) {
            totals.isOpenEnded = totals.isOpenEnded || event.kind == EventKind::LimitReached;
            const Row row = event.enemy ? rowOf(world_, event.actor) : nobody;
            if (row != nobody && event.kind == EventKind::Spawn) {
                totals.health += world_.actors.maxHealth[row];
                ++totals.minions;
                ++work;
                inspectScripts(row);
            } else if (row != nobody && event.kind == EventKind::Death) {
                noteDrops(row, byScripts);
            }
        }
        world_.events.clear();
        world_.pickups.clear();
    }

    /// Without orbs, a script's kill has paid the player already.
    void noteDrops(Row row, bool byScripts) {
        const content::ModeDef& mode = world_.rules();
        const content::EnemyDef& enemy = world_[world_.actors.identity[row].enemy];
        double xp = std::max(0.0, statOf(world_, row, content::EngineStat::XpValue));
        double gold = averageGold(enemy);
        if (enemy.loot) {
            const LootOdds odds = lootOddsOf(*world_.content, world_[*enemy.loot]);
            xp += world_[*enemy.loot].xp;
            gold += odds.gold;
            work += static_cast<int>(odds.entries.size() / entriesInAUnitOfWork);
            totals.itemValue += odds.itemValue;
        }
        const double gain = statOf(world_, run_.body(), content::EngineStat::XpGain);
        totals.xp += byScripts && !mode.pickups.xpOrbs ? 0 : xp * std::max(0.0, gain);
        totals.gold += byScripts && !mode.pickups.goldOrbs ? 0 : gold;
        if (mode.evolutions.delivery == content::Delivery::Chest) {
            totals.gold += enemy.chestChance * mode.evolutions.chestGold;
        }
    }

    /// Notes what an actor's scripts can do in play that killing it at once does not show.
    void inspectScripts(Row row) {
        const auto enemy = world_.actors.identity[row].enemy;
        forEachPower(world_, row, [&](const Power& power) {
            for (const content::TriggerDef& trigger : *power.triggers) {
                inspectTrigger(row, trigger);
            }
        });
        if (!enemy) {
            return;
        }
        for (const content::PhaseDef& phase : world_[enemy].phases) {
            isRandom_ = isRandom_ || rollsACount(row, phase.action);
        }
        for (const content::MoveDef& move : world_[enemy].moves) {
            if (hasVerb(move.action, Verb::Spawn)) {
                totals.summonsByMoves = totals.isOpenEnded = true;
            }
        }
    }

    void inspectTrigger(Row row, const content::TriggerDef& trigger) {
        if (!spawnsOrPays(trigger.action)) {
            return;
        }
        const auto isOn = [&](std::initializer_list<TriggerEvent> events) {
            return std::ranges::count(events, trigger.on) != 0;
        };
        using enum TriggerEvent;
        const bool isPlayer = row == run_.body();
        const bool isPlayed =
            isPlayer ? isOn({Kill, Interval, WaveStart, WaveEnd}) : isOn({Gain, Death});
        isRandom_ =
            isRandom_ || (isPlayed && (trigger.chance < 1 || rollsACount(row, trigger.action)));
        hasTimer = hasTimer || (isPlayer && trigger.on == Interval);
        if (hasVerb(trigger.action, Verb::Spawn) && !(isPlayer && isOn({Gain, Arrive, Death}))) {
            totals.isOpenEnded = totals.isOpenEnded || !isPlayed;
            totals.summonsUnprovoked =
                totals.summonsUnprovoked || isOn({Gain, Interval, WaveStart});
        }
    }

    bool rollsACount(Row row, const script::Actions& actions) const {
        return std::ranges::any_of(actions, [&](const script::Action& action) {
            return action.verb == Verb::Spawn &&
                   action.option("up_to").evaluate(WorldContext(world_, {row})) > 0;
        });
    }

    SandboxRun& run_;
    World& world_;
    int workLimit_;
    bool isRandom_ = false;
};

} // namespace

void KillTotals::add(const KillTotals& other, double times) {
    health += other.health * times;
    xp += other.xp * times;
    gold += other.gold * times;
    itemValue += other.itemValue * times;
    minions += other.minions * times;
    isOpenEnded = isOpenEnded || other.isOpenEnded;
    summonsUnprovoked = summonsUnprovoked || other.summonsUnprovoked;
    summonsByMoves = summonsByMoves || other.summonsByMoves;
}

KillTrial Sandbox::kill(const EnemyVariant& variant, int trial, int workLimit) {
    const World& world = run_->reset(variant.wave, trial);
    KillExperiment experiment(*run_, workLimit);
    run_->spawn(variant, world.level.start);
    // The enemy itself is no minion.
    --experiment.totals.minions;
    experiment.killAll();
    return experiment.result();
}

KillTrial Sandbox::playWaveTriggers(int wave, int ticks, int trial, int workLimit) {
    World& world = run_->reset(wave, trial);
    KillExperiment experiment(*run_, workLimit);
    // Where the clock would be after waves like this one, so that a slow timer gets its turn.
    constexpr std::int64_t latest = 1'000'000'000;
    world.tick = static_cast<int>(std::int64_t{ticks} * (wave - 1) % latest);
    const int end = world.tick + ticks;
    raiseForPlayers(world, TriggerEvent::WaveStart);
    experiment.killAll();
    while (experiment.hasTimer && !experiment.isCutShort()) {
        const int due = findKit(world, run_->body())->quietUntil.value;
        world.tick = std::max(world.tick + 1, due);
        if (world.tick > end) {
            break;
        }
        raiseIntervalTriggers(world);
        ++experiment.work;
        experiment.killAll();
    }
    world.tick = end;
    // What these spawn comes too late to be fought in this wave.
    const KillTotals fought = experiment.totals;
    raiseForPlayers(world, TriggerEvent::WaveEnd);
    experiment.runScripts();
    experiment.totals.health = fought.health;
    experiment.totals.minions = fought.minions;
    return experiment.result();
}

} // namespace playbench::sim
