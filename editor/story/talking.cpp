#include "editor/story/builder.h"
#include "runtime/sim/story/conversation.h"

namespace playbench::editor::story {

namespace {

using content::DialogueDef;
using content::LineDef;
using Dialogue = content::Ref<DialogueDef>;

/// Where each line and each of its choices lead, worked out once. The end is the line count.
class Ways {
public:
    explicit Ways(const DialogueDef& dialogue) : lines_(dialogue.lines), next_(lines_.size()) {
        for (int line = 0; line < end(); ++line) {
            for (int choice = -1; choice < std::ssize(lines_[line].choices); ++choice) {
                const int next = sim::lineAfter(dialogue, line, choice);
                next_[line].push_back(next == sim::endOfDialogue ? end() : next);
            }
        }
    }

    int end() const { return static_cast<int>(lines_.size()); }
    int after(int line, int choice = -1) const { return next_[line][choice + 1]; }

    /// By line: whether a player can get from there to `goal` whatever the conditions say.
    std::vector<bool> surelyLeadTo(int goal, bool withoutActions) const {
        std::vector<bool> leads(lines_.size() + 1);
        leads[goal] = true;
        for (bool grew = true; std::exchange(grew, false);) {
            for (int at = end() - 1; at >= 0; --at) {
                const LineDef& line = lines_[at];
                bool goesOn = line.choices.empty() && leads[after(at)];
                for (int choice = 0; choice < std::ssize(line.choices); ++choice) {
                    goesOn = goesOn || (line.choices[choice].condition.isEmpty &&
                                        (!withoutActions || line.choices[choice].action.empty()) &&
                                        leads[after(at, choice)]);
                }
                if (!leads[at] && goesOn && (line.condition.isEmpty || leads[at + 1]) &&
                    (!withoutActions || line.action.empty())) {
                    leads[at] = true;
                    grew = true;
                }
            }
        }
        return leads;
    }

    /// The menus that can always be come to and left with nothing happening. Each of their choices
    /// is as good as a conversation of its own, which keeps apart the quests that one NPC deals
    /// with.
    std::set<int> freeMenus() const {
        constexpr int mostTried = 32;
        const std::vector<bool> leaves = surelyLeadTo(end(), true);
        std::set<int> menus;
        for (int at = 0, tried = 0; at < end() && tried < mostTried; ++at) {
            if (!lines_[at].choices.empty() && lines_[at].condition.isEmpty && leaves[at]) {
                ++tried;
                if (surelyLeadTo(at, true).front()) {
                    menus.insert(at);
                }
            }
        }
        return menus;
    }

private:
    const std::vector<LineDef>& lines_;
    std::vector<std::vector<int>> next_;
};

bool checksGold(const DialogueDef& dialogue) {
    const auto reads = [](const auto& said) {
        return said.condition.expression.reads(script::Variable::Gold);
    };
    return std::ranges::any_of(dialogue.lines, [&](const LineDef& line) {
        return reads(line) || std::ranges::any_of(line.choices, reads);
    });
}

/// One NPC's conversation, or one that nobody has.
class Conversation {
public:
    /// `startMove` gets the first step of each choice of a free menu; without it, no menu is free.
    Conversation(Builder& builder, Dialogue dialogue, int trading, int exit,
                 const std::function<void(int)>& startMove)
        : builder_(builder), key_{"dialogues", builder.all.idOf(dialogue)},
          dialogue_(builder.all[dialogue]), ways_(dialogue_),
          occasion_{.checksGold = checksGold(dialogue_), .trading = trading},
          first_(static_cast<int>(builder.model.steps.size())), exit_(exit) {
        builder.model.steps.resize(builder.model.steps.size() + dialogue_.lines.size());
        const std::set<int> free = startMove ? ways_.freeMenus() : std::set<int>();
        const std::vector<bool> ends = ways_.surelyLeadTo(ways_.end(), false);
        const bool mayHold = std::ranges::count(ends, false) != 0;
        for (int line = 0; line < ways_.end(); ++line) {
            addLine(line, free.contains(line) ? startMove : nullptr);
            if (mayHold && !ends[line] && builder.model.steps[stepOf(line)].blockStart < 0) {
                builder.model.loops[{key_}].push_back(stepOf(line));
            }
        }
    }

    int stepOf(int line) const { return line < ways_.end() ? first_ + line : exit_; }

private:
    void mark(const Location& place, int step) {
        auto& speeches = builder_.model.speeches[key_.id];
        if (marked_ == speeches.size()) {
            speeches.emplace_back(place, std::vector<int>());
        }
        speeches[marked_++].second.push_back(step);
    }

