#include "runtime/sim/api/questions/dialogue_sandbox.h"

#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/tick/script_runner.h"
#include "runtime/sim/tick/start.h"

namespace playbench::sim {

struct DialogueSandbox::Run {
    World world;

    Row body() const { return rowOf(world, world.players.front().body); }

    /// Runs the actions of the line that was reached, and lists its answers.
    void finishLine() {
        runTriggers(world);
        refreshConversations(world);
        world.events.clear();
        world.scratch.triggersRun = 0;
    }
};

Result<DialogueSandbox> DialogueSandbox::open(const content::ContentPtr& content, RunSetup setup) {
    setup.isPractice = true;
    auto run = std::make_unique<Run>();
    run->world.content = content;
    if (const Status started = startRun(run->world, setup); !started) {
        return started.error();
    }
    run->world.scratch.pending.clear();
    return DialogueSandbox(std::move(run));
}

Result<DialogueSandbox> DialogueSandbox::reopen(const content::ContentPtr& edited,
                                                Ref<content::DialogueDef> dialogue) const {
    auto copy = open(edited, {.saved = savedGameOf(run_->world)});
    if (copy && offer() != nullptr) {
        World& world = copy->run_->world;
        world.offers = {*offer()};
        world.offers.front().dialogue = dialogue;
        refreshConversations(world);
    }
    return copy;
}

DialogueSandbox::DialogueSandbox(std::unique_ptr<Run> run) : run_(std::move(run)) {}
DialogueSandbox::DialogueSandbox(DialogueSandbox&& other) noexcept = default;
DialogueSandbox& DialogueSandbox::operator=(DialogueSandbox&& other) noexcept = default;
DialogueSandbox::~DialogueSandbox() = default;

const content::ContentPtr& DialogueSandbox::content() const {
    return run_->world.content;
}

void DialogueSandbox::start(Ref<content::DialogueDef> dialogue, int line) {
    run_->world.offers.clear();
    startDialogue(run_->world, 0, dialogue, {}, line);
    run_->finishLine();
}

const Offer* DialogueSandbox::offer() const {
    const Offer* first = openOffer(std::as_const(run_->world), 0);
    return first != nullptr && first->kind == OfferKind::Dialogue ? first : nullptr;
}

void DialogueSandbox::answer(int option) {
    const int next = takeAnswer(run_->world, 0, offer()->options.at(option).choice);
    runTriggers(run_->world);
    showLine(run_->world, 0, next);
    run_->finishLine();
}

QuestStage DialogueSandbox::questStage(Ref<content::QuestDef> quest) const {
    return sim::questStage(run_->world, quest);
}

int DialogueSandbox::itemCount(Ref<content::ItemDef> item) const {
    return levelOf(run_->world, run_->body(), {SourceKind::Item, item.slot});
}

bool DialogueSandbox::hasFlag(const std::string& name) const {
    return sim::hasFlag(run_->world, name);
}

int DialogueSandbox::gold() const {
    return run_->world.players.front().gold;
}

void DialogueSandbox::setQuestStage(Ref<content::QuestDef> quest, QuestStage stage) {
    sim::setQuestStage(run_->world, quest, stage);
    refreshConversations(run_->world);
}

void DialogueSandbox::setItemCount(Ref<content::ItemDef> item, int count) {
    const Source source = {SourceKind::Item, item.slot};
    lose(run_->world, run_->body(), source, itemCount(item));
    gain(run_->world, run_->body(), source, count);
    run_->world.scratch.pending.clear();
    refreshConversations(run_->world);
}

void DialogueSandbox::setFlag(const std::string& name, bool isSet) {
    sim::setFlag(run_->world, name, isSet);
    refreshConversations(run_->world);
}

void DialogueSandbox::setGold(int amount) {
    run_->world.players.front().gold = amount;
    refreshConversations(run_->world);
}

} // namespace playbench::sim
