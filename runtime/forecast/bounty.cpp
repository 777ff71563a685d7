#include "runtime/forecast/bounty.h"

#include "runtime/forecast/loot.h"
#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/items/pickups.h"

#include <algorithm>

namespace playbench::forecast {
namespace {

using script::TriggerEvent;
using script::Verb;

/// Work is counted in spawns, kills and scripts, each of which takes about a microsecond.
constexpr int workInAWave = 16'000;
constexpr std::size_t entriesInAUnitOfWork = 100;
constexpr int leastWorkInAHunt = 64;

bool hasVerb(const script::Actions& actions, Verb verb) {
    return std::ranges::count(actions, verb, &script::Action::verb) != 0;
}

bool spawnsOrPays(const script::Actions& actions) {
    return hasVerb(actions, Verb::Spawn) || hasVerb(actions, Verb::GiveGold) ||
           hasVerb(actions, Verb::GiveXp);
}

} // namespace

/// One take, in which the player kills whatever is on the field.
class Appraiser::Hunt {
public:
    Hunt(Rehearsal& rehearsal, int mostWork)
        : rehearsal_(rehearsal), world_(rehearsal.world()), mostWork_(mostWork) {
        survey(rehearsal.body());
    }

    Bounty bounty;
    int work = 1;
    bool takesLuck = false;
    /// Whether the player has an interval trigger that spawns or pays.
    bool hasTimer = false;

    bool isCutShort() const { return work > mostWork_; }

    /// What scripts give is read off the player. What enemies drop is worked out exactly instead.
    void runScripts() {
        const sim::Player& player = world_.players.front();
        const double xp = player.xp;
        const int gold = player.gold;
        work += rehearsal_.runScripts(std::max(1, mostWork_ - work));
        bounty.xp += player.xp - xp;
        bounty.gold += player.gold - gold;
        noteEvents(true);
    }

    void killAll() {
        runScripts();
        while (world_.livingEnemies > 0 && !isCutShort()) {
            for (sim::Row row = world_.actors.size() - 1; row >= 0 && !isCutShort(); --row) {
                if (world_.actors.identity[row].enemy && world_.actors.isAlive(row)) {
                    kill(row);
                }
            }
            sim::removeDeadEnemies(world_);
        }
    }

private:
    void kill(sim::Row row) {
        const sim::Row body = rehearsal_.body();
        const auto& holdings = sim::findKit(world_, body)->holdings;
        const auto weapon = std::ranges::find(holdings, sim::SourceKind::Weapon,
                                              [](const auto& held) { return held.source.kind; });
        const sim::DamageInfo blow{sim::Cause::Script,
                                   body,
                                   world_.actors.maxHealth[row],
                                   world_.actors.position(body),
                                   {weapon != holdings.end() ? weapon->source.slot : -1}};
        if (!world_[world_.actors.identity[row].enemy].phases.empty()) {
            world_.actors.health[row] = 0;
            sim::enterPhases(world_, row, body);
            runScripts();
        }
        // So that it dies whatever the mode's formulas make of the blow.
        world_.actors.health[row] = 0;
        sim::strike(world_, row, blow);
        ++work;
        noteEvents(false);
        runScripts();
    }

    void noteEvents(bool byScripts) {
        for (const sim::Event& event : world_.events) {
            bounty.isOpenEnded = bounty.isOpenEnded || event.kind == sim::EventKind::LimitReached;
            const sim::Row row = event.enemy ? sim::rowOf(world_, event.actor) : sim::nobody;
            if (row != sim::nobody && event.kind == sim::EventKind::Spawn) {
                bounty.health += world_.actors.maxHealth[row];
                ++bounty.minions;
                ++work;
                survey(row);
            } else if (row != sim::nobody && event.kind == sim::EventKind::Death) {
                noteDrops(row, byScripts);
            }
        }
        world_.events.clear();
        world_.pickups.clear();
    }

    /// Without orbs, a script's kill has paid the player already.
    void noteDrops(sim::Row row, bool byScripts) {
        const content::ModeDef& mode = world_.rules();
        const content::EnemyDef& enemy = world_[world_.actors.identity[row].enemy];
        double xp = std::max(0.0, sim::statOf(world_, row, content::EngineStat::XpValue));
        double gold = sim::averageGold(enemy);
        if (enemy.loot) {
            const LootOdds odds = oddsOf(*world_.content, world_[*enemy.loot]);
            xp += world_[*enemy.loot].xp;
            gold += odds.gold;
            work += static_cast<int>(odds.entries.size() / entriesInAUnitOfWork);
            bounty.itemValue += odds.itemValue;
        }
        const double gain = sim::statOf(world_, rehearsal_.body(), content::EngineStat::XpGain);
        bounty.xp += byScripts && !mode.pickups.xpOrbs ? 0 : xp * std::max(0.0, gain);
        bounty.gold += byScripts && !mode.pickups.goldOrbs ? 0 : gold;
        if (mode.evolutions.delivery == content::Delivery::Chest) {
            bounty.gold += enemy.chestChance * mode.evolutions.chestGold;
        }
    }

