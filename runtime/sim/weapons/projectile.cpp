#include "runtime/base/limits.h"
#include "runtime/base/local_memory.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/defense/lanes.h"
#include "runtime/sim/defense/targets.h"
#include "runtime/sim/weapons/weapons.h"

#include <algorithm>
#include <optional>

namespace playbench::sim {
namespace {

std::optional<Vec2> directionOf(World& world, Row owner, const content::ProjectileDef& def) {
    if (def.aim == content::Aim::Random) {
        return directionOfTurns(static_cast<float>(world.random.weapons.unit()));
    }
    if (const Player* player = playerOf(world, owner);
        player != nullptr && def.aim == content::Aim::Aimed) {
        return aimOf(*player);
    }
    const Vec2 from = world.actors.position(owner);
    const Row target =
        nearestOpponent(world, world.actors.team[owner], from, static_cast<float>(def.range));
    if (target == nobody) {
        return std::nullopt;
    }
    return normalised(wayTo(world, owner, target), {1, 0});
}

void home(const World& world, Projectile& shot) {
    const auto* def = std::get_if<content::ProjectileDef>(&world[shot.weapon].attack);
    const Row target =
        def != nullptr && def->homing > 0
            ? nearestOpponent(world, shot.team, shot.position, static_cast<float>(def->range))
            : nobody;
    if (target != nobody) {
        const Vec2 wanted =
            normalised(nearestPointOf(world, target, shot.position) - shot.position);
        const Vec2 heading = normalised(shot.velocity);
        const float side = dot({-heading.y, heading.x}, wanted);
        const float most = static_cast<float>(def->homing) * secondsPerTick;
        shot.velocity =
            rotated(shot.velocity, dot(heading, wanted) > 0 ? std::clamp(side, -most, most)
                                                            : std::copysign(most, side));
    }
}

void splash(World& world, const Projectile& shot, Row target, double share) {
    const Vec2 centre = nearestPointOf(world, target, shot.position);
    Event& burst = emitEvent(world, EventKind::Burst, target, shot.splash);
    burst.position = centre;
    burst.weapon = shot.weapon;
    for (const Row row : opponentsTouching(world, shot.team, centre, shot.splash)) {
        if (row != target) {
            strike(world, row,
                   {Cause::Weapon, rowOf(world, shot.owner), shot.damage * share, centre,
                    shot.weapon});
        }
    }
}

/// Hits along the whole of this tick's path, nearest first, so a fast shot skips nothing.
void hitAlongPath(World& world, Projectile& shot, Vec2 step) {
    const auto* def = std::get_if<content::ProjectileDef>(&world[shot.weapon].attack);
    const int pause = def != nullptr ? ticksOrNone(def->hitAgain) : 0;
    const float travel = length(step);
    const Vec2 heading = normalised(step);
    const auto spotOf = [&](Row row) { return nearestPointOf(world, row, shot.position + step); };
    const auto along = [&](Row row) { return dot(spotOf(row) - shot.position, heading); };
    const std::span<Row> near =
        opponentsTouching(world, shot.team, shot.position + step * 0.5F, shot.radius + travel / 2);
    std::ranges::sort(near, {}, [&](Row row) { return std::pair(along(row), row); });
    std::erase_if(shot.passedThrough,
                  [&](const RecentHit& hit) { return hit.until <= world.tick; });
    std::vector<Row>& splashed = world.scratch.splashed;
    splashed.clear();
    for (const Row row : near) {
        const Vec2 closest = shot.position + heading * std::clamp(along(row), 0.0F, travel);
        const Handle handle = handleOf(world, row);
        if (shot.hitsLeft == 0 ||
            length(spotOf(row) - closest) > shot.radius + world.actors.radius[row] ||
            !canBeHurt(world, row) ||
            std::ranges::count(shot.passedThrough, handle, &RecentHit::target) != 0) {
            continue;
        }
        const Vec2 behind = world.actors.position(row) - heading;
        strike(world, row,
               {Cause::Weapon, rowOf(world, shot.owner), shot.damage, behind, shot.weapon});
        if (--shot.hitsLeft > 0) {
            world.scratch.spareHits.lend(shot.passedThrough);
            shot.passedThrough.push_back(
                {handle, pause > 0 ? world.tick + pause : std::numeric_limits<int>::max()});
        }
        if (shot.splash > 0 && def != nullptr) {
            splashed.push_back(row);
        }
    }
    // Afterwards, because another search would overwrite `near`.
    for (const Row row : splashed) {
        splash(world, shot, row, def->splashShare);
    }
}

} // namespace

bool attack(World& world, const Wielded& wielded, const content::ProjectileDef& def) {
    const std::optional<Vec2> aim = directionOf(world, wielded.owner, def);
    if (Holding* held = def.drawTime > 0 ? findHolding(world, wielded.owner,
                                                       {SourceKind::Weapon, wielded.weapon.slot})
                                         : nullptr;
        held != nullptr && !std::exchange(held->isDrawn, false) && aim) {
        held->isDrawn = true;
        held->until = world.tick + ticksFor(def.drawTime);
        return false;
    }
    if (!aim) {
        return false;
    }
    Projectile shot{.position = world.actors.position(wielded.owner),
                    .velocity = {},
                    .radius = static_cast<float>(def.radius),
                    .damage = weaponDamage(world, wielded),
                    .ticksLeft = ticksFor(def.lifetime),
                    .hitsLeft = 1 + wholePart(def.pierce(wielded.context)),
                    .team = world.actors.team[wielded.owner],
                    .owner = handleOf(world, wielded.owner),
                    .weapon = wielded.weapon,
                    .splash = static_cast<float>(def.splashRadius(wielded.context))};
    const Vec2 velocity = *aim * static_cast<float>(def.speed(wielded.context));
    const int count = countWithExtras(world, wielded, def.count);
    LocalMemory memory;
    const auto lanes = def.aim == content::Aim::Lanes ? pickLanes(world, count, memory)
                                                      : std::pmr::vector<LaneEnd>();
    for (int index = 0; index < count; ++index) {
        if (world.projectiles.size() >= limits::projectiles) {
            emitEvent(world, EventKind::LimitReached);
            break;
        }
        shot.velocity =
            rotated(velocity, static_cast<float>(def.spread * (index - (count - 1) / 2.0)));
        if (!lanes.empty()) {
            shot.position = lanes[index].spot;
            shot.velocity = lanes[index].back * length(velocity);
        }
        world.projectiles.push_back(shot);
    }
    return true;
}

void moveProjectiles(World& world) {
    const auto isOver = [](const Projectile& shot) {
        return shot.ticksLeft <= 0 || shot.hitsLeft <= 0;
    };
    for (Projectile& shot : world.projectiles) {
        home(world, shot);
        const Vec2 whole = shot.velocity * secondsPerTick;
        const float share = world.stage.walls.openShare(shot.position, shot.position + whole);
        const Vec2 step = whole * share;
        hitAlongPath(world, shot, step);
        shot.position += step;
        shot.ticksLeft = share < 1 ? 0 : shot.ticksLeft - 1;
        if (isOver(shot)) {
            world.scratch.spareHits.takeBack(shot.passedThrough);
        }
    }
    std::erase_if(world.projectiles, isOver);
}

} // namespace playbench::sim
