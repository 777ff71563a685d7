#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/tick/experiments/sandbox_run.h"

#include <limits>

namespace playbench::sim {
namespace {

/// Plays the systems that a status effect works through, and none by which anyone attacks.
class StatusExperiment {
public:
    StatusExperiment(SandboxRun& run, Ref<content::EnemyDef> enemy, bool isImmortal)
        : run_(run), world_(run.reset(run.world().wave.number)),
          victim_(run.spawn({enemy}, world_.level.start)), isImmortal_(isImmortal) {
        run.runScripts();
        world_.events.clear();
    }

    StatusTimeline play(Ref<content::StatusEffectDef> status, int stacks) {
        const double speed = presentSpeed();
        for (int stack = 0; stack < stacks && work_ < mostWork; ++stack) {
            applyStatus(world_, victim_, status, run_.body());
            runScripts();
        }
        timeline_.damage.push_back(damage_);
        timeline_.speedShare = speed > 0 ? presentSpeed() / speed : 1;
        while (isGoingOn() && world_.tick < ticksFor(mostStatusSeconds) && work_ < mostWork) {
            step();
            timeline_.damage.push_back(damage_);
        }
        timeline_.isCutShort = isGoingOn();
        return std::move(timeline_);
    }

private:
    /// In scripts, shots and actors: some milliseconds.
    static constexpr std::int64_t mostWork = 200'000;

    double presentSpeed() const {
        return std::max(0.0, statOf(world_, victim_, content::EngineStat::MoveSpeed));
    }

    void step() {
        ++world_.tick;
        // The player's own timers are no part of the effect.
        kitOf(world_, run_.body()).quietUntil.value = std::numeric_limits<int>::max();
        for (const auto system :
             {moveProjectiles, updateHazards, raiseIntervalTriggers, expireStatuses}) {
            refill();
            system(world_);
            runScripts();
        }
        work_ +=
            std::ssize(world_.kits) + std::ssize(world_.projectiles) + std::ssize(world_.hazards);
    }

    void refill() {
        if (isImmortal_ && world_.actors.isAlive(victim_)) {
            world_.actors.health[victim_] = std::numeric_limits<float>::max();
        }
    }

    void runScripts() {
        refill();
        work_ += run_.runScripts();
        const Handle victim = handleOf(world_, victim_);
        for (const Event& event : run_.events()) {
            damage_ += event.kind == EventKind::Hit && event.actor == victim ? event.amount : 0;
            if (event.kind == EventKind::Death && event.actor == victim) {
                timeline_.deathSecond = secondsFor(world_.tick);
            }
        }
        world_.events.clear();
        // A stun that comes after the enemy's move begins with the next tick.
        const bool hasMoved = world_.rules().combat.order == content::Order::EnemiesFirst;
        const int until = kitOf(world_, victim_).stunnedUntil;
        const int from =
            std::max(std::exchange(stunnedUntil_, until), world_.tick + (hasMoved ? 1 : 0));
        timeline_.stunSeconds += secondsFor(std::max(0, until - from));
    }

    bool isGoingOn() {
        const Handle player = world_.players.front().body;
        return world_.actors.isAlive(victim_) &&
               std::ranges::any_of(kitOf(world_, victim_).holdings, [&](const Holding& held) {
                   return held.source.kind == SourceKind::Status && held.giver == player;
               });
    }

    SandboxRun& run_;
    World& world_;
    Row victim_;
    bool isImmortal_;
    StatusTimeline timeline_;
    double damage_ = 0;
    int stunnedUntil_ = 0;
    std::int64_t work_ = 0;
};

} // namespace

StatusTimeline Sandbox::playStatus(Ref<content::StatusEffectDef> status, int stacks,
                                   Ref<content::EnemyDef> enemy, bool isImmortal) {
    return StatusExperiment(*run_, enemy, isImmortal).play(status, stacks);
}

} // namespace playbench::sim
