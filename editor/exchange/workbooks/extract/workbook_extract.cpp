#include "editor/exchange/workbooks/extract/workbook_extract.h"

#include "editor/exchange/sheets/extract_rows.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/exchange/workbooks/extract/record_sheet.h"
#include "editor/exchange/workbooks/workbook.h"
#include "editor/exchange/workbooks/workbook_builder.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <filesystem>

namespace playbench::editor {
namespace {

/// Excel's limit, in UTF-16 units. ODS has none, but may be saved as XLSX later.
constexpr qsizetype mostCellCharacters = 32'767;

bool fitsInACell(const std::string& text) {
    return std::cmp_less_equal(text.size(), mostCellCharacters) ||
           QString::fromStdString(text).size() <= mostCellCharacters;
}

std::string stringsHelp(const std::string& header, std::size_t column) {
    if (column == 0) {
        return "Tells Playbench which text this is. Leave it as it is.";
    }
    if (header == checksumsHeader) {
        return "Tells Playbench which cells were edited. Leave it as it is.";
    }
    if (column == 1) {
        return "The text to translate. To change it, change its record.";
    }
    return header == staleHeader ? "The languages whose translation was made for an earlier text."
                                 : "The translation. Keep placeholders such as {name} as they are.";
}

Result<DraftSheet> stringsSheet(const Project& project, const std::vector<RecordKey>& subjects) {
    if (subjects.size() > 1) {
        return Error{"Name the strings once: those of one language, or of all.", Fault::Usage};
    }
    const auto grid = stringsGridWithChecksums(project, subjects.front().id);
    if (!grid) {
        return grid.error();
    }
    DraftSheet sheet = {.name = std::string(stringsName)};
    for (const std::string& header : grid->front()) {
        sheet.columns.push_back({header, stringsHelp(header, sheet.columns.size())});
    }
    for (const auto& texts : std::span(*grid).subspan(1)) {
        std::vector<StoredCell>& row = sheet.rows.emplace_back();
        for (const std::string& text : texts) {
            if (!fitsInXml(text) || !fitsInACell(text)) {
                return Error{"The string " + inQuotes(texts.front()) +
                             " has a control character or more than 32,767 characters, which a "
                             "cell cannot hold. Extract the strings as PO."};
            }
            // A text cell is never taken for a formula, so it can do without the guard.
            const std::string bare = readProseCell(text);
            row.push_back({CellKind::Text, readProseCell(bare) == bare ? bare : text});
        }
    }
    return sheet;
}

/// A blank in place of the one value would remove it when blanks clear fields, so all go.
void leaveOutLongColumns(DraftSheet& sheet, const std::string& type,
                         std::vector<Diagnostic>& warnings) {
    for (std::size_t column = 0; column < sheet.columns.size();) {
        const auto tooLong = std::ranges::find_if(
            sheet.rows, [&](const auto& row) { return !fitsInACell(row[column].text); });
        if (tooLong == sheet.rows.end()) {
            ++column;
            continue;
        }
        const RecordKey key = {type, tooLong->front().text};
        warnings.push_back({"column-left-out", Severity::Warning,
                            "The column " + inQuotes(sheet.columns[column].header) +
                                " is left out, because that of " + key.name() +
                                " is longer than the 32,767 characters that a cell holds. "
                                "Extract the type as JSON to have it.",
                            key, key.file()});
        sheet.columns.erase(sheet.columns.begin() + static_cast<std::ptrdiff_t>(column));
        for (auto& row : sheet.rows) {
            row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
        }
    }
}

/// Sets each column's width from what it holds, and makes its note fit a cell too.
void fitColumns(DraftSheet& sheet) {
    static const QRegularExpression controls(R"([\x00-\x09\x0B-\x1F\x{FFFE}\x{FFFF}])");
    constexpr std::size_t narrowest = 8;
    constexpr std::size_t widest = 48;
    constexpr qsizetype longestNote = 2000;
    for (std::size_t index = 0; index < sheet.columns.size(); ++index) {
        DraftSheet::Column& column = sheet.columns[index];
        // The header is bold, and has the note's mark beside it.
        std::size_t width = characterCount(column.header) * 9 / 8 + 1;
        for (const auto& row : sheet.rows) {
            width = std::max(width, characterCount(row[index].text));
        }
        column.width = static_cast<int>(std::clamp(width + 2, narrowest, widest));
        column.note = QString::fromStdString(column.note)
                          .left(longestNote)
                          .replace(controls, " ")
                          .toStdString();
    }
}

Status checkSheets(const std::vector<DraftSheet>& sheets) {
    for (const DraftSheet& sheet : sheets) {
        if (std::ranges::count(sheets, sheet.name, &DraftSheet::name) > 1) {
            return Error{"Two types would have a sheet named " + inQuotes(sheet.name) +
                         ", because a sheet's name has at most 31 characters. Extract them to "
                         "separate files."};
        }
        if (sheet.rows.size() >= mostWorksheetRows || sheet.columns.size() > mostWorksheetColumns) {
            return Error{"The sheet " + inQuotes(sheet.name) +
                         " would be past the limit of 1,048,576 rows and 16,384 columns."};
        }
        for (const DraftSheet::Column& column : sheet.columns) {
            if (!fitsInXml(column.header)) {
                return Error{"The column " + inQuotes(column.header) + " of " + sheet.name +
                             " has a control character in its name. Extract the type as JSON."};
            }
        }
    }
    return Done{};
}

/// By type, in the order in which each is first named.
std::vector<std::vector<RecordKey>> groupedByType(const std::vector<RecordKey>& subjects) {
    std::vector<std::vector<RecordKey>> groups;
    for (const RecordKey& subject : subjects) {
        const auto known = std::ranges::find(groups, subject.type,
                                             [](const auto& group) { return group.front().type; });
        (known != groups.end() ? *known : groups.emplace_back()).push_back(subject);
    }
    return groups;
}

Result<std::vector<DraftSheet>> draftSheets(const Project& project,
                                            const std::vector<RecordKey>& subjects,
                                            ExtractedWorkbook& workbook) {
    std::vector<DraftSheet> sheets;
    DropDownLists lists;
    for (const std::vector<RecordKey>& group : groupedByType(subjects)) {
        const std::string& type = group.front().type;
        if (type == stringsName) {
            auto strings = stringsSheet(project, group);
            if (!strings) {
                return strings.error();
            }
            sheets.push_back(std::move(*strings));
            continue;
        }
        const auto records = recordsToExtract(project, group);
        if (!records) {
            return records.error();
        }
        workbook.records += records->size();
        sheets.push_back(recordSheet(project, type, *records, lists));
        leaveOutLongColumns(sheets.back(), type, workbook.warnings);
    }
    if (DraftSheet hidden = lists.sheet(); !hidden.columns.empty()) {
        sheets.push_back(std::move(hidden));
    }
    std::ranges::for_each(sheets, fitColumns);
    return sheets;
}

std::string extensionOfWorkbook(const std::string& name) {
    return lowerCase(std::filesystem::path(name).extension().string());
}

} // namespace

bool isExtractedAsWorkbook(const std::string& name) {
    return extensionOfWorkbook(name) == ".xlsx" || extensionOfWorkbook(name) == ".ods";
}

std::vector<RecordKey> typesWithRecords(const Project& project) {
    std::vector<RecordKey> types;
    for (const schema::Property& type : project.catalog().types()) {
        if (!project.records(type.key).empty()) {
            types.push_back({type.key, ""});
        }
    }
    return types;
}

Result<ExtractedWorkbook> extractWorkbook(const Project& project,
                                          const std::vector<RecordKey>& subjects,
                                          const std::string& name) {
    if (subjects.empty() || !isExtractedAsWorkbook(name)) {
        return Error{subjects.empty() ? "Name a type to extract."
                                      : "Only a workbook holds several types. The name " +
                                            inQuotes(name) + " must end in .xlsx or .ods.",
                     Fault::Usage};
    }
    ExtractedWorkbook workbook;
    const auto sheets = draftSheets(project, subjects, workbook);
    if (const Status fits = sheets ? checkSheets(*sheets) : sheets.error(); !fits) {
        return fits.error();
    }
    auto bytes = extensionOfWorkbook(name) == ".ods" ? writeOds(*sheets) : writeXlsx(*sheets);
    if (!bytes) {
        return bytes.error();
    }
    // libxlsxwriter does not notice a full disk, and what it leaves must not replace a good file.
    if (const auto again = readWorkbook(*bytes); !again || bytes->size() > limits::fileBytes) {
        return Error{"The workbook could not be imported again, so it is not written. " +
                     (again ? "It is larger than the limit of 64 MiB." : again.error().message)};
    }
    workbook.bytes = std::move(*bytes);
    return workbook;
}

} // namespace playbench::editor
