#include "runtime/sim/rules/story/quests.h"

#include "runtime/sim/combat/rewards/growth.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void payFor(World& world, const content::QuestDef& quest) {
    for (const Player& player : world.players) {
        const Row body = rowOf(world, player.body);
        giveGold(world, body, quest.goldReward);
        giveXp(world, body, quest.xpReward);
    }
}

void completeIfMet(World& world, QuestState& state) {
    const content::QuestDef& def = world[state.quest];
    for (std::size_t index = 0; index < def.objectives.size(); ++index) {
        if (progressOf(world, state, index) < def.objectives[index].target) {
            return;
        }
    }
    state.complete = true;
    emitEvent(world, EventKind::QuestComplete).quest = state.quest;
    payFor(world, def);
}

} // namespace

void setFlag(World& world, const std::string& name, bool value) {
    if (value == hasFlag(world, name)) {
        return;
    }
    const auto place = std::ranges::lower_bound(world.flags, name);
    if (value) {
        *world.flags.insert(place, world.scratch.spareNames.take()) = name;
    } else {
        world.scratch.spareNames.takeBack(*place);
        world.flags.erase(place);
    }
}

void startQuest(World& world, Ref<content::QuestDef> quest) {
    const auto isComplete = [&](auto other) {
        return questStage(world, other) == QuestStage::Complete;
    };
    if (questStage(world, quest) == QuestStage::NotStarted &&
        std::ranges::all_of(world[quest].prerequisites, isComplete)) {
        world.quests.push_back({quest});
        emitEvent(world, EventKind::QuestStart).quest = quest;
        completeIfMet(world, world.quests.back());
    }
}

void progressQuest(World& world, Ref<content::QuestDef> quest, const std::string& objective,
                   int count) {
    if (questStage(world, quest) != QuestStage::Active) {
        return;
    }
    QuestState& state = *std::ranges::find(world.quests, quest, &QuestState::quest);
    auto progress = std::ranges::find(state.progress, objective, &ObjectiveProgress::objective);
    if (progress == state.progress.end()) {
        world.scratch.spareProgress.lend(state.progress);
        progress = state.progress.insert(state.progress.end(), {world.scratch.spareNames.take()});
        progress->objective = objective;
    }
    progress->count = std::min(progress->count + count, 1'000'000'000);
    completeIfMet(world, state);
}

int progressOf(const World& world, const QuestState& state, std::size_t objective) {
    const content::ObjectiveDef& def = world[state.quest].objectives[objective];
    const std::string position = std::to_string(objective);
    const auto progress = std::ranges::find(state.progress, def.id ? *def.id : position,
                                            &ObjectiveProgress::objective);
    return progress == state.progress.end() ? 0 : std::min(progress->count, def.target);
}

void setQuestStage(World& world, Ref<content::QuestDef> quest, QuestStage stage) {
    std::erase_if(world.quests, [&](const QuestState& state) { return state.quest == quest; });
    if (stage != QuestStage::NotStarted) {
        world.quests.push_back({quest, stage == QuestStage::Complete});
    }
}

void meetPrerequisites(World& world, Ref<content::QuestDef> quest) {
    for (std::vector open = world[quest].prerequisites; !open.empty();) {
        const auto next = open.back();
        open.pop_back();
        if (next != quest && questStage(world, next) != QuestStage::Complete) {
            setQuestStage(world, next, QuestStage::Complete);
            open.insert(open.end(), world[next].prerequisites.begin(),
                        world[next].prerequisites.end());
            payFor(world, world[next]);
        }
    }
}

void completeMetQuests(World& world) {
    for (QuestState& state : world.quests) {
        if (!state.complete) {
            completeIfMet(world, state);
        }
    }
}

} // namespace playbench::sim
