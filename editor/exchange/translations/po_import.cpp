#include "editor/exchange/translations/language_names.h"
#include "editor/exchange/translations/language_update.h"
#include "editor/exchange/translations/po.h"
#include "editor/exchange/translations/strings_import.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// "MENU_PLAY", "menu.play" and "PLAY" do, while "verb", "Main menu" and "HUD" name a group.
bool looksLikeAKey(const std::string& context) {
    static const QRegularExpression form(R"(\A([A-Z]{4,}|\S*[\d_./]\S*)\z)");
    return form.match(QString::fromStdString(context)).hasMatch();
}

/// Gives each entry its keys. Playbench writes the key as the context. Other programs write none,
/// or share one among several texts.
class PoKeys {
public:
    PoKeys(const LanguageUpdate& update, const std::vector<PoEntry>& entries) : update_(update) {
        for (const PoEntry& entry : entries) {
            sourcesByContext_[entry.context].insert(entry.source);
            isExtracted_ = isExtracted_ || !update.isOwnKey(entry.context);
        }
        for (const auto& [key, text] : update.sources()) {
            if (!sourcesByContext_.contains(key) && !sourcesByContext_[""].contains(key) &&
                key.find(contextSeparator) == std::string::npos) {
                keysByText_[text].push_back(key);
            }
        }
        isGamesOwn_ = std::ranges::any_of(sourcesByContext_[""], [&](const std::string& source) {
            return !source.empty() && !keysByText_.contains(source) && update.isOwnKey(source);
        });
    }

    std::vector<std::string> keysOf(const PoEntry& entry) const {
        if (!entry.context.empty()) {
            return {isKey(entry) ? entry.context : entry.context + contextSeparator + entry.source};
        }
        const auto same = keysByText_.find(entry.source);
        std::vector<std::string> keys;
        if (same != keysByText_.end()) {
            keys = same->second;
        }
        if (keys.empty() || isGamesOwn_) {
            keys.push_back(entry.source);
        }
        return keys;
    }

    /// Whether Playbench wrote the file, so that its texts are no newer than the project's.
    bool isExtracted() const { return isExtracted_; }

    /// Whether the entry's context is the key of another text, from another file.
    bool meetsAnotherText(const PoEntry& entry) const {
        const auto known = update_.sources().find(entry.context);
        return !entry.context.empty() && known != update_.sources().end() &&
               !known->second.empty() && known->second != entry.context && !isExtracted_ &&
               !looksLikeAKey(entry.context) && sourcesByContext_.at(entry.context).size() == 1 &&
               !update_.isOrWasTextOf(entry.context, entry.source);
    }

private:
    /// Whether the context alone is the entry's key. A key that an earlier import chose stays.
    bool isKey(const PoEntry& entry) const {
        const auto& sources = update_.sources();
        const std::set<std::string>& sharing = sourcesByContext_.at(entry.context);
        const auto known = sources.find(entry.context);
        if (known != sources.end() && sharing.contains(known->second)) {
            return known->second == entry.source;
        }
        const std::string start = entry.context + contextSeparator;
        const auto joined = sources.lower_bound(start);
        return sharing.size() == 1 && !meetsAnotherText(entry) &&
               !sourcesByContext_.at("").contains(entry.context) &&
               (joined == sources.end() || !joined->first.starts_with(start));
    }

    const LanguageUpdate& update_;
    std::map<std::string, std::set<std::string>> sourcesByContext_;
    /// The keys that no entry names.
    std::map<std::string, std::vector<std::string>> keysByText_;
    /// Whether texts without a context are those of the game's own code.
    bool isGamesOwn_ = false;
    bool isExtracted_ = false;
};

Diagnostic placeInPo(const std::string& fileName, const PoEntry& entry) {
    return {.code = "",
            .message = "Line " + std::to_string(entry.line) + ": ",
            .file = fileName,
            .position = {entry.line, 1}};
}

