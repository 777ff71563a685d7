#include "editor/exchange/translations/strings_import.h"

#include "editor/exchange/sheets/sheet.h"
#include "editor/exchange/translations/po.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/draft.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <QLocale>

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {

namespace {

bool namesKeys(const std::string& header) {
    return folded(header) == "keys" || folded(header) == "key";
}

Result<Sheet> readStringSheet(const Table& table, const Mapping& mapping) {
    const auto isHeader = [](const std::string& cell) {
        return namesKeys(cell) || isLanguageCode(cell);
    };
    return readSheet(table, mapping, isHeader, Padding::Kept);
}

/// `known` if `text` is what a sheet makes of it: reading one turns every line end into "\n".
std::string withLineEndsOf(const std::string& known, const std::string& text) {
    return QByteArray::fromStdString(known)
                       .replace("\r\n", "\n")
                       .replace('\r', '\n')
                       .toStdString() == text
               ? known
               : text;
}

/// Godot's is the first, whatever its header.
std::size_t keyColumnOf(const Sheet& sheet) {
    const auto named = std::ranges::find_if(sheet.headers, namesKeys);
    return named != sheet.headers.end() ? named - sheet.headers.begin() : 0;
}

/// One translation as a file has it.
struct Offered {
    std::string language;
    std::string key;
    std::string text;
    /// Empty if the file does not say what was translated.
    std::optional<std::string> source;
    /// Empty if the file cannot say whether an unchanged translation is still stale.
    std::optional<bool> isStale;
    /// Starts a message about it.
    Diagnostic place;
};

class StringsImport {
public:
    StringsImport(const Project& project, const std::string& fileName, const Mapping& mapping)
        : resolved_(project), mapping_(mapping),
          plan_{.type = "languages", .changes = {"import " + fileName, {}}} {
        for (SourceString& source : sourceStrings(resolved_)) {
            keysByText_.emplace(source.text, source.key);
            sources_[source.key] = std::move(source.text);
        }
    }

    Status takePo(const std::string& fileName, const std::vector<PoEntry>& entries) {
        static const QRegularExpression named(R"(^Language:[ \t]*(\S+))",
                                              QRegularExpression::MultilineOption);
        const auto isHeader = [](const PoEntry& entry) {
            return entry.source.empty() && entry.context.empty();
        };
        const auto header = std::ranges::find_if(entries, isHeader);
        std::string code = RecordKey::parse(mapping_.type).id;
        code = !code.empty() || header == entries.end()
                   ? code
                   : named.match(QString::fromStdString(header->text)).captured(1).toStdString();
        const std::string language =
            languageNamed(code.empty() ? std::filesystem::path(fileName).stem().string() : code);
        if (language.empty() || isSource(language) || entries.empty()) {
            return Error{fileName + (entries.empty() ? ": It is empty."
                                                     : ": Say which language it is translated into "
                                                       "with --type, as in strings/fr."),
                         entries.empty() ? Fault::Content : Fault::Usage};
        }
        translationsIn(language);
        for (const PoEntry& entry : entries) {
            Offered offered = {language,
                               entry.context,
                               entry.text,
                               entry.isFuzzy ? entry.formerSource.value_or("") : entry.source,
                               entry.isFuzzy,
                               {.code = "",
                                .message = "Line " + std::to_string(entry.line) + ": ",
                                .file = fileName,
                                .position = {entry.line, 1}}};
            const auto [first, last] = keysByText_.equal_range(entry.source);
            if (entry.hasPlural) {
                note(offered.place, Severity::Warning, "unknown-string",
                     "No text has plural forms, so this is left out.");
            } else if (entry.context.empty() && first != last) {
                std::for_each(first, last, [&](const auto& same) {
                    offered.key = same.second;
                    take(offered);
                });
            } else if (!isHeader(entry)) {
                offered.key = entry.context.empty() ? entry.source : entry.context;
                take(offered);
            }
        }
        return Done{};
    }

    Status takeSheet(const Sheet& sheet) {
        plan_.diagnostics = sheet.notes;
        const std::vector<std::string> languages = matchColumns(sheet);
        const auto columnOf = [&](const auto& isIt) {
            return static_cast<std::size_t>(std::ranges::find_if(languages, isIt) -
                                            languages.begin());
        };
        const std::size_t keyColumn = keyColumnOf(sheet);
        const std::size_t sourceColumn =
            columnOf([&](const std::string& one) { return isSource(one); });
        const std::size_t staleColumn =
            columnOf([](const std::string& one) { return one == staleHeader; });
        if (std::ranges::all_of(languages, &std::string::empty)) {
            return Error{sheet.name + ": No column is named after a language. The header should "
                                      "read like: keys, en, fr."};
        }
        for (const Sheet::Row& row : sheet.rows) {
            const auto textAt = [&](std::size_t column) {
                return column < row.cells.size() && row.cells[column].is_string()
                           ? readProseCell(row.cells[column].get<std::string>())
                           : "";
            };
            const QStringList stale = QString::fromStdString(textAt(staleColumn)).split(' ');
            for (std::size_t column = 0; column < languages.size(); ++column) {
                if (!languages[column].empty() && column != sourceColumn && column != staleColumn) {
                    take({languages[column], trimmed(textAt(keyColumn)), textAt(column),
                          textAt(sourceColumn).empty() ? std::nullopt
                                                       : std::optional(textAt(sourceColumn)),
                          staleColumn < languages.size()
                              ? std::optional(
                                    stale.contains(QString::fromStdString(languages[column])))
                              : std::nullopt,
                          sheet.about(row.number, column, Severity::Error, "", "")});
                }
            }
        }
        return Done{};
    }

    Result<ImportPlan> finish() {
        for (const auto& [id, translations] : languages_) {
            const RecordKey key = {"languages", id};
            const RecordPtr before = resolved_.project().find(key);
            if (before && !before->isEditable()) {
                return Error{key.file() + " must be repaired first."};
            }
            if (before && translations == translationsOf(resolved_, id)) {
                ++plan_.unchanged;
                continue;
            }
            const QString name = QLocale(QString::fromStdString(id)).nativeLanguageName();
            Json value =
                before ? *before->value : Json{{"name", name.isEmpty() ? id : name.toStdString()}};
            Json& list = value["strings"] = Json::array();
            for (const auto& [string, translation] : translations) {
                list.push_back(
                    {{"key", string}, {"source", translation.source}, {"text", translation.text}});
            }
            plan_.changes.patches.push_back(
                {key, before,
                 makeRecord(key, resolved_.project().schemaOf(key.type), std::move(value))});
            (before ? plan_.updated : plan_.created).push_back(id);
        }
        if (plan_.errorCount() != 0) {
            plan_.changes.patches.clear();
        }
        return std::move(plan_);
    }

private:
    bool isSource(const std::string& language) const {
        return folded(language) == folded(sourceLanguageOf(resolved_));
    }

    /// As the project spells it; empty if it is no language.
    std::string languageNamed(const std::string& name) const {
        for (const RecordPtr& record : resolved_.project().records("languages")) {
            if (folded(record->key.id) == folded(name)) {
                return record->key.id;
            }
        }
        if (!isSource(name) && !isLanguageCode(name)) {
            return "";
        }
        const std::size_t end = std::min(name.find_first_of("_-"), name.size());
        return lowerCase(name.substr(0, end)) + name.substr(end);
    }

    Translations& translationsIn(const std::string& language) {
        const auto [entry, isNew] = languages_.try_emplace(language);
        return isNew ? entry->second = translationsOf(resolved_, language) : entry->second;
    }

    /// The language of each column.
    std::vector<std::string> matchColumns(const Sheet& sheet) {
        std::vector<std::string> languages(sheet.headers.size());
        for (std::size_t column = 0; column < languages.size(); ++column) {
            if (column == keyColumnOf(sheet)) {
                continue;
            }
            const auto mapped = mapping_.columns.find(sheet.headers[column]);
            const std::string& name =
                mapped != mapping_.columns.end() ? mapped->second : sheet.headers[column];
            const std::string language = lowerCase(name) == staleHeader
                                             ? staleHeader
                                             : (name.starts_with('_') ? "" : languageNamed(name));
            const Diagnostic place = sheet.about(sheet.headerRow, column, Severity::Error, "", "");
            const bool isFilled = std::ranges::any_of(
                sheet.rows, [&](const Sheet::Row& row) { return !row.cells[column].is_null(); });
            if (!language.empty() && std::ranges::count(languages, language) != 0) {
                note(place, Severity::Error, "duplicate-column",
                     "An earlier column holds this language too.");
            } else if (language.empty() && isFilled && !name.starts_with('_') &&
                       mapped == mapping_.columns.end()) {
                note(place, Severity::Warning, "unmapped-column",
                     "This is no language code, such as fr or pt_BR, so it is left out. Name its "
                     "language with --map.");
            }
            languages[column] = language;
            plan_.columns.push_back(
                {sheet.nameOf(column),
                 sheet.rows.empty() || !sheet.rows.front().cells[column].is_string()
                     ? ""
                     : sheet.rows.front().cells[column].get<std::string>(),
                 language, ""});
        }
        plan_.fields = {sourceLanguageOf(resolved_)};
        for (const RecordPtr& record : resolved_.project().records("languages")) {
            plan_.fields.push_back(record->key.id);
        }
        return languages;
    }

    void note(Diagnostic place, Severity severity, const std::string& code,
              const std::string& message) {
        place.severity = severity;
        place.code = code;
        place.message += message;
        plan_.diagnostics.push_back(std::move(place));
    }

    void take(const Offered& offered) {
        const auto source = sources_.find(offered.key);
        if (offered.text.empty()) {
            if (mapping_.clearBlanks && resolved_.project().find({"languages", offered.language})) {
                translationsIn(offered.language).erase(offered.key);
            }
            return;
        }
        if (offered.key.empty() || (source == sources_.end() && namesAField(offered.key))) {
            note(offered.place, Severity::Warning, "unknown-string",
                 offered.key.empty() ? "It has no key, so it is left out."
                                     : "The project has no text " + inQuotes(offered.key) +
                                           ", so this is left out.");
            return;
        }
        if (const auto [first, isNew] =
                taken_.try_emplace({offered.language, offered.key}, offered.text);
            !isNew && first->second != offered.text) {
            note(offered.place, Severity::Error, "duplicate-string",
                 inQuotes(offered.key) + " has another translation further up.");
            return;
        }
        const std::string present = source != sources_.end() ? source->second : "";
        Translation& kept = translationsIn(offered.language)[offered.key];
        const std::string translated = withLineEndsOf(present, offered.source.value_or(present));
        const std::string text = withLineEndsOf(kept.text, offered.text);
        if (kept.text != text || !offered.isStale.value_or(true)) {
            kept = {translated, text};
            if (namesAField(offered.key) && translated != present && offered.isStale != true) {
                note(offered.place, Severity::Warning, "stale-translation",
                     "The project's text is now " + inQuotes(present) +
                         ", so this translation is marked stale.");
            }
        } else if (offered.isStale == true && kept.source == present) {
            kept.source.clear();
        }
    }

    ResolvedProject resolved_;
    const Mapping& mapping_;
    ImportPlan plan_;
    std::map<std::string, std::string> sources_;
    std::multimap<std::string, std::string> keysByText_;
    std::map<std::string, Translations> languages_;
    /// By language and key.
    std::map<std::pair<std::string, std::string>, std::string> taken_;
};

} // namespace

bool isPoName(const std::string& name) {
    return lowerCase(name).ends_with(".po") || lowerCase(name).ends_with(".pot");
}

bool holdsStrings(const Table& table, const Mapping& mapping) {
    if (!mapping.type.empty()) {
        return RecordKey::parse(mapping.type).type == stringsName;
    }
    const auto sheet = readStringSheet(table, mapping);
    if (!sheet || sheet->isJson() || sheet->headers.size() < 2) {
        return false;
    }
    const std::size_t keys = keyColumnOf(*sheet);
    const std::string& other = sheet->headers[keys == 0 ? 1 : 0];
    return (sheet->headers[keys].empty() || namesKeys(sheet->headers[keys])) &&
           isLanguageCode(other) && folded(other) != "id";
}

Result<ImportPlan> planStringsImport(const Project& project, const Table& table,
                                     const Mapping& mapping, const Progress& /*progress*/) {
    StringsImport import(project, table.file, mapping);
    const auto sheet = readStringSheet(table, mapping);
    const Status taken = sheet ? import.takeSheet(*sheet) : sheet.error();
    return taken ? import.finish() : taken.error();
}

Result<ImportPlan> planPoImport(const Project& project, const std::string& fileName,
                                const std::string& bytes, const Mapping& mapping,
                                const Progress& /*progress*/) {
    StringsImport import(project, fileName, mapping);
    const auto text = decodeText(bytes, mapping.encoding);
    const auto entries = text ? parsePo(*text) : text.error();
    const Status taken =
        entries ? import.takePo(fileName, *entries)
                : Error{fileName + ": " + entries.error().message, entries.error().fault};
    return taken ? import.finish() : taken.error();
}

} // namespace playbench::editor
