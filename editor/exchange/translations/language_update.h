#pragma once

#include "editor/exchange/sheets/import_plan.h"
#include "editor/exchange/translations/known_translations.h"
#include "editor/project/strings.h"

#include <set>

namespace playbench::editor {

/// Stands between a context and its text in a key, as in "menu|Open".
constexpr char contextSeparator = '|';

/// `ImportPlan::filled` has each translation under this pointer by its key, because its position in
/// the language's list changes with the other keys.
constexpr auto translationPlaces = "/translations";

/// One translation as a file has it.
struct OfferedText {
    std::string language;
    std::string key;
    std::string text;
    /// Empty if the file does not say what was translated.
    std::optional<std::string> source;
    /// Empty if the file cannot say whether an unchanged translation is still stale.
    std::optional<bool> isStale;
    bool isFuzzy = false;
    /// Starts a message about it.
    Diagnostic place;
    /// Of the translation when the sheet was extracted; absent if the file has no checksums.
    std::optional<std::string> checksum = {};
};

/// Works what a file offers into the project's languages.
class LanguageUpdate {
public:
    LanguageUpdate(const Project& project, const std::string& fileName, const Mapping& mapping);

    ImportPlan& plan() { return plan_; }
    const std::string& sourceLanguage() const { return sourceLanguage_; }
    /// The project's texts by key, with those of the game's own keys.
    const std::map<std::string, std::string>& sources() const { return sources_; }
    bool isOwnKey(const std::string& key) const;
    /// Whether a language other than this one has the key.
    bool isHeldBeyond(const std::string& language, const std::string& key) const;

    /// Whether the text is the key's, or one that a translation of it was made from.
    bool isOrWasTextOf(const std::string& key, const std::string& text) const;

    /// As the project spells it; empty if the name is of no language.
    std::string languageNamed(const std::string& name) const;
    /// Makes the language even if it gets no translation.
    void addLanguage(const std::string& language);

    /// Keeps a key of the game's own, with this text unless that is empty. Of a field's text it
    /// only notes whether it differs, because an import never changes that. `checksum` is
    /// that of the text when the sheet was extracted, if the file has it.
    void takeSource(const std::string& key, const std::string& text, const Diagnostic& place,
                    const std::string& checksum = {});
    void take(const OfferedText& offered);
    void note(Diagnostic place, Severity severity, const std::string& code,
              const std::string& message);

    Result<ImportPlan> finish();

private:
    bool accepts(const std::string& language, const std::string& key, const std::string& text,
                 const Diagnostic& place);
    void warnOfSlip(const std::string& key, const Diagnostic& place);
    bool replacesText(const std::string& key, const std::string& text, const std::string& checksum,
                      const Diagnostic& place);
    bool replacesTranslation(const OfferedText& offered, const Translation& kept,
                             const std::string& translated);
    bool replacesWithoutChecksum(const OfferedText& offered, const Translation& kept);
    KnownTranslations& knownIn(const std::string& language);
    void remember(const OfferedText& offered, const Translation& replaced);
    void noteWhatStays();
    void takeGuess(const OfferedText& offered, const std::string& present);
    void keepOwnTexts();
    Status addPatch(const std::string& language);

    ResolvedProject resolved_;
    const Mapping& mapping_;
    std::string sourceLanguage_;
    ImportPlan plan_;
    std::map<std::string, std::string> sources_;
    std::map<std::string, Translations> languages_;
    /// The languages that the file is about.
    std::set<std::string> named_;
    /// The game's own keys that the file has.
    std::set<std::string> ownKeys_;
    /// By language and key.
    std::map<std::pair<std::string, std::string>, std::string> taken_;
    /// Where the file has another text than a field, with the field's key.
    std::vector<std::pair<Diagnostic, std::string>> otherSources_;
    /// Where a cell is as it was extracted and the project has a newer translation, with that.
    std::vector<std::pair<Diagnostic, std::string>> outdated_;
    /// Where a file without checksums has a translation that was replaced before, with the newer.
    std::vector<std::pair<Diagnostic, std::string>> superseded_;
    /// By language.
    std::map<std::string, KnownTranslations> known_;
};

} // namespace playbench::editor
