#include "editor/ui/features/editors/prerequisites/node_card.h"

#include "editor/checks/pools.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

namespace {

void add(NodeCard& card, const QString& icon, const std::string& label, const Location& place,
         const QString& count = {}) {
    card.icons += icon;
    card.labels += qt(label).simplified();
    card.counts += count;
    card.places.push_back(place);
}

void addLinks(NodeCard& card, const std::vector<story::Link>& links, const QString& icon,
              const std::string& otherwise, const Location& own) {
    for (const story::Link& link : links) {
        add(card, icon, link.label, link.place);
    }
    if (links.empty()) {
        add(card, "exclamation-triangle", otherwise, own);
    }
}

} // namespace

NodeCard cardOf(const Document& document, const RecordKey& quest, const story::QuestLinks* links) {
    NodeCard card;
    const Json* value = document.resolved({quest});
    const auto live = document.liveQuests().find(quest.id);
    if (links != nullptr) {
        addLinks(card, links->starters, "play", "Nothing starts it", {quest});
    }
    const Json& objectives = listAt(value, "/objectives");
    for (std::size_t index = 0; index < objectives.size(); ++index) {
        const Location place = {quest, childPointer("/objectives", index)};
        const double target = numberAt(&objectives[index], "/target", 1);
        const bool isLive =
            live != document.liveQuests().end() && index < live->second.progress.size();
        const double count =
            !isLive ? 0 : (live->second.isComplete ? target : live->second.progress[index]);
        const std::string description = textOf(objectives[index], "description");
        add(card, count >= target ? "check-square" : "square",
            description.empty() ? "Objective " + std::to_string(index + 1) : description, place,
            qt((isLive ? formatNumber(count) + "/" : "×") + formatNumber(target)));
        if (links != nullptr && index < links->advancers.size()) {
            addLinks(card, links->advancers[index], "arrow-return-right", "Nothing advances it",
                     place);
        }
    }
    std::vector<std::string> rewards;
    for (const auto& [pointer, unit] :
         {std::pair{"/xp_reward", " XP"}, std::pair{"/gold_reward", " gold"}}) {
        if (numberAt(value, pointer) > 0) {
            rewards.push_back(formatNumber(numberAt(value, pointer)) + unit);
        }
    }
    add(card, "gift", rewards.empty() ? "No reward" : listOf(rewards, "and"),
        {quest, "/xp_reward"});
    for (const RecordKey& user : document.analysis().resolved().usersOf(quest)) {
        if (user.type == "quests" &&
            std::ranges::count(listAt(document.resolved({user}), "/prerequisites"),
                               Json(quest.id)) != 0) {
            add(card, "unlock", document.nameOf(user), {user});
        }
    }
    for (const story::Link& link :
         links != nullptr ? links->unlocked : std::vector<story::Link>()) {
        add(card, "unlock", link.label, link.place);
    }
    return card;
}

NodeCard cardOfPower(const Document& document, const RecordKey& key) {
    NodeCard card;
    const Json* value = document.resolved({key});
    add(card, "layers", "Levels", {key, "/max_level"},
        qt(formatNumber(numberAt(value, "/max_level", 1))));
    if (const Json* cost = document.resolved({key, "/cost"})) {
        add(card, "coin", "Costs " + (cost->is_string() ? cost->get<std::string>() : cost->dump()),
            {key, "/cost"});
    }
    if (const RecordKey defender = {"defenders", textAt(value, "/defender")};
        !defender.id.empty()) {
        add(card, "shield-shaded", "For " + document.nameOf(defender), {defender});
    }
    const Json& modifiers = listAt(value, "/modifiers");
    for (std::size_t index = 0; index < modifiers.size(); ++index) {
        const std::string stat = textAt(&modifiers[index], "/stat");
        const std::string name = document.nameOf({"stats", stat});
        const std::string operation = textAt(&modifiers[index], "/operation");
        const double amount = numberAt(&modifiers[index], "/value");
        const std::string sign = operation == "multiply" ? "×" : (amount < 0 ? "" : "+");
        add(card, "sliders", name.empty() ? stat : name, {key, childPointer("/modifiers", index)},
            qt(sign +
               (operation == "percent" ? formatNumber(amount * 100) + "%" : formatNumber(amount))));
    }
    const Json& triggers = listAt(value, "/triggers");
    for (std::size_t index = 0; index < triggers.size(); ++index) {
        add(card, "lightning-charge", textAt(&triggers[index], "/action"),
            {key, childPointer("/triggers", index)});
    }
    return card;
}

} // namespace playbench::editor::ui
