#include "editor/project/editing/translation_keys.h"

#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {
namespace {

/// Nothing if the key stays, and an empty one if its translation is deleted.
std::optional<std::string> movedKey(const std::string& key,
                                    const std::map<std::string, std::string>& moves) {
    for (std::size_t end = key.size(); end != std::string::npos && end > 0;
         end = key.rfind('/', end - 1)) {
        if (const auto move = moves.find(key.substr(0, end)); move != moves.end()) {
            return move->second.empty() ? "" : move->second + key.substr(end);
        }
    }
    return std::nullopt;
}

Json withKeysMoved(const Json& entries, const std::map<std::string, std::string>& moves) {
    std::set<std::string> arriving;
    for (const Json& entry : entries) {
        if (const auto key = movedKey(textOf(entry, "key"), moves); key && !key->empty()) {
            arriving.insert(*key);
        }
    }
    Json moved = Json::array();
    for (const Json& entry : entries) {
        const auto key = movedKey(textOf(entry, "key"), moves);
        if (key ? key->empty() : arriving.contains(textOf(entry, "key"))) {
            continue;
        }
        moved.push_back(entry);
        if (key) {
            moved.back()["key"] = *key;
        }
    }
    return moved;
}

} // namespace

std::vector<Patch> moveStrings(const Project& project,
                               const std::map<std::string, std::string>& moves) {
    std::vector<Patch> patches;
    for (const RecordPtr& language :
         moves.empty() ? std::span<const RecordPtr>() : project.records("languages")) {
        if (!language->isEditable() || !language->value->contains("strings")) {
            continue;
        }
        Json value = *language->value;
        if (value["strings"].is_array()) {
            value["strings"] = withKeysMoved(value["strings"], moves);
        }
        if (value != *language->value) {
            patches.push_back(
                {language->key, language,
                 makeRecord(language->key, project.schemaOf("languages"), std::move(value))});
        }
    }
    return patches;
}

} // namespace playbench::editor
