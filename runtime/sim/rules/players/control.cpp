#include "runtime/sim/rules/players/control.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/levels/rooms.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/space/placement.h"

namespace playbench::sim {
namespace {

void startDash(World& world, Player& player, Row body) {
    const content::DashDef& dash = world.rules().dash;
    player.dashDirection = player.facing;
    player.spentEnergy += dash.energy;
    player.dashEndsAt = world.tick + ticksFor(dash.duration);
    player.dashReadyAt = std::max(player.dashEndsAt, world.tick + ticksFor(dash.cooldown));
    makeInvulnerable(world, body, ticksOrNone(dash.invulnerability));
    emitEvent(world, EventKind::Dash, body).direction = player.facing;
    raise(world, TriggerEvent::Dash, {body});
}

} // namespace

void spawnPlayer(World& world, int player, Ref<content::CharacterDef> character) {
    const auto place = static_cast<float>(2 * player + 1 - std::ssize(world.players));
    const Vec2 offset{place * 2 * static_cast<float>(world.rules().player.bodyRadius), 0};
    const Row body = addActor(world, Team::Players, spotBeside(world, world.level.start, offset));
    world.actors.identity[body].player = player;
    world.players[player].body = handleOf(world, body);
    world.players[player].character = character;
    kitOf(world, body);
    raiseArrival(world, body);
    followRooms(world, body);
    for (const auto weapon : world[character].weapons) {
        gain(world, body, {SourceKind::Weapon, weapon.slot});
    }
    for (const auto item : world[character].items) {
        const Source source{SourceKind::Item, item.slot};
        canGain(world, body, source) ? gain(world, body, source) : giveItem(world, body, item, 1);
        equip(world, body, item);
    }
    for (const auto defender : world[character].defenders) {
        gain(world, body, {SourceKind::Defender, defender.slot});
    }
    applyProfile(world, player);
    world.scratch.holdingsChanged = true;
    refreshStats(world, body, HealthChange::KeepAmount);
    fillHealth(world, body);
}

void controlPlayers(World& world) {
    const content::DashDef& dash = world.rules().dash;
    for (Player& player : world.players) {
        const Row body = livingBody(world, player);
        const content::PlayerDef& rules = world.rules().player;
        player.spentEnergy =
            std::max(0.0, player.spentEnergy - rules.energyRegeneration / ticksPerSecond);
        if (body == nobody) {
            continue;
        }
        const Vec2 from = world.actors.position(body);
        PlayerPath& stride = world.scratch.paths[world.actors.identity[body].player];
        stride = {true, from, from};
        if (!rules.hasBody || world.level.transition.isUnderway() || isStunned(world, body)) {
            continue;
        }
        const Vec2 move = player.input.move.direction();
        player.facing = normalised(move, player.facing);
        if (player.input.dash && dash.duration > 0 && world.tick >= player.dashReadyAt &&
            player.spentEnergy + dash.energy <= rules.maxEnergy + 1e-9) {
            startDash(world, player, body);
        }
        player.facing = heldDirection(world, body).value_or(player.facing);
        const Vec2 velocity = world.tick < player.dashEndsAt
                                  ? player.dashDirection * static_cast<float>(dash.speed)
                                  : move * world.actors.speed[body];
        const float radius = bodyRadius(world, body);
        const Vec2 wanted = from + velocity * secondsPerTick;
        const Walls& walls = world.map.walls;
        stride.to = walls.isEmpty() ? insideLevel(world, wanted, radius)
                                    : walls.slide(from, wanted, radius);
        world.actors.place(body, stride.to);
    }
}

void regenerate(World& world) {
    const int interval = ticksFor(world.rules().player.regenerationInterval);
    if (world.tick % interval != 0) {
        return;
    }
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            heal(world, body, statOf(world, body, EngineStat::Regeneration) * secondsFor(interval));
        }
    }
}

} // namespace playbench::sim
