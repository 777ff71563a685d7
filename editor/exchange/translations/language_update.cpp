#include "editor/exchange/translations/language_update.h"

#include "editor/checks/story/placeholders.h"
#include "editor/exchange/translations/checksums.h"
#include "editor/exchange/translations/language_names.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// `known` if `text` differs from it only in the kind of its line ends, which programs convert.
std::string withLineEndsOf(const std::string& known, const std::string& text) {
    const auto plain = [](const std::string& lines) {
        return QByteArray::fromStdString(lines).replace("\r\n", "\n").replace('\r', '\n');
    };
    return plain(known) == plain(text) ? known : text;
}

} // namespace

LanguageUpdate::LanguageUpdate(const Project& project, const std::string& fileName,
                               const Mapping& mapping)
    : resolved_(project), mapping_(mapping), sourceLanguage_(sourceLanguageOf(resolved_)),
      plan_{.type = "languages", .changes = {"import " + fileName, {}}} {
    for (SourceString& source : sourceStrings(resolved_)) {
        sources_[source.key] = std::move(source.text);
    }
    plan_.fields = {sourceLanguage_};
    for (const RecordPtr& record : project.records("languages")) {
        languages_[record->key.id] = translationsOf(resolved_, record->key.id);
        if (record->key.id != sourceLanguage_) {
            plan_.fields.push_back(record->key.id);
        }
    }
}

bool LanguageUpdate::isOwnKey(const std::string& key) const {
    return !namesAField(resolved_.project().catalog(), key);
}

bool LanguageUpdate::isHeldBeyond(const std::string& language, const std::string& key) const {
    return std::ranges::any_of(languages_, [&](const auto& other) {
        return other.first != language && other.second.contains(key);
    });
}

bool LanguageUpdate::isOrWasTextOf(const std::string& key, const std::string& text) const {
    const auto present = sources_.find(key);
    return (present != sources_.end() &&
            withLineEndsOf(present->second, text) == present->second) ||
           std::ranges::any_of(languages_, [&](const auto& language) {
               const auto kept = language.second.find(key);
               return kept != language.second.end() && kept->second.source == text;
           });
}

std::string LanguageUpdate::languageNamed(const std::string& name) const {
    std::string code = languageCodeIn(name);
    for (const std::string& wanted : {folded(name), folded(code)}) {
        for (const std::string& known : plan_.fields) {
            if (!wanted.empty() && folded(known) == wanted) {
                return known;
            }
        }
    }
    return code;
}

void LanguageUpdate::addLanguage(const std::string& language) {
    named_.insert(language);
    languages_.try_emplace(language);
}

void LanguageUpdate::note(Diagnostic place, Severity severity, const std::string& code,
                          const std::string& message) {
    place.severity = severity;
    place.code = code;
    place.message += message;
    plan_.diagnostics.push_back(std::move(place));
}

bool LanguageUpdate::accepts(const std::string& language, const std::string& key,
                             const std::string& text, const Diagnostic& place) {
    if (!sources_.contains(key) && !isOwnKey(key)) {
        note(place, Severity::Warning, "unknown-string",
             "The project has no text " + inQuotes(key) + ", so this is left out.");
        return false;
    }
    if (const auto [first, isNew] = taken_.try_emplace({language, key}, text);
        !isNew && first->second != text) {
        note(place, Severity::Error, "duplicate-string",
             inQuotes(key) + " has another " +
                 (language == sourceLanguage_ ? "text" : "translation") + " further up.");
        return false;
    }
    return true;
}

void LanguageUpdate::warnOfSlip(const std::string& key, const Diagnostic& place) {
    const std::size_t slash = key.find('/');
    if (slash == std::string::npos) {
        return;
    }
    const auto type = closestWord(lowerCase(key.substr(0, slash)),
                                  schema::keysOf(resolved_.project().catalog().types()));
    if (const std::string meant = type.value_or("") + key.substr(slash);
        type && sources_.contains(meant)) {
        note(place, Severity::Warning, "unknown-string",
             inQuotes(key) + " is kept as a key of the game's own. Did you mean " +
                 inQuotes(meant) + "?");
    }
}

