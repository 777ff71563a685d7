#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/tick/actions/action.h"

// The actions that move the story on.

namespace playbench::sim {
namespace {

const ActionHandler setFlagAction(
    "set_flag", [](const ActionCall& call) { setFlag(call.world, call.action.target.id, true); },
    ActionHandler::Acts::OnRun);

const ActionHandler clearFlagAction(
    "clear_flag", [](const ActionCall& call) { setFlag(call.world, call.action.target.id, false); },
    ActionHandler::Acts::OnRun);

const ActionHandler startQuestAction(
    "start_quest",
    [](const ActionCall& call) { startQuest(call.world, {call.action.target.slot}); },
    ActionHandler::Acts::OnRun);

const ActionHandler progressAction(
    "progress",
    [](const ActionCall& call) {
        progressQuest(call.world, {call.action.target.slot}, call.action.target.part,
                      call.whole("count"));
    },
    ActionHandler::Acts::OnRun);

const ActionHandler tradeAction("trade", [](const ActionCall& call) {
    tradeAfterConversation(call.world, call.subject);
});

} // namespace
} // namespace playbench::sim
