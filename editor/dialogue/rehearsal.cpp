#include "editor/dialogue/rehearsal.h"

#include "runtime/base/wording.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/tick/start.h"

namespace playbench::editor::dialogue {

namespace {

using Kind = Rehearsal::Said::Kind;

sim::Row bodyIn(const sim::World& world) {
    return sim::rowOf(world, world.players.front().body);
}

std::string describeChange(const content::Content& all, const RecordKey& key, int before,
                           int after) {
    const std::string amount =
        (after > before ? "+" : "−") + std::to_string(std::abs(after - before));
    if (key.type == "quests") {
        return (after == 1 ? "Quest started: " : "Quest complete: ") +
               all[all.find<content::QuestDef>(key.id)].title;
    }
    if (key.type == "flags") {
        return (after != 0 ? "Flag set: " : "Flag cleared: ") + key.id;
    }
    return amount + " " +
           (key.type == "items" ? all[all.find<content::ItemDef>(key.id)].name : "gold");
}

} // namespace

Status Rehearsal::open(const content::ContentPtr& all, const sim::RunSetup& setup) {
    const auto dialogue = all->find<content::DialogueDef>(dialogue_);
    auto world = std::make_unique<sim::World>();
    world->content = all;
    Status started = dialogue && all->exists(dialogue)
                         ? sim::startRun(*world, setup)
                         : Error{"There is no dialogue " + inQuotes(dialogue_) + " to play."};
    world_ = started ? std::move(world) : nullptr;
    if (world_) {
        // What starting a run sets off is no part of the conversation.
        world_->scratch.pending.clear();
    }
    return started;
}

Status Rehearsal::start(const content::ContentPtr& all, const std::string& dialogue,
                        const Switches& switches, int line) {
    dialogue_ = dialogue;
    transcript_.clear();
    const auto& characters = all->poolOf((*all)[all->project().defaultMode].characters);
    if (Status opened =
            open(all, {.characters = {characters.empty() ? "" : all->idOf(characters.front())},
                       .isPractice = true});
        !opened) {
        return opened;
    }
    given_.clear();
    for (const auto& [key, value] : switches) {
        set(key, value);
        if (key.type == "items" && value > 0) {
            given_.push_back(key);
        }
    }
    note([&] {
        sim::startDialogue(*world_, 0, all->find<content::DialogueDef>(dialogue_), {}, line);
    });
    return Done{};
}

void Rehearsal::talkAgain() {
    world_->offers.clear();
    transcript_.clear();
    note([&] {
        sim::startDialogue(*world_, 0, world_->content->find<content::DialogueDef>(dialogue_), {});
    });
}

Status Rehearsal::follow(const content::ContentPtr& all) {
    if (!world_ || world_->content == all) {
        return Done{};
    }
    std::optional<sim::Offer> open = offer() != nullptr ? std::optional(*offer()) : std::nullopt;
    if (Status opened = this->open(all, {.isPractice = true, .saved = sim::savedGameOf(*world_)});
        !opened || !open) {
        return opened;
    }
    open->dialogue = all->find<content::DialogueDef>(dialogue_);
    world_->offers = {*open};
    sim::refreshConversations(*world_);
    if (offer() != nullptr) {
        *std::ranges::find(transcript_.rbegin(), transcript_.rend(), Kind::Line, &Said::kind) =
            present();
    }
    return Done{};
}

void Rehearsal::set(const RecordKey& key, int value) {
    sim::World& world = *world_;
    const auto quest = world.content->find<content::QuestDef>(key.id);
    const auto item = world.content->find<content::ItemDef>(key.id);
    if (key.type == "quests" && quest) {
        sim::setQuestStage(world, quest, static_cast<sim::QuestStage>(value));
    } else if (key.type == "items" && item) {
        const sim::Source source = {sim::SourceKind::Item, item.slot};
        sim::lose(world, bodyIn(world), source, valueOf(key));
        sim::gain(world, bodyIn(world), source, value);
        world.scratch.pending.clear();
    } else if (key.type == "flags") {
        sim::setFlag(world, key.id, value != 0);
    } else if (key.type == "gold") {
        world.players.front().gold = value;
    }
    sim::refreshConversations(world);
}

void Rehearsal::answer(int option) {
    const int choice = offer()->options.at(option).choice;
    if (choice >= 0) {
        transcript_.push_back({Kind::Answer, "", answers()[option]});
    }
    note([&] { sim::answer(*world_, 0, choice); });
}

void Rehearsal::note(const std::function<void()>& step) {
    const Switches before = switches();
    step();
    sim::runTriggers(*world_);
    sim::refreshConversations(*world_);
    world_->events.clear();
    world_->scratch.triggersRun = 0;
    if (offer() != nullptr) {
        transcript_.push_back(present());
    }
    for (const auto& [key, value] : switches()) {
        if (value != before.at(key)) {
            transcript_.push_back(
                {Kind::Effect, "", describeChange(*world_->content, key, before.at(key), value)});
        }
    }
}

const sim::Offer* Rehearsal::offer() const {
    const sim::Offer* open = world_ ? sim::openOffer(std::as_const(*world_), 0) : nullptr;
    return open != nullptr && open->kind == sim::OfferKind::Dialogue ? open : nullptr;
}

Rehearsal::Said Rehearsal::present() const {
    const content::DialogueDef& dialogue = (*world_)[offer()->dialogue];
    const content::LineDef& line = dialogue.lines[offer()->line];
    return {Kind::Line, line.speaker.value_or(dialogue.speaker), line.text};
}

std::optional<int> Rehearsal::line() const {
    return offer() != nullptr ? std::optional(offer()->line) : std::nullopt;
}

std::vector<std::string> Rehearsal::answers() const {
    std::vector<std::string> texts;
    for (const sim::Option& option :
         offer() != nullptr ? offer()->options : std::vector<sim::Option>()) {
        texts.push_back(
            option.choice < 0
                ? ""
                : (*world_)[offer()->dialogue].lines[offer()->line].choices[option.choice].text);
    }
    return texts;
}

int Rehearsal::valueOf(const RecordKey& key) const {
    const content::Content& all = *world_->content;
    if (key.type == "quests") {
        return static_cast<int>(sim::questStage(*world_, all.find<content::QuestDef>(key.id)));
    }
    if (key.type == "items") {
        return sim::levelOf(*world_, bodyIn(*world_),
                            {sim::SourceKind::Item, all.find<content::ItemDef>(key.id).slot});
    }
    return key.type == "flags" ? static_cast<int>(sim::hasFlag(*world_, key.id))
                               : world_->players.front().gold;
}

Rehearsal::Switches Rehearsal::switches() const {
    Switches switches;
    if (!world_) {
        return switches;
    }
    const content::Content& all = *world_->content;
    const auto add = [&](const RecordKey& key) { switches[key] = valueOf(key); };
    for (const RecordKey& item : given_) {
        if (all.find<content::ItemDef>(item.id)) {
            add(item);
        }
    }
    const auto addMention = [&](const script::Mention& mention) {
        if (mention.type == "quests" || mention.type == "items" ||
            (mention.type.empty() && !mention.id.empty())) {
            add({mention.type.empty() ? "flags" : mention.type, mention.id});
        }
    };
    const auto addAll = [&](const auto& said) {
        std::ranges::for_each(said.condition.expression.mentions, addMention);
        bool isAboutGold = said.condition.expression.reads(script::Variable::Gold);
        for (const script::Action& action : said.action) {
            addMention(action.target);
            isAboutGold = isAboutGold || action.verb == script::Verb::GiveGold ||
                          action.verb == script::Verb::TakeGold;
            if (action.verb == script::Verb::StartQuest) {
                for (const auto before :
                     all[content::Ref<content::QuestDef>{action.target.slot}].prerequisites) {
                    add({"quests", all.idOf(before)});
                }
            }
        }
        if (isAboutGold) {
            add({"gold", "gold"});
        }
    };
    for (const content::LineDef& line : all[all.find<content::DialogueDef>(dialogue_)].lines) {
        addAll(line);
        std::ranges::for_each(line.choices, addAll);
    }
    return switches;
}

} // namespace playbench::editor::dialogue
