#include "runtime/sim/combat/statuses.h"

#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"

namespace playbench::sim {

void applyStatus(World& world, Row row, Ref<content::StatusEffectDef> status, Row giver) {
    applyStatus(world, row, status, handleOf(world, giver), snapshotOf(world, {giver}));
}

void applyStatus(World& world, Row row, Ref<content::StatusEffectDef> status, Handle giver,
                 int snapshot) {
    if (!world.actors.isAlive(row)) {
        return;
    }
    const content::StatusEffectDef& def = world[status];
    const Source source{SourceKind::Status, status.slot};
    const int before = levelOf(world, row, source);
    gainQuietly(world, row, source, 1);
    Holding& held = *findHolding(world, row, source);
    held.until = world.tick + ticksFor(def.duration + def.durationPerStack * (held.level - 1));
    held.giver = giver;
    held.snapshot = snapshot;
    // Only now, so that the triggers know whose they are.
    raiseGain(world, row, held, before + 1);
    if (held.level >= def.maxStacks && !def.atCap.empty()) {
        queueActions(world, def.atCap,
                     argumentsFor(world, powerOf(world, held, held.level), {row}));
        clearStatus(world, row, status);
    }
}

void clearStatus(World& world, Row row, Ref<content::StatusEffectDef> status) {
    const Source source{SourceKind::Status, status.slot};
    lose(world, row, source, levelOf(world, row, source));
}

void expireStatuses(World& world) {
    const auto isOver = [&](const Holding& held) {
        return held.source.kind == SourceKind::Status && held.until <= world.tick;
    };
    for (Kit& kit : world.kits) {
        if (std::erase_if(kit.holdings, isOver) > 0) {
            refreshStats(world, rowOf(world, kit.owner), HealthChange::KeepAmount);
        }
    }
}

void stun(World& world, Row row, double seconds) {
    Kit& kit = kitOf(world, row);
    // This tick counts only if the actor's move is still to come in it.
    const bool hasMoved = world.actors.team[row] == Team::Players ||
                          world.rules().combat.order == content::Order::EnemiesFirst;
    kit.stunnedUntil =
        std::max(kit.stunnedUntil, world.tick + ticksOrNone(seconds) + (hasMoved ? 1 : 0));
}

bool isStunned(const World& world, Row row) {
    const Kit* kit = findKit(world, row);
    return kit != nullptr && world.tick < kit->stunnedUntil;
}

} // namespace playbench::sim
