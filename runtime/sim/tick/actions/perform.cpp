#include "runtime/sim/tick/actions/perform.h"

#include "runtime/base/limits.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/tick/actions/action.h"

#include <algorithm>
#include <array>

namespace playbench::sim {
namespace {

using script::Verb;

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
ActorRef subjectOf(const ActionCall& call) {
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
        // An enemy's death may hand over what is needed to win, so it gets a higher limit.
        if (++world.scratch.work.actions >
            limits::actionsPerTick + (arguments.earner != nobody ? limits::livingEnemies : 0)) {
            return reportLimit(world);
        }
        ActionCall call{world, action, arguments, WorldContext(world, arguments)};
        const ActorRef subject = subjectOf(call);
        call.subject = subject.row;
        call.counterpart =
            call.subject == arguments.self ? arguments.otherActor() : arguments.selfActor();
        call.author = author;
        if (subject.exists() && belongsTo(world, arguments, action)) {
            ActionHandler::of(action.verb)->run(call);
        }
    }
}

} // namespace playbench::sim
