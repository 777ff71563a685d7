#include "editor/exchange/translations/strings_extract.h"

#include "editor/exchange/translations/po.h"
#include "editor/project/cells/cell_text.h"
#include "editor/schema/phrases.h"
#include "runtime/base/wording.h"

#include <QLocale>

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
        if (namesAField(source.key)) {
            entry.notes = notesOn(project, source.place);
            entry.file = source.place.key.file();
        }
        if (const auto found = translations.find(source.key); found != translations.end()) {
            entry.text = found->second.text;
            entry.isFuzzy = found->second.source != source.text;
            entry.formerSource = entry.isFuzzy && !found->second.source.empty()
                                     ? std::optional(found->second.source)
                                     : std::nullopt;
        }
    }
    return poText(entries);
}

} // namespace

Result<Grid> stringsGrid(const Project& project, const std::string& language) {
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
    for (const auto& column : languages) {
        grid.front().push_back(column.first);
    }
    grid.front().emplace_back(staleHeader);
    bool isAnyStale = false;
    for (const SourceString& source : sourceStrings(resolved)) {
        auto& row =
            grid.emplace_back(std::vector{proseCellText(source.key), proseCellText(source.text)});
        std::string stale;
        for (const auto& [id, translations] : languages) {
            const auto found = translations.find(source.key);
            row.push_back(found != translations.end() ? proseCellText(found->second.text) : "");
            if (found != translations.end() && found->second.source != source.text) {
                stale += (stale.empty() ? "" : " ") + id;
                isAnyStale = true;
            }
        }
        row.push_back(stale);
    }
    for (auto& row : grid) {
        row.resize(row.size() - (isAnyStale ? 0 : 1));
    }
    return grid;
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
                         " must end in .csv, .tsv, .po or .pot.",
                     Fault::Usage};
    }
    // Godot asks for a file without a byte order mark.
    const auto grid = stringsGrid(project, language);
    return grid ? Result<std::string>(gridText(*grid, extension == ".csv" ? ',' : '\t'))
                : grid.error();
}

bool isLanguageCode(const std::string& text) {
    static const QRegularExpression form(R"(\A([A-Za-z]{2,3})([_-][A-Za-z0-9]{2,8})*\z)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    return match.hasMatch() && QLocale(match.captured(1).toLower()).language() != QLocale::C;
}

} // namespace playbench::editor
