#include "editor/story/building/talking.h"

#include "runtime/sim/api/content_rules.h"

namespace playbench::editor::story {

namespace {

using content::DialogueDef;
using content::LineDef;
using Dialogue = content::Ref<DialogueDef>;

/// Where each line and each of its choices lead, worked out once. The end is the line count.
class Ways {
public:
    explicit Ways(const DialogueDef& dialogue)
        : lines_(dialogue.lines), next_(lines_.size()), previous_(lines_.size() + 1) {
        std::map<std::string_view, int> byId;
        for (int line = 0; line < end(); ++line) {
            if (lines_[line].id && lines_[line].id != "end") {
                byId.emplace(*lines_[line].id, line);
            }
        }
        for (int line = 0; line < end(); ++line) {
            const LineDef& from = lines_[line];
            previous_[line + 1].emplace_back(line, skipped);
            for (int choice = -1; choice < std::ssize(from.choices); ++choice) {
                // Play searches all the lines for an id, which is too slow for every jump at once.
                const auto& jump = choice >= 0 && from.choices[choice].next
                                       ? from.choices[choice].next
                                       : from.next;
                const auto named = jump && jump->position < 0 ? byId.find(jump->id) : byId.end();
                const int next =
                    named != byId.end() ? named->second : sim::lineAfter(dialogue, line, choice);
                next_[line].push_back(next == sim::endOfDialogue ? end() : next);
                previous_[next_[line].back()].emplace_back(line, choice);
            }
        }
    }

    int end() const { return static_cast<int>(lines_.size()); }
    int after(int line, int choice = -1) const { return next_[line][choice + 1]; }

