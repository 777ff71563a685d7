// The actions that hurt, heal and hinder.

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/tick/actions/action.h"

namespace playbench::sim {
namespace {

void blast(const ActionCall& call) {
    const auto radius = static_cast<float>(call.option("radius"));
    const DamageInfo hit{.cause = Cause::Script,
                         .attacker = call.author.row,
                         .amount = call.amount(),
                         .origin = call.position(),
                         .source = call.arguments.source,
                         .snapshot = call.author.snapshot};
    emitEvent(call.world, EventKind::Burst, call.subject, radius);
    const Team team = teamOf(call.world, call.author);
    for (const Row victim : opponentsTouching(call.world, team, call.position(), radius)) {
        strike(call.world, victim, hit);
    }
}

void hurtSubject(const ActionCall& call) {
    const bool isByAuthor = call.arguments.author >= 0 && !call.counterpart.exists();
    const ActorRef attacker = isByAuthor ? call.author : call.counterpart;
    strike(call.world, call.subject,
           {.cause = Cause::Script,
            .attacker = attacker.row,
            .amount = call.amount(),
            .origin = call.position(),
            .source = call.arguments.source,
            .snapshot = attacker.snapshot});
}

/// Acts on the subject or, with a radius, on all opponents around it.
template <class Act>
void spread(const ActionCall& call, Act act) {
    const auto radius = static_cast<float>(call.option("radius"));
    if (radius <= 0) {
        return act(call.subject);
    }
    emitEvent(call.world, EventKind::Burst, call.subject, radius);
    const Team team = teamOf(call.world, call.author);
    for (const Row row : opponentsTouching(call.world, team, call.position(), radius)) {
        ++call.world.scratch.work.hits;
        act(row);
    }
}

void afflict(const ActionCall& call) {
    World& world = call.world;
    const int snapshot = snapshotOf(world, call.author);
    spread(call, [&](Row bearer) {
        // What one applies to oneself is credited to the script's `other`.
        const ActorRef giver =
            bearer == call.author.row ? call.arguments.otherActor() : call.author;
        applyStatus(world, bearer, {call.action.target.slot}, handleOf(world, giver), snapshot);
    });
}

void fireOnce(const ActionCall& call) {
    World& world = call.world;
    const bool isHeldBack = call.subject == call.author.row && world.actors.isAlive(call.subject) &&
                            isStunned(world, call.subject);
    if (!isHeldBack) {
        fire(world, Wielded(world, call.author, call.subject, {call.action.target.slot},
                            call.arguments.level));
    }
}

const ActionHandler damageAction("damage", hurtSubject);

const ActionHandler blastAction("blast", blast);

const ActionHandler applyStatusAction("apply_status", afflict);

const ActionHandler fireAction("fire", fireOnce);

const ActionHandler healAction("heal", [](const ActionCall& call) {
    heal(call.world, call.subject, call.amount());
});

const ActionHandler clearStatusAction("clear_status", [](const ActionCall& call) {
    clearStatus(call.world, call.subject, {call.action.target.slot});
});

const ActionHandler stunAction("stun", [](const ActionCall& call) {
    spread(call, [&](Row row) { stun(call.world, row, call.amount()); });
});

const ActionHandler placeHazardAction("place_hazard", [](const ActionCall& call) {
    placeHazard(call.world, {call.action.target.slot}, call.position(), call.author);
});

const ActionHandler vanishAction("vanish",
                                 [](const ActionCall& call) { vanish(call.world, call.subject); });

const ActionHandler repairAction(
    "repair", [](const ActionCall& call) { repairWalls(call.world, call.amount()); },
    ActionHandler::Acts::OnRun);

/// It has to take effect before the hit lands, so raiseDeal has already carried it out.
const ActionHandler setDamageAction("set_damage", [](const ActionCall& /*call*/) {});

} // namespace
} // namespace playbench::sim
