#include "tests/support/stories.h"

#include "editor/project/text/record_text.h"
#include "editor/story/story_check.h"
#include "tests/support/levels.h"

#include <nlohmann/json.hpp>

namespace playbench::tests {

namespace {

Json giverOf(const std::string& quest, const std::string& ready, bool wantsItem) {
    constexpr std::size_t length = 40;
    Json lines = {
        {{"text", "Thanks again."}, {"condition", "quest_complete:" + quest}, {"next", "chat"}},
        {{"text", "Is it done?"},
         {"condition", "quest_active:" + quest},
         {"choices",
          {{{"text", "Here."},
            {"condition", "flag:" + quest + (wantsItem ? " and has_item:" + quest : "")},
            {"action",
             (wantsItem ? "take_item:" + quest + "; " : "") + "progress:" + quest + ".report"},
            {"next", "end"}},
           {{"text", "Not yet."}, {"next", "end"}}}}},
        {{"text", "Will you help?"},
         {"condition", ready},
         {"choices",
          {{{"text", "Yes."},
            {"action", "start_quest:" + quest + "; set_flag:" + quest},
            {"next", "end"}},
           {{"text", "No."}, {"next", "chat"}}}}},
        {{"id", "chat"},
         {"text", "Ask away."},
         {"choices",
          {{{"text", "The town?"}, {"next", "topic_4"}},
           {{"text", "The wood?"}, {"next", "topic_16"}},
           {{"text", "You?"}, {"next", "topic_28"}},
           {{"text", "Goodbye."}, {"next", "end"}}}}}};
    while (lines.size() < length) {
        Json line = {{"id", "topic_" + std::to_string(lines.size())},
                     {"text", "Some more about it."}};
        if (lines.size() % 12 == 3) {
            line["next"] = "chat";
        } else if (lines.size() % 12 == 8) {
            line["condition"] = "quest_complete:" + quest;
        }
        lines.push_back(std::move(line));
    }
    return {{"speaker", "Giver"}, {"lines", lines}};
}

} // namespace

Project storyOf(const std::map<std::string, Json>& records, std::vector<Json> entities) {
    constexpr int side = 120;
    std::map<std::string, Json> all = {
        {"project", {{"format", 1}, {"name", "Story"}, {"default_mode", "main"}}},
        {"modes/main", {{"name", "Main"}, {"level", "field"}}},
        {"characters/hero", {{"name", "Hero"}, {"weapons", {"stick"}}}},
        {"weapons/stick", {{"name", "Stick"}, {"damage", 1}, {"manual", true}}},
        {"enemies/rat",
         {{"name", "Rat"},
          {"max_health", 1},
          {"move_speed", 0},
          {"contact_damage", 0},
          {"xp_value", 0},
          {"gold_chance", 0}}}};
    for (const auto& [name, value] : records) {
        if (const editor::RecordKey key = editor::RecordKey::parse(name); key.type == "dialogues") {
            all["npcs/" + key.id] = {{"name", key.id}, {"dialogue", key.id}};
        }
    }
    for (const auto& [name, value] : records) {
        all[name].update(value);
    }
    int spot = 0;
    for (const auto& [name, value] : all) {
        if (const editor::RecordKey key = editor::RecordKey::parse(name); key.type == "npcs") {
            entities.push_back(placed({{"kind", "npc"}, {"npc", key.id}},
                                      {spot % (side / 3) * 3, side - 1 - spot / (side / 3) * 3}));
            entities.back()["id"] = key.id;
            ++spot;
        }
    }
    entities.push_back(placed("player_start", {side / 2, side / 2}));
    Json level = drawnLevel({std::string(side, '.')}, entities);
    level["height"] = side;
    level.update(all["levels/field"].is_null() ? Json::object() : all["levels/field"]);
    all["levels/field"] = level;
    std::vector<editor::RecordPtr> list;
    list.reserve(all.size());
    for (const auto& [name, value] : all) {
        list.push_back(editor::readRecord(editor::RecordKey::parse(name), value.dump()));
    }
    return Project(std::move(list));
}

std::string findingsOf(const Project& project) {
    std::string text;
    for (const editor::story::Finding& finding : editor::story::checkStory(*contentOf(project))) {
        text += (text.empty() ? "" : "\n") + finding.code + " " + finding.place.key.name() +
                finding.place.pointer;
    }
    return text;
}

Project largeStory(int quests) {
    constexpr int chain = 10;
    const auto idOf = [](int index) { return "q" + std::to_string(index); };
    std::map<std::string, Json> records;
    std::vector<Json> entities;
    Json triggers = Json::array();
    std::vector<std::string> lasts;
    for (int index = 0; index < quests; ++index) {
        const std::string id = idOf(index);
        const int place = index % chain;
        Json needed = Json::array();
        std::string ready;
        for (const int back :
             place == 0 ? std::vector<int>()
                        : (place == 4 ? std::vector{2}
                                      : (place == 5 ? std::vector{1, 2} : std::vector{1}))) {
            needed.push_back(idOf(index - back));
            ready +=
                (ready.empty() ? "quest_complete:" : " and quest_complete:") + idOf(index - back);
        }
        Json objectives = {{{"id", "report"}}};
        if (index % 2 == 0) {
            objectives.push_back({{"id", "kills"}, {"target", 3}});
            records["enemies/" + id] = {{"name", id}, {"max_health", 1}};
            triggers.push_back({{"on", "kill"},
                                {"condition", "enemy:" + id},
                                {"action", "progress:" + id + ".kills"}});
            records["wave_tables/main"]["waves"][0]["enemy_weights"][id] = 1;
        } else {
            records["items/" + id] = {{"name", id}, {"item_type", "key_item"}};
            entities.push_back(
                placed({{"kind", "chest"}, {"item", id}}, {index % 100, index / 100}));
        }
        records["quests/" + id] = {
            {"title", id}, {"prerequisites", needed}, {"objectives", objectives}};
        records["dialogues/" + id] = giverOf(id, ready, index % 2 == 1);
        if (place == chain - 1) {
            lasts.push_back("quest_complete:" + id);
        }
    }
    std::string win;
    for (const std::string& last : lasts) {
        win += (win.empty() ? "" : " and ") + last;
    }
    records["levels/field"] = {{"triggers", triggers}};
    records["modes/main"] = {
        {"win_condition", win}, {"wave_table", "main"}, {"waves", {{"endless", true}}}};
    return storyOf(records, entities);
}

} // namespace playbench::tests
