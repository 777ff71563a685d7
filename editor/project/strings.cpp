#include "editor/project/strings.h"

#include "editor/project/moved_translations.h"
#include "editor/schema/fields.h"
#include "runtime/content/translation.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

bool namesAField(const schema::Catalog& catalog, std::string_view key) {
    return std::ranges::count(key, '/') >= 2 &&
           catalog.find(key.substr(0, key.find('/'))) != nullptr;
}

RecordKey recordOfString(std::string_view key) {
    const std::vector<std::string> steps = pointerSteps("/" + std::string(key));
    return {steps.front(), steps.size() > 1 ? steps[1] : ""};
}

std::vector<SourceString> stringsOf(const schema::Node& schema, const RecordKey& key,
                                    const Json& value) {
    const content::ResolvedRecord borrowed = {key.type, key.id, JsonPtr(JsonPtr(), &value)};
    std::vector<SourceString> strings;
    schema::forEachField(schema, value, [&](const schema::Field& field) {
        if (field.node.localized && field.value.is_string() && field.value != Json("")) {
            strings.push_back({content::stringKey(borrowed, field.pointer),
                               field.value.get<std::string>(),
                               {key, field.pointer}});
        }
    });
    return strings;
}

std::vector<SourceString> sourceStrings(const ResolvedProject& project) {
    std::vector<SourceString> strings;
    for (const RecordPtr& record : project.project().allRecords()) {
        if (const Json* value = project.valueOf(record->key)) {
            std::ranges::move(
                stringsOf(project.project().schemaOf(record->key.type), record->key, *value),
                std::back_inserter(strings));
        }
    }
    std::map<std::string, std::string> own;
    const std::string sourceLanguage = sourceLanguageOf(project);
    for (const RecordPtr& language : project.project().records("languages")) {
        for (const auto& [key, translation] : translationsOf(project, language->key.id)) {
            if (namesAField(project.project().catalog(), key)) {
                continue;
            }
            std::string& text = own[key];
            if (language->key.id == sourceLanguage && !translation.text.empty()) {
                text = translation.text;
            } else if (text.empty()) {
                text = translation.source;
            }
        }
    }
    for (auto& [key, text] : own) {
        strings.push_back({key, std::move(text)});
    }
    return strings;
}

Translations translationsOf(const ResolvedProject& project, const std::string& language) {
    Translations translations;
    const Json* record = project.valueOf({"languages", language});
    if (const Json* list = record != nullptr ? findChild(*record, "strings") : nullptr) {
        for (const Json& entry : *list) {
            translations[textOf(entry, "key")] = {textOf(entry, "source"), textOf(entry, "text"),
                                                  entry.is_object() &&
                                                      entry.value("fuzzy", Json()) == true};
        }
    }
    return withMovedTextsFollowed(project, std::move(translations));
}

Json stringsIn(const ResolvedProject& project, const std::string& language) {
    Translations translations = translationsOf(project, language);
    std::erase_if(translations, [](const auto& entry) { return entry.second.isFuzzy; });
    std::map<std::string, std::string> speakers;
    for (const auto& [key, translation] : translations) {
        if (key.ends_with("/speaker") && !translation.text.empty()) {
            speakers.emplace(translation.source, translation.text);
        }
    }
    Json strings = Json::object();
    for (const SourceString& source : sourceStrings(project)) {
        if (const auto found = translations.find(source.key);
            found != translations.end() && !found->second.text.empty()) {
            strings[source.key] = found->second.text;
        } else if (source.key.ends_with("/speaker") && speakers.contains(source.text)) {
            strings[source.key] = speakers.at(source.text);
        }
    }
    return strings;
}

std::string sourceLanguageOf(const ResolvedProject& project) {
    const Json* settings = project.valueOf(RecordKey::project());
    return settings != nullptr ? textOf(*settings, "language") : "";
}

} // namespace playbench::editor
