#include "tests/editor/checks/small_game.h"

#include "editor/project/text/record_text.h"

namespace playbench::tests {

Project smallGame(const RecordTexts& records) {
    std::map<std::string, Json> values = {{"project", {{"format", 1}, {"default_mode", "main"}}},
                                          {"modes/main", {{"level", "field"}}},
                                          {"characters/hero", Json::object()},
                                          {"levels/field", Json::parse(levelWithRoles(""))}};
    for (const auto& [name, text] : records) {
        values[name].merge_patch(Json::parse(text));
    }
    const std::set<std::string> nameless = {"dialogues", "evolutions", "quests", "schemas",
                                            "wave_tables"};
    std::vector<editor::RecordPtr> all;
    for (auto& [name, value] : values) {
        const auto key = editor::RecordKey::parse(name);
        if (!nameless.contains(key.type)) {
            value.emplace("name", key.id);
        }
        all.push_back(editor::readRecord(key, value.dump()));
    }
    return Project(std::move(all));
}

std::string levelWithRoles(const std::string& roles) {
    Json entities = Json::array({{{"role", {{"kind", "player_start"}}}, {"x", 1000}, {"y", 1000}}});
    for (const Json& role : Json::parse("[" + roles + "]")) {
        entities.push_back({{"role", role}, {"x", 1000 + 50 * entities.size()}, {"y", 1000}});
    }
    return Json{{"layers", Json::array({{{"kind", "entities"}, {"entities", entities}}})}}.dump();
}

std::string placesOfFindings(const Project& project) {
    const editor::Analysis analysis(project);
    std::string text;
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        text += (text.empty() ? "" : "; ") + one.code + " " + one.record.name() + one.pointer;
    }
    return text;
}

std::string messagesOfFindings(const Project& project) {
    const editor::Analysis analysis(project);
    std::string text;
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        text += one.message + "\n";
    }
    return text;
}

} // namespace playbench::tests
