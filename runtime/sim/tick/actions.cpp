#include "runtime/sim/tick/actions.h"

#include "runtime/base/limits.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/search.h"

#include <algorithm>
#include <array>

namespace playbench::sim {
namespace {

using script::Verb;

/// One action on one occasion, with its arguments made safe to use.
struct Call {
    World& world;
    const script::Action& action;
    const ScriptArguments& arguments;
    WorldContext context;
    /// Whom the action is about, and the occasion's other party.
    Row subject = nobody;
    ActorRef counterpart = {};
    /// Whose side, stats and credit go with what the action makes.
    ActorRef author = {};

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

void hurtSubject(const Call& call) {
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

/// A spot around the subject, on its side of the walls.
Vec2 spotForMinion(const Call& call) {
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
bool isNeeded(const Call& call, Ref<content::EnemyDef> enemy) {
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

void spawn(const Call& call) {
    World& world = call.world;
    int count = call.whole("count");
    if (const int most = call.whole("up_to"); most > count) {
        count += world.random.scripts.below(most - count + 1);
    }
    if (const int room = limits::scriptSpawnsPerTick - world.scratch.scriptSpawns; count > room) {
        reportLimit(world);
        count = room;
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

/// Acts on the subject or, with a radius, on all opponents around it.
template <class Act>
void spread(const Call& call, Act act) {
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

void afflict(const Call& call) {
    World& world = call.world;
    const int snapshot = snapshotOf(world, call.author);
    spread(call, [&](Row bearer) {
        // What one applies to oneself is put down to the event's other party.
        const ActorRef giver =
            bearer == call.author.row ? call.arguments.otherActor() : call.author;
        applyStatus(world, bearer, {call.action.target.slot}, handleOf(world, giver), snapshot);
    });
}

void fireOnce(const Call& call) {
    World& world = call.world;
    const bool isHeldBack = call.subject == call.author.row && world.actors.isAlive(call.subject) &&
                            isStunned(world, call.subject);
    if (!isHeldBack) {
        fire(world, Wielded(world, call.author, call.subject, {call.action.target.slot},
                            call.arguments.level));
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
        hurtSubject(call);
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
        afflict(call);
        break;
    case Verb::ClearStatus:
        clearStatus(world, row, {call.action.target.slot});
        break;
    case Verb::Spawn:
        spawn(call);
        break;
    case Verb::PlaceHazard:
        placeHazard(world, {call.action.target.slot}, call.position(), call.author);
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
        fireOnce(call);
        break;
    default: // raiseDeal has done `set_damage`.
        break;
    }
}

/// Returns whether the action is one that concerns no actor.
bool performOnRun(const Call& call) {
    const script::Mention& target = call.action.target;
    switch (call.action.verb) {
    case Verb::Repair:
        repairWalls(call.world, call.amount());
        return true;
    case Verb::SetFlag:
    case Verb::ClearFlag:
        setFlag(call.world, target.id, call.action.verb == Verb::SetFlag);
        return true;
    case Verb::StartQuest:
        startQuest(call.world, {target.slot});
        return true;
    case Verb::Progress:
        progressQuest(call.world, {target.slot}, target.part, call.whole("count"));
        return true;
    default:
        return false;
    }
}

/// Whether only a player can make use of what the action gives.
bool isForPlayers(const World& world, const script::Action& action) {
    constexpr std::array verbs = {Verb::GiveGold,   Verb::GiveXp,  Verb::AddDefender,
                                  Verb::Unlock,     Verb::SetFlag, Verb::ClearFlag,
                                  Verb::StartQuest, Verb::Progress};
    return std::ranges::count(verbs, action.verb) != 0 ||
           (action.verb == Verb::GiveItem &&
            world[Ref<content::ItemDef>{action.target.slot}].itemType !=
                content::ItemType::Passive);
}

/// A defender's `gain` is raised for the player who gains it, and for its body when that is made.
/// Each action belongs to one of the two.
bool belongsTo(const World& world, const ScriptArguments& arguments, const script::Action& action) {
    if (arguments.source.kind != SourceKind::Defender) {
        return true;
    }
    const bool isOfPlayer = playerOf(world, arguments.self) != nullptr;
    return !(isOfPlayer || arguments.isArrival) || isForPlayers(world, action) == isOfPlayer;
}

/// Whom the action is about. What an enemy's death gives its killer goes to the player who earned
/// the kill, and what a defender has no use for goes to its player.
ActorRef subjectOf(const Call& call) {
    const World& world = call.world;
    const ActorRef named = call.context.actorFor(call.action.subject);
    const Verb verb = call.action.verb;
    const bool needsPlayer = isForPlayers(world, call.action);
    if (call.arguments.earner != nobody && call.action.subject == script::Subject::Other &&
        (needsPlayer || verb == Verb::GiveItem || verb == Verb::GiveUpgrade ||
         verb == Verb::GiveWeapon)) {
        return {call.arguments.earner};
    }
    const int owner = needsPlayer && named.exists() ? identityOf(world, named).owner : -1;
    return owner >= 0 ? ActorRef{rowOf(world, world.players[owner].body)} : named;
}

} // namespace

void perform(World& world, const script::Actions& actions, const ScriptArguments& arguments) {
    const ActorRef author =
        latestOf(arguments.author >= 0 ? actorOf(world, arguments.author) : arguments.selfActor());
    for (const script::Action& action : actions) {
        // An enemy's death may hand over what is needed to win, so it has some room of its own.
        if (++world.scratch.work.actions >
            limits::actionsPerTick + (arguments.earner != nobody ? limits::livingEnemies : 0)) {
            return reportLimit(world);
        }
        Call call{world, action, arguments, WorldContext(world, arguments)};
        const ActorRef subject = subjectOf(call);
        call.subject = subject.row;
        call.counterpart =
            call.subject == arguments.self ? arguments.otherActor() : arguments.selfActor();
        call.author = author;
        if (subject.exists() && belongsTo(world, arguments, action) && !performOnRun(call) &&
            call.subject != nobody) {
            performOnActor(call);
        }
    }
}

} // namespace playbench::sim
