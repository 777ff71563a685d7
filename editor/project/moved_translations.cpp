#include "editor/project/moved_translations.h"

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

/// For an entry of a list of texts, the name of the list.
std::string fieldNameIn(const std::string& key) {
    const std::vector<std::string> steps = pointerSteps("/" + key);
    const auto name = std::ranges::find_if(
        steps.rbegin(), steps.rend(), [](const std::string& step) { return !stepIndex(step); });
    return name != steps.rend() ? *name : "";
}

/// The texts of one record, both ways.
struct TextsOfRecord {
    explicit TextsOfRecord(TextsByKey texts) : byKey(std::move(texts)) {
        for (const auto& [key, text] : byKey) {
            keysByText[{fieldNameIn(key), text}].push_back(key);
        }
    }

    TextsByKey byKey;
    /// By the name of the field, and its text.
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> keysByText;
};

TextsByKey textsOfRecord(const ResolvedProject& project, const RecordKey& key) {
    TextsByKey texts;
    if (const Json* value = project.valueOf(key)) {
        for (SourceString& source : stringsOf(project.project().schemaOf(key.type), key, *value)) {
            texts[source.key] = std::move(source.text);
        }
    }
    return texts;
}

} // namespace

std::map<std::string, std::vector<std::string>>
movesOfTexts(const Translations& translations,
             const std::function<TextsByKey(const RecordKey&)>& textsOf) {
    std::map<RecordKey, TextsOfRecord> records;
    std::map<std::string, std::vector<std::string>> moves;
    for (const auto& [key, translation] : translations) {
        if (translation.source.empty() || !hasPositionInIt(key)) {
            continue;
        }
        const RecordKey owner = recordOfString(key);
        if (!records.contains(owner)) {
            records.emplace(owner, textsOf(owner));
        }
        TextsOfRecord& texts = records.at(owner);
        const auto places = texts.keysByText.find({fieldNameIn(key), translation.source});
        if (texts.byKey[key] != translation.source && places != texts.keysByText.end()) {
            moves[key] = std::exchange(places->second, {});
        }
    }
    return moves;
}

Translations withMovedTextsFollowed(const ResolvedProject& project, Translations translations) {
    const auto textsOf = [&](const RecordKey& key) { return textsOfRecord(project, key); };
    std::vector<std::pair<std::string, Translation>> moved;
    for (const auto& [key, places] : movesOfTexts(translations, textsOf)) {
        for (const std::string& place : places) {
            moved.emplace_back(place, translations.at(key));
        }
        translations.erase(key);
    }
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
