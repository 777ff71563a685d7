#include "runtime/sim/core/stats.h"

#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/defended_walls.h"
#include "runtime/sim/core/triggers.h"

#include <algorithm>
#include <optional>

namespace playbench::sim {
namespace {

using content::Operation;
using StatRef = Ref<content::StatDef>;

/// Keeps every product of stats finite, also as a float.
constexpr double largestStat = 1e12;
constexpr double largestSpeed = 1e5;
constexpr double largestRadius = 5000;

double listedOr(const content::NumbersById<content::StatDef>& listed, StatRef stat, double other) {
    const auto found =
        std::ranges::find(listed, stat, &content::NumberById<content::StatDef>::record);
    return found == listed.end() ? other : found->number;
}

double enemyBase(const World& world, const Identity& identity, StatRef stat) {
    const content::EnemyDef& enemy = world[identity.enemy];
    const auto atWave = [&](const content::Formula& formula) {
        return formula(script::Bindings().set(script::Variable::Wave, identity.wave));
    };
    switch (stat.slot) {
    case refOf(EngineStat::MaxHealth).slot:
        return atWave(enemy.maxHealth) * identity.healthFactor *
               atWave(world.rules().combat.enemyHealth);
    case refOf(EngineStat::MoveSpeed).slot:
        return atWave(enemy.moveSpeed) * (1 + enemy.speedVariation * identity.speedRoll);
    case refOf(EngineStat::Scale).slot:
        return enemy.scale * identity.scaleFactor;
    case refOf(EngineStat::ContactDamage).slot:
        return atWave(enemy.contactDamage) * atWave(world.rules().combat.enemyDamage);
    case refOf(EngineStat::XpValue).slot:
        return atWave(enemy.xpValue) * (identity.elite ? world.rules().waves.eliteXpFactor : 1);
    case refOf(EngineStat::KnockbackResistance).slot:
        return enemy.knockbackResistance;
    default:
        return listedOr(enemy.stats, stat, world[stat].enemyBase.value_or(world[stat].base));
    }
}

/// Of a defender or a wall.
double structureBase(const World& world, ActorRef actor, StatRef stat) {
    if (const auto defender = identityOf(world, actor).defender) {
        return stat == refOf(EngineStat::MaxHealth)
                   ? world[defender].maxHealth
                   : listedOr(world[defender].stats, stat, world[stat].base);
    }
    if (stat != refOf(EngineStat::MaxHealth) || actor.row == nobody) {
        return world[stat].base;
    }
    const PlacedEntity* wall = wallOf(world, actor.row);
    return wall != nullptr ? wall->as<content::WallDef>()->health
                           : world.actors.maxHealth[actor.row];
}

double unscaledRadius(const World& world, const Identity& identity) {
    if (identity.enemy) {
        return world[identity.enemy].radius;
    }
    if (identity.defender) {
        return world[identity.defender].radius;
    }
    return identity.isWall ? 0 : world.rules().player.hurtRadius;
}

double baseOf(const World& world, ActorRef actor, StatRef stat) {
    const Identity& identity = identityOf(world, actor);
    if (identity.player >= 0) {
        return listedOr(world[world.players[identity.player].character].stats, stat,
                        world[stat].base);
    }
    return identity.enemy ? enemyBase(world, identity, stat) : structureBase(world, actor, stat);
}

template <class Visit>
void forEachContribution(const World& world, ActorRef actor, StatRef stat, Visit visit) {
    forEachPower(world, actor, [&](const Power& held) {
        for (const content::ModifierDef& modifier : *held.modifiers) {
            if (modifier.stat == stat) {
                const bool compounds = modifier.operation == Operation::Multiply;
                visit(StatContribution{held.source, modifier.operation,
                                       compounds ? power(modifier.value, held.level)
                                                 : modifier.value * held.level});
            }
        }
    });
}

double workOut(const World& world, ActorRef actor, StatRef stat) {
    double flat = 0;
    double percent = 0;
    double multiplier = 1;
    forEachContribution(world, actor, stat, [&](const StatContribution& part) {
        flat += part.operation == Operation::Flat ? part.value : 0;
        percent += part.operation == Operation::Percent ? part.value : 0;
        multiplier *= part.operation == Operation::Multiply ? part.value : 1;
    });
    const double value = (baseOf(world, actor, stat) + flat) * (1 + percent) * multiplier;
    const content::StatDef& def = world[stat];
    return std::min(std::max(std::isnan(value) ? 0 : value, def.min.value_or(-largestStat)),
                    def.max.value_or(largestStat));
}

/// Gives back what a falling maximum took, as far as the maximum has risen again, and notes what it
/// takes now. So the order in which one thing goes and another comes makes no difference.
void balanceHealth(World& world, Row row, const Kit& kit, double maxHealth) {
    double& health = world.actors.health[row];
    double& trimmed = kit.trimmedHealth.value;
    const double returned = std::clamp(maxHealth - world.actors.maxHealth[row], 0.0, trimmed);
    health += returned;
    if (trimmed == 0 && health > maxHealth) {
        world.scratch.trimmed.push_back(kit.owner);
    }
    trimmed = trimmed - returned + std::max(0.0, health - maxHealth);
}

} // namespace

double statOf(const World& world, Row row, StatRef stat) {
    // Only players are asked often enough to pay for a cache.
    if (world.actors.identity[row].player < 0) {
        return workOut(world, {row}, stat);
    }
    std::vector<double>& cached = findKit(world, row)->stats.value;
    for (int slot = static_cast<int>(cached.size()); slot <= stat.slot; ++slot) {
        cached.push_back(workOut(world, {row}, {slot}));
    }
    return cached[stat.slot];
}

double statOf(const World& world, ActorRef actor, StatRef stat) {
    if (actor.snapshot >= 0) {
        return workOut(world, actor, stat);
    }
    return actor.row != nobody ? statOf(world, actor.row, stat) : 0;
}

StatExplanation explainStat(const World& world, Row row, StatRef stat) {
    StatExplanation explanation{baseOf(world, {row}, stat), {}, statOf(world, row, stat)};
    forEachContribution(world, {row}, stat, [&](const StatContribution& part) {
        explanation.contributions.push_back(part);
    });
    return explanation;
}

void refreshStats(World& world, Row row, HealthChange change) {
    Columns& actors = world.actors;
    const Identity& identity = actors.identity[row];
    const Kit* kit = findKit(world, row);
    if (kit != nullptr) {
        kit->stats.value.clear();
        kit->quietUntil.value = 0;
    }

    const double maxHealth = std::max(statOf(world, row, EngineStat::MaxHealth), 1e-6);
    if (change == HealthChange::KeepShare && maxHealth != actors.maxHealth[row]) {
        const bool isNew = actors.maxHealth[row] == 0;
        actors.health[row] = maxHealth * (isNew ? 1 : actors.health[row] / actors.maxHealth[row]);
    } else if (kit != nullptr && actors.isAlive(row)) {
        balanceHealth(world, row, *kit, maxHealth);
    }
    actors.health[row] = std::min(actors.health[row], maxHealth);
    actors.maxHealth[row] = maxHealth;

    const double speed = statOf(world, row, EngineStat::MoveSpeed);
    actors.speed[row] = static_cast<float>(std::clamp(speed, 0.0, largestSpeed));
    const double radius = unscaledRadius(world, identity) * statOf(world, row, EngineStat::Scale);
    actors.radius[row] = static_cast<float>(std::clamp(radius, 0.5, largestRadius));
}

void settleHealth(World& world) {
    for (const Handle handle : world.scratch.trimmed) {
        const Row row = rowOf(world, handle);
        if (const Kit* kit = row != nobody ? findKit(world, row) : nullptr) {
            kit->trimmedHealth.value = 0;
        }
    }
    world.scratch.trimmed.clear();
}

void fillHealth(World& world, Row row) {
    world.actors.health[row] = world.actors.maxHealth[row];
    if (const Kit* kit = findKit(world, row)) {
        kit->trimmedHealth.value = 0;
    }
}

float bodyRadius(const World& world, Row body) {
    const double scale = std::clamp(statOf(world, body, EngineStat::Scale), 0.05, 100.0);
    return static_cast<float>(world.rules().player.bodyRadius * scale);
}

} // namespace playbench::sim
