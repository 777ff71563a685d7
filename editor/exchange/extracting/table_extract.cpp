#include "editor/exchange/extracting/table_extract.h"

#include "editor/exchange/sheets/extract_rows.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/import_mark.h"
#include "editor/project/parallel.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <filesystem>

namespace playbench::editor {
namespace {

std::vector<std::string> cellTextsOf(const ExtractedRows::Row& row, bool hasPosition) {
    std::vector<std::string> texts = {idCellText(row.id)};
    if (hasPosition) {
        texts.push_back(row.index ? std::to_string(*row.index + 1) : "");
    }
    for (const auto& [value, node] : row.cells) {
        texts.push_back(value != nullptr ? cellText(node, *value) : "");
    }
    return texts;
}

std::string jsonText(const Project& project, const std::vector<RecordPtr>& records,
                     bool hasALineEach) {
    auto list = nlohmann::ordered_json::array();
    std::string lines;
    for (const RecordPtr& record : records) {
        nlohmann::ordered_json entry = {{"id", record->key.id}};
        const auto fields = nlohmann::ordered_json::parse(
            canonicalText(project.schemaOf(record->key.type), *record->value));
        for (const auto& field : fields.items()) {
            entry[field.key() == "id" ? "/id" : field.key()] = field.value();
        }
        entry.erase(importField);
        if (hasALineEach) {
            lines.append(entry.dump()).append("\n");
        } else {
            list.push_back(std::move(entry));
        }
    }
    return hasALineEach ? lines : list.dump(2) + "\n";
}

Result<std::string> wholeWorkbook(const Project& project, const RecordKey& subject,
                                  const std::string& name) {
    auto workbook = extractWorkbook(project, {subject}, name);
    if (workbook && !workbook->warnings.empty()) {
        return Error{workbook->warnings.front().message};
    }
    return workbook ? Result<std::string>(std::move(workbook->bytes)) : workbook.error();
}

} // namespace

Result<Grid> extractGrid(const Project& project, const RecordKey& subject) {
    if (subject.type == stringsName) {
        return stringsGrid(project, subject.id);
    }
    const auto records = recordsToExtract(project, {subject});
    if (!records) {
        return records.error();
    }
    const SheetLayout layout(project, subject.type);
    const ExtractedRows table = extractRows(project, layout, *records);
    Grid grid(table.rows.size() + 1);
    grid.front() = table.headers;
    forEachIndexInParallel(table.rows.size(), [&](std::size_t index) {
        grid[index + 1] = cellTextsOf(table.rows[index], !layout.list().empty());
    });
    return grid;
}

Result<std::string> extractFile(const Project& project, const RecordKey& subject,
                                const std::string& name) {
    if (isExtractedAsWorkbook(name)) {
        return wholeWorkbook(project, subject, name);
    }
    if (subject.type == stringsName) {
        return extractStrings(project, subject.id, name);
    }
    const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
    if (extension == ".json" || extension == ".jsonl") {
        const auto records = recordsToExtract(project, {subject});
        return records ? Result<std::string>(jsonText(project, *records, extension == ".jsonl"))
                       : records.error();
    }
    if (extension != ".csv" && extension != ".tsv") {
        return Error{"The name " + inQuotes(name) +
                         " must end in .xlsx, .ods, .csv, .tsv, .json or .jsonl, or in .tmj or "
                         ".tmx for a level.",
                     Fault::Usage};
    }
    const auto grid = extractGrid(project, subject);
    if (!grid) {
        return grid.error();
    }
    const std::string text = gridText(*grid, extension == ".csv" ? ',' : '\t');
    // Without the mark, Excel reads UTF-8 in the system's own encoding.
    const bool isAscii = characterCount(text) == text.size();
    return (isAscii ? "" : "\xEF\xBB\xBF") + text;
}

} // namespace playbench::editor
