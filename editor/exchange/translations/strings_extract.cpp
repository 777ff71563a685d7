#include "editor/exchange/translations/strings_extract.h"

#include "editor/checks/story/placeholders.h"
#include "editor/exchange/translations/language_names.h"
#include "editor/exchange/translations/language_update.h"
#include "editor/exchange/translations/po.h"
#include "editor/project/cells/cell_text.h"
#include "editor/schema/phrases.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

Status checkRequest(const Project& project, const std::string& language) {
    for (const RecordPtr& record : project.allRecords()) {
        if (!record->value) {
            return Error{record->key.file() +
                         " must be repaired before the strings can be extracted."};
        }
    }
    if (!language.empty() && !project.find({"languages", language}) && !isLanguageCode(language)) {
        return Error{inQuotes(language) + " is not a language code, such as fr or pt_BR.",
                     Fault::Usage};
    }
    return Done{};
}

/// Who says it, where it stands, and what was said before.
std::vector<std::string> notesOn(const ResolvedProject& project, const Location& place) {
    const Json& record = *project.valueOf(place.key);
    std::vector<std::string> notes;
    const std::vector<std::string> steps = pointerSteps(place.pointer);
    const bool isSpeech = place.key.type == "dialogues" && steps.back() == "text";
    const bool isChoice = steps.size() > 3;
    const std::size_t index = isSpeech ? stepIndex(steps[1]).value_or(0) : 0;
    if (isSpeech) {
        const Json& line = record["lines"][index];
        notes.push_back("Speaker: " +
                        (isChoice ? "the player"
                                  : textOf(line.contains("speaker") ? line : record, "speaker")));
    }
    notes.push_back(
        "Context: " + place.key.name() + " › " +
        schema::describePlace(project.project().schemaOf(place.key.type), record, place.pointer));
    if (isSpeech && (isChoice || index > 0)) {
        notes.push_back((isChoice ? "In answer to: " : "The line above: ") +
                        textOf(record["lines"][isChoice ? index : index - 1], "text"));
    }
    return notes;
}

/// Gives the game's own keys the contexts that they came with: none if the key is the text, and
/// "menu" for "menu|Open" and "menu|Close". `entries` have their keys as contexts.
void restoreContexts(std::span<PoEntry> entries) {
    const auto sharedPart = [](const PoEntry& entry) {
        const bool isJoined = entry.context.ends_with(contextSeparator + entry.source);
        return entry.context.substr(0, entry.context.size() -
                                           (isJoined ? entry.source.size() + 1 : 0));
    };
    std::map<std::string, std::multiset<std::string>> sources;
    for (const PoEntry& entry : entries) {
        sources[sharedPart(entry)].insert(entry.source);
    }
    for (PoEntry& entry : entries) {
        const std::string context = sharedPart(entry);
        if (entry.context == entry.source) {
            entry.context.clear();
        } else if (const auto& sharing = sources[context];
                   !context.empty() && sharing.size() > 1 && sharing.count(entry.source) == 1) {
            entry.context = context;
        }
    }
}

std::string poOf(const ResolvedProject& project, const std::string& language) {
    const Translations translations = translationsOf(project, language);
    std::vector<PoEntry> entries = {
        {.text = "Project-Id-Version: " +
                 QString::fromStdString(project.project().name()).simplified().toStdString() +
                 "\nLanguage: " + language +
                 "\nMIME-Version: 1.0\nContent-Type: text/plain; "
                 "charset=UTF-8\nContent-Transfer-Encoding: 8bit\n"}};
    for (const SourceString& source : sourceStrings(project)) {
        PoEntry& entry = entries.emplace_back(PoEntry{source.key, source.text});
        entry.format = gettextFormatOf(source.text);
        if (!source.place.key.type.empty()) {
            entry.notes = notesOn(project, source.place);
            entry.file = source.place.key.file();
        }
        if (const auto found = translations.find(source.key); found != translations.end()) {
            entry.text = found->second.text;
            entry.isFuzzy = found->second.isFuzzy || found->second.source != source.text;
            entry.formerSource =
                found->second.source != source.text && !found->second.source.empty()
                    ? std::optional(found->second.source)
                    : std::nullopt;
        }
    }
    restoreContexts(std::span(entries).subspan(1));
    return poText(entries);
}

