#include "editor/ui/panels/quests/quest_card.h"

#include "editor/checks/pools.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

namespace {

void add(QuestCard& card, const QString& icon, const std::string& label, const Location& place,
         const QString& count = {}) {
    card.icons += icon;
    card.labels += qt(label).simplified();
    card.counts += count;
    card.places.push_back(place);
}

void addLinks(QuestCard& card, const std::vector<story::Link>& links, const QString& icon,
              const std::string& otherwise, const Location& own) {
    for (const story::Link& link : links) {
        add(card, icon, link.label, link.place);
    }
    if (links.empty()) {
        add(card, "exclamation-triangle", otherwise, own);
    }
}

} // namespace

QuestCard cardOf(const Document& document, const RecordKey& quest, const story::QuestLinks* links) {
    QuestCard card;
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

} // namespace playbench::editor::ui