    /// By line: whether a player can get from there to `goal` whatever the conditions say.
    std::vector<bool> surelyLeadTo(int goal, bool withoutActions) const {
        std::vector<bool> leads(lines_.size() + 1);
        leads[goal] = true;
        // By line: whether it can go on to one that leads there.
        std::vector<bool> goesOn(lines_.size());
        for (std::vector open = {goal}; !open.empty();) {
            const int to = open.back();
            open.pop_back();
            for (const auto& [at, choice] : previous_[to]) {
                const LineDef& line = lines_[at];
                goesOn[at] = goesOn[at] || (choice == -1 && line.choices.empty()) ||
                             (choice >= 0 && line.choices[choice].condition.isEmpty &&
                              (!withoutActions || line.choices[choice].action.empty()));
                if (!leads[at] && goesOn[at] && (line.condition.isEmpty || leads[at + 1]) &&
                    (!withoutActions || line.action.empty())) {
                    leads[at] = true;
                    open.push_back(at);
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
    /// In place of a choice: the line's condition has failed.
    static constexpr int skipped = -2;

    const std::vector<LineDef>& lines_;
    std::vector<std::vector<int>> next_;
    /// By line, the lines and choices that lead to it.
    std::vector<std::vector<std::pair<int, int>>> previous_;
};

template <class Predicate>
bool anySaid(const DialogueDef& dialogue, Predicate test) {
    return std::ranges::any_of(dialogue.lines, [&](const LineDef& line) {
        return test(line) || std::ranges::any_of(line.choices, test);
    });
}

bool checksGold(const DialogueDef& dialogue) {
    return anySaid(dialogue, [](const auto& said) {
        return said.condition.expression.reads(script::Variable::Gold);
    });
}

bool changesItems(const DialogueDef& dialogue) {
    return anySaid(dialogue, [](const auto& said) {
        return does(said.action, script::Verb::GiveItem) ||
               does(said.action, script::Verb::TakeItem);
    });
}

/// One NPC's conversation, or one that nobody has.
class Conversation {
public:
    /// `startMove` gets the first step of each choice of a free menu; without it, no menu is free.
    Conversation(Builder& builder, Dialogue dialogue, int trading, int exit,
                 const std::function<void(int)>& startMove, Party listener = Party::Player)
        : builder_(builder), key_{"dialogues", builder.all.idOf(dialogue)},
          dialogue_(builder.all[dialogue]), ways_(dialogue_),
          occasion_{.checksGold = checksGold(dialogue_), .trading = trading}, listener_(listener),
          changesItems_(changesItems(dialogue_)), exit_(settle(exit)),
          first_(static_cast<int>(builder.model.steps.size())) {
        builder.charge(5 * dialogue_.lines.size());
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
    /// Synergies follow the bag whenever play waits for the player.
    int settle(int next) { return changesItems_ ? builder_.updateSynergies(next) : next; }

    int perform(const script::Actions& actions, const Test& condition, int site, int next) {
        noteLatches(actions, condition, builder_.model.sites[site].place);
        return builder_.queued(
            [&](int end) { return builder_.actions(actions, occasion_, site, end); }, next);
    }

    void noteLatches(const script::Actions& actions, const Test& condition, const Location& place) {
        for (const Test& part : condition.kind == Test::Kind::And ? std::span(condition.parts)
                                                                  : std::span(&condition, 1)) {
            const int variable = part.kind == Test::Kind::Not ? part.parts.front().variable : -1;
            const auto sets = [&](const script::Action& action) {
                return action.verb == script::Verb::SetFlag &&
                       action.subject != script::Subject::Other &&
                       builder_.model.variables[variable].key ==
                           RecordKey{"flags", action.target.id};
            };
            if (variable >= 0 && std::ranges::any_of(actions, sets)) {
                builder_.model.latches[place].push_back(variable);
            }
        }
    }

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
        const Test condition = builder_.test(line.condition, {listener_});
        next = perform(line.action, condition, site, settle(next));
        const bool onlySpeaks = next == stepOf(at + 1) && line.choices.empty();
        Step step = {.test = condition,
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
            anyShows.parts.push_back(builder_.test(choices[index].condition, {listener_}));
            const int next = perform(choices[index].action, anyShows.parts.back(), site,
                                     stepOf(ways_.after(at, index)));
            menu.next.push_back(builder_.add(
                {.test = anyShows.parts.back(), .next = {next}, .isBeat = true, .site = site}));
            mark(place, menu.next.back());
        }
        if (startMove) {
            std::ranges::for_each(menu.next, startMove);
            return lingers;
        }
        if (std::ranges::none_of(anyShows.parts, &Test::isAlways)) {
            menu.next.push_back(
                builder_.when(Test::negated(anyShows), stepOf(ways_.after(at)), lineSite));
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
    Party listener_;
    bool changesItems_;
    int exit_;
    int first_;
    std::size_t marked_ = 0;
};

} // namespace

int Talks::addTrade(content::Ref<content::NpcDef> npc) {
    const content::Content& all = builder_.all;
    Model& model = builder_.model;
    const int counter = builder_.add({.next = {done}});
    const int again = builder_.add({.next = {counter}, .otherwise = done, .isAnotherDeal = true});
    const auto offer = [&](Test test, int site, int gold, const Builder::Body& body) {
        const auto deal = [&](int end) {
            const int paid = builder_.add({.next = {builder_.settled(body, end)},
                                           .gold = gold,
                                           .isPrice = gold <= 0,
                                           .site = site});
            if (gold > 0) {
                model.payments[model.sites[site].place].push_back(paid);
            }
            return paid;
        };
        if (const int first = builder_.block(std::move(test), deal, again, site); first != again) {
            model.steps[first].isBeat = true;
            model.steps[counter].next.push_back(first);
        }
    };
    for (const auto item : all[npc].wares) {
        if (builder_.itemVariable(item) >= 0) {
            const int price = wholePart(all[item].price);
            const int site = builder_.site({keyOf(all, npc), "/wares"}, "buy " + all[item].name);
            const Test affords = Test::any({Test::constant(price == 0),
                                            Test::is(builder_.wealthVariable, 1),
                                            {Test::Kind::Affords}});
            model.hasPrices = true;
            offer(
                Test::all({builder_.hasRoomFor(item), builder_.test(all[item].condition), affords}),
                site, -price, [&](int end) { return builder_.giveItem(item, 1, site, end); });
        }
    }
    for (const int slot : all[npc].buys ? builder_.cast.storyItems : std::set<int>()) {
        builder_.charge(1);
        if (const Builder::Item item{slot}; all[item].sellPrice > 0) {
            const int held = builder_.itemVariable(item);
            const int site =
                builder_.site({keyOf(all, item), "/sell_price"}, "sell " + all[item].name);
            offer(Test::between(held, 1), site, all[item].sellPrice,
                  [&](int end) { return builder_.change(held, -1, true, end, site); });
        }
    }
    return model.steps[counter].next.size() > 1 ? counter : done;
}

void Talks::addNpc(content::Ref<content::NpcDef> npc, const Test& guard) {
    if (builder_.isFull()) {
        return;
    }
    const content::NpcDef& def = builder_.all[npc];
    const int site = builder_.site({keyOf(builder_.all, npc)}, "talk to " + def.name);
    const int counter = sim::trades(def) ? addTrade(npc) : done;
    // The conversation's own first step comes last.
    std::vector entries = {counter};
    if (def.dialogue && counter != done) {
        const int trading = builder_.variable();
        const int exit = builder_.add({.test = Test::is(trading, 1),
                                       .next = {builder_.change(trading, 0, false, counter)},
                                       .otherwise = done});
        entries = {Conversation(builder_, *def.dialogue, trading, exit, nullptr).stepOf(0)};
    } else if (def.dialogue) {
        std::vector<int>& shared = entries_[{def.dialogue->slot, def.quest.has_value()}];
        if (shared.empty()) {
            std::function<void(int)> startMove;
            if (!def.quest) {
                startMove = [&](int choice) { shared.push_back(choice); };
            }
            const int first = Conversation(builder_, *def.dialogue, -1, done, startMove).stepOf(0);
            shared.push_back(first);
        }
        entries = shared;
    }
    played_.insert(def.dialogue ? def.dialogue->slot : -1);
    if (def.quest) {
        entries.back() = builder_.startQuest(*def.quest, site, entries.back());
    }
    for (const int entry : entries) {
        builder_.move(guard, site, entry);
    }
}

void Talks::addUnplayedDialogues() {
    for (const Dialogue dialogue : builder_.all.all<DialogueDef>()) {
        if (!played_.contains(dialogue.slot) && !builder_.isFull()) {
            const int first =
                Conversation(builder_, dialogue, -1, done, nullptr, Party::Anyone).stepOf(0);
            builder_.model.moves.push_back({Move::Kind::Unplayed, first});
        }
    }
}

} // namespace playbench::editor::story