enum class Checksums : std::uint8_t { Without, With };

/// Ends with the stale languages and, if they are wanted, the checksums.
std::vector<std::string> stringRowOf(const SourceString& source, const std::string& sourceLanguage,
                                     const std::map<std::string, Translations>& languages,
                                     Checksums wanted) {
    std::vector row = {proseCellText(source.key), proseCellText(source.text)};
    row.reserve(languages.size() + 4);
    std::string stale;
    std::string checksums;
    const auto noteChecksum = [&](const std::string& language, const std::string& text) {
        if (wanted == Checksums::With) {
            addChecksum(checksums, language, text);
        }
    };
    noteChecksum(sourceLanguage, source.place.key.type.empty() ? source.text : "");
    for (const auto& [id, translations] : languages) {
        const auto found = translations.find(source.key);
        if (found == translations.end()) {
            row.emplace_back();
            continue;
        }
        row.push_back(proseCellText(found->second.text));
        noteChecksum(id, found->second.text);
        if (found->second.source != source.text) {
            stale.append(stale.empty() ? "" : " ").append(id);
        }
    }
    row.push_back(stale);
    if (wanted == Checksums::With) {
        row.push_back(checksums);
    }
    return row;
}

Result<Grid> gridOfStrings(const Project& project, const std::string& language, Checksums wanted) {
    if (const Status allowed = checkRequest(project, language); !allowed) {
        return allowed.error();
    }
    const ResolvedProject resolved(project);
    std::map<std::string, Translations> languages;
    for (const RecordPtr& record :
         language.empty() ? project.records("languages") : std::span<const RecordPtr>()) {
        languages[record->key.id] = translationsOf(resolved, record->key.id);
    }
    if (!language.empty()) {
        languages[language] = translationsOf(resolved, language);
    }
    Grid grid = {{"keys", proseCellText(sourceLanguageOf(resolved))}};
    languages.erase(sourceLanguageOf(resolved));
    for (auto& column : languages) {
        grid.front().push_back(column.first);
        // A sheet cannot mark them, and an engine that reads it would show them.
        std::erase_if(column.second, [](const auto& entry) { return entry.second.isFuzzy; });
    }
    const std::size_t staleColumn = grid.front().size();
    grid.front().emplace_back(staleHeader);
    if (wanted == Checksums::With) {
        grid.front().emplace_back(checksumsHeader);
    }
    const std::string sourceLanguage = sourceLanguageOf(resolved);
    bool isAnyStale = false;
    for (const SourceString& source : sourceStrings(resolved)) {
        const auto& row = grid.emplace_back(stringRowOf(source, sourceLanguage, languages, wanted));
        isAnyStale = isAnyStale || !row[staleColumn].empty();
    }
    for (auto& row : grid) {
        if (!isAnyStale) {
            row.erase(row.begin() + static_cast<std::ptrdiff_t>(staleColumn));
        }
    }
    return grid;
}

} // namespace

Result<Grid> stringsGrid(const Project& project, const std::string& language) {
    return gridOfStrings(project, language, Checksums::Without);
}

Result<Grid> stringsGridWithChecksums(const Project& project, const std::string& language) {
    return gridOfStrings(project, language, Checksums::With);
}

Result<std::string> extractStrings(const Project& project, const std::string& language,
                                   const std::string& name) {
    const std::filesystem::path file(name);
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".po" || extension == ".pot") {
        const bool isNamedByFile = language.empty() && (project.find({"languages", file.stem()}) ||
                                                        isLanguageCode(file.stem()));
        const Status allowed = checkRequest(project, language);
        return allowed
                   ? Result<std::string>(poOf(
                         ResolvedProject(project),
                         extension == ".pot" ? ""
                                             : (isNamedByFile ? file.stem().string() : language)))
                   : allowed.error();
    }
    if (extension != ".csv" && extension != ".tsv") {
        return Error{"For strings, the name " + inQuotes(name) +
                         " must end in .xlsx, .ods, .csv, .tsv, .po or .pot.",
                     Fault::Usage};
    }
    // Godot asks for a file without a byte order mark.
    const auto grid = stringsGrid(project, language);
    return grid ? Result<std::string>(gridText(*grid, extension == ".csv" ? ',' : '\t'))
                : grid.error();
}

} // namespace playbench::editor