/// Decides on another text for a key of the game's own, and says what is left out or replaced.
bool LanguageUpdate::replacesText(const std::string& key, const std::string& text,
                                  const std::string& checksum, const Diagnostic& place) {
    const std::string& present = sources_[key];
    if (checksum == checksumOf(present)) {
        return true;
    }
    // A link has its own record of what the file held, and finds the conflicts itself.
    const bool isLinked = mapping_.formerlyFilled != nullptr;
    const bool isEdited = checksum != checksumOf(text);
    if (checksum.empty() || (isLinked && isEdited)) {
        note(place, isLinked ? Severity::Advice : Severity::Warning, "replaced-text",
             "The text of " + inQuotes(key) + " was " + inQuotes(present) + ", and becomes " +
                 inQuotes(text) + ".");
        return true;
    }
    note(place, Severity::Warning, "left-out",
         "The text of " + inQuotes(key) + " has become " + inQuotes(present) +
             " since the sheet was extracted, and stays." +
             (isEdited ? " The cell was edited too. To take it, clear the row's _checksums." : ""));
    return false;
}

void LanguageUpdate::takeSource(const std::string& key, const std::string& text,
                                const Diagnostic& place, const std::string& checksum) {
    if (!isOwnKey(key)) {
        const auto present = sources_.find(key);
        if (present != sources_.end() && !text.empty() &&
            withLineEndsOf(present->second, text) != present->second) {
            otherSources_.emplace_back(place, key);
        } else if (present == sources_.end() && !text.empty()) {
            accepts(sourceLanguage_, key, text, place);
        }
        return;
    }
    ownKeys_.insert(key);
    if (!sources_.contains(key)) {
        warnOfSlip(key, place);
    }
    std::string& present = sources_[key];
    if (text.empty() || !accepts(sourceLanguage_, key, text, place)) {
        return;
    }
    const std::string offered = withLineEndsOf(present, text);
    const bool hadText = !present.empty() && present != key;
    if (hadText && (offered == present || !replacesText(key, offered, checksum, place))) {
        return;
    }
    const std::string former = std::exchange(present, offered);
    if (hadText) {
        return;
    }
    // What was translated while the key had no text of its own is not stale for getting one.
    for (auto& language : languages_) {
        if (const auto kept = language.second.find(key);
            kept != language.second.end() && kept->second.source == former) {
            kept->second.source = present;
        }
    }
}

/// Keeps an old file from undoing newer work. `translated` is what the file's translation is of.
bool LanguageUpdate::replacesTranslation(const OfferedText& offered, const Translation& kept,
                                         const std::string& translated) {
    if (kept.text.empty() || kept.isFuzzy) {
        return true;
    }
    const std::string& present = sources_[offered.key];
    const bool isSame = withLineEndsOf(kept.text, offered.text) == kept.text;
    if (!isSame && offered.checksum == checksumOf(offered.text)) {
        outdated_.emplace_back(offered.place, kept.text);
        return false;
    }
    if (!isSame && offered.checksum == checksumOf(kept.text)) {
        return true;
    }
    if (kept.source == present && translated != present) {
        if (!isSame) {
            note(offered.place, Severity::Warning, "left-out",
                 "This translates " + inQuotes(translated) + ", and the project's text is " +
                     inQuotes(present) + ", so its translation " + inQuotes(kept.text) + " stays.");
        }
        return false;
    }
    // A link has its own record of what the file held, and finds the conflicts itself.
    if (isSame || mapping_.formerlyFilled != nullptr) {
        return true;
    }
    if (!offered.checksum) {
        return replacesWithoutChecksum(offered, kept);
    }
    note(offered.place, Severity::Warning, "replaced-text",
         "This replaces " + inQuotes(kept.text) +
             ", which the project got after the sheet was extracted.");
    return true;
}