    /// Notes what an actor's scripts can do that one quick kill does not show.
    void survey(sim::Row row) {
        const auto enemy = world_.actors.identity[row].enemy;
        sim::forEachPower(world_, row, [&](const sim::Power& power) {
            for (const content::TriggerDef& trigger : *power.triggers) {
                surveyTrigger(row, trigger);
            }
        });
        if (!enemy) {
            return;
        }
        for (const content::PhaseDef& phase : world_[enemy].phases) {
            takesLuck = takesLuck || rollsACount(row, phase.action);
        }
        for (const content::MoveDef& move : world_[enemy].moves) {
            if (hasVerb(move.action, Verb::Spawn)) {
                bounty.summonsByMoves = bounty.isOpenEnded = true;
            }
        }
    }

    void surveyTrigger(sim::Row row, const content::TriggerDef& trigger) {
        if (!spawnsOrPays(trigger.action)) {
            return;
        }
        const auto isOn = [&](std::initializer_list<TriggerEvent> events) {
            return std::ranges::count(events, trigger.on) != 0;
        };
        using enum TriggerEvent;
        const bool isPlayer = row == rehearsal_.body();
        const bool isPlayed =
            isPlayer ? isOn({Kill, Interval, WaveStart, WaveEnd}) : isOn({Gain, Death});
        takesLuck =
            takesLuck || (isPlayed && (trigger.chance < 1 || rollsACount(row, trigger.action)));
        hasTimer = hasTimer || (isPlayer && trigger.on == Interval);
        if (hasVerb(trigger.action, Verb::Spawn) && !(isPlayer && isOn({Gain, Arrive, Death}))) {
            bounty.isOpenEnded = bounty.isOpenEnded || !isPlayed;
            bounty.summonsUnprovoked =
                bounty.summonsUnprovoked || isOn({Gain, Interval, WaveStart});
        }
    }

    bool rollsACount(sim::Row row, const script::Actions& actions) const {
        return std::ranges::any_of(actions, [&](const script::Action& action) {
            return action.verb == Verb::Spawn &&
                   action.option("up_to").evaluate(sim::WorldContext(world_, {row})) > 0;
        });
    }

    Rehearsal& rehearsal_;
    sim::World& world_;
    int mostWork_;
};

void Bounty::add(const Bounty& other, double times) {
    health += other.health * times;
    xp += other.xp * times;
    gold += other.gold * times;
    itemValue += other.itemValue * times;
    minions += other.minions * times;
    isOpenEnded = isOpenEnded || other.isOpenEnded;
    summonsUnprovoked = summonsUnprovoked || other.summonsUnprovoked;
    summonsByMoves = summonsByMoves || other.summonsByMoves;
}

Appraiser::Appraiser(Rehearsal& rehearsal, int wave, std::size_t appraisals)
    : rehearsal_(rehearsal), wave_(wave), workLeft_(workInAWave),
      workEach_(static_cast<int>(workInAWave / (appraisals + 1))) {}

Bounty Appraiser::of(Ref<content::EnemyDef> enemy, Ref<content::EliteDef> elite) {
    return average([&](Hunt& hunt) {
        rehearsal_.spawn({enemy, wave_, elite}, rehearsal_.world().level.start);
        // The enemy itself is no minion.
        --hunt.bounty.minions;
        hunt.killAll();
    });
}

Bounty Appraiser::ofPlayerScripts(int ticks) {
    return average([&](Hunt& hunt) {
        sim::World& world = rehearsal_.world();
        // Where the clock would be after waves like this one, so that a slow timer gets its turn.
        constexpr std::int64_t latest = 1'000'000'000;
        world.tick = static_cast<int>(std::int64_t{ticks} * (wave_ - 1) % latest);
        const int end = world.tick + ticks;
        sim::raiseForPlayers(world, TriggerEvent::WaveStart);
        hunt.killAll();
        while (hunt.hasTimer && !hunt.isCutShort()) {
            const int due = sim::findKit(world, rehearsal_.body())->quietUntil.value;
            world.tick = std::max(world.tick + 1, due);
            if (world.tick > end) {
                break;
            }
            sim::raiseIntervalTriggers(world);
            ++hunt.work;
            hunt.killAll();
        }
        world.tick = end;
        // What these spawn comes too late to be fought in this wave.
        const Bounty fought = hunt.bounty;
        sim::raiseForPlayers(world, TriggerEvent::WaveEnd);
        hunt.runScripts();
        hunt.bounty.health = fought.health;
        hunt.bounty.minions = fought.minions;
    });
}

Bounty Appraiser::average(const std::function<void(Hunt&)>& play) {
    Bounty sum;
    int takes = 0;
    for (int work = 0; takes < Rehearsal::takes;) {
        rehearsal_.begin(wave_, takes++);
        Hunt hunt(rehearsal_, std::max(leastWorkInAHunt, workLeft_ / 2));
        play(hunt);
        hunt.bounty.isOpenEnded = hunt.bounty.isOpenEnded || hunt.isCutShort();
        sum.add(hunt.bounty, 1);
        work += hunt.work;
        workLeft_ -= hunt.work;
        if (!hunt.takesLuck || hunt.isCutShort() || work > workEach_) {
            break;
        }
    }
    Bounty mean;
    mean.add(sum, 1.0 / takes);
    return mean;
}

} // namespace playbench::forecast