/// Empty for a template, which only brings keys.
Result<std::string> languageOfPo(LanguageUpdate& update, const std::string& fileName,
                                 const std::vector<PoEntry>& entries, const Mapping& mapping) {
    static const QRegularExpression codeset(R"(\.[\w-]+)");
    // As in "sr_RS.UTF-8@latin".
    const std::string declared = QString::fromStdString(poHeaderField(entries, "Language"))
                                     .remove(codeset)
                                     .replace('@', '_')
                                     .toStdString();
    const std::string wish = RecordKey::parse(mapping.type).id;
    const std::string ofFile = update.languageNamed(std::filesystem::path(fileName).stem());
    const std::string language = !wish.empty()       ? update.languageNamed(wish)
                                 : !declared.empty() ? update.languageNamed(declared)
                                                     : ofFile;
    const bool isDisputed = wish.empty() && baseLanguageOf(ofFile).size() == 2 &&
                            baseLanguageOf(ofFile) != baseLanguageOf(language);
    const bool isTemplate = wish.empty() && std::ranges::all_of(entries, [](const PoEntry& entry) {
                                return entry.isHeader() || entry.text.empty();
                            });
    if (isTemplate && (language.empty() || lowerCase(fileName).ends_with(".pot"))) {
        return std::string();
    }
    if (language.empty() || (isDisputed && language == update.sourceLanguage())) {
        return Error{fileName + ": Say which language it is translated into with --type, as in "
                                "strings/fr.",
                     Fault::Usage};
    }
    if (isDisputed) {
        update.note(placeInPo(fileName, *std::ranges::find_if(entries, &PoEntry::isHeader)),
                    Severity::Warning, "other-language",
                    "The header says " + inQuotes(language) + " and the file's name " +
                        inQuotes(ofFile) + ". The header counts, unless --type says otherwise.");
    }
    return language;
}

void takePoEntry(LanguageUpdate& update, const std::string& language, const std::string& key,
                 const PoEntry& entry, const Diagnostic& place, bool isExtracted) {
    const auto known = update.sources().find(key);
    const bool hasText = known != update.sources().end() && !known->second.empty();
    // In Godot's files the msgid is a key such as MENU_PLAY, whose text is in another file.
    const bool isOnlyKey = hasText && entry.context.empty() && key == entry.source;
    const std::string source = isOnlyKey ? "" : entry.source;
    if (language.empty() || language == update.sourceLanguage()) {
        update.takeSource(key, entry.text.empty() || entry.isFuzzy ? source : entry.text, place);
        return;
    }
    if (update.isOwnKey(key)) {
        // A translator's file may be old, so it does not change a text that others rely on.
        const bool isLeading = !hasText || known->second == key ||
                               (!isExtracted && !update.isHeldBeyond(language, key));
        update.takeSource(key, isLeading ? source : "", place);
    }
    const std::string translated = entry.isFuzzy ? entry.formerSource.value_or(source) : source;
    update.take({language, key, entry.text,
                 translated.empty() ? std::nullopt : std::optional(translated), entry.isFuzzy,
                 entry.isFuzzy, place});
}

void warnOfSharedContext(LanguageUpdate& update, const PoEntry& entry, const Diagnostic& place) {
    const std::string key = entry.context + contextSeparator + entry.source;
    if (!update.sources().contains(key)) {
        update.note(place, Severity::Warning, "shared-context",
                    "The key " + inQuotes(entry.context) + " has the text " +
                        inQuotes(update.sources().at(entry.context)) +
                        ", which stays, so this entry gets the key " + inQuotes(key) +
                        ". To change a key's text, import a sheet.");
    }
}

} // namespace

bool isPoName(const std::string& name) {
    return lowerCase(name).ends_with(".po") || lowerCase(name).ends_with(".pot");
}

Result<ImportPlan> planPoImport(const Project& project, const std::string& fileName,
                                const std::string& bytes, const Mapping& mapping,
                                const Progress& progress) {
    const auto entries = readPo(bytes, mapping.encoding, progress);
    if (!entries || entries->empty()) {
        const Error cause = entries ? Error{"It is empty."} : entries.error();
        return progress.isCancelled() ? cause : Error{fileName + ": " + cause.message, cause.fault};
    }
    LanguageUpdate update(project, fileName, mapping);
    const auto language = languageOfPo(update, fileName, *entries, mapping);
    if (!language) {
        return language.error();
    }
    if (!language->empty() && *language != update.sourceLanguage()) {
        update.addLanguage(*language);
    }
    // Taking an entry adds its key, which must not change the keys of later ones.
    const PoKeys known(update, *entries);
    std::vector<std::vector<std::string>> keys(entries->size());
    std::ranges::transform(*entries, keys.begin(), [&](const PoEntry& entry) {
        return entry.isHeader() || entry.hasPlural ? std::vector<std::string>()
                                                   : known.keysOf(entry);
    });
    for (std::size_t index = 0; index < entries->size(); ++index) {
        const PoEntry& entry = (*entries)[index];
        if (const Status going = progress.report("Comparing the translations", index, keys.size());
            !going) {
            return going.error();
        }
        if (entry.hasPlural) {
            update.note(placeInPo(fileName, entry), Severity::Warning, "unknown-string",
                        "No text has plural forms, so " + inQuotes(entry.source) + " is left out.");
        } else if (known.meetsAnotherText(entry) && keys[index] != std::vector{entry.context}) {
            warnOfSharedContext(update, entry, placeInPo(fileName, entry));
        }
        for (const std::string& key : keys[index]) {
            takePoEntry(update, *language, key, entry, placeInPo(fileName, entry),
                        known.isExtracted());
        }
    }
    return update.finish();
}

} // namespace playbench::editor
