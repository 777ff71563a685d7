// The action that spawns enemies.

#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/tick/actions/action.h"

#include <algorithm>

namespace playbench::sim {
namespace {

/// A spot around the subject, on its side of the walls.
Vec2 spotForMinion(const ActionCall& call) {
    constexpr int tries = 8;
    World& world = call.world;
    const bool isBesidePlayer = playerOf(world, call.subject) != nullptr;
    // Beside a player, they should not land a hit before they can be seen.
    const double distance = world.actors.radius[call.subject] + (isBesidePlayer ? 150 : 0);
    Vec2 spot;
    for (int tried = 0; tried < tries; ++tried) {
        spot = spotInRing(world, world.random.scripts, call.position(), distance, distance + 16);
        if (!world.map.walls.separates(call.position(), spot)) {
            return spot;
        }
    }
    return spotBeside(world, call.position(), spot - call.position());
}

/// Whether killing it gives a key item, or changes a flag or a quest.
bool guardsStory(const World& world, const content::EnemyDef& enemy) {
    const auto isKey = [&](Ref<content::ItemDef> item) {
        return world[item].itemType == content::ItemType::KeyItem;
    };
    const auto movesStory = [&](const script::Action& action) {
        using script::Verb;
        return action.verb == Verb::SetFlag || action.verb == Verb::ClearFlag ||
               action.verb == Verb::StartQuest || action.verb == Verb::Progress ||
               (action.verb == Verb::GiveItem && isKey({action.target.slot}));
    };
    return std::ranges::any_of(enemy.triggers,
                               [&](const content::TriggerDef& trigger) {
                                   return trigger.on == script::TriggerEvent::Death &&
                                          std::ranges::any_of(trigger.action, movesStory);
                               }) ||
           (enemy.loot && std::ranges::any_of(world[*enemy.loot].entries, [&](const auto& entry) {
                return isKey(entry.item);
            }));
}

/// Whether the story may depend on this spawn: the enemy guards something, no wave will bring its
/// spawner again, and none of its kind is waiting already.
bool isNeeded(const ActionCall& call, Ref<content::EnemyDef> enemy) {
    World& world = call.world;
    const Identity* spawner = call.author.exists() ? &identityOf(world, call.author) : nullptr;
    if ((spawner != nullptr && spawner->enemy && !spawner->staysUntilKilled()) ||
        !guardsStory(world, world[enemy])) {
        return false;
    }
    world.scratch.work.searched += world.actors.size();
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (const Identity& one = world.actors.identity[row];
            one.enemy == enemy && one.isLasting && world.actors.isAlive(row)) {
            return false;
        }
    }
    return true;
}

void spawn(const ActionCall& call) {
    World& world = call.world;
    int count = call.whole("count");
    if (const int most = call.whole("up_to"); most > count) {
        count += world.random.scripts.below(most - count + 1);
    }
    if (const int left = limits::scriptSpawnsPerTick - world.scratch.scriptSpawns; count > left) {
        reportLimit(world);
        count = left;
    }
    world.scratch.scriptSpawns += count;
    Spawn minion{.enemy = {call.action.target.slot},
                 .healthFactor = call.option("health"),
                 .scaleFactor = call.option("scale"),
                 .isLasting =
                     call.arguments.happensOnce || isNeeded(call, {call.action.target.slot})};
    for (int made = minion.isLasting ? count : admitSpawns(world, count); made > 0; --made) {
        minion.position = spotForMinion(call);
        spawnEnemy(world, minion);
    }
}

const ActionHandler spawnAction("spawn", spawn);

} // namespace
} // namespace playbench::sim
