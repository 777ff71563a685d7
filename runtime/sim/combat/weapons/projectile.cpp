#include "runtime/base/limits.h"
#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/space/lanes.h"
#include "runtime/sim/space/player_paths.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace playbench::sim {
namespace {

/// As the `until` of a shot's hit: for the opponent that it started at, and for one that it hits
/// only once.
constexpr int sparedForGood = std::numeric_limits<int>::max();
constexpr int hitForGood = sparedForGood - 1;

std::optional<Vec2> directionOf(World& world, const Wielded& wielded,
                                const content::ProjectileDef& def) {
    if (def.aim == content::Aim::Random) {
        return directionOfTurns(static_cast<float>(world.random.weapons.unit()));
    }
    if (const Player* player = playerOf(world, wielded.owner);
        player != nullptr && def.aim == content::Aim::Aimed) {
        return aimOf(*player);
    }
    const Row target = findTarget(world, wielded, def.range);
    if (target == nobody) {
        return std::nullopt;
    }
    return normalised(wayTo(world, wielded.origin, target), {1, 0});
}

DamageInfo hitOf(const World& world, const Projectile& shot, Vec2 origin, double share) {
    return {.attacker = rowOf(world, shot.owner),
            .amount = shot.damage * share,
            .origin = origin,
            .weapon = shot.weapon,
            .snapshot = shot.snapshot,
            .level = shot.level};
}

void home(World& world, Projectile& shot) {
    const auto* def = std::get_if<content::ProjectileDef>(&world[shot.weapon].attack);
    // A shot that started at an opponent would otherwise circle it.
    const Row spared =
        !shot.passedThrough.empty() && shot.passedThrough.front().until == sparedForGood
            ? rowOf(world, shot.passedThrough.front().target)
            : nobody;
    const Row target = def != nullptr && def->homing > 0
                           ? findTarget(world, shot.team, shot.position, def->range, spared)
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
            strike(world, row, hitOf(world, shot, centre, share));
        }
    }
}

/// An actor's centre or, of a wall to defend, the point where the shot's step first touches it.
Vec2 spotToHit(const World& world, const Projectile& shot, Vec2 step, Row row) {
    const Vec2 end = shot.position + step;
    std::optional<Vec2> touch;
    if (const PlacedEntity* wall = wallOf(world, row)) {
        forEachSpotBetween(world, shot.position, end, shot.radius, [&](Vec2 spot) {
            if (!touch && wall->area.touches(spot, shot.radius)) {
                touch = spot;
            }
        });
    }
    return nearestPointOf(world, row, touch.value_or(end));
}

