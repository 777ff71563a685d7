#include "editor/exchange/translations/strings_import.h"

#include "editor/exchange/translations/language_names.h"
#include "editor/exchange/translations/language_update.h"
#include "editor/exchange/translations/string_sheet.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

class StringSheetImport {
public:
    using Role = StringColumn::Role;

    StringSheetImport(LanguageUpdate& update, StringSheet strings, const Mapping& mapping)
        : update_(update), mapping_(mapping), sheet_(std::move(strings.sheet)),
          columns_(std::move(strings.columns)) {
        update_.plan().diagnostics = sheet_.notes;
        update_.plan().reading = sheet_.reading;
        update_.plan().table = sheet_.tab;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            matchColumn(column);
        }
    }

    Status takeRows(const Progress& progress) {
        if (!hasColumn(Role::Language)) {
            return lacksLanguages(sheet_.name, mapping_);
        }
        for (std::size_t index = 0; index < sheet_.rows.size(); ++index) {
            if (const Status going =
                    progress.report("Comparing the translations", index, sheet_.rows.size());
                !going) {
                return going.error();
            }
            takeRow(sheet_.rows[index]);
        }
        return Done{};
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    void matchColumn(std::size_t index) {
        StringColumn& column = columns_[index];
        const auto mapped = mapping_.columns.find(sheet_.headers[index]);
        const std::string language = update_.languageNamed(
            mapped != mapping_.columns.end() ? mapped->second : sheet_.headers[index]);
        const bool isSource = language == update_.sourceLanguage();
        if (column.role == Role::Key) {
            // In a sheet without keys, the source text serves as one.
            sourceColumn_ = isSource && language != "id" ? index : sourceColumn_;
            keyColumn_ = index;
            return;
        }
        const auto filled = std::ranges::find_if(
            sheet_.rows, [&](const Sheet::Row& row) { return !row.cells[index].is_null(); });
        const Diagnostic place = placeOf(sheet_.headerRow, index);
        if ((column.role == Role::Language || column.role == Role::Unknown) && !language.empty()) {
            column = {Role::Language, language};
            matchLanguage(index, filled != sheet_.rows.end() && mapped == mapping_.columns.end());
        } else if (column.role == Role::Unknown && filled != sheet_.rows.end()) {
            update_.note(place, Severity::Warning, "unmapped-column",
                         "This is no language code, such as fr or pt_BR, so it is left out. Name "
                         "its language with --map.");
        }
        update_.plan().columns.push_back({sheet_.nameOf(index),
                                          filled != sheet_.rows.end() ? textAt(*filled, index) : "",
                                          column.role == Role::Stale       ? staleHeader
                                          : column.role == Role::Checksums ? checksumsHeader
                                                                           : column.language,
                                          ""});
    }

    /// `isByHeader` if the column has texts, and only its header tells their language.
    void matchLanguage(std::size_t index, bool isByHeader) {
        StringColumn& column = columns_[index];
        const Diagnostic place = placeOf(sheet_.headerRow, index);
        if (const auto [first, isNew] = languages_.try_emplace(folded(column.language), index);
            !isNew) {
            update_.note(place, Severity::Error, "duplicate-column",
                         withCapital(sheet_.nameOfColumn(first->second)) + " (" +
                             sheet_.headers[first->second] + ") holds " +
                             inQuotes(column.language) +
                             " already. Remove one of the two, or name its language with --map.");
            column.role = Role::Note;
            return;
        }
        sourceColumn_ = column.language == update_.sourceLanguage() ? index : sourceColumn_;
        const bool isNew = std::ranges::count(update_.plan().fields, column.language) == 0;
        if (const std::string doubt =
                isByHeader && isNew ? doubtAboutLanguage(sheet_.headers[index]) : "";
            !doubt.empty()) {
            update_.note(place, Severity::Warning, "unclear-cell", doubt);
        }
    }

    bool hasColumn(Role role) const {
        return std::ranges::count(columns_, role, &StringColumn::role) != 0;
    }

    Diagnostic placeOf(int row, std::size_t column) const {
        return sheet_.about(row, column, Severity::Error, "", "");
    }

    static std::string textAt(const Sheet::Row& row, std::size_t column) {
        if (column >= row.cells.size() || row.cells[column].is_null()) {
            return "";
        }
        const Json& cell = row.cells[column];
        const std::string text = cell.is_string() ? cell.get<std::string>() : cell.dump();
        return row.kindOf(column) == CellKind::Percentage
                   ? formatNumber(QByteArray::fromStdString(text).toDouble() * 100) + "%"
                   : readProseCell(text);
    }

    std::string textAt(const Sheet::Row& row, Role role) const {
        return textAt(row,
                      std::ranges::find(columns_, role, &StringColumn::role) - columns_.begin());
    }

    /// Reports the cells that a spreadsheet has made something else of.
    bool isUsable(const Sheet::Row& row) {
        bool isWhole = true;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const Json& cell = row.cells[column];
            if (cell.is_null() ||
                (column != keyColumn_ && columns_[column].role != Role::Language)) {
                continue;
            }
            const std::string fault =
                cell.is_structured() ? "This is not a text."
                : sheet_.isJson()    ? ""
                                     : unusableCell(cell.get<std::string>(), row.kindOf(column));
            if (!fault.empty()) {
                update_.note(placeOf(row.number, column), Severity::Error, "invalid-cell", fault);
                isWhole = false;
            } else if (row.kindOf(column) == CellKind::Date) {
                update_.note(placeOf(row.number, column), Severity::Warning, "unclear-cell",
                             "The spreadsheet holds a date or time here, which is read as " +
                                 inQuotes(textAt(row, column)) +
                                 ". Format the cell as text, and type it again.");
            }
        }
        return isWhole;
    }

    /// Spaces around a key are a slip, unless the project has it so or the key is its own text.
    std::string keyWithin(const Sheet::Row& row, const std::string& start) const {
        const std::string written = textAt(row, keyColumn_);
        const std::string bare = trimmed(written);
        const auto& known = update_.sources();
        const bool isMeant =
            known.contains(start + written) || (!bare.empty() && !known.contains(start + bare) &&
                                                written == textAt(row, sourceColumn_));
        return isMeant ? written : bare;
    }

    /// Empty if the row is left out.
    std::string keyOf(const Sheet::Row& row) {
        const std::string context = trimmed(textAt(row, Role::Context));
        const std::string start = context.empty() ? "" : context + contextSeparator;
        const std::string key = keyWithin(row, start);
        bool hasText = false;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            hasText = hasText ||
                      (columns_[column].role == Role::Language && !textAt(row, column).empty());
        }
        if (key == "?pluralrule" || !textAt(row, Role::Plural).empty()) {
            update_.note(placeOf(row.number, keyColumn_), Severity::Warning, "unknown-string",
                         "No text has plural forms, so this is left out.");
            return "";
        }
        if (key.empty() && hasText) {
            update_.note(placeOf(row.number, keyColumn_), Severity::Warning, "unknown-string",
                         "The row has no key, so it is left out.");
        }
        return key.empty() ? key : start + key;
    }

    /// For a new key, a column such as "en_US" serves where there is none for "en".
    std::string firstSourceIn(const Sheet::Row& row) const {
        const auto kin = std::ranges::find_if(columns_, [&](const StringColumn& column) {
            return column.role == Role::Language &&
                   baseLanguageOf(column.language) == baseLanguageOf(update_.sourceLanguage());
        });
        return textAt(row, kin - columns_.begin());
    }

    void takeRow(const Sheet::Row& row) {
        const std::string key = isUsable(row) ? keyOf(row) : "";
        if (key.empty()) {
            return;
        }
        const auto& known = update_.sources();
        const bool isNew = update_.isOwnKey(key) && !known.contains(key);
        const std::string source =
            sourceColumn_ == none && isNew ? firstSourceIn(row) : textAt(row, sourceColumn_);
        const std::string former = known.contains(key) ? known.at(key) : "";
        update_.takeSource(key, source,
                           placeOf(row.number, sourceColumn_ != none ? sourceColumn_ : keyColumn_),
                           checksumIn(textAt(row, Role::Checksums), update_.sourceLanguage()));
        if (source.empty() || known.contains(key)) {
            takeTranslations(row, key, source, !former.empty() && known.at(key) != former);
        }
    }

    /// If the row has changed its text, its `_stale` is about the former one and does not count.
    void takeTranslations(const Sheet::Row& row, const std::string& key, const std::string& source,
                          bool hasNewText) {
        const bool hasMarks = hasColumn(Role::Stale) && !hasNewText;
        const QStringList stale =
            QString::fromStdString(textAt(row, Role::Stale)).simplified().split(' ');
        const std::string checksums = textAt(row, Role::Checksums);
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const std::string& language = columns_[column].language;
            if (columns_[column].role != Role::Language || column == sourceColumn_) {
                continue;
            }
            update_.take({language, key, textAt(row, column),
                          source.empty() ? std::nullopt : std::optional(source),
                          hasMarks ? std::optional(stale.contains(QString::fromStdString(language)))
                                   : std::nullopt,
                          false, placeOf(row.number, column),
                          hasColumn(Role::Checksums)
                              ? std::optional(checksumIn(checksums, language))
                              : std::nullopt});
        }
    }

    LanguageUpdate& update_;
    const Mapping& mapping_;
    Sheet sheet_;
    std::vector<StringColumn> columns_;
    std::size_t keyColumn_ = 0;
    std::size_t sourceColumn_ = none;
    /// The columns by their folded codes.
    std::map<std::string, std::size_t> languages_;
};

} // namespace

bool holdsStrings(const Table& table, const Mapping& mapping) {
    return mapping.type.empty() ? hasStringHeader(table, mapping)
                                : RecordKey::parse(mapping.type).type == stringsName;
}

Result<ImportPlan> planStringsImport(const Project& project, const Table& table,
                                     const Mapping& mapping, const Progress& progress) {
    LanguageUpdate update(project, table.file, mapping);
    auto strings = readStringSheet(table, mapping, progress, update.sources());
    if (!strings) {
        return strings.error();
    }
    const Status taken = StringSheetImport(update, std::move(*strings), mapping).takeRows(progress);
    return taken ? update.finish() : taken.error();
}

} // namespace playbench::editor
