#include "editor/dialogue/rehearsal.h"

#include "runtime/base/wording.h"

#include <algorithm>
#include <array>

namespace playbench::editor::dialogue {

namespace {

using Kind = Rehearsal::Said::Kind;

/// By the value of a quest's switch.
constexpr std::array questStages = {sim::QuestStage::NotStarted, sim::QuestStage::Active,
                                    sim::QuestStage::Complete};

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

Result<content::Ref<content::DialogueDef>>
Rehearsal::findDialogue(const content::Content& all) const {
    if (const auto dialogue = all.find<content::DialogueDef>(dialogue_);
        dialogue && all.exists(dialogue)) {
        return dialogue;
    }
    return Error{"There is no dialogue " + inQuotes(dialogue_) + " to play."};
}

Status Rehearsal::adopt(Result<sim::DialogueSandbox> opened) {
    if (!opened) {
        sandbox_.reset();
        return opened.error();
    }
    sandbox_ = std::move(*opened);
    return Done{};
}

Status Rehearsal::start(const content::ContentPtr& all, const std::string& dialogue,
                        const Switches& switches, int line) {
    dialogue_ = dialogue;
    transcript_.clear();
    const auto& characters = all->poolOf((*all)[all->project().defaultMode].characters);
    const sim::RunSetup setup = {
        .characters = {characters.empty() ? "" : all->idOf(characters.front())}};
    const auto record = findDialogue(*all);
    if (Status opened = adopt(record ? sim::DialogueSandbox::open(all, setup) : record.error());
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
    note([&] { sandbox_->start(*record, line); });
    return Done{};
}

void Rehearsal::talkAgain() {
    transcript_.clear();
    note([&] { sandbox_->start(sandbox_->content()->find<content::DialogueDef>(dialogue_)); });
}

Status Rehearsal::follow(const content::ContentPtr& all) {
    if (!sandbox_ || sandbox_->content() == all) {
        return Done{};
    }
    const auto record = findDialogue(*all);
    if (Status opened = adopt(record ? sandbox_->reopen(all, *record) : record.error()); !opened) {
        return opened;
    }
    if (offer() != nullptr) {
        *std::ranges::find(transcript_.rbegin(), transcript_.rend(), Kind::Line, &Said::kind) =
            present();
    }
    return Done{};
}

void Rehearsal::set(const RecordKey& key, int value) {
    const auto quest = sandbox_->content()->find<content::QuestDef>(key.id);
    const auto item = sandbox_->content()->find<content::ItemDef>(key.id);
    if (key.type == "quests" && quest) {
        sandbox_->setQuestStage(quest, questStages.at(value));
    } else if (key.type == "items" && item) {
        sandbox_->setItemCount(item, value);
    } else if (key.type == "flags") {
        sandbox_->setFlag(key.id, value != 0);
    } else if (key.type == "gold") {
        sandbox_->setGold(value);
    }
}

void Rehearsal::answer(int option) {
    if (offer()->options.at(option).choice >= 0) {
        transcript_.push_back({Kind::Answer, "", answers()[option]});
    }
    note([&] { sandbox_->answer(option); });
}

void Rehearsal::note(const std::function<void()>& step) {
    const Switches before = switches();
    step();
    if (offer() != nullptr) {
        transcript_.push_back(present());
    }
    for (const auto& [key, value] : switches()) {
        if (value != before.at(key)) {
            transcript_.push_back(
                {Kind::Effect, "",
                 describeChange(*sandbox_->content(), key, before.at(key), value)});
        }
    }
}

const sim::Offer* Rehearsal::offer() const {
    return sandbox_ ? sandbox_->offer() : nullptr;
}

Rehearsal::Said Rehearsal::present() const {
    const content::DialogueDef& dialogue = (*sandbox_->content())[offer()->dialogue];
    const content::LineDef& line = dialogue.lines[offer()->line];
    return {Kind::Line, line.speaker.value_or(dialogue.speaker), line.text};
}

std::optional<int> Rehearsal::line() const {
    return offer() != nullptr ? std::optional(offer()->line) : std::nullopt;
}

std::vector<std::string> Rehearsal::answers() const {
    std::vector<std::string> texts;
    if (offer() == nullptr) {
        return texts;
    }
    const content::LineDef& shown = (*sandbox_->content())[offer()->dialogue].lines[offer()->line];
    texts.reserve(offer()->options.size());
    for (const sim::Option& option : offer()->options) {
        texts.push_back(option.choice < 0 ? "" : shown.choices[option.choice].text);
    }
    return texts;
}

int Rehearsal::valueOf(const RecordKey& key) const {
    const content::Content& all = *sandbox_->content();
    if (key.type == "quests") {
        const sim::QuestStage stage = sandbox_->questStage(all.find<content::QuestDef>(key.id));
        return static_cast<int>(std::ranges::find(questStages, stage) - questStages.begin());
    }
    if (key.type == "items") {
        return sandbox_->itemCount(all.find<content::ItemDef>(key.id));
    }
    return key.type == "flags" ? static_cast<int>(sandbox_->hasFlag(key.id)) : sandbox_->gold();
}

Rehearsal::Switches Rehearsal::switches() const {
    Switches switches;
    if (!sandbox_) {
        return switches;
    }
    const content::Content& all = *sandbox_->content();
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