/// Hits along the whole of this tick's path, nearest first, so a fast shot skips nothing.
void hitAlongPath(World& world, Projectile& shot, Vec2 step) {
    const auto* def = std::get_if<content::ProjectileDef>(&world[shot.weapon].attack);
    const int pause = def != nullptr ? ticksOrNone(def->hitAgain) : 0;
    const float travel = length(step);
    const Vec2 heading = normalised(step);
    const auto spotOf = [&](Row row) { return spotToHit(world, shot, step, row); };
    const auto along = [&](Row row) { return dot(spotOf(row) - shot.position, heading); };
    const std::span<Row> near =
        opponentsNear(world, shot.team, shot.position + step * 0.5F, shot.radius + travel / 2);
    // Sorting, and looking through those that it has passed, cost more than finding.
    world.scratch.work.searched += std::ssize(near) * (32 + std::ssize(shot.passedThrough));
    std::ranges::sort(near, {}, [&](Row row) { return std::pair(along(row), row); });
    std::erase_if(shot.passedThrough,
                  [&](const RecentHit& hit) { return hit.until <= world.tick; });
    std::vector<Row>& splashed = world.scratch.splashed;
    splashed.clear();
    for (const Row row : near) {
        const Vec2 closest = shot.position + heading * std::clamp(along(row), 0.0F, travel);
        const Handle handle = handleOf(world, row);
        // A little short of the spot, which may lie on the face of the wall that stops the shot.
        const Vec2 eye = closest + capped(shot.position - closest, 0.25F);
        if (shot.hitsLeft == 0 ||
            length(spotOf(row) - closest) > shot.radius + world.actors.radius[row] ||
            !canBeHurt(world, row) ||
            std::ranges::count(shot.passedThrough, handle, &RecentHit::target) != 0 ||
            !reaches(world, eye, row)) {
            continue;
        }
        strike(world, row, hitOf(world, shot, world.actors.position(row) - heading, 1));
        if (--shot.hitsLeft > 0) {
            world.scratch.spareHits.lend(shot.passedThrough);
            shot.passedThrough.push_back({handle, pause > 0 ? world.tick + pause : hitForGood});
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

/// Starts to draw a weapon that needs it, and returns whether it did. Otherwise it is let go.
bool beginsToDraw(World& world, const Wielded& wielded, const content::ProjectileDef& def,
                  bool hasTarget) {
    if (def.drawTime <= 0 || !wielded.isCarried) {
        return false;
    }
    Holding& held = *findHolding(world, wielded.owner, {SourceKind::Weapon, wielded.weapon.slot});
    held.isDrawn = !held.isDrawn && hasTarget;
    held.until = held.isDrawn ? world.tick + ticksFor(def.drawTime) : held.until;
    return held.isDrawn;
}

/// Without its velocity.
Projectile shotOf(World& world, const Wielded& wielded, const content::ProjectileDef& def) {
    return {.position = world.actors.position(wielded.origin),
            .velocity = {},
            .radius = static_cast<float>(def.radius),
            .damage = weaponDamage(world, wielded),
            .ticksLeft = ticksFor(def.lifetime),
            .hitsLeft = 1 + wholePart(def.pierce(wielded.context)),
            .team = teamOf(world, wielded.actor()),
            .owner = handleOf(world, wielded.actor()),
            .weapon = wielded.weapon,
            .splash = static_cast<float>(def.splashRadius(wielded.context)),
            .snapshot = snapshotOf(world, wielded.actor()),
            .level = wielded.level};
}

} // namespace

bool attack(World& world, const Wielded& wielded, const content::ProjectileDef& def) {
    const std::optional<Vec2> aim = directionOf(world, wielded, def);
    if (beginsToDraw(world, wielded, def, aim.has_value()) || !aim) {
        return false;
    }
    if (world.projectiles.size() >= limits::projectiles) {
        reportLimit(world);
        return true;
    }
    Projectile shot = shotOf(world, wielded, def);
    const Vec2 velocity = *aim * static_cast<float>(def.speed(wielded.context));
    const int count = countWithExtras(world, wielded, def.count);
    LocalMemory memory;
    const auto lanes = def.aim == content::Aim::Lanes ? pickLanes(world, count, memory)
                                                      : std::pmr::vector<LaneEnd>();
    for (int index = 0; index < count; ++index) {
        if (world.projectiles.size() >= limits::projectiles) {
            reportLimit(world);
            break;
        }
        shot.velocity =
            rotated(velocity, static_cast<float>(def.spread * (index - (count - 1) / 2.0)));
        if (!lanes.empty()) {
            shot.position = lanes[index].spot;
            shot.velocity = lanes[index].back * length(velocity);
        }
        world.projectiles.push_back(shot);
        if (world.actors.team[wielded.origin] != shot.team) {
            std::vector<RecentHit>& passed = world.projectiles.back().passedThrough;
            world.scratch.spareHits.lend(passed);
            passed.push_back({handleOf(world, wielded.origin), sparedForGood});
        }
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
        const float share = world.map.walls.openShare(shot.position, shot.position + whole);
        const Vec2 step = whole * share;
        if (hasWorkLeft(world)) {
            hitAlongPath(world, shot, step);
        }
        shot.position += step;
        shot.ticksLeft = share < 1 ? 0 : shot.ticksLeft - 1;
        if (isOver(shot)) {
            world.scratch.spareHits.takeBack(shot.passedThrough);
        }
    }
    std::erase_if(world.projectiles, isOver);
}

} // namespace playbench::sim
