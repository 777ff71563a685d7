#include "runtime/sim/api/questions/story_progress.h"

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/synergies.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/tick/script_runner.h"
#include "runtime/sim/tick/start.h"

namespace playbench::sim {
namespace {

void applyProgress(World& world, const StoryProgress& story) {
    const Row body = rowOf(world, world.players.front().body);
    for (const std::string& flag : std::vector(world.flags)) {
        setFlag(world, flag, false);
    }
    for (const std::string& flag : story.flags) {
        setFlag(world, flag, true);
    }
    for (const auto& [slot, progress] : story.quests) {
        const content::Ref<content::QuestDef> quest{slot};
        if (questStage(world, quest) == QuestStage::Complete) {
            continue;
        }
        setQuestStage(world, quest, QuestStage::Active);
        for (std::size_t index = 0; index < progress.size(); ++index) {
            progressQuest(world, quest, objectiveName(world[quest], index), progress[index]);
        }
    }
    completeMetQuests(world);
    for (const auto& [slot, more] : story.items) {
        const Source item{SourceKind::Item, slot};
        more > 0 ? gain(world, body, item, more) : lose(world, body, item, -more);
    }
    updateSynergies(world);
    world.actors.health[body] = world.actors.maxHealth[body];
}

} // namespace

Result<SavedGame> savedGameAfter(const content::ContentPtr& content, const RunSetup& setup,
                                 const StoryProgress& story) {
    const auto world = std::make_unique<World>();
    world->content = content;
    world->level.spent = story.spent;
    if (const Status started = startRun(*world, setup); !started) {
        return started.error();
    }
    runTriggers(*world);
    updateSynergies(*world);
    postDefenders(*world);
    runTriggers(*world);
    // The triggers that this sets off are part of the story so far, and are not run again.
    applyProgress(*world, story);
    return savedGameOf(*world);
}

} // namespace playbench::sim
