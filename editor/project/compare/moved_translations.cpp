#include "editor/project/compare/moved_translations.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

bool hasPositionInIt(const std::string& key) {
    const std::vector<std::string> steps = pointerSteps("/" + key);
    return steps.size() > 3 &&
           std::any_of(steps.begin() + 3, steps.end(),
                       [](const std::string& step) { return stepIndex(step).has_value(); });
}

/// The texts of one record, both ways.
struct TextsOfRecord {
    TextsOfRecord(const ResolvedProject& project, const RecordKey& key) {
        if (const Json* value = project.valueOf(key)) {
            for (const SourceString& source :
                 stringsOf(project.project().schemaOf(key.type), key, *value)) {
                byKey[source.key] = source.text;
                keysByText[{lastStep(source.key), source.text}].push_back(source.key);
            }
        }
    }

    std::map<std::string, std::string> byKey;
    /// By the name of the field, and its text.
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> keysByText;
};

} // namespace

Translations withMovedTextsFollowed(const ResolvedProject& project, Translations translations) {
    std::map<RecordKey, TextsOfRecord> records;
    std::vector<std::pair<std::string, Translation>> moved;
    std::erase_if(translations, [&](const auto& entry) {
        const auto& [key, translation] = entry;
        if (translation.source.empty() || !hasPositionInIt(key)) {
            return false;
        }
        const RecordKey owner = recordOfString(key);
        TextsOfRecord& texts = records.try_emplace(owner, project, owner).first->second;
        const auto places = texts.keysByText.find({lastStep(key), translation.source});
        if (texts.byKey[key] == translation.source || places == texts.keysByText.end()) {
            return false;
        }
        for (const std::string& place : std::exchange(places->second, {})) {
            moved.emplace_back(place, translation);
        }
        return true;
    });
    for (const auto& [key, translation] : moved) {
        // One that was made for this very text, or for this id, stays.
        if (Translation& own = translations[key];
            own.source != translation.source && (own.text.empty() || hasPositionInIt(key))) {
            own = translation;
        }
    }
    return translations;
}

} // namespace playbench::editor
