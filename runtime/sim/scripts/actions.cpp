#include "runtime/sim/scripts/actions.h"

#include "runtime/base/limits.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/defense/fixtures.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/players/inventory.h"
#include "runtime/sim/profiles/standing.h"
#include "runtime/sim/scripts/world_context.h"
#include "runtime/sim/story/conversation.h"
#include "runtime/sim/story/story.h"
#include "runtime/sim/waves/hazards.h"
#include "runtime/sim/waves/spawning.h"
#include "runtime/sim/weapons/weapons.h"

namespace playbench::sim {
namespace {

using script::Verb;

/// One action on one occasion, with its arguments made safe to use.
struct Call {
    World& world;
    const script::Action& action;
    const Occasion& occasion;
    WorldContext context;
    /// Whom the action is about, and the occasion's other party.
    Row subject = nobody;
    Row counterpart = nobody;

    double value(const script::Expression& formula) const {
        const double result = formula.evaluate(context);
        return result > 0 ? std::min(result, 1e9) : 0;
    }
    double amount() const { return action.amount ? value(*action.amount) : 1e12; }
    double option(std::string_view name) const { return value(action.option(name)); }
    int whole(std::string_view name) const { return wholePart(option(name)); }
    Source source(SourceKind kind) const { return {kind, action.target.slot}; }
    Vec2 position() const { return world.actors.position(subject); }
};

void blast(const Call& call) {
    const Row attacker = call.occasion.self;
    const auto radius = static_cast<float>(call.option("radius"));
    const Blow blow{Cause::Script,   attacker, call.amount(),
                    call.position(), {},       call.occasion.source};
    emitEvent(call.world, EventKind::Burst, call.subject, radius);
    const Team team = call.world.actors.team[attacker];
    for (const Row victim : opponentsTouching(call.world, team, call.position(), radius)) {
        strike(call.world, victim, blow);
    }
}

void spawn(const Call& call) {
    World& world = call.world;
    int count = call.whole("count");
    if (const int most = call.whole("up_to"); most > count) {
        count += world.random.scripts.below(most - count + 1);
    }
    if (const int room = limits::scriptSpawnsPerTick - world.scratch.scriptSpawns; count > room) {
        emitEvent(world, EventKind::LimitReached);
        count = room;
    }
    world.scratch.scriptSpawns += count;
    Spawn minion{.enemy = {call.action.target.slot},
                 .healthFactor = call.option("health"),
                 .scaleFactor = call.option("scale")};
    // Beside a player, they should not land a hit before they can be seen.
    const double distance =
        world.actors.radius[call.subject] + (playerOf(world, call.subject) != nullptr ? 150 : 0);
    for (int made = takeRoom(world, count); made > 0; --made) {
        minion.position =
            spotInRing(world, world.random.scripts, call.position(), distance, distance + 16);
        spawnEnemy(world, minion);
    }
}

/// Acts on the subject or, with a radius, on all opponents around it.
template <class Act>
void spread(const Call& call, Act act) {
    const auto radius = static_cast<float>(call.option("radius"));
    if (radius <= 0) {
        return act(call.subject);
    }
    emitEvent(call.world, EventKind::Burst, call.subject, radius);
    const Team team = call.world.actors.team[call.occasion.self];
    for (const Row row : opponentsTouching(call.world, team, call.position(), radius)) {
        act(row);
    }
}

void give(const Call& call, SourceKind kind) {
    if (call.world.actors.isAlive(call.subject)) {
        const Source source = call.source(kind);
        gain(call.world, call.subject,
             kind == SourceKind::Weapon ? presentFormOf(call.world, call.subject, {source.slot})
                                        : source);
    }
}

void performOnActor(const Call& call) {
    World& world = call.world;
    const Row row = call.subject;
    switch (call.action.verb) {
    case Verb::Heal:
        heal(world, row, call.amount());
        break;
    case Verb::Damage:
        strike(world, row,
               {Cause::Script,
                call.counterpart,
                call.amount(),
                call.position(),
                {},
                call.occasion.source});
        break;
    case Verb::Blast:
        blast(call);
        break;
    case Verb::GiveGold:
        giveGold(world, row, wholePart(call.amount()));
        break;
    case Verb::TakeGold:
        giveGold(world, row, -wholePart(call.amount()));
        break;
    case Verb::GiveXp:
        giveXp(world, row, call.amount());
        break;
    case Verb::GiveItem:
        giveItem(world, row, {call.action.target.slot}, call.whole("count"));
        break;
    case Verb::TakeItem:
        lose(world, row, call.source(SourceKind::Item), call.whole("count"));
        break;
    case Verb::GiveUpgrade:
        give(call, SourceKind::Upgrade);
        break;
    case Verb::GiveWeapon:
        give(call, SourceKind::Weapon);
        break;
    case Verb::ApplyStatus:
        spread(call, [&](Row one) {
            applyStatus(world, one, {call.action.target.slot},
                        one == row || row != call.occasion.self ? call.counterpart : row);
        });
        break;
    case Verb::ClearStatus:
        clearStatus(world, row, {call.action.target.slot});
        break;
    case Verb::Spawn:
        spawn(call);
        break;
    case Verb::PlaceHazard:
        placeHazard(world, {call.action.target.slot}, call.position(), call.occasion.self);
        break;
    case Verb::Vanish:
        vanish(world, row);
        break;
    case Verb::Stun:
        spread(call, [&](Row one) { stun(world, one, call.amount()); });
        break;
    case Verb::Trade:
        tradeAfterConversation(world, row);
        break;
    case Verb::AddDefender:
        if (playerOf(world, row) != nullptr) {
            give(call, SourceKind::Defender);
        }
        break;
    case Verb::Unlock:
        unlock(world, row, {call.action.target.slot});
        break;
    case Verb::Fire:
        fire(world,
             Wielded(world, row,
                     {.source = call.source(SourceKind::Weapon), .level = call.occasion.level}));
        break;
    case Verb::SetDamage: // raiseDeal has done it.
        break;
    case Verb::Repair:
        repairWalls(world, call.amount());
        break;
    case Verb::SetFlag:
    case Verb::ClearFlag:
        setFlag(world, call.action.target.id, call.action.verb == Verb::SetFlag);
        break;
    case Verb::StartQuest:
        startQuest(world, {call.action.target.slot});
        break;
    case Verb::Progress:
        progressQuest(world, {call.action.target.slot}, call.action.target.part,
                      call.whole("count"));
        break;
    }
}

} // namespace

void perform(World& world, const script::Actions& actions, const Occasion& occasion) {
    for (const script::Action& action : actions) {
        Call call{world, action, occasion, WorldContext(world, occasion)};
        call.subject = call.context.rowFor(action.subject);
        call.counterpart = call.subject == occasion.self ? occasion.other : occasion.self;
        if (call.subject != nobody) {
            performOnActor(call);
        }
    }
}

} // namespace playbench::sim
