#include "editor/exchange/translations/known_translations.h"

#include "editor/exchange/translations/checksums.h"
#include "editor/project/import_mark.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace playbench::editor {
namespace {

constexpr auto knownField = "translations";

/// Longer than a cell's, because each is compared with all of a language's.
std::string checksumOfEntry(const std::string& key, const std::string& text) {
    constexpr std::size_t bytes = 6;
    return checksumOf(key + '\0' + text, bytes);
}

} // namespace

KnownTranslations::KnownTranslations(const RecordPtr& language) {
    const Json* mark =
        language && language->value ? findChild(*language->value, importField) : nullptr;
    std::istringstream words(mark != nullptr ? textOf(*mark, knownField) : "");
    for (std::string word; words >> word;) {
        checksums_.insert(checksums_.end(), word);
    }
}

bool KnownTranslations::has(const std::string& key, const std::string& text) const {
    return checksums_.contains(checksumOfEntry(key, text));
}

void KnownTranslations::add(const std::string& key, const std::string& text) {
    checksums_.insert(checksumOfEntry(key, text));
}

void KnownTranslations::storeIn(Json& language) const {
    std::string words;
    for (const std::string& checksum : checksums_) {
        words.append(words.empty() ? "" : " ").append(checksum);
    }
    if (words.empty()) {
        language.erase(importField);
    } else {
        language[importField] = {{knownField, words}};
    }
}

Project withTranslationsKnownIn(const Project& earlier, const Project& project) {
    std::vector<Patch> patches;
    for (const RecordPtr& language : project.records("languages")) {
        const RecordKey& key = language->key;
        if (const RecordPtr former = earlier.find(key);
            former != language && language->isEditable()) {
            Json value = *language->value;
            KnownTranslations(former).storeIn(value);
            patches.push_back(
                {key, language, makeRecord(key, project.schemaOf(key.type), std::move(value))});
        }
    }
    return project.with(patches);
}

} // namespace playbench::editor