    void addLine(int at, const std::function<void(int)>& startMove) {
        const LineDef& line = dialogue_.lines[at];
        const Location place = {key_, childPointer("/lines", at)};
        const int site = builder_.site(place, "hear " + excerpt(line.text));
        mark(place, stepOf(at));
        int next = line.choices.empty() ? stepOf(ways_.after(at)) : addChoices(at, site, startMove);
        next = builder_.actions(line.action, occasion_, site, next);
        const bool onlySpeaks = next == stepOf(at + 1) && line.choices.empty();
        Step step = {.test = builder_.test(line.condition),
                     .next = {next},
                     .otherwise = line.condition.isEmpty && !onlySpeaks ? blocked : stepOf(at + 1),
                     .blockStart = onlySpeaks ? stepOf(at) : -1,
                     .site = site};
        builder_.model.steps[stepOf(at)] = std::move(step);
    }

    int addChoices(int at, int lineSite, const std::function<void(int)>& startMove) {
        const auto& choices = dialogue_.lines[at].choices;
        Step menu;
        Test anyShows = Test::constant(false);
        for (int index = 0; index < std::ssize(choices); ++index) {
            const Location place = {key_,
                                    childPointer(childPointer("/lines", at) + "/choices", index)};
            const int site = builder_.site(place, "answer " + excerpt(choices[index].text));
            const int next = builder_.actions(choices[index].action, occasion_, site,
                                              stepOf(ways_.after(at, index)));
            anyShows.parts.push_back(builder_.test(choices[index].condition));
            menu.next.push_back(builder_.add(
                {.test = anyShows.parts.back(), .next = {next}, .isBeat = true, .site = site}));
            mark(place, menu.next.back());
        }
        if (startMove) {
            std::ranges::for_each(menu.next, startMove);
            return lingers;
        }
        if (std::ranges::none_of(anyShows.parts, &Test::isAlways)) {
            menu.next.push_back(builder_.when(Test::of(Test::Kind::Not, {anyShows}),
                                              stepOf(ways_.after(at)), lineSite));
            builder_.model.emptyMenus[builder_.model.sites[lineSite].place].push_back(
                menu.next.back());
        }
        return builder_.add(std::move(menu));
    }

    Builder& builder_;
    RecordKey key_;
    const DialogueDef& dialogue_;
    Ways ways_;
    Occasion occasion_;
    int first_;
    int exit_;
    std::size_t marked_ = 0;
};

/// Any number of deals in items that the story depends on. Returns `done` if there are none.
int addTrade(Builder& builder, content::Ref<content::NpcDef> npc, bool goldIsEndless) {
    const content::Content& all = builder.all;
    const int counter = builder.add({.next = {done}});
    const auto offer = [&](Test test, int site, const std::function<int(int)>& body) {
        if (const int deal = builder.block(std::move(test), body, counter, site); deal != counter) {
            builder.model.steps[deal].isBeat = true;
            builder.model.steps[counter].next.push_back(deal);
        }
    };
    for (const auto item : all[npc].wares) {
        if (const int held = builder.itemVariable(item); held >= 0) {
            const int site =
                builder.site({{"npcs", all.idOf(npc)}, "/wares"}, "buy " + all[item].name);
            const Test affords = {goldIsEndless || all[item].price < 1 ? Test::Kind::And
                                                                       : Test::Kind::Unknown};
            offer(Test::of(Test::Kind::And, {Test::between(held, 0, all[item].maxCount - 1),
                                             builder.test(all[item].condition), affords}),
                  site,
                  [&](int end) { return builder.pay(builder.giveItem(item, 1, {}, site, end)); });
        }
    }
    for (const auto item :
         all[npc].buys ? all.all<content::ItemDef>() : std::vector<Builder::Item>()) {
        if (const int held = all[item].sellPrice > 0 ? builder.itemVariable(item) : -1; held >= 0) {
            const int site =
                builder.site({{"items", all.idOf(item)}, "/sell_price"}, "sell " + all[item].name);
            offer(Test::between(held, 1), site,
                  [&](int end) { return builder.change(held, -1, true, end, site); });
        }
    }
    return builder.model.steps[counter].next.size() > 1 ? counter : done;
}

} // namespace

void addNpc(Builder& builder, content::Ref<content::NpcDef> npc, const Test& guard,
            bool goldIsEndless) {
    const content::NpcDef& def = builder.all[npc];
    const int site = builder.site({{"npcs", builder.all.idOf(npc)}}, "talk to " + def.name);
    int first = sim::trades(def) ? addTrade(builder, npc, goldIsEndless) : done;
    if (def.dialogue) {
        const int trading = first == done ? -1 : builder.variable();
        const int exit = first == done
                             ? done
                             : builder.add({.test = Test::is(trading, 1),
                                            .next = {builder.change(trading, 0, false, first)},
                                            .otherwise = done});
        std::function<void(int)> startMove;
        if (!def.quest && trading < 0) {
            startMove = [&](int choice) { builder.move(guard, site, choice); };
        }
        first = Conversation(builder, *def.dialogue, trading, exit, startMove).stepOf(0);
    }
    builder.move(guard, site, def.quest ? builder.startQuest(*def.quest, site, first) : first);
}

void addUnplayedDialogue(Builder& builder, Dialogue dialogue) {
    builder.model.moves.push_back(
        {Move::Kind::Unplayed, Conversation(builder, dialogue, -1, done, nullptr).stepOf(0)});
}

} // namespace playbench::editor::story