/// The file cannot say how old it is, so this goes by what earlier imports have seen.
bool LanguageUpdate::replacesWithoutChecksum(const OfferedText& offered, const Translation& kept) {
    const KnownTranslations& known = knownIn(offered.language);
    const std::string& present = sources_[offered.key];
    // A text that has gone back to its former words may well get its former translation.
    const bool endsStaleness =
        kept.source != present && offered.source == present && offered.isStale != true;
    if (!endsStaleness && known.has(offered.key, offered.text)) {
        superseded_.emplace_back(offered.place, kept.text);
        return false;
    }
    const bool mayBeNewer = !endsStaleness && !known.has(offered.key, kept.text);
    note(offered.place, mayBeNewer ? Severity::Warning : Severity::Advice, "replaced-text",
         "This replaces " + inQuotes(kept.text) +
             (mayBeNewer ? ", which may be newer than the file." : "."));
    return true;
}

KnownTranslations& LanguageUpdate::knownIn(const std::string& language) {
    return known_.try_emplace(language, resolved_.project().find({"languages", language}))
        .first->second;
}

void LanguageUpdate::remember(const OfferedText& offered, const Translation& replaced) {
    // A link imports into its baseline, whose list would take the place of the project's.
    if (mapping_.formerlyFilled != nullptr) {
        return;
    }
    KnownTranslations& known = knownIn(offered.language);
    known.add(offered.key, offered.text);
    if (!replaced.text.empty() && !replaced.isFuzzy) {
        known.add(offered.key, replaced.text);
    }
}

void LanguageUpdate::take(const OfferedText& offered) {
    const RecordKey language = {"languages", offered.language};
    const std::string pointer = childPointer(translationPlaces, offered.key);
    if (offered.text.empty()) {
        if (mapping_.clears(language.name(), pointer) && resolved_.project().find(language)) {
            addLanguage(offered.language);
            languages_[offered.language].erase(offered.key);
        }
        return;
    }
    if (!accepts(offered.language, offered.key, offered.text, offered.place)) {
        return;
    }
    addLanguage(offered.language);
    plan_.filled[offered.language].push_back(pointer);
    const std::string& present = sources_[offered.key];
    if (offered.isFuzzy) {
        takeGuess(offered, present);
        return;
    }
    Translation& kept = languages_[offered.language][offered.key];
    const std::string translated = withLineEndsOf(present, offered.source.value_or(present));
    const std::string text = withLineEndsOf(kept.text, offered.text);
    if (!replacesTranslation(offered, kept, translated)) {
        return;
    }
    if (kept.text != text || kept.isFuzzy) {
        remember(offered, kept);
    }
    if (kept.text != text || kept.isFuzzy || !offered.isStale.value_or(true)) {
        kept = {translated, text};
        if (translated != present && offered.isStale != true) {
            note(offered.place, Severity::Warning, "stale-translation",
                 "The project's text is now " + inQuotes(present) +
                     ", so this translation is marked stale.");
        }
    } else if (offered.isStale == true && kept.source == present) {
        kept.source.clear();
    }
    if (const std::string fault = placeholderFault(offered.key, present, text); !fault.empty()) {
        note(offered.place, Severity::Warning, "placeholder-mismatch", fault);
    }
}

void LanguageUpdate::takeGuess(const OfferedText& offered, const std::string& present) {
    Translation& kept = languages_[offered.language][offered.key];
    const bool isChecked = !kept.text.empty() && !kept.isFuzzy && kept.source == present;
    const bool isSame = withLineEndsOf(kept.text, offered.text) == kept.text;
    if (isChecked && !isSame) {
        note(offered.place, Severity::Warning, "left-out",
             "This entry is fuzzy, so the checked translation " + inQuotes(kept.text) + " stays.");
    } else if (isChecked || !isSame) {
        kept = {offered.source.value_or(present), offered.text, true};
        note(offered.place, Severity::Advice, "stale-translation",
             "This entry is fuzzy. It is kept for the translator, and players do not see it.");
    }
    // Otherwise it is the mark that extracting gave a stale or fuzzy translation.
}

