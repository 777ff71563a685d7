#include "runtime/forecast/status.h"

#include "runtime/forecast/rehearsal.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"

#include <limits>

namespace playbench::forecast {
namespace {

/// Plays the systems that a status effect works through, and none by which anyone attacks.
class StatusTrial {
public:
    /// An immortal enemy's health is refilled before anything can hurt it.
    StatusTrial(Rehearsal& rehearsal, Ref<content::EnemyDef> enemy, bool isImmortal)
        : rehearsal_(rehearsal), world_(rehearsal.begin(rehearsal.world().wave.number)),
          victim_(rehearsal.spawn({enemy}, world_.level.start)), isImmortal_(isImmortal) {
        rehearsal.runScripts();
        world_.events.clear();
    }

    StatusCourse play(Ref<content::StatusEffectDef> status, int stacks) {
        const double speed = presentSpeed();
        for (int stack = 0; stack < stacks && work_ < mostWork; ++stack) {
            sim::applyStatus(world_, victim_, status, rehearsal_.body());
            runScripts();
        }
        course_.damage.push_back(damage_);
        course_.speedShare = speed > 0 ? presentSpeed() / speed : 1;
        while (isGoingOn() && world_.tick < ticksFor(mostStatusSeconds) && work_ < mostWork) {
            step();
            course_.damage.push_back(damage_);
        }
        course_.isCutShort = isGoingOn();
        return std::move(course_);
    }

private:
    /// In scripts, shots and actors: some milliseconds.
    static constexpr std::int64_t mostWork = 200'000;

    double presentSpeed() const {
        return std::max(0.0, sim::statOf(world_, victim_, content::EngineStat::MoveSpeed));
    }

    void step() {
        ++world_.tick;
        // The player's own timers are no part of the effect.
        sim::kitOf(world_, rehearsal_.body()).quietUntil.value = std::numeric_limits<int>::max();
        for (const auto system : {sim::moveProjectiles, sim::updateHazards,
                                  sim::raiseIntervalTriggers, sim::expireStatuses}) {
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
        work_ += rehearsal_.runScripts();
        const sim::Handle victim = sim::handleOf(world_, victim_);
        for (const sim::Event& event : world_.events) {
            damage_ +=
                event.kind == sim::EventKind::Hit && event.actor == victim ? event.amount : 0;
            if (event.kind == sim::EventKind::Death && event.actor == victim) {
                course_.deathSecond = secondsFor(world_.tick);
            }
        }
        world_.events.clear();
        // A stun that comes after the enemy's move begins with the next tick.
        const bool hasMoved = world_.rules().combat.order == content::Order::EnemiesFirst;
        const int until = sim::kitOf(world_, victim_).stunnedUntil;
        const int from =
            std::max(std::exchange(stunnedUntil_, until), world_.tick + (hasMoved ? 1 : 0));
        course_.stunSeconds += secondsFor(std::max(0, until - from));
    }

    bool isGoingOn() {
        const sim::Handle player = world_.players.front().body;
        return world_.actors.isAlive(victim_) &&
               std::ranges::any_of(
                   sim::kitOf(world_, victim_).holdings, [&](const sim::Holding& held) {
                       return held.source.kind == sim::SourceKind::Status && held.giver == player;
                   });
    }

    Rehearsal& rehearsal_;
    sim::World& world_;
    sim::Row victim_;
    bool isImmortal_;
    StatusCourse course_;
    double damage_ = 0;
    int stunnedUntil_ = 0;
    std::int64_t work_ = 0;
};

} // namespace

Result<StatusCourse> courseOf(const content::ContentPtr& all, sim::RunSetup setup,
                              content::Ref<content::StatusEffectDef> status, int stacks,
                              content::Ref<content::EnemyDef> enemy) {
    setup.isPractice = true;
    auto rehearsal = Rehearsal::open(all, setup);
    if (!rehearsal) {
        return rehearsal.error();
    }
    StatusCourse real = StatusTrial(*rehearsal, enemy, false).play(status, stacks);
    if (!real.deathSecond) {
        return real;
    }
    // The whole course says more, if it is the real one up to the death. A blow that is a share of
    // the refilled health comes out at the most that a script can deal.
    constexpr double mostScriptedDamage = 1e8;
    StatusCourse whole = StatusTrial(*rehearsal, enemy, true).play(status, stacks);
    whole.deathSecond = real.deathSecond;
    const std::size_t last = real.damage.size() - 1;
    const bool agrees =
        whole.damage.size() > last &&
        std::equal(real.damage.begin(), real.damage.end() - 1, whole.damage.begin()) &&
        whole.damage[last] >= real.damage[last] && whole.damage[last] < mostScriptedDamage;
    return agrees ? whole : real;
}

} // namespace playbench::forecast
