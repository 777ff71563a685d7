#include "runtime/forecast/status.h"

#include "runtime/base/ticks.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/run.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/waves/spawning.h"
#include "runtime/sim/world.h"

namespace playbench::forecast {

Result<StatusCourse> courseOf(const content::ContentPtr& all, sim::RunSetup setup,
                              content::Ref<content::StatusEffectDef> status, int stacks,
                              content::Ref<content::EnemyDef> enemy) {
    // Enough that it outlives any effect.
    constexpr double toughness = 1e6;
    sim::World world;
    world.content = all;
    setup.isPractice = true;
    if (const Status started = sim::startRun(world, setup); !started) {
        return started.error();
    }
    const sim::Row victim = sim::spawnEnemy(
        world, {.enemy = enemy, .position = world.level.start, .healthFactor = toughness});
    sim::runTriggers(world);
    const sim::Handle handle = sim::handleOf(world, victim);
    const double speed = sim::statOf(world, victim, content::EngineStat::MoveSpeed);
    double damage = 0;
    const auto run = [&] {
        sim::runTriggers(world);
        for (const sim::Event& event : std::exchange(world.events, {})) {
            damage += event.kind == sim::EventKind::Hit && event.actor == handle ? event.amount : 0;
        }
        world.scratch.triggersRun = 0;
    };
    for (int stack = 0; stack < stacks; ++stack) {
        sim::applyStatus(world, victim, status, sim::rowOf(world, world.players.front().body));
        run();
    }
    StatusCourse course = {
        {damage},
        speed > 0 ? sim::statOf(world, victim, content::EngineStat::MoveSpeed) / speed : 1,
        secondsFor(std::max(0, sim::kitOf(world, victim).stunnedUntil - 1))};
    while (sim::levelOf(world, victim, {sim::SourceKind::Status, status.slot}) > 0 &&
           world.tick < ticksFor(mostStatusSeconds)) {
        ++world.tick;
        sim::raiseIntervalTriggers(world);
        run();
        sim::expireStatuses(world);
        course.damage.push_back(damage);
    }
    return course;
}

} // namespace playbench::forecast