/// A key's text lives with its translations. Only where they cannot hold it does the project's own
/// language need a record.
void LanguageUpdate::keepOwnTexts() {
    const auto isHeldByTranslations = [&](const std::string& key) {
        bool isHeld = false;
        for (const auto& language : languages_) {
            if (const auto kept = language.second.find(key); kept != language.second.end()) {
                if (kept->second.source != sources_[key]) {
                    return false;
                }
                isHeld = true;
            }
        }
        return isHeld;
    };
    if (ownKeys_.empty() || (!languages_.contains(sourceLanguage_) &&
                             std::ranges::all_of(ownKeys_, isHeldByTranslations))) {
        return;
    }
    Translations& own = languages_[sourceLanguage_];
    for (const std::string& key : ownKeys_) {
        if (const auto kept = own.find(key);
            kept == own.end() || kept->second.text != sources_[key]) {
            own[key] = {sources_[key], sources_[key]};
        }
    }
    if (named_.empty()) {
        named_.insert(sourceLanguage_);
    }
}

Status LanguageUpdate::addPatch(const std::string& language) {
    const RecordKey key = {"languages", language};
    const RecordPtr before = resolved_.project().find(key);
    const Translations& translations = languages_[language];
    const bool isSame = before && translations == translationsOf(resolved_, language);
    if (before && !before->isEditable() && (!isSame || named_.contains(language))) {
        return Error{key.file() + " must be repaired first."};
    }
    if (isSame) {
        plan_.unchanged += named_.count(language);
        return Done{};
    }
    Json value = before ? *before->value : Json{{"name", nativeNameOf(language)}};
    Json& list = value["strings"] = Json::array();
    for (const auto& [string, translation] : translations) {
        list.push_back(
            {{"key", string}, {"source", translation.source}, {"text", translation.text}});
        if (translation.isFuzzy) {
            list.back()["fuzzy"] = true;
        }
    }
    knownIn(language).storeIn(value);
    plan_.changes.patches.push_back(
        {key, before, makeRecord(key, resolved_.project().schemaOf(key.type), std::move(value))});
    (before ? plan_.updated : plan_.created).push_back(language);
    return Done{};
}

void LanguageUpdate::noteWhatStays() {
    if (!outdated_.empty()) {
        const auto& [place, text] = outdated_.front();
        const std::size_t more = outdated_.size() - 1;
        note(place, Severity::Warning, "left-out",
             "The cell is as it was extracted, so the project's newer " + inQuotes(text) +
                 " stays." +
                 (more > 0 ? " The same goes for " + countOf(more, "more cell") + "." : "") +
                 " To take every cell, delete the column _checksums.");
    }
    if (!superseded_.empty()) {
        const auto& [place, text] = superseded_.front();
        const std::size_t more = superseded_.size() - 1;
        note(place, Severity::Warning, "left-out",
             "The project had this translation before, so its newer " + inQuotes(text) + " stays." +
                 (more > 0 ? " The same goes for " + countOf(more, "more translation") + "." : "") +
                 " To go back, edit it in Playbench, or delete $import in the language's file and "
                 "import again.");
    }
    if (!otherSources_.empty()) {
        const auto& [place, key] = otherSources_.front();
        const std::size_t more = otherSources_.size() - 1;
        note(place, Severity::Warning, "left-out",
             "The project's text " + inQuotes(sources_[key]) +
                 " stays, because translations do not change records." +
                 (more > 0 ? " The same goes for " + countOf(more, "more text") + "." : ""));
    }
}

Result<ImportPlan> LanguageUpdate::finish() {
    noteWhatStays();
    keepOwnTexts();
    for (const auto& language : languages_) {
        if (const Status added = addPatch(language.first); !added) {
            return added.error();
        }
    }
    if (plan_.errorCount() != 0) {
        plan_.changes.patches.clear();
    }
    return std::move(plan_);
}

} // namespace playbench::editor
